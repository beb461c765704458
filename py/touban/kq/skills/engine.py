"""The modules that a skill's hooks may call, each loaded when a hook first needs it.

Those modules read the skill table, so a tree cannot import them. It also means that the builder
lists every skill without loading the game.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "kq": ("character", "upkeep"),
    "kq.mechanics": ("abilities", "buffs", "gear", "health", "modifiers"),
    "kq.game": ("invoking", "reasons", "state"),
    "kq.game.combat": ("sequence", "turn_order"),
    "kq.game.commands": ("choices", "paying"),
    "kq.game.knowledge": ("chart", "sight"),
    "kq.game.world": ("inventory", "surroundings", "teams", "traps", "travel"),
}

if TYPE_CHECKING:
    from touban.kq import character, upkeep
    from touban.kq.game import invoking, reasons, state
    from touban.kq.game.combat import sequence, turn_order
    from touban.kq.game.commands import choices, paying
    from touban.kq.game.knowledge import chart, sight
    from touban.kq.game.world import inventory, surroundings, teams, traps, travel
    from touban.kq.mechanics import abilities, buffs, gear, health, modifiers

    __all__ = [
        "abilities", "buffs", "character", "chart", "choices", "gear", "health", "inventory",
        "invoking", "modifiers", "paying", "reasons", "sequence", "sight", "state", "surroundings",
        "teams", "traps", "travel", "turn_order", "upkeep",
    ]  # fmt: skip
else:

    def __getattr__(name: str) -> object:
        for package, modules in _HOMES.items():
            if name in modules:
                return import_module(f"touban.{package}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
