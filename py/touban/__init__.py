"""Touban (骰伴): the rules of d2 and KQ, with their dice, odds, macros and saves.

The names here are loaded on first use, so the page starts without them. Each game's own rules
are under `touban.d2` and `touban.kq`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING


def lazy_names(package: str, homes: dict[str, str]) -> tuple[Callable[[str], object], list[str]]:
    """Make a package's `__getattr__` and `__all__`, for names that are loaded on first use.

    `homes` gives, for each module below `touban`, the names to take from it, parted by spaces.
    """
    home_of = {name: module for module, names in homes.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"touban.{home_of[name]}"), name)

    return load, sorted(home_of)


if TYPE_CHECKING:
    from touban.dice.odds import chance_to_beat as chance_to_beat
    from touban.dice.odds import distribution as distribution
    from touban.dice.pool import Dice as Dice
    from touban.dice.rolls import Roll as Roll
    from touban.dice.rolls import run as run
    from touban.dice.sources import LocalDice as LocalDice
    from touban.errors import ToubanError as ToubanError
    from touban.macros.platforms import macro as macro
    from touban.macros.platforms import write as write
    from touban.saves.codes import read_codes as read_codes
    from touban.saves.files import read_file as read_file
    from touban.text import translator as translator
else:
    __getattr__, __all__ = lazy_names(
        __name__,
        {
            "dice.odds": "chance_to_beat distribution",
            "dice.pool": "Dice",
            "dice.rolls": "Roll run",
            "dice.sources": "LocalDice",
            "errors": "ToubanError",
            "macros.platforms": "macro write",
            "saves.codes": "read_codes",
            "saves.files": "read_file",
            "text": "translator",
        },
    )
