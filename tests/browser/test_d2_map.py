"""Painting and pictures on the built file, with the browser's own pointers and image codecs."""

import base64
import json

from playwright.sync_api import expect

DRAW = """([width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), {width, height});
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#2040c0";
    pen.fillRect(0, 0, width, height);
    return canvas.toDataURL().split(",")[1];
}"""
SIZE = """async (image) => {
    const shown = Object.assign(new Image(), {src: image.getAttribute("href")});
    await shown.decode();
    return [shown.naturalWidth, shown.naturalHeight];
}"""


def place(page, x, y):
    box = page.locator(".floor").bounding_box()
    return box["x"] + box["width"] * x / 20, box["y"] + box["height"] * y / 12


def choose(page, action, name, content):
    chosen = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.set_input_files(f"input[data-do='{action}']", chosen)


def test_a_mouse_a_finger_and_the_keyboard_paint_and_a_click_opens_a_door(app):
    page = app.open("#/d2/table/example")
    walls = page.locator("path.walls")
    page.click("#edit-map")
    page.mouse.move(*place(page, 1.1, 3))
    page.mouse.down()
    page.mouse.move(*place(page, 3.9, 3.1), steps=8)
    page.mouse.up()
    assert "M10 30h30" in walls.get_attribute("d")

    touch = app.context.new_cdp_session(page)
    for kind, y in (("touchStart", 5), ("touchMove", 6), ("touchMove", 7), ("touchEnd", None)):
        fingers = [dict(zip("xy", place(page, 1, y), strict=True))] if y else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_selector("path.walls[d*='M10 50v20']", state="attached")

    page.focus("#cursor")
    for key in ("ArrowDown", "Enter", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert "M0 10h20" in walls.get_attribute("d")
    page.keyboard.press("Control+z")
    assert "M0 10h20" not in walls.get_attribute("d")

    page.click("#painting-done")
    page.mouse.click(*place(page, 11.5, 10))
    expect(page.locator(".door.open")).to_have_count(1)


def test_pictures_are_scaled_down_and_come_back_from_the_disk_and_in_a_file(app):
    page = app.open("#/d2/table/example")
    room = {
        "resolution": {"map_size": {"x": 30, "y": 15}},
        "image": page.evaluate(DRAW, [3000, 1500]),
    }
    page.click("#edit-map")
    choose(page, "pictures.map", "bad.png", b"no picture")
    expect(page.get_by_role("alert")).to_contain_text("holds no picture")
    choose(page, "pictures.map", "hall.dd2vtt", json.dumps(room).encode())
    expect(page.locator("#scenery use")).to_have_count(1)
    page.click("#row-1 .fight-name")
    choose(page, "pictures.face", "me.png", base64.b64decode(page.evaluate(DRAW, [300, 500])))
    expect(page.locator("#row-1 use")).to_have_count(1)

    app.reload(page)
    for use, size in (("#scenery use", [2400, 1200]), ("#token-1 use", [192, 192])):
        assert page.locator(f"{page.get_attribute(use, 'href')} image").evaluate(SIZE) == size

    page.evaluate("location.hash = '#/data'")
    app.reload(page)
    with page.expect_download() as download:
        page.locator("[data-do='frame.save_everything']").first.click()
    assert len(json.loads(download.value.path().read_text("utf-8"))["pictures"]) == 2
