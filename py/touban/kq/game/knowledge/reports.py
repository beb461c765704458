"""All that ever reaches a player. Each part is built from what they know, never filtered."""

from collections.abc import Iterable

from msgspec.structs import replace

from touban.kq.game.events import Event
from touban.kq.game.knowledge.memory import recalled_description, recalled_exits
from touban.kq.game.knowledge.names import without_names
from touban.kq.game.knowledge.status import status
from touban.kq.game.state import Area, Game, Player
from touban.kq.sheet import KnownArea, Sheet, as_known
from touban.text import Text, msg


def told(events: Iterable[Event], player: int) -> list[Text]:
    return [each.text for event in events for each in event.tellings if player in each.to]


def report(
    game: Game, player_id: int, events: Iterable[Event], anonymous: bool = False
) -> tuple[Text, ...]:
    """What is new since the last report. The `anonymous` form names nobody but its reader."""
    player = game.player(player_id)
    unsent = [
        event
        for event in events
        if event.number > player.reported and any(player_id in each.to for each in event.tellings)
    ]
    lines = told(unsent, player_id)
    today = min(game.round, game.settings.rounds)
    # Taken from their own news: the first event of all might be one that they never saw.
    since = min(today, unsent[0].round) if unsent else today
    if since < today:
        lines.append(msg("It is now round {round}.", round=today))
    heading = msg("[Round {round}, for {name}]", round=since, name=player.name)
    lines += status(game, player)
    if anonymous:
        lines = [without_names(line, player.name) for line in lines]
    return (heading, *lines)


def sheet_for(game: Game, player_id: int) -> Sheet:
    player = game.player(player_id)
    areas = {area.id: area for area in game.areas}
    known = [areas[area] for area in player.known]
    middle = _middle(known)
    # Listed in the order in which they learned them, so no gap hints at other areas.
    index = {area: at for at, area in enumerate(player.known)}
    # A dead player's pack is left off, or it would show what has been taken from the body.
    character = player.character if player.alive else replace(player.character, items=())
    return Sheet(
        as_known(character),
        round=game.round,
        settings=game.settings,
        game=game.name,
        areas=tuple(_known_area(player, area, index, middle) for area in known),
        place=index[player.area],
        teammates=tuple(game.player(mate).name for mate in player.mates),
    )


def _middle(areas: list[Area]) -> tuple[int, int]:
    """The sheet's map is centred: a place on the GM's grid would tell how far that reaches."""
    xs, ys = [area.x for area in areas], [area.y for area in areas]
    return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2


def _known_area(
    player: Player, area: Area, index: dict[int, int], middle: tuple[int, int]
) -> KnownArea:
    ways, description = recalled_exits(player, area), recalled_description(player, area)
    exits = tuple(sorted(index[each] for each in ways if each in index))
    x, y = area.x - middle[0], area.y - middle[1]
    return KnownArea(area.name, x, y, exits, len(ways) - len(exits), description)
