import json

import pytest

from touban.kq.sheet import Sheet
from touban.macros.platforms import PLATFORMS
from touban.saves.codes import read_code


def into_the_kitchen(console):
    """Aki meets Chen and Dong with the initiative, and nobody notices Enya."""
    kitchen = console.area("Kitchen").id
    console.choose("Chen").begin("Move", to=kitchen).roll(100).apply()
    console.choose("Aki").begin("Move", to=kitchen).roll(200, 140, 110).apply()
    return console


def macros(console):
    found = []
    for platform in PLATFORMS:
        console.change("#platform", platform)
        found += [each.get_text() for each in console.all("#panel [data-macro]")]
    return found


def test_the_example_opens_on_the_first_orders_with_the_80_percent_prompt(console):
    assert "Round 5 of 18" in console.text("#console-bar")
    assert "4/5: enough to play" in console.text("#console-bar")
    assert console.text("[data-chosen]").startswith("Enya")
    assert "Poisoned" in console.text("#player-5")
    assert "Team 1" in console.text("#player-3")


def test_a_preview_names_other_peoples_auras_and_changes_nothing(console):
    before = console.game
    console.choose("Chen").begin("Move", to=console.area("Kitchen").id).roll(100).apply()
    moved = console.game
    console.begin("Search").roll(120, 110)
    assert "Search RP = 110" in console.text(".preview")
    assert "of Enya −20" in console.text(".preview")
    assert console.game is moved
    console.click("#cancel").click("#undo")
    assert console.game == before


def test_a_click_on_the_map_sets_where_to_go(console):
    console.choose("Bai").begin("Move").click(f"#area-{console.area('Hall').id}")
    assert console.one("#field-to [checked]").parent.get_text() == "Hall"


def test_the_turn_passes_to_the_next_fighter_and_a_fight_can_wait(console):
    into_the_kitchen(console).begin("Attack", target=console.player("Chen").id)
    console.roll(50, 99, 60, 140).apply()
    assert console.text("[data-chosen]").startswith("Dong")
    assert "Turn order: Dong, Chen, Aki" in console.text("#opened-fight")
    console.choose("Bai").begin("Hide").apply()
    assert console.reload().click("[data-fight]").text("[data-chosen]").startswith("Dong")


def test_an_overrule_acts_only_while_it_is_in_sight(console):
    into_the_kitchen(console).begin("Attack", target=console.player("Chen").id)
    console.roll(150, 99, 60, 140).click("#advanced")
    console.fill(gm_damage="９．５")
    assert "10→0.5" in console.text(".preview")
    assert "10→0.5" not in console.click("#advanced").text(".preview")


def test_a_number_is_overruled_in_place_and_a_bad_one_is_refused(console):
    console.change("#set-hp", "７．２５")
    assert console.player("Enya").character.hp == 725
    assert "HP" in console.change("#set-hp", "lots").alert
    assert console.player("Enya").character.hp == 725


def test_no_macro_holds_a_die_for_a_trap_or_for_who_is_there(console):
    console.choose("Aki").begin("Move", to=console.area("Kitchen").id)
    assert "Trap trigger" in console.text(".steps")
    assert not macros(console)


def test_a_search_has_the_same_macros_with_and_without_a_hidden_neighbour(console):
    alone = macros(console.choose("Chen").begin("Search"))
    assert "Encounter" not in console.text(".steps")
    console.click("#cancel")
    console.begin("Move", to=console.area("Kitchen").id).roll(100).apply()
    assert "Encounter" in console.begin("Search").text(".steps")
    assert macros(console) == alone
    assert len(alone) == len(PLATFORMS)


def test_a_betrayers_macro_passes_for_an_attack(console):
    written = macros(console.choose("Chen").begin("Betray"))
    assert "Betray" in console.text(".steps")
    assert "Attack" in written[0]
    assert not [macro for macro in written if "betray" in macro.lower()]


def test_a_players_macro_names_nobody_else(console):
    into_the_kitchen(console).begin("Attack", target=console.player("Chen").id)
    names = {"Aki", "Chen", "Dong", "Enya"}
    named = [{name for name in names if name in macro} for macro in macros(console)]
    assert max(map(len, named)) == 1
    assert set().union(*named) == names - {"Enya"}


def test_a_players_macro_is_read_back_from_chat(console):
    console.choose("Chen").begin("Search")
    assert "‹search.p3 1d200›" in console.one("#panel [data-macro]").get_text()
    console.change("#pasted-chat", "Search ‹search.p3 1d200›\t130")
    assert "Search RP = 140" in console.text(".preview")


def test_the_gm_rolls_the_secret_dice_and_leaves_the_player_theirs(console):
    console.choose("Chen").begin("Move", to=console.area("Kitchen").id).roll(100).apply()
    console.begin("Search").click("#roll-secret")
    assert [each["data-key"] for each in console.all(".steps input[value='']")] == ["search.p3"]


def test_end_round_previews_warns_of_deaths_and_does_not_run_twice(console):
    console.change("#set-hp", "2").click("#end-round")
    assert console.text("[data-dies]") == "Enya will die."
    assert "5→2" in console.text(".console-changes")
    assert console.game.round == 5
    console.apply()
    assert console.one("#panel-body")["data-panel"] == "reports"
    console.act("action.resolver.apply").click("#end-round")
    assert not console.all("#apply")
    assert console.game.round == 6
    console.change("#again", "on")
    assert console.apply().game.round == 7


def test_a_report_is_in_the_tables_language_and_is_sent_once(console):
    console.begin("Doom", target=console.player("Aki").id).apply().begin("Hide").apply()
    assert "Doom" not in console.report("Aki")
    console.change("[name=language]", "zh-Hant")
    text = console.report("Enya")
    assert "命運毀滅" in text
    console.click("#send-report")
    assert console.host.clipboard.rpartition("\nTouban")[0] == text
    assert "Enya" in console.text("[data-recipient]")
    assert console.one("[data-report]").get_text() == text
    console.tab = console.reload()
    assert console.one("[data-report]").get_text() == text
    console.page_of("Enya", "act").change("#set-hp", "4")
    assert "命運毀滅" not in console.report("Enya")


def test_the_mystery_form_names_nobody_else(console):
    assert "Aki" in into_the_kitchen(console).report("Chen")
    console.change("[name=anonymous]", "on")
    assert "Aki" not in console.text("[data-report]")
    assert "mystery person" in console.text("[data-report]")


@pytest.mark.parametrize("button", ["#copy-code", "#send-report"])
def test_the_code_and_the_view_as_hold_only_what_the_player_knows(console, button):
    console.begin("Doom", target=console.player("Aki").id).apply().report("Aki")
    console.change("[name=with_code]", "on").click(button).click("#unfold-view-as")
    sheet = read_code(console.host.clipboard)[1]
    assert isinstance(sheet, Sheet)
    assert (sheet.character.name, sheet.character.armed) == ("Aki", ())
    assert "Corridor" in console.text("[data-view-as]")
    for secret in ("Kitchen", "Doom", "Enya", "Tripwire"):
        assert secret not in console.text("[data-view-as]")


def test_the_log_and_the_game_are_exported(console):
    console.choose("Chen").begin("Move", to=console.area("Kitchen").id).roll(100).apply()
    console.click("#tab-game").click("#export").click("[data-do='log.download']")
    (_, game), (_, log) = console.host.downloads
    assert "Tripwire" in json.dumps(json.loads(game))
    assert "Encounter RP = 100 (Die +100" in log.decode()


def test_a_command_whose_player_is_undone_away_closes(console):
    console.click("#tab-join").click("#add-players", pasted="Fu")
    console.apply().choose("Fu").begin("Hide").click("#undo")
    assert not console.all("[data-declared]")


def test_a_report_forgets_what_was_undone(console):
    console.begin("Hide").apply()
    assert "You hide" in console.report("Enya")
    console.click("#undo")
    console.page_of("Enya", "act").begin("OtherAction", text="Sings").apply()
    assert "Sings" in console.report("Enya")
    assert "You hide" not in console.report("Enya")


def test_the_gms_own_words_go_to_the_open_report_alone(console):
    console.report("Bai")
    console.begin("Tell", text="A bell rings.").apply()
    assert "A bell rings." in console.report("Bai")
    assert "A bell rings." not in console.report("Aki")


def test_an_attack_is_headed_by_its_result(console):
    into_the_kitchen(console).begin("Attack", target=console.player("Chen").id)
    before = console.player("Chen").character.hp
    console.roll(150)
    for face in (99, 60, 40, 20):
        if console.all("[data-waiting]"):
            console.roll(face)
    headline = console.text("[data-headline]")
    assert "Modified RP" in console.text(".preview details")
    lost = (before - console.apply().player("Chen").character.hp) / 100
    assert console.player("Chen").character.wounds == ("body",)
    assert headline == f"Hit · Chen: {lost:g} damage · Wounded: Body"
    assert not console.choose("Bai").begin("Hide").all("[data-headline]")


def test_a_typed_total_outlasts_a_change_of_name(console):
    console.page_of("Chen", "edit").change("#panel [data-field=name]", "Chen Yu")
    console.page_of("Chen Yu", "act").begin("Search").roll(77).click("#undo")
    assert console.player("Chen") and console.one(".steps input")["value"] == "77"
