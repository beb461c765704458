"""The KQ game: a d200 battle royale with hidden information.

The common jobs are named here, and each is loaded on first use.
"""

from typing import TYPE_CHECKING

from touban import lazy_names

if TYPE_CHECKING:
    from touban.kq.build import Build as Build
    from touban.kq.build import faults as faults
    from touban.kq.character import Character as Character
    from touban.kq.game.commands.gm import AddArea as AddArea
    from touban.kq.game.commands.gm import AddPlayer as AddPlayer
    from touban.kq.game.commands.gm import EndRound as EndRound
    from touban.kq.game.commands.players import Attack as Attack
    from touban.kq.game.commands.players import Move as Move
    from touban.kq.game.commands.players import Search as Search
    from touban.kq.game.commands.players import UseSkill as UseSkill
    from touban.kq.game.example import example_game as example_game
    from touban.kq.game.knowledge.reports import report as report
    from touban.kq.game.knowledge.reports import sheet_for as sheet_for
    from touban.kq.game.perform import perform as perform
    from touban.kq.game.running.run import run_orders as run_orders
    from touban.kq.game.running.run import upcoming as upcoming
    from touban.kq.game.state import Game as Game
    from touban.kq.mechanics.checks import Check as Check
    from touban.kq.odds import prospects as prospects
    from touban.kq.settings import Settings as Settings
    from touban.kq.skills import SKILLS as SKILLS
    from touban.kq.skills import read_skills as read_skills
    from touban.kq.upkeep import new_character as new_character
else:
    __getattr__, __all__ = lazy_names(
        __name__,
        {
            "kq.build": "Build faults",
            "kq.character": "Character",
            "kq.mechanics.checks": "Check",
            "kq.game.commands.gm": "AddArea AddPlayer EndRound",
            "kq.game.commands.players": "Attack Move Search UseSkill",
            "kq.game.example": "example_game",
            "kq.game.knowledge.reports": "report sheet_for",
            "kq.game.perform": "perform",
            "kq.game.running.run": "run_orders upcoming",
            "kq.game.state": "Game",
            "kq.odds": "prospects",
            "kq.settings": "Settings",
            "kq.skills": "SKILLS read_skills",
            "kq.upkeep": "new_character",
        },
    )
