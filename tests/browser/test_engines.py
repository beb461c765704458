"""The main flows in Firefox and WebKitGTK, which Playwright can drive only in builds of its own."""

import json
import os
import shutil
import subprocess
import time

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.browsers import CLEAR, FILL_OLD, OLD_KEYS, SETTLED, START_SECONDS, STARTED, STORE
from tests.relays import free_port
from tests.saves.finished import write_everything
from tests.saves.support import KIND, OLD_RECORDS, hero, noise
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

TAB, CONTROL, RELEASE = "\ue004", "\ue009", "\ue000"
# Two writes against one revision, as two tabs would make them: as usual, and as the page closes.
RACE = """(async () => {
  const write = (key) => new Promise((resolve) => saves.write([key], [key], resolve));
  const race = async (keys) => [
    await Promise.all(keys.map(write)),
    await new Promise((resolve) => saves.fetch(keys, resolve)),
  ];
  const usual = await race(["a", "b"]);
  dispatchEvent(new Event("pagehide"));
  return [usual, await race(["c", "d"])];
})()"""


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return found


def until(check, awaited):
    deadline = time.monotonic() + START_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, f"no {awaited}"
        time.sleep(0.1)
    return result


class Tab:
    """The calls that Marionette and Selenium have in common."""

    def __init__(self, driver, navigate, page):
        self.driver, self._navigate, self._url = driver, navigate, page.as_uri()

    def open(self, address):
        self.find(SETTLED)
        self._navigate("about:blank")
        self._navigate(self._url + address)
        assert self.find(STARTED).get_attribute("data-failed") is None, self.find("body").text

    def go(self, address):
        self.driver.execute_script("location.hash = arguments[0]", [address])

    def run(self, expression):
        """Evaluate among the page's own globals, and wait for a promise."""
        script = f"Promise.resolve({expression}).then(arguments[0])"
        options = {"sandbox": None} if isinstance(self.driver, Marionette) else {}
        return self.driver.execute_async_script(script, **options)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return until(lambda: self.all(selector), selector)[0]

    def type(self, selector, *keys):
        self.find(selector).send_keys(CONTROL, "a", RELEASE)
        self.find(selector).send_keys(*keys)

    def value(self, selector):
        return self.find(selector).get_property("value")


@pytest.fixture
def firefox(built_page, tmp_path):
    preferences = {
        "intl.accept_languages": "en-US",
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path / "downloads"),
        "browser.download.alwaysOpenPanel": False,
    }
    driver = Marionette(
        bin=installed("firefox-esr", "firefox"),
        headless=True,
        port=free_port(),
        prefs=preferences,
        gecko_log=str(tmp_path / "gecko.log"),
    )
    driver.start_session()
    yield Tab(driver, driver.navigate, built_page)
    driver.quit(in_app=False)
    driver.cleanup()


@pytest.fixture
def webkit(built_page, tmp_path):
    program = installed("WebKitWebDriver")
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield Tab(driver, driver.get, built_page)
        finally:
            screen.terminate()


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_the_saves_of_touban_1_move_in_and_a_race_is_noticed(engine, request):
    tab = request.getfixturevalue(engine)
    tab.open("#/")
    tab.run(f"({FILL_OLD})({json.dumps(OLD_RECORDS)})")
    tab.open("#/d2/example")
    until(lambda: tab.run(OLD_KEYS) == 0, "removal of the old records")
    tab.open("#/d2/example")
    assert (tab.value("#hp"), tab.find("html").get_attribute("lang")) == ("100", "zh-Hant")
    tab.find("#redo").click()
    tab.open("#/d2/example")
    assert tab.value("#hp") == "77"
    assert tab.run(RACE) == [[["stored", "behind"], [key, None]] for key in "ac"]
    tab.type("#hp", "55")
    tab.open("#/d2/example")
    assert tab.value("#hp") == "55"
    tab.find("#undo").click()
    tab.find("html[data-saved=saved]")
    tab.go("#/data?open=backups")
    tab.find("[data-do=preview_backup][data-key$='example/recent2']").click()
    tab.find("#previewing")
    assert tab.value("#hp") == "108"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_a_returning_player_sees_their_sheet_before_python(engine, request, built_page, tmp_path):
    driver, page = request.getfixturevalue(engine).driver, tmp_path / "index.html"
    navigate = driver.navigate if engine == "firefox" else driver.get
    tab = Tab(driver, navigate, shutil.copy(built_page, page))
    tab.open("#/d2/example")
    tab.type("#hp", "55", TAB)
    until(lambda: tab.run("stills.notes().length"), "still")
    navigate("about:blank")
    page.write_bytes(page.read_bytes().replace(b'<script type="py"', b'<script type="no"'))
    navigate(f"{page.as_uri()}#/d2/example")
    shown = tab.run("""[
        document.querySelector("#still").contentDocument.querySelector("#hp").value,
        document.querySelector("#still").height > 500,
        "ready" in document.documentElement.dataset,
    ]""")
    assert shown == ["55", True, False]


def test_webkit_starts_and_applies_the_rules(webkit):
    webkit.open("#/d2/grapple?grappler=1x1&target=3x3")
    assert webkit.find("[data-verdict]").get_attribute("data-verdict") == "fails"


def test_firefox_keeps_a_change_and_its_undo(firefox):
    firefox.open("#/d2/example")
    before = firefox.value("#hp")
    firefox.type("#hp", "７７", TAB)
    firefox.open("#/d2/example")
    assert firefox.value("#hp") == "77"
    firefox.find("#undo").click()
    assert firefox.value("#hp") == before


def test_firefox_exports_a_new_character_and_imports_it(firefox, tmp_path):
    firefox.open("#/d2")
    firefox.find("#new").click()
    firefox.type(".d2-name", "阿傑 <py-script>", TAB)
    firefox.find("[data-do='sharing.export']").click()
    (file,) = until(
        lambda: [path for path in tmp_path.glob("downloads/*.json") if path.stat().st_size], "file"
    )
    assert "阿傑 <py-script>" in json.dumps(json.loads(file.read_bytes()), ensure_ascii=False)

    firefox.run(CLEAR)
    firefox.open("#/data")
    firefox.find("input[type=file]").send_keys(str(file))
    firefox.find("#apply").click()
    firefox.go("#/d2")
    firefox.find("#new")
    assert "阿傑 <py-script>" in firefox.find("main").text


def test_firefox_says_that_its_storage_is_full_and_stores_no_part_of_an_import(firefox, tmp_path):
    firefox.driver.set_pref("dom.quotaManager.temporaryStorage.fixedLimit", 1024)  # In kilobytes.
    firefox.driver.restart(in_app=True)
    firefox.open("#/d2/example")
    firefox.type("#hp", "77", TAB)
    crowd = Library(MemoryStorage())
    for n in range(200):
        crowd.create(KIND, hero(name=f"{n}", notes=noise(18_000, n)))
    (tmp_path / "crowd.json").write_text(write_everything(crowd), "utf-8")
    firefox.open("#/data")
    firefox.find("input[type=file]").send_keys(str(tmp_path / "crowd.json"))
    firefox.find("#apply").click()
    assert "storage is full" in firefox.find("#trouble [role=alert]").text
    firefox.open("#/d2/example")
    assert firefox.value("#hp") == "77"
    assert firefox.run("saves.find('head/')") == "head/d2_character/example"


def test_firefox_sets_a_damaged_record_aside(firefox):
    firefox.open("#/d2/example")
    firefox.type("#hp", "77", TAB)
    firefox.find(SETTLED)
    firefox.run(f"({STORE})({{'head/d2_character/example': 'broken'}})")
    firefox.open("#/d2/example")
    assert "damaged record" in firefox.find("#trouble").text


def test_two_firefox_tabs_follow_each_other(firefox):
    driver = firefox.driver
    first, second = driver.current_window_handle, driver.open(type="tab")["handle"]
    for window in (first, second):
        driver.switch_to_window(window)
        firefox.open("#/d2/example")
    firefox.type("#hp", "77", TAB)
    driver.switch_to_window(first)
    until(lambda: firefox.value("#hp") == "77", "change from the other tab")
    firefox.find("#undo").click()
    driver.switch_to_window(second)
    until(lambda: firefox.value("#hp") == "120", "undo from the other tab")


def test_firefox_works_in_memory_with_site_data_blocked(firefox):
    firefox.driver.set_pref("network.cookie.cookieBehavior", 2)
    firefox.open("#/d2/example")
    firefox.type("#hp", "７７", TAB)
    assert firefox.value("#hp") == "77"
    assert "nothing is kept" in firefox.find("#trouble").text


def test_firefox_copies_a_macro(firefox):
    firefox.open("#/d2/roll?dice=35&bonus=5")
    macro = firefox.find("[data-macro=roll20]").get_property("textContent")
    firefox.find(".copyable:has([data-macro=roll20]) [data-copy]").click()
    firefox.go("#/data")
    firefox.type("textarea", CONTROL, "v", RELEASE)
    assert "35d2" in macro
    assert until(lambda: firefox.value("textarea"), "pasted text") == macro


def test_firefox_shows_every_public_address(firefox):
    for address, mark in {
        "#/d2/grapple?grappler=1x1&target=3x3": "[data-verdict=fails]",
        "#/kq/build?attributes=5,2,1,2,2&skills=热血,必中": "[data-legal]",
        "#/d2/table/example": "main button",
        "#/d2/roll?dice=35&against=30&lang=zh-Hant": "html[lang=zh-Hant] [data-chance]",
        "#/kq/example": "[data-macro=foundry]",
        "#/kq/table/example": "main button",
    }.items():
        firefox.open(address)
        assert [alert.text for alert in firefox.all("[role=alert]") if alert.text] == []
        assert firefox.all(mark), address
