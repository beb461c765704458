"""All that ever reaches a player. Each part is built from what they know, never filtered."""

from collections.abc import Container, Iterable, Mapping

from msgspec.structs import replace

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.knowledge.chart import chart
from touban.kq.game.knowledge.names import person, without_names
from touban.kq.game.knowledge.status import status
from touban.kq.game.state import Area, Game, HeldReport, Player
from touban.kq.sheet import MAX_AREAS, MAX_COORDINATE, KnownArea, Sheet
from touban.text import Text, msg


def told(events: Iterable[Event], player: int) -> list[Text]:
    """List the lines that these events hold for one player."""
    return [each.text for event in events for each in event.tellings if player in each.to]


def released(player: Player, events: Iterable[Event]) -> list[Event]:
    """List the events that a player may be told of by now."""
    return [
        each
        for each in events
        if (not player.held or each.number <= player.held.since)
        and not any(first <= each.number <= last for first, last in player.starts[:-1])
    ]


def report(
    game: Game, player_id: int, events: Iterable[Event], anonymous: bool = False
) -> tuple[Text, ...]:
    """Write what is new since the last report. An `anonymous` one names only its reader."""
    player = game.player(player_id)
    unsent = [
        event
        for event in released(player, events)
        if event.number > player.reported and any(player_id in each.to for each in event.tellings)
    ]
    lines = told(unsent, player_id)
    today = min(game.round, game.settings.rounds)
    # Taken from their own news: the first event of all might be one that they never saw.
    since = min(today, unsent[0].round) if unsent else today
    if since < today:
        lines.append(msg("It is now round {round}.", round=today))
    heading = msg("[Round {round}, for {name}]", round=since, name=player.name)
    lines += player.held.status if player.held else status(game, player)
    if anonymous:
        lines = [without_names(line, player.name) for line in lines]
    return (heading, *lines)


def sheet_for(game: Game, player_id: int) -> Sheet:
    """Build the sheet that a player's code carries."""
    player, fight = game.player(player_id), game.fight_of(player_id)
    if player.held:
        return player.held.sheet
    # A dead player's pack is left off, or it would show what has been taken from the body.
    character = player.character if player.alive else replace(player.character, items=())
    return Sheet(
        disclosed(character),
        round=game.round,
        settings=disclosed(game.settings),
        game=game.name,
        areas=_known_areas(list(chart(player, {each.id: each for each in game.areas}).values())),
        place=player.known.index(player.area),
        teammates=tuple(game.player(mate).name for mate in player.mates),
        fighting=bool(fight and fight.begun),
        free_step=player.free_step,
    )


def hold_reports(draft: Draft, players: Container[int]) -> None:
    """Keep these players' reports and sheets as they were before this command. Free all others."""
    before = draft.before
    for player in [
        each for each in draft.players.values() if bool(each.held) != (each.id in players)
    ]:
        if player.held:
            draft.change(player.id, held=None, news=player.news + player.held.lines)
        else:
            lines = tuple(status(before, before.player(player.id)))
            draft.change(
                player.id, held=HeldReport(before.logged, sheet_for(before, player.id), lines)
            )


def tell_of_changes(draft: Draft) -> None:
    """Make a report due to each player who has no news, yet would notice what the GM changed."""
    before, told = draft.before, draft.told()
    areas = {each.id: each for each in before.areas}
    same_settings = disclosed(before.settings) == disclosed(draft.settings)
    for was in before.players:
        now = draft.players.get(was.id)
        if now is None or now.news or not now.alive or now.id in told:
            continue
        changed = _surroundings(now, draft.areas) != _surroundings(was, areas)
        if not same_settings or changed or _looks_different(now.character, was.character):
            text = msg("The GM has changed how things stand for {name}.", name=person(now))
            draft.tell(now.id, text)


def _surroundings(player: Player, areas: Mapping[int, Area]) -> object:
    """Gather what a player can see of their company, their map and the area that they are in."""
    here = areas[player.area]
    place = (here.name, here.description, here.spots, sorted(here.exits))
    return player.mates, player.sees, sorted(player.known), place


def _looks_different(one: Character, other: Character) -> bool:
    return one is not other and disclosed(one) != disclosed(other)


def _known_areas(areas: list[Area]) -> tuple[KnownArea, ...]:
    """Number areas in the order in which they were learned, so no gap hints at other areas."""
    index = {area.id: at for at, area in enumerate(areas)}
    known = []
    for area, (x, y) in zip(areas, _cells(areas), strict=True):
        exits = tuple(sorted(index[each] for each in area.exits if each in index))
        unexplored = min(MAX_AREAS, len(area.exits) - len(exits))
        known.append(KnownArea(area.name, x, y, exits, unexplored, area.description))
    return tuple(known)


def _cells(areas: list[Area]) -> list[tuple[int, int]]:
    """Centre the areas, as a place on the GM's grid would tell how far that reaches.

    An area goes below any that the player still believes to be in its place.
    """
    xs, ys = [area.x for area in areas], [area.y for area in areas]
    left, top = (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
    cells: dict[tuple[int, int], None] = {}
    for area in areas:
        x, y = area.x - left, area.y - top
        while (x, y) in cells:
            y = y + 1 if y < MAX_COORDINATE else -MAX_COORDINATE
        cells[x, y] = None
    return list(cells)
