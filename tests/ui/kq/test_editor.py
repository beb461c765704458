import pytest
from msgspec.structs import fields

from tests.ui.kq.support import show
from touban.kq.character import Character
from touban.kq.settings import Settings
from touban.ui.forms.form import Form
from touban.ui.kq.editor import Editor


@pytest.fixture
def tab(open_tab):
    return show(open_tab("#/kq/example"), "edit")


def edit(tab, at, field, value):
    return tab.change(f"#kq-tab [data-at='{at}'][data-field='{field}']", value)


def test_a_written_talent_is_used_and_spent(tab):
    at = "character.talents.#2"
    tab.click("[data-do='editor.add_talent']")
    edit(tab, at, "name", "Steady Aim")
    edit(tab, at, "power.sp", "2")
    edit(tab, at, "power.per_round", "1")
    tab.click(f"[data-do='editor.add_buff'][data-at='{at}.power.buffs']")
    effect = f"{tab.app.screen.editor.opened}.effects.#1"
    tab.click(f"[data-do='editor.open'][data-at='{effect}']")
    edit(tab, effect, "amount", "+45")
    show(tab, "play").click("[data-value='*Steady Aim']")
    assert (tab.text("[data-stat=hit]"), "Steady Aim" in tab.text("#kq-armed")) == ("+45", True)
    tab.click("[data-do='play.action'][data-value=attack]").click("#roll-rest").click("#apply")
    assert (tab.text("[data-stat=hit]"), "no uses left" in tab.text("#kq-abilities")) == (
        "+0",
        True,
    )


def test_the_attribute_table_reaches_the_sheet(tab):
    assert "gives no table" in tab.text("#kq-bonuses")
    tab.click("[data-attribute=strength][data-value='5']")
    edit(tab, "settings.attribute_bonuses.#strength5.effects.#1", "stat", "max_hp")
    assert "/ 20" in tab.text("[data-gauge=hp]")
    assert "gives no table" not in tab.text("#kq-bonuses")


@pytest.mark.parametrize(
    ("add", "rows_at", "field", "value"),
    [
        ("add_talent", "character.talents", "note", "Mine"),
        ("add_buff", "character.armed", "charges", "7"),
        ("add_effect", "character.talents.#1.power.effects", "amount", "77"),
    ],
)
def test_a_control_edits_its_own_row_after_another_is_removed(tab, add, rows_at, field, value):
    editor = tab.app.screen.editor
    tab.act(f"editor.{add}", at=rows_at)
    first = editor.opened
    tab.act(f"editor.{add}", at=rows_at)
    control = tab.one(f"[data-at='{editor.opened}'][data-field={field}]")
    stale = {name: control[f"data-{name}"] for name in ("at", "form", "field")}
    tab.act("editor.remove", at=rows_at, index=first.rpartition(".")[2])
    tab.act("editor.set", **stale, value=value)
    assert str(getattr(editor.at(rows_at)[-1], field)) == value
    tab.act("editor.set", **stale | {"at": first}, value="1")
    assert tab.alert == "That row is no longer there."


def test_every_setting_has_a_control(tab):
    offered = {each["data-field"] for each in tab.all("#kq-settings [data-field]")}
    assert offered | {"attribute_bonuses"} == {each.name for each in fields(Settings)}
    edit(tab, "settings", "graze_is_a_tenth", "on")
    show(tab, "play").click("[data-value=hot_blood]")
    assert tab.text("[data-band=graze]").endswith(" 0.75")


def test_an_item_is_made_and_changes_kind_while_held(tab):
    show(tab, "pack").click("[data-do='editor.add_item']", example="bread")
    assert not tab.all("[data-form=item_secrets]")
    edit(tab, "character.items.#8", "kind", "blunt")
    edit(tab, "character.items.#8", "attack", "9")
    assert (
        show(tab.click("#kq-item-8 [data-value=main]"), "play").text("[data-stat=attack]")
        == "11 ×100%"
    )
    edit(show(tab, "pack"), "character.items.#8", "kind", "food")
    assert "bare-handed" in show(tab, "play").text("#kq-attack")


def test_a_skill_too_many_is_kept_with_a_warning(tab):
    tab.click("form[data-do='editor.skill']", value="haste")
    assert "Haste: These attributes allow only 7 skills." in tab.text("#kq-tab")
    tab.click("button[data-do='editor.skill'][data-value=burst_fang]")
    assert not tab.all("#editor-character-build .warn")


def test_the_record_itself_can_be_the_character(tab):
    kept = []
    editor = Editor(tab.app, lambda: Character("A"), lambda value, _label: kept.append(value))
    editor.on_add_item(Form([("at", ".items"), ("example", "sword")]))
    assert [item.name for item in kept[0].items] == ["Sword"]
