"""What one player, or all in one encounter, are sent; and the game as a player knows it."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.game.commands.gm import MarkSent
from touban.kq.game.events import Event
from touban.kq.game.knowledge.reports import lines_for, released, report, sheet_for
from touban.kq.game.knowledge.shared import company, shared_report
from touban.kq.game.knowledge.story import happenings
from touban.kq.game.state import Game, Player, SentSheet
from touban.kq.sheet import Sheet
from touban.link.kq.updates import make_update, write_update
from touban.saves.library import kept_with
from touban.text import Text, msg
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.table.rewording import carry_over
from touban.ui.kq.table.table import SavedGame, TablePart

_RECALLED_EVENTS = 300
_KEPT_MARKS = 4
_WITH_CODE = "kq-report-with-code"


class ReportEdit(Struct, frozen=True):
    """A report as it was written and as the GM left it. It began after event `reported`."""

    reported: int
    written: str
    edited: str


class Copied(Struct, frozen=True):
    """The report last marked as sent: its `reader` just before, and the revision just after."""

    reader: Player
    revision: int
    code: str


class Reports(TablePart):
    """`_members` are those of the shared report, where the GM chose them for the player in hand.

    `_shared` holds, for each group, the log's last event at each of its latest copies.
    `on_its_way` is told of a player just before their copied report is marked as sent.
    """

    anonymous: Kept[bool] = False
    editing: Kept[bool] = False
    _edits: Kept[dict[int, ReportEdit]]
    _copied: Kept[Copied | None] = None
    _members: Kept[tuple[int, tuple[int, ...]]] = (0, ())
    _shared: Kept[dict[str, tuple[Event, ...]]]

    def __init__(self, table: SavedGame) -> None:
        super().__init__(table)
        self._edits, self._shared = {}, {}
        self.on_its_way: Callable[[Player], None] = lambda _player: None
        # Read once for a whole round of reports, as marking one as sent logs nothing.
        self._read: tuple[Game | None, list[Event]] = None, []
        self._report: Latest[tuple[Text, ...]] = Latest()

    @property
    def with_code(self) -> bool:
        return self.app.library.preference(_WITH_CODE) != "no"

    def parts_left(self, player: Player) -> bool:
        """Tell whether this player's long report has messages that are not yet copied."""
        outgoing = self.app.outgoing
        return outgoing is not None and not outgoing.done and outgoing.notice == _only_for(player)

    def just_sent(self, player: Player) -> Copied | None:
        copied = self._copied
        fresh = copied and copied.revision == self._table.dispatcher.revision
        return copied if copied and fresh and copied.reader.id == player.id else None

    def drop_strays(self) -> None:
        self._edits = self._table.of_those_here(self._edits)

    def following(self, player: Player) -> Player | None:
        return next((p for p in self._table.game.players if p.news and p.id != player.id), None)

    def edit(self, player: Player) -> ReportEdit | None:
        edit, reader = self._edits.get(player.id), self._shown(player).player(player.id)
        return edit if edit and edit.reported == reader.reported else None

    def text(self, player: Player) -> str:
        written, edit = self._written(player), self.edit(player)
        return carry_over(edit.written, edit.edited, written) if edit else written

    def members(self, player: Player) -> tuple[int, ...]:
        game = self._table.game
        chosen_for, chosen = self._members
        if chosen_for == player.id:
            return tuple(each.id for each in game.players if each.id in chosen)
        return company(game, player.id, self._recent())

    def shared(self, members: tuple[int, ...]) -> str:
        """Write what is new to a group, or else what was last copied for it."""
        marks = self._marks(members)
        lines = self._shared_after(members, marks) or self._shared_after(members, marks[1:])
        return "\n".join(map(self._table.translate, lines))

    def sheet(self, player: Player) -> Sheet:
        return sheet_for(self._table.game, player.id)

    def history(self, player: Player) -> str:
        lines = lines_for(player, released(player, self._latest(_RECALLED_EVENTS)))
        return "\n".join(map(self._table.translate, happenings(lines)))

    def since(self, first: int) -> list[Event]:
        """Read the events from the start of a round on."""
        count = _RECALLED_EVENTS
        while len(events := self._latest(count)) >= count and events[0].round >= first:
            count *= 4
        return [each for each in events if each.round >= first]

    def on_anonymous(self, form: Form) -> None:
        self.anonymous = form.flag()

    def on_with_code(self, form: Form) -> None:
        self.app.library.set_preference(_WITH_CODE, "yes" if form.flag() else "no")

    def on_editing(self, _form: Form) -> None:
        self.editing = not self.editing
        if self.editing:
            self.app.host.focus("#report-words")

    def on_edit(self, form: Form) -> None:
        player = self._table.named(form)
        reported = self._shown(player).player(player.id).reported
        self._edits[player.id] = ReportEdit(reported, self._written(player), form.text())

    def on_restore(self, form: Form) -> None:
        self._edits.pop(self._table.named(form).id, None)
        self.editing = False

    def on_member(self, form: Form) -> None:
        if player := self._table.player:
            chosen = set(self.members(player)) ^ {self._table.named(form).id}
            self._members = player.id, tuple(chosen)

    def on_share(self, form: Form) -> None:
        members = self.members(self._table.named(form))
        notice = msg("Copied. Only {names} may read it.", names=self._table.names(members))
        self.app.copy(self.shared(members), notice, for_chat=True)
        if self._shared_after(members, marks := self._marks(members)):
            self._shared[str(members)] = (self._recent()[-1], *marks[:_KEPT_MARKS])

    def on_next(self, form: Form) -> None:
        """Copy the rest of a long report, or else the report that the button names."""
        if self.parts_left(self._table.named(form)) and self.app.outgoing:
            self.app.copy_message(self.app.outgoing.copied + 1)
        else:
            self.on_send(form)

    def on_send(self, form: Form) -> None:
        player = self._table.named(form)
        self.app.copy(self.hand_over(player), _only_for(player), for_chat=True)

    def hand_over(self, player: Player) -> str:
        """Give a player's report with its code, and mark it as sent.

        The screen turns to this player and stays, as it must name no other during the paste.
        """
        self._table.chosen, self.editing = player.id, False
        words, copied = self.text(player), self.just_sent(player)
        code, sent = copied.code if copied else "", None
        if self.with_code and not code:
            code, sent = self._update(player, player.sent)
        if player.news:
            self.on_its_way(player)
        if player.news or sent:
            self._mark(MarkSent(player.id, sent))
            reader = copied.reader if copied else player
            self._copied = Copied(reader, self._table.dispatcher.revision, code)
        return f"{words}\n{code}" if self.with_code else words

    def on_code(self, form: Form) -> None:
        player = self._table.named(form)
        code, sent = self._update(player, None)
        self._mark(MarkSent(player.id, sent, sheet_only=True))
        self.app.copy(code, _only_for(player))

    def _marks(self, members: tuple[int, ...]) -> list[Event]:
        """List the events up to which a group was told, newest first, less those since undone."""
        events = self._recent()
        return [each for each in self._shared.get(str(members), ()) if each in events]

    def _shared_after(self, members: tuple[int, ...], marks: list[Event]) -> list[Text]:
        since = marks[0].number if marks else 0
        new = [each for each in self._recent() if each.number > since]
        return shared_report(self._table.game, members, new, self.anonymous) if members[1:] else []

    def _shown(self, player: Player) -> Game:
        """A report stays on screen after it is sent, so that it can be copied again."""
        game, copied = self._table.game, self.just_sent(player)
        if copied is None:
            return game
        players = (copied.reader if each.id == player.id else each for each in game.players)
        return replace(game, players=tuple(players))

    def _written(self, player: Player) -> str:
        game = self._shown(player)
        reader = game.player(player.id)
        events = self._latest(game.logged - reader.reported) if reader.news else []
        asked, translate = (game, player.id, events, self.anonymous), self._table.translate
        return "\n".join(map(translate, self._report.of(asked, lambda: report(*asked))))

    def _update(self, player: Player, last: SentSheet | None) -> tuple[str, SentSheet]:
        # Counted outside the game too, as Undo cannot take back a code that was sent.
        library, game = self.app.library, self._table.document
        counter = kept_with(game.kind.id, game.id, f"updates/{player.name}")
        serial = max(
            int(library.preference(counter) or 0), player.sent.serial if player.sent else 0
        )
        library.set_preference(counter, str(serial + 1))
        update, sent = make_update(self.sheet(player), last, serial + 1)
        return write_update(update), sent

    def _mark(self, command: MarkSent) -> None:
        fresh = self._read[0] is self._table.game
        self._table.do(command)
        if fresh:
            self._read = self._table.game, self._read[1]

    def _recent(self) -> list[Event]:
        """Read the events of this round, or of the last while nothing has been played since."""
        return self.since(self._table.game.round - self._table.game.just_ended)

    def _latest(self, count: int) -> list[Event]:
        game, document = self._table.game, self._table.document
        if self._read[0] is not game or len(self._read[1]) < min(count, document.log_length):
            self._read = game, document.log(count)
        return self._read[1]


def _only_for(player: Player) -> Text:
    return msg("Copied. Paste it only where {name} alone reads it.", name=player.name)
