"""A sheet counts a turn as the table does, but only for a player who marks its start."""

import pytest
from msgspec.structs import replace

from touban.d2.fight.commands import Act
from touban.d2.fight.perform import perform
from touban.d2.samples.fight import example_fight
from touban.d2.statuses.states import Condition
from touban.d2.turn import OwnTurn
from touban.dice.rolls import run
from touban.link.d2.update_codes import write_update
from touban.link.d2.updates import update_of
from touban.saves.kinds.d2_character import KIND
from touban.text import translator

START, END, ATTACK = "[data-value=start_turn]", "[data-value=end_turn]", "[data-job=attack]"


@pytest.fixture
def sheet(open_tab):
    return open_tab("#/d2/example").click("[data-fold=moves]")


def character(tab):
    return tab.app.screen.document.value


def barred(tab, selector=ATTACK):
    return tab.one(selector).has_attr("disabled")


def test_nothing_is_refused_to_a_player_who_marks_no_turns(sheet):
    for press in ATTACK, ATTACK, "#breather", ATTACK, END, ATTACK:
        assert not sheet.click(press).alert
    assert not sheet.all("#stop-counting")


def test_a_marked_turn_has_one_action_which_undo_or_the_next_turn_gives_back(sheet):
    assert "1 action" in sheet.click(START).text("#d2-turn")
    assert barred(sheet.click(ATTACK).reload()) and "no action left" in sheet.text(ATTACK)
    assert sheet.all(".notice [data-do='frame.copy']") and not barred(sheet, "[data-job=defend]")
    assert not barred(sheet.click("#undo"))
    assert not barred(sheet.click(ATTACK).click(START))


def test_a_full_attack_gives_two(sheet):
    sheet.click(START).click("[data-move=full_attack] button")
    assert not barred(sheet.click(ATTACK)) and barred(sheet.click(ATTACK))


def test_between_marked_turns_there_is_one_reaction(sheet):
    strike = "[data-move=opportunity] [data-do='play.use']"
    assert barred(sheet.click(START).click(END))
    assert not sheet.click(strike).all(strike)
    assert sheet.click(START).all(strike)


@pytest.mark.parametrize("end", ["play.stop_counting", "play.leave_fight", "play.restore"])
def test_the_count_can_be_ended(sheet, end):
    sheet.click(START).click(ATTACK).click(f"[data-do='{end}']")
    assert not barred(sheet.click(ATTACK))


def test_a_card_from_the_table_never_leaves_the_sheet_refusing(sheet):
    fight = example_fight(translator("en"))
    rested = run(perform(fight, Act(fight.active, "breather")), None).state
    sheet.click(START).click(ATTACK).paste(write_update(update_of(rested, "fight", 1)))
    assert not barred(sheet.click(ATTACK).click("#breather"))


def test_metres_are_counted_and_a_charge_gains_a_die_for_every_five(sheet):
    sheet.act("play.step", value="movement").change("#total-move", "7").click("#apply")
    sheet.click(START).click("[data-move=full_move] button").click("form.fight-walk", metres="50")
    assert sheet.one("[data-metres-left]")["data-metres-left"] == "24"
    assert "of movement left" in sheet.click("form.fight-walk", metres="25").alert
    assert "[[47d2" in sheet.click("[data-move=charge] [data-do='play.use']").host.clipboard
    assert character(sheet).layers(Condition.OVEREXTENDED) == 5


def test_a_charge_takes_its_metres_from_a_box_when_none_are_counted(sheet):
    sheet.change("[name=run_up]", "２０").click("[data-move=charge] [data-do='play.use']")
    assert "[[41d2" in sheet.host.clipboard and sheet.one("[name=run_up]")["value"] == ""
    assert character(sheet).layers(Condition.OVEREXTENDED) == 2


@pytest.mark.parametrize(("press", "off_balance"), [("roll", 1), ("use", 0)])
def test_a_whirl_has_its_d4_and_takes_the_turn(sheet, press, off_balance):
    sheet.change("[data-do='play.hold_weapon'][data-weapon='1']", "on").click(START)
    assert "1d4" in sheet.text("[data-move=whirl] [data-macro]")
    sheet.app.dice = lambda roll: roll.dice.lowest
    assert barred(sheet.click(f"[data-move=whirl] [data-do='play.{press}']"))
    after = character(sheet)
    assert (after.spent.physical, after.layers(Condition.OFF_BALANCE)) == (6, off_balance)


def test_a_sheets_count_stays_out_of_the_table_that_it_is_sent_to(sheet):
    code = sheet.click(START).click(ATTACK).click("[data-do='sharing.code']").host.clipboard
    for address in "#/d2/table/example", "#/d2/table":
        gm = sheet.visit(address)
        gm = gm.click("#new") if gm.all("#new") else gm
        assert not gm.paste(code).alert
        assert {e.character.own_turn for e in gm.app.screen.fight.encounter.combatants} == {
            OwnTurn()
        }


def test_a_breather_saved_by_version_2_still_fills_the_turn(sheet):
    old = KIND.read_value(b'{"own_turn": {"open": true, "spent_on": "breather"}}', 2)
    made = sheet.app.library.create(KIND, replace(character(sheet), own_turn=old.own_turn))
    assert "Take a breather" in sheet.visit(f"#/d2/sheet/{made.id}").text(ATTACK)
