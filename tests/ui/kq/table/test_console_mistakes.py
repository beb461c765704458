"""An action lands on what the GM meant, whatever has changed since they began it."""

import pytest
from msgspec.structs import replace

from tests.kq.game.running.support import Day, step
from touban.kq.game.commands import gm
from touban.kq.game.state import Fighter
from touban.ui.forms.form import Form


def elsewhere(console, *commands):
    """Change the game as another tab, or a player's page, would."""
    console.app.screen.table.do(*commands)
    return console.redraw()


def rows(console):
    groups = console.all(".console-rows [role=group]")
    return {each["aria-label"]: [b.text for b in each.select("button")] for each in groups}


def test_a_third_party_is_a_rival_in_the_table_and_in_the_report(console_on):
    day = Day({"B": {}, "C": {}})
    console = console_on(day.game)
    a, b, c = (console.player(each).id for each in "ABC")
    elsewhere(console, gm.StartFight(a, b), gm.StartFight(c, b))
    console.page_of("A", "act")
    assert rows(console)["Own front row"] == ["A"]
    assert rows(console)["Rivals in the near front row"] == ["C"]
    assert rows(console.choose("B"))["Enemy front row"] == ["C", "A"]
    told = console.report("A")
    assert "Own front row: you.\nRivals in the near front row: C.\nEnemy front row: B." in told


def test_a_teammate_across_the_line_is_no_enemy(console):
    aki, chen, dong = (console.player(each) for each in ("Aki", "Chen", "Dong"))
    elsewhere(console, gm.PutInArea(aki.id, chen.area), gm.StartFight(chen.id, aki.id))
    fighters = (Fighter(chen.id, 0, 1), Fighter(dong.id, 1, 2), Fighter(aki.id, 1, 2))
    fight = replace(console.game.fights[0], fighters=fighters)
    console.app.screen.document.reset(replace(console.game, fights=(fight,)))
    shown = rows(console.page_of("Chen", "act"))
    assert shown["Own team in the far front row"] == ["Dong"]
    assert shown["Enemy front row"] == ["Aki"]


def test_a_form_changes_only_what_was_changed_in_it(console):
    console.page_of("Aki", "overrule").begin("Overrule", sp="2").change("#set-hp", "3")
    character = console.apply().player("Aki").character
    assert (character.hp, character.sp) == (300, 2)


def test_editing_an_area_keeps_an_exit_that_was_drawn_meanwhile(console):
    armoury, clinic = console.area("Armoury"), console.area("Clinic")
    console.click(f"#area-{armoury.id}")
    console.begin("EditArea", name="Vault")
    elsewhere(console, gm.EditArea(clinic.id, clinic.name, (*clinic.exits, armoury.id)))
    assert clinic.id in console.apply().area("Vault").exits


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [("hp", "+2", 700), ("hp", "＋50", 1000), ("hp", "-1.5", 350), ("satiety", "+2", 700)],
)
def test_a_sign_in_the_overrule_form_makes_a_change(console, field, typed, stored):
    console.page_of("Enya", "overrule").begin("Overrule", **{field: typed}).apply()
    assert getattr(console.player("Enya").character, field) == stored


def test_nothing_takes_the_place_of_a_choice_that_has_gone(console):
    aki = console.player("Aki")
    console.page_of("Aki", "overrule").begin("TakeItem")
    first = int(console.one("#command [name=item][checked]")["value"])
    elsewhere(console, gm.TakeItem(aki.id, first))
    assert console.text("[data-lack]") == "Item: choose one"
    assert "choose one" in console.click("#command").alert
    assert len(console.player("Aki").character.items) == len(aki.character.items) - 1


@pytest.mark.parametrize("opener", ["#run-step", "[data-do='runner.edit']"])
@pytest.mark.parametrize("change", ["skip", "withdraw"])
def test_a_step_that_is_no_longer_ordered_cannot_be_applied(console_on, opener, change):
    console = console_on(Day({}).order("A", step("hide"), step("search")).game)
    a = console.player("A").id
    assert console.click("#tab-play").click(opener).all("[data-declared]")
    elsewhere(console, gm.MarkStep(a, 1, "skipped") if change == "skip" else gm.WithdrawOrder(a))
    assert not console.all("[data-declared], #resume")


def test_a_command_waits_with_its_dice_while_another_is_played(console):
    console.page_of("Aki", "act").begin("Search").roll(123)
    console.choose("Bai").begin("Hide")
    console.tab = console.reload()
    console.apply().click("#end-round").click("#cancel").click("#resume")
    assert console.text("[data-chosen]").startswith("Aki")
    assert console.one(".resolver input")["value"] == "123"
    assert not console.apply().all("#resume")


def test_a_form_with_nothing_in_it_does_not_wait(console):
    console.page_of("Aki", "act").begin("Search")
    assert not console.choose("Bai").begin("Hide").apply().all("#resume")


def test_an_areas_form_waits_while_another_area_is_looked_at_and_orders_run(console):
    console.click(f"#area-{console.area('Hall').id}")
    console.begin("EditArea", note="A long note")
    assert not console.click(f"#area-{console.area('Clinic').id}").all("[data-declared]")
    console.click("#run-orders").click("#resume")
    assert console.apply().area("Hall").note == "A long note"


def test_a_command_whose_screen_has_gone_can_still_be_reached(console):
    console.click("#tab-join").click("#add-players", pasted="Uma").click("#apply")
    console.report("Uma")
    console.begin("Tell", text="Hello").act("frame.undo")
    assert console.click("#resume").one("#field-text").text.strip() == "Hello"


def test_a_newcomer_gets_none_of_the_work_of_one_who_was_undone(console):
    console.click("#tab-join").click("#add-players", pasted="Uma").click("#apply")
    uma = console.player("Uma").id
    console.report("Uma")
    console.click("#edit-report").change("#report-words", "Only Uma may know.")
    console.page_of("Uma", "grant").click("[data-do='opened.giver.add_talent']")
    console.act("frame.undo").click("#tab-join").click("#add-players", pasted="Vic").click("#apply")
    assert console.player("Vic").id == uma
    assert "Uma" not in console.report("Vic")
    assert not console.page_of("Vic", "grant").all("#panel .kq-record")


def test_an_edit_for_a_player_who_has_left_lands_on_nobody(console):
    box = console.page_of("Bai", "edit").one("#panel [data-field=name]")
    before = elsewhere(console, gm.RemovePlayer(console.player("Bai").id)).app.screen.table.game
    assert console.send(box, {"value": "Bo"}).alert
    assert console.game == before


def test_two_players_or_areas_cannot_have_one_name(console):
    before = console.game
    assert console.page_of("Bai", "edit").change("#panel [data-field=name]", "aki").alert
    assert console.click("#tab-map").click("#add-area", name=" hall").alert
    assert console.game == before


def test_drawing_exits_ends_with_the_area_that_they_start_from(console):
    exits = [each.exits for each in console.game.areas]
    console.click("#tab-map").click("#add-area", name="Shed").click("#draw-exits")
    console.act("frame.undo").click(f"#area-{console.area('Armoury').id}")
    assert [each.exits for each in console.game.areas] == exits


def test_what_is_wrong_with_a_map_is_still_listed_after_a_reload(empty):
    tab = empty.paste("Area,Exits,Loot\nHall,,Moon rock").reload()
    assert "Moon rock" in tab.text("#map-problems")
    tab.click("#invent-items").click("#use-map")
    assert tab.app.screen.table.game.areas[0].things[0].item.name == "Moon rock"


def test_a_long_report_can_be_copied_again_after_a_reload_between_its_parts(console):
    aki = console.player("Aki").id
    elsewhere(console, gm.Tell("First. " * 250, (aki,)), gm.Tell("Second. " * 240, (aki,)))
    console.report("Aki")
    whole = console.click("#send-report").app.outgoing.whole
    assert console.reload().click("#send-report").app.outgoing.whole == whole


def test_a_reload_in_the_middle_of_run_loses_no_work(console):
    console.page_of("Bai", "grant").click("[data-do='opened.giver.add_talent']")
    before = console.game
    console.app.act("runner.run", Form())
    console.app.work()
    assert console.game != before and console.app.jobs
    console.tab = console.reload()
    assert "New talent" in console.page_of("Bai", "grant").text("#panel")


def test_codes_that_are_pasted_one_after_another_join_together(console, open_tab):
    console.click("#tab-join")
    for name, levels in (("Uma", "1,1,1,1,1"), ("Vic", "2,2,2,2,2"), ("Uma", "3,3,3,2,2")):
        builder = open_tab(f"#/kq/build?name={name}&attributes={levels}")
        console.paste(builder.text(".kq-code pre"))
    assert not console.apply().all("#apply, #resume")
    assert console.player("Uma").character.build.attributes == (3, 3, 3, 2, 2)
    assert console.player("Vic")


def test_next_follows_a_day_that_was_run_before_enough_orders_were_in(console_on):
    day = Day({"B": {"area": 2}, "C": {"area": 5}}).order("A", step("other", detail="Sing"))
    console = console_on(day.game)
    assert console.text("#next-step") == "Next: Take in orders"
    assert console.click("#run-orders").text("#next-step") == "Next: Play the orders of A"


def test_a_look_at_the_night_does_not_pile_up(console):
    console.click("#end-round").change("#pick-player", console.player("Bai").id)
    assert not console.click("#end-round").click("#cancel").all("#resume, [data-declared]")


@pytest.mark.parametrize(("page", "editor"), [("edit", "editor"), ("grant", "giver")])
def test_a_list_is_refused_a_row_more_than_its_type_holds(console, page, editor):
    console.page_of("Aki", page)
    for _ in range(11):
        console.click(f"[data-do='opened.{editor}.add_talent']")
    assert console.alert == "A list holds at most 10 rows."
