"""The sheet's odds, against what the game does with every face of every die."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Buff, Effect, Power, Recipient, Stat, Talent
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.game.perform import perform
from touban.kq.game.state import Game
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.checks import Check
from touban.kq.odds import prospects
from touban.kq.settings import Settings
from touban.kq.skills.agility import Snipe
from touban.kq.skills.luck import Favour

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


def every_way(game, command, faces=()):
    """Yield each outcome with its chance. A d100 is only ever read in tens, so ten faces do."""
    procedure = perform(game, command)
    try:
        roll = next(procedure)
        for face in faces:
            roll = procedure.send(face)
        while roll.key.startswith("order"):
            roll = procedure.send(int(roll.key.split(".")[1][1:]))
    except StopIteration as finished:
        yield finished.value, Fraction(1)
        return
    shown = range(10, 101, 10) if roll.dice.sides == 100 else range(1, roll.dice.sides + 1)
    for face in shown:
        for outcome, chance in every_way(game, command, (*faces, face)):
            yield outcome, chance / len(shown)


def band_of(outcome):
    results = (dict(event.text.values).get("result") for event in outcome.events)
    name = next(filter(None, results))
    return next(band for band in Band if BANDS[band] == name)


def use(*skills):
    return [c.UseSkill(ANN, skill) for skill in skills]


CASES = {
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
    chances, damages = Counter(), defaultdict(set)
    for outcome, chance in every_way(game, command):
        band = band_of(outcome)
        chances[band] += chance
        damages[band].add(Fraction(FULL_HP - outcome.state.player(BO).character.hp, 100))
    evasion = game.player(BO).character.armed[0].effects[0].amount
    check = type(command).__name__.lower()
    odds = prospects(game.player(ANN).character, game.settings, check, evasion)
    possible = {band: each for band, each in odds.items() if each.chance}
    assert {band: each.chance for band, each in possible.items()} == chances
    assert {band: {each.damage} for band, each in possible.items()} == damages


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
