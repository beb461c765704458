"""Two worlds that differ in what A cannot know: A's messages and all the traffic are the same."""

from random import Random

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from tests.kq.game.running.support import MEETS, STALKED, Day, dice, step
from tests.kq.game.simulation import new_game, play
from tests.ui.kq.live import Live
from touban.kq.effects import Talent
from touban.kq.game.commands.gm import EndRound, SetCharacter, Tell
from touban.link.kq.releases import Releases, most_bytes
from touban.link.kq.seats import ReadOn, SeatView
from touban.link.live.messages import PACES, ToSeat
from touban.link.live.sealing import OVERHEAD, pack


def start(open_tab, cast, encounter=MEETS, **case):
    live = Live(open_tab, Day(cast, **case).game, dice(encounter))
    live.join(*(each.name for each in live.game.players))
    return live.release() if live.gm.all("#release-all") else live


def evidence(live):
    """All that A is sent, and the time, topic and size of everything on the relay."""
    topics = list(dict.fromkeys(topic for topic, _ in live.relay.traffic))
    traffic = [(topics.index(topic), len(payload)) for topic, payload in live.relay.traffic]
    assert len(traffic) > 30
    return [json.encode(each) for each in live.received("A")], live.sent_by, traffic


def test_a_fight_elsewhere_does_not_show(open_tab):
    def world(area):
        live = start(open_tab, {"B": {"area": 5, "hp": 90}, "C": {"area": area, "hp": 90}})
        live.order("B", step("move", to="Area 6")).run()
        if fights := bool(live.game.fights):
            live.gm.click("#ask-players")
        live.beat()
        for name, words in (("B", "Attack"), ("C", "Dodge")):
            live.answer(name, words) if fights else live.beat()
        live.order("A", step("search"))
        return fights, evidence(live)

    (fought, one), (calm, other) = world(6), world(3)
    assert fought and not calm
    assert one == other


@pytest.mark.parametrize("asked", [False, True])
def test_a_secret_roll_and_a_pause_for_a_lurker_do_not_show(open_tab, asked):
    def world(area):
        live = start(open_tab, {"B": {"area": area}}, STALKED)
        live.order("A", step("move", to="Area 3"), step("move", to="Area 4"), step("search")).run()
        paused = bool(live.gm.all("[data-stop=sighting]"))
        if paused:
            live.gm.click("#ask-players" if asked else "#decide-spare")
        live.beat()
        live.answer("B", "No ambush") if paused and asked else live.beat()
        assert "Area 4" in live.release()["A"].text("#kq-head")
        return paused, evidence(live)

    (paused, one), (alone, other) = world(3), world(6)
    assert paused and not alone
    assert one == other


def test_a_release_during_the_pause_says_only_that_nothing_is_played_yet(open_tab):
    def world(runs):
        live = start(open_tab, {"B": {"area": 3}}, STALKED)
        live.order("A", step("move", to="Area 3"), step("move", to="Area 4"))
        live.gm.app.screen.table.do(Tell("Good evening"))
        live.run() if runs else live.beat()
        return evidence(live.release())

    assert world(runs=True) == world(runs=False)


def test_orders_are_taken_alike_from_one_who_is_dead_and_not_yet_told(open_tab):
    def world(hp):
        live = start(open_tab, {})
        player = live.player("A")
        live.gm.app.screen.table.do(SetCharacter(player.id, replace(player.character, hp=hp)))
        return evidence(live.order("A", step("search")).order("A", step("hide")))

    assert world(0) == world(500)


def test_no_count_of_the_gms_steps_reaches_a_seat(open_tab):
    def world(steps):
        live = start(open_tab, {})
        for _ in range(steps):
            live.gm.app.screen.table.do(Tell("Hush", (live.player("B").id,)))
        live.gm.redraw().click("#end-round").click("#apply")
        return evidence(live.release().order("A", step("search")))

    assert world(0) == world(7)


@pytest.mark.parametrize("ended_before", [False, True])
def test_nothing_of_the_recap_leaves_until_it_is_released(open_tab, ended_before):
    def world(area):
        live = start(open_tab, {"B": {"area": area}})
        table, b = live.gm.app.screen.table, live.player("B")
        if ended_before:  # Taken back before a beat could carry it
            live.gm.act("ending.end").click("#release-recap").act("frame.undo").act("frame.undo")
            assert not live.game.over
        table.do(SetCharacter(b.id, replace(b.character, talents=(Talent(f"Gift {area}"),))))
        live.gm.act("ending.end").click("#read-recap").click("#copy-recap")
        live.release().ask("A", ReadOn(0))
        received, sent_by, traffic = evidence(live)
        assert not any(b"whole story" in each for each in received)
        live.gm.click("#release-recap")
        return (received, [*sent_by], traffic), live.beat().view("A").recap.text

    (one, story), (other, other_story) = world(5), world(6)
    assert story != other_story
    assert one == other


def test_a_wordy_map_sets_the_size_before_anyone_has_seen_it(open_tab):
    live = Live(open_tab, described(Day({}).game, 1500)).join("A")
    live.order("A", step("move", to="Area 6")).run().release()
    assert len(live.view("A").news.sheet.areas) > 4
    sizes = {len(payload) for topic, payload in live.relay.traffic if topic.endswith("seat")}
    assert len(sizes) == 1 and min(sizes) > PACES["kq"].least_to_seat


def described(game, length):
    """Give each area words that hardly compress."""
    random = Random(1)

    def words():
        return "".join(chr(0x4E00 + random.randrange(3000)) for _ in range(length))

    return replace(game, areas=tuple(replace(e, description=words()) for e in game.areas))


@pytest.mark.parametrize("length", [0, 200])
def test_every_release_of_a_whole_game_fits_the_size_set_at_its_start(length):
    game, events, largest = described(new_game(13, seed=1), length), [], 0
    room = most_bytes(game)
    for command, outcome in play(game, seed=1):
        events += outcome.events
        game = outcome.state
        for player in game.players if isinstance(command, EndRound) else ():
            recent = [each for each in events if each.round > game.round - 4]
            news = Releases().released(game, player, recent, None, sent=True).kept[0].news
            view = json.encode(SeatView(player.name, news=news, orders_in=2**32 - 1))
            largest = max(largest, len(pack(ToSeat(2**53, Raw(view), 2**53))) + OVERHEAD)
    assert 1000 < largest <= room
