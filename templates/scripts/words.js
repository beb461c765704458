/**
 * One line that the chat cannot take for syntax, whatever a token is called.
 * @param {string} text
 */
function safe(text) {
  const swaps = new Map(Object.entries(DATA.swaps));
  return Array.from(text.replace(/\s+/g, " "), (mark) => swaps.get(mark) ?? mark).join("");
}

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
function fill(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @typedef {object} Dice
 * @property {number} count
 * @property {number} sides
 * @property {number} bonus
 * @property {number} advantage
 */

/** @param {number} number */
function signed(number) {
  return number > 0 ? `+${number}` : number < 0 ? String(number) : "";
}

/**
 * The mark by which Touban finds this roll in pasted chat.
 * @param {string} key
 * @param {Dice} dice
 */
function tag(key, { count, sides, bonus, advantage }) {
  const layers = advantage ? ` ${advantage > 0 ? "↑" : "↓"}${Math.abs(advantage)}` : "";
  const words = new Map(Object.entries(DATA.tagWords));
  const written = key.replace(/[^\d.]+/g, (part) => words.get(part) ?? part);
  return `‹${written} ${count}d${sides}${signed(bonus)}${layers}›`;
}

