"""Groups the totals in a chat into the cards that rolled them, and knows the used cards.

One total says little: two throws of 24d2 agree one time in nine. A card's totals together
identify it, and when one of them is applied, the rest are spent with it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from touban.macros.bots import SEPARATOR
from touban.macros.chat_totals import ChatTotal
from touban.macros.tags import kind_of, plain_key

SCRIPT_SIDES = {"attacker": False, "target": True}  # Whether each side's rolls resist

_FIRST_ON_A_CARD = ("hit", "evasion")
_LINE_OF_WORDS = re.compile(r"[^\W\d][^\n]*")
# A mark is `key dice advantage=total@clock` for each roll, with `‹` between them, which no key
# holds. `›2` ends the mark of a card that is the second of its like in one chat.
_MARKED_ROLL = re.compile(r"([^\s‹]+) ([^@‹]+)@([\d:]*)")


class ChatCard(Struct):
    """The totals that one macro gave, by the keys in their tags."""

    totals: dict[str, ChatTotal]
    occurrence: int = 1

    @property
    def mark(self) -> str:
        """Write the one line by which this card is known again."""
        rolls = (f"{key} {_result(seen)}@{seen.clock}" for key, seen in self.totals.items())
        return "‹".join(rolls) + (f"›{self.occurrence}" if self.occurrence > 1 else "")


def cards_of(totals: Sequence[ChatTotal], plain_keys: Sequence[str]) -> list[ChatCard]:
    """Find the card of each total. `plain_keys` holds their keys with any mask taken off."""
    cards: list[ChatCard] = []
    distinct = []
    # A bot takes a card line by line, and other people's lines may come in between.
    latest: dict[tuple[str, str], ChatCard] = {}
    for seen, key in zip(totals, plain_keys, strict=True):
        whose = key.partition(".")[2].partition(".")[0]
        title = seen.heading.rpartition("“")[2].partition(SEPARATOR)[0]
        sender = (title if seen.is_from_bot else "", "" if whose in SCRIPT_SIDES else whose)
        card = latest.get(sender)
        if card is None or seen.key in card.totals or _starts_a_card(seen, key):
            card = latest[sender] = ChatCard({})
            distinct.append(card)
        card.totals[seen.key] = seen
        cards.append(card)
    counts = Counter[object]()
    for card in distinct:
        alike = tuple(
            [(key, each.dice, each.total, each.clock) for key, each in card.totals.items()]
        )
        counts[alike] += 1
        card.occurrence = counts[alike]
    return cards


def _starts_a_card(seen: ChatTotal, key: str) -> bool:
    """Tell a new card by its first roll, or by a title on a line above the roll's label."""
    if kind_of(key) in _FIRST_ON_A_CARD and not SCRIPT_SIDES.get(key.partition(".")[2]):
        return True
    return not seen.is_from_bot and has_title(seen)


def has_title(seen: ChatTotal) -> bool:
    """Say whether a total comes with a title of its own, as each of a bot's does."""
    return seen.is_from_bot or len(_LINE_OF_WORDS.findall(seen.heading)) > 1


class _UsedCard(Struct, frozen=True):
    results: dict[str, tuple[str, str]]  # Each key's result and clock time
    occurrence: int


class UsedCards:
    """The cards whose marks were kept when their totals were applied."""

    def __init__(self, marks: Collection[str]) -> None:
        self._by_result: defaultdict[tuple[str, str], list[_UsedCard]] = defaultdict(list)
        for mark in marks:
            rolls, _, occurrence = mark.partition("›")
            marked = _MARKED_ROLL.findall(rolls)
            results = {plain_key(key): (result, clock) for key, result, clock in marked}
            used = _UsedCard(results, int(occurrence) if occurrence.isdecimal() else 1)
            for key, (result, _) in results.items():
                self._by_result[key, result].append(used)

    def include(self, seen: ChatTotal, card: ChatCard) -> bool:
        """Say whether a total is on a used card. A chat may hold more like it than were used."""
        holders = self._by_result[seen.key, _result(seen)]
        same = [used.occurrence for used in holders if _is_same(card, used)]
        return card.occurrence <= max([len(same), *same])


def _is_same(card: ChatCard, used: _UsedCard) -> bool:
    """Compare the rolls that both have, since a copy may begin or end within a card."""
    shared = [seen for key, seen in card.totals.items() if key in used.results]
    for seen in shared:
        result, clock = used.results[seen.key]
        if result != _result(seen) or (clock and seen.clock and clock != seen.clock):
            return False
    # Only a bot's card grows. Elsewhere, one equal total among new ones is chance.
    return len(shared) > 1 or len(card.totals) == 1 or shared[0].is_from_bot


def _result(seen: ChatTotal) -> str:
    return f"{seen.dice} {seen.dice.advantage}={seen.total}"
