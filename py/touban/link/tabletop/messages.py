"""What an adapter and Touban say to each other. `assets/boot/tabletop.d.ts` has the other side."""

from typing import Literal, TypeAlias

from msgspec import Struct

TabletopAbility: TypeAlias = Literal[
    "send", "hear", "tokens", "setBar", "turnOrder", "setTurnOrder"
]
FailureCause: TypeAlias = Literal["absent", "several", "missing", "refused", "unsure", "ambiguous"]


class Presence(Struct, frozen=True):
    """The linked game, and who the user is in it. A GM gets the other `users`, by account."""

    game: str
    title: str = ""
    gm: bool = False
    users: dict[str, str] = {}


class ChatMessage(Struct, frozen=True, rename="camel"):
    """One message, whose `text` is as a user would copy it from the chat.

    `from_gm` and `own` go by the sender's account, never by the name that the chat shows.
    """

    id: str
    text: str
    from_gm: bool = False
    own: bool = False
    whispered: bool = False


class TabletopToken(Struct, frozen=True, rename="camel"):
    """A token on the page in view. `x` and `y` are its top left corner; all four are in tiles."""

    id: str
    name: str
    x: float
    y: float
    width: float
    height: float
    hidden: bool = False
    bar: float | None = None
    bar_public: bool = False


class TrackerRow(Struct, frozen=True):
    """A row of the tracker: a token's, or with no `token` a line of text. The first is acting."""

    token: str = ""
    name: str = ""
    value: float | None = None


class Failure(Struct, frozen=True):
    """Why a request was not carried out. Only after `unsure` may it have been."""

    cause: FailureCause
    detail: str = ""


class Linked(Struct, frozen=True, tag="linked"):
    presence: Presence


class Unlinked(Struct, frozen=True, tag="unlinked"):
    failure: Failure


class Said(Struct, frozen=True, tag="said"):
    """Messages that are new in the chat, oldest first."""

    messages: tuple[ChatMessage, ...]


class Moved(Struct, frozen=True, tag="moved"):
    """The tokens, the page in view or the tracker have changed."""


TabletopNews: TypeAlias = Linked | Unlinked | Said | Moved
