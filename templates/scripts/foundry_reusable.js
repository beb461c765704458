{% extends "scripts/foundry_base.js" %}
{% block main %}
/**
 * @typedef {object} Step
 * @property {number} times
 * @property {number} per
 * @property {boolean} rounds_up
 */

/**
 * @param {(typeof DATA.rolls)[number]} planned
 * @param {(name: string) => number} answer
 */
function diceFor({ key, sides, bonus, stacking }, answer) {
  let count = stacking.base;
  let advantage = stacking.advantage;
  DATA.questions.forEach((question, place) => {
    if (!question.rolls.some((each) => each === key)) return;
    if (question.isAdvantage) advantage += answer(`q${place}`);
    else count += answer(`q${place}`);
  });
  count = Math.max(0, count);
  for (const step of /** @type {Step[]} */ (stacking.steps)) {
    count = (step.rounds_up ? Math.ceil : Math.floor)((count * step.times) / step.per);
  }
  advantage = Math.max(-DATA.mostAdvantage, Math.min(advantage, DATA.mostAdvantage));
  return { count: Math.max(0, count + stacking.flat), sides, bonus, advantage };
}

/**
 * @typedef {object} Threshold
 * @property {string} key
 * @property {string} result
 * @property {number} face
 * @property {boolean} upwards
 */

/**
 * @param {number} die
 * @param {(name: string) => number} answer
 */
function sayResult(die, answer) {
  const met = /** @type {Threshold[]} */ (DATA.thresholds).find(({ key, face, upwards }) => {
    const answers = DATA.questions.map(({ thresholds }, place) =>
      thresholds.some((each) => each === key) ? answer(`q${place}`) : 0,
    );
    const needed = answers.reduce((left, bonus) => left - bonus, face);
    return upwards ? die >= needed : die <= needed;
  });
  if (met) lines.push(strong(met.result));
}

/** @param {number} initiative */
async function track(initiative) {
  const combatant = canvas?.tokens?.controlled[0]?.document.combatant;
  if (combatant) await combatant.update({ initiative });
  else ui.notifications?.warn(DATA.notInCombat);
}

async function main() {
  const rows = DATA.questions.map(({ prompt, isAdvantage }, place) =>
    row(prompt, isAdvantage ? advantageField(`q${place}`) : numberField(`q${place}`, prompt, 0)),
  );
  const answer = await ask(DATA.title, rows);
  if (!answer) return;
  for (const planned of DATA.rolls) {
    const total = await roll(planned.key, planned.label, diceFor(planned, answer));
    sayResult(total, answer);
    if (planned.tracked) await track(total + planned.tieBreak);
  }
  DATA.questions.forEach(({ prompt, isAdvantage }, place) => {
    if (!isAdvantage && answer(`q${place}`)) say(`${prompt} ${signed(answer(`q${place}`))}`);
  });
  DATA.remarks.forEach(say);
  await post(DATA.title);
}
{% endblock %}
