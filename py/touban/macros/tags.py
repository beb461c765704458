"""The tag that follows a roll's label, such as `‹hit.c3 24d2+5 ↑1›`.

It tells the table what was thrown, and tells the chat reader which roll a total answers.
"""

import re
from zlib import crc32

from touban.dice.pool import Dice
from touban.dice.rolls import Roll

# Gaps are allowed where a reusable macro prints a number as an inline roll of its own.
TAG = re.compile(
    r"‹(?P<key>[^\s‹›]{1,80})\s{1,9}(?P<count>\d{1,6})\s{0,9}[dD](?P<sides>\d{1,6})"
    r"(?P<bonus>[+-]\d{1,9})?(?:\s{0,9}(?P<arrow>[↑↓])\s{0,9}(?P<layers>-?\d))?\s{0,9}›"
)


def tag(roll: Roll, *, masked: bool = False) -> str:
    """Write a roll's tag. A masked one hides what the roll is for, behind a code."""
    key = mask(roll.key if "." in roll.key else kind_of(roll.key), roll) if masked else roll.key
    advantage = roll.dice.advantage
    layers = f" {'↑' if advantage > 0 else '↓'}{abs(advantage)}" if advantage else ""
    return f"‹{key} {roll.dice}{layers}›"


def kind_of(key: str) -> str:
    """Reduce a key to what a sheet, a script and a table all call the roll.

    A sheet's `magic_defence` and a script's `defence.target` are both of the kind `defence`.
    """
    return key.partition(".")[0].rpartition("_")[2]


def mask(key: str, roll: Roll) -> str:
    """Make the code that stands for a key.

    It differs from roller to roller, so a player's own sheet does not teach them another's codes.
    """
    return f"x{crc32(f'{key} {roll.roller}'.encode(errors='replace')):08x}"


def tagged_dice(found: re.Match[str]) -> Dice:
    """Read the dice from a match of `TAG`."""
    layers = int(found["layers"] or 0)
    return Dice(
        count=int(found["count"]),
        sides=int(found["sides"]),
        bonus=int(found["bonus"] or 0),
        advantage=-layers if found["arrow"] == "↓" else layers,
    )
