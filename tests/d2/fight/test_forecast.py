from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest
from msgspec.structs import replace

from tests.d2.fight.peers import by_icepool, chances
from tests.d2.fight.staging import command_of, encounter_of
from tests.dice.test_odds import every_throw
from touban.d2.fight.attempts import attempt_of
from touban.d2.fight.commands import Guard
from touban.d2.fight.odds.blow import BlowPools, blow_damage
from touban.d2.fight.odds.forecast import forecast, offers
from touban.d2.fight.odds.steps import finish
from touban.d2.fight.perform import perform
from touban.d2.stats import Check, Points
from touban.d2.statuses.states import Condition
from touban.dice.odds import chance_to_beat
from touban.dice.pool import Dice
from touban.dice.rolls import run

FEW_DICE = {"physical": 1, "magic": 1, "precision": 2, "perception": 2, "speed": 1}


def worn(points, **fields):
    """Gear with one die left and the rest fixed, which gives high totals from few throws."""
    return {"dice": points + 1, "breaks": points // 5, **fields}


def staged(attacker, target, act, settings=None, stats=FEW_DICE):
    cast = {"A": {"stats": stats, **attacker}, "B": {"stats": stats, **target}}
    encounter = encounter_of({"cast": cast, "settings": settings or {}})
    return encounter, command_of({"targets": ["B"], "overrule": True, **act}, encounter)


class MoreDice(Exception):
    pass


def every_ending(encounter, act, totals=(), chance=Fraction(1)):
    """Each way in which the move can really be played out, with its chance."""
    left = iter(totals)

    def source(roll):
        if (total := next(left, None)) is None:
            raise MoreDice(roll.dice)
        return total

    try:
        yield run(perform(encounter, act), source).state, chance
    except MoreDice as more:
        for total, share in chances(every_throw(more.args[0])).items():
            yield from every_ending(encounter, act, (*totals, total), chance * share)


SWORD = {"weapons": [worn(45)]}
ARMOURED = {"armour": worn(45)}
ATTACKS = {
    "chip and narrow wins": (SWORD, ARMOURED, {}),
    "never below chip": (SWORD, ARMOURED, {}, {"never_below_chip": True}),
    "just below chip": ({"weapons": [worn(50)]}, ARMOURED, {}, {"never_below_chip": True}),
    "at the chip limit": ({"weapons": [worn(20)]}, {"armour": worn(30)}, {}),
    "wounds": (SWORD, {"armour": worn(40)}, {}, {"speed_bonus_percent": 150}),
    "advantage everywhere": (SWORD, ARMOURED, {"advantage": 2}, {"advantage_on_every_roll": True}),
    "dash": (SWORD, ARMOURED, {"move": "dash"}, {"never_below_chip": True}),
    "exposed": (SWORD, {**ARMOURED, "conditions": {"exposed": 1}}, {}),
    "unconscious": (SWORD, {**ARMOURED, "conditions": {"unconscious": 1}}, {}),
    "ruled damage": (SWORD, {}, {"guards": [{"target": "B", "damage": 8}]}),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_damage_and_wounds_match_every_way_of_playing_the_attack(name):
    attacker, *rest = ATTACKS[name]
    if name == "dash":
        # The dash costs 8, so the stat is raised and its dice are taken off again.
        cut = {"dice": -7, "check": "physical_damage"}
        attacker = {**attacker, "stats": FEW_DICE | {"physical": 8}, "adjustments": [cut]}
    encounter, act = staged(attacker, *rest)
    damage, wound = Counter(), 0
    for ending, chance in every_ending(encounter, act):
        target = ending.get(2).character
        damage[target.hp_lost] += chance
        wound += chance * target.layers(Condition.BLEEDING)
    odds = finish(forecast(attempt_of(encounter, act), 2))
    assert chances(odds.damage.ways) == damage
    assert odds.damage.mean == sum(amount * chance for amount, chance in damage.items())
    assert odds.wound == odds.wounds[Condition.BLEEDING] == wound


@pytest.mark.parametrize(
    ("attacker", "target", "move", "happened"),
    [
        ({}, {}, "grapple", lambda ending: ending.get(1).holding),
        ({"conditions": {"blind": 1}}, {}, "grapple", lambda ending: ending.get(1).holding),
        ({"size": {"halves_wide": 6}}, {}, "grapple", lambda ending: ending.get(1).holding),
        (
            {"shield": worn(10, held=True)},
            {"conditions": {"braced": 1}},
            "shield_bash",
            lambda ending: ending.get(2).tile != (2, 0),
        ),
        (
            {
                "weapons": [worn(5, heft="light", traits=["roped"])],
                "stats": FEW_DICE | {"physical": 5},
                "adjustments": [
                    {"dice": -4, "check": each} for each in ("physical_damage", "contest")
                ],
            },
            {"hp": 6, "stats": FEW_DICE | {"vitality": 1}},
            "trip",
            lambda ending: ending.get(2).character.layers(Condition.TRIPPED),
        ),
        (
            {"hp": 1, "armour": worn(10), "stats": FEW_DICE | {"vitality": 1}},
            {"weapons": [worn(10)]},
            "disarm",
            lambda ending: not ending.get(2).character.held_weapons,
        ),
    ],
)
def test_an_effect_matches_every_way_of_playing_the_move(attacker, target, move, happened):
    encounter, act = staged(attacker, target, {"move": move})
    encounter = replace(encounter, grid=True)
    expected = sum(chance for ending, chance in every_ending(encounter, act) if happened(ending))
    assert expected
    assert finish(forecast(attempt_of(encounter, act), 2)).effects[0][1] == expected


@pytest.mark.parametrize("hp", [1, 2, 9])
@pytest.mark.parametrize("when", ["hit", "margin", "contest"])
@pytest.mark.parametrize(
    "does",
    [
        {"does": "push"},
        *({"does": "give", "condition": each} for each in ("prone", {"bars": ["moving"]}, "deaf")),
    ],
)
def test_the_chance_that_a_dash_gets_past_a_counter_counts_its_riders(does, when, hp):
    rider = {**does, "when": when, "margin": 2 if when == "margin" else 1}
    runner = {"stats": FEW_DICE | {"physical": 8}, "adjustments": [{"dice": -7}], "hp": hp}
    cast = {
        "A": {**runner, "tile": [1, 1], "armour": worn(10)},
        "B": {"stats": FEW_DICE, "tile": [0, 1], "weapons": [worn(10, riders=[rider])]},
        "C": {"stats": FEW_DICE, "tile": [3, 1], "conditions": {"unconscious": 1}},
    }
    encounter = encounter_of({"cast": cast, "settings": {"never_below_chip": True}})
    act = command_of({"move": "dash", "to": [5, 1]}, encounter)
    endings = every_ending(encounter, act)
    expected = sum(chance for ending, chance in endings if ending.get(1).tile == (5, 1))
    assert finish(forecast(attempt_of(encounter, act), 3)).hit == expected


@pytest.mark.parametrize("size", [15, 60])
@pytest.mark.parametrize("advantage", [(0, 0), (1, 0), (3, -2)])
def test_large_pools_agree_with_icepool(size, advantage):
    ours, theirs = advantage
    pools = [Dice(size, 2, 0, 1), Dice(size), Dice(size + 4, 2, 5, ours), Dice(size, 2, 0, theirs)]
    pools += [Dice(size + 3, 2, 0, ours), Dice(size - 2)]
    damage = finish(finish(blow_damage(BlowPools(*pools[2:]))).given(chance_to_beat(*pools[:2])))
    assert chances(damage.ways) == chances(by_icepool(*pools))


@pytest.mark.parametrize("hp", [1, 25, 70, 200])
def test_dropping_within_several_attacks_agrees_with_icepool(hp):
    encounter, act = staged({"weapons": [{"dice": 6}]}, {"hp": hp}, {}, stats={})
    odds = finish(forecast(attempt_of(encounter, act), 2))
    totals = [attacks @ icepool.Die(odds.damage.ways) for attacks in range(1, 6)]
    exact = [total.probability(">=", hp) for total in totals]
    assert odds.drops == pytest.approx(exact, abs=1e-12)
    assert [chance > 0 for chance in odds.drops] == [chance > 0 for chance in exact]


def test_an_offer_gives_the_odds_of_declaring_those_points():
    tired = {"stance": "attack", "spent": {"precision": 18}, "conditions": {"injury": 1}}
    encounter, act = staged(tired, {"spent": {"physical": 17}}, {}, stats={})
    declaring = {
        Check.HIT: lambda n: replace(act, spend=Points(precision=n)),
        Check.PHYSICAL_DAMAGE: lambda n: replace(act, spend=Points(physical=n)),
        Check.EVASION: lambda n: replace(act, guards=(Guard(2, evasion=Points(magic=n)),)),
        Check.PHYSICAL_DEFENCE: lambda n: replace(act, guards=(Guard(2, defence=Points(n)),)),
    }
    found = finish(offers(attempt_of(encounter, act), 2))
    assert [len(offer.gains) for offer in found] == [2, 5, 5, 3]
    for offer in found:
        for gain in offer.gains:
            declared = declaring[offer.roll.key.partition(".")[0]](gain.points)
            odds = finish(forecast(attempt_of(encounter, declared), 2))
            assert (gain.hit, gain.mean_damage) == (odds.hit, odds.damage.mean)


def test_pools_of_a_thousand_are_worked_out_in_many_steps():
    encounter, act = staged({}, {}, {}, stats=dict.fromkeys(FEW_DICE, 1000))
    attempt = attempt_of(encounter, act)
    assert sum(1 for _ in forecast(attempt, 2)) > 1000
    odds = finish(forecast(attempt, 2))
    tie = Fraction(comb(2000, 1000), 2**2000)
    assert odds.hit == (1 - tie) / 2
    # Every defence that holds is within one and a half times the attack, bar vanishing tails.
    assert odds.damage.ways[5] / odds.damage.throws > odds.hit / 2


def giving(condition, when, margin=1, **fields):
    return {"does": "give", "condition": condition, "when": when, "margin": margin, **fields}


RIDERS = [
    giving("deaf", "hit"),
    giving("fear", "hit", on_self=True),
    giving("poisoned", "margin"),
    giving("burning", "margin", 2),
    giving("prone", "contest"),
]
CAST = {"move": "technique.0"}


@pytest.mark.parametrize(
    ("attacker", "target", "act"),
    [
        ({"weapons": [{"dice": 2, "riders": RIDERS}]}, {}, {}),
        (
            {"weapons": [{"dice": 2, "riders": RIDERS}]},
            {"hp": 2, "stats": FEW_DICE | {"vitality": 1}},
            {},
        ),
        ({"weapons": [worn(10, riders=RIDERS)]}, {"immune_to": ["bleeding", "prone"]}, {}),
        ({"techniques": [{"riders": RIDERS, "harms": False}]}, {}, CAST),
        (
            {"techniques": [{"riders": RIDERS, "skips_hit": True}]},
            {"conditions": {"exposed": 1}},
            CAST,
        ),
        ({"techniques": [{"riders": RIDERS, "affects": "allies"}]}, {"side": "party"}, CAST),
        ({"weapons": [{"riders": RIDERS}]}, {}, {"guards": [{"target": "B", "riders": False}]}),
    ],
)
def test_each_rider_of_ones_own_matches_every_way_of_playing_it(attacker, target, act):
    encounter, act = staged(attacker, target, act)
    endings = list(every_ending(encounter, act))

    def chance_of(who, condition):
        return sum(p for ending, p in endings if ending.get(who).character.layers(condition))

    odds = finish(forecast(attempt_of(encounter, act), 2))
    assert [chance for _, chance in odds.effects] == [
        chance_of(1 if "on_self" in each else 2, Condition(each["condition"])) for each in RIDERS
    ]
    assert odds.wounds[Condition.BLEEDING] == chance_of(2, Condition.BLEEDING)
    before = encounter.get(2).character
    unhurt = sum(p for ending, p in endings if ending.get(2).character.hp == before.hp)
    assert odds.damage.chance_below(1) == unhurt


@pytest.mark.parametrize(("immune_to", "expected"), [([], 1), (["poisoned"], 0)])
def test_a_rider_has_no_chance_against_the_immune(immune_to, expected):
    venom = {"weapons": [{"riders": [{"does": "give", "condition": "poisoned"}]}]}
    encounter, act = staged(
        venom, {"immune_to": immune_to}, {"guards": [{"target": "B", "hits": True}]}
    )
    assert finish(forecast(attempt_of(encounter, act), 2)).effects[0][1] == expected


def test_blows_that_add_up_to_exactly_the_hp_are_sure_to_drop_it():
    guard = {"target": "B", "hits": True, "damage": 5}
    encounter, act = staged({}, {"hp": 10}, {"guards": [guard]})
    assert finish(forecast(attempt_of(encounter, act), 2)).drops == (0, 1, 1, 1, 1)


def test_the_last_point_of_a_reserve_is_still_offered():
    encounter, act = staged({"spent": {"precision": 1}}, {}, {})
    first = finish(offers(attempt_of(encounter, act), 2))[0]
    assert (first.roll.key, [gain.points for gain in first.gains]) == ("hit.c1", [1])
