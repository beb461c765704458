"""A player's orders on their way to the GM, whatever carries them."""

import zlib
from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct, json
from msgspec.structs import replace

from touban.kq.effects import MAX_NOTE, Count, Name
from touban.kq.game.commands.gm import PostOrder
from touban.kq.game.running.wording import suggest
from touban.kq.game.state import MAX_MARKS, Game, Marks, Player
from touban.kq.sheet import Orders, Sheet
from touban.kq.steps import Verb
from touban.text import Text, msg
from touban.typed import fold


class PostedOrder(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Orders as a player sends them, with the round and the game that their sheet was at.

    Words that were typed in a chat have round 0, and leave the standing orders as they are.
    """

    name: Name
    orders: Orders
    round: Count = 0
    game: Name = ""

    @property
    def mark(self) -> int:
        """A checksum, by which the same orders are known when they are pasted again."""
        return zlib.crc32(json.encode(self))


class Intake(Struct, frozen=True):
    """What a chat brings: the commands for what is new, and what is left out.

    `old` holds the commands for earlier orders of players who have posted none today.
    """

    commands: tuple[PostOrder, ...]
    old: tuple[PostOrder, ...]
    remarks: tuple[Text, ...]


def posted(sheet: Sheet) -> PostedOrder:
    """Take the orders from a sheet."""
    return PostedOrder(sheet.character.name, sheet.orders, sheet.round, sheet.game)


def commands_for(game: Game, player: int, order: PostedOrder) -> tuple[PostOrder, ...]:
    """Give the commands that queue an order for `player`, whatever name it bears.

    There are none if it is in force already, or is for an earlier round. A step holds no id and
    none of the GM's fields, so it can only ever be played as an act of that player.
    """
    sender, queued = game.player(player), game.order_of(player)
    repeated = queued is not None and sender.order_marks[-1:] == (order.mark,)
    if repeated or _is_stale(game, order) or not sender.alive or game.over:
        return ()
    return (_post(player, order),)


def take_in(game: Game, chat: Iterable[PostedOrder]) -> Intake:
    """Find the latest orders of each player in a chat, unless they have been taken in before."""
    players = {fold(each.name): each for each in game.players}
    sent: dict[str, list[PostedOrder]] = {}
    for order in chat:
        # A sheet with no orders is a build, or the GM's own update.
        if order.orders != Orders():
            sent.setdefault(fold(order.name), []).append(order)
    commands, old = [], []
    remarks = [
        msg("Nobody in this game is called {name}.", name=orders[0].name)
        for name, orders in sent.items()
        if name not in players
    ]
    for player, orders in ((players[name], sent[name]) for name in sent if name in players):
        latest = ([each for each in orders if each.round == game.round] or orders)[-1]
        orders = [*(each for each in orders if each != latest), latest][-MAX_MARKS:]
        marks, queued = tuple(each.mark for each in orders), game.order_of(player.id)
        new = _is_new(game, player, marks) and commands_for(game, player.id, latest)
        command = _added_up(game, player, orders, player.order_marks if new else ())
        kept = f"{queued.text}\n" if queued and command.adds else ""
        if len(kept + command.orders.private) > MAX_NOTE:
            too_long = msg("A player’s orders hold at most {n} characters.", n=MAX_NOTE)
            remarks.append(msg("{name}: {text}", name=player.name, text=too_long))
        elif new:
            commands.append(replace(command, marks=marks))
        elif player.alive and not queued:
            old.append(replace(command, marks=marks))
    return Intake(tuple(commands), tuple(old), tuple(remarks))


def is_current(game: Game, player: Player, order: PostedOrder) -> bool:
    """Tell whether orders are for today: new, or the ones in force."""
    in_force = game.order_of(player.id) is not None and player.order_marks[-1:] == (order.mark,)
    return in_force or not (order.mark in player.order_marks or _is_stale(game, order))


def is_whole(game: Game, player: Player, order: PostedOrder) -> bool:
    """Tell a player's orders from talk, or an afterthought, in which no step can be read."""
    if order.round:
        return True
    return any(
        step.action is not Verb.OTHER for step in suggest(game, player, order.orders.private)
    )


def _added_up(game: Game, player: Player, sent: list[PostedOrder], seen: Marks) -> PostOrder:
    """Take a player's last whole orders since those `seen`, with the words that came after."""
    *earlier, latest = sent
    unseen = takewhile(lambda each: each.mark not in seen, reversed(earlier))
    later: list[str] = []
    for order in (latest, *unseen):
        if whole := is_whole(game, player, order):
            break
        later.append(order.orders.private)
    words = "\n".join((*(order.orders.private,) * whole, *reversed(later)))
    command = _post(player.id, replace(order, orders=replace(order.orders, private=words)))
    return replace(command, adds=not whole)


def _is_new(game: Game, player: Player, marks: tuple[int, ...]) -> bool:
    """Orders seen before are new again if the chat has them after those now in force."""
    *earlier, latest = marks
    taken_back = game.order_of(player.id) and not {*player.order_marks[-1:]}.isdisjoint(earlier)
    return latest not in player.order_marks or bool(taken_back)


def _is_stale(game: Game, order: PostedOrder) -> bool:
    """The round counts only on a sheet that this game's updates have kept in step."""
    return order.game == game.name and 0 < order.round < game.round


def _post(player: int, order: PostedOrder) -> PostOrder:
    return PostOrder(player, order.orders, standing=order.round > 0, marks=(order.mark,))
