"""Finds every tagged total in chat copied from any platform."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import MAX_DICE, Dice
from touban.macros.bots import bcdice_throw
from touban.macros.tags import TAG, plain_key, tagged_dice

_CLOCK = re.compile(r"(?<!\d)\d{1,2}:\d\d(?::\d\d)?")
# An inline roll shows its total straight after the tag. A fraction is a tie-break.
_INLINE_TOTAL = re.compile(r"[ \t\xa0]*(?:\r?\n\s*)?(-?\d{1,9})(?:\.\d+)?(?![\d:/.-]|[dD]\d)")
# SealDice and OlivaDice echo the tag, then work towards the total on the same line.
# A number that more working follows is no total: the line was cut or broken.
_WORKED_TOTAL = re.compile(r"[^\n]*=[ \t]*(-?\d{1,9})(?![\ddD\[+-])")
_BCDICE_TOTAL = re.compile(
    r"\((\d{1,6}D[\dD+-]{1,500})\) ＞ (?:[-+\d,\[\]\s]*＞ )?(-?\d{1,9})(?![\d\[])"
)
_BOT_COMMAND = re.compile(r"(?:\.rh?|\b(?P<bcdice>S?\d+D[\dD+-]+))\s(?:\S+\s)?“[^\n]*$")
_NUMBERED_THROW = re.compile(r" (\d)/\d”\s*$")
_LOOK_BACK = 1000
# Twice the initiative of the largest fight. A roll further back answers nothing that is asked now.
LATEST_ROLLS = 2000


class ChatTotal(Struct, frozen=True):
    """A total in the chat, with what its tag says and the last clock time before it."""

    key: str
    dice: Dice
    total: int
    clock: str
    heading: str  # The words between the last roll and this one
    place: int  # Where its tag ends in the chat

    @property
    def is_from_bot(self) -> bool:
        return self.heading.rstrip().endswith("”")


def chat_totals(text: str) -> list[ChatTotal]:
    """List the latest totals in order, leaving out any that its own dice cannot give."""
    return [seen for seen in _totals(text) if seen.dice.lowest <= seen.total <= seen.dice.highest]


def _totals(text: str) -> Iterator[ChatTotal]:
    tags = list(TAG.finditer(text))
    start = tags[-LATEST_ROLLS - 1].end() if tags[LATEST_ROLLS:] else 0
    tags, clock = tags[-LATEST_ROLLS:], ""
    ends = [tag.start() for tag in tags[1:]] + [len(text)]
    unanswered: defaultdict[str, dict[str, ChatTotal]] = defaultdict(dict)
    thrown: defaultdict[str, list[int]] = defaultdict(list)
    for tag, end in zip(tags, ends, strict=False):
        before = text[max(start, tag.start() - _LOOK_BACK) : tag.start()]
        start, after = tag.end(), text[tag.end() : end]
        clock = (_CLOCK.findall(before) or [clock])[-1]
        seen = ChatTotal(plain_key(tag["key"]), tagged_dice(tag), 0, clock, before, start)
        if seen.dice.count > MAX_DICE:
            continue
        # After the player's own message, a number on the next line is somebody's chatter.
        command = _BOT_COMMAND.search(before.rpartition("\n")[2])
        if not command and (total := _total_after(seen, after)) is not None:
            yield replace(seen, total=total)
        elif command and command["bcdice"]:
            throw, numbered = bcdice_throw(seen.dice), _NUMBERED_THROW.search(before)
            unanswered[throw][seen.key] = seen
            if not numbered or numbered[1] == "1":
                thrown.pop(throw, None)
        if unanswered:
            yield from _bcdice_answers(after, unanswered, thrown)


def _total_after(seen: ChatTotal, after: str) -> int | None:
    total = _WORKED_TOTAL.match(after) if seen.is_from_bot else None
    total = total or _INLINE_TOTAL.match(after)
    return int(total[1]) if total else None


def _bcdice_answers(
    text: str, unanswered: dict[str, dict[str, ChatTotal]], thrown: dict[str, list[int]]
) -> Iterator[ChatTotal]:
    """Match BCDice's replies to the commands that wait for them.

    A reply names only its dice, so it answers nothing if two rolls of those dice are waiting.
    `thrown` keeps the totals so far of a roll that HKTRPG takes one throw at a time.
    """
    replies = defaultdict(list)
    for throw, total in _BCDICE_TOTAL.findall(text):
        replies[throw].append(int(total))
    for throw, latest in replies.items():
        totals = thrown.pop(throw, []) + latest
        match list(unanswered.pop(throw, {}).values()):
            case [asked] if len(totals) >= asked.dice.throws:
                # BCDice cannot keep one throw, so it lists them all.
                keep = min if asked.dice.advantage < 0 else max
                yield replace(asked, total=keep(totals[: asked.dice.throws]))
            case [asked] if _NUMBERED_THROW.search(asked.heading):
                thrown[throw] = totals
