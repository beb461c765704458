"""Teams, and the maps that players share."""

from collections.abc import Iterable

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.commands.players import LeaveTeam, ShareMap, TeamUp
from touban.kq.game.draft import Draft
from touban.kq.game.events import where, who
from touban.kq.game.knowledge.chart import chart
from touban.kq.game.knowledge.memory import hear_of
from touban.kq.game.knowledge.sight import approach, notice, require_seen, unmask
from touban.kq.game.state import Game, allied, with_ids, without
from touban.text import Text, msg


def team_numbers(game: Game) -> dict[int, int]:
    """Number the teams from 1, by the ids of their living members."""
    players = {player.id: player for player in game.players if player.alive}
    numbers: dict[int, int] = {}
    for player in players.values():
        mates = [each for each in player.mates if each in players and allied(player, players[each])]
        if mates and player.id not in numbers:
            number = max(numbers.values(), default=0) + 1
            numbers = dict.fromkeys((player.id, *mates), number) | numbers
    return numbers


def allies(draft: Draft, player: int) -> tuple[int, ...]:
    """List a player's real teammates, wherever they are."""
    one = draft.player(player)
    return tuple(each for each in one.mates if allied(one, draft.player(each)))


def require_ally(draft: Draft, actor: int, target: int) -> None:
    """Refuse a target who is not a living teammate in the actor's area."""
    if target not in draft.party(actor)[1:]:
        raise RuleError(
            msg(
                "{target} is not a teammate of {name} in this area.",
                name=draft.name(actor),
                target=draft.name(target),
            )
        )


def team_up(draft: Draft, command: TeamUp) -> None:
    """Join two players' teams into one."""
    actor, target = command.actor, command.target
    require_seen(draft, actor, target)
    if target in allies(draft, actor):
        raise RuleError(msg("They are teammates already."))
    team = with_ids((actor, *allies(draft, actor)), target, *allies(draft, target))
    for member in team:
        mates = with_ids(draft.player(member).mates, *without(team, member))
        draft.change(member, mates=tuple(sorted(mates)))
    for member in team:
        if draft.player(member).alive:
            notice(draft, (member,), draft.party(member))
            unmask(draft, member)
    # Each hears their own idea of the team: a name left out would expose a secret betrayer.
    lines = {each: _team_line(draft, sorted((each, *draft.player(each).mates))) for each in team}
    tellings = tuple(heard for each in team for heard in draft.retell(each, lines[each]))
    draft.record(_team_line(draft, team), tellings)


def _team_line(draft: Draft, team: Iterable[int]) -> Text:
    return msg("These are now a team: {names}.", names=tuple(map(draft.name, team)))


def leave_team(draft: Draft, command: LeaveTeam) -> None:
    """Take the actor out of their team."""
    quit_team(draft, command.actor)


def quit_team(draft: Draft, player: int) -> None:
    """Take a player out of their team. Those who are elsewhere find out as of any absence."""
    told = draft.party(player)
    for mate in told[1:]:
        forget_mate(draft, mate, player)
    draft.change(player, mates=(), apart=())
    text = msg("{name} leaves the team.", name=draft.name(player))
    draft.tell(told, text)


def forget_mate(draft: Draft, player: int, mate: int) -> None:
    """Stop a player from taking another for a teammate, without telling them."""
    one = draft.player(player)
    draft.change(player, mates=without(one.mates, mate), apart=without(one.apart, mate))


def part_with(draft: Draft, player: int, mate: int) -> None:
    """Stop a player from taking another for a teammate, and tell them."""
    forget_mate(draft, player, mate)
    text = msg(
        "{target} is no longer a teammate of {name}.", name=who(player), target=draft.name(mate)
    )
    draft.tell(player, text)


def drift_apart(draft: Draft) -> None:
    """End the bonds that two round ends have found apart, whether by death or by desertion."""
    together = {each.id: draft.party(each.id) for each in draft.players.values() if each.alive}
    for player in map(draft.player, together):
        if absent := without(player.mates, *together[player.id]):
            draft.change(player.id, apart=absent)
            for mate in (each for each in absent if each in player.apart):
                part_with(draft, player.id, mate)
        elif player.apart:
            draft.change(player.id, apart=())


def share_map(draft: Draft, command: ShareMap) -> None:
    """Copy one player's map to another, or each to the other."""
    approach(draft, command.actor, command.target)
    _copy_map(draft, command.actor, command.target, command.with_traps)
    if command.both_ways:
        _copy_map(draft, command.target, command.actor, command.with_traps)


def _copy_map(draft: Draft, giver: int, taker: int, with_traps: bool) -> None:
    # In the map's order, as the giver's own would retrace their steps.
    theirs = chart(draft.player(giver), draft.areas)
    known = sorted(theirs, key=lambda at: (theirs[at].y, theirs[at].x))
    hear_of(draft, taker, known, draft.player(giver))
    text = msg(
        "{name} shows {target} the way to: {areas}.",
        name=who(giver),
        target=who(taker),
        areas=tuple(theirs[each].name for each in known),
    )
    draft.tell((giver, taker), text)
    for area in known if with_traps else ():
        if area in draft.areas:
            _show_traps(draft, giver, taker, area)


def _show_traps(draft: Draft, giver: int, taker: int, area: int) -> None:
    traps = draft.area(area).traps
    if not any(giver in trap.known_to for trap in traps):
        return
    shown = (
        replace(trap, known_to=with_ids(trap.known_to, taker)) if giver in trap.known_to else trap
        for trap in traps
    )
    draft.change_area(area, traps=tuple(shown))
    draft.tell(
        taker,
        msg("{name} learns how to avoid a trap in {area}.", name=who(taker), area=where(area)),
    )
