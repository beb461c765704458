"""Releasing reports and sheets to the seats of a live room."""

import zlib
from collections.abc import Iterable
from functools import lru_cache

from msgspec import json

from touban.kq.game.commands.gm import MarkSent
from touban.kq.game.knowledge.reports import RECENT_ROUNDS
from touban.kq.game.state import Player, SentSheet
from touban.kq.settings import MAX_PLAYERS
from touban.link.kq.releases import Release, Releases
from touban.saves.kinds.kq_character import KIND as SHEETS
from touban.saves.library import kept_with
from touban.text import msg
from touban.ui.forms.form import Form
from touban.ui.kq.table.reports import Reports
from touban.ui.kq.table.table import SavedGame, TablePart
from touban.ui.live.hosting import Hosting


def seat_of(player: Player) -> str:
    """Name a player's seat. The id alone would not do: after Undo, the next to join is given it."""
    return f"{player.id}-{zlib.crc32(player.name.encode()):x}"


class Releasing(TablePart):
    """Releases are stored beside the room, and are in no exported file."""

    def __init__(self, table: SavedGame, reports: Reports, hosting: Hosting) -> None:
        super().__init__(table)
        self._reports, self._hosting = reports, hosting
        reports.on_its_way = self._copied

    def seated(self) -> list[Player]:
        """List the players who have a seat in a room that this tab runs."""
        seats = self._hosting.seated() if self._hosting.runs_here else ()
        return [each for each in self._table.game.players if seat_of(each) in seats]

    def present(self) -> frozenset[int]:
        """Give the players who have opened their link."""
        joined = self._hosting.present()
        return frozenset(each.id for each in self.seated() if seat_of(each) in joined)

    def due(self) -> list[Player]:
        """List the seated players who have something to be released."""
        return [each for each in self.seated() if each.news or self._is_behind(each)]

    @property
    def recap(self) -> str:
        """The recap as it was released, or "" while it has not been."""
        return (self._table.game.over and self.app.library.preference(self._recap_key)) or ""

    def release_recap(self, recap: str) -> None:
        """Release the recap to every seat, with any reports that are due."""
        with self.app.library.transaction():
            self.release(self.due())
            self.app.library.set_preference(self._recap_key, recap)
        self.app.tell(
            msg("Released. Keep this page open for a minute: a long recap goes in parts.")
        )

    def withdraw_recap(self) -> None:
        self.app.library.set_preference(self._recap_key, "")

    def stored(self, player: Player) -> Releases:
        return _decoded(self.app.library.preference(self._key(player)) or "{}")

    def current(self, player: Player) -> Release | None:
        return self.stored(player).current(player)

    def store(self, player: Player, releases: Releases) -> None:
        self.app.library.set_preference(self._key(player), json.encode(releases).decode())

    def release(self, players: Iterable[Player]) -> None:
        """Release to these seats. A report stays due for one who has not joined, and may never."""
        present, marks = self.present(), []
        for player in players:
            sent = bool(player.news) and player.id in present
            self._add(player, sent=sent)
            if sent:
                # With no checksums, a later code holds every part, and so fits any sheet.
                sheet = player.sent and SentSheet(player.sent.serial, b"")
                marks.append(MarkSent(player.id, sheet))
        if marks:
            self._table.do(*marks, title=msg("Release reports"))

    def on_one(self, form: Form) -> None:
        player = self._table.named(form)
        self._announce([each for each in self.seated() if each.id == player.id])

    def on_all(self, _form: Form) -> None:
        game, had = self._table.game, (self.current(e) for e in self.seated() if e.alive)
        if game.just_ended and all(each and each.news.sheet.round < game.round for each in had):
            # Everyone is about to learn of the dawn, so this need not wait for the beat.
            self._hosting.release()
        self._announce(self.due())

    def _announce(self, players: list[Player]) -> None:
        self._reports.editing = False
        self.release(players)
        present = self.present()
        if absent := tuple(each.name for each in players if each.news and each.id not in present):
            text = msg("Released. Still marked as unsent until they join: {names}.", names=absent)
            self.app.tell(text)
        elif players:
            self.app.tell(msg("Released to {names}.", names=tuple(each.name for each in players)))

    def _is_behind(self, player: Player) -> bool:
        """Tell whether a seat lacks what its player was sent, or shows an end since undone."""
        current = self.current(player)
        if current is None or current.reported < player.reported:
            return True
        return current.news.sheet.over and not self._table.game.over

    def _copied(self, player: Player) -> None:
        if player in self.seated():
            self._add(player, sent=True)

    def _add(self, player: Player, *, sent: bool) -> None:
        game, reports = self._table.game, self._reports
        events = reports.since(game.round - RECENT_ROUNDS + 1)
        reworded = player.news and (reports.anonymous or reports.edit(player))
        words = reports.text(player) if reworded else None
        self.store(player, self.stored(player).released(game, player, events, words, sent=sent))

    @property
    def _recap_key(self) -> str:
        return kept_with(self._table.document.kind.id, self._table.document.id, "released-recap")

    def _key(self, player: Player) -> str:
        game = self._table.document
        return kept_with(game.kind.id, game.id, f"released/{seat_of(player)}")


@lru_cache(maxsize=2 * MAX_PLAYERS)
def _decoded(text: str) -> Releases:
    releases: Releases = SHEETS.read_holder(text.encode(), Releases, "kept", "news", "sheet")
    return releases
