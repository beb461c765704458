"""The console's live room: who has a seat, what each is sent, and what comes from them."""

import os
from collections.abc import Mapping

from msgspec import Raw, json
from msgspec.structs import replace

from touban.errors import RuleError, ToubanError
from touban.kq.build import Build, faults
from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.setup.builds import admit
from touban.kq.game.state import Player
from touban.kq.mechanics.describing import paragraph
from touban.kq.settings import MAX_PLAYERS
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.link.kq.orders import PostedOrder, commands_for
from touban.link.kq.recap import with_piece
from touban.link.kq.releases import Releases, most_bytes
from touban.link.kq.seats import Answer, ReadOn, SeatIntent, SeatView, SendBuild, SendOrders
from touban.link.live.room import steady_size
from touban.saves.kinds.kq_character import KIND
from touban.text import Text, msg, msg_in
from touban.typed import fold
from touban.ui.forms.form import Form
from touban.ui.gm.joining import adding
from touban.ui.kq.table.live.deciders import Deciders
from touban.ui.kq.table.live.releasing import Releasing, seat_of
from touban.ui.kq.table.map.planning import fresh_seed
from touban.ui.kq.table.reports import Reports
from touban.ui.kq.table.running.runner import Runner
from touban.ui.kq.table.table import SavedGame, TablePart
from touban.ui.live.hosting import Hosting

# The reason may name another player or a secret skill, so only the GM reads it.
_NOT_TAKEN = msg("The GM’s page could not take this build. Try another name, or ask the GM why.")


class GameRoom(TablePart):
    """The `Guests` of a KQ game. A seat that commands nobody in the game is empty."""

    def __init__(self, table: SavedGame, reports: Reports, runner: Runner) -> None:
        super().__init__(table)
        self._runner = runner
        self.hosting = _GameHosting(table, self)
        self.releasing = Releasing(table, reports, self.hosting)
        self.deciders = Deciders(table, runner, self.releasing)

    def names(self) -> Mapping[str, Text | str]:
        players = {seat_of(each): each.name for each in self._table.game.players}
        seats = enumerate(self.hosting.room.seats, 1)
        empty = ((n, seat.who) for n, seat in seats if not seat.revoked and seat.who not in players)
        return {**players, **{who: msg("Empty seat {n}", n=n) for n, who in empty}}

    def view(self, who: str) -> SeatView:
        player = self._player(who)
        if player is None:
            return SeatView(build_for=disclosed(self._table.game.settings))
        releases = self.releasing.stored(player)
        release = releases.current(player)
        sheet = release.news.sheet if release else None
        blank = player.character.build == Build() and (not sheet or sheet.round == 1)
        view = SeatView(
            sheet.character.name if sheet else player.name,
            disclosed(self._table.game.settings) if blank else None,
            release.news if release else None,
            release.asking if release else None,
            releases.passed_over or next(reversed(player.order_marks), 0),
        )
        if recap := self.releasing.recap:
            size = steady_size(self.hosting.most_bytes())
            return with_piece(view, recap, releases.recap_from, size)
        return view

    def hear(self, who: str, body: Raw) -> str | None:
        player = self._player(who)
        match json.decode(body, type=SeatIntent), player:
            case SendBuild() as build, _:
                return self._admit(who, player, build)
            case SendOrders(order), Player() as sender:
                self._queue(sender, order)
            case Answer() as answer, Player() as sender:
                self.deciders.hear(sender, answer)
            case ReadOn(start), Player() as sender:
                releases = self.releasing.stored(sender)
                self.releasing.store(sender, replace(releases, recap_from=start))
            case _:
                raise RuleError(msg("You are not at this table now."))
        return None

    def opened(self) -> None:
        """Set out the seats that a new game expects, and give players what they were told."""
        game = self._table.game
        self.releasing.withdraw_recap()
        for _ in range(0 if game.players else game.settings.players):
            self.hosting.give_seat(_empty_seat())
        self.releasing.release(each for each in self.releasing.due() if not each.news)

    def follow_rename(self, was: Player, now: Player) -> None:
        """Let a renamed player keep their seat and what was released to it."""
        if self.hosting.is_open:
            self.hosting.rename(seat_of(was), seat_of(now))
            self.releasing.store(now, self.releasing.stored(was))

    def on_add_seat(self, _form: Form) -> None:
        if len(self.hosting.seated()) >= MAX_PLAYERS:
            raise RuleError(msg("A game holds at most {n} players.", n=MAX_PLAYERS))
        self.hosting.give_seat(_empty_seat())

    def _player(self, who: str) -> Player | None:
        return next((each for each in self._table.game.players if seat_of(each) == who), None)

    def _admit(self, who: str, player: Player | None, sent: SendBuild) -> str:
        game = self._table.game
        if player and player.character.build != Build():
            raise RuleError(msg("This seat has a character already."))
        name = player.name if player else sent.name.strip()
        KIND.read_value(json.encode(Sheet(Character(name, sent.build))))
        if found := faults(sent.build, game.settings):
            raise RuleError(found[0])
        # To `admit`, a name that is in the game means a new build for that player.
        if not player and any(fold(each.name) == fold(name) for each in game.players):
            self.app.tell(msg("There is a player called {name} already.", name=name))
            raise RuleError(_NOT_TAKEN)
        sheet = Sheet(new_character(name, sent.build, game.settings), settings=game.settings)
        admission = admit(game, [sheet], fresh_seed())
        if not admission.commands:
            self.app.tell(paragraph(*admission.notes))
            raise RuleError(_NOT_TAKEN)
        self._table.do(*admission.commands, title=adding([name]))
        self.app.tell(paragraph(msg("{name} has sent a build.", name=name), *admission.notes))
        if player:
            return who
        newcomer = self._table.game.players[-1]
        # One who had this id and name before an Undo must leave them neither a seat nor news.
        self.hosting.rename(seat_of(newcomer), _empty_seat())
        self.releasing.store(newcomer, Releases())
        return seat_of(newcomer)

    def _queue(self, player: Player, order: PostedOrder) -> None:
        """Refuse only stale orders. Any other reason, such as a death, may not be released yet."""
        game = self._table.game
        if order.round < game.round:
            raise RuleError(
                msg("Those orders were for round {n}, which is over. Send new ones.", n=order.round)
            )
        try:
            if commands := commands_for(game, player.id, order):
                with self._runner.aside():
                    self._table.do(*commands, title=msg_in("kq", "Receive orders"))
        except ToubanError as error:
            self.app.tell(msg("{name}: {text}", name=player.name, text=error.reason))
        queued = self._table.game.player(player.id).order_marks[-1:] == (order.mark,)
        passed_over = 0 if queued else order.mark
        self.releasing.store(
            player, replace(self.releasing.stored(player), passed_over=passed_over)
        )
        if self.deciders.is_asked(player):
            self._runner.take_from(player.id, None)


class _GameHosting(Hosting):
    def __init__(self, table: SavedGame, room: GameRoom) -> None:
        self._table, self._opened = table, room.opened
        super().__init__(table.app, "kq", (table.document.kind.id, table.document.id), room)

    def most_bytes(self) -> int:
        return most_bytes(self._table.game)

    def on_open(self, form: Form) -> None:
        super().on_open(form)
        self._opened()


def _empty_seat() -> str:
    return f"empty-{os.urandom(4).hex()}"
