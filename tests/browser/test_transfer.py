from pathlib import Path

from tests.browser.test_runtime import evaluate
from tests.saves.finished import read_upload
from tests.saves.support import KIND, hero, noise
from touban.saves.codes import read_code, write_code

CAMPAIGN = Path(__file__).parents[1] / "saves/campaign.xlsx"


def test_start_up_loads_nothing_for_workbooks(app):
    inflated = '__import__("os").path.exists("/workbooks.zip")'
    assert evaluate(app, f'["openpyxl" in sys.modules, {inflated}]') == [False, False]


def test_a_workbook_comes_in_and_goes_out(app):
    page = app.open("#/data")
    page.set_input_files("#import input[type=file]", CAMPAIGN)
    page.click("#apply")
    with page.expect_download() as download:
        page.click("[data-kind=d2_character][data-format=xlsx]")
    exported = read_upload(Path(download.value.path()).read_bytes()).documents
    assert [(each.title, each.value.stats.speed) for each in exported] == [
        ('"Red" Wolf', 22),
        ("47", 9),
        ("灰狼", 20),
    ]


def test_enter_copies_part_after_part(app):
    mei = hero(notes=noise(6_000), id="mei")
    page = app.open(f"#/data?code={write_code(KIND, mei)}")
    page.click("#apply")
    page.locator("[data-do='sharing.code']").dispatch_event("click")
    parts = []
    for number in (1, 2, 3):
        page.get_by_text(f"Message {number} of 3 is copied").wait_for()
        parts.append(app.clipboard(page))
        page.keyboard.press("Enter")
    assert read_code(" ".join(parts))[1] == mei


def test_a_paste_too_long_for_its_box_is_read_without_being_put_there(app):
    page = app.open("#/data")
    chat = "Is it my turn?\n" * 5000 + write_code(KIND, hero(name="Mei"))
    page.focus("#pasted")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", chat)
    page.keyboard.press("Control+V")
    page.locator("#new-arrivals", has_text="Mei").wait_for()
    assert page.input_value("#pasted") == ""
