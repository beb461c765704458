"""The page in a Chromium stripped of every API that one of the oldest browsers lacks."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_every_screen import views

LIST = """import { qualifiedMembers } from "./floor.mjs";
console.log(JSON.stringify(qualifiedMembers))"""
REMOVE = """.map((name) => name.split(".")).forEach(([owner, member]) => {
    delete globalThis[owner]?.[member.replace("_static", "")];
    delete globalThis[owner]?.prototype?.[member];
})"""


def test_the_page_starts_plays_and_saves_without_the_new_apis(app):
    command = ["node", "--input-type=module", "--eval", LIST]
    names = subprocess.check_output(command, cwd=Path(__file__).parents[1] / "compat", text=True)
    app.context.add_init_script(names + REMOVE)
    page = app.open("#/d2/example")
    assert page.evaluate("[Promise.withResolvers, document.body.moveBefore]") == [None, None]
    page.fill("#hp", "7")
    page.press("#hp", "Enter")
    expect(page.locator("#undo")).to_be_enabled()
    assert len(list(views(page))) > 20
    expect(app.open("#/d2/example").locator("#hp")).to_have_value("7")
