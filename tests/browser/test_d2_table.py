"""The example fight, three against five, played on the built file."""

import pytest
from playwright.sync_api import expect

EXAMPLE = "#/d2/table/example"
IDS = {"Lin": 1, "Goblin 1": 2, "Archer": 3, "Bai Lu": 4, "Goblin 2": 5, "Goblin 3": 6}
IDS |= {"Ah Jie": 7, "Ogre": 8}


def row(page, name):
    return page.locator(f"#row-{IDS[name]}")


def token(page, name):
    return page.locator(f"#token-{IDS[name]} [data-drag]")


def hp(page):
    return [int(each) for each in page.locator("[data-hp]").all_inner_texts()]


def totals(page, *rolled):
    """Type totals and apply them, by keyboard alone after the first box."""
    page.locator(".resolver [data-waiting]").focus()
    for total in rolled:
        page.keyboard.type(str(total))
        page.keyboard.press("Enter")
    expect(page.locator("#apply")).to_be_focused()
    page.keyboard.press("Enter")


def next_turn(page, name, *rolled):
    page.click("#next-turn")
    if rolled:
        totals(page, *rolled)
    expect(page.locator("#turn")).to_contain_text(name)


def choose(page, move):
    page.click("#all-moves")
    page.click(f".fight-menu [data-value='{move}']")


def drag(page, name, across, down):
    tile = page.locator("#ground .lines").bounding_box()["width"] / 20
    box = token(page, name).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across * tile, y + down * tile, steps=4)
    page.mouse.up()


def keep_npc_dice(page):
    page.click("#tab-fight")
    page.uncheck("[name=npc_dice]")
    page.click("#tab-act")


def first_round(page):
    keep_npc_dice(page)
    totals(page, 40, 25, 60, 40, 30, 28)  # 20, a third of 40 and more: bleeding and injury
    next_turn(page, "Goblin 1", 3)
    totals(page, 20, 30)
    next_turn(page, "Goblin archer")
    token(page, "Bai Lu").click()
    totals(page, 35, 20, 45, 30, 27, 27)  # 15, sharp: bleeding
    next_turn(page, "Bai Lu", 2)
    token(page, "Goblin 1").click()
    totals(page, 40, 20, 50, 20, 25, 25)  # 30
    next_turn(page, "Goblin 2")
    page.click("#close-in")
    totals(page, 35, 25, 45, 50)  # The defence holds, and 4 chips through.
    next_turn(page, "Goblin 3")
    page.click("#close-in")
    totals(page, 20, 25)
    next_turn(page, "Ah Jie")
    choose(page, "full_attack")
    page.click("#apply")
    totals(page, 35, 20, 65, 40, 22, 22)  # 25
    totals(page, 35, 20, 60, 35, 22, 22)  # 25
    next_turn(page, "Ogre")
    token(page, "Lin").click()
    page.click("#close-in")
    totals(page, 36, 25, 55, 45, 22, 22)  # 10, too little to push her; blunt: injury


def second_round(page):
    next_turn(page, "Round 2 Lin Shuang")
    row(page, "Goblin 2").locator(".fight-aim").click()
    page.click("#drawer-spend")
    page.get_by_role("button", name="Physical damage, from Physical: one more").click(click_count=5)
    expect(page.locator("[id='step-physical_damage.c1'] .dice")).to_have_text("38d2")  # 42 − 4
    totals(page, 40, 20, 76, 36, 36, 18)  # 40 × 1.25
    next_turn(page, "Goblin archer")
    totals(page, 20, 30)
    next_turn(page, "Bai Lu", 4)
    page.click("#moves [data-value=bandage]")
    page.click("#apply")
    next_turn(page, "Ah Jie")
    token(page, "Ogre").click()
    totals(page, 35, 15, 70, 40, 25, 15)  # 30 × 1.25; bleeding
    next_turn(page, "Ogre", 2)
    drag(page, "Ogre", 6, 3)
    expect(page.locator("[data-opening]")).to_have_count(2)
    page.click(f"[data-opening] [data-do=decline][data-who='{IDS['Ah Jie']}']")
    page.get_by_role("button", name="Make the attack").click()
    totals(page, 35, 15, 60, 40, 24, 22)  # 20; bleeding again
    expect(page.locator("#turn")).to_contain_text("Ogre")


def third_round(page):
    next_turn(page, "Round 3 Lin Shuang")
    expect(row(page, "Lin")).to_contain_text("Physical 17")
    token(page, "Lin").focus()
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(token(page, "Lin")).to_have_attribute("aria-label", "LS Lin Shuang, column 8, row 4")
    choose(page, "breather")
    page.click("#apply")
    expect(row(page, "Lin")).to_contain_text("Physical 22")
    next_turn(page, "Goblin archer")
    totals(page, 20, 30)
    next_turn(page, "Bai Lu")
    page.get_by_role("button", name="Frost burst").click()
    token(page, "Archer").click()
    page.click(f"#target-{IDS['Ogre']}")
    totals(page, 60, 20, 25, 25, 15, 22)  # One roll of 60: 40 and 45
    next_turn(page, "Ah Jie")
    page.click("#close-in")
    expect(page.locator("#log")).to_contain_text("ends Ah Jie’s move")  # He is back in the zone.
    page.click("#overrule")
    page.click("#drawer-rule")
    page.select_option("[name=hits]", label="Hits")
    page.fill("[name=damage]", "60")
    page.press("[name=damage]", "Enter")
    page.click("#roll-rest")
    page.click("#apply")
    next_turn(page, "Ogre", 50)


def test_three_rounds_of_three_against_five(app):
    page = app.open(EXAMPLE)
    first_round(page)
    assert hp(page) == [106, 0, 40, 63, 40, 0, 140, 160]
    second_round(page)
    assert hp(page) == [106, 0, 40, 59, 0, 0, 140, 101]
    third_round(page)
    assert hp(page) == [106, 0, 0, 59, 0, 0, 140, 0]
    expect(row(page, "Ogre")).to_contain_text("Dying: 1 passed, 0 failed")

    page.click("#end-fight")
    page.click("#carry-on")
    expect(page.locator("[data-hp]")).to_have_text(["106", "59", "140"])
    expect(page.locator(".fight-row").first).to_contain_text("injury 1")


def test_undo_and_redo_survive_a_reload(app):
    page = app.open(EXAMPLE)
    keep_npc_dice(page)
    totals(page, 40, 25, 60, 40, 30, 28)
    next_turn(page, "Goblin 1", 3)
    app.reload(page)
    assert hp(page)[1] == 17
    page.get_by_role("button", name="Undo: Next turn").click()
    assert hp(page)[1] == 20
    page.keyboard.press("Control+z")
    assert hp(page)[1] == 40
    expect(page.locator("#log li")).to_have_count(0)
    app.reload(page)
    page.get_by_role("button", name="Redo: Lin Shuang").click()
    assert hp(page)[1] == 20
    expect(page.locator("#log")).to_contain_text("60 − 40")


@pytest.mark.browser_context_args(locale="zh-TW", viewport={"width": 360, "height": 740})
def test_no_panel_scrolls_sideways_on_a_phone(app):
    page = app.open(EXAMPLE)
    pages = [f"[data-do='opened.page'] >> nth={place}" for place in range(5)]
    for control in (
        *("#drawer-spend", "#drawer-aim", "#drawer-rule", "#offers", "#enlarge", "#all-moves"),
        *("#tab-combatant", *pages, "#tab-add", "#tab-fight", "[data-fold=rulings]"),
    ):
        page.click(control)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, control


def test_what_is_half_typed_for_one_who_leaves_lands_on_nobody_else(app):
    page = app.open(EXAMPLE)
    for name, part, box, shown in (
        ("Ogre", "state", "#hp", "120"),
        ("Archer", "sheet", "[data-form=name]", "Lin Shuang"),
    ):
        row(page, name).locator(".fight-name").click()
        page.click(f"[data-do='opened.page'][data-value={part}]")
        page.fill(box, "5")
        # As a change from elsewhere does, this leaves the focus where it is.
        page.dispatch_event("[data-do='opened.remove']", "click")
        expect(row(page, name)).to_have_count(0)
        expect(page.locator(box)).to_have_value(shown)
        page.press(box, "Enter")
    expect(row(page, "Lin")).to_contain_text("Lin Shuang")
    assert hp(page)[0] == 120
