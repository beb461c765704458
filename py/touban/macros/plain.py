"""The macro of bare dice in one call, for programs that import Touban."""

from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE, Dice
from touban.dice.rolls import Roll
from touban.errors import FieldError
from touban.macros.card import Card
from touban.macros.platforms import PLATFORMS, write
from touban.text import Language, msg, msg_in, translator
from touban.typed import read_int


def macro(
    dice: Dice, platform: str, name: str = "", *, language: Language = "en", private: bool = False
) -> str:
    """Write the macro that rolls these dice on a platform, titled `name`."""
    if platform not in PLATFORMS:
        raise FieldError("platform", msg("use one of {choices}", choices=tuple(PLATFORMS)))
    read_int(str(dice.count), "count", 0, MAX_DICE)
    read_int(str(dice.advantage), "advantage", -MAX_ADVANTAGE, MAX_ADVANTAGE)
    label = msg_in("macro", "Roll")
    card = Card(name or label, (Roll("roll", label, dice),))
    return write(card, platform, translator(language), private)
