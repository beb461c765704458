// Touban's six abilities, through Foundry's documented API. It works with any game system.
/* eslint no-restricted-properties: off -- Foundry's fields share names with new browser APIs. */

/** @typedef {import("../boot/tabletop.d.ts").Adapter} Adapter */
/** @typedef {import("../boot/tabletop.d.ts").Failure} Failure */

const TO_GM = "/w gm ";
const INLINE_ROLL = /\[\[(.+?)\]\]/;
const ANSWER_SECONDS = 15;
const CHANGES = ["Token", "Combat", "Combatant"].flatMap((name) =>
  ["create", "update", "delete"].map((verb) => verb + name),
);

const world = () => /** @type {ReadyGame} */ (game);

/**
 * @param {unknown} condition
 * @param {Failure["cause"]} cause
 * @returns {asserts condition}
 */
function need(condition, cause, detail = "") {
  if (!condition) throw { cause, detail };
}

/** Without a connection, a write would wait in the socket and happen long after it had failed. */
function needServer({ gm = false } = {}) {
  need(world().socket?.connected, "absent");
  need(!gm || world().user.isGM, "refused");
}

/** Wait for a write, but not for ever. @param {Promise<unknown>} write */
async function answered(write) {
  const late = new Promise((_, reject) =>
    setTimeout(reject, 1000 * ANSWER_SECONDS, { cause: "unsure" }),
  );
  return Promise.race([write, late]);
}

/** Who may see a message, by the mode beside the chat box. Before version 14 it is for dice only. */
function audience(/** @type {boolean} */ hasDice) {
  /** @type {{whisper?: string[], blind?: boolean}} */
  const seenBy = {};
  const [chat, settings] = /** @type {any[]} */ ([ChatMessage, game.settings]);
  if (chat.applyMode) chat.applyMode(seenBy, settings.get("core", "messageMode"));
  else if (hasDice) ChatMessage.applyRollMode(seenBy, settings.get("core", "rollMode"));
  return seenBy;
}

/** @param {string} words */
function asHtml(words) {
  const { innerHTML } = Object.assign(document.createElement("p"), { textContent: words });
  return innerHTML.replaceAll("\n", "<br>");
}

/** @param {ChatMessage.Implementation} message */
function asText(message) {
  const { body } = new DOMParser().parseFromString(message.content, "text/html");
  for (const end of body.querySelectorAll("br, p, div, li, tr")) end.after("\n");
  return `${message.alias}:\n${body.textContent}`;
}

function sceneInView() {
  const scene = canvas?.scene;
  need(scene, "missing", "No scene is in view.");
  need(!scene.grid.isHexagonal, "missing", "The scene's grid is of hexagons.");
  return scene;
}

/** @param {number} mode */
function showsToAll(mode) {
  return mode === CONST.TOKEN_DISPLAY_MODES.HOVER || mode === CONST.TOKEN_DISPLAY_MODES.ALWAYS;
}

/** @type {Adapter["tokens"]} */
async function tokens() {
  const scene = sceneInView();
  const { size, sceneX, sceneY } = scene.dimensions;
  const inSight = scene.tokens.filter(
    (token) => world().user.isGM || (!token.hidden && Boolean(token.object?.isVisible)),
  );
  return inSight.map((token) => {
    // The document's own fields pass through every point of an animation.
    const { x, y, width = 1, height = 1 } = token._source;
    const barPublic = showsToAll(token.displayBars);
    const bar = barPublic || token.isOwner ? token.getBarAttribute("bar1")?.value : null;
    return {
      id: token.id ?? "",
      name: token.isOwner || showsToAll(token.displayName) ? token.name : "",
      x: x / size - Math.round(sceneX / size),
      y: y / size - Math.round(sceneY / size),
      width,
      height,
      hidden: token.hidden,
      bar: typeof bar === "number" ? bar : null,
      barPublic,
    };
  });
}

/** @type {Adapter["send"]} */
async function send({ text, to }) {
  needServer();
  if (to) {
    need(world().users.get(to), "missing", "That player has left the game.");
    const whispered = ChatMessage.create({ content: asHtml(text), whisper: [to] });
    need(await answered(whispered), "missing", "Another module stopped the message.");
    return;
  }
  const toGm = text.startsWith(TO_GM);
  const rolls = [];
  let content = "";
  // Words and formulas take turns.
  for (const [place, part] of text.slice(toGm ? TO_GM.length : 0).split(INLINE_ROLL).entries()) {
    const roll = place % 2 ? await new Roll(part).evaluate({ allowInteractive: false }) : null;
    content += roll ? roll.toAnchor().outerHTML : asHtml(part);
    if (roll) rolls.push(roll);
  }
  const { whisper = [], blind = false } = audience(rolls.length > 0);
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  const message = ChatMessage.create({
    // No speaker: Foundry's would be the selected token, which may be hidden.
    content,
    // Attached rolls tell everyone who rolled, but only they hide a blind message from its author.
    rolls: toGm && !blind ? [] : rolls,
    whisper: toGm && !whisper.length ? gms : whisper,
    blind,
  });
  need(await answered(message), "missing", "Another module stopped the message.");
}

/**
 * A token's bar shows a field of its actor, which the game system names.
 * @type {Adapter["setBar"]}
 */
async function setBar({ token: id, value, most }) {
  needServer({ gm: true });
  const token = sceneInView().tokens.get(id);
  const bar = token?.getBarAttribute("bar1");
  need(token?.actor && bar?.editable, "missing", "The token's first bar has no field to set.");
  const path = `system.${bar.attribute}`;
  const changes =
    bar.type === "bar" ? { [`${path}.value`]: value, [`${path}.max`]: most } : { [path]: value };
  await answered(token.actor.update(changes));
}

/** @type {Adapter["turnOrder"]} */
async function turnOrder() {
  const combat = world().combat;
  if (!combat) return [];
  const acting = combat.turn ?? 0;
  return [...combat.turns.slice(acting), ...combat.turns.slice(0, acting)]
    .filter((row) => row.visible)
    .map(({ tokenId, name = "", initiative = null }) => ({
      token: tokenId ?? "",
      name,
      value: initiative,
    }));
}

/** @type {Adapter["setTurnOrder"]} */
async function setTurnOrder({ turns }) {
  needServer({ gm: true });
  const scene = sceneInView();
  if (!world().combat && !turns.length) return;
  const combat = world().combat ?? (await Combat.create({ scene: scene.id, active: true }));
  need(combat, "missing", "Another module stopped the encounter.");
  /** @param {{token: string, name: string}} turn */
  const rowOf = ({ token, name }) =>
    combat.combatants.find((row) => (token ? row.tokenId === token : !row.tokenId && row.name === name));

  const kept = new Set(turns.map(rowOf));
  const gone = combat.combatants.filter((row) => !kept.has(row)).map((row) => row.id ?? "");
  const changed = turns.flatMap((turn) => {
    const row = rowOf(turn);
    return row && row.initiative !== turn.value ? [{ _id: row.id, initiative: turn.value }] : [];
  });
  const added = turns
    .filter((turn) => !rowOf(turn))
    .map(({ token: id, name, value }) => {
      const token = scene.tokens.get(id);
      if (!token) return { name, initiative: value };
      const { actorId, hidden } = token;
      return { tokenId: id, sceneId: scene.id, actorId, hidden, initiative: value };
    });
  if (gone.length) await combat.deleteEmbeddedDocuments("Combatant", gone);
  if (changed.length) await combat.updateEmbeddedDocuments("Combatant", changed);
  if (added.length) await combat.createEmbeddedDocuments("Combatant", added);
  const turn = combat.turns.findIndex((row) => turns[0] && row === rowOf(turns[0]));
  if (turn >= 0) await combat.update({ round: combat.round || 1, turn });
}

/** @type {Adapter["check"]} */
async function check({ ability }) {
  if (ability === "tokens") await tokens();
  else if (ability === "turnOrder") await turnOrder();
  else needServer({ gm: ability === "setBar" || ability === "setTurnOrder" });
  if (ability === "setTurnOrder") sceneInView();
  if (ability === "setBar") {
    const hasBar = sceneInView().tokens.some((token) => !!token.getBarAttribute("bar1")?.editable);
    need(hasBar, "missing", "No token's first bar has a field to set.");
  }
}

/** Make the adapter. Its `listen` may be called again, by a page that takes the last one's place. */
export function connect() {
  /** @type {Parameters<Adapter["listen"]>[0]} */
  let hear = () => {};

  /** @param {ChatMessage.Implementation} message @param {string} senderId */
  const said = (message, senderId) => {
    if (!message.visible || !message.isContentVisible) return;
    // A GM's browser can post in a player's name, and a player can edit their own message.
    const fromGm = Boolean(message.author?.isGM && world().users.get(senderId)?.isGM);
    const [id, own, whispered] = [message.id ?? "", message.isAuthor, message.whisper.length > 0];
    hear({ type: "said", messages: [{ id, text: asText(message), fromGm, own, whispered }] });
  };
  const hooks = /** @type {{on(name: string, handler: (...given: any[]) => void): void}} */ (Hooks);
  hooks.on("createChatMessage", (message, _options, senderId) => said(message, senderId));
  hooks.on("updateChatMessage", (message, changes, _options, senderId) => {
    if ("whisper" in changes) said(message, senderId);
  });
  const moved = foundry.utils.debounce(() => hear({ type: "moved" }), 100);
  for (const name of [...CHANGES, "canvasReady"]) hooks.on(name, () => void moved());

  // Two at once would each find no encounter, and each make one.
  let tracking = Promise.resolve();

  /** @type {Adapter} */
  const adapter = {
    platform: "foundry",
    listen(listener) {
      hear = listener;
      const { world: { id, title }, user } = world();
      const others = world().users.filter((each) => user.isGM && each !== user);
      const users = Object.fromEntries(others.map((each) => [each.id, each.name]));
      hear({ type: "linked", presence: { game: id, title, gm: user.isGM, users } });
    },
    send,
    tokens,
    setBar,
    turnOrder,
    async setTurnOrder(request) {
      tracking = tracking.catch(() => {}).then(() => setTurnOrder(request));
      await answered(tracking);
    },
    check,
  };
  return adapter;
}
