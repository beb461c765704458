import re

import pytest
from playwright.sync_api import expect

PHONE = pytest.mark.browser_context_args(viewport={"width": 360, "height": 740})


@PHONE
def test_from_the_builder_to_orders_on_a_phone(app):
    page = app.open("#/kq/build?attributes=5,2,1,2,2&skills=熱血")
    page.locator("[data-skill=sure_hit]").check()
    expect(page).to_have_url(re.compile("skills=hot_blood,sure_hit"))
    page.get_by_label("Name", exact=True).fill("阿傑")
    page.get_by_role("button", name="Make a sheet").click()
    expect(page.locator("h1")).to_have_text("阿傑")

    page.get_by_role("button", name="Use Sure Hit").click()
    expect(page.locator("[data-band=hit]")).to_contain_text("30–189")
    page.get_by_role("button", name="Copy macro").click()
    assert "+70" in app.clipboard(page)

    page.get_by_role("button", name="Orders", exact=True).click()
    page.get_by_role("button", name="Move 1").click()
    page.get_by_label("Area or direction").fill("厨房")
    page.get_by_role("button", name="Hot Blood 3 SP").click()
    expect(page.locator("[data-orders=public]")).to_have_text("Round 1: 阿傑\n1. Move to 厨房")
    expect(page.locator("[data-orders=private]")).to_contain_text("Hot Blood")

    for tab in page.locator("#kq-tabs button").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    app.reload(page)
    expect(page.locator("[data-gauge=sp] input")).to_have_value("6")


def test_an_attack_and_a_hit_are_finished_after_a_reload(app):
    page = app.open("#/kq/example")
    page.get_by_label("Hit by").select_option("blunt")
    page.get_by_role("checkbox", name="Stunned").check()
    page.get_by_role("button", name="Enter my roll").click()
    page.locator("[data-waiting]").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#kq-dice .preview")).to_contain_text("it misses")
    app.reload(page)
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("[data-gauge=cp] input")).to_have_value("4")
    page.get_by_label("Damage taken").fill("1.5")
    page.keyboard.press("Enter")
    expect(page.locator("[data-hp]")).to_have_attribute("data-hp", "5")
    expect(page.get_by_role("button", name="Lose the turn")).to_be_visible()
    expect(page.get_by_label("Damage taken")).to_have_value("")


def test_the_sheet_prints_whole_from_any_tab(app):
    page = app.open("#/kq/example")
    page.get_by_role("button", name="Map", exact=True).click()
    page.emulate_media(media="print")
    for words in ("Burst Fang", "Leather jacket", "Satiety goes from 2"):
        expect(page.locator("#kq-print").get_by_text(words)).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) in (1, 2)


@PHONE
def test_a_phone_opens_on_what_happened_and_takes_a_report_with_no_click(app):
    page = app.open("#/kq/example")
    for shown in (page.get_by_text("You walk into a trap."), page.locator("#write-orders")):
        expect(shown).to_be_in_viewport()
    report = "[Round 5, for Lin Yue]\n■ What happened\nA bell rings."
    page.evaluate("text => navigator.clipboard.writeText(text)", report)
    page.keyboard.press("Control+v")
    expect(page.locator("[data-words]")).to_contain_text("A bell rings.")
    page.locator("#kq-tonight").scroll_into_view_if_needed()
    expect(page.locator("#kq-pinned").get_by_text("Wounded: Left foot")).to_be_in_viewport()
