"""The end of a game, as it reaches the players: by a report's code, or in a live room."""

from random import Random

import pytest

from tests.kq.game.running.support import Day
from tests.ui.kq.live import Live
from touban.kq.game.commands.gm import EndRound
from touban.link.live.messages import PACES
from touban.ui.kq.table.ending import Ending

OFFERS = "[data-do=tab][data-value=orders], #send-orders, #kq-steps"


def is_over(tab):
    over = "The game is over." in tab.text("#kq-head")
    assert over != bool(tab.all(OFFERS))
    return over


def shown(phone):
    """Open every chapter of a seat's recap, and give its words without spaces or brackets."""
    for fold in phone.all("#kq-recap details:not([open]) summary"):
        phone.click(f"[data-fold={fold['data-fold']}]")
    return bare(phone.text("#kq-recap"))


def bare(text):
    return "".join(text.replace("【", "").replace("】", "").split())


@pytest.fixture
def live(open_tab):
    live = Live(open_tab, Day({}).game).join("A")
    return live.release() if live.gm.all("#release-all") else live


def test_a_report_of_the_end_closes_the_orders_and_one_after_its_undo_opens_them(open_tab):
    gm = open_tab("#/kq/table/example")

    def report():
        return gm.click("#tab-reports").click("#send-report").host.clipboard

    sheet = open_tab("#/kq").click("[data-do=paste]", code=report())
    assert not is_over(sheet.click("[data-do=tab][data-value=orders]"))
    gm.act("ending.end")
    assert is_over(sheet.paste(report()))
    gm.act("frame.undo").act("frame.undo")
    assert not is_over(sheet.paste(report()))


def test_a_seat_offers_orders_until_the_end_is_released_and_again_after_its_undo(live):
    live["A"].click("#write-orders")
    live.gm.act("ending.end")
    assert not is_over(live.beat()["A"])
    assert is_over(live.release()["A"])
    live.gm.act("frame.undo").act("frame.undo")
    assert not is_over(live.beat()["A"])


def test_the_last_night_ends_the_orders_too(live):
    for day in range(1, live.game.settings.rounds + 1):
        live.gm.app.screen.table.do(EndRound(day, again=True))
    live.gm.redraw()
    assert is_over(live.release()["A"])


def test_an_undone_end_is_due_to_one_who_had_not_joined(live):
    live.gm.act("ending.end")
    live.release().gm.act("frame.undo").act("frame.undo")
    assert not is_over(live.release().join("B")["B"])


def test_one_press_releases_the_end_and_the_recap_and_undo_hides_it(live):
    live.gm.act("ending.end").click("#copy-recap").click("#release-recap")
    link = live.beat().link("B")
    assert is_over(live["A"])
    assert shown(live["A"]) == bare(live.gm.host.clipboard)
    live.gm_leaves()
    live.relay.flush(late := live.open(link))
    assert shown(late) == shown(live["A"])
    live.gm_returns().act("frame.undo").act("frame.undo")
    assert not shown(live.beat()["A"])


def test_a_long_recap_comes_whole_at_the_same_size_through_reloads(live, monkeypatch):
    noise = Random(1)
    chapters = [(f"Day {n}", [noise.randbytes(2000).hex(), "骰" * 50]) for n in range(12)]
    monkeypatch.setattr(Ending, "_write", lambda _self: iter(chapters))
    live.gm.act("ending.end").click("#release-recap")
    phone = live.beat()["A"]
    assert phone.all("[data-more]")
    address = f"#/kq/seat/{phone.app.screen.document.id}"
    live.gm_leaves()
    phone.visit("#/").visit(address)
    live.gm_returns()
    live.beat(20)
    assert not phone.all("[data-more]")
    assert shown(phone).endswith(bare("".join(title + "".join(runs) for title, runs in chapters)))
    sizes = {len(payload) for topic, payload in live.relay.traffic if topic.endswith("seat")}
    assert sizes == {PACES["kq"].least_to_seat}
