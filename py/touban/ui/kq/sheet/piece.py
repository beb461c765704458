"""A KQ character as a CCFOLIA piece."""

from touban.kq.disclosure import disclosed
from touban.kq.sheet import Sheet
from touban.kq.words import ATTRIBUTES
from touban.macros.ccfolia import Piece, PieceBar
from touban.macros.kq.pack import character_group
from touban.ui.kq.vitals import VITALS, gauges


def character_piece(sheet: Sheet) -> Piece:
    """Make a piece from what the character's player knows."""
    known = disclosed(sheet.character)
    levels = gauges(known, sheet.settings)
    return Piece(
        character_group(sheet),
        tuple(
            PieceBar(label, levels[name].now, levels[name].most) for name, label in VITALS.items()
        ),
        {label: known.build.level(attribute) for attribute, label in ATTRIBUTES.items()},
    )
