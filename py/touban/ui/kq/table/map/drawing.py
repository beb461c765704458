"""What is drawn where on the GM's map."""

from msgspec import Struct

from touban.kq.game.setup.passages import Passage, centre, passages
from touban.kq.game.state import Area, Game, Player
from touban.ui.kq.table.roster import initials_of

STEP = 112
_MIDDLE = STEP // 2
_NAMES_SHOWN = 3
_MOST_SQUARES = 7
_STRIDE = 3
_CROP = 36  # Of the free squares around a map, which need only be large enough to press


class DrawnArea(Struct, frozen=True):
    """`people` are (name, how to draw it, initials); `more` counts those who do not fit.

    `signs` count its loot, stashes and traps.
    """

    id: int
    name: str
    x: int
    y: int
    people: tuple[tuple[str, str, str], ...]
    more: int
    signs: tuple[tuple[str, int], ...]
    fight: bool
    known: bool


class MapDrawing(Struct, frozen=True):
    """`box` is the SVG's viewBox. `blockades` is path data."""

    box: tuple[int, int, int, int]
    areas: list[DrawnArea]
    passages: list[Passage]
    blockades: str
    partial: bool


def draw(game: Game, focus: Area, viewer: Player | None, margin: int) -> MapDrawing:
    """Areas that `viewer` does not know are marked. `margin` leaves squares free for new areas."""
    xs, ys = [area.x for area in game.areas], [area.y for area in game.areas]
    columns, rows = _window(xs, focus.x, margin), _window(ys, focus.y, margin)
    areas = {area.id: area for area in game.areas}
    shown = [area for area in game.areas if area.x in columns and area.y in rows]
    inside: dict[int, list[Player]] = {area.id: [] for area in shown}
    for player in sorted(game.players, key=lambda each: (each is not viewer, not each.alive)):
        inside.get(player.area, []).append(player)
    cells = {area.id: (area.x, area.y) for area in game.areas}
    exits = ((cells[area.id], cells[other]) for area in shown for other in area.exits)
    (left, width), (top, height) = _span(columns, xs), _span(rows, ys)
    letters = initials_of(game)
    return MapDrawing(
        (left, top, width, height),
        [_room(game, area, inside[area.id], viewer, letters) for area in shown],
        passages(exits, set(cells.values()), STEP, STEP),
        "".join(_bar(areas[p.area], areas[p.blocking]) for p in game.players if p.blocking),
        len(shown) < len(areas),
    )


def _window(places: list[int], focus: int, margin: int) -> range:
    """A map too large to read at once is shown around the focus, and moves in strides."""
    low, end = min(places) - margin, max(places) + margin + 1
    length = min(end - low, _MOST_SQUARES + 2 * margin)
    start = max(low, min(end - length, focus - focus % _STRIDE - (length - _STRIDE) // 2))
    return range(start, start + length)


def _span(window: range, places: list[int]) -> tuple[int, int]:
    """Give where the drawing starts along one axis, and its length."""
    start = max(window.start * STEP, (min(places) - 1) * STEP + _CROP)
    return start, min(window.stop * STEP, (max(places) + 2) * STEP - _CROP) - start


def _room(
    game: Game, area: Area, inside: list[Player], viewer: Player | None, letters: dict[int, str]
) -> DrawnArea:
    shown = inside if len(inside) <= _NAMES_SHOWN else inside[: _NAMES_SHOWN - 1]
    stashes = sum(bool(thing.owner and thing.needs) for thing in area.things)
    counts = {"loot": len(area.things) - stashes, "stash": stashes, "trap": len(area.traps)}
    return DrawnArea(
        area.id,
        area.name,
        *_centre(area),
        people=tuple((each.name, _look(each, viewer), letters[each.id]) for each in shown),
        more=len(inside) - len(shown),
        signs=tuple(each for each in counts.items() if each[1]),
        fight=any(fight.area == area.id for fight in game.fights),
        known=viewer is None or area.id in viewer.known,
    )


def _look(player: Player, viewer: Player | None) -> str:
    if not player.alive:
        return "dead"
    return "viewer" if player is viewer else "hiding" if player.hidden else ""


def _centre(area: Area) -> tuple[int, int]:
    return centre((area.x, area.y), STEP, STEP)


def _bar(here: Area, there: Area) -> str:
    """A stroke across the exit, just outside the blockader's area."""
    dx, dy = there.x - here.x, there.y - here.y
    longest = max(abs(dx), abs(dy), 1)
    x, y = _centre(here)
    x, y = x + _MIDDLE * dx // longest, y + _MIDDLE * dy // longest
    across, down = -14 * dy // longest, 14 * dx // longest
    return f"M{x - across} {y - down}L{x + across} {y + down}"
