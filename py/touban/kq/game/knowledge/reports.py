"""All that ever reaches a player. Each part is built from what they know, never filtered."""

from collections.abc import Container, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.knowledge.chart import chart
from touban.kq.game.knowledge.names import as_own, person, without_names
from touban.kq.game.knowledge.status import choices, status
from touban.kq.game.knowledge.story import finds, happenings, open_question
from touban.kq.game.state import Area, Game, HeldReport, Player
from touban.kq.mechanics.describing import section
from touban.kq.sheet import MAX_AREAS, MAX_COORDINATE, KnownArea, Sheet, sheet_memos
from touban.kq.skills import MEMO_KINDS
from touban.text import Text, msg, msg_in

RECENT_ROUNDS = 3


class Report(Struct, frozen=True, omit_defaults=True):
    """What happened to a player, what they found, how they are and what they must decide."""

    round: int
    happened: tuple[Text, ...] = ()
    found: tuple[Text, ...] = ()
    state: tuple[Text, ...] = ()
    decide: tuple[Text, ...] = ()

    def lines(self) -> Iterator[Text]:
        """Give each part that holds something, under its title."""
        for title, lines in (
            (msg_in("kq report", "What happened"), self.happened),
            (msg_in("kq report", "What you found"), self.found),
            (msg_in("kq report", "How you are"), self.state),
            (msg_in("kq report", "What you must decide"), self.decide),
        ):
            if lines:
                yield section(title)
                yield from lines


def told(events: Iterable[Event], player: int) -> list[Text]:
    """List the lines that these events hold for one player."""
    return [each.text for event in events for each in event.tellings if player in each.to]


def lines_for(player: Player, events: Iterable[Event]) -> list[Text]:
    """List the lines that a player was `told`, with their own name marked in the older ones too."""
    until, name = player.logged_as
    return [
        as_own(line, name) if event.number <= until else line
        for event in events
        for line in told((event,), player.id)
    ]


def released(player: Player, events: Iterable[Event]) -> list[Event]:
    """List the events that a player may be told of by now."""
    return [
        each
        for each in events
        if (not player.held or each.number <= player.held.since)
        and not any(first <= each.number <= last for first, last in player.starts[:-1])
    ]


def told_until(game: Game, player: Player) -> int:
    """Give the number of the last event that a report sent now would cover."""
    return player.held.since if player.held else game.logged


def report(
    game: Game, player_id: int, events: Iterable[Event], anonymous: bool = False
) -> tuple[Text, ...]:
    """Write what is new since the last report. An `anonymous` one names only its reader."""
    player = game.player(player_id)
    unsent = [each for each in _heard(player, events) if each.number > player.reported]
    today = min(game.round, game.settings.rounds)
    # Taken from their own news: the first event of all might be one that they never saw.
    since = min(today, unsent[0].round) if unsent else today
    heading = msg("[Round {round}, for {name}]", round=since, name=player.name)
    return (heading, *_compose(game, player, since, unsent, anonymous=anonymous).lines())


def latest_reports(game: Game, player_id: int, events: Iterable[Event]) -> tuple[Report, ...]:
    """Write a report for each of the last few rounds, sent or not. The last says how things stand.

    `events` must reach back to the start of round `game.round - RECENT_ROUNDS + 1`.
    """
    player, today = game.player(player_id), min(game.round, game.settings.rounds)
    heard = _heard(player, events)
    reports = []
    for day in range(max(1, game.round - RECENT_ROUNDS + 1), today):
        past = _compose(game, player, day, [each for each in heard if each.round == day])
        reports += [Report(day, past.happened, past.found)] * bool(past.happened or past.found)
    return (*reports, _compose(game, player, today, [e for e in heard if e.round >= today]))


def _heard(player: Player, events: Iterable[Event]) -> list[Event]:
    heard = {id(each): each for each in events for said in each.tellings if player.id in said.to}
    return released(player, heard.values())


def _compose(
    game: Game, player: Player, day: int, events: list[Event], *, anonymous: bool = False
) -> Report:
    def masked(lines: Iterable[Text]) -> tuple[Text, ...]:
        return tuple(map(without_names, lines) if anonymous else lines)

    lines, held = masked(lines_for(player, events)), player.held
    pack = held.sheet.character.items if held else _own_character(player).items
    decide = masked(held.choices if held else choices(game, player))
    if decide and (question := open_question(lines)):
        decide = (*decide[:-1], question)
    return Report(
        day,
        tuple(happenings(lines)),
        tuple(finds(lines, pack)),
        masked(held.status if held else status(game, player)),
        decide,
    )


def _own_character(player: Player) -> Character:
    # A dead player's pack is left off, or it would show what has been taken from the body.
    return disclosed(player.character if player.alive else replace(player.character, items=()))


def sheet_for(game: Game, player_id: int) -> Sheet:
    """Build the sheet that a player's code carries."""
    player, fight = game.player(player_id), game.fight_of(player_id)
    if player.held:
        return player.held.sheet
    return Sheet(
        _own_character(player),
        round=game.round,
        settings=disclosed(game.settings),
        game=game.name,
        areas=_known_areas(list(chart(player, {each.id: each for each in game.areas}).values())),
        place=player.known.index(player.area),
        teammates=tuple(game.player(mate).name for mate in player.mates),
        fighting=bool(fight and fight.begun),
        free_step=player.free_step,
        ended=game.ended,
        memos=sheet_memos(each for each in player.memos if not MEMO_KINDS[each.key].ends_unheard),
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
            was, sheet = before.player(player.id), sheet_for(before, player.id)
            lines, open_to_them = tuple(status(before, was)), tuple(choices(before, was))
            draft.change(player.id, held=HeldReport(before.logged, sheet, lines, open_to_them))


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
    """Count from the first area learned, as a place on the GM's grid would tell how far it reaches.

    An area goes below any that the player still believes to be in its place.
    """
    xs, ys = [area.x for area in areas], [area.y for area in areas]
    left, top = (
        min(max(each[0], max(each) - MAX_COORDINATE), min(each) + MAX_COORDINATE)
        for each in (xs, ys)
    )
    cells: dict[tuple[int, int], None] = {}
    for area in areas:
        x, y = area.x - left, area.y - top
        while (x, y) in cells:
            y = y + 1 if y < MAX_COORDINATE else -MAX_COORDINATE
        cells[x, y] = None
    return list(cells)
