"""Ways across the map."""

from collections import deque
from collections.abc import Container, Mapping

from touban.kq.game.knowledge.chart import chart
from touban.kq.game.state import Area, Player


def routes(
    areas: Mapping[int, Area], start: int, through: Container[int]
) -> dict[int, tuple[int, ...]]:
    """Find the shortest way to each area, nearest first. Only a last step leaves `through`."""
    found: dict[int, tuple[int, ...]] = {start: ()}
    waiting = deque([start])
    while waiting:
        here = waiting.popleft()
        for there in areas[here].exits:
            if there not in found:
                found[there] = (*found[here], there)
                if there in through:
                    waiting.append(there)
    del found[start]
    return found


def known_routes(player: Player, areas: Mapping[int, Area]) -> dict[int, tuple[int, ...]]:
    """Find the ways that a player's own map shows, whether or not they are still open."""
    theirs = chart(player, areas)
    return routes(theirs, player.area, theirs)


def lines_of_fire(areas: Mapping[int, Area], start: int) -> dict[int, int]:
    """Count the steps to each area that lies along one straight run of exits."""
    found = {}
    for first in areas[start].exits:
        here, distance = areas[first], 1
        dx, dy = here.x - areas[start].x, here.y - areas[start].y
        found[first] = distance
        while ahead := [each for each in here.exits if _continues(here, areas[each], dx, dy)]:
            here, distance = areas[ahead[0]], distance + 1
            found.setdefault(here.id, distance)
    return found


def _continues(here: Area, there: Area, dx: int, dy: int) -> bool:
    x, y = there.x - here.x, there.y - here.y
    return x * dy == y * dx and x * dx + y * dy > 0
