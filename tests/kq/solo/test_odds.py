"""The sheet's odds, against what the game does with every face of every die."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.kq.build import Build
from touban.kq.character import Character, Usage
from touban.kq.effects import Buff, Effect, Power, Recipient, Stat, Talent
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.game.perform import perform
from touban.kq.game.state import Game
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.checks import Check
from touban.kq.odds import prospects, prospects_on
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet, sheet_memos
from touban.kq.skills import SKILLS
from touban.kq.skills.agility import Snipe
from touban.kq.skills.luck import Favour
from touban.kq.skills.skill import FOE, MATE, ME, NEXT_DOOR
from touban.kq.solo.commands import ways_to_use

YARD, SHED, ANN, BO, CY = 1, 2, 3, 4, 5
FULL_HP = 90_000
SWORD = Item("Sword", ItemKind.BLADE, 1, slot=Slot.MAIN, attack=4)
DAGGER = Item("Dagger", ItemKind.BLADE, 2, slot=Slot.OFF, attack=3)
BOW = Item("Bow", ItemKind.BOW, 1, slot=Slot.MAIN, attack=4, capacity=1)
ARROWS = Item("Arrows", ItemKind.AMMUNITION, 2, 5)
CRUEL = Talent(
    "Cruel",
    power=Power(
        (
            Effect(Stat.DAMAGE_PERCENT, 35),
            Effect(Stat.DAMAGE_DEALT, 1),
            Effect(Stat.CRIT, 25),
            Effect(Stat.EVADE, -15, reach=Recipient.TARGET),
        )
    ),
)


def ann(*skills, items=(SWORD,), **changes):
    return Character("Ann", Build((5,) * 5, skills), items=items, sp=30, **changes)


def after(game, *commands):
    for command in commands:
        game = run(perform(game, command), lambda roll: roll.dice.highest).state
    return game


def table(character, check, *preparations, evasion=0, settings=Settings()):  # noqa: B008
    """A game in which Ann is about to make this kind of attack, and her command."""
    bo = Character("Bo", hp=FULL_HP, armed=(Buff("nimble", (Effect(Stat.EVADE, evasion),)),))
    game = after(
        Game("", settings),
        gm.AddArea("Yard"),
        gm.AddArea("Shed", (YARD,)),
        gm.AddPlayer(character, YARD),
        gm.AddPlayer(bo, SHED if check == "snipe" else YARD),
    )
    if check == "snipe":
        return after(game, *preparations), Snipe(ANN, BO)
    if check is Check.AMBUSH:
        return after(game, gm.Reveal(ANN, BO, both_ways=False), *preparations), c.Ambush(ANN, BO)
    if check is Check.ASSIST:
        game = after(game, gm.AddPlayer(Character("Cy"), YARD), gm.Reveal(ANN, CY))
        game = after(game, c.TeamUp(ANN, CY), gm.Reveal(CY, BO))
        game = after(game, c.Attack(CY, BO, gm_band=Band.MISS), *preparations)
        return game, c.Assist(ANN, BO)
    return after(game, gm.StartFight(ANN, BO), *preparations), c.Attack(ANN, BO)


def every_way(game, command, faces=(), known=None):
    """List each result with its damage and its chance. Whoever is asked takes a second die.

    A d100 is only ever read in tens, and a luck skill's by the rulebook's 50%, 20% and the rest.
    Two dice count only by their sum, so each sum is played once.
    """
    known, procedure = {} if known is None else known, perform(game, command)
    try:
        roll = next(procedure)
        for face in faces:
            roll = procedure.send(face)
        while roll.key.startswith("order"):
            roll = procedure.send(int(roll.key.split(".")[1][1:]))
    except StopIteration as finished:
        lost = FULL_HP - finished.value.state.player(BO).character.hp
        return Counter({(band_of(finished.value), Fraction(lost, 100)): Fraction(1)})
    name, sides = roll.key.partition(".")[0], roll.dice.sides
    shown = dict.fromkeys(range(10, 101, 10) if sides == 100 else range(1, sides + 1), 1)
    shown = {"second_die": {2: 1}, "fork_of_fate": {50: 5, 70: 2, 100: 3}}.get(name, shown)
    ways, found = sum(shown.values()), Counter()
    for face, weight in shown.items():
        key = faces[0] + face if name == "beyond_fate" else (*faces, face)
        if key not in known:
            known[key] = every_way(game, command, (*faces, face), known)
        for result, chance in known[key].items():
            found[result] += chance * weight / ways
    return found


def band_of(outcome):
    results = (dict(event.text.values).get("result") for event in outcome.events)
    name = next(filter(None, results))
    return next(band for band in Band if BANDS[band] == name)


def use(*skills):
    return [c.UseSkill(ANN, skill) for skill in skills]


def using_all(skills, **changes):
    """A game in which Ann has used each of these skills, on a teammate who has since gone."""
    character = ann(*skills, last_damage=100, **changes)
    game, attack = table(replace(character, sp=99), Check.ATTACK)
    game = after(game, gm.AddPlayer(Character("Cy", items=(Item("Tin"),)), YARD))
    cy = game.players[-1].id
    game = after(game, gm.EndFight(ANN), gm.PutInArea(BO, SHED), gm.Reveal(ANN, cy))
    game = after(game, c.TeamUp(ANN, cy), gm.PutInArea(cy, SHED))
    ids = {ME: ANN, FOE: cy, MATE: cy, NEXT_DOOR: SHED}
    for key in (e for e in skills if SKILLS[e].power.sp is not None and not SKILLS[e].offered):
        _, command = ways_to_use(character, key)[""]
        named = {
            e: ids[getattr(command, e)] for e in ("actor", "target", "to") if hasattr(command, e)
        }
        if "target" in named:
            game = after(game, gm.PutInArea(cy, YARD))
        game = after(game, replace(command, **named), gm.PutInArea(cy, SHED))
    return after(game, gm.PutInArea(BO, YARD), gm.StartFight(ANN, BO)), attack


def then(case, *commands):
    return after(case[0], *commands), case[1]


def second_die_below(face):
    return gm.SetStanding(ANN, second_die_below=face)


# A roll that is fixed would hide what the others do. Snipe has its own case.
TOGETHER = [key for key in SKILLS if key not in ("instant_kill", "snipe", "love")]
LUCK = ("fork_of_fate", "beyond_fate", "lucky_star")
CASES = {
    **{f"skills {n}": using_all(TOGETHER[n::7], items=(SWORD, DAGGER)) for n in range(7)},
    "love": table(ann("love", items=(BOW, ARROWS)), "snipe", *use("love")),
    "beyond fate": using_all(["beyond_fate"]),
    "beyond fate by a standing order": then(using_all(["beyond_fate"]), second_die_below(20)),
    "beyond fate declined": then(using_all(["beyond_fate"]), second_die_below(0)),
    "beyond fate used up": using_all(["beyond_fate"], uses=(Usage("beyond_fate", this_game=20),)),
    "luck that cannot backfire": using_all(LUCK),
    "a debt of ones": then(using_all(["lucky_star", "blessed"]), c.LeaveTeam(ANN)),
    "a share of a devoured roll": using_all(["bequeath_fate", "devour_fate", "fork_of_fate"]),
    "plain": table(ann(), Check.ATTACK),
    "two weapons halve the final damage": table(ann(items=(SWORD, DAGGER)), Check.ATTACK),
    "dual mastery": table(ann("dual_mastery", items=(SWORD, DAGGER)), Check.ATTACK),
    "a talent's final damage": table(ann(talents=(CRUEL,)), Check.ATTACK, evasion=40),
    "double strike": table(ann("double_strike", "hot_blood"), Check.ATTACK, *use("hot_blood")),
    "an unloaded bow": table(ann("marksman", items=(BOW, ARROWS)), Check.ATTACK),
    "a bow with no arrows": table(ann("marksman", items=(BOW,)), Check.ATTACK),
    "divine favour": table(ann("divine_favour"), Check.ATTACK, Favour(ANN, "strike")),
    "favour kept for defence": table(ann("divine_favour"), Check.ATTACK, Favour(ANN, "miss")),
    "instant kill": table(ann("instant_kill"), Check.ATTACK, *use("instant_kill"), evasion=300),
    "fork of fate": table(ann("fork_of_fate", "blessed"), Check.ATTACK, *use("fork_of_fate")),
    "a graze as a tenth": table(
        ann("hot_blood"), Check.ATTACK, *use("hot_blood"), settings=Settings(graze_is_a_tenth=True)
    ),
    "an ambush": table(ann("sure_hit"), Check.AMBUSH, *use("sure_hit"), evasion=150),
    "a shot": table(ann("snipe", items=(BOW, ARROWS)), "snipe"),
    "an assist": table(ann("double_strike"), Check.ASSIST, evasion=-20),
}


@pytest.mark.parametrize("name", CASES)
def test_the_odds_are_what_the_game_does(name):
    game, command = CASES[name]
    evasion, player = game.player(BO).character.armed[0].effects[0].amount, game.player(ANN)
    sheet = Sheet(
        player.character,
        settings=game.settings,
        orders=player.standing,
        memos=sheet_memos(player.memos),
    )
    odds = prospects_on(sheet, type(command).__name__.lower(), evasion)
    possible = {(band, each.damage): each.chance for band, each in odds.items() if each.chance}
    assert possible == every_way(game, command)


def test_every_skill_is_in_a_case():
    held = {key for game, _ in CASES.values() for key in game.player(ANN).character.build.skills}
    assert held == set(SKILLS)


def test_an_update_carries_a_debt_of_ones_and_no_gift_that_may_go_unheard():
    owing, bound = (
        sheet_for(CASES[e][0], ANN) for e in ("a debt of ones", "luck that cannot backfire")
    )
    assert prospects_on(owing, Check.ATTACK)[Band.MISS].chance == 1
    assert {(memo.key, memo.about) for memo in bound.memos} == {("gift_owed", MATE)}


def test_the_figures_that_the_rulebook_gives():
    def odds(character):
        return prospects(character, Settings(), Check.ATTACK)

    favoured = CASES["divine favour"][0].player(ANN).character
    assert odds(favoured)[Band.ABSOLUTE].chance == 1
    assert [len(each.faces) for each in odds(favoured).values()] == [0, 0, 0, 0, 200]
    assert odds(ann("double_strike"))[Band.HIT].damage == Fraction("6.5")
    assert odds(ann(items=(BOW, ARROWS)))[Band.HIT].damage == 5
    assert odds(ann(items=(SWORD, DAGGER)))[Band.HIT].damage == Fraction("2.5")
    assert odds(replace(ann(), cp=0, ap=0, loses_turn=True)) == odds(ann())
