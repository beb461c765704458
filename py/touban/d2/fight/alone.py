"""A sheet is a table of one: its commands run in a fight of the character and a stand-in.

The stand-in is everyone else. It is the target of the character's moves, and takes the second and
last turn of each round.
"""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from touban.d2.character import Character, OwnTurn, Role
from touban.d2.fight.act import senses_needed
from touban.d2.fight.attack.pools import exchanges
from touban.d2.fight.attempts import attempt_of
from touban.d2.fight.commands import Act, Command, Edit, EndFight, Guard, NextTurn, Replace
from touban.d2.fight.edits import AnyEdit, Make
from touban.d2.fight.events import HEADINGS, Event, Tone
from touban.d2.fight.move import Attempt
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter, Plan, Side, Timer, Turn, TurnStage
from touban.d2.gear import Weapon
from touban.d2.mechanics.death import Change
from touban.d2.settings import Settings
from touban.d2.stats import Stats, Tagged
from touban.d2.statuses.conditions import is_timed
from touban.dice.rolls import Outcome, Procedure, Roll

ME, OTHERS = 1, 2

_STAND_IN = Character("?", Role.NPC, Stats(speed=0), weapons=(Weapon(held=True),))
_SPENDS_ALL: dict[Plan, Literal["breather", "withdraw"]] = {
    Plan.BREATHER: "breather",
    Plan.WITHDRAW: "withdraw",
}
_UNHARMED = Guard(OTHERS, counters=False, damage=0, loses_contest=False, riders=False)


class StartTurn(Tagged, frozen=True):
    """Begin the character's next turn, and with it a round. A turn still open is ended first."""


class EndTurn(Tagged, frozen=True):
    """End the character's turn, whether or not its start was marked."""


SheetCommand: TypeAlias = AnyEdit | StartTurn | EndTurn | EndFight | Replace


def table_of_one(character: Character, settings: Settings) -> Encounter:
    """Seat a character in round 1. Its actions are not counted, as a sheet sees only some."""
    own = character.own_turn
    stage = TurnStage.BEGUN if own.open else TurnStage.OVER
    turn = Turn(True, Plan(own.spent_on), actions=0) if own.spent_on else Turn(open=True)
    stand_in = replace(_STAND_IN, size=character.footprint)
    return Encounter(
        settings=settings,
        lethal=True,
        grid=False,
        combatants=(
            Combatant(ME, character, Side.PARTY, initiative=1, stage=stage, turn=turn),
            Combatant(OTHERS, stand_in, initiative=0),
        ),
        next_id=OTHERS + 1,
        round=1,
        active=ME if own.open else OTHERS,
        timers=tuple(
            Timer(ME, each.condition, ME if each.condition in own.gained else OTHERS)
            for each in character.statuses
            if is_timed(each)
        ),
    )


def own_turn_of(encounter: Encounter, combatant: Combatant) -> OwnTurn:
    """Say where a combatant stands in the round, as its sheet keeps it."""
    who = combatant.id
    gained = tuple(each.condition for each in encounter.timers if each.bearer == each.slot == who)
    return OwnTurn(encounter.active == who, gained, _SPENDS_ALL.get(combatant.turn.plan))


def attempt_alone(character: Character, settings: Settings, make: Make) -> Attempt:
    """Declare a move on a foe or ally of whom nothing is known, or on oneself."""
    act = Act(ME, make.move, (OTHERS,), make.spend, (Guard(OTHERS, counters=False),), make.weapon)
    table = table_of_one(character, settings)
    attempt = attempt_of(table, act)
    if not attempt.friendly:
        return attempt
    me, others = table.combatants
    table = replace(table, combatants=(me, replace(others, side=me.side)))
    allied = attempt_of(table, act)
    on_self = make.on_self or not allied.is_meant_for(table.get(OTHERS))
    return attempt_of(table, replace(act, targets=(ME,))) if on_self else allied


def own_rolls(attempt: Attempt) -> tuple[Roll, ...]:
    """List what the maker of a move rolls, in order, under keys that name no combatant."""
    duels = (
        duel
        for each in exchanges(attempt)
        for duel in (each.hit, each.damage, each.speed, each.contest)
    )
    rolls = (*senses_needed(attempt), *(duel.ours for duel in duels if duel), *attempt.rider_rolls)
    return tuple(map(_unkeyed, rolls))


def perform_alone(
    character: Character, command: SheetCommand, settings: Settings
) -> Procedure[Change]:
    """Run a sheet's command by the rules of the table."""
    if isinstance(command, StartTurn | EndTurn):
        outcome = yield from _pass_turn(character, command, settings)
    elif isinstance(command, Make):
        outcome = yield from _make(attempt_alone(character, settings, command))
    else:
        whole = command if isinstance(command, EndFight | Replace) else Edit(ME, command)
        outcome = yield from _run(table_of_one(character, settings), whole)
    me = outcome.state.get(ME)
    own_turn = own_turn_of(outcome.state, me)
    # Only a turn whose start was marked is sure to be followed by one that frees the character.
    if not (character.own_turn.open or character.own_turn.spent_on):
        own_turn = replace(own_turn, spent_on=None)
    changed = replace(me.character, own_turn=own_turn)
    if changed == character:
        changed = character  # An equal value can be saved differently, and so leave a step to undo.
    return Outcome(changed, tuple(e.text for e in outcome.events if e.tone not in HEADINGS))


def _pass_turn(
    character: Character, command: StartTurn | EndTurn, settings: Settings
) -> Procedure[Outcome[Encounter, Event]]:
    # A table asks for a missing movement die as the turn passes; a sheet has a button for it.
    own = replace(character.own_turn, open=character.own_turn.open or command == EndTurn())
    table = table_of_one(replace(character, move_roll=1, own_turn=own), settings)
    events: tuple[Event, ...] = ()
    for _ in range(2 if own.open and command == StartTurn() else 1):
        passed = yield from _run(table, NextTurn())
        table, events = passed.state, events + passed.events
    me, others = table.combatants
    me = replace(me, character=replace(me.character, move_roll=character.move_roll))
    return Outcome(replace(table, combatants=(me, others)), events)


def _make(attempt: Attempt) -> Procedure[Outcome[Encounter, Event]]:
    """An attack is rolled at the real table. Here it lands for nothing, leaving only its price."""
    on_another = attempt.technique and attempt.targets[0].id == OTHERS
    if not (attempt.move.damage or attempt.move.on_contest or on_another):
        return (yield from _run(attempt.encounter, attempt.act))
    command = replace(attempt.act, guards=(_UNHARMED,))
    made = yield from _run(attempt.encounter, command, {each.key for each in own_rolls(attempt)})
    return Outcome(made.state, tuple(_about(attempt.character, made.events)))


def _about(character: Character, events: tuple[Event, ...]) -> Iterator[Event]:
    for event in events:
        if event.tone is Tone.RESULT and ("name", character.label) in event.text.values:
            yield event


def _run(
    table: Encounter, command: Command, assumed: set[str] | None = None
) -> Procedure[Outcome[Encounter, Event]]:
    """Perform a command, asking for the character's own rolls except those `assumed` to succeed."""
    procedure = perform(table, command)
    try:
        roll = next(procedure)
        while True:
            own = _unkeyed(roll)
            if roll.who == OTHERS:
                total = roll.dice.lowest
            else:
                total = roll.dice.highest if own.key in (assumed or ()) else (yield own)
            roll = procedure.send(total)
    except StopIteration as finished:
        outcome: Outcome[Encounter, Event] = finished.value
        return outcome


def _unkeyed(roll: Roll) -> Roll:
    return replace(roll, key=roll.key.removesuffix(f".c{ME}"), who=0)
