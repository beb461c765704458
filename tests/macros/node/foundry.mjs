// A stand-in for the few parts of Foundry's documented API that our script macros use.
const AsyncFunction = (async () => {}).constructor;

function defaults(content) {
  const inputs = content.matchAll(/<input [^>]*name="([^"]+)" value="([^"]*)"/g);
  const selects = content.matchAll(/<select name="([^"]+)"><option value="([^"]*)"/g);
  return new Map([...inputs, ...selects].map(([, name, value]) => [name, value]));
}

// Version 14 renamed the setting, its values and the method. There the old setting reads as null.
function visibility(version, mode) {
  const whispers = { public: [], gm: ["gm"], blind: ["gm"], self: ["me"] };
  const [setting, method, suffix] = version < 14 ? ["rollMode", "applyRollMode", "roll"] : ["messageMode", "applyMode", ""];
  const apply = (data, given) => {
    const name = Object.keys(whispers).find((each) => each + suffix === given) ?? "public";
    return Object.assign(data, { whisper: whispers[name], blind: name === "blind" });
  };
  const get = (scope, key) => (scope === "core" && key === setting ? mode + suffix : null);
  return { settings: { get }, methods: { applyRollMode: apply, [method]: apply } };
}

export async function runFoundryMacro(request, total) {
  const { script, controlled = [], targets = [], answers = {}, macros = [], version = 13, mode = "public" } = request;
  const { settings, methods } = visibility(version, mode);
  const seen = { messages: [], warnings: [], dialogs: [], initiatives: [], macros };
  const token = ({ name, width, height, fighting }) => {
    const update = async ({ initiative }) => seen.initiatives.push(initiative);
    return { name, document: { width, height, combatant: fighting ? { update } : null } };
  };
  const targeted = new Set(targets.map(token));
  targeted.first = () => targeted.values().next().value;

  const stored = (macro) => ({ ...macro, update: async (changes) => Object.assign(macro, changes) });

  class Roll {
    constructor(formula) {
      this.formula = formula;
    }
    async evaluate() {
      if (/\d{4}d/.test(this.formula)) throw new Error("over 999 dice in a term");
      this.total = total(this.formula);
      return this;
    }
  }

  // `answers` of null closes the dialog.
  async function wait({ window, content, buttons, rejectClose = true }) {
    seen.dialogs.push({ title: window.title, content });
    if (!answers && rejectClose) throw new Error("the dialog was dismissed");
    if (!answers) return null;
    const form = defaults(content);
    for (const [name, value] of Object.entries(answers)) {
      if (form.has(name)) form.set(name, String(value));
    }
    return buttons.find((button) => button.default).callback({}, { form });
  }

  const globals = {
    Roll,
    FormData: Map,
    canvas: { tokens: { controlled: controlled.map(token) } },
    game: { user: { targets: targeted }, macros: macros.map(stored), settings },
    Macro: { create: async (macro) => macros.push({ ...macro, isAuthor: true }) },
    ui: { notifications: { warn: (text) => seen.warnings.push(text), info() {} } },
    foundry: { applications: { api: { DialogV2: { wait } } } },
    ChatMessage: {
      ...methods,
      getSpeaker: () => ({ alias: "Player" }),
      getWhisperRecipients: (name) => (name === "GM" ? [{ id: "gm" }] : []),
      create: async (message) => seen.messages.push(message),
    },
  };
  // Foundry runs a macro as the body of an async function that has these parameters.
  const parameters = ["speaker", "actor", "token", "character", "scope"];
  await new AsyncFunction(...Object.keys(globals), ...parameters, `{${script}\n}`)(
    ...Object.values(globals),
  );
  return seen;
}
