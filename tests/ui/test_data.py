import json

import pytest
from msgspec.structs import replace

from tests.saves.formats import examples
from tests.saves.support import KIND, hero, hurt
from touban.d2.settings import Settings
from touban.errors import ToubanError
from touban.kq.character import Character
from touban.kq.game.state import Game
from touban.kq.items import Item, ItemKind
from touban.kq.sheet import KnownArea, Sheet
from touban.saves.codes import write_code
from touban.saves.files import write_file
from touban.saves.kind import KIND_NAMES, find_kind
from touban.saves.kinds.d2_settings import KIND as SETTINGS
from touban.text import verbatim
from touban.ui.forms.form import Upload


@pytest.fixture
def tab(open_tab):
    return open_tab("#/data")


def saved(tab):
    library = tab.reload().app.library
    values = [library.open(KIND, entry.id).value for entry in library.entries(KIND)]
    return sorted((value.name, value.hp_lost) for value in values)


def test_a_copy_with_no_saves_says_how_to_get_them_back(tab):
    assert "old copy" in tab.text("#no-saves")
    tab.app.library.create(KIND, hero())
    assert not tab.redraw().all("#no-saves")


def test_a_saved_file_dropped_on_another_copy_brings_everything(open_tab, tab):
    tab.app.library.create(KIND, hero(1))
    tab.app.library.create(KIND, hero(2, name="Mei"))
    tab.redraw().click("#save-everything")
    assert "Everything is in a file" in tab.click("[data-do='frame.confirm_download']").text(
        "#export"
    )
    other = open_tab("#/").act("frame.receive", Upload(*tab.host.downloads[0]))
    assert "Mei" in other.text("#new-arrivals")
    assert saved(other) == []
    assert saved(other.click("#apply")) == [("Mei", 2), ("阿傑", 1)]
    other.act("upload", Upload(*tab.host.downloads[0]))
    assert other.one("#apply").has_attr("disabled")


def test_files_too_large_for_one_import_are_taken_in_turn(tab, monkeypatch):
    files = [Upload(f"{name}.json", write_file(KIND, hero(name=name)).encode()) for name in "ABC"]
    for module in ("ui.saves.importer", "saves.incoming"):
        monkeypatch.setattr(f"touban.{module}.MAX_FILE_BYTES", 2 * len(files[0].content))
    assert "C.json" in tab.act("upload", *files).text("#later-files")
    assert saved(tab.click("#apply")) == [("A", 0), ("B", 0)]
    assert saved(tab.click("#later-files button").click("#apply")) == [("A", 0), ("B", 0), ("C", 0)]


def test_a_second_or_stale_reset_of_the_example_loses_nothing(open_tab):
    gm = open_tab("#/d2/table/example").click("#next-turn")
    library, first = gm.app.library, gm.app.screen.document.value
    other = open_tab("#/d2/table/example", gm.storage).click("#next-turn")
    played = other.app.screen.document.value
    assert "Another tab" in gm.act("scenario.restart").alert and played != first
    gm.act("scenario.restart").act("scenario.restart")
    fights = find_kind("d2_encounter")
    for entry in library.entries(fights, binned=True):
        library.restore(fights, entry.id)
    assert played in [library.open(fights, each.id).value for each in library.entries(fights)]


@pytest.mark.parametrize("meanwhile", ["edited", "deleted"])
def test_replacing_what_another_tab_changed_since_the_preview_loses_nothing(
    open_tab, tab, meanwhile
):
    mine = tab.app.library.create(KIND, hero(1))
    tab.act("upload", Upload("a.json", write_file(KIND, hero(2)).encode()))
    tab.click("#clashes [data-value=replace]")
    other = open_tab("#/", tab.storage).app.library
    hurt(other.open(KIND, mine.id), 3)
    if meanwhile == "deleted":
        other.delete(KIND, mine.id)
    tab.app.library.refresh()
    tab.click("#apply").visit("#/data").click("[data-fold=bin]").click("#bin [data-do=restore]")
    assert saved(tab) == [("阿傑", 2), ("阿傑", 3)]


@pytest.mark.parametrize(
    ("choice", "losses"), [(None, [1, 2]), ("replace", [2]), ("skip", [1])], ids=str
)
def test_nothing_is_replaced_without_asking(tab, choice, losses):
    tab.app.library.create(KIND, hero(1))
    pasted = write_code(KIND, hero(2)) + write_code(KIND, hero(name="Mei"))
    tab.change("#pasted", pasted)
    if choice:
        tab.click(f"#clashes [data-value={choice}]").change("#pasted", pasted)
    tab.click("#apply")
    assert [lost for name, lost in saved(tab) if name == "阿傑"] == losses


def test_table_settings_stay_unless_replaced(tab):
    library = tab.app.library
    library.create(SETTINGS, Settings(stance_break=1))
    tab.act("upload", Upload("a.json", write_file(SETTINGS, Settings(stance_break=2)).encode()))
    assert [each["data-value"] for each in tab.all("#clashes button")] == ["replace", "skip"]
    assert tab.one("#apply").has_attr("disabled")
    tab.click("#clashes [data-value=replace]").click("#apply")
    assert library.open(SETTINGS, SETTINGS.sole_id).value.stance_break == 2


def test_rows_update_namesakes_all_at_once(tab):
    for name in "AB":
        tab.app.library.create(KIND, hero(7, name=name))
    tab.change("#pasted", "Name\tSpeed\tColour\nA\t9\tred\nB\t8\tblue")
    assert "not read: Colour" in tab.text("#import-preview")
    tab.click("[data-do='importer.choose_all'][data-value=replace]").click("#apply")
    assert saved(tab) == [("A", 7), ("B", 7)]
    tab.click("[data-kind=d2_character]")
    name, content = tab.host.downloads[0]
    assert name == "d2 characters.csv"
    assert content.splitlines()[1].startswith(b"A,5,5,5,5,5,9,")


def test_a_link_previews_and_opens_what_it_carries(open_tab):
    tab = open_tab(f"#/data?code={write_code(KIND, hero(name='<py-script>'))}")
    assert "<py-script>" in tab.text("#new-arrivals")
    tab.click("#apply")
    assert tab.host.address == f"#/d2/sheet/{tab.app.library.entries(KIND)[0].id}"


def test_a_refusal_keeps_the_pasted_text(tab):
    cut = write_code(KIND, hero())[:-5]
    tab.change("#pasted", cut)
    assert "cut off" in tab.alert
    assert tab.text("#pasted") == cut
    assert not tab.all("#apply")


def test_a_backup_is_restored_and_the_bin_emptied_only_on_a_second_click(tab):
    library = tab.app.library
    document = library.create(KIND, hero(1))
    later = library.shelf.clock() + 3600
    library.shelf.clock = lambda: later
    hurt(document, 2)
    tab.click("[data-fold=backups]")
    assert "60 minutes ago" in tab.text("#backups")
    assert saved(tab.click("#backups button")) == [("阿傑", 1)]
    assert saved(tab.click("[data-fold=bin]").click("#bin button")) == [("阿傑", 1), ("阿傑", 2)]
    library.delete(KIND, document.id)
    tab.redraw().click("#ask-empty_bin")
    assert library.entries(KIND, binned=True)
    tab.click("[data-do=empty_bin]")
    assert not library.entries(KIND, binned=True)


@pytest.mark.parametrize("kind_id", KIND_NAMES)
def test_a_backup_of_any_kind_is_shown_on_its_own_screen_and_then_restored(tab, kind_id):
    library, (value, log) = tab.app.library, examples()[kind_id]
    document = library.create(find_kind(kind_id), value, log)
    later = library.shelf.clock() + 3600
    library.shelf.clock = lambda: later
    document.commit(value, verbatim("Note"), log or [verbatim("Note")])
    before = dict(tab.storage.texts)
    tab.visit("#/data?open=backups").click("[data-do=preview_backup]")
    shown = tab.app.screen.document
    assert (shown.value, shown.log_length, tab.alert) == (value, len(log), "")
    with pytest.raises(ToubanError, match="Restore it first"):
        shown.reset(value)
    assert tab.storage.texts == before
    assert not tab.click("#previewing button").all("#previewing")
    restored = tab.app.screen.document
    assert (restored.id, restored.log_length) == (document.id, len(log))


def test_a_damaged_record_can_be_downloaded(tab):
    tab.storage.texts["head/d2_character/x"] = "half a rec"
    tab = tab.reload().click("[data-do=download_damaged]")
    assert list(json.loads(tab.host.downloads[0][1]).values()) == ["half a rec"]
    assert not tab.click("#ask-erase_damaged").click("[data-do=erase_damaged]").all("#damaged")


def test_items_go_into_a_games_list_and_come_out_again(tab):
    tab.change("#pasted", "Item,Weight,Attack\nPipe,1.5,2\nRope,1,")
    assert "Make one first" in tab.text("#import-preview")
    old = Item("Pipe", ItemKind.BLUNT, weight=900)
    game = tab.app.library.create(find_kind("kq_game"), Game("Island", templates=(old,)))
    tab.redraw().click("#add-items")
    assert game.value.templates == (
        Item("Pipe", ItemKind.BLUNT, id=1, weight=150, attack=2),
        Item("Rope", id=2, weight=100),
    )
    tab.visit("#/data").click("[data-fold=items]").click("#items-csv")
    assert tab.host.downloads[0][1].splitlines()[1].startswith(b"Pipe,Blunt")


def test_items_go_into_a_pack(tab):
    sheet = tab.app.library.create(find_kind("kq_character"), Sheet(Character("Mei")))
    tab.change("#pasted", "物品,數量\n水,2\n水,1").click("#add-items")
    assert [(item.name, item.count) for item in sheet.value.character.items] == [
        ("水", 2),
        ("水", 1),
    ]


def test_the_gms_code_updates_a_kq_sheet_and_keeps_the_players_notes(tab):
    kind = find_kind("kq_character")
    sheet = tab.app.library.create(kind, Sheet(Character("Mei"), notes="Trust nobody"))
    tab.change("#pasted", write_code(kind, Sheet(Character("Mei", hp=300), round=2)))
    tab.click("#clashes [data-value=replace]").click("#apply")
    assert sheet.value == Sheet(Character("Mei", hp=300), round=2, notes="Trust nobody")


GM_VIEW = Sheet(
    Character("Mei", hp=0), 3, game="Isle", areas=(KnownArea("Pier"),), place=0, serial=5
)


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        (Sheet(Character("Mei"), 3, game="Isle"), "a player sends to the GM"),
        (replace(GM_VIEW, character=Character("Mei"), serial=4), "older"),
        (replace(GM_VIEW, character=Character("Mei"), serial=0), "older"),
        (replace(GM_VIEW, game="Another", serial=9), "“Another”"),
    ],
)
def test_a_kq_sheet_is_not_replaced_by_a_code_that_its_own_paste_refuses(tab, sent, reason):
    kind = find_kind("kq_character")
    sheet = tab.app.library.create(kind, GM_VIEW)
    tab.change("#pasted", write_code(kind, sent))
    assert reason in tab.text("[data-obstacle]") and not tab.all("#clashes [data-value=replace]")
    tab.act("importer.choose_all", value="replace").act("importer.apply")
    assert sheet.value == GM_VIEW


def test_a_later_update_replaces_a_kq_sheet(tab):
    kind = find_kind("kq_character")
    sheet = tab.app.library.create(kind, GM_VIEW)
    tab.change("#pasted", write_code(kind, replace(GM_VIEW, round=4, serial=6)))
    tab.click("#clashes [data-value=replace]").click("#apply")
    assert (sheet.value.round, sheet.value.serial) == (4, 6)


def test_trying_again_after_a_refusal_imports_nothing_twice(open_tab, tab):
    mine = tab.app.library.create(KIND, hero())
    tab.act("importer.paste", value=write_code(KIND, hero(name="Mei")) + write_code(KIND, hero(1)))
    tab.click("#clashes [data-value=replace]")
    open_tab("#/", tab.storage).app.library.delete(KIND, mine.id)
    tab.app.library.refresh()
    assert "bin" in tab.click("#apply").alert
    tab.click("#clashes [data-value=add]").click("#apply")
    assert saved(tab) == [("Mei", 0), ("阿傑", 1)]


def test_one_save_with_a_long_log_is_exported_whole(open_tab, tab):
    document = tab.app.library.create(KIND, hero())
    hurt(document, 1, lines=500)
    tab.visit(f"#/d2/sheet/{document.id}").act("sharing.export")
    other = open_tab("#/data").act("upload", Upload(*tab.host.downloads[0])).click("#apply")
    assert other.app.screen.document.log(999) == document.log(999)


def test_an_open_pack_follows_a_change_made_in_another_tab(open_tab, tab):
    document = tab.app.library.create(KIND, hero())
    pack = open_tab(f"#/macros/d2/{document.id}", tab.storage)
    tab.app.library.create(KIND, hero(name="Mei"), id=document.id)
    pack.app.library.refresh()
    assert "name=Mei" in pack.redraw().text("[data-macro]")


def test_a_file_of_everything_brings_the_bin_and_the_preferences(open_tab, tab):
    tab.app.library.delete(KIND, tab.app.library.create(KIND, hero()).id)
    tab.act("frame.platform", value="foundry").act("frame.language", value="zh-Hant")
    file = Upload(*tab.act("frame.save_everything").host.downloads[0])
    other = open_tab("#/data").act("upload", file).click("#apply").app
    assert (other.language, other.frame.platform) == ("zh-Hant", "foundry")
    assert [entry.title for entry in other.library.entries(KIND, binned=True)] == ["阿傑"]
