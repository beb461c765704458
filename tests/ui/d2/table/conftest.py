import pytest
from msgspec.structs import replace

from touban.d2.samples.fight import example_fight
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator
from touban.ui.d2.table.fight import NPC_DICE


class Gm:
    """Works a table only through controls that the page shows. Combatants go by name."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        return getattr(self.tab, name)

    @property
    def encounter(self):
        return self.tab.app.screen.document.value

    def __getitem__(self, name):
        return next(each for each in self.encounter.combatants if each.character.name == name)

    def press(self, *selectors):
        for selector in selectors:
            self.tab.click(selector)
            assert not self.tab.alert
        return self

    def set(self, selector, value):
        self.tab.change(selector, str(value))
        assert not self.tab.alert
        return self

    def move(self, move_id):
        return self.press("#all-moves", f".fight-menu [data-value='{move_id}']")

    def actor(self, name):
        return self.set("#actor", self[name].id)

    def target(self, name):
        return self.press(f"#row-{self[name].id} .fight-aim")

    def open(self, name, page="state"):
        name_button = f"#row-{self[name].id} .fight-name"
        return self.press(name_button, f"[data-do='opened.page'][data-value={page}]")

    def enter(self, *totals):
        for total in totals:
            self.set(".resolver [data-waiting]", total)
        return self

    def resolve(self):
        return (
            self.press("#roll-rest", "#apply") if self.all("#roll-rest") else self.press("#apply")
        )

    def next_turn(self):
        self.press("#next-turn")
        return self.resolve() if self.all("[data-panel=dice]") else self

    def drag(self, name, dx, dy, **more):
        token = self.one(f"#token-{self[name].id} [data-drag]")
        self.act(token["data-drag"], who=token["data-who"], dx=dx, dy=dy, **more)
        return self

    def point(self, x, y):
        floor = self.one("[data-point]")
        self.act(floor["data-point"], who=floor["data-who"], x=x, y=y)
        return self

    def row(self, name):
        return self.text(f"#row-{self[name].id}")

    def pools(self):
        return [each.get_text() for each in self.all(".steps .dice")]


@pytest.fixture
def table(open_tab):
    """Opens the example fight, with the named characters and the fight's own fields changed.

    The GM gives the NPCs' totals, unless `npc_dice` is "".
    """

    def opened(characters=None, npc_dice="mine", **fields):
        fight = example_fight(translator("en"))
        changed = (
            replace(
                each, character=replace(each.character, **(characters or {}).get(each.label, {}))
            )
            for each in fight.combatants
        )
        storage = MemoryStorage()
        fight = replace(fight, **{"combatants": tuple(changed), **fields})
        Library(storage).create(KIND, fight, id="test")
        Library(storage).set_preference(NPC_DICE, npc_dice)
        return Gm(open_tab("#/d2/table/test", storage))

    return opened


@pytest.fixture
def gm(table):
    return table()


@pytest.fixture
def newcomer(open_tab):
    tab = open_tab("#/d2/table")
    tab.app.library.set_preference(NPC_DICE, "mine")
    return Gm(tab)
