"""What Run does next, and where it stops."""

from enum import StrEnum, auto

from msgspec import Struct

from touban.errors import RuleError
from touban.kq.game.commands.players import Command
from touban.kq.game.perform import label, perform
from touban.kq.game.state import Game
from touban.text import Text


class OrderPlay(Struct, frozen=True):
    """Commands to perform as one step to undo: a player's act, and the marks that it earns."""

    title: Text
    commands: tuple[Command, ...]


class Cause(StrEnum):
    MEETING = auto()
    FIGHT = auto()
    RESPONSE = auto()  # To an attack that is announced
    SIGHTING = auto()  # Someone may ambush
    PURSUIT = auto()
    FREE_STEP = auto()  # Someone may flee out of turn
    CONSENT = auto()
    IMPOSSIBLE = auto()
    WORDS = auto()


class Stop(Struct, frozen=True):
    """A decision for `player`, or about their `step`. It is for the GM's eyes alone.

    Each of `options` settles it. They are keyed by a word that stays the same in every game.
    `others` settle it too: the attack, aimed at each of a few other foes, by that foe's id.
    `restates` holds the ids of the log's lines that would only say `text` again.
    """

    cause: Cause
    player: int
    text: Text
    options: dict[str, OrderPlay] = {}
    step: int = 0
    restates: tuple[str, ...] = ()
    others: dict[str, OrderPlay] = {}


def play_of(game: Game, *commands: Command) -> OrderPlay:
    """Name some commands after the first."""
    return OrderPlay(label(game, commands[0]), commands)


def refusal(game: Game, command: Command) -> Text | None:
    """Say why the rules refuse a command before its first die, if they do."""
    try:
        next(perform(game, command), None)
    except RuleError as error:
        return error.reason
    return None
