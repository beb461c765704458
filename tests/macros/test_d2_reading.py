"""A sheet's card tells the table its move and spending, on every platform and in every language."""

import re

import pytest
from hypothesis import assume, given, settings
from msgspec.structs import replace

from tests.macros.readers import (
    ENGLISH,
    foundry_lines,
    names,
    send_to_foundry,
    send_to_hktrpg,
    send_to_roll20,
)
from touban.d2.fight.alone import attempt_alone
from touban.d2.fight.attack.pools import exchanges
from touban.d2.fight.attempts import attempt_of
from touban.d2.fight.commands import Act, Guard
from touban.d2.fight.edits import Make
from touban.d2.gear import Weapon
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Check, Points
from touban.macros.d2 import cards
from touban.macros.d2.reading import ChatReader
from touban.macros.platforms import PLATFORMS, write
from touban.macros.safe import safe
from touban.macros.tags import TAG, plain_key, tagged_dice
from touban.text import LANGUAGES, translator

LIN, GOBLIN = 1, 2


def fight_of(language="en", **changes):
    fight = example_fight(translator(language))
    lin, *others = fight.combatants
    lin = replace(lin, character=replace(lin.character, **changes))
    return replace(fight, combatants=(lin, *others))


def bot_reply(line):
    """The command and SealDice's reply to it, with the highest total."""
    _, formula, reason = line.split(" ", 2)
    total = tagged_dice(TAG.search(line)).highest
    return f"{line}\n由于{reason}，<Ann>掷出了 {formula}={total}"


def chat_of(node, card, platform, language="en"):
    macro = write(card, platform, translator(language))
    if platform == "roll20":
        return send_to_roll20(node, macro).copied
    if platform == "foundry":
        return send_to_foundry(node, macro)[0]
    if platform == "hktrpg":
        return send_to_hktrpg(node, macro)[0]
    if platform == "bcdice":
        lines = macro.splitlines()
        return "\n".join(f"{line}\n{node('bcdice', command=line)['text']}" for line in lines)
    return "\n".join(map(bot_reply, macro.splitlines()))


def heard(chat, fight, declared=None):
    """Read a chat as a table does. Gives the act, and the totals that have no warning."""
    reading, declared = ChatReader(chat, fight), declared or Act(LIN, targets=(GOBLIN,))
    move = reading.move(attempt_of(fight, declared))
    spending = reading.spending(attempt_of(fight, replace(move.act, targets=declared.targets)))
    assert (move.doubt, spending.doubt) == (None, None)
    [exchange] = exchanges(attempt_of(fight, spending.act))
    duels = filter(None, (exchange.hit, exchange.damage, exchange.speed, exchange.contest))
    found = reading.totals([roll for duel in duels for roll in (duel.ours, duel.theirs)])
    return spending.act, {key for key, each in found.items() if not each.warnings}


def card_of(fight, make):
    attempt = attempt_alone(fight.get(LIN).character, fight.settings, make)
    return cards.move_card(
        attempt, attempt.weapon.label if make.move == "attack" else attempt.move.name
    )


everywhere = pytest.mark.parametrize(
    ("platform", "language"),
    [(platform, language) for platform in PLATFORMS for language in LANGUAGES],
)


@everywhere
@pytest.mark.parametrize(
    "make",
    [
        Make(spend=Points(physical=3, magic=1, precision=2)),
        Make("technique.0", Points(magic=2)),
        Make("uppercut", Points(physical=1)),
        Make("grapple"),
    ],
    ids=lambda make: make.move,
)
def test_the_move_and_its_spending_come_back(node, platform, language, make):
    fight = fight_of(language)
    card = card_of(fight, make)
    act, keys = heard(f"Ann:\n{chat_of(node, card, platform, language)}\nBob:\nouch", fight)
    assert (act.actor, act.move, act.spend) == (LIN, make.move, make.spend)
    assert keys == {f"{roll.key}.c{LIN}" for roll in card.rolls}


@everywhere
def test_a_defence_says_which_roll_each_point_is_for(node, platform, language):
    fight = fight_of(language)
    evasion, defence = Points(physical=2, magic=1), Points(physical=4)
    lin = fight.get(LIN).character
    card = cards.defence_card(lin, fight.settings, Check.PHYSICAL_DEFENCE, evasion, defence)
    act, keys = heard(chat_of(node, card, platform, language), fight, Act(GOBLIN, targets=(LIN,)))
    assert act.guards == (Guard(LIN, evasion, defence),)
    assert keys == {"evasion.c1", "physical_defence.c1", "speed.c1"}


@pytest.mark.parametrize("move", ["attack", "charge"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_weapon_is_told_from_another_of_the_same_dice(node, platform, move):
    weapons = tuple(Weapon(name, 9, held=True) for name in ("Axe", "Axe · old"))
    fight = fight_of(weapons=weapons, shield=None)
    act, _ = heard(chat_of(node, card_of(fight, Make(move, weapon=1)), platform), fight)
    assert (act.move, attempt_of(fight, act).weapon.name) == (move, "Axe · old")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_reusable_macro_does_not_say_which_reserve_pays(node, language):
    fight, words = fight_of(language), translator(language)
    card = cards.reusable_attack_card(fight.get(LIN).character, fight.settings)
    macro = write(card, "roll20", words)
    prompts = re.findall(r"\?\{([^|}]*)\|0\}", macro)
    hit, damage = (each for each in prompts if each.endswith((")", "）")))
    script = node("foundry", script=write(card, "foundry", words), answers={"q0": 2, "q2": 3})
    for chat in (
        send_to_roll20(node, macro, {hit: 2, damage: 3}).copied,
        "\n".join(foundry_lines(script["messages"][0])),
    ):
        unclear = ChatReader(chat, fight).spending(attempt_of(fight, Act(LIN, targets=(GOBLIN,))))
        assert [choice.act.spend for choice in unclear.choices] == [
            Points(physical=3, precision=2),
            Points(magic=3, precision=2),
        ]
        assert len(heard(chat, fight, unclear.choices[1].act)[1]) == 3


@pytest.mark.parametrize(
    ("language", "chat"),
    [
        (
            "en",
            "Lin Shuang · Longsword\nHit\t‹hit 24d2›\t36\n"
            "Physical damage\t‹physical_damage 40d2›\t60\n"
            "Speed check\t‹speed 20d2›\t30\nSpends\t3 Physical",
        ),
        (
            "en",
            "[1/1/2027, 8:03:11 PM] Ann\nLin Shuang · LongswordHit ‹hit 24d2› 36Physical damage "
            "‹physical_damage 40d2› 60Speed check ‹speed 20d2› 30Spends: 3 Physical\n---------",
        ),
        (
            "zh-Hant",
            "林霜 · 長劍\n1\t命中: ‹hit 24d2› 36\n2\t物攻傷害: ‹physical_damage 40d2› 60\n"
            "3\t速度判定: ‹speed 20d2› 30\n4\t消耗: 3 點物攻",
        ),
    ],
)
def test_the_cards_of_the_first_release_read_back(language, chat):
    act, keys = heard(chat, fight_of(language))
    assert (act.spend, len(keys)) == (Points(physical=3), 3)


def test_a_sheet_answers_for_the_numbered_copy_of_its_name(node):
    chat = chat_of(node, card_of(fight_of(name="阿凱"), Make("grapple")), "foundry")
    assert heard(chat, fight_of(name="阿凱2"))[0].move == "grapple"


def test_the_words_of_saved_tags_keep_their_meaning():
    keys = "roll hit damage evasion defence speed contest initiative move bleeding burning death"
    for words in (
        "擲骰 命中 傷害 迴避 防禦 速度 對抗 先攻 移動 出血 燒傷 死亡",
        "掷骰 命中 伤害 回避 防御 速度 对抗 先攻 移动 出血 烧伤 死亡",
    ):
        assert [plain_key(word) for word in words.split()] == keys.split()


@everywhere
def test_a_card_shows_no_identifier(platform, language):
    fight = fight_of(language)
    lin = fight.get(LIN).character
    for card in (
        cards.attack_card(lin, fight.settings),
        cards.defence_card(lin, fight.settings, Check.MAGIC_DEFENCE),
        cards.check_card(lin, Check.INITIATIVE, fight.settings),
    ):
        keys = [tag["key"] for tag in TAG.finditer(write(card, platform, translator(language)))]
        assert len(keys) == len(card.rolls)
        assert all(key.isalpha() and key.isascii() == (language == "en") for key in keys)


@settings(max_examples=40)
@given(name=names, weapon=names)
def test_any_names_are_known_again(name, weapon):
    assume(safe(name) and safe(weapon))
    sword = Weapon("Sword", 5, held=True)
    fight = fight_of(name=name, weapons=(sword, Weapon(weapon, 9, held=True)), shield=None)
    macro = write(card_of(fight, Make(weapon=1)), "foundry", ENGLISH)
    chat = re.sub(r"\[\[(\d+)d2\]\]", r"\1", macro)
    assert attempt_of(fight, heard(chat, fight)[0]).weapon.dice == 9
