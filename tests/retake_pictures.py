"""`python -m tests.retake_pictures [PAGE]`: retake the README's pictures from a built page."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browsers import chromium_options, wait_until_ready, wait_until_saved

ROOT = Path(__file__).parents[1]
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}


def roll_an_attack(page):
    page.click("#roll-rest")
    page.wait_for_selector("#apply")


def run_to_a_decision(page):
    page.click("[data-job=run-orders]")
    page.wait_for_selector("[data-stop]")


PICTURES = {
    "d2-table": ("#/d2/table/example?lang=en", DESKTOP, roll_an_attack),
    "d2-sheet": ("#/d2/example?lang=en", PHONE, None),
    "kq-table": ("#/kq/table/example?lang=en", DESKTOP, run_to_a_decision),
    "kq-sheet": ("#/kq/example?lang=zh-Hant", PHONE, None),
}


def retake(built):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        for name, (address, device, play) in PICTURES.items():
            page = browser.new_page(**device)
            page.goto(built.resolve().as_uri() + address)
            wait_until_ready(page)
            if play:
                play(page)
            wait_until_saved(page).evaluate("scrollTo(0, 0)")
            shot = page.screenshot(animations="disabled")
            # A palette keeps the file small.
            small = Image.open(BytesIO(shot)).quantize(method=Image.Quantize.FASTOCTREE)
            small.save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)
            page.close()


if __name__ == "__main__":
    retake(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist" / "index.html")
