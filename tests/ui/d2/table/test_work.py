"""What the GM has begun is kept, and lands on the combatant that it was meant for."""

import pytest
from msgspec.structs import replace

from tests.ui.d2.table.conftest import Gm
from touban.d2.statuses.states import Condition, Status
from touban.saves.codes import write_code
from touban.saves.kinds.d2_character import KIND

LIN, GOBLIN = "Lin Shuang", "Goblin 1"


def totals(gm):
    return [each["value"] for each in gm.all(".steps input") if each["value"]]


def away_and_back(gm):
    address = str(gm.app.address)
    return Gm(gm.visit("#/d2/rules").visit(address).reload())


def test_a_declared_move_survives_another_panel_back_and_a_reload(gm):
    gm.target(GOBLIN).press("#drawer-spend").set("input[data-field='spend.precision']", 2)
    gm.enter(40, 20).open("Ogre", "turn")
    gm = away_and_back(gm)
    assert gm.text("#opened-head h2") == "Ogre"
    gm.press("#tab-act")
    assert (totals(gm), gm.pools()[0], gm.text("#cost")) == (
        ["40", "20"],
        "26d2",
        "Costs 2 Precision",
    )


def test_an_interrupted_move_keeps_its_totals_across_a_reload(gm):
    gm = away_and_back(gm.target(GOBLIN).enter(40).actor(GOBLIN))
    assert totals(gm) == []
    assert totals(gm.press("#back")) == ["40"]


def test_initiative_totals_survive_a_look_at_a_combatant(table):
    cast = tuple(replace(each, initiative=None) for each in table().encounter.combatants)
    gm = table(active=None, round=0, combatants=cast).press("#ready", "#start").enter(30)
    assert totals(away_and_back(gm.open("Ogre")).press("#tab-dice")) == ["30"]


def test_declared_points_end_with_the_fight(gm):
    gm.target(GOBLIN).press("#drawer-spend").set("input[data-field='spend.precision']", 2)
    assert not gm.press("#tab-fight", "#panel [data-do=end]", "#tab-act").all("#cost")


def test_a_declared_technique_does_not_become_its_neighbour(gm):
    gm.move("technique.0").open(LIN, "sheet").press("[data-do='editor.remove'][data-at=techniques]")
    assert gm.press("#tab-act").text("#moves [aria-pressed=true]") == "Plain attack"


def test_two_of_one_name_are_two_rollers(gm):
    goblin = gm[GOBLIN].id
    gm.open(GOBLIN, "sheet").set("#panel [name=name]", LIN).press(f"#row-{goblin} .fight-aim")
    assert len(gm.all(".resolver [data-macro]")) == 2
    gm.press("#roll-npcs")
    assert gm.one("#total-hit\\.c1")["value"] == ""
    assert gm.one(f"#total-evasion\\.c{goblin}")["value"]


def test_her_own_code_leaves_her_held(gm):
    sheet = replace(gm[LIN].character, hp_lost=5)
    gm.open(GOBLIN, "turn").set("[data-tie=holding]", gm[LIN].id)
    gm.open(LIN, "share").set("#opened-code", write_code(KIND, sheet))
    assert (gm[LIN].character.hp, gm[LIN].character.layers(Condition.HELD)) == (115, 1)
    assert gm[GOBLIN].holding == gm[LIN].id


def test_someone_elses_code_asks_first(gm):
    before, code = gm.encounter, write_code(KIND, replace(gm[LIN].character, name="Mei"))
    gm.open(LIN, "share").set("#opened-code", code)
    assert gm.encounter == before
    assert not gm.open(GOBLIN, "share").all("#take-stranger")
    assert gm.open(LIN, "share").press("#take-stranger")["Mei"].id == 1


def test_a_control_drawn_for_one_who_has_left_changes_nobody_else(gm, open_tab):
    controls = gm.open("Ogre").all("#hp, [data-do='opened.remove'], [data-do='play.restore']")
    Gm(open_tab(str(gm.app.address), gm.storage)).open("Ogre").press("[data-do='opened.remove']")
    gm.app.library.refresh()
    before = gm.encounter
    for control in controls:
        assert "Things have changed" in gm.send(control, {"value": "5"}).alert
    assert gm.encounter == before and len(controls) == 3


def test_the_combatant_in_view_stays_when_the_turn_passes_elsewhere(gm, open_tab):
    gm.press("#tab-combatant")
    Gm(open_tab(str(gm.app.address), gm.storage)).next_turn()
    gm.app.library.refresh()
    gm.redraw()
    assert (gm.encounter.active, gm.set("#hp", 5)[LIN].character.hp) == (gm[GOBLIN].id, 5)


@pytest.mark.parametrize(
    "aside",
    [
        lambda gm: gm.set(".fight-title input", "Bridge"),
        lambda gm: gm.open("Ogre").set("#hp", "-5"),
        lambda gm: gm.open("Ogre").press("[data-do='opened.remove']"),
        lambda gm: gm.press("#tab-add", "[data-do='joining.starter']"),
        lambda gm: gm.drag("Ogre", 1, 0),
    ],
)
def test_initiative_totals_survive_a_change_made_meanwhile(table, aside):
    cast = tuple(replace(each, initiative=None) for each in table().encounter.combatants)
    gm = table(active=None, round=0, combatants=cast).press("#ready", "#start").enter(30)
    before = gm.encounter
    assert totals(aside(gm).press("#tab-dice")) == ["30"] and gm.encounter != before


def test_a_turn_that_waited_for_dice_does_not_pass_after_it_was_given_away(table):
    gm = table({GOBLIN: {"statuses": (Status(Condition.BLEEDING),)}}).press("#next-turn")
    gm.open("Ogre", "turn").press("[data-do='opened.give_turn']")
    assert gm.encounter.active == gm["Ogre"].id and not gm.all("#tab-dice")


def test_a_signed_number_is_a_change_in_every_box_that_counts(gm):
    before = gm.open(LIN, "turn")[LIN]
    after = gm.set("[name=initiative]", "+2").set("[name='turn.actions']", "+1")[LIN]
    assert (after.initiative, after.turn.actions) == (before.initiative + 2, 2)
    gm.open(LIN, "sheet").set("[name=quantity]", "＋２")
    assert gm[LIN].character.inventory[0].quantity == 5
    gm.open(LIN).click("#add-condition", condition="injury")
    assert gm.set("input[data-do='play.layers']", "+2")[LIN].character.layers(Condition.INJURY) == 3


def test_typed_totals_outlast_a_renaming(gm):
    gm.target(GOBLIN).enter(40, 20)
    for old, new in (GOBLIN, "Snik"), (LIN, GOBLIN):
        gm.open(old, "sheet").set("#panel [name=name]", new)
    assert totals(gm.press("#tab-act")) == ["40", "20"]


def test_a_typed_total_does_not_pass_to_a_namesake(gm):
    other = gm["Goblin 2"].id
    gm.open("Goblin 2", "sheet").set("#panel [name=name]", GOBLIN).press("#tab-act")
    gm.target(GOBLIN).enter(40, 20).press(f"#row-{other} .fight-aim")
    assert "20" not in totals(gm)


def test_a_typed_total_does_not_pass_to_one_who_gets_an_undone_id(table):
    gm = table(combatants=(), active=None, round=0, grid=False).press("#tab-add")
    gm.click("#quick-npc", npc="Mei", role="player").click("#quick-npc", npc="Rat", role="npc")
    assert totals(gm.press("#tab-act").enter(9, 7)) == ["9", "7"]
    gm.press("#undo", "#tab-add").click("#quick-npc", npc="Wolf", role="npc")
    assert "7" not in totals(gm.press("#tab-act"))
