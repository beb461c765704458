from msgspec.structs import replace

from touban.kq.build import Build
from touban.kq.effects import Effect, Grade, Stat
from touban.kq.game.state import Area, Game
from touban.kq.settings import Attribute, AttributeBonus, Settings
from touban.kq.sheet import Orders, Sheet
from touban.kq.steps import OrderStep, Verb
from touban.kq.upkeep import new_character
from touban.saves.kinds.kq_character import KIND
from touban.ui.kq.sheet.gm_code import code_for_gm, order_code


def sheet(name, build=Build((2, 2, 2, 2, 2)), **more):  # noqa: B008
    return Sheet(new_character(name, build, Settings()), **more)


def queue(console):
    return [console.game.player(order.player).name for order in console.game.orders]


def test_the_next_button_leads_from_an_empty_game_into_its_second_day(empty):
    def follow(step):
        assert empty.text("#next-step") == f"Next: {step}"
        return empty.click("#next-step")

    follow("Draw the map").click("#add-area", name="Yard").click("#add-area", name="Shed")
    follow("Add players").click("#add-players", pasted="Ann，Bo\n\n")
    empty.apply()
    follow("Send 2 reports").click("#send-report").click("#next-report").click("#send-report")
    assert "for Bo" in empty.host.clipboard
    follow("Take in orders")
    for name in ("Bo", "Ann"):
        empty.click("#paste-orders", pasted="Hide.", who=empty.player(name).id)
    follow("Play the orders of Bo")
    empty.begin("Hide").apply().click("#finish-order")
    assert empty.text("[data-chosen]").startswith("Ann")
    empty.click("#finish-order")
    assert empty.apply().game.round == 2
    assert {each.area for each in empty.game.players} == {each.id for each in empty.game.areas}


def test_codes_join_from_one_chat_under_the_tables_settings(console_on):
    sturdy = AttributeBonus(Attribute.VITALITY, 2, (Effect(Stat.MAX_HP, 3),))
    game = Game("G", Settings(attribute_bonuses=(sturdy,)), areas=(Area(1, "Yard"),), last_id=1)
    gambler = sheet("Bo", Build((2, 2, 2, 2, 2), grade=None))
    chat = f"Ann 10:02\n{code_for_gm(sheet('Ann'))}\nBo 10:03\nhere! {code_for_gm(gambler)}"
    console = console_on(game)
    console.click("#add-players", pasted=chat)
    console.roll(1).apply()
    assert [each.character.hp for each in console.game.players] == [1300, 1300]
    assert console.player("Bo").character.build.grade is Grade.S


def test_a_saved_character_joins_and_a_taken_name_is_refused(console):
    console.app.library.create(KIND, sheet("Fu"))
    console.click("#tab-join").change("#start-area", console.area("Hall").id)
    console.click("[data-do='joining.saved']")
    assert console.apply().player("Fu").area == console.area("Hall").id
    console.click("#add-players", pasted="ＡＫＩ")
    assert "called Aki already" in console.alert


def test_reports_start_with_the_first_player_who_joined(empty):
    empty.click("[data-do='planner.ready']").click("#use-map").click("#tab-join")
    for name in ("Mei", "Ben"):
        empty.act("joining.paste", pasted=name).click("#apply")
    assert empty.click("#tab-reports").press("c").host.clipboard.startswith("[Round 1, for Mei]")


def test_an_order_code_brings_steps_and_standing_orders_once(console):
    orders = Orders((OrderStep(Verb.SEARCH, detail="the desk"),), response=Verb.DODGE)
    yesterday = order_code(sheet("Bai", orders=Orders((OrderStep(Verb.HIDE),)), round=4))
    chat = f"{yesterday}\nBai 21:00\n" + order_code(sheet("Bai", orders=orders, round=5))
    console.click("#tab-orders").click("#paste-orders", pasted=chat)
    assert console.text("#queued-2 [data-step] label") == "Search: the desk"
    assert console.player("Bai").standing.response is Verb.DODGE
    assert "no new orders" in console.click("#paste-orders", pasted=chat).alert
    stranger = order_code(sheet("Zed", orders=orders))
    assert "Zed" in console.click("#paste-orders", pasted=stranger).alert
    assert "whose orders" in console.click("#paste-orders", pasted="I hide").alert


def test_the_composer_offers_the_code_that_the_console_reads(open_tab, console):
    tab = open_tab("#/kq/example").act("tab", value="orders").act("composer.add", value="hide")
    console.click("#tab-join").click("#add-players", pasted="Lin Yue")
    console.apply().click("#tab-orders")
    console.click("#paste-orders", pasted=tab.one("[data-orders=code]").get_text())
    assert console.game.orders[-1].steps == (OrderStep(Verb.HIDE, id=1),)


def test_orders_are_reordered_rewritten_and_withdrawn(console):
    console.click("#tab-orders").click("#raise-1").click("#lower-5")
    assert queue(console) == ["Chen", "Enya", "Aki", "Dong"]
    console.change("#order-1", "Stay put.")
    assert console.game.orders[2].text == "Stay put."
    console.click("#queued-4 [data-do='queue.withdraw']")
    assert "3/5: play starts at 4" in console.text("#console-bar")


def test_the_map_is_drawn_by_clicks_and_drags(console):
    hall, clinic = console.area("Hall").id, console.area("Clinic").id
    console.click("#tab-map").act("atlas.place", x=1, y=1)
    cellar = console.fill(name="Cellar").apply().area("Cellar")
    assert (cellar.x, cellar.y, cellar.exits) == (1, 1, (hall, clinic))
    console.click("#draw-exits").click(f"#area-{hall}")
    console.act("atlas.drag", value=cellar.id, dx=0, dy=1)
    assert console.area("Cellar") == replace(cellar, y=2, exits=(clinic,))
    assert "there already" in console.act("atlas.drag", value=hall, dx=1, dy=0).alert


def test_the_map_shows_loot_traps_blockades_and_what_a_player_knows(console):
    console.choose("Bai").begin("Blockade").apply()
    assert console.one(".blockades")["d"]
    console.click(f"#area-{console.area('Hall').id}").change("#map-viewer", 5)
    assert len(console.all(".area.unknown")) == 4
    assert "Known to: Bai" in console.text("#area-facts")
    console.begin("AddLoot", template=console.template("Bread"), needs="0").apply()
    signs = {each["data-sign"]: each.get_text() for each in console.all(".area.chosen [data-sign]")}
    assert signs == {"loot": "1", "trap": "1"}
    assert console.begin("RemoveTrap").apply().area("Hall").traps == ()


def test_item_templates_keep_their_order_and_their_names_apart(console):
    names = [item.name for item in console.game.templates]
    console.click("#tab-game").click("[data-do='setup.page'][data-value=items]")
    console.click("[data-at='templates.#2']").change("[data-field=name]", "Bat")
    assert [item.name for item in console.game.templates] == [names[0], "Bat", *names[2:]]
    assert "already" in console.change("[data-field=name]", names[0]).alert


def test_an_open_grant_follows_its_template_through_a_renaming(console):
    console.page_of("Aki", "overrule").begin("GrantItem", template=console.template("Club"))
    console.click("#tab-game").click("[data-do='setup.page'][data-value=items]")
    console.click("[data-at='templates.#2']").change("[data-field=name]", "Bat")
    console.click("form[data-at=templates]", example="club").change("[data-field=attack]", "9")
    assert (console.game.templates[-1].name, console.game.templates[-1].attack) == ("Club", 9)
    console.click("#tab-play")
    given = console.apply().player("Aki").character.items[-1]
    assert (given.name, given.attack) == ("Bat", 2)


def test_a_written_talent_is_granted_and_the_player_told(console):
    console.page_of("Aki", "grant").click("form[data-at=talents]", example="duellist")
    console.click("#grant")
    assert console.apply().player("Aki").character.talents[0].name == "Duellist"
    assert "Duellist" in console.report("Aki")


def test_a_long_roster_comes_a_page_at_a_time_and_can_be_searched(console):
    console.click("#tab-join").click("#add-players", pasted="\n".join(f"P{n}" for n in range(30)))
    assert len(console.apply().all(".console-line")) == 16
    assert len(console.change("#roster-search", "ｐ29").all(".console-line")) == 1


def test_a_large_map_is_shown_around_the_area_in_hand(console_on):
    areas = tuple(Area(n, f"Cell {n}", x=n * 2) for n in range(1, 31))
    console = console_on(Game("G", areas=areas, last_id=30))
    console.click("#tab-map")
    for n in (1, 17, 30):
        console.change("#map-finder", n)
        assert console.one(".area.chosen title").get_text() == f"Cell {n}"
        assert len(console.all(".area")) <= 5


def test_codes_stay_in_reports_on_the_next_day(console):
    console.click("#tab-reports").change("[name=with_code]", "on")
    assert console.reload().click("#tab-reports").one("[name=with_code]").has_attr("checked")
