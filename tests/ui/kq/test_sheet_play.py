"""Attacks, hits and unfinished work, as a player reaches them on the sheet."""

import pytest
from msgspec.structs import replace

from tests.ui.kq.support import show
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND


@pytest.fixture
def sheet_with(open_tab):
    def made(*skills):
        address = f"#/kq/build?name=Ann&attributes=5,5,5,5,5&skills={','.join(skills)}"
        return open_tab(address).act("create")

    return made


def character(tab):
    return tab.app.screen.document.value.character


def use(tab, skill, way=None):
    return tab.click(
        f"[data-do='play.use'][data-value={skill}]" + (f"[data-way={way}]" if way else "")
    )


def armed(tab):
    return [each["data-value"] for each in tab.all("[data-do='play.disarm']")]


def attack(tab):
    return tab.click("[data-do='play.strike']:not([data-roll])")


def enter(tab, total):
    return tab.change("#kq-dice [data-waiting]", total)


def test_divine_favour_makes_the_odds_certain_and_the_attack_spends_it(sheet_with):
    tab = use(sheet_with("divine_favour"), "divine_favour", "strike")
    assert tab.text("[data-band=absolute]") == "Absolute crit 1–200 100% 1.5"
    assert "an absolute crit" in attack(tab).app.translate(tab.app.notice.text)
    assert (armed(tab), character(tab).cp) == ([], 4)


def test_an_attack_shows_its_result_and_changes_nothing_until_it_is_applied(sheet_with):
    tab = enter(attack(use(sheet_with("fork_of_fate"), "fork_of_fate")), "60")
    assert "You attack your target, and it hits." in enter(tab, "50").text("#kq-dice")
    assert (armed(tab), character(tab).cp) == (["fork_of_fate"], 6)
    assert (armed(tab.click("#apply")), character(tab).cp) == ([], 4)
    assert tab.one("[name=fighting]").has_attr("checked")


def test_a_hit_spends_what_waited_for_its_kind(sheet_with):
    tab = show(sheet_with("parry", "lucky_break"), "pack").click("[data-do='editor.add_item']")
    tab.change("[data-field=kind]", "blade").click("[data-do='play.equip'][data-value=main]")
    use(use(show(tab, "play"), "parry"), "lucky_break")
    assert armed(tab.click("#kq-hit", threat="gun", result="graze", amount="1")) == ["parry"]
    tab.click("#kq-hit", threat="blade", part="head", answer="defend", power="4")
    # 4 against 1 × 160%.
    enter(tab, "11").click("#apply")
    assert (armed(tab), character(tab).hp, character(tab).wounds) == ([], 660, ("head",))


def test_a_hit_needs_a_number_unless_it_missed(sheet_with):
    tab = sheet_with()
    assert "Damage taken" in tab.click("#kq-hit").alert
    assert not tab.click("#kq-hit", result="miss", answer="dodge").alert
    assert (character(tab).hp, character(tab).cp) == (1000, 5)


def test_the_stunned_cannot_attack_until_the_turn_is_lost(sheet_with):
    tab = sheet_with().change("#kq-hit [name=threat]", "blunt")
    tab.click("#kq-hit", amount="1", stuns="on")
    assert "stunned" in attack(tab).alert
    assert attack(tab.click("[data-do='play.lose_turn']")).all("#kq-dice [data-waiting]")


def test_a_total_and_a_half_described_hit_survive_a_reload_and_another_tab(open_tab):
    tab = open_tab("#/kq/example").click("#kq-costs [data-value=dodge]")
    enter(attack(tab.change("#kq-hit [name=amount]", "2")), "150")
    tab = show(tab, "orders").reload()
    assert tab.one("[data-do=tab][aria-pressed=true]")["data-value"] == "orders"
    assert tab.one("#kq-dice input")["value"] == "150"
    assert show(tab, "play").one("#kq-hit [name=amount]")["value"] == "2"
    assert tab.one("#kq-hit [name=answer] [selected]")["value"] == "dodge"
    tab.click("[data-do='play.end_round']")
    assert (tab.all("#kq-dice input"), tab.one("#kq-hit [name=amount]")["value"]) == ([], "")


def test_the_open_item_stays_open_when_one_above_it_goes(open_tab):
    tab = show(open_tab("#/kq/example"), "pack").click("#kq-item-3 [data-do='editor.open']")
    tab.click("#kq-item-2 [data-value=drop]")
    assert tab.one("#kq-pack .kq-opened [data-field=name]")["value"] == "Pistol"


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("hp", "+2", 850),
        ("hp", "－１.２５", 525),
        ("hp", "+50", 1000),
        ("hp", "-50", 0),
        ("hp", "12", 1200),
        ("sp", "-3", 5),
        ("satiety", "-3", -300),
    ],
)
def test_a_number_with_a_sign_is_a_change(open_tab, field, typed, stored):
    tab = open_tab("#/kq/example").change(f"[data-gauge={field}] input", typed)
    assert getattr(character(tab), field) == stored


def test_the_chat_of_the_sheets_own_macro_fills_the_attack(open_tab):
    tab = open_tab("#/kq/example")
    assert "‹attack 1d200›" in tab.text("#kq-attack [data-macro=roll20]")
    attack(tab).change("#pasted-chat", "Lin Yue\nAttack ‹attack 1d200› 142\n")
    assert tab.one("#kq-dice input")["value"] == "142"


def test_an_attack_meets_the_evasion_that_was_typed(sheet_with):
    tab = enter(attack(sheet_with().change("[name=evasion]", "30")), "120")
    assert tab.text("#kq-dice .preview") == "You attack your target, and it only grazes."
    assert tab.one("#kq-attack [aria-current]")["data-band"] == "graze"


def test_evasion_typed_after_the_die_counts_and_the_die_stands(sheet_with):
    tab = enter(attack(sheet_with()), "120").change("[name=evasion]", "30")
    assert tab.text("#kq-dice .preview") == "You attack your target, and it only grazes."


def test_the_targets_evasion_ends_with_the_fight(sheet_with):
    tab = sheet_with().change("[name=evasion]", "30").change("[name=fighting]", "on").reload()
    assert tab.one("[name=evasion]")["value"] == "30"
    assert tab.change("[name=fighting]", "").one("[name=evasion]")["value"] == ""


def test_a_half_entered_hit_ends_when_the_gms_update_ends_the_round(open_tab):
    tab = (
        open_tab("#/kq/example").change("[name=evasion]", "30").change("#kq-hit [name=amount]", "4")
    )
    tab.paste(write_code(KIND, replace(tab.app.screen.document.value, round=9, serial=9)))
    assert tab.app.screen.document.value.round == 9
    assert [each["value"] for each in tab.all("[name=evasion], [name=amount]")] == ["", ""]


@pytest.mark.parametrize(("typed", "count"), [("+5", 17), ("－2", 10), ("-99", 1), ("5", 5)])
def test_a_sign_in_an_items_quantity_makes_a_change(sheet_with, typed, count):
    tab = show(sheet_with(), "pack").click("[data-do='editor.add_item']")
    tab.change("[data-field=count]", "12").change("[data-field=count]", typed)
    assert character(tab).items[-1].count == count


def test_an_orders_count_has_the_bounds_of_its_command(sheet_with):
    tab = show(sheet_with(), "orders").click("[data-do='composer.add'][data-value=drop]")
    assert "outside 1 to" in tab.change("[data-field=count]", "0").alert


def test_a_bequest_waits_on_the_sheet_and_lowers_the_odds_until_it_is_ended(sheet_with):
    tab = use(sheet_with("bequeath_fate"), "bequeath_fate", "most")
    # Three quarters of a 20 are given away, which leaves 5.
    assert "1–20" in tab.text("[data-band=miss]")
    assert "Bequeath Fate" in tab.text("#kq-armed")
    assert "1–5" in tab.click("[data-do='play.forget']").text("[data-band=miss]")


def test_use_it_anyway_takes_the_update_that_the_question_named(open_tab):
    tab = open_tab("#/kq/example")
    sheet = tab.app.screen.document.value
    tab.paste(write_code(KIND, replace(sheet, game="Old name", serial=1)))
    own = replace(sheet, game="New name", serial=2)
    other = replace(own, character=replace(sheet.character, name="Mei"), serial=9)
    assert (
        "is for Lin Yue" in tab.paste(f"{write_code(KIND, own)}\n{write_code(KIND, other)}").alert
    )
    assert character(tab.click("[data-do='gm.accept']")).name == "Lin Yue"


def test_heal_is_once_a_turn_only_for_a_player_who_marks_turns(sheet_with):
    tab = sheet_with("heal").act("play.fighting", value="on")

    def heals():
        tab.act("play.number", name="sp", field="sp", value="8")
        use(tab, "heal", "self")
        return character(tab).sp == 5

    assert [heals(), heals()] == [True, True]
    for _ in range(2):
        tab.click("[data-do='play.end_turn']")
        assert [heals(), heals()] == [True, False]
