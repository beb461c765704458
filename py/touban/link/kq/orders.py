"""A player's orders on their way to the GM, whatever carries them."""

import re
import zlib
from collections.abc import Iterable, Iterator

from msgspec import Struct, json
from msgspec.structs import replace

from touban.kq.effects import MAX_NOTE, Count, Name
from touban.kq.game.commands.gm import PostOrder
from touban.kq.game.state import MAX_MARKS, Game, Player
from touban.kq.sheet import Orders, Sheet
from touban.text import Text, msg
from touban.typed import fold

# A chat's stamp after a name: an account, a date or "Today at", and a time.
_STAMP = re.compile(r"[^\n]{0,40}?\d{1,2}:\d\d(:\d\d)?\s*([ap]m)?\W*", re.IGNORECASE)
_LEADING_TIME = re.compile(r"^\s*\[[^\]]{0,30}\d:\d\d[^\]]{0,10}\]\s*")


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
        if len(latest.orders.private) > MAX_NOTE:
            too_long = msg("A player’s orders hold at most {n} characters.", n=MAX_NOTE)
            remarks.append(msg("{name}: {text}", name=player.name, text=too_long))
            continue
        earlier = (each.mark for each in orders if each != latest)
        marks = (*earlier, latest.mark)[-MAX_MARKS:]
        new = commands_for(game, player.id, latest) if _is_new(game, player, marks) else ()
        commands += [replace(each, marks=marks) for each in new]
        if not new and player.alive and not game.order_of(player.id):
            old.append(_post(player.id, latest))
    return Intake(tuple(commands), tuple(old), tuple(remarks))


def spoken(game: Game, chat: str) -> Iterator[PostedOrder]:
    """Find the messages of a chat that has no codes: `Name: words`, or words under a name and time.

    The time is kept as the message's `game`, so that the same words on another day are new.
    """
    names = {fold(each.name): each.name for each in game.players}
    messages: list[tuple[str, str, list[str]]] = []
    for line in chat.splitlines():
        plain = _LEADING_TIME.sub("", line).strip()
        head, *rest = re.split("[:：]", plain, maxsplit=1)
        if rest and (fold(head) in names or fold(head) == "gm" or plain != line.strip()):
            messages.append((names.get(fold(head), ""), line[: line.index(plain)], rest))
        elif _STAMP.fullmatch(plain):
            named = (each for each in names if re.match(rf"{re.escape(each)}\b", fold(plain)))
            messages.append((names.get(max(named, key=len, default=""), ""), plain, []))
        elif messages:
            messages[-1][2].append(line)
    for name, stamp, lines in messages:
        if name and (text := "\n".join(lines).strip()):
            yield PostedOrder(name, Orders(private=text), game=stamp)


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
