import pytest

from tests.kq.game.casebook import template_id
from touban.saves.kinds.kq_game import KIND


class Console:
    """A tab on the console, used as a GM would: by names and by what the page offers."""

    def __init__(self, tab):
        self.tab = tab

    def __getattr__(self, name):
        return getattr(self.tab, name)

    @property
    def game(self):
        return self.tab.app.screen.document.value

    def player(self, name):
        return next(each for each in self.game.players if each.name == name)

    def area(self, name):
        return next(each for each in self.game.areas if each.name == name)

    def template(self, name):
        return template_id(self.game, name)

    def choose(self, name):
        self.tab.click(f"#player-{self.player(name).id} button")
        return self

    def page_of(self, name, page):
        self.tab.click("#tab-play")
        if self.choose(name).all("#cancel"):
            self.click("#cancel")
        self.click(f"[data-do='opened.page'][data-value={page}]")
        return self

    def begin(self, command, **fields):
        self.tab.click(f"[data-do=begin][data-value={command}]:not(.console-next)")
        return self.fill(**fields)

    def fill(self, **fields):
        for name, value in fields.items():
            self.tab.send(self.tab.one(f"#command [name={name}]"), {name: value})
        return self

    def roll(self, *faces):
        for face in faces:
            self.tab.change("[data-waiting]", face)
        return self

    def apply(self):
        self.tab.click("#apply")
        assert not self.tab.alert
        return self

    def report(self, name):
        self.tab.click("#tab-reports")
        return self.choose(name).one("[data-report]").get_text()


@pytest.fixture
def console(open_tab):
    return Console(open_tab("#/kq/table/example"))


@pytest.fixture
def console_on(open_tab):
    def opened(game):
        tab = open_tab("#/kq/table")
        return Console(tab.visit(f"#/kq/table/{tab.app.library.create(KIND, game).id}"))

    return opened


@pytest.fixture
def empty(open_tab):
    return Console(open_tab("#/kq/table").click("#new"))
