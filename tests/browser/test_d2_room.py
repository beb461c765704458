"""A GM and three players in separate profiles, on real relays."""

import pytest
from msgspec import json

from tests.bench.effort import Hands, PageSurface
from tests.bench.effort_d2_live import ATTACK, play_round, seat_players
from tests.browsers import wait_until_ready, wait_until_saved
from tests.link.relay import Cipher
from tests.rooms import LIVE, Profiles
from touban.link.live.invites import read_invite
from touban.link.live.messages import LARGEST_TO_GM, ToGm
from touban.link.live.sealing import unseal

LIN = '[data-hp][data-who="Lin Shuang"]'


@pytest.fixture(params=["amqtt", "nats"])
def profiles(request, browser, built_page, tmp_path):
    with Profiles(browser, built_page, tmp_path, request.param) as opened:
        yield opened


def test_a_round_is_played_with_no_paste_whatever_befalls_the_link(profiles):
    """One test, as four pages take long to start."""
    gm_page = profiles.open("#/d2/table/example")
    assert not profiles.has_connected(gm_page)
    profiles.open_room(gm_page)
    gm = Hands(PageSurface(gm_page))
    ticket = read_invite(gm.text("[data-invite]")).ticket

    def open_phone(link):
        page = profiles.open(link, phone=True)
        assert not profiles.has_connected(page)
        return Hands(PageSurface(page))

    phones = seat_players(gm, open_phone)
    lin, (_, lin_page, bai_page, _) = phones["Lin Shuang"], profiles.pages

    # The relay dies in mid-turn. What the player does meanwhile arrives once it is back.
    profiles.relay.kill()
    lin.wait("html[data-link=connecting]")
    lin.click(ATTACK)
    profiles.relay.start()
    gm.wait("#from-seat")

    # The move outlasts the GM's reload.
    wait_until_ready(wait_until_saved(gm_page).reload() and gm_page)
    gm.wait(LIVE)
    gm.click("#apply")
    for phone in phones.values():
        phone.wait("#latest:not([hidden])")
    assert lin.text("#latest").startswith("Lin Shuang → Goblin 1")

    # Undo reaches the phones, and the same command, sent again, is not applied again.
    gm.click("#undo")
    lin.wait(ATTACK)
    opened = (
        (each, unseal(Cipher(), ticket.key, ticket.to_gm, each, ToGm, LARGEST_TO_GM))
        for each in profiles.published(ticket.to_gm)
    )
    sealed, message = next(each for each in opened if each[1].intents)
    assert json.decode(message.intents[0].body)["command"]["do"] == "Act"
    profiles.replay(lin_page, ticket.to_gm, sealed)
    lin.click("[data-do='play.hold_weapon']")
    lin.wait(".link-status:not(.sending)")
    assert not gm.has("#from-seat") and not lin.has("[role=alert]")
    gm.click("#undo")

    # A phone sleeps through a change, and has it on waking.
    with profiles.asleep(bai_page):
        gm.click('#roster [data-do=open][data-who="1"]')
        gm.type("#hp", "77")
        lin.wait('#hp[data-hp="77"]')
    phones["Bai Lu"].wait(f'{LIN}[data-hp="77"]')

    gm.click("#tab-act")
    assert play_round(gm, phones) >= 6
    for phone in phones.values():
        phone.wait("#turn:has-text('Round 2')")
        assert phone.text(LIN) == gm.text(LIN) and phone.has(LIVE)
    assert gm.pastes == 0
