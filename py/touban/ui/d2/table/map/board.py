"""Moving tokens. A drop moves at once; arrow keys and clicks mark a place to confirm."""

from msgspec import Struct

from touban.d2.fight.attempts import why_out_of_reach
from touban.d2.fight.commands import Amend, Configure, Place, Walk
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.move import Ask, Targets
from touban.d2.fight.space.approach import as_far_as_can_be, nearest_in_reach
from touban.d2.fight.space.board import board_of, box_of, why_no_space
from touban.d2.fight.space.walk import route_of
from touban.d2.fight.state import Combatant, Phase
from touban.d2.fight.turns.economy import has_turn
from touban.d2.turn import Plan
from touban.errors import RuleError
from touban.grid.tiles import Box, Tile
from touban.text import Text, msg
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.d2.table.declaring.action import ActionPanel
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.forms.form import Form


class Ghost(Struct, frozen=True):
    """Where a token would go, and what would come of it."""

    mover: Combatant
    box: Box
    events: tuple[Event, ...]
    refusal: Text | None
    has_space: bool
    way: list[Box]


class MarkedPlace(Struct, frozen=True):
    """A place marked for a token. It lapses when the fight moves on from its `revision`."""

    who: int
    corner: tuple[int, int]
    revision: int


class Board(FightPart):
    """While a dash or an area is being declared, the grid picks its tile instead."""

    free: Kept[bool] = False
    enlarged: Kept[bool] = False
    _marked: Kept[MarkedPlace | None] = None

    def __init__(self, fight: SavedFight, action: ActionPanel) -> None:
        super().__init__(fight)
        self._action = action
        self._foreseen = Latest[Ghost]()

    @property
    def ghost(self) -> Ghost | None:
        mark = self._marked
        if mark is None or mark.revision != self.fight.dispatcher.revision:
            return None
        return self._set_mark(self.encounter.get(mark.who), mark.corner)

    def on_drag(self, form: Form) -> None:
        mover, ghost, by_key = self.fight.named(form), self.ghost, form.flag("by_key")
        start = mover.tile
        if by_key and self._declares(mover, Ask.DESTINATION):
            start = self._action.draft.command.to or start
        elif by_key and ghost and ghost.mover.id == mover.id:
            start = ghost.box.corner
        tile = start[0] + int(form.text("dx")), start[1] + int(form.text("dy"))
        if by_key:
            self._mark(mover, tile)
        else:
            self.drop(mover, tile)

    def drop(self, mover: Combatant, tile: Tile) -> None:
        """Move a token at once. A move that the rules refuse stays marked, with the reason."""
        self._mark(mover, tile)
        if (ghost := self.ghost) and not ghost.refusal:
            self.confirm()

    def on_point(self, form: Form) -> None:
        before, mover = self.ghost, self.fight.named(form)
        tile = int(form.text("x")), int(form.text("y"))
        if self._declares(mover, Ask.CENTRE):
            self._action.aim_at_tile(_kept_on(board_of(self.encounter), Box(*tile)).corner)
            return
        self._mark(mover, tile)
        if before and before == self.ghost and not before.refusal:
            self.confirm()

    def pick(self, picked: Combatant, *, aiming: bool) -> bool:
        """Confirm a token's marked move, or else aim at it. Says whether it did either."""
        attempt, ghost = self._action.declared.attempt, self.ghost
        aims = aiming and attempt.move.targets is not Targets.NONE
        if ghost and ghost.mover.id == picked.id:
            self.confirm()
        elif aims and Ask.CENTRE in attempt.move.asks:
            self._action.aim_at_tile(picked.tile)
        elif aims and (picked.id != attempt.actor.id or attempt.move.on_self):
            self._action.aim_at(picked.id)
        else:
            return False
        return True

    def on_close_in(self, _form: Form) -> None:
        """Take the shortest way to a free place from which the declared move reaches."""
        attempt = self._action.declared.attempt
        target = next(each for each in attempt.targets if why_out_of_reach(attempt, each))
        place = nearest_in_reach(attempt, target)
        if place is None:
            raise RuleError(
                msg("There is no way to get within reach of {name}.", name=target.label)
            )
        self._action.keep_targets()
        if not self._set_mark(attempt.actor, place.corner).refusal:
            self.confirm()
            self.app.host.focus("#panel")
            return
        short = as_far_as_can_be(attempt.encounter, attempt.actor, place)
        if short and short != place:
            self._set_mark(attempt.actor, short.corner)
            self.app.tell(msg("{name} is too far to reach in this move.", name=target.label))
        self.app.host.focus("#move-here, #move-anyway")

    def confirm(self, *, overrule: bool = False) -> None:
        if ghost := self.ghost:
            command = self._command(ghost.mover, ghost.box.corner, overrule)
            plain = all(event.tone is not Tone.REASON for event in ghost.events)
            self.fight.do(command, msg("Move {name}", name=ghost.mover.label))
            if plain:
                self.app.notice = None
            self.app.host.focus(f"#token-{ghost.mover.id} [data-drag]")

    def on_confirm(self, form: Form) -> None:
        self.confirm(overrule=form.flag())

    def on_cancel(self, _form: Form) -> None:
        self._marked = None

    def on_free(self, form: Form) -> None:
        self.free, self._marked = form.flag(), None

    def on_off(self, _form: Form) -> None:
        self.fight.do(Configure(grid=False), msg("Grid off"))
        self.app.tell(msg("The grid is off. Turn it on again in the Fight tab."))

    def on_hide(self, form: Form) -> None:
        who, hides = self.fight.named(form), form.flag()
        label = msg("Hide {name}", name=who.label) if hides else msg("Show {name}", name=who.label)
        self.fight.do(Amend(who.id, hidden=hides), label)

    def on_enlarge(self, _form: Form) -> None:
        self.enlarged = not self.enlarged

    def _mark(self, mover: Combatant, tile: Tile) -> None:
        encounter, self._marked = self.encounter, None
        box = _kept_on(board_of(encounter), box_of(mover).at(tile))
        if self._declares(mover, Ask.DESTINATION):
            self._action.aim_at_tile(box.corner)
        elif box.corner != mover.tile:
            self._set_mark(mover, box.corner)

    def _set_mark(self, mover: Combatant, corner: Tile) -> Ghost:
        self._marked = MarkedPlace(mover.id, corner, self.fight.dispatcher.revision)
        command = self._command(mover, corner, overrule=False)
        return self._foreseen.of(
            (self._marked, command), lambda: self._foresee(mover, box_of(mover).at(corner), command)
        )

    def _declares(self, mover: Combatant, ask: Ask) -> bool:
        attempt = self._action.declared.attempt
        return attempt.actor.id == mover.id and ask in attempt.move.asks and not self.free

    def _foresee(self, mover: Combatant, box: Box, command: Walk | Place) -> Ghost:
        encounter, progress, way = self.encounter, self.fight.preview(command), []
        events = progress.result.events if progress.result else ()
        has_space = not why_no_space(encounter, box, mover.id, mover.holding)
        if isinstance(command, Walk):
            way = [box_of(mover), *route_of(encounter, mover, box.corner, strict=False).places]
        return Ghost(mover, box, events, progress.refusal, has_space, way)

    def _command(self, mover: Combatant, tile: Tile, overrule: bool) -> Walk | Place:
        encounter = self.encounter
        if self.free or encounter.phase is Phase.SETUP or not has_turn(encounter, mover):
            return Place(mover.id, tile)
        unspent = mover.turn.plan in (Plan.NORMAL, Plan.FULL_MOVE)
        run_up = unspent and self._declares(mover, Ask.METRES)
        return Walk(mover.id, tile, full=run_up, overrule=overrule)


def _kept_on(board: Box, box: Box) -> Box:
    right, bottom = board.width - box.width, board.height - box.height
    return box.at((max(0, min(box.x, right)), max(0, min(box.y, bottom))))
