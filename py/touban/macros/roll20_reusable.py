"""Roll20 macros that ask before they roll.

Every answer is a bare number, and the dice follow from it by arithmetic. So no menu holds a comma
or a brace, nothing needs an entity, and the macro survives being reopened in Collections.

A number of dice is an inline roll of its own, `[[…]]d2`: Roll20 takes no function in `(…)d2`.
"""

from msgspec.structs import replace

from touban.dice.pool import MAX_ADVANTAGE, Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros import roll20
from touban.macros.card import Card, MacroQuery, Threshold
from touban.macros.formulas import TABLETOP_TERM_LIMIT, constant, kept_throw, signed
from touban.macros.safe import safe, safe_in_query
from touban.macros.stacking import ADVANTAGE_CHOICES, Stacking, advantage_name, stacking
from touban.macros.tags import written_key
from touban.text import Translator, msg

# A count that is worked out in the game cannot be split, so leave room for the answers.
MOST_DICE_BEFORE_ANSWERS = TABLETOP_TERM_LIMIT // 2
_NEVER_LOWEST = 99999


def write(card: Card, translate: Translator, private: bool) -> str:
    """Write a card whose questions become Roll20 queries."""
    prompts = {each: safe_in_query(translate(each.prompt)) for each in card.questions}
    rows = [
        (safe(card.label(roll, translate)), _roll_with_answers(card, roll, prompts, translate))
        for roll in card.rolls
    ]
    rows += [
        (safe(translate(each.result)), _needed_face(each, prompts)) for each in card.thresholds
    ]
    rows += [
        (prompt, f"?{{{prompt}}}") for each, prompt in prompts.items() if not each.is_advantage
    ]
    if card.thresholds:
        card = replace(card, notes=(msg("The first line that fits the die applies."), *card.notes))
    macro = roll20.template(
        safe(translate(card.title)), rows + roll20.word_rows(card, translate), private
    )
    # Roll20 asks at a prompt's first use, and later uses need only its name.
    for question, prompt in prompts.items():
        choices = _advantage_menu(translate) if question.is_advantage else "0"
        macro = macro.replace(f"?{{{prompt}}}", f"?{{{prompt}|{choices}}}", 1)
    return macro


def _advantage_menu(translate: Translator) -> str:
    """Write the menu of advantages. Its values run from 0 to 6, so no minus meets another sign."""
    return "|".join(
        f"{safe_in_query(translate(advantage_name(layers)))},{layers + MAX_ADVANTAGE}"
        for layers in ADVANTAGE_CHOICES
    )


def _needed_face(threshold: Threshold, prompts: dict[MacroQuery, str]) -> str:
    asked = [prompt for each, prompt in prompts.items() if threshold.key in each.thresholds]
    answers = ["-" + _signed_answer(f"?{{{prompt}}}") for prompt in asked]
    face = f"[[{constant(threshold.face)}{''.join(answers)}]]" if answers else threshold.face
    return f"{threshold.sign} {face}"


def _roll_with_answers(
    card: Card, roll: Roll, prompts: dict[MacroQuery, str], translate: Translator
) -> str:
    asked = {each: f"?{{{prompt}}}" for each, prompt in prompts.items() if roll.key in each.rolls}
    if not asked:
        return roll20.tagged_roll(card, roll, translate)
    _check_size(roll.dice)
    stack = stacking(roll)
    count = _dice_count(stack, [answer for each, answer in asked.items() if not each.is_advantage])
    die = f"d{roll.dice.sides}{roll20.NO_COLOURS}"
    if choice := next((answer for each, answer in asked.items() if each.is_advantage), None):
        offset = stack.advantage - MAX_ADVANTAGE
        throws, layers = _any_advantage(count, die, choice, offset), _net_advantage(choice, offset)
    else:
        throws = kept_throw(f"[[{count}]]{die}", roll.dice)
        layers = str(roll.dice.advantage) if roll.dice.advantage else ""
    bonus = signed(roll.dice.bonus)
    key = written_key(roll.key, translate)
    tag = f"‹{key} [[{count}]]d{roll.dice.sides}{bonus}{' ↑' if layers else ''}{layers}›"
    return f"{tag} [[ {throws}{bonus}{roll20.to_tracker(card, roll)} ]]"


def _signed_answer(answer: str) -> str:
    """Wrap an answer so that `3`, `+3`, `-3` and a blank all add up. `++` would silently give 0."""
    return f"(0{answer})"


def _dice_count(stack: Stacking, answers: list[str]) -> str:
    """Write the arithmetic that gives the number of dice from the answers."""
    count = str(stack.base) + "".join(f"+{_signed_answer(answer)}" for answer in answers)
    if stack.flat > 0:
        count = _at_least_zero(count)
    for step in stack.steps:
        count = f"{'ceil' if step.rounds_up else 'floor'}(({count})*{step.times}/{step.per})"
    count += signed(stack.flat)
    return count if stack.flat > 0 else _at_least_zero(count)


def _at_least_zero(number: str) -> str:
    return f"({number}+abs({number}))/2"


def _net_advantage(choice: str, offset: int) -> str:
    """Write the inline roll that shows the net advantage, within its limits."""
    above, below = signed(offset + MAX_ADVANTAGE), signed(offset - MAX_ADVANTAGE)
    return f"[[(abs({choice}{above})-abs({choice}{below}))/2]]"


def _any_advantage(count: str, die: str, choice: str, offset: int) -> str:
    """Write throws that give whichever advantage is chosen.

    It is the best of some throws plus the worst of others. An unwanted throw has no dice.
    """

    def reaches(layers: int) -> str:
        """Write a term that is 1 if the net advantage is at least `layers`, and otherwise 0."""
        least = max(0, min(layers - offset, 2 * MAX_ADVANTAGE + 1))
        return f"floor(({choice}+{10 - least})/10)"

    def below(layers: int) -> str:
        return f"[[{count}*(1-{reaches(layers)})]]{die}"

    count = f"({count})"
    best = [f"[[{count}*{reaches(layers)}]]{die}" for layers in range(MAX_ADVANTAGE + 1)]
    worst = [below(0), below(0)] + [
        f"{below(layers)}+[[{_NEVER_LOWEST}*{reaches(layers)}]]"
        for layers in range(-1, -MAX_ADVANTAGE, -1)
    ]
    return f"{{{','.join(best)}}}kh1+{{{','.join(worst)}}}kl1"


def _check_size(dice: Dice) -> None:
    if dice.count > MOST_DICE_BEFORE_ANSWERS:
        raise InputError(
            msg(
                "A reusable Roll20 macro holds at most {most} dice. Use “this roll now” instead.",
                most=MOST_DICE_BEFORE_ANSWERS,
            )
        )
