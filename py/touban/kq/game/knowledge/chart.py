"""A player's own map, as they last learned each area, and the ways across a map."""

from collections import deque
from collections.abc import Container, Mapping

from touban.kq.game.state import Area, Player, Recalled


def chart(player: Player, areas: Mapping[int, Area]) -> dict[int, Area]:
    """Build a player's map, in the order in which they learned it.

    Its areas hold only a name, a place, a description and exits, some of which lead off the map.
    """
    recalled = {each.area: each for each in player.recalled}
    exits = {each: set(areas[each].exits if each in areas else ()) for each in player.known}
    for pair in player.mistaken:
        for end, other in (pair, pair[::-1]):
            exits.get(end, set()).symmetric_difference_update((other,))
    return {
        # Sorted, as the GM's order of exits changes with every edit.
        each: _charted(each, areas.get(each), recalled.get(each), tuple(sorted(exits[each])))
        for each in player.known
    }


def charted(player: Player, areas: Mapping[int, Area], area: int) -> Area:
    """Give one area that a player knows as it is on their map, without its exits."""
    recalled = next((each for each in player.recalled if each.area == area), None)
    return _charted(area, areas.get(area), recalled, ())


def as_recalled(area: Area) -> Recalled:
    """Note all that a map says of an area, apart from its exits."""
    return Recalled(area.id, area.description, area.name, (area.x, area.y))


def _charted(
    area: int, real: Area | None, recalled: Recalled | None, exits: tuple[int, ...]
) -> Area:
    real = real or Area(area, "")
    recalled = recalled or as_recalled(real)
    x, y = recalled.cell or (real.x, real.y)
    return Area(area, recalled.name or real.name, x, y, exits, recalled.description)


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
