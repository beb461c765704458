"""Cross-references of a stored game, so that no file can crash a rule or a screen."""

from collections.abc import Iterator

from touban.errors import InputError
from touban.kq.character import check_character
from touban.kq.game.state import Area, Fight, Game, Player
from touban.kq.sheet import check_sheet
from touban.kq.skills import MEMO_KINDS
from touban.text import msg


def check_game(game: Game) -> None:
    """Refuse a game whose ids do not fit together."""
    for player in game.players:
        check_character(player.character)
        if player.held:
            check_sheet(player.held.sheet)
    if not all(_consistent(game)):
        raise InputError(msg("The players, areas and fights of this game do not fit together."))


def _consistent(game: Game) -> Iterator[bool]:
    players = {player.id: player for player in game.players}
    areas = {area.id: area for area in game.areas}
    ids = [
        *(each.id for group in (game.players, game.areas, game.fights) for each in group),
        *[thing.id for area in game.areas for thing in area.things],
        *(trap.id for area in game.areas for trap in area.traps),
    ]
    yield _distinct(ids) and 0 not in ids and max(ids, default=0) <= game.last_id
    yield _distinct([each for fight in game.fights for each in fight.players])
    ordering = [order.player for order in game.orders]
    yield _distinct(ordering) and all(each in players for each in ordering)
    for order in game.orders:
        yield _distinct([0, *(step.id for step in order.steps)])
    halted = [each for halt in game.halts for each in halt.party]
    held = {each.id for each in game.players if each.held and each.alive}
    yield _distinct(halted) and held.issuperset(halted)
    yield held.issubset(halted) or any(order.underway for order in game.orders)
    for area in game.areas:
        yield _area_fits(area, areas, players)
    for player in game.players:
        yield _player_fits(player, areas, players)
    for fight in game.fights:
        yield _fight_fits(fight, players)


def _area_fits(area: Area, areas: dict[int, Area], players: dict[int, Player]) -> bool:
    named = {thing.owner for thing in area.things}
    for trap in area.traps:
        named |= {trap.owner, *trap.known_to}
    return (
        _distinct([area.id, *area.exits])
        and all(each in areas and area.id in areas[each].exits for each in area.exits)
        and all(each in players for each in named if each)
    )


def _player_fits(player: Player, areas: dict[int, Area], players: dict[int, Player]) -> bool:
    named = (*player.mates, *player.apart, *player.sees, *filter(None, (player.quarry,)))
    subjects = filter(None, (memo.about for memo in player.memos))
    remembered = {each.area for each in player.recalled if each.name and each.cell}
    return (
        player.area in player.known
        and player.area in areas
        and all(memo.key in MEMO_KINDS for memo in player.memos)
        and all(each != player.id and (each in players or each in areas) for each in subjects)
        and all(each in areas or each in remembered for each in player.known)
        and all(each.area in player.known for each in player.recalled)
        and all(one < other for one, other in player.mistaken)
        and player.blocking in (0, *areas[player.area].exits)
        and all(each in players and each != player.id for each in named)
        and all(map(_distinct, (player.known, player.mates, player.sees)))
        and all(players[each].area == player.area and players[each].alive for each in player.sees)
        and all(each in player.sees for each in player.strangers)
    )


def _fight_fits(fight: Fight, players: dict[int, Player]) -> bool:
    fighters = fight.players
    named = [*fight.turn, *fight.at_peace]
    for blow in filter(None, (fight.declared, fight.last)):
        named += (blow.attacker, blow.target, *blow.assisted_by)
    return (
        all(each in players and players[each].area == fight.area for each in fighters)
        and all(players[each].alive for each in fighters)
        and all(each in fighters for each in named)
        and (fight.turn == fighters[:1] if fight.ordered else bool(fight.turn))
    )


def _distinct(ids: list[int] | tuple[int, ...]) -> bool:
    return len(set(ids)) == len(ids)
