"""A GM's tab and the players' phones, joined through a relay in memory."""

from msgspec import json
from msgspec.structs import replace

from tests.link.relay import Relay
from touban.d2.samples.fight import example_fight
from touban.link.d2.seats import Do
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator

EXAMPLE = example_fight(translator("en"))
LIN, GOBLIN, ARCHER, BAI, JIE, OGRE = 1, 2, 3, 4, 7, 8


def changed(fight, who, sheet=None, **fields):
    """Give a fight with one combatant's fields changed, and those of its character in `sheet`."""
    one = fight.get(who)
    one = replace(one, character=replace(one.character, **(sheet or {})), **fields)
    return replace(fight, combatants=tuple(one if e.id == who else e for e in fight.combatants))


class Room:
    """`lin`, `bai` and `jie` are the example's players."""

    def __init__(self, open_tab, fight=EXAMPLE):
        self.relay, self._open_tab, self.phones = Relay(), open_tab, []
        storage = MemoryStorage()
        Library(storage).create(KIND, fight, id="fight")
        self.gm = open_tab("#/d2/table/fight", storage, relay=self.relay)
        self.gm.click("[data-job=open-room]")
        self.lin, self.bai, self.jie = (self.join(link) for link in self.links())
        self.gm.click("#tab-act")

    @property
    def fight(self):
        return self.gm.app.screen.fight.encounter

    def links(self):
        return [each.get_text() for each in self.gm.all("[data-invite]")]

    def join(self, link, storage=None):
        phone = self._open_tab(link, storage, relay=self.relay)
        self.phones.append(phone.click("[data-job=join]"))
        self.settle()
        return phone

    def settle(self):
        self.relay.flush(self.gm, *self.phones)

    def click(self, tab, selector):
        tab.click(selector)
        self.settle()

    def press(self, key):
        self.gm.press(key)
        self.settle()

    def act(self, tab, action, **values):
        tab.act(action, **values)
        self.settle()

    def send(self, phone, intent):
        """Send an intent that the phone's own screen might not offer."""
        phone.app.screen.visiting.ask(intent)
        self.settle()

    def command(self, phone, command):
        self.send(phone, Do(table_of(phone).revision, command))


def table_of(phone):
    return phone.app.screen.fight.table


def alias(phone, name):
    return next(each.id for each in table_of(phone).fight.combatants if each.label == name)


def received(phone):
    """Give all of a seat's latest message but its serials, which are times."""
    latest = phone.app.screen.visiting.visit.latest
    return json.decode(latest.view), latest.refusal
