import pytest

from tests.kq.game.running.support import UNSEEN, Day, dice, step
from tests.ui.kq.support import halted_move
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.sheet import Orders, Sheet
from touban.kq.steps import Compass
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND
from touban.ui.kq.sheet.gm_code import order_code

RUN = "[data-job=run-orders]"
EAST = step("move", way=Compass.EAST)
# From the first release: Bai uses Hazy Moon, moves to "corridor" and searches "behind the pipes".
RELEASED_CODE = (
    "Touban1x217xeNpVjjEOwjAQBL8Sbe2GgsYl34iiyLFP2CLxhbODFCLZ2nUsFdDva0Wp7PJ6jj06cryQwF3PgiZ2Z0"
    "AdgvB4uYSmoHwlgPs1YAlkJTTKJVWDf0BN6U51V316N77uDBnGBTyQhW2ykZ0N53U6aWGx8Iu0D1RdmpU9i6TAgjZ1"
    "rkBMff72JYsqhq5G6Na1U0AZ09RmXlXM6vgcOd0NrwAYTjS4g"
)


@pytest.fixture
def console_of(console_on):
    def opened(day):
        console = console_on(day.game)
        console.app.dice = dice()
        return console

    return opened


def stopped_for(console):
    return [each["data-stop"] for each in console.all("[data-stop]")]


def test_the_example_runs_and_one_click_takes_it_back(console):
    before = console.game
    console.click(RUN)
    assert console.player("Aki").character.is_armed("doom")
    assert console.player("Dong").area == console.area("Kitchen").id
    console.click("[data-do='runner.undo']")
    assert console.game == before


def test_a_fight_takes_a_key_a_turn_and_the_orders_then_go_on(console_of):
    day = Day({"B": {"area": 2, "hp": 90}, "C": {"area": 5}}).order("A", EAST, step("hide"))
    console = console_of(day.order("C", step("hide")))
    assert stopped_for(console.press("r")) == ["meeting"]
    assert stopped_for(console.press("a")) == ["fight"]
    assert console.player("B").character.hp < 9000
    assert console.text("[data-chosen]").startswith("B")
    tab = console.tab.reload()
    tab.app.dice = dice()
    assert stopped_for(tab.press("p")) == []
    assert [each.hidden for each in tab.app.screen.document.value.players] == [True, False, True]


def test_a_stop_has_a_button_for_each_foe(console_of):
    console = console_of(Day({"B": {"area": 2}, "C": {"area": 2}}).order("A", EAST))
    console.press("r")
    assert [each.get_text() for each in console.all(".run-stop button")[1:2]] == ["Attack C"]
    console.click(f"#decide-{console.player('C').id}")
    assert [console.player(each).character.hp < 1000 for each in "BC"] == [False, True]


def test_after_a_meeting_played_by_hand_the_console_returns_to_the_walker(console_of):
    console = console_of(Day({"B": {"area": 2}}))
    console.page_of("A", "act").begin("Move", to=2).roll(140).apply()
    console.begin("Talk").apply()
    assert console.text("[data-chosen]").startswith("B")
    console.begin("Talk").apply()
    assert console.text("[data-chosen]").startswith("A")


def test_a_choice_keeps_the_dice_that_led_to_it(console_of):
    console = console_of(Day({"A": {"skills": "beyond_fate"}}).order("A", step("search")))
    console.app.dice = lambda _roll: 7
    assert stopped_for(console.click(RUN)) == ["choice"]
    console.app.dice = lambda _roll: pytest.fail("rolled again")
    assert "Search 7" in console.click(RUN).text("[data-stop]")
    console.press("1")
    assert (console.player("A").character.ap, console.game.orders[0].done) == (6, True)


def test_steps_are_ticked_skipped_changed_and_stepped_through(console_of):
    steps = (step("search"), step("search"), step("move", to="Area 2"), step("search"))
    console = console_of(Day({}).order("A", *steps)).page_of("A", "act")
    console.change("#order-7-1 input", "on").click("#order-7-2 [data-do='queue.skip_step']")
    console.click("#order-7-3 [data-do='runner.edit']")
    assert console.one("#command [name=to][checked]")["value"] == "2"
    console.fill(to=3).apply().click("#run-step")
    console.roll(50).apply()
    assert (console.player("A").area, console.player("A").character.ap) == (3, 8 - 2 - 2)
    assert not console.all(RUN)


def test_words_become_steps_once_they_are_confirmed(console_of):
    console = console_of(Day({}))
    console.paste("A: 往東，唱歌\nB: hide")
    assert console.text("[data-unread]") == "Not understood: “唱歌”"
    assert stopped_for(console.click(RUN)) == ["words"]
    assert console.player("A").area == 1
    console.click("#confirm-all").click(RUN)
    assert (console.player("A").area, console.text("[data-stop] b")) == (2, "A: 唱歌")
    console.press("d")
    assert console.player("B").hidden


def test_a_crowds_words_are_read_only_when_they_are_confirmed(console_of, monkeypatch):
    monkeypatch.setattr("touban.ui.kq.table.running.queue._MOST_READ", 1)
    console = console_of(Day({}))
    console.paste("A: 唱歌\nB: mull it over").click("#confirm-all")
    assert "None of these words is understood" in console.alert
    console.act("queue.write", who=console.player("B").id, value="hide").click("#confirm-all")
    assert [len(each.steps) for each in console.game.orders] == [0, 1]


def test_a_paste_passes_over_the_gms_codes_and_shows_what_is_said_openly(console):
    bai = console.player("Bai")
    orders = Orders((step("hide"),), public="Good morning")
    own = write_code(KIND, sheet_for(console.game, bai.id))
    code = order_code(Sheet(bai.character, 5, orders=orders))
    console.paste(f"{own}\n{code}\n{own[:-9]}x\n{own}")
    assert "Good morning" in console.text("#queued-2 [data-said]")


def test_orders_in_words_are_taken_from_a_chat_that_also_holds_codes(console_of):
    console = console_of(Day({"C": {"area": 3}}))
    own = write_code(KIND, sheet_for(console.game, console.player("A").id))
    code = order_code(Sheet(console.player("B").character, orders=Orders((step("search"),))))
    console.paste(f"GM: {own}\nA: hide\nB: {code}\nB: hide\nC: good night")
    queued = {console.game.player(e.player).name: e for e in console.game.orders}
    assert {name: each.text for name, each in queued.items()} == {"A": "hide", "B": ""}
    assert [each.action for each in queued["B"].steps] == ["search"]


def test_yesterdays_code_does_not_hide_todays_words(console_of):
    console = console_of(Day({"B": {"area": 3}}))
    b = console.player("B")
    chat = f"B: {order_code(Sheet(b.character, orders=Orders((step('hide'),))))}\nB: search\n"
    console.paste(chat).click(RUN).click("#end-round").click("#apply")
    console.paste(chat)
    assert console.game.order_of(b.id) is None
    for words in ("go west", "hide"):
        chat += f"B: {words}\n"
        console.paste(chat)
        assert console.game.order_of(b.id).text == words
    console.paste(chat)
    assert console.game.order_of(b.id).text == "hide"


def test_a_released_order_code_runs_up_to_its_free_words(console):
    for order in console.game.orders:
        console.act("queue.tick", who=order.player, value="on")
    console.app.dice = dice(UNSEEN)
    console.paste(RELEASED_CODE).click(RUN)
    while console.all("#play-out, #decide-spare"):
        console.click("#play-out, #decide-spare")
    assert console.player("Bai").area == console.area("Corridor").id
    assert console.text("[data-stop=words] b") == "Bai: Search: behind the pipes"


def test_earlier_orders_can_be_repeated(console):
    bai, game = console.player("Bai"), console.game.name
    console.paste(order_code(Sheet(bai.character, 4, game=game, orders=Orders((step("hide"),)))))
    assert console.game.order_of(bai.id) is None
    console.click("[data-do='queue.repeat']")
    assert console.game.order_of(bai.id)


def test_the_composer_sends_directions_choices_and_conditions(open_tab, console):
    tab = open_tab("#/kq/example").act("tab", value="orders")
    tab.click("[data-value=move]").change("#kq-to-1", "East 2").click("[data-value=attack]")
    tab.change("#kq-step-2 [data-option=head]", "on").change("#kq-step-2 [name=only_if]", "met")
    tab.click("[data-value=give]").change("#kq-target-3", "Bai").change("#kq-item-3", "Bread")
    tab.change("#kq-step-3 [name=count]", "２")
    console.click("#tab-join").click("#add-players", pasted="Lin Yue")
    console.apply().paste(tab.one("[data-orders=code]").get_text())
    assert console.game.orders[-1].steps == (
        step("move", id=1, way=Compass.EAST, nth=2),
        step("attack", id=2, only_if="met", choices=(("parts", "head"),)),
        step("give", id=3, target="Bai", item="Bread", choices=(("count", "2"),)),
    )


def test_run_brings_its_stop_into_view_and_next_leads_back_to_it(open_tab):
    tab = halted_move(open_tab)
    ann, bo = (each.id for each in tab.app.screen.table.game.players)
    tab.act("begin", value="LetPass", subject=ann).click("#apply")
    for player, words in ((ann, "hide"), (bo, "flee")):
        tab.act("queue.write", who=player, value=words)
    tab.act("queue.confirm").click("#run-orders")
    assert tab.host.focused == "#console-bar"
    stopped = tab.app.screen.runner.stop.player
    name = tab.app.screen.table.game.player(stopped).name
    assert tab.click("#tab-map").text("#next-step") == f"Next: Decide for {name}"
    assert tab.click("#next-step").one("[data-chosen]")["data-chosen"] == str(stopped)
