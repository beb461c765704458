"""The outlook of a fight, refined between frames on the built file."""

from playwright.sync_api import expect


def test_the_outlook_grows_in_the_background_until_it_is_stopped(app):
    page = app.open("#/d2/table/example")
    page.click("[data-job=simulate]")
    figures = page.locator("[data-win]")
    first = figures.get_attribute("data-fights")
    expect(figures).not_to_have_attribute("data-fights", first)
    page.click("#simulate")
    expect(page.locator("[data-job=simulate]")).to_be_visible()
    assert int(first) < int(figures.get_attribute("data-fights")) < 400
