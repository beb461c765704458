// A stand-in for the parts of Foundry's documented client API that the module uses.
// Each tab is one user's client, at /game?user=…&version=…; a BroadcastChannel is the server.
const asked = new URLSearchParams(location.search);
const version = Number(asked.get("version"));
const server = new BroadcastChannel("foundry");
const newId = () => crypto.randomUUID().replaceAll("-", "").slice(0, 16);

class Collection extends Map {
  constructor(documents = []) {
    super(documents.map((each) => [each.id, each]));
  }
  [Symbol.iterator]() {
    return this.values();
  }
  filter = (test) => [...this].filter(test);
  find = (test) => [...this].find(test);
  some = (test) => [...this].some(test);
}

const handlers = {};
window.Hooks = {
  on: (name, handler) => (handlers[name] ??= []).push(handler),
  callAll: (name, ...given) => handlers[name]?.forEach((handler) => handler(...given)),
};
window.CONST = { TOKEN_DISPLAY_MODES: { NONE: 0, OWNER: 40, HOVER: 30, ALWAYS: 50 } };

const users = new Collection(["GM", "Ann", "Bo"].map((id) => ({ id, name: id, isGM: id === "GM" })));
window.game = {
  world: { id: "ruins", title: "The ruins" },
  users,
  user: users.get(asked.get("user")),
  socket: { connected: true },
  messages: [],
  combat: null,
  mode: "public",
  // Version 14 renamed the setting and its values.
  settings: {
    get(scope, key) {
      if (scope !== "core" || key !== (version < 14 ? "rollMode" : "messageMode")) throw key;
      return game.mode + (version < 14 ? "roll" : "");
    },
  },
};

window.Roll = class {
  constructor(formula) {
    this.formula = formula;
  }
  /** Every die shows `game.face`, or else its highest. */
  async evaluate() {
    const sum = (terms) =>
      terms.split(/(?=[+-])/).reduce((total, term) => {
        const [, count, sides, divisor] = /^([+-]?\d+)(?:d(\d+)|\/(\d+))?$/.exec(term);
        return total + (count * (sides ? (game.face ?? sides) : 1)) / (divisor ?? 1);
      }, 0);
    this.total = sum(this.formula.replace(/\{([^,]+)[^}]*\}k[hl]1/, (_, first) => sum(first)));
    return this;
  }
  toAnchor() {
    const anchor = Object.assign(document.createElement("a"), { className: "inline-roll inline-result" });
    anchor.dataset.roll = escape(JSON.stringify(this));
    anchor.innerHTML = `<i class="fa-solid fa-dice-d20" inert></i>${this.total}`;
    return anchor;
  }
};

const applyMode = (data, mode) => {
  const whisper = { public: [], gm: ["GM"], blind: ["GM"], self: [game.user.id] }[mode];
  return Object.assign(data, { whisper, blind: mode === "blind" });
};

// Every client is sent every message, whoever may read it.
window.ChatMessage = class {
  constructor(data) {
    Object.assign(this, { whisper: [], rolls: [], blind: false }, data);
    this.author = users.get(data.author);
    this.alias = data.speaker?.alias ?? this.author.name;
    this.isAuthor = this.author === game.user;
  }
  get visible() {
    const { whisper, rolls } = this;
    return !whisper.length || rolls.length > 0 || this.isAuthor || whisper.includes(game.user.id);
  }
  get isContentVisible() {
    if (!this.rolls.length || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  static getWhisperRecipients = (name) => users.filter((user) => name === "GM" && user.isGM);
  static async create(data) {
    const sent = { data: { id: newId(), author: game.user.id, ...data }, sender: game.user.id };
    server.postMessage(JSON.parse(JSON.stringify(sent)));
    return receive(sent);
  }
};
if (version < 14) ChatMessage.applyRollMode = (data, mode) => applyMode(data, mode.slice(0, -4));
else ChatMessage.applyMode = applyMode;

function receive({ data, sender }) {
  const message = new ChatMessage(data);
  game.messages.push(message);
  Hooks.callAll("createChatMessage", message, {}, sender);
  return message;
}
server.onmessage = ({ data }) => receive(data);

const SIZE = 100;
// A scene has padding around it, from whose corner positions are measured.
const [sceneX, sceneY] = [700, 500];

class TokenDocument {
  constructor({ x, y, width = 1, height = 1, owner, ...fields }) {
    Object.assign(this, { hidden: false, displayName: 0, displayBars: 0, bar1: "health" }, fields);
    this._source = { x: sceneX + SIZE * x, y: sceneY + SIZE * y, width, height };
    this.actorId = `actor-${this.id}`;
    this.isOwner = game.user.isGM || owner === game.user.id;
    this.object = { isVisible: this.isOwner || !this.hidden };
    const system = { health: { value: 10, max: 10 } };
    const update = async (changes) => {
      for (const [path, value] of Object.entries(changes)) {
        const [, attribute, key] = path.split(".");
        system[attribute][key] = value;
      }
    };
    this.actor = { system, update };
  }
  getBarAttribute(bar) {
    const attribute = this[bar];
    return attribute && { type: "bar", attribute, ...this.actor.system[attribute], editable: true };
  }
  drag(columns, rows) {
    this._source.x += SIZE * columns;
    this._source.y += SIZE * rows;
    Hooks.callAll("updateToken", this);
  }
}

window.canvas = { scene: null };
window.viewScene = (tokens) => {
  canvas.scene = {
    id: "scene",
    grid: { isHexagonal: false },
    dimensions: { size: SIZE, sceneX, sceneY },
    tokens: new Collection(tokens.map((each) => new TokenDocument(each))),
  };
  Hooks.callAll("canvasReady");
};

window.Combat = class {
  combatants = new Collection();
  round = 0;
  turn = null;
  static async create() {
    await new Promise((resolve) => setTimeout(resolve, 20));
    if (game.combat) throw new Error("a second encounter");
    return (game.combat = new Combat());
  }
  get turns() {
    return [...this.combatants].sort((one, other) => other.initiative - one.initiative);
  }
  async createEmbeddedDocuments(_name, rows) {
    for (const row of rows) {
      const [id, name] = [newId(), row.name ?? canvas.scene.tokens.get(row.tokenId).name];
      const visible = game.user.isGM || !row.hidden;
      this.combatants.set(id, { tokenId: null, ...row, id, name, visible });
    }
  }
  async updateEmbeddedDocuments(_name, rows) {
    for (const { _id, ...changes } of rows) Object.assign(this.combatants.get(_id), changes);
  }
  async deleteEmbeddedDocuments(_name, ids) {
    for (const id of ids) this.combatants.delete(id);
  }
  async update(changes) {
    Hooks.callAll("updateCombat", Object.assign(this, changes));
  }
};

class ApplicationV2 {
  rendered = false;
  async render({ force }) {
    if (!force && !this.rendered) return this;
    const { id, window: frame, position } = this.constructor.DEFAULT_OPTIONS;
    const result = await this._renderHTML({}, {});
    const element = Object.assign(document.createElement("div"), { id, className: "application" });
    element.innerHTML = `<header class="window-header"><button data-action="close">×</button> ${frame.title}</header><section class="window-content"></section>`;
    Object.assign(element.style, { width: `${position.width}px`, height: `${position.height}px` });
    element.querySelector("button").onclick = () => this.close();
    this._replaceHTML(result, element.lastChild, {});
    document.body.append(element);
    return Object.assign(this, { element, rendered: true });
  }
  bringToFront() {}
  async maximize() {}
}

const debounce = (callback, delay) => {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(callback, delay);
  };
};
window.foundry = { applications: { api: { ApplicationV2 } }, utils: { debounce } };

const manifest = await (await fetch("modules/touban/module.json")).json();
for (const name of manifest.esmodules) await import(`./modules/${manifest.id}/${name}`);

const controls = { tokens: { name: "tokens", tools: {} } };
Hooks.callAll("getSceneControlButtons", controls);
for (const { name, title, onChange } of Object.values(controls.tokens.tools)) {
  const button = Object.assign(document.createElement("button"), { textContent: title });
  button.dataset.tool = name;
  button.onclick = (event) => onChange(event, true);
  document.querySelector("#scene-controls").append(button);
}
Hooks.callAll("renderActorDirectory", {}, document.querySelector("#actors"));
