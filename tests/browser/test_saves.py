"""Each way of losing a character, made to happen in the real page."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browsers import CLEAR, FILL_OLD, OLD_KEYS, STORE, wait_until_saved
from tests.crashes import changes_lost
from tests.saves.support import KIND, OLD_RECORDS, hero
from touban.saves.files import write_file

SHEET = "#/d2/example"
HEAD = "head/d2_character/example"

# Each write is held back while `held` is a list. With `refusal` set, it fails part-way.
# `hangUp` closes the database, as Safari may for a tab in the background.
# With `deaf` set, a tab hears nothing of the others until its own write finds it behind.
FAULTS = """if (window === top) addEventListener("DOMContentLoaded", () => {
  if (!window.saves) return;
  const { write } = saves;
  saves.write = (...given) => (window.held ? held.push(given) : write(...given));
  window.release = () => (window.held = void held.forEach((given) => write(...given)));
});
if (window === top) for (const type of ["storage", "visibilitychange", "pageshow", "focus"]) {
  addEventListener(type, (event) => window.deaf && event.stopImmediatePropagation());
}
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
  window.hangUp = () => this.close();
  return transaction.apply(this, given);
};
const get = Map.prototype.get;
Map.prototype.get = function (key) {
  if (window.throwOnce && key === "head/d2_character/example") {
    window.throwOnce = false;
    throw new TypeError("injected");
  }
  return get.call(this, key);
};
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (text, key) {
  if (window.refusal && String(key).startsWith("head/")) throw new DOMException("", refusal);
  return put.call(this, text, key);
};"""
BLOCK = """for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
DROP = """(texts) => {
  const dataTransfer = new DataTransfer();
  [texts].flat().forEach((text, n) => dataTransfer.items.add(new File([text], `${n}.json`)));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
# The dialog cannot be driven, but the handle that it returns here is the browser's own.
PICKER = """window.kept = async () =>
  (await navigator.storage.getDirectory()).getFileHandle("kept.json", { create: true });
window.showSaveFilePicker = window.kept;"""
KEPT_TEXT = "async () => (await (await kept()).getFile()).text()"
PAUSED = "if (isSecureContext) FileSystemHandle.prototype.queryPermission = async () => 'prompt';"


def set_hp(page, hp):
    page.fill("#hp", str(hp))
    page.press("#hp", "Tab")


def shows_hp(page, hp):
    expect(page.locator("#hp")).to_have_value(str(hp))


def go(page, address):
    page.evaluate("(address) => { location.hash = address; }", address)


def download(page, selector):
    with page.expect_download() as started:
        page.click(selector)
    return Path(started.value.path()).read_text(encoding="utf-8")


def hp_lost(file):
    """The example has 120 HP."""
    return json.loads(file)["documents"][0]["value"]["hp_lost"]


@pytest.fixture
def sheet(app):
    app.context.add_init_script(FAULTS)
    page = app.open(SHEET)
    set_hp(page, 100)
    return wait_until_saved(page)


@pytest.fixture
def hosted(app, built_page):
    """The same page at a web address, answered by the test."""
    app.url = "https://touban.test/"
    app.context.route(app.url, lambda route: route.fulfill(path=built_page))
    return app


def test_a_closed_tab_loses_neither_the_change_nor_its_undo(app, sheet):
    sheet.close()
    page = app.open(SHEET)
    shows_hp(page, 100)
    page.click("#undo")
    shows_hp(page, 120)
    app.reload(page).click("#redo")
    shows_hp(page, 100)


def test_killing_the_browser_loses_no_saved_change(browser_type, built_page, tmp_path):
    """The benchmark's storage section does it 20 times."""
    assert changes_lost(browser_type, built_page, tmp_path, kills=1) == 0


def test_text_still_being_typed_when_the_page_is_left_is_saved(app, sheet):
    sheet.fill("#hp", "90")
    shows_hp(app.reload(sheet), 90)


def test_the_saves_of_touban_1_move_in_and_leave_local_storage(app):
    page = app.open()
    page.evaluate(FILL_OLD, OLD_RECORDS | {"another page's": "record"})
    app.reload(page).wait_for_function(f"() => {OLD_KEYS} === 0")
    assert page.evaluate("localStorage.getItem(`another page's`)") == "record"
    go(app.reload(page), SHEET)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    shows_hp(page, 100)
    page.click("#redo")
    shows_hp(page, 77)
    go(page, "#/data?open=backups")
    page.locator("[data-do=preview_backup][data-key*=kq_game]").click()
    expect(page.locator("#previewing")).to_be_visible()
    expect(page.locator("[role=alert]")).to_have_count(0)


def test_saved_is_shown_only_once_it_is_true_and_leaving_before_that_warns(app, sheet):
    expect(sheet.get_by_text("Saved", exact=True)).to_be_visible()
    sheet.evaluate("window.held = []")
    sheet.click("#hp")
    set_hp(sheet, 90)
    expect(sheet.get_by_text("Saved", exact=True)).to_be_hidden()
    with sheet.expect_event("dialog") as asked:
        sheet.close(run_before_unload=True)
    asked.value.dismiss()
    sheet.evaluate("release()")
    expect(sheet.locator("html")).to_have_attribute("data-saved", "saved")
    shows_hp(app.reload(sheet), 90)


def test_a_write_that_fails_part_way_stores_nothing_and_can_be_tried_again(app, sheet):
    sheet.evaluate("window.refusal = 'UnknownError'")
    set_hp(sheet, 90)
    expect(sheet.locator("#trouble")).to_contain_text("refused to save")
    other = app.open(SHEET)
    shows_hp(other, 100)
    sheet.evaluate("window.refusal = null")
    sheet.click("[data-do='frame.retry_saving']")
    expect(sheet.locator("[role=alert]")).to_have_count(0)
    shows_hp(other, 90)


def test_a_write_too_long_for_one_task_is_still_whole_or_nothing(sheet):
    write = """async (keys) => {
      const ask = (method, ...given) => new Promise((then) => saves[method](...given, then));
      const outcome = await ask("write", keys, keys.map(() => "text"));
      return [outcome, (await ask("fetch", keys)).filter(Boolean).length];
    }"""
    keys = [f"preference/{number}" for number in range(2500)]
    wait_until_saved(sheet).evaluate("window.refusal = 'UnknownError'")
    assert sheet.evaluate(write, [*keys, "head/last"]) == ["UnknownError", 0]
    assert sheet.evaluate(write, keys) == ["stored", 2500]


def test_a_full_storage_is_shown_at_once_with_a_download(hosted):
    sheet = hosted.open(SHEET)
    devtools = hosted.context.new_cdp_session(sheet)
    origin = hosted.url.rstrip("/")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    set_hp(sheet, 90)
    expect(sheet.locator("#trouble")).to_contain_text("storage is full")
    expect(sheet.locator("html")).to_have_attribute("data-saved", "unsaved")
    sheet.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(sheet.locator("#notices").get_by_text("storage is full")).to_be_in_viewport()
    assert hp_lost(download(sheet, "#trouble button")) == 30
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    set_hp(sheet, 80)
    expect(sheet.locator("#trouble [role=alert]")).to_have_count(0)
    shows_hp(hosted.reload(sheet), 80)


def test_with_site_data_blocked_it_works_in_memory_says_so_and_warns_on_leaving(app):
    app.context.add_init_script(BLOCK)
    page = app.open(SHEET)
    expect(page.locator("#trouble")).to_contain_text("nothing is kept")
    page.click("#hp")
    set_hp(page, 90)
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    assert hp_lost(download(page, "#trouble button")) == 30


def test_two_tabs_follow_each_other_and_the_loser_of_a_race_keeps_its_version(app, sheet):
    other = app.open(SHEET)
    set_hp(sheet, 90)
    shows_hp(other, 90)
    other.evaluate("window.deaf = true")
    set_hp(sheet, 80)
    wait_until_saved(sheet)
    set_hp(other, 70)
    expect(other.locator("#trouble")).to_contain_text("Another tab changed")
    shows_hp(other, 80)
    shows_hp(sheet, 80)
    saved = json.loads(download(wait_until_saved(other), "#unexported"))["documents"]
    assert [(each["value"]["hp_lost"], "binned" in each) for each in saved] == [(40, 0), (50, 1)]


def test_a_damaged_record_is_set_aside_and_its_backup_restored(app, sheet):
    sheet.evaluate("() => { const { now } = Date; Date.now = () => now() + 3_600_000; }")
    set_hp(sheet, 90)
    record = wait_until_saved(sheet).evaluate("(key) => saves.get(key)", HEAD)
    sheet.evaluate(STORE, {HEAD: record[:-40]})
    expect(app.reload(sheet).locator("#trouble")).to_contain_text("damaged record")
    go(sheet, "#/data")
    assert "Lin Shuang" in download(sheet, "[data-do=download_damaged]")
    sheet.click("[data-fold=backups]")
    wait_until_saved(sheet).evaluate("hangUp()")
    sheet.click("[data-do=preview_backup]")
    shows_hp(sheet, 100)
    sheet.click("#previewing button")
    expect(sheet.locator("#previewing")).to_have_count(0)
    go(app.reload(sheet), SHEET)
    shows_hp(sheet, 100)


def test_a_cleared_browser_says_what_to_do_and_a_dropped_file_mends_it(app, sheet):
    file = download(sheet, "#unexported")
    sheet.click("[data-do='frame.confirm_download']")
    expect(sheet.locator("#unexported")).to_have_count(0)
    wait_until_saved(sheet).evaluate(CLEAR)
    go(sheet, "#/data")
    expect(app.reload(sheet).locator("#no-saves")).to_contain_text("old copy")
    go(sheet, "#/")
    sheet.evaluate(DROP, file.replace('"touban":2', '"touban":3'))
    expect(sheet.locator("#import")).to_contain_text("Get the newest copy")
    sheet.evaluate(DROP, '{"a":' * 100_000)
    expect(sheet.locator("#import")).to_contain_text("100 levels")
    sheet.evaluate(DROP, file)
    sheet.click("#apply")
    shows_hp(sheet, 100)


def test_three_dropped_files_are_all_imported(app):
    page = app.open()
    page.evaluate(DROP, [write_file(KIND, hero(name=name)) for name in ("Ann", "Bo", "Cy")])
    page.click("#apply")
    expect(page.locator("#notices")).to_contain_text("Imported 3 saves")


def test_an_unexpected_exception_is_shown_and_changes_nothing(app, sheet):
    sheet.evaluate("addEventListener('change', () => (window.throwOnce = true), true)")
    set_hp(sheet, 90)
    expect(sheet.locator("#notices")).to_contain_text("changed nothing")
    app.faults.clear()
    shows_hp(app.reload(sheet), 100)


def test_a_pasted_code_is_previewed_and_replaces_only_when_asked(app, sheet):
    sheet.click("[data-do='sharing.code']")
    set_hp(sheet, 90)
    go(sheet, "#/data")
    sheet.focus("#pasted")
    sheet.keyboard.press("ControlOrMeta+V")
    sheet.click("#clashes [data-value=replace]")
    sheet.click("#apply")
    shows_hp(sheet, 100)
    sheet.click("#undo")
    shows_hp(sheet, 90)


def test_a_hosted_copy_makes_a_link_that_imports(hosted):
    page = hosted.open(SHEET)
    page.click("[data-do='sharing.link']")
    page.goto(hosted.clipboard(page))
    expect(page.locator("#new-arrivals")).to_contain_text("Lin Shuang")


def keep_file(hosted, script):
    hosted.context.add_init_script(script)
    page = hosted.open(SHEET)
    set_hp(page, 100)
    go(page, "#/data")
    page.click("[data-do=keep_file]")
    expect(page.locator("#kept-file")).to_contain_text("written to “kept.json”")
    return wait_until_saved(page)


def test_a_chosen_file_follows_changes_across_a_reload(hosted):
    page = keep_file(hosted, PICKER)
    expect(hosted.reload(page).locator("#kept-file")).to_contain_text("written to “kept.json”")
    go(page, SHEET)
    set_hp(page, 90)
    expect(page.locator("#unexported")).to_have_count(1)
    expect(page.locator("#unexported")).to_have_count(0, timeout=15_000)
    assert hp_lost(page.evaluate(KEPT_TEXT)) == 30


def test_a_chosen_file_follows_every_tab_and_stop_stops_all(hosted):
    hosted.context.add_init_script(PICKER)
    other = hosted.open(SHEET)
    keep_file(hosted, "").close()
    set_hp(other, 90)
    expect(other.locator("#unexported")).to_have_count(1)
    expect(other.locator("#unexported")).to_have_count(0, timeout=15_000)
    assert hp_lost(other.evaluate(KEPT_TEXT)) == 30
    go(other, "#/data")
    hosted.open("#/data").click("[data-do=stop_file]")
    expect(other.locator("[data-do=keep_file]")).to_be_visible()


def test_a_browser_that_promises_nothing_is_asked_and_the_user_advised(hosted):
    hosted.context.add_init_script(
        "if (navigator.storage) navigator.storage.persist = async () => !(window.asked = true)"
    )
    page = hosted.open(SHEET)
    assert page.evaluate("window.asked") is None
    for hp in range(90, 95):
        set_hp(page, hp)
    go(page, "#/d2")
    expect(page.locator("#advice")).to_contain_text("Add to Home Screen")
    assert wait_until_saved(page).evaluate("window.asked")


def test_resume_brings_the_chosen_file_up_to_date(hosted):
    page = keep_file(hosted, PICKER + PAUSED)
    expect(hosted.reload(page).locator("#kept-file")).to_contain_text("paused")
    go(page, SHEET)
    set_hp(page, 90)
    download(page, "#unexported")
    go(page, "#/data")
    page.click("[data-do=resume_file]")
    expect(page.locator("#kept-file")).to_contain_text("written to")
    assert hp_lost(page.evaluate(KEPT_TEXT)) == 30


def test_odd_characters_in_a_name_are_kept_and_half_of_one_is_refused(app, sheet):
    rename = """(field, name) => {
      field.value = JSON.parse(name);
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }"""
    name = "🐺\u202e<py-script>" + "骰" * 87
    sheet.eval_on_selector(".d2-name", rename, json.dumps(name))
    sheet.eval_on_selector(".d2-name", rename, json.dumps("Lin \ud83d"))
    expect(sheet.locator("#notices")).to_contain_text("half of an emoji")
    expect(app.reload(sheet).locator(".d2-name")).to_have_value(name)
