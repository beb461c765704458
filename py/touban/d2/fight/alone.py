"""A sheet is a table of one: its commands run in a fight of the character and a stand-in.

The stand-in is everyone else. It is the target of the character's moves, and takes the second and
last turn of each round.
"""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.act import senses_needed
from touban.d2.fight.attack.pools import exchanges
from touban.d2.fight.attack.resolve import pay
from touban.d2.fight.attempts import attempt_of, total_cost, why_not
from touban.d2.fight.commands import Act, Command, Edit, EndFight, Guard, NextTurn, Replace, Walk
from touban.d2.fight.edits import AnyEdit, Make, RecoverFully, RollMovement
from touban.d2.fight.events import HEADINGS, Event, Tone
from touban.d2.fight.move import Attempt
from touban.d2.fight.perform import perform
from touban.d2.fight.scene import Scene
from touban.d2.fight.settle import settle
from touban.d2.fight.state import Combatant, Encounter, Side, Timer, TurnStage
from touban.d2.fight.turns.economy import use_time
from touban.d2.gear import Weapon
from touban.d2.mechanics.death import Change
from touban.d2.settings import Settings
from touban.d2.stats import Stats, Tagged
from touban.d2.statuses.conditions import is_timed
from touban.d2.turn import OwnTurn, Turn
from touban.dice.rolls import Outcome, Procedure, Roll
from touban.errors import RuleError

ME, OTHERS = 1, 2

_STAND_IN = Character("?", Role.NPC, Stats(speed=0), weapons=(Weapon(held=True),))
_UNHARMED = Guard(OTHERS, counters=False, damage=0, loses_contest=False, riders=False)


class StartTurn(Tagged, frozen=True):
    """Begin the character's next turn, and with it a round. A turn still open is ended first.

    From then on its actions, metres and reaction are counted as a table counts them.
    """


class EndTurn(Tagged, frozen=True):
    """End the character's turn, whether or not its start was marked."""


class StopCounting(Tagged, frozen=True):
    """Leave it to the GM what a turn has room for, until the start of one is marked again."""


class PayFor(Tagged, frozen=True):
    """Take only the time and the points of a move whose effects a real table will settle."""

    make: Make


SheetCommand: TypeAlias = (
    AnyEdit | Walk | PayFor | StartTurn | EndTurn | StopCounting | EndFight | Replace
)


def table_of_one(character: Character, settings: Settings) -> Encounter:
    """Seat a character in round 1. While its turns are not counted, it always has a whole one.

    A table asks for a missing movement die. A sheet leaves that to its player, and assumes the
    highest until then.
    """
    own = character.own_turn
    seated = replace(character, move_roll=character.move_roll or character.stats.speed)
    me = Combatant(
        ME,
        seated,
        Side.PARTY,
        initiative=1,
        stage=TurnStage.BEGUN if own.open else TurnStage.OVER,
        turn=own.counted or Turn(open=True),
        reacted=own.reacted,
    )
    stand_in = replace(_STAND_IN, size=character.footprint)
    return Encounter(
        settings=settings,
        lethal=True,
        grid=False,
        combatants=(me, Combatant(OTHERS, stand_in, initiative=0)),
        next_id=OTHERS + 1,
        round=1,
        active=ME if own.open else OTHERS,
        timers=tuple(
            Timer(ME, each.condition, ME if each.condition in own.gained else OTHERS)
            for each in character.statuses
            if is_timed(each)
        ),
    )


def own_turn_of(encounter: Encounter, who: int) -> OwnTurn:
    """Say where a combatant stands in the round, as a sheet that counts nothing keeps it."""
    gained = tuple(each.condition for each in encounter.timers if each.bearer == each.slot == who)
    return OwnTurn(encounter.active == who, gained)


def attempt_alone(character: Character, settings: Settings, make: Make) -> Attempt:
    """Declare a move on a foe or ally of whom nothing is known, or on oneself."""
    guards = (Guard(OTHERS, counters=False),)
    act = Act(ME, make.move, (OTHERS,), make.spend, guards, make.weapon, metres=make.metres)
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
    return tuple(map(_unkeyed, (*rolls, *attempt.move.after_rolls(attempt))))


def perform_alone(
    character: Character, command: SheetCommand, settings: Settings
) -> Procedure[Change]:
    """Run a sheet's command by the rules of the table."""
    outcome = yield from _perform(character, command, settings)
    me, own_turn = outcome.state.get(ME), own_turn_of(outcome.state, ME)
    counts = character.own_turn.counted or isinstance(command, StartTurn)
    if counts and not isinstance(command, StopCounting | EndFight | RecoverFully):
        own_turn = replace(own_turn, counted=me.turn, reacted=me.reacted)
    die = command.character.move_roll if isinstance(command, Replace) else 0
    if character.move_roll or isinstance(command, RollMovement):
        die = me.character.move_roll
    changed = replace(me.character, own_turn=own_turn, move_roll=die)
    if changed == character:
        changed = character  # An equal value can be saved differently, and so leave a step to undo.
    return Outcome(changed, tuple(e.text for e in outcome.events if e.tone not in HEADINGS))


def _perform(
    character: Character, command: SheetCommand, settings: Settings
) -> Procedure[Outcome[Encounter, Event]]:
    if command == EndTurn():
        character = replace(character, own_turn=replace(character.own_turn, open=True))
    table = table_of_one(character, settings)
    match command:
        case StartTurn() if table.active == ME:
            ended = yield from _run(table, NextTurn())
            begun = yield from _run(ended.state, NextTurn())
            return Outcome(begun.state, ended.events + begun.events)
        case StartTurn() | EndTurn():
            return (yield from _run(table, NextTurn()))
        case StopCounting():
            return Outcome(table)
        case Make():
            return (yield from _make(attempt_alone(character, settings, command)))
        case PayFor(make):
            return _pay_for(attempt_alone(character, settings, make))
        case Walk() | EndFight() | Replace():
            return (yield from _run(table, command))
    return (yield from _run(table, Edit(ME, command)))


def _make(attempt: Attempt) -> Procedure[Outcome[Encounter, Event]]:
    """An attack is rolled at the real table. Here it lands for nothing, leaving only its price."""
    on_another = attempt.technique and attempt.targets[0].id == OTHERS
    if not (attempt.move.damage or attempt.move.on_contest or on_another):
        return (yield from _run(attempt.encounter, attempt.act))
    command = replace(attempt.act, guards=(_UNHARMED,))
    assumed = {each.key for each in own_rolls(attempt)}
    assumed -= {each.key for each in attempt.move.after_rolls(attempt)}
    made = yield from _run(attempt.encounter, command, assumed)
    return Outcome(made.state, tuple(_about(attempt.character, made.events)))


def _pay_for(attempt: Attempt) -> Outcome[Encounter, Event]:
    if reason := why_not(attempt):
        raise RuleError(reason)
    scene = Scene(attempt.encounter)
    use_time(scene, attempt)
    pay(scene, ME, total_cost(attempt))
    return settle(scene, attempt.encounter)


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
