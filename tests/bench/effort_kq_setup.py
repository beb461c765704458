"""Setting up a KQ game: from a table of the GM's own, and from a ready map."""

from tests.bench.effort import Job
from touban.kq.build import Build
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND

ITEMS = ("Sword", "Club", "Darts", "Pistol", "Hard hat", "Antidote")
TABLE = "Area\tExits\tPlaces\tLoot\n" + "".join(
    f"Room {n}\tRoom {(n + 1) % 12}\tDesk\t{ITEMS[n % 6]}, Bread ×2\n" for n in range(12)
)


def chat_of_builds(players):
    build = Build((3, 3, 3, 2, 2))
    sheets = (Sheet(new_character(f"P{n}", build, Settings())) for n in range(players))
    return "".join(f"{each.character.name} 20:00\n{write_code(KIND, each)}\n" for each in sheets)


def seat_eight(gm):
    gm.paste(chat_of_builds(8))
    gm.press("Enter")
    assert gm.has("#roster li:nth-child(8) .console-line")
    return gm


def from_a_table(open_page):
    gm = open_page("#/kq/table")
    gm.click("#new")
    gm.paste(TABLE)
    assert gm.text("[data-map-totals]") == "Areas: 12. Exits: 12. Stacks of loot: 24."
    gm.press("Enter")
    return seat_eight(gm)


def from_a_ready_map(open_page):
    gm = open_page("#/kq/table")
    gm.click("#new")
    gm.click("#ready-station")
    assert gm.text("[data-map-totals]").startswith("Areas: 12.")
    gm.press("Enter")
    return seat_eight(gm)


JOBS = [
    Job("KQ: set up 12 areas, 24 items and 8 players", from_a_table, 25, 2, (205, 1)),
    Job("KQ: set up a ready map and 8 players", from_a_ready_map, 25, 1),
]
