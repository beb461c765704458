"""The d2 game: pools of two-sided dice, and fights on a grid.

The common jobs are named here, and each is loaded on first use.
"""

from typing import TYPE_CHECKING

from touban import lazy_names

if TYPE_CHECKING:
    from touban.d2.character import Character as Character
    from touban.d2.fight.attempts import attempt_of as attempt_of
    from touban.d2.fight.commands import Act as Act
    from touban.d2.fight.commands import Add as Add
    from touban.d2.fight.commands import NextTurn as NextTurn
    from touban.d2.fight.commands import Start as Start
    from touban.d2.fight.commands import Walk as Walk
    from touban.d2.fight.odds.forecast import forecast as forecast
    from touban.d2.fight.odds.steps import finish as finish
    from touban.d2.fight.perform import perform as perform
    from touban.d2.fight.simulate.outlook import simulate as simulate
    from touban.d2.fight.state import Encounter as Encounter
    from touban.d2.fight.state import Side as Side
    from touban.d2.gear import Technique as Technique
    from touban.d2.gear import Weapon as Weapon
    from touban.d2.pools import pool as pool
    from touban.d2.samples.monsters import starter_monsters as starter_monsters
    from touban.d2.settings import Settings as Settings
    from touban.d2.size import Size as Size
    from touban.d2.size import grapple_verdict as grapple_verdict
    from touban.d2.stats import Check as Check
    from touban.d2.stats import Points as Points
    from touban.d2.stats import Stats as Stats
    from touban.macros.d2.cards import attack_card as attack_card
else:
    __getattr__, __all__ = lazy_names(
        __name__,
        {
            "d2.character": "Character",
            "d2.fight.attempts": "attempt_of",
            "d2.fight.commands": "Act Add NextTurn Start Walk",
            "d2.fight.odds.forecast": "forecast",
            "d2.fight.odds.steps": "finish",
            "d2.fight.perform": "perform",
            "d2.fight.simulate.outlook": "simulate",
            "d2.fight.state": "Encounter Side",
            "d2.gear": "Technique Weapon",
            "d2.samples.monsters": "starter_monsters",
            "d2.pools": "pool",
            "d2.settings": "Settings",
            "d2.size": "Size grapple_verdict",
            "d2.stats": "Check Points Stats",
            "macros.d2.cards": "attack_card",
        },
    )
