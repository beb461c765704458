"""A KQ game played through a live room."""

import pytest
from msgspec.structs import replace

from tests.kq.game.running.support import MEETS, STALKED, Day, dice, step
from tests.link.relay import Relay
from tests.ui.kq.live import Live
from touban.kq.build import Build
from touban.kq.game.commands.gm import EndRound, PostOrder, SetCharacter, Tell
from touban.kq.sheet import Orders
from touban.kq.steps import Compass, Verb
from touban.link.kq.orders import PostedOrder
from touban.link.kq.seats import Answer, SendBuild, SendOrders
from touban.saves.storage import recovery

LEGAL = "attributes=5,2,1,2,2&skills=热血,必中"


@pytest.fixture
def start(open_tab):
    def started(cast=None, encounter=MEETS, joining="AB", **case):
        live = Live(open_tab, Day(cast or {}, **case).game, dice(encounter)).join(*joining)
        return live.release() if live.gm.all("#release-all") else live

    return started


@pytest.fixture
def fighting(start):
    """A has walked in on B, and the GM has let the players answer."""
    live = start({"B": {"area": 2, "hp": 90}, "A": {"hp": 90}})
    live.order("A", step("move", to="Area 2")).run()
    assert not live.options("A") and not live.options("B")
    live.gm.click("#ask-players")
    return live.beat()


def hand_in(live, seat, name):
    phone = live[seat]
    phone.visit(f"{phone.app.address}?{LEGAL}").change("[data-key=name]", name).click("#send-build")
    live.beat()


@pytest.fixture
def empty(open_tab):
    game = replace(Day({}).game, players=())
    return Live(open_tab, game).join("Empty seat 1", "Empty seat 2")


def test_an_empty_seat_builds_and_joins_by_itself(empty):
    phone = empty["Empty seat 1"]
    assert phone.one("#send-build").has_attr("disabled")
    hand_in(empty, "Empty seat 1", "Mei")
    assert empty.player("Mei").character.build.attributes == (5, 2, 1, 2, 2)
    assert phone.all("[data-awaiting]") and not phone.all("[data-hp]")
    empty.release()
    assert empty.game.area(empty.player("Mei").area).name in phone.text("[data-report]")
    assert empty["Empty seat 2"].all("#send-build")


def test_a_build_under_a_taken_name_changes_nobody(empty):
    hand_in(empty, "Empty seat 1", "Mei")
    before = empty.game
    empty.ask("Empty seat 2", SendBuild("ＭＥＩ", Build((2, 2, 2, 2, 2))))
    assert "another name" in empty["Empty seat 2"].alert
    empty.ask("Empty seat 1", SendBuild("Other", Build((2, 2, 2, 2, 2))))
    assert "already" in empty["Empty seat 1"].alert
    empty.ask("Empty seat 2", SendBuild("Giant", Build((5, 5, 5, 5, 5))))
    assert empty["Empty seat 2"].alert
    assert empty.game == before


@pytest.mark.parametrize("second", ["Mei", "Bo"])
def test_a_seat_whose_build_was_undone_does_not_get_the_next_player(empty, second):
    hand_in(empty, "Empty seat 1", "Mei")
    empty.gm.click("#undo")
    hand_in(empty, "Empty seat 2", second)
    empty.release()
    assert empty.view("Empty seat 2").news.sheet.character.name == second
    assert empty.view("Empty seat 1").news is None


def test_a_player_added_by_name_builds_under_that_name(empty):
    empty.gm.click("#tab-join").click("#add-players", pasted="Mei").click("#apply")
    empty.gm.click("#tab-room").click("[data-do='room.hosting.seat']")
    empty.join("Mei").ask("Mei", SendBuild("Other", Build((2, 2, 2, 2, 2))))
    assert [(e.name, e.character.build.attributes) for e in empty.game.players] == [
        ("Mei", (2, 2, 2, 2, 2))
    ]


def test_a_report_comes_when_it_is_released_and_goes_with_undo(start):
    live = start()
    before = live.view("A").news, live.view("B").news
    live.order("A", step("move", to="Area 2")).order("B", step("search")).run()
    assert "has these orders" in live["A"].text("#kq-plan")
    assert (live.view("A").news, live.view("B").news) == before
    live.gm.click("#tab-reports").click(f"#player-{live.player('A').id} button")
    live.gm.click("#release-one")
    live.beat()
    assert "Area 2" in live["A"].text("#kq-head") and not live.player("A").news
    assert live.view("B").news == before[1]
    live.gm.click("#undo")
    assert live.beat().view("A").news == before[0]


def test_the_gms_own_words_take_the_place_of_the_report_for_good(start):
    live = start().order("A", step("search")).run()
    live.gm.click("#tab-reports").click(f"#player-{live.player('A').id} button")
    assert "You search" in live.gm.text("[data-report]")
    live.gm.click("#edit-report").change("#report-words", "Only <b>mist</b>.")
    assert live.release()["A"].text("[data-report]") == "Only <b>mist</b>."
    live.order("A", step("hide")).run().release()
    assert "You search" not in live["A"].text() and "mist" in live["A"].text()


def test_a_report_that_is_copied_reaches_the_seat_too(start):
    live = start().order("A", step("move", to="Area 2")).run()
    live.gm.click("#tab-reports").click(f"#player-{live.player('A').id} button").press("c")
    assert "Area 2" in live.beat()["A"].text("#kq-head")


def test_a_player_reads_and_orders_while_the_gm_is_away(start):
    live = start(joining="A").order("A", step("search")).run()
    live.gm.click("#end-round").click("#apply")
    link = live.link("B")
    live.release().gm_leaves()
    live.phones["B"] = live.open(link)
    assert "Round 2" in live.beat()["B"].text("#kq-head")
    assert live.order("B", step("hide"))["B"].all("[data-sent=waiting]")
    live["B"].visit("#/")
    live.gm_returns()
    assert live.beat().game.order_of(live.player("B").id).steps[0].action == "hide"
    assert not live["A"].app.screen.document.value.orders.steps


def test_orders_for_an_earlier_round_are_refused(start):
    live = start()
    live.gm.click("#end-round").click("#apply")
    live.order("A", step("search"))
    assert "round 1, which is over" in live["A"].alert and not live.game.orders
    live.release()["A"].click("#send-orders")
    assert live.beat().game.orders and not live["A"].alert


def test_a_seat_commands_only_its_own_character(start):
    live = start()
    live.ask("A", SendOrders(PostedOrder("B", Orders((step("hide"),)), 1)))
    assert [each.player for each in live.game.orders] == [live.player("A").id]
    before = live.game
    for intent in ({"do": "EndRound"}, {"type": "Answer", "mark": 0, "option": 0, "actor": 1}, 7):
        assert live.ask("A", intent)["A"].alert
    assert live.game == before


def test_a_renamed_player_keeps_the_seat(start):
    live = start()
    player = live.player("A")
    live.gm.app.screen.table.do(SetCharacter(player.id, replace(player.character, name="Ann")))
    assert live.beat().view("A").name == "A"
    assert live.release()["A"].text("h1") == "Ann"


def test_a_player_renamed_in_a_tab_that_does_not_run_the_room_keeps_the_seat(start):
    live = start()
    first, player = live.gm, live.player("A")
    live.gm_returns()
    first.app.library.refresh()
    first.app.screen.table.do(SetCharacter(player.id, replace(player.character, name="Ann")))
    live.gm.app.library.refresh()
    assert live.gm.app.screen.room.hosting.runs_here
    assert live.release()["A"].text("h1") == "Ann"


def test_undo_on_a_seat_stops_at_what_the_gm_sent(start):
    phone = start()["A"].click("#tab-orders").click("[data-do='composer.add'][data-value=hide]")
    assert not phone.act("frame.undo").all("[data-do='composer.remove']")
    before = phone.app.screen.document.value
    assert "cannot be undone" in phone.act("frame.undo").alert
    assert phone.app.screen.document.value == before


def test_players_fight_it_out_on_their_phones(fighting):
    live = fighting
    assert live.options("A") == ["Attack B", "Talk", "Flee to Area 1", "Flee to Area 3"]
    asked = live.view("A").asking
    live.ask("B", Answer(asked.mark, 0))
    assert "too late" in live["B"].alert
    live.answer("A", "Attack")
    assert "A goes for you" in live["B"].text("[data-report]")
    assert not live.options("A") and live.player("B").character.hp == 9000
    live.answer("B", "Defend")
    assert live.player("B").character.hp < 9000
    assert any("responds: Defend" in live.gm.app.translate(e.text) for e in log(live))
    assert float(live["B"].one("[data-hp]")["data-hp"]) < 90
    before = live.game
    assert "too late" in live.ask("A", Answer(asked.mark, 0))["A"].alert and live.game == before
    for _ in range(2):
        live.answer("A" if live.options("A") else "B", "Talk")
    assert not live.game.fights and not live.options("A") and not live.options("B")
    assert "fight is over" in live["A"].text("[data-report]")


def log(live):
    return live.gm.app.screen.document.log(50)


def test_the_gm_answers_for_an_absent_player(fighting):
    live = fighting.answer("A", "Attack")
    late = Answer(live.view("B").asking.mark, 0)
    live.gm.click("#decide-none")
    after = live.game
    assert live.player("B").character.hp < 9000
    assert "too late" in live.ask("B", late)["B"].alert and live.game == after


def test_an_answer_waits_for_a_gm_who_has_closed_the_page(fighting):
    live = fighting.answer("A", "Attack")
    live.gm_leaves()
    live.answer("B", "Take").gm_returns()
    assert live.beat().player("B").character.hp < 9000
    assert live.options("A") or live.options("B")


def test_one_who_cannot_respond_is_not_asked_to_choose(fighting):
    live, player = fighting, fighting.player("B")
    live.gm.app.screen.table.do(SetCharacter(player.id, replace(player.character, hp=50)))
    live.gm.click("#run-orders")
    live.beat().answer("A", "Attack")
    assert live.options("B") == ["Take the blow"]
    assert "neither dodge nor defend" in live["B"].text("[data-question]")


def test_a_standing_response_is_not_asked_for(fighting):
    live = fighting.order("B", response=Verb.DEFEND).answer("A", "Attack")
    assert live.player("B").character.hp < 9000


def test_new_orders_settle_a_question(fighting):
    live = fighting.order("A", step("move", to="Area 2"), step("attack", target="B"))
    assert "Dodge the blow" in live.options("B")
    live.answer("B", "Take")
    assert not live.game.order_of(live.player("A").id).due


def test_a_stranger_is_not_named_in_a_question(start):
    live = start({"B": {"area": 2}}, STALKED).order("A", step("move", to="Area 2")).run()
    live.gm.click("#ask-players")
    live.beat().answer("B", "Ambush").answer("B", "Talk")
    assert "Attack a mystery person" in live.options("A")
    assert b'"B"' not in bytes(live.received("A")[-1].view)


def test_an_offer_to_team_up_is_put_to_the_other(fighting):
    live = fighting.order("A", step("move", to="Area 2"), step("team_up", target="B"))
    live.answer("B", "Agree")
    assert live.player("A").mates == (live.player("B").id,)


def test_a_gift_is_put_to_its_taker(start):
    live = start({"A": {"carries": "bread"}, "B": {"area": 1}})
    live.order("A", step("give", item="bread", target="B")).run().gm.click("#ask-players")
    assert "A offers you bread." in live.beat()["B"].text("[data-question]")
    live.answer("B", "Agree")
    assert [item.name for item in live.player("B").character.items] == ["bread"]


def test_a_choice_keeps_its_die_while_orders_arrive(start):
    live = start({"A": {"skills": "beyond_fate", "sp": 30}}).order("A", step("search"))
    live.gm.app.dice = lambda _roll: 7
    live.run().gm.click("#ask-players")
    live.gm.app.dice = lambda _roll: pytest.fail("rolled again")
    live.beat().order("B", step("hide"))
    assert "shows 7" in live["A"].text("[data-question]") and live.gm.all("[data-stop=choice]")
    live.answer("A", "Keep")
    assert live.game.order_of(live.player("A").id).done


def test_an_unexplored_way_out_is_only_a_direction(open_tab):
    game = Day({"B": {"area": 2}}).game
    players = tuple(replace(each, known=(each.area,)) for each in game.players)
    live = Live(open_tab, replace(game, players=players), dice()).join("A")
    live.order("A", step("move", way=Compass.EAST)).run().gm.click("#ask-players")
    assert "Flee to an unexplored area (east)" in live.beat().options("A")
    assert b"Area 3" not in bytes(live.received("A")[-1].view)


def test_a_question_that_is_put_off_can_still_be_answered(start):
    live = start({"B": {"area": 2}, "C": {"area": 6}}, STALKED)
    live.order("A", step("move", to="Area 2"))
    live.gm.app.screen.table.do(PostOrder(live.player("C").id, Orders((step("search"),))))
    live.run().gm.click("#ask-players").click("#put-off")
    assert live.game.order_of(live.player("C").id).done
    assert live.beat().answer("B", "Ambush").game.fights


def test_leave_to_ask_ends_with_the_round(fighting):
    live = fighting
    live.gm.app.screen.table.do(EndRound(1))
    before = live.view("A").news
    live.gm.app.screen.table.do(PostOrder(live.player("B").id, Orders((step("search"),))))
    live.gm.redraw()
    assert live.run().view("A").news == before and live.player("A").news


def test_a_dawn_does_not_wait_for_the_beat_and_other_news_does(start):
    live = start()
    live.gm.click("#end-round").click("#apply").press("v")
    assert live.beat(0).view("A").news.sheet.round == 2
    live.gm.app.screen.table.do(Tell("Hush", (live.player("B").id,)))
    sent = len(live.relay.traffic)
    live.gm.redraw().press("v")
    assert len(live.beat(0).relay.traffic) == sent
    assert "Hush" in live.beat()["B"].text()


def test_a_code_follows_on_from_what_the_room_released(start):
    live = start()
    live.gm.click("#tab-reports").click(f"#player-{live.player('A').id} button").click("#copy-code")
    live.order("A", step("move", to="Area 2")).run().release()
    live.order("A", step("move", to="Area 2"), step("move", to="Area 1")).run()
    live.gm.click("#tab-reports").press("c")
    assert "Area 1" in live["A"].paste(live.gm.host.clipboard).text("#kq-head")


def test_a_room_that_is_opened_again_starts_from_what_was_copied_meanwhile(start):
    live = start().order("A", step("move", to="Area 2"))
    live.gm.click("#tab-room").click("[data-do='room.hosting.close']")
    live.run().gm.click("#tab-reports").press("c").click("[data-job=open-room]")
    assert "Area 2" in live.join("A")["A"].text("#kq-head")


def test_the_example_game_goes_live_in_one_click(open_tab):
    relay = Relay()
    gm = open_tab("#/kq/table/example", relay=relay).click("[data-job=open-room]")
    phone = open_tab(gm.text('[data-invite][data-who="Enya"]'), relay=relay).click(
        "[data-job=join]"
    )
    relay.flush(gm, phone)
    relay.beat(gm, phone)
    assert phone.one("[data-hp]")["data-hp"] == "5"
    gm.click("#tab-play").click("[data-job=run-orders]").click("#ask-players")
    relay.beat(gm, phone)
    options = [each.get_text() for each in phone.all("#kq-question button")]
    assert options == ["No ambush", "Ambush Chen", "Ambush Dong"]


def test_a_games_seats_and_releases_are_erased_with_it(start):
    live = start()
    library = live.gm.visit("#/data").app.library

    def kept():
        return [key for key in library.store.find("preference/") if "/game/" in key]

    library.delete("kq_game", "game")
    assert {key.split("/")[4] for key in kept()} >= {"room", "released"}
    recovery.empty_bin(library)
    assert not kept()
    assert library.preference("relay")
