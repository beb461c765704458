"""A console with an open room, and its players' phones, on a relay in memory."""

from msgspec import json

from tests.link.relay import Cipher, Relay
from touban.kq.sheet import Orders
from touban.kq.solo.commands import SetOrders
from touban.link.kq.seats import SeatView
from touban.link.live.messages import LARGEST_TO_SEAT, ToSeat
from touban.link.live.sealing import unseal
from touban.saves.kinds.kq_game import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import msg


class Live:
    """Every page has one clock, which moves only on a beat."""

    def __init__(self, open_tab, game, dice=None):
        self.relay, self.phones, self.now = Relay(), {}, 1000
        self.sent_by = []  # How many messages had gone by the end of each beat
        self._open_tab, self._dice, self._storage = open_tab, dice, MemoryStorage()
        Library(self._storage).create(KIND, game, id="game")
        self.gm_returns().click("[data-job=open-room]")

    def __getitem__(self, name):
        return self.phones[name]

    @property
    def game(self):
        return self.gm.app.screen.document.value

    def player(self, name):
        return next(each for each in self.game.players if each.name == name)

    def gm_leaves(self):
        self.gm.visit("#/")

    def gm_returns(self):
        self.gm = self._open("#/")
        self.gm.app.dice = self._dice or self.gm.app.dice
        return self.gm.visit("#/kq/table/game")

    def link(self, name):
        return self.gm.click("#tab-room").text(f'[data-invite][data-who="{name}"]')

    def join(self, *names):
        for name in names:
            self.phones[name] = self.open(self.link(name))
        return self.beat()

    def open(self, link):
        return self._open(link).click("[data-job=join]")

    def beat(self, times=3):
        tabs = (self.gm, *self.phones.values())
        self.relay.flush(*tabs)
        for _ in range(times):
            self.now += 2
            self.relay.beat(*tabs)
            self.sent_by.append(len(self.relay.traffic))
        return self

    def release(self):
        self.gm.click("#tab-reports").click("#release-all")
        return self.beat()

    def order(self, name, *steps, **standing):
        screen = self[name].app.screen
        screen.composer._dispatcher.do(msg("Orders"), SetOrders(Orders(steps, **standing)))
        self[name].redraw().click("#send-orders")
        return self.beat()

    def run(self):
        self.gm.click("#tab-play").click("[data-job=run-orders]")
        return self.beat()

    def options(self, name):
        return [each.get_text() for each in self[name].all("#kq-question button")]

    def answer(self, name, words):
        place = next(at for at, each in enumerate(self.options(name)) if each.startswith(words))
        self[name].click(f"#kq-question [data-value='{place}']")
        return self.beat()

    def ask(self, name, intent):
        self[name].app.screen.visiting.ask(intent)
        return self.beat()

    def view(self, name):
        return json.decode(self[name].app.screen.visiting.visit.latest.view, type=SeatView)

    def received(self, name):
        """Open every message that was ever sent to a seat."""
        ticket = self[name].app.screen.visiting.visit.invite.ticket
        return [
            unseal(Cipher(), ticket.key, topic, payload, ToSeat, LARGEST_TO_SEAT)
            for topic, payload in self.relay.traffic
            if topic == ticket.to_seat
        ]

    def _open(self, address):
        tab = self._open_tab("#/", self._storage if address == "#/" else None, relay=self.relay)
        tab.app.library.shelf.clock = lambda: self.now
        return tab.visit(address)
