"""The board as plain data: all that a drawing of it needs, and no numbers."""

from msgspec import Struct

from touban.d2.fight.space.board import box_of
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.d2.statuses.states import Condition
from touban.grid.backdrop import Backdrop
from touban.grid.terrain import Terrain
from touban.grid.tiles import Box
from touban.pictures import PictureId


class Token(Struct, frozen=True):
    """In `marks`, None stands for a condition that is not the book's."""

    id: int
    name: str
    side: Side
    box: Box
    picture: PictureId = ""
    marks: tuple[Condition | None, ...] = ()
    standing: bool = True


class Layout(Struct, frozen=True):
    """A board without its tokens."""

    columns: int
    rows: int
    terrain: Terrain
    backdrop: Backdrop | None


def token_of(combatant: Combatant) -> Token:
    """Describe how a combatant looks on the board."""
    character = combatant.character
    conditions = () if character.gone else (status.condition for status in character.statuses)
    marks = dict.fromkeys(each if isinstance(each, Condition) else None for each in conditions)
    return Token(
        combatant.id,
        character.name,
        combatant.side,
        box_of(combatant),
        character.picture,
        tuple(marks),
        combatant.standing,
    )


def layout_of(encounter: Encounter) -> Layout:
    """Describe a fight's board."""
    return Layout(encounter.columns, encounter.rows, encounter.terrain, encounter.backdrop)
