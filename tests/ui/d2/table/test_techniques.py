"""Writing techniques and conditions at the table, and playing them from the panel."""

import msgspec
import pytest

from touban.d2.character import Character
from touban.d2.gear import Technique, Weapon
from touban.d2.mechanics.harm import give
from touban.d2.riders import MAX_RIDERS, Does, OwnRider
from touban.d2.statuses.states import MAX_OWN_CONDITIONS, Condition, OwnCondition, PoolChange
from touban.saves.codes import read_codes

LIN, MAGE, GOBLIN = "Lin Shuang", "Bai Lu", "Goblin 1"


def field(at, name):
    return f"[data-at^='{at}'][data-field='{name}']"


def start_from(gm, starter):
    gm.open(LIN, "sheet").press(f"[data-do='editor.start_from'][data-value={starter}]")
    return gm[LIN].character.techniques[-1]


def test_a_healing_spell_is_one_click_to_write_and_can_be_undone(table):
    gm = table({MAGE: {"hp_lost": 30}})
    spell = start_from(gm, "heal")
    gm.press("#tab-act").move(spell.move_id)
    assert "Heals 10d2 HP" in gm.text("#panel")
    assert MAGE in gm.text("#targets [aria-pressed=true]")
    assert GOBLIN not in gm.text("#targets")
    assert gm.pools() == ["10d2"]
    gm.enter(14).resolve()
    assert (gm[MAGE].character.hp_lost, gm[LIN].character.spent.magic) == (16, 5)
    gm.press("[data-do$=undo]")
    assert (gm[MAGE].character.hp_lost, gm[LIN].character.spent.magic) == (30, 0)


@pytest.mark.parametrize("starter", ["heal", "bless", "focus", "venom", "gust", "hex"])
def test_each_starter_can_be_played_as_it_comes(gm, starter):
    technique = start_from(gm, starter)
    gm.press("#tab-act").move(technique.move_id).resolve()
    assert gm[LIN].character.spent == technique.cost


def test_a_condition_is_written_given_by_a_weapon_and_travels_with_its_bearer(gm):
    condition, rider = "own_conditions", "weapons.#0.riders"
    gm.open(LIN, "sheet").press(
        "[data-rows=own_conditions]", "[data-at='weapons.#0']", "[data-rows='weapons.#0.riders']"
    )
    gm.set(field(rider, "condition"), OwnCondition("Condition 1"))
    gm.set(field(condition, "name"), "Rust").set(field(condition, "rounds"), "２")
    gm.press("[data-rows$='.changes']").set(field(condition, "dice"), -4)
    assert "still uses" in gm.click("[data-do='editor.remove'][data-at=own_conditions]").alert
    gm.press("#tab-act").target(GOBLIN).enter(48, 18, 37, 48).resolve()
    assert "Rust (2 rounds)" in gm.row(GOBLIN)
    gm.open(GOBLIN).set("input[data-do='play.rounds']", 4)
    gm.open(GOBLIN, "share").press("[data-do='opened.share']")
    (status,) = next(iter(read_codes(gm.host.clipboard))).value.statuses
    assert (status.rounds, status.condition) == (4, gm[LIN].character.own_conditions[0])
    assert status.condition.changes[0].dice == -4


def test_anyones_condition_can_be_given_by_hand_except_to_the_immune(gm):
    start_from(gm, "hex")
    hexed, add = str(OwnCondition("Hexed")), "form[data-do='play.add_condition']"
    gm.open(GOBLIN).click(add, condition=hexed)
    assert "2d2 HP lost each turn" in gm.text(f"#status-{hexed}")
    gm.open("Ogre", "sheet").set("[data-field=immune_to_own]", "hexed")
    gm.set("[data-field=immune_to][data-option=prone]", "on")
    for condition in (hexed, Condition.PRONE):
        assert "immune" in gm.open("Ogre").click(add, condition=condition).alert


def test_a_rider_shows_the_fields_of_its_kind_within_their_limits(gm):
    add, rider = "[data-rows='weapons.#0.riders']", "weapons.#0.riders"
    gm.open(LIN, "sheet").press("[data-at='weapons.#0']", add).set(field(rider, "when"), "contest")
    gm.set(field(rider, "does"), "push").set(field(rider, "metres"), 3)
    assert not gm.all(field(rider, "condition"))
    assert "100" in gm.change(field(rider, "metres"), "101").alert
    assert gm[LIN].character.weapons[0].riders[0].when == "contest"
    gm.press(*[add] * (MAX_RIDERS - 1))
    assert "at most 8" in gm.click(add).alert


def test_two_conditions_cannot_share_a_name(gm):
    gm.open(LIN, "sheet").press("[data-rows=own_conditions]", "[data-rows=own_conditions]")
    assert "already" in gm.change(field("own_conditions", "name"), "CONDITION 1").alert
    assert "needs a name" in gm.change(field("own_conditions", "name"), " ").alert


@pytest.mark.parametrize(
    ("path", "form", "name"),
    [
        ("weapons.#0.riders", "riders", "layers"),
        ("own_conditions", "own_conditions", "most_layers"),
        (f"own_conditions.#{OwnCondition('Own')}.changes", "changes", "dice"),
    ],
)
def test_a_row_without_an_id_is_not_taken_for_the_one_that_gets_its_place(table, path, form, name):
    changes = (PoolChange(percent=10), PoolChange(percent=20))
    riders = tuple(OwnRider(Does.GIVE, rounds=n) for n in (1, 2))
    sheet = {
        "weapons": (Weapon(riders=riders),),
        "own_conditions": (OwnCondition("Own", changes), OwnCondition("Other")),
    }
    gm = table({LIN: sheet}).open(LIN, "sheet")
    editor = gm.app.screen.editor
    (first, _), (second, kept) = editor.rows(path)
    gm.act("editor.remove", at=path, index=first)
    for gone in first, "0":
        gm.act("editor.set", at=f"{path}.{gone}", form=form, field=name, value=3)
        assert "no longer there" in gm.alert and editor.at(path) == (kept,)
    gm.act("editor.set", at=f"{path}.{second}", form=form, field=name, value=3)
    assert editor.at(path) == (msgspec.structs.replace(kept, **{name: 3}),)


def test_a_starter_is_refused_where_its_condition_would_not_fit(table):
    full = tuple(OwnCondition(str(n)) for n in range(MAX_OWN_CONDITIONS))
    gm = table({LIN: {"own_conditions": full}}).open(LIN, "sheet")
    assert "at most 20" in gm.click("[data-do='editor.start_from'][data-value=hex]").alert


def test_a_renamed_condition_stays_open(gm):
    gm.open(LIN, "sheet").press("[data-rows=own_conditions]", "[data-rows=own_conditions]")
    gm.set(field("own_conditions", "name"), "Rust").set(field("own_conditions", "rounds"), 2)
    assert gm[LIN].character.own_conditions[1] == OwnCondition("Rust", rounds=2)


def test_a_removed_techniques_id_is_not_given_out_again(gm):
    gone = start_from(gm, "heal")
    gm.press(f"[data-do='editor.remove'][data-at=techniques][data-index='#{gone.id}']")
    assert start_from(gm, "hex").id > gone.id


def test_rows_saved_without_ids_go_by_place():
    saved = {"weapons": [{}, {}, {}], "techniques": [{"id": 1}, {}, {}]}
    character = msgspec.convert(saved, Character)
    assert character.weapons == (Weapon(), Weapon(id=1), Weapon(id=2))
    assert character.techniques == (Technique(id=1), Technique(), Technique(id=2))


def test_a_character_takes_only_so_many_custom_conditions():
    character = Character()
    for number in range(MAX_OWN_CONDITIONS + 1):
        change = give(character, OwnCondition(str(number)))
        character = change.state
    assert len(character.statuses) == MAX_OWN_CONDITIONS
    assert "can take no more" in str(change.events[0])


def test_a_foe_may_strike_before_a_cast_and_stops_it_by_felling_the_caster(table):
    gm = table({LIN: {"hp_lost": 119}}).move("technique.0").target("Goblin 2")
    gm.press("#panel [data-do=hand_to][data-move=opportunity]")
    gm.enter(40, 16, 60, 26).resolve()
    assert "cannot act" in gm.text("#panel")
    assert not gm[LIN].character.spent
    assert not gm["Goblin 2"].character.hp_lost
