"""Reads pasted chat: matches its tagged totals to the rolls that a command asks for."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.chat_cards import SCRIPT_SIDES, UsedCards, cards_of
from touban.macros.chat_totals import ChatTotal, chat_totals
from touban.macros.safe import safe
from touban.macros.tags import kind_of, mask
from touban.text import Text, msg

MAX_CHAT_LENGTH = 1_000_000

_TITLE_ENDS = re.compile(r"[\n\t“]| · ")  # A bare dot is part of a name, as in 約翰·史密斯.


class Found(Struct, frozen=True):
    """A total for one of the rolls asked for.

    `mark` identifies its whole card. Keep it once an action that took the total is applied.
    """

    key: str
    total: int
    dice: Dice
    mark: str
    used: bool
    stale: bool

    @property
    def warnings(self) -> list[Text]:
        warnings = []
        if self.used:
            warnings.append(msg("This looks like a roll that was used before."))
        if self.stale:
            warnings.append(
                msg("It was rolled with {dice}, which is not this pool.", dice=_describe(self.dice))
            )
        return warnings


def read_chat(text: str, rolls: Sequence[Roll], used: Collection[str] = ()) -> dict[str, Found]:
    """Find the newest total for each roll, by key. One that could answer either of two is left out.

    `used` holds the marks of cards that were applied before.
    """
    if len(text) > MAX_CHAT_LENGTH:
        raise InputError(msg("That is too much chat to read. Copy only the latest messages."))
    totals, masks = chat_totals(text), _masks(rolls)
    keys = [masks[seen.key][0] if seen.key in masks else seen.key for seen in totals]
    cards = cards_of(totals, keys)
    named = {key for key in keys if "." in key}
    newest: dict[str, tuple[Roll, int]] = {}
    answers: dict[ChatTotal, str] = {}
    roll = None
    for place, (seen, key) in enumerate(zip(totals, keys, strict=True)):
        candidates = masks[seen.key][1] if seen.key in masks else rolls
        if roll := _roll_answered(seen, key, candidates, named, previous=roll):
            newest[roll.key], answers[seen] = (roll, place), roll.key
    used_cards = UsedCards(used)
    found = {}
    for key, (roll, place) in newest.items():
        seen, card = totals[place], cards[place]
        # Once a card's first roll has been made again, the rest of it belongs to the last attempt.
        first = answers.get(next(iter(card.totals.values())))
        replaced = first is not None and newest[first][1] > place
        is_used = replaced or used_cards.include(seen, card)
        found[key] = Found(key, seen.total, seen.dice, card.mark, is_used, seen.dice != roll.dice)
    return found


def _masks(rolls: Sequence[Roll]) -> dict[str, tuple[str, list[Roll]]]:
    """Map each code that a table or a sheet would write for these rolls to its key and rolls."""
    masked = defaultdict(list)
    for roll in rolls:
        for key in {roll.key, kind_of(roll.key)}:
            masked[mask(key, roll), key].append(roll)
    return {code: (key, theirs) for (code, key), theirs in masked.items()}


def _roll_answered(
    seen: ChatTotal, key: str, rolls: Sequence[Roll], named: Collection[str], previous: Roll | None
) -> Roll | None:
    """Pick the one roll that a total answers, or None.

    A sheet or a script does not know the table's keys, so this goes by what its tag does say.
    """
    kind, whose = kind_of(key), key.partition(".")[2]
    if whose and whose not in SCRIPT_SIDES:
        return next((roll for roll in rolls if roll.key == key), None)
    side = SCRIPT_SIDES.get(whose)
    fits = [roll for roll in rolls if kind_of(roll.key) == kind and side in (None, roll.resists)]
    fits = [roll for roll in fits if roll.key not in named] or fits
    fits = [roll for roll in fits if roll.dice == seen.dice] or fits
    fits = _named_in_title(fits, seen.heading) or fits
    if previous and previous.roller and kind_of(previous.key) != kind:
        # The rolls of one card follow each other, and have one roller.
        fits = [roll for roll in fits if _same_roller(roll, previous)] or fits
    return fits[0] if len(fits) == 1 else None


def _same_roller(one: Roll, other: Roll) -> bool:
    return (one.who, one.roller) == (other.who, other.roller)


def _named_in_title(rolls: list[Roll], heading: str) -> list[Roll]:
    """Keep the rolls whose roller is the card's title: alone on a line, or before a bot's dot."""
    if len(rolls) < 2:
        return rolls
    titles = {part.strip() for part in _TITLE_ENDS.split(heading)}
    return [each for each in rolls if each.roller and safe(str(each.roller)) in titles]


def _describe(dice: Dice) -> Text | str:
    if dice.advantage > 0:
        return msg("{dice}, best of {throws}", dice=str(dice), throws=dice.throws)
    if dice.advantage < 0:
        return msg("{dice}, worst of {throws}", dice=str(dice), throws=dice.throws)
    return str(dice)
