"""Going from area to area, with all that a traveller may run into."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import FEET
from touban.kq.effects import Stat, Trigger
from touban.kq.game.combat.turn_order import engage, give_turn, leave_fight, require_calm
from touban.kq.game.commands.paying import cannot_pay, pay_for
from touban.kq.game.commands.players import Carry, Move
from touban.kq.game.draft import Draft
from touban.kq.game.events import all_of, crowd, where
from touban.kq.game.knowledge.chart import charted, known_routes
from touban.kq.game.knowledge.memory import has_seen, visit
from touban.kq.game.knowledge.sight import lose_sight, notice, see, stalkers
from touban.kq.game.reasons import reasons
from touban.kq.game.state import Trip, allied, with_ids, without
from touban.kq.game.world.encounters import roll_encounters
from touban.kq.game.world.surroundings import describe, mislay_thrown
from touban.kq.game.world.teams import require_ally
from touban.kq.game.world.traps import roll_traps
from touban.kq.mechanics.buffs import leave_area, spend
from touban.kq.mechanics.costs import inability
from touban.kq.mechanics.modifiers import whole
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.text import Text, msg


def move(draft: Draft, command: Move | Carry) -> Procedure[None]:
    """Walk to an area by the actor's own map, with any companions and anyone carried."""
    carried = (command.target,) if isinstance(command, Carry) else ()
    walkers = without(with_ids((command.actor,), *command.companions), *carried)
    for mate in (*carried, *without(walkers, command.actor)):
        require_ally(draft, command.actor, mate)
        require_calm(draft, mate)
    route = route_to(draft, command.actor, command.to)
    yield from walk(draft, Trip(walkers, route, 0, carried, command.force, command.adjust))


def route_to(draft: Draft, traveller: int, to: int) -> tuple[int, ...]:
    """Find the way to an area on the traveller's own map."""
    player = draft.player(traveller)
    route = known_routes(player, draft.areas).get(to)
    if route is None:
        area = draft.area(to) if to not in player.known else charted(player, draft.areas, to)
        raise RuleError(
            msg("{name} knows no way from here to {area}.", name=player.name, area=area.name)
        )
    return route


def walk(draft: Draft, trip: Trip) -> Procedure[None]:
    """Pay move by move, until the route, the points or the peace run out.

    A pursuer who has to stop learns the way on.
    """
    leader = trip.walkers[0]
    while trip.route and not finds_closed(draft, trip):
        if not trip.paid and not blockader(draft, leader, trip.route[0]):
            trip = replace(trip, paid=min(_pay_move(draft, trip, each) for each in trip.walkers))
        is_open = yield from step(draft, trip)
        if draft.player(leader).area == trip.route[0]:
            trip = replace(trip, route=trip.route[1:], paid=max(0, trip.paid - 1))
        if not (is_open and trip.route and can_go_on(draft, trip)):
            break
        if await_ambush(draft, trip):
            return
    if trip.quarry:
        point_to_trail(draft, leader, trip.route)


def await_ambush(draft: Draft, trip: Trip) -> bool:
    """Make the rest of a move wait if someone unseen can ambush it here. Tell whether it waits."""
    if hidden := stalkers(draft.players.values(), trip.party):
        draft.amend(halts=(*draft.game.halts, trip))
        text = msg(
            "The move waits for an ambush by {names}, and so does the report of it.",
            names=draft.gm.all(hidden),
        )
        draft.note(text, warning=True)
    return bool(hidden)


def point_to_trail(draft: Draft, pursuer: int, trail: tuple[int, ...]) -> None:
    """Tell a pursuer where the trail leads next, if it goes on."""
    if trail and trail[0] in draft.area_of(pursuer).exits:
        draft.tell(pursuer, msg("The trail leads on to {area}.", area=where(trail[0])))


def step(draft: Draft, trip: Trip, *, rolls_encounters: bool = True) -> Procedure[bool]:
    """Enter the next area of a route, and tell whether the travellers can go on from it."""
    leader, party, to = trip.walkers[0], trip.party, trip.route[0]
    guard = blockader(draft, leader, to)
    if guard and not trip.force:
        draft.tell(party, msg("The way to {area} is blockaded.", area=where(to)))
        return False
    if not guard or draft.player(guard).area == to:
        for walker in () if trip.paid else trip.walkers:
            _pay_move(draft, trip, walker)
        relocate(draft, party, to)
        for walker in trip.walkers:
            yield from roll_traps(draft, walker)
    living = tuple(each for each in party if draft.player(each).alive)
    if not living:
        return False
    if guard:
        draft.change_fight(engage(draft, living, draft.party(guard)).id, begun=True)
        give_turn(draft, living[0])
    met = rolls_encounters and (yield from roll_encounters(draft, living, trip.adjust, trip.quarry))
    return not (guard or met) and living == party


def blockader(draft: Draft, traveller: int, to: int) -> int:
    """Find who bars the exit between the traveller's area and `to`, from either side, or 0."""
    player = draft.player(traveller)
    for other in draft.players.values():
        bars = other.blocking and {other.area, other.blocking} == {player.area, to}
        if bars and other.id != traveller and not allied(player, other):
            return other.id
    return 0


def relocate(draft: Draft, party: tuple[int, ...], to: int, arrival: Text | None = None) -> None:
    """Put players in an area, with no roll. `arrival` replaces the usual words for that."""
    onlookers = without(draft.witnesses(*party), *party)
    departure = draft.retell(
        onlookers, msg("Gone to {area}: {names}.", names=crowd(party), area=where(to))
    )
    new_to = [each for each in party if not has_seen(draft.player(each), to)]
    for member in party:
        _depart(draft, member, to)
    living = [each for each in party if draft.player(each).alive]
    for member in living:
        see(draft, member, without(tuple(living), member))
    arrival = arrival or msg("Now in {area}: {names}.", names=all_of(party), area=where(to))
    draft.record(arrival, departure + draft.retell(party, arrival))
    describe(draft, living, new_to)
    for member in living:
        _rejoin(draft, member, party)


def _depart(draft: Draft, member: int, to: int) -> None:
    leave_fight(draft, member)
    lose_sight(draft, member)
    mislay_thrown(draft, member)
    visit(draft, member, to)
    draft.reach(Moment.LEAVES_AREA, member)
    character = leave_area(draft.character(member))
    draft.change(member, character=character, area=to, hidden=False, veiled=False, blocking=0)


def _rejoin(draft: Draft, member: int, party: tuple[int, ...]) -> None:
    """Let teammates find each other. Anyone else here takes an encounter roll."""
    for mate in map(draft.player, without(draft.party(member), *party)):
        notice(draft, (mate.id,), (member,))
        notice(draft, (member,), (mate.id,))


def finds_closed(draft: Draft, trip: Trip) -> bool:
    """Tell the travellers if the exit that their map promised is gone."""
    closed = trip.route[0] not in draft.area_of(trip.walkers[0]).exits
    if closed:
        draft.tell(trip.party, msg("The way on is no longer there."))
    return closed


def _action(trip: Trip, walker: int) -> Verb:
    return Verb.CARRY if trip.carried and walker == trip.walkers[0] else Verb.MOVE


def can_go_on(draft: Draft, trip: Trip) -> bool:
    """Tell the travellers if one of them cannot take the next step, even one that is paid for."""
    leader = trip.walkers[0]
    guard = blockader(draft, leader, trip.route[0])
    enters = not guard or (trip.force and draft.player(guard).area == trip.route[0])
    for walker in trip.walkers:
        character = draft.character(walker)
        if inability(character, draft.settings) or (
            enters
            and not trip.paid
            and cannot_pay(character, draft.settings, _action(trip, walker))
        ):
            text = msg("{name} can go no further.", name=draft.name(walker))
            draft.tell(trip.walkers, text)
            return False
    return True


def _pay_move(draft: Draft, trip: Trip, walker: int) -> int:
    """Pay for one move, and return the number of areas that it buys."""
    action = _action(trip, walker)
    if draft.player(walker).free_step and action is Verb.MOVE:
        draft.change(walker, free_step=False)
        return 1
    pay_for(draft, walker, action)
    if action is Verb.CARRY or draft.character(walker).wounded(FEET):
        return 1
    extra = whole(reasons(draft, walker, Stat.MOVE))
    draft.put(walker, spend(draft.character(walker), Trigger.MOVE))
    return 1 + max(0, extra)
