"""What a skill keeps on a player from one command to the next, and the moments that end it."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from touban.kq.effects import Name
from touban.text import Text

if TYPE_CHECKING:
    from touban.kq.game.draft import Draft
    from touban.kq.game.state import Player


class Moment(Enum):
    """Something that happens to one player. The engine reports it with `Draft.reach`."""

    ACTS = auto()
    SUBJECT_ACTS = auto()  # Whoever a memo is about has acted in their area.
    HAS_ATTACKED = auto()
    TURN_ENDS = auto()  # Or their part in a fight does
    LEAVES_AREA = auto()
    SURVIVES = auto()  # An `at_zero_hp` has kept them alive.
    DIES = auto()
    GM_TRAP = auto()
    COMMAND_ENDS = auto()
    NIGHTFALL = auto()
    NEW_ROUND = auto()
    # At these, a hook answers whether it steps in.
    FLEES = auto()  # To make the escape certain
    CHANGES_ROW = auto()  # To make that free
    TRAPPED = auto()  # To stop the harm


class Memo(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One stored fact. It goes when the player or area that it is `about` is removed."""

    key: Name
    about: int = 0
    amount: Annotated[int, Meta(ge=0, le=10**9)] = 0  # A count or an id
    word: Name = ""


class MemoKind(Struct, frozen=True):
    """One sort of memo, written beside its skill's row. The GM's roster shows a `badge`.

    A sheet keeps one that has a name `on_sheet`. The GM's updates carry those too, unless a roll
    that the player never hears of may end it.
    """

    key: str
    ends: tuple[Moment, ...] = ()
    badge: Text | None = None
    on_sheet: Text | None = None
    ends_unheard: bool = False

    def on(self, player: "Player") -> list[Memo]:
        """List a player's memos of this kind."""
        return [each for each in player.memos if each.key == self.key]

    def about(self, player: "Player") -> list[int]:
        """List whom or what a player's memos of this kind are about."""
        return [each.about for each in self.on(player)]

    def add(
        self, draft: "Draft", player: int, about: int = 0, amount: int = 0, word: str = ""
    ) -> None:
        """Put a memo on a player, unless they have the very same."""
        memos = (*draft.player(player).memos, Memo(self.key, about, amount, word))
        draft.change(player, memos=tuple(dict.fromkeys(memos)))

    def clear(self, draft: "Draft", player: int) -> None:
        """Take every memo of this kind off a player."""
        draft.forget(player, lambda memo: memo.key == self.key)
