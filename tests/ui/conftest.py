import sys
from random import Random
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from msgspec import json

from touban.dice.sources import LocalDice
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.ui.core.host import Scaled
from touban.ui.core.renderer import Renderer
from touban.ui.core.shell import Shell
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form


class RecordingHost:
    def __init__(self, session, relay, tabletop):
        self.remember, self.recall = session.__setitem__, session.get
        self.kept_file = SimpleNamespace(supported=False, name="", writing=False)
        self.address = self.clipboard = self.focused = ""
        self.downloads = []
        self.prints = 0
        self.pictures = {}
        self.web_address = self.connection = None
        self.relay = relay
        self.adapter = tabletop

    def show_address(self, fragment, *, replace):
        self.address = fragment

    def copy(self, text):
        self.clipboard = text

    def download(self, name, content, media_type):
        self.downloads.append((name, content))

    def focus(self, selector):
        self.focused = selector

    def print(self):
        self.prints += 1

    def hosted_at(self):
        return self.web_address

    def own_relay(self):
        return self.relay and self.relay.address

    def connect(self, address, listener):
        self.connection = self.relay.connect(address, listener)

    def disconnect(self):
        self.connection.close()

    def tabletop(self):
        return self.adapter

    def scale_picture(self, content, side, square, then):
        """Takes the text "WIDTH HEIGHT" for a picture."""
        size = content.split()
        is_picture = len(size) == 2 and all(each.isdigit() for each in size)
        then(Scaled(content, *map(int, size)) if is_picture else None)

    def show_picture(self, id, address):
        self.pictures[id] = address

    def licences(self):
        return "Licence texts"


class Tab:
    """The app as a browser tab would drive it, with its HTML parsed after each step."""

    def __init__(
        self, address="#/", storage=None, languages=("en",), session=None, relay=None, tabletop=None
    ):
        self.session = {} if session is None else session
        self.storage = MemoryStorage() if storage is None else storage
        self.host = RecordingHost(self.session, relay, tabletop)
        self.app = Shell(Library(self.storage), self.host, languages)
        self.app.dice = LocalDice(Random(1))
        self.renderer = Renderer(self.app)
        self.visit(address)

    def visit(self, address):
        self.app.visit(address)
        return self.redraw()

    def reload(self):
        self.app.disconnect()
        return Tab(
            str(self.app.address),
            self.storage,
            session=self.session,
            relay=self.host.relay,
            tabletop=self.host.adapter,
        )

    def act(self, action, /, *uploads, **values):
        pairs = [
            (name, str(each))
            for name, value in values.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        self.app.act(action, Form(pairs, uploads))
        return self.redraw()

    def click(self, selector, **fields):
        """Press a button or submit a form; `fields` are typed into its form first."""
        return self.send(self.one(selector), fields)

    def change(self, selector, value):
        """Set a control; a checkbox takes "on" or ""."""
        control = self.one(selector)
        return self.send(control, {"value": value, control.get("name", "value"): value})

    def paste(self, text):
        """Press Ctrl+V outside any box."""
        return self.act("frame.pasted", value=text)

    def press(self, key):
        """Press the key that a button has as its shortcut."""
        return self.click(f'[data-shortcut="{key}" i]:not([disabled])')

    def send(self, element, typed):
        assert not element.has_attr("disabled"), element
        form = element if element.name == "form" else element.find_parent("form")
        values = {**(_fields(form) | _data(form) if form else {}), **_data(element), **typed}
        action = element.get("data-do") or form.get("data-change") or form["data-do"]
        return self.act(action, **values)

    def redraw(self):
        """Draw the page, once it has had all that its tabletop has to say."""
        self.renderer.changes()
        while self.host.adapter and self.host.adapter.deliver(self.app):
            self.renderer.changes()
        while self.app.jobs:
            while self.app.jobs:
                self.app.work()
            self.renderer.changes()
        self.app.tend_link()
        self.html = self.renderer.shown_html()
        self._page = None
        return self

    @property
    def page(self):
        self._page = self._page or BeautifulSoup(self.html, "html.parser")
        return self._page

    def all(self, selector):
        return self.page.select(selector)

    def one(self, selector):
        found = self.page.select_one(selector)
        assert found is not None, f"nothing matches {selector}; alerts: {self.alert}"
        return found

    def text(self, selector="main"):
        return " ".join(self.one(selector).get_text().split())

    @property
    def alert(self):
        return " ".join(each.get_text().strip() for each in self.all("[role=alert]"))


def _data(element):
    panel = element.find_parent(attrs={"data-about": True})
    return ({"about": panel["data-about"]} if panel else {}) | {
        name.removeprefix("data-").replace("-", "_"): value
        for name, value in element.attrs.items()
        if name.startswith("data-")
    }


def _fields(form):
    values = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            option = control.select_one("[selected]") or control.option
            value = option["value"] if option else ""
        elif control.name == "textarea":
            value = control.get_text().removeprefix("\n")
        elif control.get("type") in ("checkbox", "radio") and not control.has_attr("checked"):
            continue
        else:
            value = control.get("value", "")
        values.setdefault(control["name"], []).append(value)
    return values


@pytest.fixture
def open_tab(monkeypatch):
    """Opens tabs. A bug fails the test, and so does a request that does not survive as JSON."""

    def fail(_kind, error, _traceback):
        pytest.fail(f"the app hit a bug: {error!r}")

    def through_json(dispatcher, request, *dice):
        assert dispatcher.read(json.encode(request).decode()) == request
        return dispatch(dispatcher, request, *dice)

    dispatch = Dispatcher.dispatch
    monkeypatch.setattr(Dispatcher, "dispatch", through_json)
    monkeypatch.setattr(sys, "excepthook", fail)
    return Tab
