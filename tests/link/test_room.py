"""The two ends of a live room, whatever the game."""

import os
from types import SimpleNamespace

import pytest
from msgspec import Raw, json

from tests.link.relay import Relay
from touban.errors import InputError, ToubanError
from touban.link.live.invites import Invite, Ticket, read_invite, read_relay, relay_host
from touban.link.live.messages import Intent, ToGm
from touban.link.live.room import Room, RoomEnd, Seat
from touban.link.live.sealing import pack, send_sealed
from touban.link.live.visit import Visit, VisitEnd


class Table:
    """A GM's page whose whole game is a view for each seat and a list of what was asked."""

    def __init__(self, game):
        self.relay = Relay()
        seats = tuple(Seat(who, Ticket.new()) for who in "AB")
        self.room = Room(game, Relay.address, "", seats)
        self.shown = {"A": "Ann's secret", "B": "Bo's secret"}
        self.asked = []
        self.open()
        self.players = SimpleNamespace(**{seat.who: self.join(seat) for seat in seats})
        self.relay.flush()

    def open(self):
        self.end = RoomEnd(self, lambda: 1000)
        self.connection = self.relay.connect("", self.end)

    def join(self, seat):
        end = VisitEnd(Visit(read_invite(self.room.invite(seat))), lambda _: None, lambda: 1000)
        self.relay.connect("", end)
        return end

    def most_bytes(self):
        return 0

    def views(self):
        return self.shown

    def hear(self, seat, body):
        self.asked.append((seat.who, json.decode(body)))
        self.room = self.room.with_seat(seat)
        return seat

    def show(self, **views):
        self.shown |= views
        self.settle()

    def settle(self):
        for _ in range(2):
            self.relay.beat()
            self.end.update()
            self.relay.flush()


def view_of(player):
    return json.decode(player.visit.latest.view)


@pytest.fixture(params=["d2", "kq"])
def table(request):
    return Table(request.param)


def test_each_seat_gets_its_own_view_and_the_relay_reads_none(table):
    assert (view_of(table.players.A), view_of(table.players.B)) == ("Ann's secret", "Bo's secret")
    assert table.players.A.live
    packed = pack("Ann's secret")[2:-4]
    assert not any(packed in sent or b"secret" in sent for _, sent in table.relay.traffic)


def test_an_intent_is_heard_once_however_often_it_arrives(table):
    table.players.A.ask("north")
    table.settle()
    table.connection.close()
    table.open()
    table.relay.flush()
    for topic, payload in list(table.relay.traffic):
        table.relay.publish(topic, payload)
    table.settle()
    assert table.asked == [("A", "north")]
    assert not table.players.A.visit.waiting


def test_a_replayed_view_does_not_replace_a_later_one(table):
    topic = table.room.seats[0].ticket.to_seat
    old = table.relay.retained[topic]
    table.show(A="later")
    table.relay.publish(topic, old)
    table.relay.flush()
    assert view_of(table.players.A) == "later"


def test_altered_misdirected_oversized_and_malformed_messages_are_dropped(table):
    ann, bo = (seat.ticket for seat in table.room.seats)

    def sealed(key, topic, packed, least=512):
        sent = {}
        wire = SimpleNamespace(encrypt=table.connection.encrypt, publish=sent.__setitem__)
        send_sealed(wire, key, topic, packed, least)
        return sent[topic]

    order = pack(ToGm(0, (Intent(5, Raw(b'"order"')),)))
    good = sealed(ann.key, ann.to_gm, order)
    for payload in (
        good[:40] + bytes([good[40] ^ 1]) + good[41:],
        good[:-1],
        sealed(bo.key, ann.to_gm, order),
        sealed(ann.key, ann.to_seat, order),
        sealed(ann.key, ann.to_gm, order, 2**16),
        sealed(ann.key, ann.to_gm, pack(ToGm(0, (Intent(5, Raw(b'"%b"' % (b"a" * 10**6))),)))),
        sealed(ann.key, ann.to_gm, pack({"intents": 3})),
        sealed(ann.key, ann.to_gm, b"not zlib"),
        os.urandom(512),
    ):
        table.relay.publish(ann.to_gm, payload)
    table.relay.publish(bo.to_gm, good)
    table.relay.flush()
    assert table.asked == []
    table.relay.publish(ann.to_gm, good)
    table.relay.flush()
    assert table.asked == [("A", "order")]


def test_both_ends_carry_on_after_the_relay_loses_everything(table):
    table.relay.restart()
    assert not table.players.A.live
    table.players.A.ask("while it was down")
    table.shown["B"] = "news"
    table.relay.flush()
    table.settle()
    assert table.asked == [("A", "while it was down")]
    assert view_of(table.players.B) == "news"


def test_a_player_reads_and_answers_while_the_gm_is_away(table):
    table.connection.close()
    late = table.join(table.room.seats[0])
    del table.relay.connections[0]
    table.relay.flush()
    assert view_of(late) == "Ann's secret"
    late.ask("orders")
    table.relay.beat()
    table.relay.connections.clear()
    table.open()
    table.relay.flush()
    assert table.asked == [("A", "orders")]


def test_a_revoked_seat_is_told_and_is_heard_no_more(table):
    ann = table.room.seats[0]
    table.players.A.ask("too late")
    table.room = table.room.with_seat(Seat(ann.who, ann.ticket, revoked=True))
    table.show(A="newer secret")
    assert table.asked == []
    assert table.players.A.visit.latest.revoked and view_of(table.players.A) is None
    with pytest.raises(ToubanError, match="closed this seat"):
        table.players.A.ask("again")


def test_the_traffic_of_kq_is_the_same_whoever_acts():
    def traffic(busy):
        table = Table("kq")
        names = {}
        for seat in table.room.seats:
            names |= {seat.ticket.to_gm: f"from {seat.who}", seat.ticket.to_seat: f"to {seat.who}"}
        for turn in range(3):
            if busy:
                table.players.A.ask("dodge")
                table.shown["A"] = os.urandom(500 * turn).hex()
            table.end.update()
            table.relay.flush()
            table.relay.traffic.append(("beat", b""))
            table.relay.beat()
        return [(names.get(topic, topic), len(sent)) for topic, sent in table.relay.traffic]

    assert traffic(busy=True) == traffic(busy=False)


def test_an_invitation_is_found_in_chat_and_a_cut_one_is_refused():
    invite = Invite("kq", "wss://user:word@relay.test:8443/a?b=c", Ticket.new())
    link = invite.link("https://page.test/touban/")
    assert link.index("#") < link.index(invite.ticket.key.hex())
    assert read_invite(f"GM 21:04 你的連結：{link}。") == invite
    assert relay_host(invite.relay) == "relay.test:8443"
    with pytest.raises(InputError, match="whole invitation"):
        read_invite(link[:-1])


def test_a_relay_is_a_websocket_address():
    assert read_relay(" ＷＳＳ：／／relay.test/mqtt ") == "wss://relay.test/mqtt"
    for typed in ("", "relay.test", "https://relay.test", "ws://", "ws://a:x", "ws://a\\@b"):
        with pytest.raises(InputError, match="Relay"):
            read_relay(typed)
