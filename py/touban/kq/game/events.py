"""What happened, in full for the GM and retold for each player who learned of it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from touban.dice.pool import Modifier
from touban.text import Text, Value

if TYPE_CHECKING:
    from touban.kq.game.knowledge.names import Viewpoint


class Sum(Struct, frozen=True, omit_defaults=True):
    """One number and its reasons. The first reason is the base, often the die."""

    label: Text
    reasons: tuple[Modifier, ...]
    total: Text


class Telling(Struct, frozen=True):
    """The words that some players get. They hold nothing that one of them may not know."""

    to: tuple[int, ...]
    text: Text


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`text` and `sums` are for the GM alone; a player is only ever shown `tellings`."""

    number: int
    round: int
    text: Text
    sums: tuple[Sum, ...] = ()
    tellings: tuple[Telling, ...] = ()
    warning: bool = False


class Mention(Text, frozen=True, kw_only=True):
    """A value of a message that each listener gets in their own terms. See `Draft.tell`."""

    known_as: Callable[["Viewpoint"], Value]


def who(player: int) -> Mention:
    """Mention a player, who is 神秘人 to a listener with no name for them."""
    return Mention("", known_as=lambda view: view.who(player))


def all_of(players: Sequence[int]) -> Mention:
    """Mention those of some players whom the listener has noticed, in order."""
    return Mention("", known_as=lambda view: view.all(players))


def crowd(players: Sequence[int]) -> Mention:
    """Mention those of some players whom the listener has noticed, strangers last."""
    return Mention("", known_as=lambda view: view.crowd(players))


def where(area: int) -> Mention:
    """Mention an area as the listener's own map has it."""
    return Mention("", known_as=lambda view: view.where(area))
