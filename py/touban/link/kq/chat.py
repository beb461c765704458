"""Splitting a copied chat into its players' messages."""

import re
from collections import Counter

from touban.kq.game.state import Game
from touban.kq.sheet import Orders
from touban.link.kq.orders import PostedOrder, is_current, is_whole
from touban.progress import Progress
from touban.saves.codes import holds_code
from touban.typed import fold

_DAY = r"\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}日?,?|\d\d[-/]\d\d|(?:to|yester)day(?: at)?|[今昨]天"
_TIME = r"(?:[上下中]午|[早晚]上|凌晨)? ?\d\d?:\d\d(?P<seconds>:\d\d)? ?(?:[ap]m)?"
# A name, with an account or a colon perhaps, and then a time that may have a date before it.
_HEADER = re.compile(
    rf"(?P<name>.{{1,60}}?)(?P<account> ?[(<][^()<>]+[)>])?:?(?: [—–-])? "
    rf"(?P<day>{_DAY})? ?{_TIME}"
)
_LEADING_TIME = re.compile(r"^\s*\[[^\]]{0,30}\d:\d\d[^\]]{0,10}\]\s*")


def spoken(game: Game, chat: str) -> Progress[list[PostedOrder]]:
    """Find the messages of a chat: `Name: words`, or words under a name and a time.

    A message's `game` is its time and how often it has been said, so the same words again are new.
    """
    names = {"gm": ""} | {fold(each.name): each.name for each in game.players}
    messages: list[tuple[str, str, list[str]]] = []
    bare_times = False
    for line in chat.splitlines():
        yield None
        plain = _LEADING_TIME.sub("", line).strip()
        head, *rest = re.split("[:：]", plain, maxsplit=1)
        header = _HEADER.fullmatch(fold(plain))
        # A stranger's word before a bare time is a name only where a name could stand.
        name_due = bare_times and any(messages[-1][2])
        speaker = _speaker(header, names, name_due) if header else None
        if header and speaker is not None:
            messages.append((speaker, plain, []))
            bare_times = not _is_dated(header)
        elif rest and (fold(head) in names or plain != line.strip()):
            messages.append((names.get(fold(head), ""), line[: line.index(plain)], rest))
        elif messages:
            messages[-1][2].append(line)
    times: Counter[tuple[str, str, str]] = Counter()
    found = []
    for name, stamp, lines in messages:
        if name and (text := "\n".join(lines).strip()):
            times[name, stamp, text] += 1
            mark = f"{stamp}{times[name, stamp, text]}"
            found.append(PostedOrder(name, Orders(private=text), game=mark))
            yield None
    return found


def with_words(game: Game, chat: str, coded: list[PostedOrder]) -> Progress[list[PostedOrder]]:
    """Add a chat's orders in plain words to its coded ones, with each player's in force last.

    Words beside a code for today are talk. They go first, so that they are known as old tomorrow.
    """
    players = {fold(each.name): each for each in game.players}
    codes = [(players.get(fold(each.name)), each) for each in coded if each.orders != Orders()]
    senders = {player.id for player, _ in codes if player}
    today = {player.id for player, code in codes if player and is_current(game, player, code)}
    before: list[PostedOrder] = []
    after: list[PostedOrder] = []
    for message in (yield from spoken(game, chat)):
        yield None
        player = players[fold(message.name)]
        if holds_code(message.orders.private) or not is_whole(game, player, message):
            continue
        if player.id in today:
            before.append(message)
        elif player.id not in senders or message.mark not in player.order_marks:
            after.append(message)
    return [*before, *coded, *after]


def _is_dated(header: re.Match[str]) -> bool:
    return any(header.group("account", "day", "seconds"))


def _speaker(header: re.Match[str], names: dict[str, str], name_due: bool) -> str | None:
    """Give a header's player, "" for anyone else, or None for words that only end in a time."""
    said = header["name"]
    if known := names.keys() & {said, said + (header["account"] or "")}:
        return names[max(known, key=len)]
    if said.partition(":")[0] in names:
        return None
    if not _is_dated(header):
        return "" if name_due and " " not in said else None
    named = (each for each in names if re.match(rf"{re.escape(each)}\b", said))
    return names.get(max(named, key=len, default=""), "")
