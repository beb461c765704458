"""The queue of orders that players have posted this round."""

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.effects import MAX_NOTE
from touban.kq.game.commands.gm import (
    EditOrder,
    FinishOrder,
    MoveOrder,
    ReceiveOrder,
    SetStanding,
    WithdrawOrder,
)
from touban.kq.game.draft import Draft
from touban.kq.game.state import Game, Order
from touban.kq.mechanics.costs import Action
from touban.kq.settings import QUORUM_PERCENT
from touban.kq.sheet import Orders
from touban.text import msg


class Tally(Struct, frozen=True):
    received: int
    living: int
    percent: int = QUORUM_PERCENT

    @property
    def needed(self) -> int:
        """Count the orders that start a round, rounding up."""
        return -(-self.living * self.percent // 100)

    @property
    def ready(self) -> bool:
        """Tell whether enough orders are in to play the round."""
        return 0 < self.needed <= self.received


def tally(game: Game) -> Tally:
    """Count the living players, and those of them whose orders are in."""
    living = {player.id for player in game.players if player.alive}
    return Tally(sum(order.player in living for order in game.orders), len(living))


def receive_order(draft: Draft, command: ReceiveOrder) -> None:
    """Queue a player's orders, and take any standing orders that come with them."""
    player, orders = draft.player(command.player), list(draft.game.orders)
    if all(order.player != player.id for order in orders):
        orders.append(Order(player.id))
    at = _position(orders, player.id)
    orders[at] = Order(player.id, _bounded(f"{orders[at].text}\n{command.text}"))
    was_ready = tally(draft.game).ready
    draft.amend(orders=tuple(orders), just_ended=False)
    if command.standing:
        draft.change(player.id, standing=replace(command.standing, steps=(), public="", private=""))
    draft.note(msg("Orders from {name}: {text}", name=player.name, text=command.text))
    if tally(draft.game).ready and not was_ready:
        draft.note(
            msg("{percent}% of the orders are in: the round can be played.", percent=QUORUM_PERCENT)
        )


def edit_order(draft: Draft, command: EditOrder) -> None:
    """Replace the words of a player's queued orders."""
    orders = list(draft.game.orders)
    at = _position(orders, command.player)
    orders[at] = replace(orders[at], text=_bounded(command.text))
    draft.amend(orders=tuple(orders))


def set_standing(draft: Draft, command: SetStanding) -> None:
    """Replace a player's standing orders."""
    response = command.standing_response
    standing = Orders(
        response=None if response == "none" else Action(response),
        guard_with=command.guard_with,
        strike_back=command.strike_back,
        pursue=command.pursue,
        flee_at=command.flee_at,
        second_die_below=command.second_die_below,
    )
    draft.change(command.player, standing=standing)


def move_order(draft: Draft, command: MoveOrder) -> None:
    """Move a player's orders up or down the queue."""
    orders = list(draft.game.orders)
    at = _position(orders, command.player)
    orders.insert(max(0, at + command.by), orders.pop(at))
    draft.amend(orders=tuple(orders))


def finish_order(draft: Draft, command: FinishOrder) -> None:
    """Mark a player's orders as played, or as not played after all."""
    orders = list(draft.game.orders)
    at = _position(orders, command.player)
    orders[at] = replace(orders[at], done=command.done)
    draft.amend(orders=tuple(orders))


def withdraw_order(draft: Draft, command: WithdrawOrder) -> None:
    """Take a player's orders out of the queue."""
    orders = list(draft.game.orders)
    del orders[_position(orders, command.player)]
    draft.amend(orders=tuple(orders))


def _bounded(text: str) -> str:
    if len(text.strip()) > MAX_NOTE:
        raise RuleError(msg("A player’s orders hold at most {n} characters.", n=MAX_NOTE))
    return text.strip()


def _position(orders: list[Order], player: int) -> int:
    for at, order in enumerate(orders):
        if order.player == player:
            return at
    raise RuleError(msg("That player has posted no orders this round."))
