"""Every command of the rules, and every option of each, is applied from controls on the page."""

from typing import get_args

import pytest
from msgspec import Struct
from msgspec.structs import fields

from tests.link.tabletop import Game
from touban.d2.fight import commands, edits
from touban.d2.fight.moves.table import MOVES
from touban.d2.gear import Technique
from touban.d2.stats import Stats
from touban.d2.statuses.states import Condition, Status
from touban.link.tabletop.messages import TabletopToken
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Upload

LIN, GOBLIN = "Lin Shuang", "Goblin 1"
OPTIONS = (commands.Guard, commands.Called, commands.Tweak, Technique)


@pytest.fixture
def applied(monkeypatch):
    """Each command that changed the saved fight."""
    saved, dispatch = [], Dispatcher.dispatch

    def recording(dispatcher, request, *dice):
        outcome = dispatch(dispatcher, request, *dice)
        saved.extend(request.commands)
        return outcome

    monkeypatch.setattr(Dispatcher, "dispatch", recording)
    return saved


def used(value):
    """Each type within a command, and each of its fields that is not at its default."""
    if isinstance(value, tuple):
        for each in value:
            yield from used(each)
    elif isinstance(value, Struct):
        yield type(value)
        for field in fields(value):
            if (inner := getattr(value, field.name)) != field.default:
                yield type(value), field.name
                yield from used(inner)


def control(field, who=None):
    return f":is(input, select)[data-field='{field}']" + (f"[data-who='{who}']" if who else "")


def declare_everything(table):
    gm = table({LIN: {"stats": Stats(*[30] * 6)}})
    gm.press("#drawer-spend")
    for field in ("spend.precision", "evasion.magic", "evasion.physical", "defence.physical"):
        if gm.all(control(field)):
            gm.set(control(field), 1)
    gm.set(control("spins"), "on").press("#drawer-aim").set(control("weapon"), -1)
    gm.press("[data-do='action.aim'][data-value=part]").set(control("called.part"), "Eye")
    gm.set(control("called.penalty"), 6).set(control("called.limit"), 9).press("#drawer-rule")
    gm.set(control("advantage"), 1).set(control("advantage", 2), -1).set(control("flanking"), True)
    gm.set(control("resists"), "magic").set(control("damage"), 3).set(control("hits"), True)
    gm.set("[data-option=injury]", "").set(".fight-tweaks " + control("dice"), 2)
    gm.set(".fight-tweaks " + control("advantage"), 1).resolve()
    gm.open(GOBLIN).set("[data-do='opened.part']", 8).press("[data-do='opened.heal_part']")
    gm.press("#tab-act").move("attack").press("#overrule", "#drawer-aim")
    gm.press("[data-do='action.aim'][data-value=armour]").resolve()
    gm.move("disarm").press("#overrule", "#drawer-rule").set(control("counters"), "")
    gm.set(control("loses_contest"), False).resolve()
    gm.move("quake").set(control("facing"), (1, 0)).press("#overrule").resolve()
    gm.move("charge").set(control("metres"), 10).press("#overrule").resolve()
    gm.move("other").set(control("note"), "Sets a trap").press("#overrule").resolve()

    gm = table().move("improvised").set(control("name") + "[data-do='action.improvise']", "Curse")
    kind = {"rolls": "physical", "deals": "physical", "edge": "blunt", "direct": ""}
    for field, value in kind.items():
        gm.set(control(field), value)
    gm.set(control("skips_hit"), "on").set(control("uses_weapon"), "on")
    gm.set(control("projectile"), gm.all(f"{control('projectile')} option")[1]["value"])
    gm.set(control("cost.vitality"), 1).set(control("radius_cm"), 2)
    gm.set(control("area"), "cone").resolve()
    table().move("technique.1").press("#drawer-rule").set(control("riders"), "").resolve()
    table().move("dash").point(11, 4).resolve()


def move_about(table):
    table({LIN: {"stats": Stats(speed=1)}}).move("charge").target("Ogre").drag(LIN, 0, -3)
    gm = table().drag(LIN, -2, 0).press("[data-opening] [data-do=decline]").drag("Ogre", 1, 0)
    gm.press("#grid-off").click(".fight-walk", metres="99")
    gm.press(".notice [data-do='action.walk']")


def edit_a_combatant(table):
    gm = table().open(LIN)
    for blow in ("sharp", "woundless", "chip", "drain"):
        gm.click("form[data-do='play.damage']", amount="8", blow=blow)
    gm.press("[data-value=bandage]").click("[data-do='play.heal']", amount="2")
    gm.set("#left-vitality", 11).set("#left-magic", 1).press("#breather")
    gm.press("[data-do='play.stance'][data-value=attack]").set("[data-do='play.hold_weapon']", "")
    gm.set("[data-do='play.hold_shield']", "on").set("[data-do='play.hold_shield']", "")
    gm.click("form[data-do='play.add_condition']", condition="fatigue")
    gm.set("input[data-do='play.layers']", 2).press("[data-fold=fall]")
    gm.click("form[data-do='play.fall']", metres="10", kilograms="5")
    gm.resolve().click("form[data-do='play.add_condition']", condition="fear")
    gm.set("[name=applies]", "").set("[data-do='play.note']", "The ogre")
    gm.set("input[data-do='play.advantage']", 1).press("[data-fold=advantage]")
    gm.set("[data-option=contest]", "on").press("[data-do='play.restore']")
    gm.click("form[data-do='play.damage']", amount="999", blow="drain")
    gm.set("input[data-do='play.countdown']", 2)
    table({LIN: {"statuses": (Status(Condition.FEAR, rounds=2),)}}).open(LIN).set(
        "input[data-do='play.rounds']", 3
    )
    table().open(LIN, "sheet").press("[data-do='editor.start_from'][data-value=hex]")
    unstarted = table(active=None, round=0).open(LIN).set("#hp", 0)
    unstarted.press("[data-value=death_save]").enter(60).resolve()
    gm.press("[data-value=stabilise]").open(GOBLIN, "dice").press("[data-value=movement]").resolve()
    gm.open(GOBLIN, "turn")
    for field, value in {"side": "others", "pace": "approach", "reacted": "on"}.items():
        gm.set(control(field), value)
    gm.set(control("turn.actions"), 2).set("[name=initiative]", 1)
    gm.set("input[data-do='opened.reorder']", 2).press("[data-do='opened.give_turn']")
    for tie in commands.Tie:
        gm.set(f"[data-tie={tie}]", 8)
    gm.open(GOBLIN, "sheet").set("[name='stats.speed']", 9).press(
        "#clone", "[data-do='opened.remove']"
    )
    gm.resolve()


def run_the_fight(table):
    gm = table().open(LIN, "share").press("[data-do='opened.share']")
    gm.set("#opened-code", gm.host.clipboard)
    gm = table().next_turn().press("#tab-fight").set("[name=round]", 3).set("[name=name]", "Bridge")
    gm.set("[name=notes]", "Fog").set("[name=lethal]", "").set("[name=columns]", 30)
    gm.set("[name=rows]", 20).press("[data-fold=rulings]").set("[name=stance_break]", 5)
    gm.press("#panel [data-do=end]").open(LIN, "share").press("[data-do='opened.keep']", "#tab-add")
    gm.set("[name=side]", "others").set("input[data-do='joining.count']", 2)
    gm.press("[data-do='joining.saved']", "#tab-start", "[data-value=party]", "#start").resolve()


def furnish_the_room(table):
    gm = table().press(".door").open(GOBLIN).set("[name=hidden]", "on").press("#edit-map")
    gm.act(gm.one(".canvas")["data-stroke"], points="100 100 300 100")
    gm.act(gm.one(".fight-board [type=file]")["data-do"], Upload("cave.png", b"400 240"))
    gm.press("#painting-done", ".door")


def follow_the_tokens(open_tab):
    game = Game([TabletopToken("lin", LIN, 1, 1, 1, 1)])
    open_tab("#/d2/table/example", tabletop=game.seat()).change("#tokens-places", "on")


def test_every_command_and_option(table, open_tab, applied):
    follow_the_tokens(open_tab)
    for script in (
        declare_everything,
        move_about,
        edit_a_combatant,
        run_the_fight,
        furnish_the_room,
    ):
        script(table)
    kinds = {*get_args(commands.Command), *get_args(edits.AnyEdit), *OPTIONS}
    wanted = kinds | {(kind, field.name) for kind in kinds for field in fields(kind)}
    # A made-up technique is not kept, so it has no notes.
    unused = {(Technique, "notes")}
    # Only a sheet attacks by `Make`; the table declares the whole move.
    unused |= {(edits.Make, name) for name in ("spend", "weapon", "on_self", "metres")}
    # Only a seat acts unaware.
    unused |= {(commands.Act, "unaware"), (commands.NextTurn, "unaware")}
    assert wanted - set(used(tuple(applied))) == unused


def prepared(table, move):
    """Lin Shuang, able to pay for anything, with what no overruling stands in for."""
    gm = table({LIN: {"stats": Stats(*[40] * 6)}})
    if move == "struggle":
        gm.open(GOBLIN, "turn").set("[data-tie=holding]", 1)
    elif move == "bandage":
        gm.open(LIN).click("form[data-do='play.add_condition']", condition="bleeding")
    elif move == "rescue":
        gm.open("Bai Lu").set("#hp", 0)
    return gm.press("#tab-act")


@pytest.mark.parametrize("move", [*MOVES, "technique.1"])
def test_every_move(table, applied, move):
    gm = prepared(table, move).move(move)
    if move == "dash":
        gm.point(11, 4)
    if gm.all("#overrule"):
        gm.press("#overrule")
    gm.resolve()
    assert applied[-1].move == move
