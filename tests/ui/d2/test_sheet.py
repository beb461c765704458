import json

import pytest
from msgspec.structs import fields

from touban.d2 import gear
from touban.d2.character import Character
from touban.d2.statuses.states import Condition
from touban.macros.platforms import PLATFORMS
from touban.saves.codes import read_code
from touban.ui.d2.editor import FORMS

FIREBALL = "[data-do='play.use'][data-value='technique.0']"


@pytest.fixture
def sheet(open_tab):
    """Vitality 12, physical 22, magic 15, precision 24, speed 20; a sword of 15, armour of 10."""
    return open_tab("#/d2/example")


def pool(tab, check):
    return tab.text(f"[data-roll={check}] .big")


def value(tab, selector):
    return tab.one(selector)["value"]


def declare(tab, stat, points):
    return tab.change(f"input[data-do='play.declare'][data-stat={stat}]", points)


def test_the_example_shows_its_pools_and_a_macro_for_every_platform(sheet):
    assert [pool(sheet, each) for each in ("hit", "physical_damage", "physical_defence")] == [
        "24d2",
        "37d2",
        "32d2",
    ]
    assert {each["data-macro"] for each in sheet.all("[data-macro]")} == set(PLATFORMS)


def test_a_pool_opens_to_its_reasons(sheet):
    sheet.click("[data-fold=pools]").click("[data-roll=physical_damage] summary")
    assert sheet.text("[data-roll=physical_damage] .reasons") == "Physical+22 Longsword+15"


def test_a_new_character_is_filled_in_and_survives_a_reload(open_tab):
    tab = open_tab("#/d2").click("#new")
    tab.change("[name=name]", '阿傑 "鐵拳" <b>林</b>').change("[name='stats.precision']", " ３０ ")
    tab = tab.reload()
    assert (tab.text("h1"), pool(tab, "hit")) == ('阿傑 "鐵拳" <b>林</b>', "30d2")


@pytest.mark.parametrize("typed", ["many", "-1", "2.5", "99999", ""])
def test_a_bad_stat_names_its_field_and_changes_nothing(sheet, typed):
    sheet.change("[name='stats.precision']", typed)
    assert sheet.alert.startswith("Precision: ")
    assert pool(sheet, "hit") == "24d2"


def test_declared_points_join_the_pool_and_are_spent_only_when_paid(sheet):
    declare(sheet, "physical", "3").click("[data-fold=pools]")
    assert (pool(sheet, "physical_damage"), pool(sheet, "magic_damage")) == ("40d2", "15d2")
    assert "40d2" in sheet.text("[data-roll=physical_damage] [data-macro]")
    assert value(sheet, "#left-physical") == "22"
    sheet.click("#pay")
    assert (value(sheet, "#left-physical"), pool(sheet, "physical_damage")) == ("19", "37d2")
    assert value(sheet.click("#undo"), "#left-physical") == "22"


def test_more_than_the_reserve_cannot_be_declared(sheet):
    assert declare(sheet, "magic", "16").alert.startswith("Magic: ")


def test_a_fatal_cost_in_vitality_is_warned_of(sheet):
    assert "0 HP" not in declare(sheet, "vitality", "11").text("#d2-reserves")
    assert "0 HP" in declare(sheet, "vitality", "12").text("#d2-reserves")


def test_a_breather_gives_what_its_preview_says(sheet):
    sheet.change("#left-magic", "0")
    assert sheet.text("#breather-preview") == "Restores 82%: 13 Magic."
    assert value(sheet.click("#breather"), "#left-magic") == "13"


def test_a_technique_is_paid_for_until_its_reserve_runs_out(sheet):
    sheet.change("#left-magic", "5").click(FIREBALL)
    assert value(sheet, "#left-magic") == "2"
    assert sheet.one(FIREBALL).has_attr("disabled")


def test_a_technique_takes_only_the_declared_points_that_buy_it_dice(sheet):
    declare(declare(sheet, "physical", "2"), "precision", "1").click(FIREBALL)
    left = [value(sheet, f"#left-{stat}") for stat in ("physical", "magic", "precision")]
    assert left == ["22", "12", "23"]


def test_getting_vitality_back_does_not_raise_the_fallen(sheet):
    sheet.change("#left-vitality", "10").change("#hp", "0").change("#left-vitality", "12")
    assert (value(sheet, "#hp"), sheet.one("[data-life]")["data-life"]) == ("0", "dying")


@pytest.mark.parametrize(
    ("blow", "amount", "wounds"),
    [("sharp", 7, ["bleeding"]), ("none", 41, ["injury", "bleeding"]), ("woundless", 41, [])],
)
def test_damage_wounds_by_its_kind(sheet, blow, amount, wounds):
    sheet.click("form[data-do='play.damage']", amount=amount, blow=blow)
    assert value(sheet, "#hp") == str(120 - amount)
    assert [each["data-condition"] for each in sheet.all("li[data-condition]")] == wounds
    assert value(sheet.click("[data-do='play.heal']", amount="+5"), "#hp") == str(125 - amount)


def test_bleeding_asks_for_its_total_and_previews_it(sheet):
    sheet.act("play.add_condition", condition="bleeding").click("[data-value=start_turn]")
    assert "2 to 4" in sheet.change("#total-bleeding", "9").alert
    assert "117 of 120" in sheet.change("#total-bleeding", "3").text(".preview")
    assert value(sheet, "#hp") == "120"
    assert value(sheet.click("#apply"), "#hp") == "117"


def test_death_saves_are_tallied(sheet):
    sheet.change("#hp", "0").click("[data-value=death_save]").change("#total-death", "50")
    assert "Successes: 1" in sheet.click("#apply").text("#d2-dying")
    assert value(sheet.change("[name='stats.vitality']", "20"), "#hp") == "0"
    assert sheet.click("[data-value=stabilise]").one("[data-life]")["data-life"] == "stable"


def test_a_falling_object_asks_for_its_dice(sheet):
    sheet.click("[data-fold=fall]").click("form[data-do='play.fall']", metres="30", kilograms="50")
    assert value(sheet.change("#total-fall", "37").click("#apply"), "#hp") == "83"


def test_the_movement_die_is_kept_until_the_fight_is_over(sheet):
    sheet.click("[data-fold=pools]").click("[data-value=movement]").change(
        "#total-move", "7"
    ).click("#apply")
    assert sheet.text("#d2-movement .big") == "37 m"
    assert sheet.click("[data-do='play.leave_fight']").text("#d2-movement .big") == "30+1d20 m"


@pytest.mark.parametrize("condition", Condition)
def test_every_condition_can_be_added_and_removed(sheet, condition):
    assert sheet.all(f"#new-condition [value={condition}]")
    sheet.click("#add-condition", condition=condition).click(f"#status-{condition} .quiet")
    assert not sheet.all("li[data-condition]")


def test_a_condition_can_be_set_aside_for_a_roll(sheet):
    assert pool(sheet.click("#add-condition", condition="blind"), "physical_damage") == "12d2"
    assert pool(sheet.change("[name=applies]", ""), "physical_damage") == "37d2"


def test_stance_advantage_and_shield_reach_the_pools(sheet):
    assert "light weapon" in sheet.click("[data-value=evade]").alert
    sheet.change("[data-do='play.hold_shield']", "on").click("[data-value=parry]")
    assert pool(sheet, "physical_defence") == "45d2"
    assert pool(sheet.change("input[data-do='play.advantage']", "−2"), "hit") == "24d2 worst of 3"
    sheet.click("[data-fold=advantage]").change("[data-option=contest]", "on")
    assert pool(sheet, "contest") == "22d2 worst of 3"


def test_moves_give_their_cost_or_the_reason_against_them(sheet):
    sheet.click("[data-fold=moves]")
    assert "Needs a shield" in sheet.text("[data-move=shield_bash]")
    assert value(sheet.click("[data-move=uppercut] button"), "#left-physical") == "16"


def test_gear_is_added_edited_and_removed(sheet):
    sheet.click("[data-value=edit]").click("[data-do='editor.remove'][data-at=weapons]")
    sheet.click("#editor-add-weapons")
    for name, typed in {"dice": "35", "breaks": "1", "grams": "60.5"}.items():
        sheet.change(f"[data-at='weapons.#3'][name={name}]", typed)
    assert "steps of 0.01" in sheet.change("[data-at='weapons.#3'][name=reach_cm]", "1/3").alert
    sheet.click("[data-value=play]")
    assert pool(sheet, "physical_damage") == "52d2+5"
    assert "72.2 of 112 kg" in sheet.text("#load")
    assert "Over half" in sheet.text("#d2-gear")


@pytest.mark.parametrize(
    ("form", "record"),
    [
        ("weapons", gear.Weapon),
        ("shield", gear.Shield),
        ("techniques", gear.Technique),
        ("inventory", gear.Item),
        ("adjustments", gear.Adjustment),
    ],
)
def test_the_editor_reaches_every_stored_field(form, record):
    edited = {field.path.partition(".")[0] for field in FORMS[form]}
    assert edited == {field.name for field in fields(record)} - {"id", "riders"}


def test_a_sheet_leaves_as_a_file_or_a_code(sheet):
    sheet.change("#hp", "100").click("[data-do='sharing.export']").click("[data-do='sharing.code']")
    ((name, content),) = sheet.host.downloads
    assert name.startswith("Lin Shuang")
    assert '"hp_lost": 20' in json.dumps(json.loads(content))
    _, character = read_code(sheet.host.clipboard)
    assert isinstance(character, Character)
    assert character.hp == 100


def test_recovering_fully_clears_harm(sheet):
    sheet.change("#left-vitality", "10").change("#hp", "0").click("[data-do='play.restore']")
    assert (value(sheet, "#hp"), sheet.all("li[data-condition], [data-life]")) == ("120", [])


def test_a_missing_character_says_so(open_tab):
    assert open_tab("#/d2/sheet/nobody").alert


def test_lowering_vitality_below_the_wounds_fells_the_character(open_tab):
    tab = open_tab("#/d2/example").change("#hp", "20").change("[name='stats.vitality']", "9")
    assert (tab.one("#hp")["value"], tab.one("[data-life]")["data-life"]) == ("0", "dying")


def test_the_held_are_offered_a_struggle(open_tab):
    tab = open_tab("#/d2/example").click("#add-condition", condition="held")
    assert "22d2" in tab.click("[data-fold=moves]").text("[data-move=struggle] [data-macro]")


def test_an_indirect_technique_is_not_charged_for_dice_that_it_cannot_buy(open_tab):
    tab = open_tab("#/d2/example").click("[data-value=edit]")
    tab.click("[data-do='editor.open'][data-at='techniques.#0']")
    tab.change("[name=direct][data-at='techniques.#0']", "").click("[data-value=play]")
    tab.act("play.declare", stat="magic", value=5)
    assert "3 Magic" in tab.text(f"{FIREBALL} + [data-macro]")


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(("choice", "dice"), [(None, "37d2"), ("replace", "15d2")])
def test_table_settings_travel_with_a_character_and_wait_to_be_chosen(
    open_tab, as_file, choice, dice
):
    sender = open_tab("#/d2/settings").change("[name=gear_replaces_stat]", "True")
    sender.visit("#/d2/example").click("[data-do='sharing.export']").click(
        "[data-do='sharing.code']"
    )
    sent = sender.host.downloads[0][1].decode() if as_file else sender.host.clipboard
    tab = open_tab("#/data").act("importer.paste", value=sent)
    assert "d2 table settings" in tab.text("#clashes")
    if choice:
        tab.click(f"#clashes [data-value={choice}]")
    (entry,) = tab.click("#apply").app.library.entries("d2_character")
    # Physical 22 and a sword of 15 dice
    assert dice in tab.visit(f"#/d2/sheet/{entry.id}").text("[data-roll=physical_damage]")


def test_one_press_pays_what_the_copied_macro_says_once(sheet):
    declare(sheet, "magic", "2")
    assert "−5 Magic" in sheet.text(FIREBALL)
    shown = sheet.one(f"{FIREBALL} + [data-macro]").get_text()
    assert sheet.click(FIREBALL).host.clipboard == shown
    assert "5 Magic" in shown
    sheet.host.clipboard = ""
    assert sheet.click(".notice [data-do='frame.copy']").host.clipboard == shown
    assert value(sheet.reload(), "#left-magic") == "10"
    assert not sheet.reload().all("#pay")
    assert value(sheet.click("#undo"), "#left-magic") == "15"


def test_a_plain_attack_leaves_nothing_to_undo(sheet):
    assert "[[37d2" in sheet.click("[data-job=attack]").host.clipboard
    assert sheet.one("#undo").has_attr("disabled")


def test_a_refused_macro_is_not_paid_for(sheet):
    sheet.click("[data-value=edit]").change("[name=role]", "npc").click("[data-value=play]")
    assert "bot" in sheet.change("#platform", "sealdice").click(FIREBALL).alert
    assert (value(sheet, "#left-magic"), sheet.host.clipboard) == ("15", "")


@pytest.mark.parametrize(("goes_to", "dice"), [("guard", (22, 35)), ("dodge", (25, 32))])
def test_a_defence_pays_for_the_dice_that_it_adds(sheet, goes_to, dice):
    declare(declare(sheet, "physical", "3"), "magic", "2").click(f"[data-value={goes_to}]")
    macro = sheet.click("[data-job=defend]").host.clipboard
    assert macro.index(f"[[{dice[0]}d2") < macro.index(f"[[{dice[1]}d2")
    assert (value(sheet, "#left-physical"), value(sheet, "#left-magic")) == ("19", "13")


def test_a_single_pool_pays_too(sheet):
    declare(sheet, "precision", "4").click("[data-fold=pools]")
    assert "[[28d2" in sheet.click("[data-roll=hit] [data-do='play.use']").host.clipboard
    assert (value(sheet, "#left-precision"), pool(sheet, "hit")) == ("20", "24d2")


def test_an_action_rolled_here_is_paid_for_and_shows_its_totals(sheet):
    sheet.click("[data-do='play.roll'][data-value='technique.0']")
    hit, damage, _ = (int(each.get_text().split()[-1]) for each in sheet.all(".headline"))
    assert (24 <= hit <= 48, 18 <= damage <= 36, value(sheet, "#left-magic")) == (True, True, "12")
    assert sheet.reload().text(".d2-news") == sheet.text(".d2-news")


def test_points_and_totals_survive_a_reload_and_back(sheet):
    declare(sheet, "physical", "3").act("play.add_condition", condition="bleeding")
    sheet.click("[data-value=start_turn]").change("#total-bleeding", "3")
    tab = sheet.visit("#/d2").visit("#/d2/example").reload()
    assert (pool(tab, "physical_damage"), value(tab, "#total-bleeding")) == ("40d2", "3")


@pytest.mark.parametrize("end", ["play.leave_fight", "play.restore"])
def test_points_and_ticks_end_with_the_fight(sheet, end):
    declare(sheet, "physical", "3").change("input[data-do='play.advantage']", "1")
    sheet.click("[data-fold=advantage]").change("[data-option=contest]", "on")
    sheet.click(f"[data-do='{end}']").change("input[data-do='play.advantage']", "1")
    assert (pool(sheet, "physical_damage"), pool(sheet, "contest")) == ("37d2", "22d2")


@pytest.mark.parametrize(("typed", "hp"), [("+5", 105), ("＋５", 105), ("−5", 95), ("+99", 120)])
def test_a_signed_number_changes_hp(sheet, typed, hp):
    assert sheet.change("#hp", "100").change("#hp", typed).one("[data-hp]")["data-hp"] == str(hp)


def test_a_signed_number_changes_a_reserve(sheet):
    assert (
        value(sheet.change("#left-magic", "-4").change("#left-magic", "+1"), "#left-magic") == "12"
    )


def test_halved_movement_halves_the_die_too(sheet):
    sheet.change("[name='stats.speed']", "18").click("[data-value=parry]")
    assert sheet.text("#d2-movement .big") == "(27 + 1d18) / 2 m"


def test_a_blind_attack_starts_with_its_d100(sheet):
    sheet.click("#add-condition", condition="blind").click("[data-job=attack]")
    assert sheet.host.clipboard.index("1d100") < sheet.host.clipboard.index("24d2")


def test_an_aim_adds_nothing_to_a_sword(sheet):
    sheet.click("#add-condition", condition="aimed").click("[data-job=attack]")
    assert pool(sheet, "hit") == "24d2"
    assert "[[24d2" in sheet.host.clipboard


def test_the_held_are_refused_a_breather(sheet):
    assert sheet.click("#add-condition", condition="held").one("#breather").has_attr("disabled")


def test_a_turn_brings_one_death_save_and_healing_calls_it_off(sheet):
    sheet.change("#hp", "0").click("[data-value=death_save]").change("#total-death", "50")
    assert not sheet.click("#apply").all("[data-value=death_save]")
    sheet.click("[data-value=end_turn]").click("[data-value=death_save]").change("#hp", "5")
    assert not sheet.all("#total-death")


def test_a_whole_turn_move_is_made_from_the_list(sheet):
    sheet.click("[data-fold=moves]").click("[data-move=full_defence] button")
    assert pool(sheet, "physical_defence") == "37d2"
    assert pool(sheet.click("[data-value=start_turn]"), "physical_defence") == "32d2"


def test_a_breather_bars_the_spinning_guard_until_the_next_turn(sheet):
    sheet.click("[data-fold=moves]").click("[data-value=start_turn]").click("#breather")
    assert not sheet.click("[data-value=end_turn]").all("[data-do='play.spin']")
    sheet.click("[data-value=start_turn]").click("[data-do='play.spin']")
    assert value(sheet, "#left-physical") == "17"


def test_a_dice_box_takes_the_notation(sheet):
    sheet.click("[data-value=edit]").click("[data-at='weapons.#0']")
    sheet.change("[data-at='weapons.#0'][name=dice]", "20d2")
    assert pool(sheet.click("[data-value=play]"), "physical_damage") == "42d2"


def test_of_several_weapons_one_is_open_at_a_time(sheet):
    sheet.click("[data-do=tab][data-value=edit]")
    assert not sheet.all("#editor-weapons input") and "15d2" in sheet.text("#editor-weapons")
    sheet.click("#editor-weapons [data-do='editor.open']")
    assert [each["value"] for each in sheet.all("#editor-weapons [name=dice]")] == ["15"]


def test_an_item_is_known_by_its_id_after_the_one_above_it_is_removed(sheet):
    sheet.click("[data-do=tab][data-value=edit]")
    rope = sheet.all("#editor-inventory [name=quantity]")[1]
    sheet.click("#editor-inventory [data-do='editor.remove']").send(rope, {"value": 9})
    assert [each.quantity for each in sheet.app.screen.document.value.inventory] == [9]


def test_the_advice_to_keep_a_file_stays_closed_after_a_reload(sheet):
    sheet.host.web_address, sheet.storage.lasting = "https://example.org/", False
    for hp in range(90, 96):
        sheet.change("#hp", hp)
    assert sheet.visit("#/d2/example").all("#advice [role=status]")
    again = sheet.click("#advice [data-do='frame.dismiss_advice']").reload()
    again.host.web_address = sheet.host.web_address
    assert again.app.library.needs_file and not again.redraw().all("#advice")


def test_paper_says_what_the_screen_keeps_under_edit(sheet):
    sheet.click("[data-value=edit]").click("[data-do='editor.start_from'][data-value=hex]")
    sheet.change("[data-option=prone]", "on").change("[data-field=immune_to_own]", "Rust")
    sheet.click("#editor-add-adjustments").change("#editor-adjustments [name=dice]", "2")
    printed = sheet.click("[data-value=play]").text("#d2-on-paper")
    for words in "Restores 82%", "2d2 HP lost each turn", "Every pool +2d2", "Prone, Rust":
        assert words in printed


def test_only_those_who_make_death_saves_are_left_dying_by_a_change_of_role(sheet):
    sheet.change("#hp", "0")
    for role, life in ("npc", "out"), ("player", "dying"):
        sheet.click("[data-value=edit]").change("[name=role]", role).click("[data-value=play]")
        assert sheet.one("[data-life]")["data-life"] == life
