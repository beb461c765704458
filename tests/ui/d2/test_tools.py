import icepool
import pytest
from msgspec.structs import fields

from touban.d2.settings import Settings
from touban.macros.platforms import PLATFORMS
from touban.ui.d2.settings import SETTINGS


def d2(count):
    return count @ icepool.d(2)


def beats(first, second):
    return float((first > second).probability(True))


def verdict(tab):
    (mark,) = tab.all("[data-verdict]")
    return mark["data-verdict"]


def chance(tab):
    (mark,) = tab.all("[data-chance]")
    return float(mark["data-chance"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "contest"),
        ("grappler=1x1&target=3x3", "fails"),
        ("grappler=2&target=3", "contest"),
        ("grappler=１×４&target=2", "succeeds"),
        ("grappler=50&target=0.5", "succeeds"),
    ],
)
def test_the_address_gives_the_verdict(open_tab, query, expected):
    tab = open_tab(f"#/d2/grapple?{query}")
    assert verdict(tab) == expected
    assert bool(tab.all("[data-macro]")) == (expected == "contest")


def test_a_rolled_grapple_must_hit_and_then_win(open_tab):
    tab = open_tab("#/d2/grapple?grappler_precision=24&target_physical=18")
    assert chance(tab) == pytest.approx(beats(d2(24), d2(20)) * beats(d2(20), d2(18)), rel=1e-12)


def test_resizing_a_token_rewrites_the_address(open_tab):
    tab = open_tab("#/d2/grapple").act("resize", side="target", size="1x1", dx=2, dy=-1)
    assert (verdict(tab), tab.host.address) == ("fails", "#/d2/grapple?target=3x1")
    assert verdict(tab.click("[data-do=swap]")) == "succeeds"


def test_a_saved_character_brings_its_size_and_pools(open_tab):
    tab = open_tab("#/d2/example").click("[data-value=edit]").change("[name=size]", "2")
    tab.visit("#/d2/grapple").change("[name=grappler_id]", "example")
    assert tab.one("[name=grappler]")["value"] == "2x2"
    assert chance(tab) == pytest.approx(beats(d2(24), d2(20)) * beats(d2(22), d2(20)))


def test_any_pool_has_every_macro_and_an_exact_chance(open_tab):
    tab = open_tab("#/d2/roll?dice=35&bonus=+5&advantage=−2&against=３８&name=Lin")
    assert {each["data-macro"] for each in tab.all("[data-macro]")} == set(PLATFORMS)
    assert chance(tab) == pytest.approx(beats(d2(35).lowest(3) + 5, d2(38)), rel=1e-12)


def test_no_dice_still_count_their_points(open_tab):
    assert chance(open_tab("#/d2/roll?dice=0&bonus=1&against=0")) == 1


def test_the_largest_pools_get_a_chance(open_tab):
    largest = "#/d2/roll?dice=10000&advantage=3&against=10000"
    # Of five throws alike, one of our four is the highest four times in five, less a few ties.
    assert 0.79 < chance(open_tab(largest)) < 0.8
    assert "<0.1%" in open_tab(largest + "&against_bonus=9999").text("[data-chance]")
    assert "0%" in open_tab(largest + "&against_bonus=10000").text("[data-chance]")


def test_a_rider_grapples_at_the_size_of_its_mount(open_tab):
    tab = open_tab("#/d2/example").click("[data-value=mounted]")
    tab.visit("#/d2/grapple").change("[name=grappler_id]", "example")
    assert tab.one("[name=grappler]")["value"] == "2x2"


def test_the_form_writes_the_address(open_tab):
    tab = open_tab("#/d2/roll").change("[name=dice]", "12")
    assert (tab.host.address, tab.all("[data-chance]")) == ("#/d2/roll?dice=12", [])


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize(
    ("page", "field", "typed"),
    [
        ("grapple", "grappler", "big"),
        ("grapple", "target", "0"),
        ("roll", "dice", "-1"),
        ("roll", "dice", "1000000"),
        ("roll", "bonus", "1.5"),
        ("roll", "advantage", "4"),
        ("roll", "against", "x"),
        ("roll", "name", "n" * 101),
    ],
)
def test_an_unusable_value_names_its_field_and_gives_no_result(
    open_tab, language, page, field, typed
):
    tab = open_tab(f"#/d2/{page}?{field}={typed}&lang={language}")
    assert field in tab.alert.lower()
    assert not tab.all("[data-verdict], [data-chance], [data-macro]")
    assert tab.one(f"[name={field}]")["value"] == typed


def test_the_settings_page_offers_every_setting():
    assert {field.path for _, field in SETTINGS} == {field.name for field in fields(Settings)}


def test_settings_reach_the_sheet_and_the_grapple_check(open_tab):
    tab = open_tab("#/d2/settings").change("[name=gear_replaces_stat]", "True")
    tab.change("[name=grapple_size_gap]", "1").change("[name=sure_grapple_needs_hit]", "True")
    tab = tab.reload().visit("#/d2/example")
    assert "15d2" in tab.click("[data-fold=pools]").text("[data-roll=physical_damage] [data-macro]")
    assert verdict(tab.visit("#/d2/grapple?grappler=2")) == "succeeds"
    assert chance(tab) == pytest.approx(beats(d2(20), d2(20)))
    tab.visit("#/d2/settings").click("[data-do=reset]")
    assert verdict(tab.visit("#/d2/grapple?grappler=2")) == "contest"


def test_swapping_sides_swaps_every_number(open_tab):
    ours, theirs = "grappler=1&grappler_precision=2&grappler_physical=3", "target=4&target_speed=5"
    tab = open_tab(f"#/d2/grapple?{ours}&{theirs}&target_physical=6").click("[data-do=swap]")
    assert [each["value"] for each in tab.all(".d2-side input")] == list("456123")


@pytest.mark.parametrize("typed", ["15d2", "15D2", "１５ｄ２"])
def test_a_dice_box_takes_the_notation(open_tab, typed):
    assert "[[15d2" in open_tab("#/d2/roll").change("[name=dice]", typed).text(
        "[data-macro=roll20]"
    )


def test_other_dice_than_d2_are_refused(open_tab):
    assert "15d6" in open_tab("#/d2/roll?dice=15d6").alert
