"""What a KQ macro says of each face, against what the game does with that face."""

import re

import pytest

from tests.kq.solo.test_odds import (
    ANN,
    ARROWS,
    BO,
    BOW,
    CASES,
    CRUEL,
    SHED,
    YARD,
    after,
    ann,
    band_of,
    table,
    then,
    using_all,
)
from tests.macros.readers import ENGLISH, foundry_lines
from touban.dice.rolls import run
from touban.kq.effects import Effect, Power, Recipient, Stat, Talent
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.game.perform import perform
from touban.kq.items import Item
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.checks import Check
from touban.kq.settings import Attribute, AttributeBonus, Settings
from touban.kq.skills.luck import Bequeath
from touban.kq.words import STATS
from touban.macros.kq.cards import check_card, reusable_check_card
from touban.macros.platforms import PLATFORMS, write

FACES = range(1, 201)
DREAD = Talent("Dread", power=Power((Effect(Stat.EVADE, -25, reach=Recipient.OTHERS),)))
CLUMSY = Settings(
    attribute_bonuses=(AttributeBonus(Attribute.AGILITY, 0, (Effect(Stat.EVADE, -20),)),)
)
SHARING = using_all(["bequeath_fate", "devour_fate", "blessed"])
OWING = CASES["a debt of ones"]
ATTACKS = {
    **{name: CASES[name] for name in ("divine favour", "a debt of ones", "fork of fate")},
    "instant kill": table(ann("instant_kill"), Check.ATTACK, c.UseSkill(ANN, "instant_kill")),
    "a share": SHARING,
    "a share of an ambush": table(ann("bequeath_fate"), Check.AMBUSH, Bequeath(ANN, BO, 25)),
    "all of an assist": table(ann("bequeath_fate"), Check.ASSIST, Bequeath(ANN, BO, 100)),
    "talents that lower evasion": table(ann(talents=(CRUEL, DREAD)), Check.ATTACK),
    "a shot beyond their reach": table(
        ann("snipe", items=(BOW, ARROWS), talents=(DREAD,)), "snipe"
    ),
}


def played(game, command, key, die):
    """Play a command with this face on one of its dice. Luck leaves a highest die alone."""

    def dice(roll):
        name = roll.key.partition(".")[0]
        return die if name == key else 1 if roll.options else roll.dice.highest

    return run(perform(game, command), dice)


def printed(game, check, results):
    """Read each face's result from the macro, which must be the same on every platform."""
    card, tables = check_card(sheet_for(game, ANN), check), []
    names = "|".join(sorted(results, key=len, reverse=True))
    for platform in PLATFORMS:
        spans = re.findall(rf"({names})\W{{1,3}}(\d+)(?:–(\d+))?", write(card, platform, ENGLISH))
        tables.append([n for n, low, high in spans for _ in range(int(low), int(high or low) + 1)])
    assert tables == tables[:1] * len(PLATFORMS)
    return tables[0]


def said(outcome):
    return " ".join(str(event.text) for event in outcome.events)


def facts(game, check):
    return {str(each.label): each.value for each in check_card(sheet_for(game, ANN), check).facts}


def sum_of(outcome, label):
    sums = (each for event in outcome.events for each in event.sums)
    return next(int(str(each.total)) for each in sums if str(each.label) == label)


@pytest.mark.parametrize("name", ATTACKS)
def test_an_attacks_faces_and_colours(name):
    game, command = ATTACKS[name]
    check = type(command).__name__.lower()
    bands = [band_of(played(game, command, "attack", die)) for die in FACES]
    assert printed(game, check, map(str, BANDS.values())) == [str(BANDS[e]) for e in bands]
    macro = write(check_card(sheet_for(game, ANN), check), "roll20", ENGLISH)
    good, bad = map(int, re.search(r"cs>(\d+)cf<(\d+)", macro).groups())
    assert [(die <= bad, die >= good) for die in FACES] == [
        (each is Band.MISS, each in (Band.CRIT, Band.ABSOLUTE)) for each in bands
    ]


def test_a_macro_assumes_nothing_of_its_targets_attributes():
    game, _ = table(ann(), Check.ATTACK, settings=CLUMSY)
    assert facts(game, Check.ATTACK)["Hit"] == "100–189"


def test_a_reusable_macro_counts_talents_that_lower_evasion(node):
    game, command = ATTACKS["talents that lower evasion"]
    script = write(reusable_check_card(sheet_for(game, ANN), Check.ATTACK), "foundry", ENGLISH)
    for die in (59, 60, 164, 165):
        [message] = node("foundry", script=script, forced=[die])["messages"]
        assert foundry_lines(message)[2] == str(
            BANDS[band_of(played(game, command, "attack", die))]
        )


@pytest.mark.parametrize("case", [using_all(["bequeath_fate"]), SHARING, OWING])
def test_a_pursuits_faces(case):
    game = after(case[0], gm.PutInArea(case[0].players[-1].id, YARD), gm.GiveTurn(BO))
    game = after(game, c.Flee(BO, SHED))
    outcomes = (played(game, c.Pursue(ANN), "pursue", die) for die in FACES)
    results = ["Succeeds" if "follows the trail" in said(e) else "Fails" for e in outcomes]
    assert printed(game, Check.PURSUE, ("Succeeds", "Fails")) == results


@pytest.mark.parametrize("case", [SHARING, OWING])
def test_a_robberys_faces(case):
    purse = gm.SaveTemplates((Item("Purse"),))
    game = after(case[0], gm.EndFight(ANN), purse)
    game = after(game, gm.GrantItem(BO, game.templates[0].id))
    robbed = ["snatches" in said(played(game, c.Rob(ANN, BO), "rob", die)) for die in FACES]
    results = printed(game, Check.ROB, ("Succeeds", "Succeeds on a teammate", "Fails"))
    assert [each == "Succeeds" for each in results] == robbed


@pytest.mark.parametrize("case", [SHARING, OWING])
def test_an_encounters_faces(case):
    cy = case[0].players[-1].id
    game = after(case[0], gm.EndFight(ANN), gm.PutInArea(cy, YARD), gm.PutInArea(BO, SHED))
    meanings = {
        "Ann may ambush": "You may ambush",
        "Initiative to Ann": "You go first",
        "do not notice": "Nobody is seen",
        "Initiative to Bo": "They go first",
        "Bo may ambush": "They may ambush",
    }
    outcomes = (said(played(game, c.Move(ANN, SHED), "encounter", die)) for die in FACES)
    results = [next(meanings[line] for line in meanings if line in each) for each in outcomes]
    assert printed(game, Check.ENCOUNTER, meanings.values()) == results


def test_a_search_states_its_share_or_its_fixed_roll():
    sharing, owing = (then(case, gm.EndFight(ANN))[0] for case in (SHARING, OWING))
    assert facts(sharing, Check.SEARCH) == {
        "Initial RP": "+40",
        "Share of initial RP given away": "50%",
    }
    assert facts(owing, Check.SEARCH) == {"Initial RP, whatever the die": 1}
    totals = [
        sum_of(played(e, c.Search(ANN), "search", 100), str(STATS[Stat.SEARCH]))
        for e in (sharing, owing)
    ]
    assert totals == [70, 1]


@pytest.mark.parametrize("case", [SHARING, OWING])
def test_a_trap_feels_nothing_that_waits_for_an_action(case):
    game = after(case[0], gm.EndFight(ANN), gm.AddTrap(SHED))
    assert facts(game, Check.TRAP) == {"Initial RP": "+10"}
    assert sum_of(played(game, c.Move(ANN, SHED), "trap", 100), "Initial RP") == 110
