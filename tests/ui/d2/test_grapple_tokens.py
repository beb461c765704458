import pytest

from tests.link.tabletop import Game
from touban.d2.character import Character
from touban.d2.stats import Stats
from touban.link.d2.tokens import token_size, token_tile
from touban.link.tabletop.messages import TabletopToken
from touban.saves.kinds.d2_character import KIND

GRAPPLER, TARGET = "[name=grappler_token]", "[name=target_token]"


@pytest.fixture
def game():
    return Game(
        [TabletopToken("a", "Ann", 0, 0, 1, 1), TabletopToken("o", "Ogre", 1, 0, 3, 3, hidden=True)]
    )


def verdict(tab):
    return tab.one("[data-verdict]")["data-verdict"]


def test_the_check_takes_the_tokens_sizes_and_follows_them(open_tab, game):
    tab = open_tab("#/d2/grapple", tabletop=game.seat()).change(GRAPPLER, "a").change(TARGET, "o")
    assert verdict(tab) == "fails"
    assert verdict(tab.click("[data-do=swap]")) == "succeeds"
    game.move("o", width=1, height=1)
    assert verdict(tab.redraw()) == "contest"


def test_a_typed_size_outlasts_the_tokens_changes(open_tab, game):
    tab = open_tab("#/d2/grapple", tabletop=game.seat()).change(TARGET, "o")
    tab.change("[name=target]", "1")
    game.move("o", width=4)
    assert verdict(tab.redraw()) == "contest"


def test_a_token_brings_its_namesakes_stats_unless_it_is_hidden(open_tab, game):
    tab = open_tab("#/d2/grapple", tabletop=game.seat())
    for name in ("Ann", "Ogre"):
        tab.app.library.create(KIND, Character(name, stats=Stats(precision=37)))
    game.move("o", width=1, height=1)
    rolls = tab.redraw().change(GRAPPLER, "a").change(TARGET, "o").text("#grapple-rolls")
    assert "37d2" in rolls
    assert "Ogre" not in rolls


def test_without_tokens_the_sizes_are_typed(open_tab, game):
    seat = game.seat()
    seat.broken["tokens"] = "missing"
    tab = open_tab("#/d2/grapple?grappler=1&target=3", tabletop=seat)
    assert (verdict(tab), tab.all(TARGET)) == ("fails", [])
    assert "Type the sizes" in tab.text("[data-failed]")


@pytest.mark.parametrize(
    ("box", "size", "tile"),
    [
        ((3.02, 4.97, 2.04, 0.98), "2x1", (3, 5)),
        ((3.5, 4.5, 0.5, 0.5), "0.5x0.5", (3, 4)),
        ((2.9, 3.9, 1.2, 1.2), "1x1", (3, 4)),
        ((3, 4, 1.5, 0.1), "1.5x0.5", (3, 4)),
    ],
)
def test_a_token_off_the_grid_has_the_nearest_size_and_tile(box, size, tile):
    token = TabletopToken("t", "", *box)
    assert (str(token_size(token)), token_tile(token)) == (size, tile)
