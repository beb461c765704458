"""Painting, maps from files, pictures and hidden tokens, through the table's own controls."""

import base64
import json

import pytest

from tests.saves.finished import read_contents
from touban.d2.fight.knowledge.public import public_lines, whose_turn
from touban.d2.statuses.states import Condition, Status
from touban.errors import InputError
from touban.grid.terrain import BARE, Feature
from touban.link.d2.known_fight import known_fight
from touban.ui.forms.form import Upload

LIN, GOBLIN = "Lin Shuang", "Goblin 1"
PICTURE = Upload("cave.png", b"800 400")


def painted(gm):
    lines = gm.encounter.terrain.lines
    return {(x, y): c for y, line in enumerate(lines) for x, c in enumerate(line) if c != " "}


def stroke(gm, brush, points):
    gm.act("painting.brush", value=brush)
    gm.act(gm.one(".canvas")["data-stroke"], points=points)
    return gm


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def universal(**changes):
    """A map of 6 × 4 squares, cut from a larger one at (10, 20), with a door in its one wall."""
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 10, "y": 20},
            "map_size": {"x": 6, "y": 4},
            "pixels_per_grid": 70,
        },
        "line_of_sight": [points((13, 20), (13, 21)), points((13, 22), (13, 24))],
        "objects_line_of_sight": [],
        "portals": [
            {
                "position": {"x": 13, "y": 21.5},
                "bounds": points((13, 21), (13, 22)),
                "rotation": 1.570796,
                "closed": True,
                "freestanding": False,
            }
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(b"420 280").decode(),
    }
    return Upload("Crypt.DD2VTT", json.dumps(content | changes).encode())


def test_a_shaky_stroke_paints_the_edges_that_it_follows_as_one_step(table):
    gm = stroke(table(terrain=BARE), "wall", "95 108 160 88 212 110 290 95 308 160 296 205")
    assert painted(gm) == {(3, 2): "#", (5, 2): "#", (6, 3): "#"}
    gm.act("frame.undo")
    assert painted(gm) == {}


def test_an_eraser_along_a_wall_spares_the_obstacle_beside_it(table):
    gm = stroke(table(terrain=BARE), "wall", "100 100 300 100")
    stroke(gm, "obstacle", "110 110 290 120")
    assert painted(stroke(gm, "eraser", "110 110 290 110")) == {(3, 3): "o", (5, 3): "o"}
    assert painted(stroke(gm, "eraser", "110 110")) == {(5, 3): "o"}


def test_the_keyboard_paints_a_wide_door_and_one_click_opens_all_of_it(table):
    gm = table(terrain=BARE).press("#edit-map", "[data-do='painting.brush'][data-value=door]")
    gm.act("painting.nudge", dx=0, dy=1)
    gm.press("#cursor")
    for _ in range(2):
        gm.act(gm.one("#cursor")["data-drag"], dx=1, dy=0)
    gm.press("#cursor", "#painting-done")
    assert painted(gm) == {(1, 2): "D", (3, 2): "D"}
    assert painted(gm.press(".door")) == {(1, 2): "d", (3, 2): "d"}


def test_a_marked_move_survives_a_reload(table):
    tab = table().drag(LIN, -1, 0, by_key=1).reload()
    tab.click("#move-here")
    assert tab.app.screen.document.value.get(1).tile == (7, 4)


def test_a_universal_vtt_file_brings_its_picture_walls_and_doors(table):
    gm = table()
    gm.act("frame.receive", universal(resolution={"map_size": {"x": 30, "y": 25}}))
    assert painted(gm) == {(26, 41): "#", (26, 43): "D", (26, 45): "#", (26, 47): "#"}
    gm.act("frame.receive", universal())
    assert painted(gm) == {(6, 1): "#", (6, 3): "D", (6, 5): "#", (6, 7): "#"}
    encounter = gm.encounter
    assert (encounter.columns, encounter.rows, encounter.backdrop.width) == (6, 4, 600)
    assert list(gm.host.pictures) == [encounter.backdrop.picture]
    assert all(x < 6 and y < 4 for x, y in (each.tile for each in encounter.combatants))


@pytest.mark.parametrize(
    "corners",
    [
        [(13, 20.2), (15.3, 22), (13, 23.8), (10.7, 22)],
        [(11.5, 20.5), (14.5, 20.5), (14.5, 23.5), (11.5, 23.5)],
        [(12.5, 19.5), (15.5, 22.5), (13.5, 24.5), (10.5, 21.5)],
    ],
)
def test_slanting_walls_and_walls_through_centres_leave_no_gap(table, corners):
    gm = table()
    gm.act("frame.receive", universal(line_of_sight=[points(*corners, corners[0])], portals=None))
    walls, inside, waiting = painted(gm), set(), [(2, 2)]
    while waiting:
        x, y = tile = waiting.pop()
        if tile not in inside and 0 <= x < 6 and 0 <= y < 4:
            inside.add(tile)
            ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
            waiting += [
                (x + a, y + b) for a, b in ways if (2 * x + 1 + a, 2 * y + 1 + b) not in walls
            ]
    assert len(inside) > 3
    assert not inside & {(0, 0), (5, 0), (0, 3), (5, 3)}


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (universal(resolution={"map_size": {"x": 900, "y": 4}}), "1 to 200 tiles"),
        (universal(image=base64.b64encode(b"words").decode()), "holds no picture"),
        (Upload("a.uvtt", b"{}"), "“resolution” is missing"),
        (Upload("a.df2vtt", universal().content[:90]), "cut off"),
        (Upload("a.png", b"words"), "holds no picture"),
    ],
)
def test_a_bad_map_is_refused_and_changes_nothing(table, upload, reason):
    gm = table()
    before = gm.encounter
    gm.act("frame.receive", upload)
    assert reason in gm.alert
    assert gm.encounter == before


def test_a_picture_is_fitted_by_its_name_or_by_hand_and_keeps_its_shape(table):
    gm = table()
    gm.act("frame.receive", Upload("Cave 1400x700 [30x15].jpg", PICTURE.content))
    assert (gm.encounter.columns, gm.encounter.rows) == (30, 15)
    gm.press(".notice [data-do='painting.brush']").set("[name=across]", "２４").set(
        "[name=x]", -0.5
    )
    backdrop = gm.encounter.backdrop
    assert (backdrop.width, backdrop.height, backdrop.x, gm.encounter.rows) == (2400, 1200, -50, 12)
    assert gm.encounter.terrain.at((11, 3)) is Feature.OBSTACLE


@pytest.mark.parametrize("saving", ["sharing.export", "frame.save_everything"])
def test_pictures_are_stored_once_and_travel_in_files(table, open_tab, saving):
    gm = table()
    gm.act("frame.receive", PICTURE)
    for name in (LIN, GOBLIN):
        gm.act("pictures.face", Upload("face.png", b"50 50"), who=gm[name].id)
    assert sum("data:image" in text for text in gm.app.library.store.storage.texts.values()) == 2
    assert "data:image" not in str(gm.page)
    assert gm.one(f"#row-1 use[href='#picture-{gm[LIN].character.picture}']")

    tab = gm.reload()
    tab.act(saving)
    elsewhere = open_tab("#/data")
    elsewhere.act("frame.receive", Upload(*tab.host.downloads[-1]))
    elsewhere.click("[data-do$='apply']")
    pictures = elsewhere.app.library.pictures
    assert pictures.addresses(pictures.ids) == gm.host.pictures
    assert len(gm.host.pictures) == 2


def test_a_file_cannot_give_a_link_as_a_picture():
    content = {"touban": 2, "documents": [], "pictures": {"0" * 24: "other.png"}}
    with pytest.raises(InputError, match="picture in this file is damaged"):
        read_contents(json.dumps(content))


def test_a_token_shows_a_mark_for_each_condition(table):
    gm = table({LIN: {"statuses": (Status(Condition.BLEEDING), Status(Condition.PRONE))}})
    assert len({pip["href"] for pip in gm.all("#token-1 .fight-pip use")}) == 2


def test_the_players_hear_what_a_hidden_foe_does_to_them_but_nothing_of_it(table):
    gm = table().open(GOBLIN).set("[name=hidden]", "on")
    assert whose_turn(gm.encounter) == (LIN, "Goblin archer")
    assert GOBLIN not in [each.label for each in known_fight(gm.encounter, gm[LIN].id).combatants]
    gm.next_turn()
    assert whose_turn(gm.encounter) == (None, None)
    gm.move("attack").press("#drawer-rule").set("[name=hits]", True).set("[name=damage]", 3)
    gm.resolve().press("#tab-fight", "#panel [data-do=end]", "#tab-start", "#start")
    gm.resolve()
    gm.open(GOBLIN).set("[name=hidden]", "")
    told = " ".join(map(str, public_lines(gm.app.screen.document.log(999))))
    assert f"{LIN} takes 3 damage" in told
    assert "The order is" in told
    assert GOBLIN not in told
