"""A KQ character as a CCFOLIA piece."""

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.settings import Settings
from touban.kq.words import ATTRIBUTES
from touban.macros.ccfolia import Piece, PieceBar
from touban.macros.kq.pack import character_group
from touban.ui.kq.vitals import VITALS, gauges


def character_piece(character: Character, settings: Settings) -> Piece:
    """Make a piece from what the character's player knows."""
    known = disclosed(character)
    levels = gauges(known, settings)
    return Piece(
        character_group(known, settings),
        tuple(
            PieceBar(label, levels[name].now, levels[name].most) for name, label in VITALS.items()
        ),
        {label: known.build.level(attribute) for attribute, label in ATTRIBUTES.items()},
    )
