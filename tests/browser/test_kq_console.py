"""One whole day of the example game, played by clicks and typed dice."""

import re

from playwright.sync_api import expect


class Console:
    def __init__(self, page):
        self.page = page

    def line(self, name):
        return self.page.locator(".console-line", has=self.page.get_by_text(name, exact=True))

    def expect_turn(self, name):
        expect(self.page.locator("[data-chosen]")).to_contain_text(name)

    def expect_numbers(self, name, **numbers):
        for field, number in numbers.items():
            expect(self.line(name).locator(f"[data-number={field}]")).to_have_text(str(number))

    def do(self, command, dice=(), preview=(), **fields):
        page = self.page
        page.locator(f"[data-do=begin][data-value={command}]").first.click()
        for field, labels in fields.items():
            for label in labels.split(", "):
                page.locator(f"#field-{field} label", has_text=re.compile(f"^{label}")).locator(
                    "input"
                ).check()
        if dice:
            page.locator("[data-waiting]").focus()
        for face in dice:
            page.keyboard.type(str(face))
            page.keyboard.press("Enter")
        for words in preview:
            expect(page.locator(".preview")).to_contain_text(words)
        page.click("#apply")

    def report(self, name):
        self.line(name).click()
        expect(self.page.locator("[data-recipient]")).to_contain_text(name)
        self.page.click("#send-report")


def test_the_paper_day(app):
    page = app.open("#/kq/table/example")
    page.set_viewport_size({"width": 700, "height": 900})
    gm = Console(page)

    gm.expect_turn("Enya")
    gm.do("Doom", target="Aki")
    gm.do("Hide")
    gm.expect_numbers("Enya", sp=4)
    page.click("#finish-order")

    gm.expect_turn("Chen")
    gm.do("Move", [130], ["Encounter RP = 100"], to="Kitchen")
    gm.do("Search", [120, 125], ["Search RP = 110", "finds Bread", "Encounter RP = 95"])
    page.click("#finish-order")
    page.click("#finish-order")

    gm.expect_turn("Aki")
    gm.do("Move", [150, 150], ["Initial RP = 50", "Fires below = 120"], to="Hall")
    gm.do("Move", [140, 150], ["Encounter RP = 130", "Encounter RP = 110"], to="Kitchen")
    gm.expect_numbers("Aki", hp=6, ap=3)
    gm.do(
        "Attack",
        [88, 77, 60, 140],
        ["Initial RP = 68"],
        target="Chen",
        parts="Head",
        skills="Hot Blood, Sure Hit",
        response="Cover by defending",
    )
    gm.expect_numbers("Dong", hp=9)
    gm.expect_turn("Dong")
    gm.do("Attack", [96, 55, 90], ["Modified RP = 101"], skills="Courage", response="Dodge")
    gm.expect_numbers("Aki", hp=2.5)
    gm.do("Heal", target="Dong", part="Head")
    gm.do("Wait")
    gm.do("Flee")
    gm.expect_numbers("Aki", cp=1)
    gm.line("Dong").click()
    gm.do("Pursue", [165], ["Initial RP = 145", "of Enya −20"])

    gm.line("Bai").click()
    page.fill("#order-2", "Hazy Moon, then to the corridor.")
    gm.do("UseSkill", skill="Hazy Moon")
    gm.do("Move", [125], ["Encounter RP = 175"], to="Corridor")
    gm.do("Ambush", [40], ["Aki will die."])
    gm.do("Move", to="Clinic")

    page.click("#end-round")
    expect(page.locator(".preview")).to_contain_text("5→3")
    page.dblclick("#apply")
    expect(page.locator("[data-round]")).to_contain_text("Round 6 of 18")
    gm.report("Aki")
    assert "You take 4 damage" in app.clipboard(page)
    for secret in ("Bai", "Enya", "Doom", "Hazy Moon"):
        assert secret not in app.clipboard(page)

    app.reload(page)
    gm.expect_numbers("Enya", hp=3, sp=3, satiety=2)
    gm.expect_numbers("Dong", satiety=1)
    expect(gm.line("Aki")).to_contain_text("Dead")


def test_an_area_is_placed_by_a_click_and_moved_by_a_drag(app):
    page = app.open("#/kq/table/example")
    page.click("#tab-map")
    hall, corridor = (page.locator(f"#area-{id}").bounding_box() for id in (7, 8))
    step = corridor["x"] - hall["x"]
    x, y = hall["x"] + hall["width"] / 2, hall["y"] + hall["height"] / 2
    page.mouse.click(x, y + step)
    page.keyboard.type("Cellar")
    page.keyboard.press("Enter")
    expect(page.locator("[data-area-in-hand]")).to_have_text("Cellar")
    page.mouse.move(x, y + step)
    page.mouse.down()
    page.mouse.move(x - step, y + step, steps=4)
    page.mouse.up()
    expect(page.locator(".area.chosen > g")).to_have_attribute("transform", "translate(56 168)")

    # The widest ready map fits a phone, with the free squares around it.
    page.set_viewport_size({"width": 360, "height": 700})
    page.evaluate("location.hash = '#/kq/table'")
    for button in ("#new", "#ready-island", "#use-map"):
        page.click(button)
    expect(page.locator(".area .far").last).to_be_visible()
    assert page.locator("#chart-drawing").evaluate("map => map.scrollWidth <= map.clientWidth")


def test_pasted_words_and_the_examples_orders_run_to_the_end(app):
    page = app.open("#/kq/table/example")
    page.evaluate("navigator.clipboard.writeText('Bai: hide')")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("[data-suggested]")).to_have_text("Hide")
    page.dblclick("[data-job=run-orders]")
    # The dice decide which stops come, and there is always the one for Bai's words.
    answers = page.locator("#play-out, #decide-spare, #decide-confirm, #decide-finish")
    choice, ended = page.locator("[data-do='runner.answer']"), page.get_by_text("Next: End round 5")
    while True:
        expect(answers.or_(choice).or_(ended).first).to_be_visible()
        if ended.count():
            break
        answers.or_(choice).first.click()
        expect(page.get_by_text("Playing the orders…")).to_have_count(0)
    expect(Console(page).line("Bai")).to_contain_text("Hidden")
