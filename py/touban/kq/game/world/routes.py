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
