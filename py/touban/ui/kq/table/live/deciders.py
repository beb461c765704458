"""Putting the decisions at which Run stops to the players, on their own pages."""

from collections.abc import Iterator

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.running.plays import Stop, refusal
from touban.kq.game.running.run import stops
from touban.kq.game.state import Player
from touban.link.kq.questions import Decision, Question, decision_at
from touban.link.kq.seats import Answer
from touban.text import msg
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.table.live.releasing import Releasing
from touban.ui.kq.table.running.runner import Runner
from touban.ui.kq.table.table import SavedGame, TablePart

_TOO_LATE = msg("That answer came too late: things have moved on.")


class Deciders(TablePart):
    """To ask is to release, so nobody is asked until the GM allows it, once a round.

    `_engaged` are those who were asked or fought, and have yet to be told how it ended.
    """

    _allowed_in: Kept[int] = 0  # A round
    _engaged: Kept[frozenset[int]] = frozenset()

    def __init__(self, table: SavedGame, runner: Runner, releasing: Releasing) -> None:
        super().__init__(table)
        self._runner, self._releasing = runner, releasing
        runner.audience = self

    @property
    def allowed(self) -> bool:
        return self._allowed_in == self._table.game.round

    def present(self) -> frozenset[int]:
        return self._releasing.present()

    def awaited(self) -> tuple[Player, bool] | None:
        """Give the player who could settle what Run waits for, and whether they are asked."""
        decision = self._decision() if self.present() else None
        if decision is None or decision.player not in self.present():
            return None
        player = self._table.game.player(decision.player)
        return player, self._question(player) == decision.question

    def is_asked(self, player: Player) -> bool:
        return self._question(player) is not None

    def stepped(self) -> None:
        """Tell those whose part is over. Any later, the report would show where Run next stops."""
        if over := [each for each in self._followers() if not self._has_a_part(each)]:
            self._engaged -= {each.id for each in over}
            self._releasing.release(over)

    def stopped(self) -> None:
        """Ask whom Run waits for, and bring the others of their fight up to date."""
        decision = self._decision() if self.allowed else None
        game, present, releasing = self._table.game, self.present(), self._releasing
        if decision:
            fight = game.fight_of(decision.player)
            self._engaged |= present & {decision.player, *(fight.players if fight else ())}
        with self._runner.aside():
            releasing.release([e for e in self._followers() if e.news or not releasing.current(e)])
        if decision and decision.player in present:
            self._put(self._table.game.player(decision.player), decision.question)

    def hear(self, player: Player, answer: Answer) -> None:
        """Play an answer, if its question is still the one that the game puts to this player."""
        release = self._releasing.current(player)
        asking = release and release.asking
        if not asking or asking.mark != answer.mark:
            raise RuleError(_TOO_LATE)
        open_now = (each for each in self._decisions() if each.player == player.id)
        decision = next((each for each in open_now if each.question == asking.question), None)
        if decision is None or player.news or answer.option >= len(asking.question.options):
            self._put(player, None)
            raise RuleError(_TOO_LATE)
        play = decision.plays[answer.option] if decision.plays else None
        if play and refusal(self._table.game, play.commands[0]):
            # The rules' reason is worded for the GM.
            raise RuleError(msg("You cannot do that now. Choose something else."))
        self._put(player, None)
        self._allow()
        self._engaged |= {player.id}
        self._runner.take_from(player.id, play or answer.option + 1)

    def on_allow(self, _form: Form) -> None:
        self._allow()
        self.stopped()

    def on_forbid(self, _form: Form) -> None:
        self._allowed_in = 0
        for player in filter(self.is_asked, self._releasing.seated()):
            self._put(player, None)

    def _allow(self) -> None:
        if not self.allowed:
            self._allowed_in, self._engaged = self._table.game.round, frozenset()

    def _followers(self) -> list[Player]:
        seated = self._releasing.seated() if self.allowed and self._engaged else ()
        return [each for each in seated if each.id in self._engaged]

    def _has_a_part(self, player: Player) -> bool:
        if player.quarry or self._table.game.fight_of(player.id):
            return True
        return self.is_asked(player) and any(each.player == player.id for each in self._decisions())

    def _decision(self) -> Decision | None:
        found = None if self._runner.question else self._runner.upcoming
        if isinstance(found, Stop):
            return decision_at(self._table.game, found, self.present())
        return self._choice()

    def _choice(self) -> Decision | None:
        """A choice among the dice has no plays: its answer is one more total."""
        if question := self._runner.question:
            roll = question[1]
            return Decision(roll.who, Question(roll.label, roll.options), ())
        return None

    def _decisions(self) -> Iterator[Decision]:
        """List all that players could decide now, as Run may have gone on with the others."""
        game, present = self._table.game, self.present()
        if choice := self._choice():
            yield choice
        leeway = replace(self._runner.leeway, waiting=frozenset())
        yield from filter(None, (decision_at(game, e, present) for e in stops(game, leeway)))

    def _question(self, player: Player) -> Question | None:
        release = self._releasing.current(player)
        return release.asking.question if release and release.asking else None

    def _put(self, player: Player, question: Question | None) -> None:
        self._releasing.store(player, self._releasing.stored(player).asked(player, question))
