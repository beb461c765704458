"""A KQ day for a GM and three players in separate profiles, on real relays."""

import pytest

from tests.bench.effort import Hands, PageSurface
from tests.bench.effort_kq_live import link_of, load, play_day, seat_players, send_orders
from tests.browsers import wait_until_ready, wait_until_saved
from tests.rooms import LIVE, Profiles


@pytest.fixture(params=["amqtt", "nats"])
def profiles(request, browser, built_page, tmp_path):
    with Profiles(browser, built_page, tmp_path, request.param) as opened:
        yield opened


def test_a_day_is_played_with_no_paste_and_a_latecomer_leaves_orders(profiles):
    """One test, as four pages take long to start."""
    gm_page = profiles.open("#/data")
    gm = Hands(PageSurface(gm_page))
    *early, latecomer = load(gm, 3)
    profiles.open_room(gm_page)
    late_link = link_of(gm, latecomer)

    def open_phone(link):
        return Hands(PageSurface(profiles.open(link, phone=True)))

    phones = seat_players(gm, open_phone, early)
    assert play_day(gm, phones, most_blows=1) == 1
    assert early[0] in phones[early[1]].text("#kq-report")

    # The third opens their link for the first time while the GM's page is closed.
    console = gm_page.url
    wait_until_saved(gm_page).goto("about:blank")
    late = open_phone(late_link)
    late.click("[data-job=join]")
    late.wait(f"{LIVE} [data-round='2']")
    assert "What do you do?" in late.text("#kq-report")
    send_orders(late, "hide")
    late.wait("[data-sent=waiting]")

    gm_page.goto(console)
    wait_until_ready(gm_page)
    late.wait("[data-sent=in]")
    gm.click("#tab-orders")
    assert latecomer in gm.text(".console-queue") and "Hide" in gm.text(".console-queue")
    assert gm.pastes == 0
