"""What the GM has released to one seat. The seat sees this, however the game has gone on since."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct, field, json
from msgspec.structs import replace

from touban.kq.game.events import Event
from touban.kq.game.knowledge.reports import (
    RECENT_ROUNDS,
    Report,
    latest_reports,
    sheet_for,
    told_until,
)
from touban.kq.game.state import Game, Player
from touban.link.kq.questions import Question
from touban.link.kq.seats import News, SentQuestion
from touban.saves.kinds.kq_character import KIND

_KEPT_RELEASES = 4
# Compressed: a character, the ways between the areas, and the reports of a few long days.
_BESIDE_THE_MAP = 6000
_FOR_AN_AREA = 20


class Reworded(Struct, frozen=True):
    """The GM's words, in place of the events after number `since` and up to `until`."""

    since: int
    until: int
    round: int
    words: str


class Release(Struct, frozen=True):
    """It holds while the player's reports are marked as sent up to event `reported` or later."""

    reported: int
    news: News
    reworded: tuple[Reworded, ...] = ()
    asking: SentQuestion | None = None


class Releases(Struct, frozen=True):
    """The last few, oldest first, so that Undo takes a seat back with the game.

    `passed_over` is the mark of orders that could not be queued, for a reason not yet released.
    `recap_from` is where the piece of the recap that the seat wants begins.
    """

    kept: tuple[Release, ...] = ()
    passed_over: int = 0
    recap_from: int = 0
    version: int = field(default_factory=lambda: KIND.version)

    def current(self, player: Player) -> Release | None:
        """Find the latest release that has not been undone."""
        return next(reversed(self._standing(player)), None)

    def released(
        self, game: Game, player: Player, events: Iterable[Event], words: str | None, *, sent: bool
    ) -> "Releases":
        """Add how things stand now, with any `words` of the GM's for what is new.

        `sent` says that the report is about to be marked as sent.
        """
        last, until = self.current(player), told_until(game, player)
        today, oldest = min(game.round, game.settings.rounds), game.round - RECENT_ROUNDS
        earlier = last.reworded if last else ()
        reworded = [e for e in earlier if e.until <= player.reported and e.round > oldest]
        latest = [] if words is None else [Reworded(player.reported, until, today, words)]
        replaced = (*reworded, *latest)
        plain = [e for e in events if not any(r.since < e.number <= r.until for r in replaced)]
        told = latest_reports(game, player.id, plain)
        dated: list[Report | Reworded] = [*reworded, *told, *latest]
        dated.sort(key=lambda each: each.round)
        reports = tuple(e.words if isinstance(e, Reworded) else e for e in reversed(dated))
        news = News(sheet_for(game, player.id), reports)
        release = Release(until if sent else player.reported, news, replaced)
        before = [each for each in self._standing(player) if each.reported < release.reported]
        return Releases((*before, release)[-_KEPT_RELEASES:])

    def asked(self, player: Player, question: Question | None) -> "Releases":
        """Put a question with the current release, or take it away."""
        current = self.current(player)
        asking = None
        if current and question:
            asking = SentQuestion(question, zlib.crc32(json.encode((current.news, question))))
        kept = (replace(each, asking=asking) if each is current else each for each in self.kept)
        return replace(self, kept=tuple(kept))

    def _standing(self, player: Player) -> list[Release]:
        return [each for each in self.kept if each.reported <= player.reported]


def most_bytes(game: Game) -> int:
    """Give the bytes to set aside for every seat's message, as if it knew the whole map.

    A size that grew with play would show that somebody had found more, or had more to read.
    """
    words = tuple((area.name, area.description) for area in game.areas)
    return _BESIDE_THE_MAP + _FOR_AN_AREA * len(words) + _compressed_size(words)


@lru_cache(maxsize=1)
def _compressed_size(words: tuple[tuple[str, str], ...]) -> int:
    return len(zlib.compress(json.encode(words), 1))
