"""A player's own document. It holds nothing that its player may not know."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from touban.errors import InputError
from touban.kq.character import Character, check_character, following
from touban.kq.effects import Count, Hundredths, Name, Note
from touban.kq.mechanics.renaming import Renaming
from touban.kq.settings import MAX_PLAYERS, MAX_ROUNDS, Settings
from touban.kq.skills import MEMO_KINDS
from touban.kq.skills.memos import Memo, Moment
from touban.kq.skills.skill import MATE
from touban.kq.steps import MAX_STEPS, OrderStep, Verb
from touban.text import msg

MAX_AREAS = 400
MAX_COORDINATE = 999
MAX_NOTES = 20_000
MAX_SHEET_MEMOS = 20
KEPT_REPORTS = 6
KEPT_VIEWS = 2  # One more than the latest, in case the GM undoes that

Coordinate: TypeAlias = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Words: TypeAlias = Annotated[str, Meta(max_length=MAX_NOTES)]
AreaIndex: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_AREAS)]


class KnownArea(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`exits` are positions in the sheet's own list of areas; the rest lead into the fog."""

    name: Name
    x: Coordinate = 0
    y: Coordinate = 0
    exits: Annotated[tuple[AreaIndex, ...], Meta(max_length=MAX_AREAS)] = ()
    unexplored: Annotated[int, Meta(ge=0, le=MAX_AREAS)] = 0
    note: Note = ""


class Orders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Today's steps, and what to do when attacked while the player is away."""

    steps: Annotated[tuple[OrderStep, ...], Meta(max_length=MAX_STEPS)] = ()
    response: Verb | None = None
    guard_with: Name = ""
    strike_back: bool = False
    pursue: bool = False
    flee_at: Hundredths = 0
    # A luck skill that offers another die takes it under this face. None asks the player.
    second_die_below: Count | None = None
    public: Note = ""
    private: Note = ""


class Sheet(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`serial` numbers the GM's latest update, and `given` holds what the last ones said.

    The next update is applied to those, so the player may change the sheet freely meanwhile.
    """

    character: Character
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS + 1)] = 1
    settings: Settings = Settings()
    game: Name = ""
    areas: Annotated[tuple[KnownArea, ...], Meta(max_length=MAX_AREAS)] = ()
    place: AreaIndex | None = None
    teammates: Annotated[tuple[Name, ...], Meta(max_length=MAX_PLAYERS)] = ()
    orders: Orders = Orders()
    notes: Words = ""
    fighting: bool = False
    free_step: bool = False
    serial: Annotated[int, Meta(ge=0, le=10**9)] = 0
    given: Annotated[tuple["Sheet", ...], Meta(max_length=KEPT_VIEWS)] = ()  # Newest first
    reports: Annotated[tuple[Words, ...], Meta(max_length=KEPT_REPORTS)] = ()  # Newest first
    ended: bool = False  # By the GM, before the rounds were out
    memos: Annotated[tuple[Memo, ...], Meta(max_length=MAX_SHEET_MEMOS)] = ()
    marks_turns: bool = False  # Its player tells it when a turn ends with nothing to show for it.

    @property
    def over(self) -> bool:
        """Tell whether the GM has ended the game, or its rounds are out."""
        return self.ended or self.round > self.settings.rounds


def sheet_memos(memos: Iterable[Memo]) -> tuple[Memo, ...]:
    """Give the memos that a sheet keeps. There, whomever one is about is the teammate."""
    kept = (each for each in memos if each.key in MEMO_KINDS and MEMO_KINDS[each.key].on_sheet)
    return tuple(replace(each, about=each.about and MATE) for each in kept)[:MAX_SHEET_MEMOS]


def within_known_turn(sheet: Sheet) -> Sheet:
    """Drop the memos that last for a turn, unless the sheet will learn when that turn ends."""
    if sheet.marks_turns and sheet.fighting:
        return sheet
    memos = (each for each in sheet.memos if Moment.TURN_ENDS not in MEMO_KINDS[each.key].ends)
    return replace(sheet, memos=tuple(memos))


def facts(sheet: Sheet) -> Sheet:
    """Keep only what the GM's updates decide."""
    character = replace(sheet.character, retired=0)
    return replace(
        sheet,
        character=character,
        orders=Orders(),
        notes="",
        serial=0,
        given=(),
        reports=(),
        marks_turns=False,
    )


def updated(sheet: Sheet, update: Sheet) -> Sheet:
    """Take the GM's facts, and keep what the player wrote and was told."""
    given = tuple(dict.fromkeys((facts(update), *sheet.given)))[:KEPT_VIEWS]
    orders = renamed_in(sheet.orders, Renaming(sheet.character, update.character))
    character = replace(
        update.character, retired=following(sheet.character, update.character).retired
    )
    return replace(
        update,
        character=character,
        orders=orders,
        notes=sheet.notes,
        given=given,
        reports=sheet.reports,
        marks_turns=sheet.marks_turns,
    )


def renamed_in(orders: Orders, renaming: Renaming) -> Orders:
    """Make orders use the same talents as before those were renamed."""
    steps, guard = renaming.steps(orders.steps), renaming.key(orders.guard_with)
    return replace(orders, steps=steps, guard_with=guard)


def for_gm(sheet: Sheet) -> Sheet:
    """Build what a player hands in: the character, without their notes or unsent orders."""
    return Sheet(facts(sheet).character, sheet.round, sheet.settings, sheet.game)


def check_sheet(sheet: Sheet) -> None:
    """Refuse a sheet whose character, memos or map does not hold together."""
    check_character(sheet.character)
    if sheet.memos != sheet_memos(sheet.memos):
        raise InputError(msg("The sheet holds a note that no skill leaves there."))
    named = [index for area in sheet.areas for index in area.exits]
    if sheet.place is not None:
        named.append(sheet.place)
    if any(index >= len(sheet.areas) for index in named):
        raise InputError(msg("The known map refers to an area that it does not hold."))
