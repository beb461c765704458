"""Reads pasted chat: matches its tagged totals to the rolls that a command asks for."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec import Struct

from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.chat_cards import SCRIPT_SIDES, ChatCard, UsedCards, cards_of
from touban.macros.chat_totals import ChatTotal, chat_totals
from touban.macros.safe import safe
from touban.macros.tags import kind_of, mask, plain_key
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


class Chat:
    """The tagged totals of a text. `used` holds the marks of cards that were applied before."""

    def __init__(self, text: str, used: Collection[str] = ()) -> None:
        if len(text) > MAX_CHAT_LENGTH:
            raise InputError(msg("That is too much chat to read. Copy only the latest messages."))
        self.text = text
        self.totals = chat_totals(text)
        self.used = UsedCards(used)
        self._grouped: tuple[list[str], list[ChatCard]] = ([], [])

    def cards(self, plain_keys: list[str]) -> list[ChatCard]:
        """Give the card of each total. A long chat is not grouped twice by the same keys."""
        if plain_keys != self._grouped[0]:
            self._grouped = plain_keys, cards_of(self.totals, plain_keys)
        return self._grouped[1]

    def answers(
        self,
        rolls: Sequence[Roll],
        may_answer: Callable[[ChatTotal, list[Roll]], list[Roll]] = lambda _seen, rolls: rolls,
    ) -> dict[str, Found]:
        """Find the newest total for each roll. One that could answer either of two is left out."""
        totals, masks = self.totals, _masks(rolls)
        keys = [masks[seen.key][0] if seen.key in masks else seen.key for seen in totals]
        cards = self.cards(keys)
        named = {key for key in keys if "." in key}
        by_kind = defaultdict(list)
        for each in rolls:
            by_kind[kind_of(each.key)].append(each)
        newest: dict[str, tuple[Roll, int]] = {}
        answers: dict[ChatTotal, str] = {}
        roll = None
        for place, (seen, key) in enumerate(zip(totals, keys, strict=True)):
            alike = masks[seen.key][1] if seen.key in masks else by_kind[kind_of(key)]
            candidates = may_answer(seen, alike)
            roll = _roll_answered(seen, key, candidates, named, roll) if candidates else None
            if roll:
                newest[roll.key], answers[seen] = (roll, place), roll.key
        found = {}
        for key, (roll, place) in newest.items():
            seen, card = totals[place], cards[place]
            # Once a card's first roll has been made again, the rest of it is of the last attempt.
            first = answers.get(next(iter(card.totals.values())))
            replaced = first is not None and newest[first][1] > place
            used = replaced or self.used.include(seen, card)
            found[key] = Found(key, seen.total, seen.dice, card.mark, used, seen.dice != roll.dice)
        return found


def _masks(rolls: Sequence[Roll]) -> dict[str, tuple[str, list[Roll]]]:
    """Map each code that a table or a sheet would write for these rolls to its key and rolls."""
    masked = defaultdict(list)
    for roll in rolls:
        for key in {roll.key, kind_of(roll.key)}:
            masked[mask(key, roll), plain_key(key)].append(roll)
    return {code: (key, theirs) for (code, key), theirs in masked.items()}


def _roll_answered(
    seen: ChatTotal, key: str, rolls: Sequence[Roll], named: Collection[str], previous: Roll | None
) -> Roll | None:
    """Pick, among rolls of its kind, the one that a total answers, or None.

    A sheet or a script does not know the table's keys, so this goes by what its tag does say.
    """
    kind, whose = kind_of(key), key.partition(".")[2]
    if whose and whose not in SCRIPT_SIDES:
        return next((roll for roll in rolls if plain_key(roll.key) == key), None)
    side = SCRIPT_SIDES.get(whose)
    fits = [roll for roll in rolls if side in (None, roll.resists)]
    fits = [roll for roll in fits if plain_key(roll.key) not in named] or fits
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
