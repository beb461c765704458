"""Which pages are kept to show at the next start, and when they are dropped."""

import pytest

from tests.ui.d2.live.room import Room
from touban.ui.core.stills import MOST_STILLS, Stills


class Album(dict):
    def notes(self):
        return [(address, note) for address, (note, _, _) in self.items()]

    def keep(self, address, note, language, html):
        self[address] = note, language, html

    def drop(self, address):
        del self[address]

    def after(self, tab):
        """Give the addresses that are kept once a tab has gone quiet."""
        Stills(tab.app, self, ["en"]).keep(tab.renderer.shown_html)
        return list(self)


@pytest.fixture
def album():
    return Album()


def new_sheet(tab, game="d2"):
    if game == "d2":
        return tab.visit("#/d2").click("[data-do=new]")
    return tab.visit("#/kq/example").click(".stepper button:not([disabled])")


@pytest.mark.parametrize("game", ["d2", "kq"])
def test_a_sheet_is_kept_as_drawn_until_it_is_deleted(open_tab, album, game):
    tab = new_sheet(open_tab(), game)
    address, document = str(tab.app.address), tab.app.screen.document
    assert album.after(tab) == [address]
    assert album[address][1:] == ("en", tab.renderer.shown_html())
    other = open_tab(f"#/{game}", tab.storage)
    assert album.after(other) == [address]
    assert album.after(other.act("delete", id=document.id)) == []
    tab.app.library.refresh()
    assert album.after(tab.redraw()) == []


def test_a_change_that_was_not_drawn_drops_it(open_tab, album):
    tab = new_sheet(open_tab())
    assert album.after(tab)
    assert (
        album.after(tab.click("[data-do=tab][data-value=play]").act("play.start_turn").visit("#/"))
        == []
    )


@pytest.mark.parametrize(
    "address", ["#/", "#/d2/example", "#/d2/table/example", "#/kq/table/example", "#/d2/sheet/no"]
)
def test_no_other_screen_is_kept(open_tab, album, address):
    assert album.after(open_tab(address)) == []


def test_a_seat_is_kept_until_it_is_left_and_the_gms_screen_never(open_tab, album):
    room = Room(open_tab)
    assert album.after(room.gm) == []
    assert album.after(room.lin) == [str(room.lin.app.address)]
    assert album.after(room.lin.act("visiting.leave")) == []


def test_it_is_only_ever_in_the_language_that_its_address_opens_in(open_tab, album):
    tab = new_sheet(open_tab())
    plain = str(tab.app.address)
    chinese = f"{plain}?lang=zh-Hant"
    assert album.after(tab.visit(chinese)) == [chinese]
    # This tab still speaks Chinese, but a new one would not.
    assert album.after(tab.visit(plain)) == [chinese]
    assert album.after(tab.change("#language", "en")) == [chinese, plain]
    assert album.after(tab.visit("#/").change("#language", "zh-Hans")) == [chinese]


def test_only_the_latest_few_are_kept_and_nothing_unreadable(open_tab, album):
    tab, addresses = open_tab(), []
    album["#/odd"] = "[", "en", ""
    for _ in range(MOST_STILLS + 2):
        addresses.append(str(new_sheet(tab).app.address))
        album.after(tab)
    assert list(album) == addresses[-MOST_STILLS:]
