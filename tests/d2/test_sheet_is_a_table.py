"""Whatever happens to a character ends the same on its sheet as in a real fight."""

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.d2.strategies import characters, own_edits, table_settings
from touban.d2.character import Character, OwnTurn, Role
from touban.d2.fight import commands, edits
from touban.d2.fight.alone import EndTurn, StartTurn, attempt_alone, own_rolls, perform_alone
from touban.d2.fight.move import Targets
from touban.d2.fight.moves.table import moves_of
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter, Plan, Side, Turn, TurnStage
from touban.d2.gear import Edge, Weapon
from touban.d2.stats import Stats
from touban.d2.statuses.states import Condition
from touban.dice.rolls import run
from touban.errors import RuleError

HERO, FOE = 7, 9
NEXT = "next"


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


def at_table(fight, event):
    """The commands by which a GM plays an event out."""
    if event == NEXT:
        return [commands.NextTurn()]
    if not isinstance(event, edits.Make):
        return [commands.Edit(HERO, event)]
    guard = commands.Guard(FOE, counters=False, loses_contest=False)
    act = commands.Act(HERO, event.move, (FOE,), event.spend, (guard,))
    if fight.get(HERO).turn.plan in (Plan.BREATHER, Plan.WITHDRAW):
        return [commands.Amend(HERO, reacted=False), act]
    # A sheet counts no actions, so the GM gives them back.
    fresh = commands.Amend(HERO, turn=Turn(open=True), reacted=False)
    return [fresh, act] if fight.active == HERO else [fresh, act, fresh]


def outcome(procedure):
    try:
        return run(procedure, total).state
    except RuleError:
        return None


@given(characters, table_settings, st.lists(own_edits | st.just(NEXT), max_size=20))
def test_random_events_leave_the_same_character(sheet, settings, events):
    sheet = replace(sheet, name="Hero", move_roll=1)
    fight = fight_of(sheet, settings)
    # Any first command starts the timers of the conditions that the character came with.
    for event in (edits.Heal(0), *events):
        turn = EndTurn() if fight.active == HERO else StartTurn()
        alone = outcome(perform_alone(sheet, turn if event == NEXT else event, settings))
        after = fight
        for command in at_table(fight, event):
            after = after and outcome(perform(after, command))
        assert (alone is None) == (after is None)
        if alone and not alone.move_roll:
            break  # A fight would now ask for the movement die, which a sheet leaves to its player.
        if alone:
            sheet, fight = alone, after
            assert replace(sheet, own_turn=OwnTurn()) == fight.get(HERO).character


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
