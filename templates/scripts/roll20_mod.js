// Made by Touban (骰伴). Add it under Settings > Mod Scripts, then type: !touban install
(() => {
const DATA = {{ data }};
const PIXELS_PER_UNIT = 70;

{% include "scripts/words.js" %}

{% include "scripts/grapple.js" %}

{% raw %}

// A whisper from a script reaches only its target, so the player who asked gets one too.
function send(playerId, text) {
  if (!DATA.private) return sendChat("Touban", text);
  sendChat("Touban", `/w gm ${text}`);
  const name = getObj("player", playerId)?.get("_displayname");
  // A quote would end the name early, and the whisper could reach someone else.
  if (name && !name.includes('"') && !playerIsGM(playerId)) sendChat("Touban", `/w "${name}" ${text}`);
}

function post(playerId, title, rows) {
  const numbered = rows.map(([label, value], place) => `{{${place + 1}=${label}: ${value}}}`);
  const fields = [`{{name=${safe(title)}}}`, ...numbered];
  send(playerId, `&{template:default} ${fields.join(" ")}`);
}
{% endraw %}

function footprint(token) {
  // With the grid switched off, the increment is 0.
  const increment = Number(getObj("page", token.get("_pageid")).get("snapping_increment")) || 1;
  return ["width", "height"].map((side) => nearestHalf(token.get(side) / (PIXELS_PER_UNIT * increment)));
}

function rollDice({ count, sides, bonus, advantage }) {
  const sums = Array.from({ length: Math.abs(advantage) + 1 }, () => {
    let sum = 0;
    for (let die = 0; die < count; die++) sum += randomInteger(sides);
    return sum;
  });
  return (advantage < 0 ? Math.min : Math.max)(...sums) + bonus;
}

// An answer is "24" or "35d2+5", then a caret and the layers of advantage.
function readDice(answer = "") {
  const tidy = answer.normalize("NFKC").replace(/\s/g, "").replace(/−/g, "-");
  const parts = /^\+?(\d+)(?:d2)?([+-]\d{1,5})?(?:\^(-?\d))?$/i.exec(tidy);
  if (!parts) return null;
  const [count, bonus, advantage] = parts.slice(1).map((part) => Number(part ?? 0));
  const usable = count <= DATA.mostDice && Math.abs(advantage) <= DATA.mostAdvantage;
  return usable ? { count, sides: 2, bonus, advantage } : null;
}

async function grapple(playerId, ids, answers) {
  const [grappler, target] = ids.map((id) => getObj("graphic", id));
  if (!grappler || !target || grappler.id === target.id) return post(playerId, "Touban", [[DATA.note, DATA.needsTokens]]);
  const title = fill(DATA.title, {
    grappler: grappler.get("name") || DATA.unnamed,
    target: target.get("name") || DATA.unnamed,
  });
  const ruling = sizeRuling(footprint(grappler), footprint(target));
  const sizes = fill(DATA.sizes, { grappler: footprint(grappler).join("×"), target: footprint(target).join("×") });
  const rows = [[sizes, ruling.words]];
  const pools = DATA.pools.slice(0, ruling.pools);
  if (!pools.length) return post(playerId, title, rows);

  const dice = pools.map((_, place) => readDice(answers[place]));
  const unreadable = pools.find((_, place) => !dice[place]);
  if (unreadable) {
    if (answers.length) rows.push([unreadable.label, DATA.unreadable]);
    post(playerId, title, rows);
    const command = [`!touban grapple ${grappler.id} ${target.id}`, ...DATA.queries.slice(0, pools.length)];
    return send(playerId, `[${DATA.roll}](${command.join(";")})`);
  }
  const result = await rollOff(pools, (pool) => {
    const thrown = dice[pools.indexOf(pool)];
    const total = rollDice(thrown);
    rows.push([pool.label, `${tag(pool.key, thrown)} ${total}`]);
    return total;
  });
  post(playerId, title, [...rows, [DATA.result, result]]);
}

// Only macros that this script made are ever replaced.
function install(playerId) {
  if (!playerIsGM(playerId)) return post(playerId, "Touban", [[DATA.note, DATA.gmOnly]]);
  state.Touban = state.Touban || { macroIds: [] };
  const ours = state.Touban.macroIds.map((id) => getObj("macro", id)).filter(Boolean);
  for (const macro of DATA.macros) {
    const old = ours.find((each) => each.get("name") === macro.name && each.get("_playerid") === playerId);
    if (old) old.set("action", macro.action);
    else ours.push(createObj("macro", { _playerid: playerId, ...macro }));
  }
  state.Touban.macroIds = ours.map((each) => each.id);
  sendChat("Touban", `/w gm ${fill(DATA.installed, { count: DATA.macros.length })}`);
}

on("chat:message", (message) => {
  if (message.type !== "api") return;
  const [command, ...answers] = message.content.split(";");
  const [name, action, ...ids] = command.trim().split(/\s+/);
  if (name.toLowerCase() !== "!touban") return;
  if (action === "grapple") grapple(message.playerid, ids, answers);
  else if (action === "install") install(message.playerid);
  else post(message.playerid, "Touban", [[DATA.note, DATA.help]]);
});
})();
