"""Writes cards as dice bot commands: one command a line, since a bot reads one a message.

A hidden roll is typed where the whole group reads it, and some bots repeat its reason aloud.
So a private command holds its dice and a masked tag, and none of the card's words.
"""

from collections.abc import Iterator

from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.card import Card
from touban.macros.formulas import constant, keep, one_throw, signed
from touban.macros.safe import safe
from touban.macros.tags import tag
from touban.text import Text, Translator, msg

SEPARATOR = " · "

_DOT_TERM_LIMIT = 500
_BCDICE_TERM_LIMIT = 200
_MOST_DICE_IN_A_COMMAND = 10_000
_SEALDICE_REASON_LIMIT = 200


def write_sealdice(card: Card, translate: Translator, private: bool) -> str:
    return _dot_commands(card, translate, private, "", _SEALDICE_REASON_LIMIT)


def write_onedice(card: Card, translate: Translator, private: bool) -> str:
    return _dot_commands(card, translate, private, "1")


def write_bcdice(card: Card, translate: Translator, private: bool) -> str:
    lines = []
    for roll, command, words in _bcdice_rolls(card, translate, private):
        repeat = f"x{roll.dice.throws} " if _is_repeated(roll.dice) else ""
        reason = f"{_quoted(words, translate)} {tag(roll, translate, masked=private)}"
        lines.append(f"{'S' if private else ''}{repeat}{command} {reason}")
    return "\n".join(lines) or _words_alone(card, translate, private)


def write_hktrpg(card: Card, translate: Translator, private: bool) -> str:
    """Write BCDice's commands after `.bc`, with a numbered line for each throw of a roll.

    HKTRPG hands them on with a leading space, after which BCDice takes no `x2`. It would also
    post the result of an `S` to the group.
    """
    lines = []
    for roll, command, words in _bcdice_rolls(card, translate, private):
        throws = roll.dice.throws
        numbers = [f"{n + 1}/{throws}" for n in range(throws)] if _is_repeated(roll.dice) else [""]
        for number in numbers:
            reason = (
                f"{_quoted([*words, number], translate)} {tag(roll, translate, masked=private)}"
            )
            lines.append(f"{'ddr ' if private else ''}.bc {command} {reason}")
    return "\n".join(lines) or _words_alone(card, translate, private)


def _bcdice_rolls(
    card: Card, translate: Translator, private: bool
) -> Iterator[tuple[Roll, str, list[Text | str]]]:
    """List each roll with the command for one throw of it, and the words that follow."""
    for roll, words in _words_by_roll(card, translate, private):
        dice = roll.dice
        if _is_repeated(dice):
            best = dice.advantage > 0
            words.append(msg("read the highest total") if best else msg("read the lowest total"))
        yield roll, bcdice_throw(dice) if dice.count else f"C({constant(dice.bonus)})", words


def _is_repeated(dice: Dice) -> bool:
    return bool(dice.count and dice.advantage)


def bcdice_throw(dice: Dice) -> str:
    """Write one throw of the dice as BCDice takes it, and repeats it in its reply."""
    return one_throw(dice, _BCDICE_TERM_LIMIT, f"D{dice.sides}") + signed(dice.bonus)


def _dot_commands(
    card: Card, translate: Translator, private: bool, keep_count: str, longest_reason: int = 0
) -> str:
    lines = []
    for roll, words in _words_by_roll(card, translate, private):
        ending = f" {tag(roll, translate, masked=private)}"
        reason = _quoted(words, translate)
        if longest_reason:
            reason = _shortened(reason, longest_reason - len(ending))
        formula = _dot_formula(roll.dice, keep_count)
        lines.append(f"{'.rh' if private else '.r'} {formula} {reason}{ending}")
    return "\n".join(lines) or _words_alone(card, translate, private)


def _dot_formula(dice: Dice, keep_count: str) -> str:
    if not dice.count:
        return f"0{dice.bonus:+}"  # A bare number would roll the bot's default die.
    throw = one_throw(dice, _DOT_TERM_LIMIT, f"d{dice.sides}") + signed(dice.bonus)
    if not dice.advantage:
        return throw
    return f"[{','.join([throw] * dice.throws)}]{keep(dice)}{keep_count}"


def _words_by_roll(
    card: Card, translate: Translator, private: bool
) -> Iterator[tuple[Roll, list[Text | str]]]:
    """Pair each roll with the words that follow its formula. The last gets the card's remarks."""
    for roll in card.rolls:
        _check_size(roll.dice)
        if private:
            yield roll, [msg("GM only")]
            continue
        title, label = translate(card.title), card.label(roll, translate)
        words: list[Text | str] = [title] if label in title else [title, label]
        yield roll, [*words, *card.remarks] if roll is card.rolls[-1] else words


def _words_alone(card: Card, translate: Translator, private: bool) -> str:
    if private:
        raise InputError(
            msg("A dice bot cannot whisper words. Untick GM only to copy them for the group.")
        )
    return _quoted([card.title, *card.remarks], translate)


def _quoted(words: list[Text | str], translate: Translator) -> str:
    """Join words in quotes, which end the formula even before a name such as `-1` or `d6`."""
    return f"“{safe(SEPARATOR.join(filter(None, map(translate, words))))}”"


def _shortened(quoted: str, longest: int) -> str:
    """Cut quoted words to a length, between two phrases where it can, so no number is halved."""
    if len(quoted) <= longest:
        return quoted
    return quoted[: longest - len("…”")].rsplit(SEPARATOR, 1)[0] + "…”"


def _check_size(dice: Dice) -> None:
    if dice.count * dice.throws > _MOST_DICE_IN_A_COMMAND:
        raise InputError(
            msg(
                "This roll throws {count} dice, and a dice bot takes at most {most} at once.",
                count=dice.count * dice.throws,
                most=_MOST_DICE_IN_A_COMMAND,
            )
        )
