from random import Random

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.d2.fight.staging import check_named
from tests.d2.strategies import characters, table_settings
from touban.d2.character import Character
from touban.d2.fight import commands as do
from touban.d2.fight import edits as sheet
from touban.d2.fight.attempts import attempt_of, cautions, menu, why_not
from touban.d2.fight.events import Event
from touban.d2.fight.gm.roster import next_fight
from touban.d2.fight.moves.areas import area_tiles
from touban.d2.fight.moves.sweeps import FACINGS
from touban.d2.fight.moves.table import MOVES
from touban.d2.fight.odds.forecast import forecast, offers
from touban.d2.fight.odds.steps import finish
from touban.d2.fight.perform import perform
from touban.d2.fight.space.board import board_of, box_of
from touban.d2.fight.state import Combatant, Encounter, Side, check_encounter
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Points
from touban.d2.statuses.states import Condition
from touban.dice.progress import look_ahead
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.errors import InputError, RuleError
from touban.saves.kinds.d2_encounter import KIND
from touban.text import translator

EXAMPLE = example_fight(translator("en"))


def any_command(encounter, random):
    """Mostly moves by the one whose turn it is, so that fights get somewhere."""
    pick, maybe = random.choice, lambda value: value if random.random() < 0.2 else None
    ids = [each.id for each in encounter.combatants] or [1]
    who, other = pick(ids), pick(ids)
    actor = encounter.active if encounter.active and random.random() < 0.7 else who
    tile, points = (
        (random.randrange(4, 15), random.randrange(9)),
        maybe(Points(1, 1, 1)) or Points(),
    )
    act = do.Act(
        actor,
        pick([*MOVES, *(f"technique.{id}" for id in (0, 0, 1, 1, 2, 3, 4, 9))]),
        pick([(other,), (other,), (other, who), ()]),
        points,
        (do.Guard(other, points, points, spins=bool(maybe(True)), hits=maybe(True)),),
        weapon=maybe(pick([-1, 0, 1])),
        called=maybe(do.Called("Arm", 5, 9)),
        sunder=maybe(pick(list(do.Sunder))),
        facing=maybe(pick(FACINGS)),
        to=tile,
        overrule=random.random() < 0.5,
    )
    rare = [
        do.Place(who, tile),
        do.Decline(maybe(who)),
        do.EndFight(),
        do.Clone(who, 2),
        do.Remove(actor),
        do.Link(who, pick(list(do.Tie)), other),
        do.Link(who, pick(list(do.Tie))),
        do.Edit(who, sheet.SetCondition(pick(list(Condition)), random.randrange(6))),
        do.Edit(who, sheet.SetHp(random.randrange(3))),
        do.Amend(who, side=pick(list(Side))),
        do.SetInitiative(who, 30),
        do.Reorder(who, random.randrange(-1, 12)),
        do.SetTurn(who),
        do.Configure(grid=not encounter.grid),
    ]
    passing = do.NextTurn() if encounter.active else pick([do.Start(), do.Start((who,), (other,))])
    return pick([act, act, act, do.Walk(actor, tile), passing, pick(rare)])


def play_at_random(encounter, random, commands):
    dice = LocalDice(random)
    for _ in range(commands):
        command, before, keys = any_command(encounter, random), msgspec.json.encode(encounter), []

        def source(roll, keys=keys):
            assert roll.dice.count >= 0
            assert roll.who
            keys.append(roll.key)
            return dice(roll)

        try:
            outcome = run(perform(encounter, command), source)
        except RuleError:
            assert not keys, "a refusal must come before any dice"
            assert msgspec.json.encode(encounter) == before
            continue
        assert len(set(keys)) == len(keys)
        if isinstance(command, do.Act):
            look_at(attempt_of(encounter, command))
        check_named(encounter, outcome)
        encounter = outcome.state
        check_encounter(encounter)
        stored = encounter, outcome.events
        shape = tuple[Encounter, tuple[Event, ...]]
        assert msgspec.json.decode(msgspec.json.encode(stored), type=shape) == stored
        assert all(board_of(encounter).contains(box_of(each)) for each in encounter.combatants)
    check_encounter(next_fight(encounter))


def look_at(attempt):
    assert all(map(str, cautions(attempt)))
    assert all(map(board_of(attempt.encounter).contains, area_tiles(attempt)))
    for target in attempt.targets[:1]:
        odds = finish(forecast(attempt, target.id))
        assert sum(odds.damage.ways.values()) == odds.damage.throws
        assert 0 <= odds.wound <= odds.hit <= 1
        assert all(offer.gains for offer in finish(offers(attempt, target.id)))


@settings(derandomize=True, deadline=None, max_examples=30, phases=[Phase.generate])
@given(st.lists(characters, min_size=2, max_size=4), table_settings, st.integers(0, 10**6))
def test_any_commands_on_any_characters_give_a_sound_fight_or_a_refusal(cast, table, seed):
    encounter = Encounter(settings=table)
    for character, side in zip(cast, [*Side, Side.PARTY], strict=False):
        encounter = run(perform(encounter, do.Add(character, side)), LocalDice()).state
    play_at_random(encounter, Random(seed), 50)


@pytest.mark.parametrize("seed", range(4))
def test_any_commands_on_the_example_give_a_sound_fight_or_a_refusal(seed):
    play_at_random(EXAMPLE, Random(seed), 250)


def test_the_menu_refuses_what_declaring_the_move_refuses():
    for combatant in EXAMPLE.combatants:
        for move, _, reason in menu(EXAMPLE, combatant.id):
            if reason:
                assert why_not(attempt_of(EXAMPLE, do.Act(combatant.id, move.id))) == reason


def test_a_look_ahead_shows_every_roll_of_an_attack():
    progress = look_ahead(perform(EXAMPLE, do.Act(1, targets=(2,))), lambda _: None)
    assert [step.roll.key for step in progress.steps] == [
        *("hit.c1", "evasion.c2", "physical_damage.c1", "physical_defence.c2"),
        *("speed.c1", "speed.c2"),
    ]


def test_a_crowd_is_named_apart_placed_apart_and_can_roll_initiative():
    crowd = run(perform(Encounter(), do.Add(Character("Rat"), count=500)), LocalDice()).state
    assert len({each.character.name for each in crowd.combatants}) == 500
    assert len({each.tile for each in crowd.combatants}) == 500
    assert all(board_of(crowd).contains(box_of(each)) for each in crowd.combatants)
    totals = [
        each.initiative
        for each in run(perform(crowd, do.Start()), LocalDice(Random(1))).state.combatants
    ]
    assert totals == sorted(totals, reverse=True)


def test_the_party_carries_its_wounds_into_the_next_fight():
    hurt = EXAMPLE
    for command in (do.Edit(1, sheet.TakeHit(50)), do.Link(7, do.Tie.HOLDING, 8)):
        hurt = run(perform(hurt, command), LocalDice()).state
    after = next_fight(hurt, "The cave")
    assert [each.character.name for each in after.combatants] == ["Lin Shuang", "Bai Lu", "Ah Jie"]
    lin, _, jie = after.combatants
    assert (lin.character.hp, lin.character.layers(Condition.BLEEDING)) == (70, 1)
    assert (jie.holding, jie.character.statuses, jie.initiative) == (None, (), None)
    assert (after.name, after.active, after.round) == ("The cave", None, 0)


@pytest.mark.parametrize(
    "broken",
    [
        replace(EXAMPLE, active=99),
        replace(EXAMPLE, next_id=3),
        replace(EXAMPLE, combatants=EXAMPLE.combatants * 2),
        replace(EXAMPLE, combatants=(replace(EXAMPLE.combatants[0], holding=2),)),
    ],
)
def test_a_file_with_wrong_ids_is_refused(broken):
    with pytest.raises(InputError):
        check_encounter(broken)


def test_every_roll_knows_its_roller_by_id_even_among_namesakes():
    twins = tuple(Combatant(who, Character("Ann")) for who in (1, 2))
    start = perform(Encounter(combatants=twins, next_id=3), do.Start())
    rolls = [step.roll for step in look_ahead(start, lambda _: None).steps]
    assert [(roll.key, roll.who) for roll in rolls] == [
        *(("initiative.c1", 1), ("initiative.c2", 2), ("move.c1", 1), ("move.c2", 2))
    ]


@pytest.mark.parametrize("late", [False, True])
def test_a_crowds_tie_breaks_are_listed_only_once_it_has_tied(late):
    crowd = run(
        perform(EXAMPLE if late else Encounter(), do.Add(Character(), count=300)), LocalDice()
    ).state
    command = do.NextTurn() if late else do.Start()

    def listed(known):
        steps = look_ahead(perform(crowd, command), known).steps
        return sum(step.roll.key.startswith("tie") for step in steps)

    assert listed(lambda _: None) == 0
    assert 300 <= listed(lambda roll: 7 if roll.key.startswith("initiative") else None) < 1000


def test_a_fight_saved_by_version_1_goes_on_from_its_turn():
    cast = [{"id": who, "character": {}, "entered_zone": True} for who in (1, 2, 3)]
    saved = {"combatants": cast, "next_id": 4, "round": 2, "active": 2}
    fight = KIND.read_value(msgspec.json.encode(saved), 1)
    assert [each.stage.value for each in fight.combatants] == ["over", "begun", "to_come"]
