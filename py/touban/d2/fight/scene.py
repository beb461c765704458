"""The working copy that one command changes, and the loose ends that are tied after every one."""

from msgspec.structs import replace

from touban.d2.character import Role
from touban.d2.conditions import CONDITIONS, Ends
from touban.d2.death import Change
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.space.board import box_of
from touban.d2.fight.state import Combatant, Encounter, Opening, Timer
from touban.d2.harm import set_condition
from touban.d2.states import Condition, Life
from touban.dice.rolls import Outcome, Procedure, Roll, T
from touban.grid.tiles import MAX_BOARD_SIDE
from touban.text import Text, msg

_NEAR_DEATH = (Life.DYING, Life.COUNTDOWN, Life.DEAD)


def keyed(procedure: Procedure[T], who: int) -> Procedure[T]:
    """One character's procedure, with its rolls told apart from everyone else's."""
    try:
        roll = next(procedure)
        while True:
            roll = procedure.send((yield replace(roll, key=f"{roll.key}.c{who}")))
    except StopIteration as finished:
        result: T = finished.value
        return result


class Scene:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self._events: list[Event] = []
        self._totals: dict[str, int] = {}

    def __getitem__(self, who: int) -> Combatant:
        return self.encounter.get(who)

    def say(self, text: Text, tone: Tone = Tone.RESULT, ruling: int = 0) -> None:
        self._events.append(Event(text, tone, ruling))

    def total(self, roll: Roll) -> Procedure[int]:
        """A roll that several targets face is asked for once."""
        if roll.key not in self._totals:
            self._totals[roll.key] = yield roll
        return self._totals[roll.key]

    def set(self, **fields: object) -> None:
        self.encounter = replace(self.encounter, **fields)

    def edit(self, who: int, **fields: object) -> None:
        place, order = self.encounter.place_of(who), self.encounter.combatants
        edited = replace(order[place], **fields)
        self.set(combatants=(*order[:place], edited, *order[place + 1 :]))

    def edit_turn(self, who: int, **fields: object) -> None:
        self.edit(who, turn=replace(self[who].turn, **fields))

    def apply(self, who: int, change: Change) -> None:
        before, after = self[who].character, change.state
        self.edit(who, character=after)
        self._events += map(Event, change.events)
        endangered = after.fate.life in _NEAR_DEATH and after.fate.life != before.fate.life
        if endangered and after.role is Role.PLAYER and not self.encounter.lethal:
            warning = msg(
                "This fight is not marked as one that can kill. Players must be warned first."
            )
            self.say(warning, Tone.WARNING)

    def afflict(self, who: int, condition: Condition, layers: int = 1) -> None:
        self.apply(who, set_condition(self[who].character, condition, layers))
        self.restart_timer(who, condition)

    def relieve(self, who: int, *conditions: Condition) -> None:
        for condition in conditions:
            self.apply(who, set_condition(self[who].character, condition, 0))

    def restart_timer(self, who: int, condition: Condition) -> None:
        timers = self.encounter.timers
        self.set(timers=tuple(t for t in timers if (t.bearer, t.condition) != (who, condition)))

    def release(self, holder: int) -> None:
        victim = self[holder].holding
        self.edit(holder, holding=None)
        self.relieve(holder, Condition.HOLDING)
        if victim and not self.encounter.holders(victim):
            self.relieve(victim, Condition.HELD)

    def outcome(self) -> Outcome[Encounter, Event]:
        self._settle_links()
        self._settle_openings()
        self._settle_timers()
        self._settle_board()
        return Outcome(self.encounter, tuple(self._events))

    def _settle_links(self) -> None:
        """A hold, an aim or a fear lasts only as long as its condition does."""
        for each in self.encounter.combatants:
            layers = each.character.layers
            if each.holding and not (
                layers(Condition.HOLDING) and self[each.holding].character.layers(Condition.HELD)
            ):
                self.release(each.id)
            if each.aiming_at and not layers(Condition.AIMED):
                self.edit(each.id, aiming_at=None)
            if each.fears and not layers(Condition.FEAR):
                self.edit(each.id, fears=None)

    def _settle_openings(self) -> None:
        def stands(opening: Opening) -> bool:
            attacker = self[opening.attacker]
            used = attacker.turn.brace_used if opening.braced else attacker.reacted
            return not used and attacker.standing and self[opening.target].standing

        self.set(openings=tuple(filter(stands, self.encounter.openings)))

    def _settle_timers(self) -> None:
        active = self.encounter.active
        if active is None:
            self.set(timers=())
            return
        slots = {(timer.bearer, timer.condition): timer.slot for timer in self.encounter.timers}
        self.set(
            timers=tuple(
                Timer(each.id, status.condition, slots.get((each.id, status.condition), active))
                for each in self.encounter.combatants
                for status in each.character.statuses
                if CONDITIONS[status.condition].ends is Ends.ONE_ROUND
            )
        )

    def _settle_board(self) -> None:
        """The board grows around a token that has outgrown it."""
        boxes = [box_of(each) for each in self.encounter.combatants]
        columns = max([self.encounter.columns, *(box.x + box.width for box in boxes)])
        rows = max([self.encounter.rows, *(box.y + box.height for box in boxes)])
        self.set(columns=min(columns, MAX_BOARD_SIDE), rows=min(rows, MAX_BOARD_SIDE))
