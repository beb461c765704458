"""What every screen shares: the language, the platform, open folds and local rolls."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from msgspec import MsgspecError, Struct, json

from touban.dice.pool import Dice
from touban.errors import ToubanError
from touban.macros.card import Card
from touban.macros.platforms import DEFAULT_PLATFORM, PLATFORMS, Platform, how_to_use, write
from touban.saves.library import Library
from touban.text import LANGUAGES, Language, Text, translator
from touban.ui.core.host import Host

GAMES = ("d2", "kq")
_MENU = "menu"  # The one fold that is closed whenever a screen is come back to


def game_of(path: Sequence[str]) -> str:
    """Give the game that an address belongs to, or "" for one that both share."""
    return next((part for part in map(str.lower, path[:2]) if part in GAMES), "")


class ShownMacro(Struct, frozen=True):
    """A card written for one platform, or the reason why it cannot be."""

    id: str
    platform: Platform
    text: str = ""
    how_to_use: Text | None = None
    refusal: Text | None = None

    @property
    def for_chat(self) -> bool:
        return self.how_to_use == self.platform.how_to_paste


class Frame:
    platforms = PLATFORMS

    def __init__(self, library: Library, host: Host, language: Language) -> None:
        self.language = language
        self.platform = DEFAULT_PLATFORM
        self.uncopied = ""
        self.tabletop = ""  # The platform that this build runs inside
        self.linked = False
        self._library, self._host = library, host
        self._throws = 0
        self.surround(())
        self.follow_preferences()

    def follow_preferences(self) -> None:
        """Take the language and the platform that are stored, as an import may bring them."""
        language, platform = (self._library.preference(name) for name in ("language", "platform"))
        self.language = next((each for each in LANGUAGES if each == language), self.language)
        self.platform = self.tabletop or (platform if platform in PLATFORMS else self.platform)

    def surround(self, path: tuple[str, ...]) -> None:
        """Take up the folds and local rolls of the screen at another address, as it was left."""
        self.game, self._key = game_of(path), "/".join((*path, "?frame"))
        self._toggled_folds: set[str] = set()
        self._rolled: dict[str, tuple[Dice, int]] = {}
        if left := self._host.recall(self._key):
            # What another version of the page left may no longer fit.
            with suppress(MsgspecError):
                shape = tuple[set[str], dict[str, tuple[Dice, int]]]
                self._toggled_folds, self._rolled = json.decode(left, type=shape)

    def look(self) -> object:
        """All that components read from here; no region is reused once it changes."""
        return self.platform, self.sends, self.private, frozenset(self._toggled_folds), self._throws

    @property
    def sends(self) -> bool:
        """Whether macros and cards go straight to a tabletop's chat, in place of being copied."""
        return self.linked and self.platform == self.tabletop

    def can_send(self, macro: ShownMacro) -> bool:
        """Say whether a macro is for the linked chat. A script is not."""
        return self.sends and macro.id == self.tabletop and macro.for_chat

    @property
    def private(self) -> bool:
        return self.is_private(self.game)

    def is_private(self, game: str) -> bool:
        """Say whether a game's macros are GM only. KQ's are, unless the user says otherwise."""
        chosen = self._library.preference(f"private-{game}")
        return game == "kq" if chosen is None else chosen == "yes"

    def macro(self, card: Card) -> ShownMacro:
        return _macro(card, self.platform, self.language, self.private)

    def macros(self, card: Card) -> list[ShownMacro]:
        """For every platform, the chosen one first."""
        order, private = dict.fromkeys([self.platform, *PLATFORMS]), self.private
        return [_macro(card, each, self.language, private) for each in order]

    def is_open(self, fold: str, at_first: bool = False) -> bool:
        return (fold in self._toggled_folds) != at_first

    def rolled(self, key: str, dice: Dice) -> int | None:
        """The last local roll of a pool, unless the pool has changed since."""
        thrown, total = self._rolled.get(key, (None, None))
        return total if thrown == dice else None

    def toggle(self, fold: str) -> None:
        self._toggled_folds ^= {fold}
        self._remember()

    def note_roll(self, key: str, dice: Dice, total: int) -> None:
        self._rolled[key] = dice, total
        self._throws += 1
        self._remember()

    def _remember(self) -> None:
        left = self._toggled_folds - {_MENU}, self._rolled
        self._host.remember(self._key, json.encode(left).decode())


@lru_cache(maxsize=512)
def _macro(card: Card, platform_id: str, language: Language, private: bool) -> ShownMacro:
    platform = PLATFORMS[platform_id]
    try:
        text = write(card, platform_id, translator(language), private)
    except ToubanError as error:
        return ShownMacro(platform_id, platform, refusal=error.reason)
    return ShownMacro(platform_id, platform, text, how_to_use(card, platform_id))
