"""What one player is sent, and the game as they know it."""

from touban.kq.game.commands.gm import MarkSent
from touban.kq.game.events import Event
from touban.kq.game.knowledge.reports import released, report, sheet_for, told
from touban.kq.game.state import Game, Player
from touban.kq.sheet import Sheet
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND
from touban.text import Text, msg
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form
from touban.ui.kq.table.table import Table

_RECALLED_EVENTS = 300
_WITH_CODE = "kq-report-with-code"


class Reports(Part):
    anonymous: Kept[bool] = False

    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self._table = table
        # The game just after a report was marked as sent, and its reader just before.
        self._sent: tuple[Game, Game, int] | None = None
        # Read once for a whole round of reports, as marking one as sent logs nothing.
        self._read: tuple[Game | None, list[Event]] = None, []

    @property
    def with_code(self) -> bool:
        return self.app.library.preference(_WITH_CODE) == "yes"

    def just_sent(self, player: Player) -> bool:
        sent = self._sent
        return sent is not None and sent[0] is self._table.game and sent[2] == player.id

    def following(self, player: Player) -> Player | None:
        return next((p for p in self._table.game.players if p.news and p.id != player.id), None)

    def text(self, player: Player) -> str:
        """A report stays on screen after it is sent, so that it can be copied again."""
        game = self._sent[1] if self._sent and self.just_sent(player) else self._table.game
        reader = game.player(player.id)
        events = self._latest(game.logged - reader.reported) if reader.news else []
        lines = report(game, player.id, events, self.anonymous)
        return "\n".join(map(self._table.translate, lines))

    def sheet(self, player: Player) -> Sheet:
        return sheet_for(self._table.game, player.id)

    def history(self, player: Player) -> str:
        events = self._table.document.log(_RECALLED_EVENTS)
        return "\n".join(map(self._table.translate, told(released(player, events), player.id)))

    def on_anonymous(self, form: Form) -> None:
        self.anonymous = form.flag()

    def on_with_code(self, form: Form) -> None:
        self.app.library.set_preference(_WITH_CODE, "yes" if form.flag() else "no")

    def on_send(self, form: Form) -> None:
        """The screen stays on this player, as it must not name another while the GM pastes."""
        player, before = self._table.named(form), self._table.game
        message = self.text(player) + (f"\n{self._code(player)}" if self.with_code else "")
        if player.news:
            self._table.do(MarkSent(player.id))
            self._sent = self._table.game, before, player.id
            self._read = self._table.game, self._read[1]
        self.app.copy(message, _only_for(player), for_chat=True)

    def on_code(self, form: Form) -> None:
        player = self._table.named(form)
        self.app.copy(self._code(player), _only_for(player))

    def _latest(self, count: int) -> list[Event]:
        game, document = self._table.game, self._table.document
        if self._read[0] is not game or len(self._read[1]) < min(count, document.log_length):
            self._read = game, document.log(count)
        return self._read[1]

    def _code(self, player: Player) -> str:
        return write_code(KIND, self.sheet(player))


def _only_for(player: Player) -> Text:
    return msg("Copied. Paste it only where {name} alone reads it.", name=player.name)
