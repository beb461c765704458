"""The working copy that one command changes."""

from msgspec.structs import replace

from touban.d2.character import Role
from touban.d2.fight.events import Event, Tone, thrown
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.mechanics.death import Change
from touban.d2.mechanics.harm import give, set_condition
from touban.d2.rulebook.rulings import Ruled
from touban.d2.statuses.states import AnyCondition, Condition, Life, lasts
from touban.dice.rolls import Procedure, Roll, T
from touban.text import Text, msg

_NEAR_DEATH = (Life.DYING, Life.COUNTDOWN, Life.DEAD)


def keyed(procedure: Procedure[T], who: int) -> Procedure[T]:
    """Run one character's procedure, marking each of its rolls with the combatant's id."""
    try:
        roll = next(procedure)
        while True:
            roll = procedure.send((yield roll.by(who)))
    except StopIteration as finished:
        result: T = finished.value
        return result


class Scene:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        # The openings at which a blow has ended what their target was doing
        self.cut_short: set[Opening] = set()
        self.events: list[Event] = []
        self.totals: dict[str, int] = {}  # A roll that several targets face is asked for once.

    def __getitem__(self, who: int) -> Combatant:
        return self.encounter.get(who)

    def say(
        self,
        text: Text,
        tone: Tone = Tone.RESULT,
        ruling: Ruled | None = None,
        *,
        who: tuple[int, ...] = (),
    ) -> None:
        """Add a line to the log, with the ruling that it rests on and `who` it is about."""
        self.events.append(Event(text, tone, int(ruling) if ruling else 0, (), who))

    def throw(self, roll: Roll, ruling: Ruled | None = None) -> Procedure[int]:
        """Ask for a roll and put it in the log, unless that was done for an earlier target."""
        if roll.key not in self.totals:
            total = self.totals[roll.key] = yield roll
            line = msg("{name}: {roll}.", name=roll.roller, roll=thrown(roll, total))
            self.say(line, Tone.ROLL, ruling)
        return self.totals[roll.key]

    def set(self, **fields: object) -> None:
        """Change fields of the fight."""
        self.encounter = replace(self.encounter, **fields)

    def edit(self, who: int, **fields: object) -> None:
        """Change fields of a combatant."""
        place = self.encounter.place_of(who)
        self._put(place, replace(self.encounter.combatants[place], **fields))

    def edit_turn(self, who: int, **fields: object) -> None:
        """Change fields of a combatant's turn."""
        self.edit(who, turn=replace(self.encounter.get(who).turn, **fields))

    def _put(self, place: int, combatant: Combatant) -> None:
        order = list(self.encounter.combatants)
        order[place] = combatant
        self.encounter = replace(self.encounter, combatants=tuple(order))

    def apply(self, who: int, change: Change) -> None:
        """Take a change to a combatant's character and log it, warning of an unannounced death."""
        place = self.encounter.place_of(who)
        combatant = self.encounter.combatants[place]
        before, after = combatant.character, change.state
        for text in change.events:
            self.events.append(Event(text, who=(who,)))
        if after is before:
            return
        self._put(place, replace(combatant, character=after))
        endangered = after.fate.life is not before.fate.life and after.fate.life in _NEAR_DEATH
        if endangered and after.role is Role.PLAYER and not self.encounter.lethal:
            warning = msg(
                "This fight is not marked as one that can kill. Players must be warned first."
            )
            self.say(warning, Tone.WARNING)

    def afflict(self, who: int, condition: AnyCondition, layers: int = 1) -> None:
        """Set a condition's layers. One that lasts a round lasts a round from now."""
        had = self[who].character.status(condition)
        self.apply(who, set_condition(self[who].character, condition, layers))
        if not (had and had.rounds):
            self.restart_timer(who, condition)

    def give(
        self, who: int, condition: AnyCondition, layers: int = 1, rounds: int | None = None
    ) -> None:
        """Add layers of a condition. Its rounds count from now, unless it had longer to run."""
        had = self[who].character.status(condition)
        self.apply(who, give(self[who].character, condition, layers, rounds))
        if not (had and had.rounds and had.rounds > (rounds or lasts(condition) or 0)):
            self.restart_timer(who, condition)

    def relieve(self, who: int, *conditions: Condition) -> None:
        """Rid a combatant of conditions."""
        for status in self[who].character.statuses:
            if status.condition in conditions:
                self.apply(who, set_condition(self[who].character, status.condition, 0))

    def restart_timer(self, who: int, condition: AnyCondition) -> None:
        """Have a timed condition count its rounds from the present turn."""
        timers, key = self.encounter.timers, str(condition)
        self.set(timers=tuple(t for t in timers if t.bearer != who or str(t.condition) != key))

    def release(self, holder: int) -> None:
        """End a combatant's hold. Its victim is free unless another holds it too."""
        victim = self[holder].holding
        self.edit(holder, holding=None)
        self.relieve(holder, Condition.HOLDING)
        if victim and not self.encounter.holders(victim):
            self.relieve(victim, Condition.HELD)
