"""Whatever happens to a character ends the same on its sheet as in a real fight."""

from typing import get_args

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.d2.strategies import EDITS, characters, makes, own_edits, table_settings
from touban.d2.character import Character, Role
from touban.d2.fight import commands, edits
from touban.d2.fight.alone import (
    ME,
    EndTurn,
    PayFor,
    SheetCommand,
    StartTurn,
    StopCounting,
    attempt_alone,
    own_rolls,
    perform_alone,
)
from touban.d2.fight.attempts import attempt_of, total_cost
from touban.d2.fight.move import Targets
from touban.d2.fight.moves.table import moves_of
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter, Side, TurnStage
from touban.d2.gear import Affects, Edge, Weapon
from touban.d2.stats import Stats
from touban.d2.statuses.states import Condition
from touban.d2.turn import OwnTurn, Turn
from touban.dice.rolls import run
from touban.errors import RuleError

HERO, FOE = 7, 9


def total(roll):
    """The same dice on both sides. The foe loses every roll."""
    return roll.dice.lowest if roll.roller == "Foe" else roll.dice.highest


def fight_of(character, settings):
    """A fight that is one step from the hero's first turn."""
    stats = Stats(vitality=2000, physical=0, speed=0)
    foe = Character("Foe", Role.NPC, stats, size=character.size, weapons=(Weapon(held=True),))
    hero = Combatant(HERO, character, Side.PARTY, initiative=9, stage=TurnStage.OVER)
    cast = hero, Combatant(FOE, foe, initiative=1)
    return Encounter(
        settings=settings, grid=False, combatants=cast, next_id=10, round=3, active=FOE
    )


def at_table(fight, event, counting):
    """The commands by which a GM plays out what a sheet was sent."""
    # While a sheet counts nothing, the GM allows whatever it does.
    lent = [] if counting else [commands.Amend(HERO, turn=Turn(open=True), reacted=False)]
    match event:
        case StartTurn():
            return [commands.NextTurn()] * (2 if fight.active == HERO else 1)
        case EndTurn():
            return [commands.NextTurn()]
        case StopCounting():
            return [commands.Amend(HERO)]
        case commands.EndFight():
            return [event]
        case commands.Replace():
            return [replace(event, who=HERO)]
        case commands.Walk():
            return [*lent, replace(event, actor=HERO)]
        case edits.Make():
            made = act_of(fight, event)
            side = Side.PARTY if attempt_of(fight, made).friendly else Side.ENEMIES
            return [commands.Amend(FOE, side), *lent, made]
    return [commands.Edit(HERO, event)]


def act_of(fight, make):
    """A move on the other combatant, who is unharmed, or a friendly technique on its user."""
    guard = commands.Guard(FOE, counters=False, damage=0, loses_contest=False, riders=False)
    act = commands.Act(
        HERO, make.move, (FOE,), make.spend, (guard,), make.weapon, metres=make.metres
    )
    if not attempt_of(fight, act).friendly:
        return act
    if make.on_self or attempt_of(fight, act).technique.affects is Affects.SELF:
        return replace(act, targets=(HERO,))
    return act


def outcome(procedure):
    try:
        return run(procedure, total).state
    except RuleError:
        return None


def played(fight, event, counting):
    try:
        for command in at_table(fight, event, counting):
            fight = run(perform(fight, command), total).state
    except RuleError:
        return None
    return fight


turns = st.sampled_from([StartTurn(), StartTurn(), EndTurn()])
OTHER_EVENTS = {
    commands.Walk: st.builds(commands.Walk, st.just(ME), metres=st.integers(1, 40)),
    commands.Replace: st.builds(commands.Replace, st.just(ME), characters),
    commands.EndFight: st.just(commands.EndFight()),
    StopCounting: st.just(StopCounting()),
}
# Nested alternatives would be flattened, and moves and turns then seldom be drawn.
sheet_events = st.sampled_from(
    [turns, makes, makes, own_edits, own_edits, st.one_of(*OTHER_EVENTS.values())]
).flatmap(lambda kind: kind)


def test_every_command_of_a_sheet_is_tried():
    tried = {*EDITS, edits.Make, StartTurn, EndTurn, *OTHER_EVENTS, PayFor}
    assert tried == set(get_args(SheetCommand))


@given(characters, table_settings, st.lists(sheet_events, min_size=8, max_size=20))
def test_random_events_leave_the_same_character(sheet, settings, events):
    sheet = replace(sheet, name="Hero", move_roll=1)
    fight, counting = fight_of(sheet, settings), False
    # Any first command starts the timers of the conditions that the character came with.
    for event in (edits.Heal(0), *events):
        if event == EndTurn() and fight.active != HERO:
            continue  # A table has no unmarked turn to end.
        if isinstance(event, commands.Replace):
            event = replace(event, character=replace(event.character, name="Hero"))
        alone = outcome(perform_alone(sheet, event, settings))
        after = played(fight, event, counting)
        assert (alone is None) == (after is None)
        if alone:
            sheet, fight = alone, after
            assert replace(sheet, own_turn=OwnTurn()) == fight.get(HERO).character
            if not sheet.move_roll or sheet.gone:
                break  # A fight would now ask for the movement die, or pass over the turn.
            counting = event == StartTurn() or (counting and event != StopCounting())
            assert sheet.own_turn.counted == (fight.get(HERO).turn if counting else None)


@given(characters, table_settings, makes)
def test_paying_for_a_move_takes_the_time_that_making_it_does(sheet, settings, make):
    sheet = replace(sheet, name="Hero", own_turn=OwnTurn(True, counted=Turn(open=True)))
    made, paid = (outcome(perform_alone(sheet, each, settings)) for each in (make, PayFor(make)))
    assert (made is None) == (paid is None)
    if made:
        cost = total_cost(attempt_alone(sheet, settings, make))
        assert paid.own_turn.counted.actions == made.own_turn.counted.actions
        assert paid.spent == sheet.spent + cost


@given(characters, table_settings, st.integers(1, 40), st.sampled_from(Edge))
def test_damage_typed_on_a_sheet_does_what_a_rolled_attack_does(sheet, settings, damage, edge):
    sheet = replace(sheet, name="Hero").with_layers(Condition.AIMED, 1)
    fight = fight_of(sheet, settings)
    hero, foe = fight.combatants
    brute = replace(foe.character, weapons=(Weapon(dice=2000, held=True, edge=edge),))
    fight = replace(fight, combatants=(hero, replace(foe, character=brute)))
    guard = commands.Guard(HERO, hits=True, damage=damage)
    attack = commands.Act(FOE, targets=(HERO,), guards=(guard,), overrule=True)
    alone = outcome(perform_alone(sheet, edits.TakeHit(damage, edge), settings))
    assert alone == outcome(perform(fight, attack)).get(HERO).character


@given(characters, table_settings, st.data())
def test_a_sheet_offers_the_dice_that_the_table_asks_for(sheet, settings, data):
    attacks = [m.id for m in moves_of(sheet).values() if m.damage and m.targets is Targets.ONE]
    move = data.draw(st.sampled_from(attacks))
    sheet = replace(sheet, name="Hero", mount_size=sheet.size)
    asked = []

    def noted(roll):
        asked.append(roll)
        return total(roll)

    act = commands.Act(HERO, move, (FOE,), overrule=True)
    try:
        run(perform(fight_of(sheet, settings), act), noted)
    except RuleError:
        return
    offered = [
        (r.label, r.dice) for r in own_rolls(attempt_alone(sheet, settings, edits.Make(move)))
    ]
    assert all((roll.label, roll.dice) in offered for roll in asked if roll.roller == "Hero")
