// Made by Touban (骰伴). Save it as a macro of the type Script.
const DATA = {{ data }};

{% include "scripts/words.js" %}

/** @type {Roll[]} */
const rolled = [];
/** @type {string[]} */
const lines = [];

/** @param {string} text */
function say(text) {
  lines.push(safe(text));
}

/** @param {string} text */
function strong(text) {
  return `<strong style="user-select: text">${safe(text)}</strong>`;
}

/** @param {Dice} dice */
function formula({ count, sides, bonus, advantage }) {
  const terms = [];
  for (let left = count; left > 0; left -= DATA.termLimit) {
    terms.push(`${Math.min(left, DATA.termLimit)}d${sides}`);
  }
  const once = terms.join("+") || "0";
  if (!count || !advantage) return once + signed(bonus);
  const throws = Array(Math.abs(advantage) + 1).fill(once);
  return "{" + throws.join(",") + (advantage > 0 ? "}kh1" : "}kl1") + signed(bonus);
}

/**
 * Roll, and add the total to the message.
 * @param {string} key
 * @param {string} label
 * @param {Dice} dice
 */
async function roll(key, label, dice) {
  const result = await new Roll(formula(dice)).evaluate();
  rolled.push(result);
  lines.push(`${safe(label)} ${tag(key, dice)} ${result.total}`);
  return result.total;
}

/**
 * Show a form. Resolves to a reader of its numbers, or to null if it was closed.
 * @param {string} title
 * @param {string[]} rows
 */
async function ask(title, rows) {
  /** @type {FormData[]} */
  const submitted = [];
  await foundry.applications.api.DialogV2.wait({
    window: { title: safe(title) },
    content: rows.join(""),
    rejectClose: false,
    buttons: [
      {
        action: "roll",
        label: DATA.roll,
        default: true,
        callback: (_event, button) => submitted.push(new FormData(button.form ?? undefined)),
      },
    ],
  });
  if (!submitted.length) return null;
  /** @param {string} name */
  return (name) => {
    const number = Math.trunc(Number(submitted[0].get(name))) || 0;
    return Math.max(-DATA.mostDice, Math.min(number, DATA.mostDice));
  };
}

/**
 * @param {string} label
 * @param {string} fields
 */
function row(label, fields) {
  return `<div class="form-group"><label>${safe(label)}</label><div class="form-fields">${fields}</div></div>`;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number} value
 */
function numberField(name, label, value) {
  return `<input type="number" step="1" name="${name}" value="${value}" aria-label="${safe(label)}">`;
}

/** @param {string} name */
function advantageField(name) {
  const options = DATA.advantages.map(({ layers, label }) => `<option value="${layers}">${label}</option>`);
  return `<select name="${name}">${options.join("")}</select>`;
}

/**
 * Who may see a message, by the mode chosen beside the chat box. Version 14 renamed the mode.
 * @returns {{ "{" }}{whisper?: string[], blind?: boolean}{{ "}" }}
 */
function audience() {
  const seenBy = {};
  const [chat, settings] = /** @type {any[]} */ ([ChatMessage, game.settings]);
  if (chat.applyMode) chat.applyMode(seenBy, settings.get("core", "messageMode"));
  else ChatMessage.applyRollMode(seenBy, settings.get("core", "rollMode"));
  return seenBy;
}

/** @param {string} title */
async function post(title) {
  const { whisper = [], blind = false } = audience();
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  await ChatMessage.create({
    // Version 12 lets a message's own text be selected, but not that of an element inside it.
    content: [strong(title), ...lines].join(' <br style="user-select: text">'),
    // Attached rolls tell everyone who rolled, but only they hide a blind message from its author.
    rolls: DATA.private && !blind ? [] : rolled,
    speaker: ChatMessage.getSpeaker(),
    whisper: DATA.private && !whisper.length ? gms : whisper,
    blind,
  });
}

{% block main %}{% endblock %}

await main();
