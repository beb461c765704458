from msgspec.structs import replace

from tests.bench.effort_kq_setup import TABLE, chat_of_builds
from tests.kq.game.casebook import stage
from touban.d2.character import Character
from touban.kq.build import Build, Grade
from touban.kq.game.state import Area, Game, Trap
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.saves.codes import write_code
from touban.saves.kinds import d2_character, kq_character
from touban.text import verbatim
from touban.ui.forms.form import Upload


def test_a_pasted_table_waits_through_a_reload_and_is_one_step_to_undo(empty):
    blank = empty.game
    tab = empty.paste(TABLE).reload()
    assert (len(tab.all("#planned-areas li")), empty.game) == (12, blank)
    assert len(tab.click("#use-map").all(".area")) == 12
    assert tab.act("frame.undo").app.screen.document.value == blank


def test_bad_cells_are_listed_beside_the_text_and_unknown_loot_can_be_made(empty):
    empty.change("#pasted-map", "Area,Exits,Loot\nA,B,Rope\nB,C,")
    assert [each.get_text()[:12] for each in empty.all("#map-problems li")] == [
        "Row 2, Loot:",
        "Row 3, Exits",
    ]
    empty.change("#pasted-map", "Area,Exits,Loot\nA,B,Rope\nB,,").click("#invent-items")
    empty.click("#use-map")
    assert empty.area("A").things[0].item.name == empty.game.templates[-1].name == "Rope"


def test_the_exported_map_imports_to_the_same_map(console):
    areas = console.game.areas
    console.click("#tab-map").click("#unfold-whole-map").click("#map-xlsx")
    name, content, *_ = console.host.downloads[-1]
    console.act("frame.receive", Upload(name, content)).click("#use-map")
    assert console.game.areas == areas


def test_an_exported_map_names_the_areas_that_its_rows_hold_only_part_of(empty):
    empty.change("#pasted-map", "Area,Exits,Loot\nA,B,Rope\nB,C,Rope\nC,D,Rope\nD,,Rope")
    empty.click("#invent-items").click("#use-map").click("#unfold-whole-map").click("#map-xlsx")
    assert "only part" not in empty.text(".notice")
    game, (a, b, c, d) = empty.game, empty.game.areas
    heavy = replace(d.things[0], item=replace(d.things[0].item, weight=900))
    areas = a, replace(b, traps=(Trap(game.last_id + 1),)), c, replace(d, things=(heavy,))
    changed = replace(game, areas=areas, last_id=game.last_id + 1)
    empty.app.screen.document.commit(changed, verbatim("Edit"))
    assert "only part of B, D: traps" in empty.redraw().click("#map-xlsx").text(".notice")


def test_the_talents_of_a_crowd_are_rolled_for_the_gm(empty):
    empty.click("#ready-station").click("#use-map")
    rows = "".join(f"Guest {number},3,3,3,2,2,d5\n" for number in range(41))
    empty.paste("Name,Strength,Agility,Intellect,Vitality,Luck,Talent grade\n" + rows)
    assert "rolled here" in empty.text("#panel")
    empty.click("#apply")
    grades = {each.character.build.grade for each in empty.game.players}
    assert (len(empty.game.players), grades) == (41, set(Grade))


def test_a_ready_map_replaces_another_and_makes_room_for_its_players(empty):
    empty.click("#ready-station").click("#use-map").click("#unfold-whole-map")
    empty.click("#ready-island")
    assert "Remove the other areas: Dome" in empty.text("#panel")
    empty.click("#use-map")
    assert (len(empty.game.areas), empty.game.settings.players) == (24, 16)


def test_loot_kit_and_places_are_each_a_click(empty):
    empty.paste(TABLE).click("#use-map").click("#unfold-whole-map")
    empty.click("#scatter", template=empty.template("Torch"), count="１２", seed="5")
    assert {area.things[-1].item.name for area in empty.game.areas} == {"Torch"}
    empty.paste(chat_of_builds(8)).click("#apply")
    assert empty.one("#kit-items")["value"] == "PDA, Collar"
    assert "Rope" in empty.click("#kit", kit="PDA, Rope").alert
    empty.click("#kit", kit="PDA、項圈、bread*2").click("#place-all")
    packs = {tuple((i.name, i.count) for i in each.character.items) for each in empty.game.players}
    assert packs == {(("PDA", 1), ("Collar", 1), ("Bread", 2))}
    assert len({each.area for each in empty.game.players}) == 8


def test_a_chat_with_a_cheat_a_stranger_and_a_cut_code_seats_the_rest(empty):
    cheat = replace(new_character("Max", Build((3, 3, 3, 2, 2)), Settings()), hp=3000)
    codes = (
        write_code(kq_character.KIND, Sheet(cheat)),
        write_code(d2_character.KIND, Character("Orc")),
        write_code(kq_character.KIND, Sheet(replace(cheat, name="Cut" * 20)))[:-20],
    )
    empty.click("#add-area", name="Yard").paste(chat_of_builds(7) + "\n".join(codes))
    notes = empty.text("#join-notes")
    assert all(each in notes for each in ("HP 30 (new: 10)", "“Orc” is left out", "cut off"))
    assert [each.character.hp for each in empty.apply().game.players] == [1000] * 8


def test_an_exit_past_another_area_is_drawn_round_it_and_a_new_layout_needs_none(console_on):
    areas = (Area(1, "A", exits=(2, 3)), Area(2, "B", 1, exits=(1,)), Area(3, "C", 2, exits=(1,)))
    console = console_on(Game("G", areas=areas, last_id=3))
    assert console.click("#tab-map").all(".kq-detour")
    assert not console.click("#unfold-whole-map").click("#lay-out").all(".kq-detour")


def test_the_console_says_who_is_left_and_the_end_can_be_undone(console_on):
    console = console_on(stage({}))
    assert not console.all("[data-ending]")
    console.choose("B").change("#set-hp", "0")
    assert console.text("[data-ending]") == "A is the last one alive."
    assert "waits for the game’s end" in console.act("ending.copy").alert
    console.click("#end-game").click("#copy-recap").click("#read-recap")
    assert not console.all("#end-round")
    assert "Fell in round 1: B." in console.host.clipboard
    assert "A (2/2/2/2/2)" in console.text("[data-recap]")
    assert console.click("#download-recap").host.downloads[-1][1].decode().strip() == (
        console.host.clipboard
    )
    assert not console.act("frame.undo").all("#copy-recap, [data-recap]")
