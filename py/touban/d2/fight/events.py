"""The lines of a fight's log."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from touban.d2.stats import Count, Record
from touban.dice.rolls import Roll
from touban.text import Text, msg


class Tone(StrEnum):
    ROUND = "round"  # A round or the ambush begins.
    TURN = "turn"
    MOVE = "move"  # Who does what to whom
    ROLL = "roll"  # Dice and their totals
    RESULT = "result"
    REASON = "reason"  # Why a result that looks wrong is right
    WARNING = "warning"


HEADINGS = (Tone.ROUND, Tone.TURN, Tone.MOVE)  # Each opens an entry of the log.


class Event(Record, frozen=True):
    """`ruling` numbers the entry of the rules reference that the line rests on, if any.

    `who` has the ids of those whom the line is about, in the order in which it names them, and
    `unseen` those of them who were hidden when it was said. A line with no `who` goes by names.
    """

    text: Text
    tone: Tone = Tone.RESULT
    ruling: Annotated[int, Meta(ge=0, le=999)] = 0
    unseen: tuple[Count | Text | str, ...] = ()
    who: tuple[Count, ...] = ()


@lru_cache(maxsize=8192)
def thrown(roll: Roll, total: int) -> Text:
    """Word a roll with its total and its dice."""
    dice = roll.dice
    shown: Text | str = str(dice)
    if dice.advantage > 0:
        shown = msg("{dice}, best of {throws}", dice=shown, throws=dice.throws)
    elif dice.advantage:
        shown = msg("{dice}, worst of {throws}", dice=shown, throws=dice.throws)
    return msg("{roll} {total} ({dice})", roll=roll.label, total=total, dice=shown)
