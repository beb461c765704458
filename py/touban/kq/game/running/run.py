"""Run: everyone's orders in the order of the queue, with all that they bring about."""

from collections.abc import Container, Iterator

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import Outcome, Procedure
from touban.kq.game.commands.gm import ConfirmSteps, FinishOrder, LetPass, SetUnderway
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.gm.ending import verdict
from touban.kq.game.perform import perform
from touban.kq.game.running.meetings import in_meeting, on_escape, on_sighting, ordered
from touban.kq.game.running.plays import Cause, OrderPlay, Stop, play_of
from touban.kq.game.running.responding import with_responses
from touban.kq.game.running.steps import arrival_marks, others_in_sight, take_step
from touban.kq.game.running.wording import suggest
from touban.kq.game.state import Game, Order
from touban.kq.steps import Verb
from touban.text import msg


class Leeway(Struct, frozen=True):
    """What the GM has settled for the moment.

    The decisions of those who are `waiting` are put off, with their orders and their meetings.
    Those who are `unattended` meet and fight by their standing orders.
    An attack on one who can be `asked` is announced first, and waits for their response.
    """

    waiting: frozenset[int] = frozenset()
    unattended: frozenset[int] = frozenset()
    asked: frozenset[int] = frozenset()


_NONE = Leeway()


def upcoming(game: Game, leeway: Leeway = _NONE) -> OrderPlay | Stop | None:
    """Give what Run does next, or the decision that it waits for, or None if nothing is left."""
    return next(_in_turn(game, leeway), None)


def stops(game: Game, leeway: Leeway = _NONE) -> Iterator[Stop]:
    """List the decisions that could be made as things stand, not only the first."""
    return (each for each in _in_turn(game, leeway) if isinstance(each, Stop))


def run_orders(game: Game, leeway: Leeway = _NONE) -> Procedure[Outcome[Game, Event]]:
    """Play until a person must decide, the game is won, or nothing is left. See `upcoming`."""
    events: list[Event] = []
    standing = verdict(game)
    while verdict(game) == standing and isinstance(play := upcoming(game, leeway), OrderPlay):
        for command in play.commands:
            outcome = yield from perform(game, command)
            game = outcome.state
            events += outcome.events
    return Outcome(game, tuple(events))


def _in_turn(game: Game, leeway: Leeway) -> Iterator[OrderPlay | Stop]:
    asked = leeway.asked - leeway.unattended
    for found in () if game.over else filter(None, _candidates(Draft(game), leeway)):
        yield with_responses(game, found, asked)


def _candidates(draft: Draft, leeway: Leeway) -> Iterator[OrderPlay | Stop | None]:
    """Yield all that could come next: what is between players, then anyone's next step."""
    game = draft.game
    waiting = _held_up(draft, leeway.waiting)
    free = [each for each in game.players if each.alive and each.id not in waiting]
    for player in free:
        yield on_escape(draft, player, by_standing_orders=player.id in leeway.unattended)
    for fight in game.fights:
        if waiting.isdisjoint(fight.players):
            unattended = leeway.unattended.issuperset(fight.players)
            yield in_meeting(draft, fight, by_standing_orders=unattended)
    halted = {player for halt in game.halts for player in halt.party}
    for player in free:
        if player.sees and player.id not in halted and others_in_sight(draft, player):
            yield _unprompted(draft, player.id) or on_sighting(draft, player)
    for halt in game.halts:
        if waiting.isdisjoint(halt.party):
            yield play_of(game, LetPass(halt.walkers[0]), *arrival_marks(draft, halt.walkers))
    for order in game.orders:
        if not order.done and order.player not in waiting and draft.player(order.player).alive:
            yield _discreetly(order, _next_of(draft, order))


def _unprompted(draft: Draft, player: int) -> OrderPlay | None:
    """Find a step to take out of a meeting and out of turn: one that needs no decision."""
    found = ordered(draft, draft.player(player))
    return found if isinstance(found, OrderPlay) else None


def _held_up(draft: Draft, waiting: Container[int]) -> set[int]:
    """Add to those who wait whoever is in a meeting with them, or may be ambushed by them."""
    held = set()
    for player in draft.players.values():
        if player.id in waiting:
            fight = draft.fight_of(player.id)
            unwary = (each for each in player.sees if player.id not in draft.player(each).sees)
            held |= {player.id, *(fight.players if fight else ()), *unwary}
    return held


def _discreetly(order: Order, found: OrderPlay | Stop) -> OrderPlay | Stop:
    """Hold a player's report from their first step, and free it where their own orders stop.

    A report that broke off between two steps would tell of someone who was deciding on an ambush.
    """
    if isinstance(found, Stop):
        release = SetUnderway(order.player, underway=False)
        return OrderPlay(found.text, (release,)) if order.underway else found
    if order.underway or not order.due[1:]:
        return found
    return replace(found, commands=(SetUnderway(order.player), *found.commands))


def _next_of(draft: Draft, order: Order) -> OrderPlay | Stop:
    player = draft.player(order.player)
    if order.text:
        steps, options = suggest(draft.game, player, order.text), {}
        if any(step.action is not Verb.OTHER for step in steps):
            options["confirm"] = OrderPlay(
                msg("Confirm these steps"), (ConfirmSteps(player.id, steps),)
            )
        options["done"] = OrderPlay(msg("I have dealt with it"), (ConfirmSteps(player.id),))
        text = msg("{name}: {text}", name=player.name, text=order.text)
        return Stop(Cause.WORDS, player.id, text, options)
    if order.next_step:
        return take_step(draft, order, order.next_step)
    return play_of(draft.game, FinishOrder(player.id))
