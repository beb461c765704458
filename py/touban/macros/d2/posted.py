"""The d2 cards in a chat, each with whose it is and what its words say, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from touban.d2.fight.gm.names import is_same_name
from touban.d2.fight.moves.table import moves_of
from touban.d2.fight.state import Encounter
from touban.d2.mechanics.reserves import list_points
from touban.d2.stats import CHECK_NAMES, SPENDABLE, Points
from touban.macros.bots import SEPARATOR
from touban.macros.chat import Chat
from touban.macros.chat_cards import has_title
from touban.macros.chat_totals import ChatTotal
from touban.macros.safe import safe
from touban.text import LANGUAGES, Text, translator
from touban.typed import fold

_LOOK_AHEAD = 600
_GAP = r"[\s:]{0,9}"
_NUMBER = " 0123456789"
_MOST_PHRASES = 12
_SOME_POINTS = 1234


class Posted(Struct, eq=False):
    """A card. `owners` are the combatants whom its title could name, and `what` is the move or
    weapon that the title adds, if any. `words` holds its facts and answers."""

    owners: frozenset[int]
    what: str
    totals: dict[str, ChatTotal]
    place: int = 0  # Where in the chat its last roll, or else its title, stands
    words: str = ""
    used: bool = False

    @property
    def defends(self) -> bool:
        return not self.what and ("evasion" in self.totals or "defence" in self.totals)

    def names(self, name: Text | str) -> bool:
        """Say whether its title names this move or weapon."""
        return fold(self.what) in wordings(name)

    def states(self, label: Text, value: Text | str) -> bool:
        """Say whether the card has a fact with this label and value."""
        stated = self._after(label) + SEPARATOR
        return any(stated.startswith(each + SEPARATOR) for each in wordings(value))

    def points(self, label: Text) -> Points:
        """Read the points that the fact with this label lists."""
        listed, amounts = self._after(label).partition(SEPARATOR)[0], {}
        for stat in SPENDABLE:
            (sample,) = list_points(Points(**{stat.value: _SOME_POINTS}))
            for wording in wordings(sample):
                pattern = re.escape(wording).replace(str(_SOME_POINTS), r"(\d{1,4})")
                if found := re.search(pattern, listed):
                    amounts[stat.value] = int(found[1])
        return Points(**amounts)

    def answer(self, prompt: Text) -> int:
        """Read the number that a reusable macro was given for a question, or 0."""
        found = re.match(r"\+?(\d{1,4})", self._after(prompt))
        return int(found[1]) if found else 0

    def _after(self, label: Text) -> str:
        for wording in wordings(label):
            # A Roll20 query has no space after a comma.
            start = re.escape(wording).replace(r",\ ", ", ?")
            if found := re.search(rf"{start}{_GAP}([^\n”]*)", self.words):
                return found[1].strip()
        return ""


@lru_cache(maxsize=1024)
def wordings(words: Text | str) -> tuple[str, ...]:
    """Give every way in which a card may have these words, in the form that is compared."""
    return tuple(dict.fromkeys(fold(safe(translator(each)(words))) for each in LANGUAGES))


def posted_cards(chat: Chat, encounter: Encounter) -> list[Posted]:
    """List the cards from characters' own sheets, oldest first."""
    titles, cards = _Titles(encounter), list[Posted]()
    # A bot takes a card line by line, and other people's lines may come in between.
    latest: dict[tuple[frozenset[int], str], Posted] = {}
    title = None
    marked = chat.cards([seen.key for seen in chat.totals])
    for seen, mark in zip(chat.totals, marked, strict=True):
        own = titles.read(seen)
        title = own if own or has_title(seen) else title
        if title is None or "." in seen.key:
            continue
        card = latest.get(title)
        if card is None or seen.key in card.totals or (own and not seen.is_from_bot):
            card = latest[title] = Posted(*title, {})
            cards.append(card)
        card.totals[seen.key], card.place = seen, seen.place
        card.used = card.used or chat.used.include(seen, mark)
        after = chat.text[seen.place : seen.place + _LOOK_AHEAD].partition("‹")[0]
        card.words += fold(_quoted(seen) if seen.is_from_bot else after) + "\n"
    return cards + list(_without_dice(chat.text, titles))


def _without_dice(text: str, titles: "_Titles") -> Iterator[Posted]:
    """Find the cards of moves that roll nothing.

    No total tells an old one from a new one, so only those after the chat's last roll count.
    """
    start = max(text.rfind("›") + 1, len(text) - _LOOK_AHEAD)
    for line in re.finditer(r"[^\n\t“”]+", text[start:]):
        owners, parts = titles.split(line[0].strip())
        if what := titles.known_move(owners, parts):
            yield Posted(owners, what, {}, start + line.end())


class _Titles:
    def __init__(self, encounter: Encounter) -> None:
        self._labels = {each for name in CHECK_NAMES.values() for each in wordings(name)}
        self._named = defaultdict(set)
        self._by_stem = defaultdict(set)
        for each in encounter.combatants:
            for name in wordings(each.label):
                self._named[name].add(each.id)
                self._by_stem[name.rstrip(_NUMBER)].add(name)
        self._encounter = encounter
        self._moves = lru_cache(maxsize=None)(self._find_moves)
        self._owners = lru_cache(maxsize=None)(self._find_owners)

    def read(self, seen: ChatTotal) -> tuple[frozenset[int], str] | None:
        """Find the owners and the move in the title before a total, if it names a combatant."""
        lines = [_quoted(seen)] if seen.is_from_bot else re.split(r"[\n\t]", seen.heading)
        worded = [line.strip() for line in lines if line.strip() and not line.strip().isdecimal()]
        for place, line in enumerate(reversed(worded[-2:])):
            owners, parts = self.split(line)
            if owners:
                what = self.known_move(owners, parts) if seen.is_from_bot else ""
                return owners, what or self._what(parts, seen, shares_line=place == 0)
        return None

    def split(self, line: str) -> tuple[frozenset[int], list[str]]:
        """Part a line into those whom it begins by naming, and the phrases that follow."""
        parts = line.split(SEPARATOR, _MOST_PHRASES)
        for end in range(len(parts), 0, -1):
            if owners := self._owners(SEPARATOR.join(parts[:end])):
                return owners, parts[end:]
        return frozenset(), parts

    def known_move(self, owners: frozenset[int], parts: list[str]) -> str:
        """Give the name of the owners' move or weapon with which some phrases begin, if any."""
        starts = (SEPARATOR.join(parts[:end]) for end in range(len(parts), 0, -1))
        return next((each for each in starts if fold(each) in self._moves(owners)), "")

    def _find_moves(self, owners: frozenset[int]) -> set[str]:
        names: list[Text | str] = []
        for who in owners:
            character = self._encounter.get(who).character
            names += (each.name for each in moves_of(character).values())
            names += (each.label for each in character.weapons)
        return {wording for name in names for wording in wordings(name)}

    def _find_owners(self, name: str) -> frozenset[int]:
        """A second character of one name is numbered at the table, though not on its sheet."""
        if fold(name) in self._named:
            return frozenset(self._named[fold(name)])
        alike = self._by_stem.get(fold(name).rstrip(_NUMBER), ())
        copies = (self._named[each] for each in alike if is_same_name(each, name))
        return frozenset[int]().union(*copies)

    def _what(self, parts: list[str], seen: ChatTotal, *, shares_line: bool) -> str:
        """Take off the roll's label, where that is on the title's line."""
        if seen.is_from_bot:
            labelled = (place for place, part in enumerate(parts) if fold(part) in self._labels)
            return SEPARATOR.join(parts[: next(labelled, int(seen.key in ("hit", "damage")))])
        what = SEPARATOR.join(parts)
        label = next((each for each in self._labels if fold(what).endswith(each)), "")
        return what[: len(what) - len(label)] if shares_line else what


def _quoted(seen: ChatTotal) -> str:
    return seen.heading.rpartition("“")[2].rstrip().removesuffix("”")
