from random import Random

import pytest
from msgspec.structs import replace

from tests.ui.kq.support import show
from touban.kq.sheet import KnownArea
from touban.saves.codes import read_code, write_code
from touban.saves.kinds import d2_settings
from touban.saves.kinds.kq_character import KIND
from touban.ui.kq.sheet.screen import TABS


@pytest.fixture
def tab(open_tab):
    return open_tab("#/kq/example")


def sheet(tab):
    return tab.app.screen.document.value


def gauge(tab, name):
    return tab.one(f"[data-gauge={name}] input")["value"]


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_every_tab_draws(open_tab, language):
    tab = open_tab(f"#/kq/example?lang={language}")
    for name in TABS:
        assert show(tab, name).all("#kq-tab h2")
        assert not tab.alert


def test_macros_are_private_and_there_for_every_platform(tab):
    macros = {each["data-macro"]: each.get_text() for each in tab.all("#kq-attack [data-macro]")}
    assert set(macros) == {"roll20", "foundry", "sealdice", "onedice", "bcdice", "hktrpg"}
    assert macros["roll20"].startswith("/w gm ")
    assert "1d200" in macros["roll20"]


def test_a_skill_changes_the_odds_until_the_attack_spends_it(tab):
    assert tab.text("[data-band=graze]") == "Graze 6–99 47% 0.5"
    tab.click("[data-do='play.use'][data-value=sure_hit]")
    assert (gauge(tab, "sp"), tab.text("[data-stat=hit]")) == ("6", "+70")
    assert tab.text("[data-band=graze]") == "Graze 6–29 12% 0.5"
    assert tab.change("[name=evasion]", "＋２０").text("[data-band=graze]") == "Graze 6–49 22% 0.5"
    tab.click("[data-do='play.strike'][data-roll]").click("#apply")
    assert (gauge(tab, "cp"), tab.text("[data-stat=hit]")) == ("4", "+0")


def test_damage_keeps_fractions_raises_costs_and_is_undone(tab):
    tab.click("[data-do='play.damage']", amount="２.７５")
    assert (gauge(tab, "hp"), "Badly hurt" in tab.text("#kq-states")) == ("3.75", True)
    assert tab.text("#kq-costs [data-value=search]") == "Search 3"
    assert gauge(tab.reload(), "hp") == "3.75"
    assert gauge(tab.act("frame.undo"), "hp") == "6.5"


def test_a_bad_number_changes_nothing(tab):
    assert "HP" in tab.change("[data-gauge=hp] input", "lots").alert
    assert gauge(tab, "hp") == "6.5"


def test_the_upkeep_shown_is_the_upkeep_done(tab):
    tab.click("[data-do='play.poisoned']")
    for line in ("Poison leaves 4.5 HP and 7 SP.", "from 2 to -1", "Hungry", "6 action points"):
        assert line in tab.text("#kq-tonight")
    tab.click("[data-do='play.end_round']")
    assert [gauge(tab, each) for each in ("hp", "sp", "ap", "satiety")] == ["7.5", "7", "6", "-1"]
    assert "Round 6 of 18" in tab.text("#kq-head")


def test_using_the_pack(tab):
    show(tab, "pack").click("#kq-item-5 [data-value=consume]")
    tab.click("#kq-item-3 [data-value=main]").click("[data-value=reload]")
    tab.click("[data-value=fire]").click("#kq-item-2 [data-value=wear]")
    assert gauge(tab, "satiety") == "5"
    assert "loaded 5/6" in tab.text("#kq-item-3")
    assert "×2" in tab.text("#kq-item-4")
    assert "durability 3" in tab.text("#kq-item-2")
    assert "Attack with Pistol" in show(tab, "play").text("#kq-attack")


def test_orders_keep_secrets_out_of_the_public_text(tab):
    show(tab, "orders").click("[data-ability=hot_blood]")
    tab.click("[data-do='composer.add'][data-value=move]").change("#kq-to-2", "Corridor")
    tab.change("[name=response]", "dodge").change("[name=flee_at]", "3")
    tab.change("[data-do='composer.guard']", "sure_hit")
    tab.change("[name=public]", "Follow me").change("[name=private]", "I mean to betray them")
    assert (
        tab.one("[data-orders=public]").get_text()
        == "Round 5: Lin Yue\n1. Move to Corridor\nFollow me"
    )
    assert tab.one("[data-orders=private]").get_text().splitlines()[1:] == [
        "1. Use Hot Blood (secret)",
        "2. Move to Corridor",
        "If attacked: Dodge.",
        "If attacked, first use Sure Hit.",
        "Flee at 3 HP or less.",
        "I mean to betray them",
    ]
    assert [tab.text(f"[data-left={each}]") for each in ("sp", "ap")] == ["5", "7"]
    assert (gauge(tab, "sp"), gauge(tab, "ap")) == ("8", "8")


def test_the_budget_marks_the_step_that_cannot_be_paid(tab):
    show(tab, "orders")
    for action in ("move", "search", "search", "search", "search"):
        tab.click(f"[data-do='composer.add'][data-value={action}]")
    assert "Not enough points" in tab.text("#kq-step-5")
    tab.click("#kq-step-2 [data-do='composer.raise']").click(
        "#kq-step-1 [data-do='composer.remove']"
    )
    assert (tab.text("[data-left=ap]"), tab.all("#kq-steps small.danger")) == ("0", [])


def test_an_update_keeps_notes_and_orders_and_the_gm_gets_neither(tab):
    update = replace(sheet(tab), round=6, areas=(KnownArea("<b>Roof</b>"),), place=0)
    show(tab, "map").change("[name=notes]", "Trust nobody")
    show(tab, "orders").change("[name=private]", "Hide")
    show(tab, "gm").click(
        "[data-do='gm.paste']", code=f"Day 6!\n{write_code(KIND, update)}\nGood luck"
    )
    assert (sheet(tab).round, sheet(tab).notes, sheet(tab).orders.private) == (
        6,
        "Trust nobody",
        "Hide",
    )
    sent = read_code(tab.text("#kq-share pre"))[1]
    assert (sent.character, sent.notes, sent.orders.private) == (sheet(tab).character, "", "")
    assert tab.one("#kq-share pre") and "<b>Roof</b>" in show(tab, "map").text("#kq-map")


def test_an_old_code_is_refused_and_a_foreign_one_asks_first(tab):
    before = sheet(tab)
    foreign = replace(before, character=replace(before.character, name="Bo"))
    show(tab, "gm").click("[data-do='gm.paste']", code=write_code(KIND, replace(before, round=4)))
    assert "older" in tab.alert
    tab.paste(write_code(KIND, foreign)).click("[data-do='gm.decline']")
    tab.paste(write_code(KIND, foreign))
    assert sheet(tab) == before
    assert tab.click("[data-do='gm.accept']").text("h1") == "Bo"


def test_a_code_of_another_kind_is_refused(tab):
    code = write_code(d2_settings.KIND, d2_settings.KIND.value_type())
    assert "not a KQ character" in show(tab, "gm").click("[data-do='gm.paste']", code=code).alert


def test_the_library_opens_a_code_as_a_new_sheet(tab):
    code = write_code(KIND, sheet(tab))
    assert len(code) < 2000
    tab.visit("#/kq").click("[data-do=paste]", code=code)
    assert (tab.text("h1"), tab.host.address.startswith("#/kq/sheet/")) == ("Lin Yue", True)


def test_a_new_round_offers_to_clear_the_steps_of_the_last(tab):
    code = write_code(KIND, replace(sheet(tab), round=6))
    show(tab, "orders").click("[data-do='composer.add'][data-value=hide]")
    show(tab, "gm").click("[data-do='gm.paste']", code=code)
    assert sheet(tab).orders.steps
    assert sheet(tab.click("[data-do='composer.clear']")).orders.steps == ()


def test_a_long_update_is_pasted_one_part_at_a_time(tab):
    noise = Random(1)
    areas = tuple(KnownArea(f"Room {n}", note=noise.randbytes(600).hex()) for n in range(3))
    update = replace(sheet(tab), areas=areas, place=0)
    tab.app.copy(write_code(KIND, update))
    parts = tab.app.outgoing.messages
    show(tab, "gm")
    for part in reversed(parts):
        assert sheet(tab).areas != areas
        tab.click("[data-do='gm.paste']", code=part)
    assert (len(parts) > 1, sheet(tab).areas) == (True, areas)


@pytest.mark.parametrize("typed", ["east", "東", "东"])
def test_a_direction_is_read_in_any_language(open_tab, typed):
    tab = show(open_tab("#/kq/example"), "orders").act("composer.clear")
    tab.act("composer.add", value="move").change("[data-field=to]", typed)
    assert tab.text("[data-orders=public]").endswith("1. Move east")


def test_using_an_item_asks_first_which(open_tab):
    tab = show(open_tab("#/kq/example"), "orders").act("composer.clear")
    boxes = tab.act("composer.add", value="use_item").all("[data-do='composer.name']")
    assert [each["data-field"] for each in boxes] == ["item", "target"]


def test_the_order_code_is_one_press_away_and_asks_nothing_of_skills_not_held(open_tab):
    tab = show(open_tab("#/kq/build?name=Mei").click("[data-do=create]"), "orders")
    assert tab.click("#kq-send button").host.clipboard == tab.text("[data-orders=code]")
    assert not tab.all("[data-field=second_die_below], [data-do='composer.guard']")
