"""Reports whispered through a linked tabletop, and the codes that players whisper back."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from touban.errors import ToubanError
from touban.kq.game.state import Player
from touban.kq.sheet import Orders
from touban.link.tabletop.messages import ChatMessage, Failure
from touban.macros.roll20 import template
from touban.macros.safe import safe
from touban.saves.codes import holds_code
from touban.saves.library import kept_with
from touban.text import msg
from touban.ui.core.app import Notice
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.sheet.gm_code import read_sheet
from touban.ui.kq.table.live.releasing import seat_of
from touban.ui.kq.table.reports import Reports
from touban.ui.kq.table.table import SavedGame, TablePart

_KEPT_MESSAGES = 100
_LONG_WORD = re.compile(r"[0-9A-Za-z]{24}(?=[0-9A-Za-z])")


class Whispers(TablePart):
    """The GM says which account plays whom, as anyone can take another's name in a chat.

    For the same reason, the codes that were `heard` wait until the GM takes them in.
    """

    heard: Kept[tuple[str, ...]] = ()

    def __init__(self, table: SavedGame, reports: Reports) -> None:
        super().__init__(table)
        self._reports = reports

    @property
    def users(self) -> dict[str, str]:
        """The names of the linked game's other users, by account."""
        presence = self.app.tabletop and self.app.tabletop.presence
        return presence.users if presence else {}

    def account(self, player: Player) -> str:
        """Give the account that plays someone, if it is in the linked game."""
        account = self.users and self.app.library.preference(self._key(player))
        return account if account and account in self.users else ""

    def due(self) -> list[Player]:
        return [each for each in self._table.game.players if each.news and self.account(each)]

    def hear(self, messages: Iterable[ChatMessage]) -> None:
        codes = (e.text for e in messages if e.whispered and not e.own and holds_code(e.text))
        self.heard = (*self.heard, *codes)[-_KEPT_MESSAGES:]

    def take(self) -> tuple[str, bool]:
        """Hand over the builds that were heard, or else the orders, and say if they are builds."""
        builds = list(filter(_is_build, self.heard))
        taken = builds or self.heard
        self.heard = tuple(each for each in self.heard if each not in taken)
        return "\n".join(taken), bool(builds)

    def follow_rename(self, was: Player, now: Player) -> None:
        if account := self.app.library.preference(self._key(was)):
            self.app.library.set_preference(self._key(now), account)

    def on_account(self, form: Form) -> None:
        self.app.library.set_preference(self._key(self._table.named(form)), form.text())

    def on_send(self, form: Form) -> None:
        """Whisper one player's report, or all that are due."""
        players = [self._table.named(form)] if "who" in form else self.due()
        self._send([each.id for each in players if self.account(each)], ())

    def _send(self, waiting: list[int], done: tuple[str, ...]) -> None:
        """Go one at a time, so that a failure leaves the later reports unsent."""
        link = self.app.tabletop
        if link and waiting:
            player = self._table.game.player(waiting[0])
            message = self._reports.hand_over(player)
            written = _written(message, link.abilities.platform)
            then = partial(self._sent, player, message, waiting[1:], done)
            link.abilities.whisper(self.account(player), written, then)
        elif done:
            self.app.tell(msg("Whispered to {names}.", names=done))

    def _sent(
        self,
        player: Player,
        message: str,
        waiting: list[int],
        done: tuple[str, ...],
        failure: Failure | None,
    ) -> None:
        if failure is None:
            self._send(waiting, (*done, player.name))
        elif link := self.app.tabletop:
            self.app.host.copy(message)
            told = msg(
                "{reason} The report is copied. Paste it only where {name} alone reads it.",
                reason=link.explain(failure),
                name=player.name,
            )
            self.app.notice = Notice(told, "alert", msg("Copy again"), "frame.copy", message)

    def _key(self, player: Player) -> str:
        game = self._table.document
        return kept_with(game.kind.id, game.id, f"account/{seat_of(player)}")


def _is_build(message: str) -> bool:
    with suppress(ToubanError):
        return read_sheet(message).orders == Orders()
    return False


def _written(message: str, platform: str) -> str:
    """Write a message for a tabletop's chat, with spaces at which its code can wrap.

    In Roll20 it is one line, as only the first would be whispered.
    """
    title, *lines = map(safe, _LONG_WORD.sub(r"\g<0> ", message).splitlines())
    if platform == "roll20":
        return template(title, [("", each) for each in lines], False)
    return "\n".join((title, *lines))
