"""What a KQ seat in a live room is sent, and what it may ask of the GM's page."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from touban.kq.build import Build
from touban.kq.effects import Name
from touban.kq.game.knowledge.reports import Report
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.link.kq.orders import PostedOrder
from touban.link.kq.questions import Question
from touban.saves.kinds.kq_character import KIND


class News(Struct, frozen=True):
    """What the GM last released to a player. Reports come newest first.

    One that the GM has reworded is those words.
    """

    sheet: Sheet
    reports: tuple[Report | str, ...]


class SentQuestion(Struct, frozen=True):
    """`mark` is a checksum of the question and its news, so that an answer fits no later one."""

    question: Question
    mark: int


class RecapPiece(Struct, frozen=True):
    """A stretch of the recap's text, from `start`. `mark` is a checksum of all of it."""

    mark: int
    start: int
    text: str
    last: bool


class SeatView(Struct, frozen=True, omit_defaults=True):
    """A seat with no character has the settings to `build_for`, and any `name` that the GM gave.

    `orders_in` is the mark of the last orders that the GM's page took from it.
    """

    name: str = ""
    build_for: Settings | None = None
    news: News | None = None
    asking: SentQuestion | None = None
    orders_in: int = 0
    recap: RecapPiece | None = None
    version: int = field(default_factory=lambda: KIND.version)


class SendBuild(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    name: Name
    build: Build


class SendOrders(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    order: PostedOrder


class Answer(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """Takes an option, counted from 0, of the question with this `mark`."""

    mark: int
    option: Annotated[int, Meta(ge=0)]


class ReadOn(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    """Asks for the piece of a released recap that begins at `start`."""

    start: Annotated[int, Meta(ge=0, le=10**9)]


# None names a player: a seat can only ever act as its own.
SeatIntent: TypeAlias = SendBuild | SendOrders | Answer | ReadOn
