"""Seeded walks that press and type at random: a screen may refuse, but never breaks or forgets."""

from collections import Counter
from random import Random

import pytest

from touban.ui.core.renderer import Renderer

HOSTILE = '"><py-script>print(1)</py-script>'
TYPED = ["", "0", "1", "2", "３", "7", "25", "−3", "1.5", "999999999", "two", "阿傑", HOSTILE]
CONTROLS = "main [data-do]:not([disabled], [type=file]), main [data-change] :is(input, select)"
# An error goes with the action that caused it, a forecast is played again, and a code is dated.
PASSING = "[role=alert], #outlook, [data-orders=code], [data-value^=Touban1x]"
SCREENS = [
    "#/d2/example",
    "#/d2/grapple",
    "#/d2/roll",
    "#/d2/settings",
    "#/d2/table",
    "#/d2/table/example",
    "#/kq/example",
    "#/kq/build",
    "#/kq/table",
    "#/kq/table/example",
    "#/data",
    "#/macros",
]


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("touban.ui.d2.table.outlook.BATCH", 2)


def entry(control, random):
    if control.name == "select":
        return random.choice([option["value"] for option in control.select("option")] or [""])
    if control.get("type") in ("checkbox", "radio"):
        return "" if control.has_attr("checked") else control.get("value", "on")
    return random.choice(TYPED)


def use_a_control(tab, random):
    by_action = {}
    for control in tab.all(CONTROLS):
        by_action.setdefault(control.get("data-do"), []).append(control)
    control = random.choice(random.choice(list(by_action.values())))
    if control.name in ("input", "select", "textarea"):
        value = entry(control, random)
        return tab.send(control, {"value": value, control.get("name", "value"): value})
    form = control if control.name == "form" else control.find_parent("form")
    fields = form.select(":is(input, select, textarea)[name]") if form else []
    typed = {each["name"]: entry(each, random) for each in fields if random.random() < 0.5}
    return tab.send(control, typed)


def drawn_afresh(tab):
    renderer = Renderer(tab.app)
    renderer.changes()
    return renderer.shown_html()


def lasting(tab):
    """Give the lines of the screen that must outlast a reload."""
    main = tab.one("main")
    for each in main.select(PASSING):
        each.extract()
    return [line for line in str(main).splitlines() if line.strip()]


def come_back(tab, random):
    """Reload, or leave and go Back, and require the same screen."""
    before, address, dice = lasting(tab), str(tab.app.address), tab.app.dice
    tab = tab.reload() if random.random() < 0.5 else tab.visit("#/").visit(address)
    assert lasting(tab) == before, "some work in progress is not kept"
    tab.app.dice = dice
    return tab.redraw()


@pytest.mark.parametrize("address", SCREENS)
def test_no_sequence_of_clicks_breaks_a_screen(open_tab, address, seed=1, steps=80, returns=0.15):
    random = Random(seed)
    tab = open_tab(address)
    for _ in range(steps):
        if not tab.all(CONTROLS):
            tab.visit(address)
        if tab.all("#undo:not([disabled])") and random.random() < 0.08:
            tab.click("#undo")
        use_a_control(tab, random)
        assert tab.app.obstacle is None
        assert not tab.all("py-script, script, [style]")
        assert tab.html.splitlines() == drawn_afresh(tab).splitlines(), "a region's key is short"
        ids = Counter(element["id"] for element in tab.all("[id]"))
        assert [id for id, uses in ids.items() if uses > 1] == []
        if random.random() < returns:
            tab = come_back(tab, random)
