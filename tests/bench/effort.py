"""Counts what a job costs the one who does it, in the built page or in a tab with no browser.

A file effort_NAME.py lists `Job`s in `JOBS`. A job's `play(open)` does its work through the `Hands`
that `open(address, storage)` gives, checks the outcome, and returns them. Looking is free.
The pages of a `live` job share a relay, and start with nothing stored. The page of a `linked` job
is in a tabletop, where others `say` macros and what it has `posted` can be read.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from tests.browser.roll20 import catch_up, said, say

_MOST_BEATS = 4


class Job(NamedTuple):
    """`before` is the presses and pastes that the first release needed, where they were counted."""

    what: str
    play: Callable
    most_presses: int
    most_pastes: int
    before: tuple[int, int] | tuple[None, None] = (None, None)
    live: bool = False
    linked: bool = False


def all_jobs():
    names = sorted(path.stem for path in Path(__file__).parent.glob("effort_*.py"))
    return [job for name in names for job in import_module(f"tests.bench.{name}").JOBS]


class Hands:
    """A press is a click or a key. Ctrl+V counts as a paste, and each typed character as a key."""

    def __init__(self, surface):
        self.presses = self.pastes = 0
        self._surface = surface

    def __getattr__(self, name):
        """Offer the surface's ways to look: `has`, `text`, `attribute`, `clipboard` and `wait`."""
        return getattr(self._surface, name)

    def click(self, selector):
        self.presses += 1
        self._surface.click(selector)

    def press(self, key):
        self.presses += 1
        self._surface.press(key)

    def paste(self, text):
        self.pastes += 1
        self._surface.paste(text)

    def type(self, selector, text):
        """Click a box that sends itself, type over what it holds and press Enter."""
        self.presses += len(text) + 2
        self._surface.type(selector, text)

    def choose(self, selector, value):
        """Open a menu and pick from it."""
        self.presses += 2
        self._surface.choose(selector, value)


class TabSurface:
    """A `Tab` of tests/ui/conftest.py."""

    def __init__(self, tab, deliver=lambda: None):
        self._tab, self._deliver = tab, deliver
        self.click, self.press, self.paste = tab.click, tab.press, tab.paste
        self.type = self.choose = tab.change
        self.text = tab.text

    def has(self, selector):
        return bool(self._tab.all(selector))

    def wait(self, selector):
        for _ in range(_MOST_BEATS):
            self._deliver()
            if self.has(selector):
                break
        self._tab.one(selector)

    def attribute(self, selector, name):
        return self._tab.one(selector).get(name)

    def clipboard(self):
        return self._tab.host.clipboard

    def say(self, player, macro):
        game = self._tab.host.adapter.game
        game.seat(player).say(game.show(macro))
        self._tab.redraw()

    def posted(self):
        return self._tab.host.adapter.sent


class PageSurface:
    """A page in a browser, worked by its real mouse, keyboard and clipboard."""

    def __init__(self, page):
        self._page = page
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.click, self.press = page.click, page.keyboard.press
        self.choose, self.attribute = page.select_option, page.get_attribute

    def paste(self, text):
        self._page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self._page.keyboard.press("ControlOrMeta+V")

    def type(self, selector, text):
        self._page.fill(selector, text)
        self._page.keyboard.press("Enter")

    def has(self, selector):
        return self._page.locator(selector).count() > 0

    def wait(self, selector):
        self._page.wait_for_selector(selector, state="attached")

    def text(self, selector):
        return " ".join(self._page.text_content(selector).split())

    def clipboard(self):
        return self._page.evaluate("navigator.clipboard.readText()")


class PanelSurface(PageSurface):
    """The extension's page, linked to the GM's tab of tests/browser/roll20.py."""

    def __init__(self, page, editor):
        self._page, self._editor = page, editor
        self.click, self.attribute = page.click, page.get_attribute

    def press(self, key):
        self._page.keyboard.press(key)
        catch_up(self._page, self._editor)

    def say(self, _player, macro):
        say(self._editor, "-bo", macro)
        catch_up(self._page, self._editor)

    def posted(self):
        return said(self._editor, by="-gm")
