"""What the players are told of a step, with and without one whom they cannot see."""

import pytest
from msgspec.structs import replace

from tests.d2.fight.staging import command_of, encounter_of
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge.public import whose_turn
from touban.d2.fight.knowledge.result import result_of
from touban.d2.fight.perform import perform
from touban.dice.rolls import run
from touban.text import Text, id_of, msg

BLAST = {"name": "Blast", "skips_hit": True, "radius_cm": 300, "area": "around"}


def told(cast, *steps, hidden=(), luck=min, name=None):
    """The result of the last step. With `min` the defence holds, and with `max` it is beaten.

    With a `name`, everyone bears that.
    """
    encounter = staged = encounter_of({"cast": cast})
    everyone = (
        replace(e, hidden=e.label in hidden, character=replace(e.character, name=name or e.label))
        for e in encounter.combatants
    )
    encounter = replace(encounter, combatants=tuple(everyone))

    def dice(roll):
        ends = roll.dice.lowest, roll.dice.highest
        return sum(ends) - luck(ends) if roll.resists else luck(ends)

    for step in steps:
        outcome = run(perform(encounter, command_of(step, staged)), dice)
        encounter = outcome.state
    return result_of(outcome.events)


@pytest.mark.parametrize("luck", [min, max])
@pytest.mark.parametrize("order", ["AHB", "ABH"])
@pytest.mark.parametrize("called", [{}, {"called": {"part": "arm", "penalty": 5}}])
def test_a_hidden_one_in_an_area_changes_nothing_that_is_told(order, luck, called):
    cast = {
        "A": {"tile": [1, 1], "techniques": [BLAST | {"rolls": "physical"}]},
        "B": {"tile": [3, 1]},
        "H": {"tile": [1, 3]},
    }
    blast = {"move": "technique.0", **called}
    without = told({name: cast[name] for name in "AB"}, blast, luck=luck)
    assert told({name: cast[name] for name in order}, blast, hidden="H", luck=luck) == without
    assert str(without.deed) == "A → B: Blast"


@pytest.mark.parametrize(
    "step",
    [
        {"do": "Remove", "who": "H"},
        {"do": "Clone", "who": "H"},
        {"do": "Edit", "who": "H", "command": {"do": "SetHp", "hp": 0}},
        {"actor": "H", "move": "full_defence", "overrule": True},
    ],
)
def test_nothing_is_told_of_what_only_a_hidden_one_does_or_suffers(step):
    assert told({"A": {}, "H": {}}, step, hidden="H").lines == ()


def test_a_result_leads_with_the_deed_and_sums_up_the_blow():
    # 40 against 20, and a quarter more for the speed.
    result = told({"A": {}, "B": {}}, {"targets": ["B"]}, luck=max)
    assert (str(result.deed), str(result.headline)) == ("A → B: Plain attack", "Hit · 25 damage")
    assert list(map(str, result.lines)) == ["B takes 25 damage."]
    assert str(told({"A": {}, "B": {}}, {"targets": ["B"]}).headline) == "Miss"


def test_whoever_is_hidden_is_passed_over_as_the_next_to_act():
    encounter = encounter_of({"cast": {"A": {}, "H": {}, "B": {}}})
    first, second, third = encounter.combatants
    assert whose_turn(encounter) == ("A", "H")
    hidden = replace(encounter, combatants=(first, replace(second, hidden=True), third))
    assert whose_turn(hidden) == ("A", "B")


@pytest.mark.parametrize(
    ("first", "step"),
    [
        ({"do": "Decline"}, {"do": "Walk", "to": [22, 1]}),
        ({"do": "Decline"}, {"do": "Walk", "to": [20, 1]}),
        ({"do": "SetTurn", "who": "A"}, {"do": "Walk", "to": [50, 1]}),
        ({"move": "withdraw"}, {"do": "Walk", "to": [19, 1]}),
        ({"do": "Link", "who": "A", "tie": "fears", "other": "H"}, {"do": "Walk", "to": [19, 1]}),
    ],
)
def test_a_hidden_foe_neither_bars_nor_bends_nor_halts_a_walk(first, step):
    cast = {"A": {"tile": [1, 1]}, "H": {"tile": [20, 1]}}
    lines = told(cast, first, step, hidden="H").lines
    assert list(map(str, lines)) == [f"A moves {step['to'][0] - 1} m."]


@pytest.mark.parametrize("luck", [min, max])
@pytest.mark.parametrize("order", ["AHB", "ABH"])
def test_a_hidden_namesake_takes_nothing_from_what_is_told(order, luck):
    cast = {"A": {"tile": [1, 1], "techniques": [BLAST]}, "B": {"tile": [3, 1]}}
    both, blast = cast | {"H": {"tile": [1, 3]}}, {"move": "technique.0"}
    without = told(cast, blast, luck=luck, name="Imp")
    cast = {name: both[name] for name in order}
    assert told(cast, blast, hidden="H", luck=luck, name="Imp") == without
    assert str(without.deed) == "Imp → Imp: Blast"


def test_a_headline_keeps_namesakes_apart():
    cast = {"A": {"tile": [1, 1], "techniques": [BLAST]}, "B": {"tile": [3, 1]}}
    result = told(cast | {"C": {"tile": [1, 3]}}, {"move": "technique.0"}, luck=max, name="Imp")
    assert str(result.headline) == "Imp: Hit · 25 damage; Imp: Hit · 25 damage"


def test_a_log_with_no_ids_keeps_its_hidden_names_from_the_players():
    log = (
        Event(msg("{name} → {targets}: {move}", name="A", targets=("H", "B"), move="Blast")),
        Event(msg("It misses {name}.", name="H")),
        Event(msg("The defence holds, so the gear is unharmed.")),
    )
    missed = Event(msg("It misses {name}.", name="B"))
    result = result_of([*(replace(each, unseen=("H",)) for each in log), missed])
    assert (str(result.deed), str(result.headline)) == ("A → B: Blast", "Miss")
    assert result.lines == (missed.text,)


def test_lines_that_once_held_their_numbers_are_still_told():
    lost = "It takes 99 or more, so the action is lost."
    dying = "{name} dies unless helped within 3 rounds, counting this one."
    result = result_of([Event(Text(id_of(lost))), Event(Text(id_of(dying), (("name", "B"),)))])
    assert list(map(str, result.lines)) == [lost, dying.format(name="B")]
    assert str(result.headline) == "B: Death countdown"
