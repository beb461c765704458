"""The queue of orders that players have posted this round."""

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.effects import MAX_NOTE
from touban.kq.game.commands import gm
from touban.kq.game.draft import Draft
from touban.kq.game.state import MAX_MARKS, Game, Order, with_ids, without
from touban.kq.orders import step_text
from touban.kq.settings import QUORUM_PERCENT, quorum
from touban.kq.sheet import Orders
from touban.kq.steps import MAX_STEPS, OrderStep, Verb, numbered
from touban.text import msg, verbatim


class Turnout(Struct, frozen=True):
    received: int
    living: int
    percent: int = QUORUM_PERCENT

    @property
    def needed(self) -> int:
        """Count the orders that start the round."""
        return quorum(self.living)

    @property
    def ready(self) -> bool:
        """Tell whether enough orders are in to play the round."""
        return 0 < self.needed <= self.received


def tally(game: Game) -> Turnout:
    """Count the living players, and those of them whose orders are in."""
    living = {player.id for player in game.players if player.alive}
    return Turnout(sum(order.player in living for order in game.orders), len(living))


def receive_order(draft: Draft, command: gm.ReceiveOrder) -> None:
    """Add words to a player's orders, and queue those if they are new."""
    order = draft.game.order_of(command.player) or Order(command.player)
    name = draft.player(command.player).name
    draft.note(msg("Orders from {name}: {text}", name=name, text=command.text))
    _queue(draft, replace(order, text=_bounded(f"{order.text}\n{command.text}"), done=False))


def post_order(draft: Draft, command: gm.PostOrder) -> None:
    """Queue a player's orders in place of their earlier ones. No step is played twice."""
    player, orders = draft.player(command.player), command.orders
    marks = (*without(player.order_marks, *command.marks), *command.marks)
    draft.change(player.id, order_marks=marks[-MAX_MARKS:])
    if command.adds:
        receive_order(draft, gm.ReceiveOrder(player.id, orders.private))
        return
    earlier = draft.game.order_of(player.id) or Order(player.id)
    past = [each for each in earlier.steps if each.id in (*earlier.played, earlier.begun)]
    fresh = [replace(each, id=0) for each in orders.steps]
    for step in tuple(past):
        if replace(step, id=0) in fresh:
            fresh.remove(replace(step, id=0))
        elif step.id == earlier.begun:
            past.remove(step)
            earlier = replace(earlier, begun=0)
    steps, text = _numbered(draft, earlier, *past, *fresh), _bounded(orders.private)
    lines = tuple(step_text(player.character, each) for each in orders.steps)
    lines += (verbatim(text),) if text else ()
    draft.note(msg("Orders from {name}: {text}", name=player.name, text=lines))
    if orders.public:
        draft.note(msg("{name} says openly: {text}", name=player.name, text=orders.public))
    _queue(
        draft, replace(earlier, text=text, done=False, steps=steps, said=orders.public, skipped=())
    )
    if command.standing:
        draft.change(player.id, standing=replace(orders, steps=(), public="", private=""))


def edit_order(draft: Draft, command: gm.EditOrder) -> None:
    """Replace the words of a player's queued orders."""
    order, text = _order_of(draft, command.player), _bounded(command.text)
    _put(draft, replace(order, text=text, done=order.done and not text))


def confirm_steps(draft: Draft, command: gm.ConfirmSteps) -> None:
    """Put steps in place of the words of an order."""
    order = _order_of(draft, command.player)
    steps = _numbered(draft, order, *order.steps, *(replace(each, id=0) for each in command.steps))
    _put(draft, _judged(replace(order, text="", steps=steps)))


def mark_step(draft: Draft, command: gm.MarkStep) -> None:
    """Record how far a step has got. Its player is told only that a skipped one was not taken."""
    player, order = draft.player(command.player), _order_of(draft, command.player)
    step = next((each for each in order.steps if each.id == command.step), None)
    if step is None:
        raise RuleError(msg("That step is no longer in the orders."))
    played, skipped = without(order.played, step.id), without(order.skipped, step.id)
    if order.begun == step.id:
        order = replace(order, begun=0, bound_for=0, interrupted_in=0)
    if command.progress == "skipped":
        skipped = with_ids(skipped, step.id)
        draft.confide(
            player.id, msg("Not carried out: {step}.", step=step_text(player.character, step))
        )
    elif command.bound_for not in (0, player.area):
        company = without(player.sees, *draft.party(player.id))
        met = player.area if company and player.area != command.set_out else 0
        order = replace(order, begun=step.id, bound_for=command.bound_for, interrupted_in=met)
    elif command.progress == "played":
        played = with_ids(played, step.id)
    marked = replace(order, played=played, skipped=skipped)
    _put(draft, marked if step.on_call else _judged(marked))


def set_underway(draft: Draft, command: gm.SetUnderway) -> None:
    """Begin or end the wait of a player's report for the rest of their orders."""
    _put(draft, replace(_order_of(draft, command.player), underway=command.underway))


def spare(draft: Draft, command: gm.Spare) -> None:
    """Record that a player passes up any ambush, pursuit or free step that is open to them."""
    player = draft.player(command.player)
    free_step = player.free_step and not draft.fight_of(player.id)
    draft.change(player.id, spared=player.sees, quarry=0, free_step=free_step)


def set_standing(draft: Draft, command: gm.SetStanding) -> None:
    """Replace a player's standing orders."""
    response = command.standing_response
    standing = Orders(
        response=None if response == "none" else Verb(response),
        guard_with=command.guard_with,
        strike_back=command.strike_back,
        pursue=command.pursue,
        flee_at=command.flee_at,
        second_die_below=command.second_die_below,
    )
    draft.change(command.player, standing=standing)


def move_order(draft: Draft, command: gm.MoveOrder) -> None:
    """Move a player's orders up or down the queue."""
    orders = list(draft.game.orders)
    at = orders.index(_order_of(draft, command.player))
    orders.insert(max(0, at + command.by), orders.pop(at))
    draft.amend(orders=tuple(orders))


def finish_order(draft: Draft, command: gm.FinishOrder) -> None:
    """Mark a player's orders as played, or as not played after all."""
    _put(draft, replace(_order_of(draft, command.player), done=command.done))


def withdraw_order(draft: Draft, command: gm.WithdrawOrder) -> None:
    """Take a player's orders out of the queue."""
    gone = _order_of(draft, command.player)
    draft.amend(orders=tuple(each for each in draft.game.orders if each is not gone))


def _queue(draft: Draft, order: Order) -> None:
    was_ready = tally(draft.game).ready
    _put(draft, order)
    draft.amend(just_ended=False)
    if tally(draft.game).ready and not was_ready:
        draft.note(
            msg("{percent}% of the orders are in: the round can be played.", percent=QUORUM_PERCENT)
        )


def _put(draft: Draft, order: Order) -> None:
    order = replace(order, underway=order.underway and not order.done)
    orders = {each.player: each for each in draft.game.orders} | {order.player: order}
    draft.amend(orders=tuple(orders.values()))


def _judged(order: Order) -> Order:
    """Tick off an order that has nothing left to play, and reopen one that has."""
    return replace(order, done=not order.text and not replace(order, done=False).due)


def _numbered(draft: Draft, earlier: Order, *steps: OrderStep) -> tuple[OrderStep, ...]:
    """Number new steps after all their player's others, so that a mark meant for those misses."""
    if len(steps) > MAX_STEPS:
        raise RuleError(msg("An order holds at most {n} steps.", n=MAX_STEPS))
    last = draft.player(earlier.player).last_step or max((e.id for e in earlier.steps), default=0)
    found = numbered(steps, above=last)
    draft.change(earlier.player, last_step=found[-1].id if steps and not steps[-1].id else last)
    return found


def _bounded(text: str) -> str:
    if len(text.strip()) > MAX_NOTE:
        raise RuleError(msg("A player’s orders hold at most {n} characters.", n=MAX_NOTE))
    return text.strip()


def _order_of(draft: Draft, player: int) -> Order:
    if order := draft.game.order_of(player):
        return order
    raise RuleError(msg("That player has posted no orders this round."))
