"""A character as a CCFOLIA piece (駒), in the JSON that a room takes from the clipboard."""

from contextlib import suppress
from fractions import Fraction

from msgspec import Struct, json

from touban.errors import InputError
from touban.macros.bots import write_bcdice
from touban.macros.packs import Group
from touban.macros.safe import safe
from touban.text import Text, Translator, msg

HOW_TO_PASTE = msg("Copied. In a CCFOLIA room, click the board and paste.")


class PieceBar(Struct, frozen=True):
    label: Text
    now: int | Fraction
    most: int | Fraction


class Piece(Struct, frozen=True):
    """`tiles` are its columns and rows. A `secret` piece hides its numbers and rolls."""

    rolls: Group
    status: tuple[PieceBar, ...]
    scores: dict[Text, int]
    tiles: tuple[int, int] = (1, 1)
    secret: bool = False


def write_piece(piece: Piece, translate: Translator, private: bool) -> str:
    """Write a piece, with a line in its chat palette for each roll that BCDice can throw."""
    secret = private or piece.secret
    lines: list[str] = []
    for entry in piece.rolls.entries:
        with suppress(InputError):
            lines += write_bcdice(entry.now, translate, private=False).splitlines()
    # CCFOLIA hides the words of a secret roll too, so a palette can keep its labels.
    palette = [f"S{line}" if secret else line for line in dict.fromkeys(lines)]
    data = {
        "name": safe(translate(piece.rolls.owner)),
        "status": [
            {"label": translate(each.label), "value": _number(each.now), "max": _number(each.most)}
            for each in piece.status
        ],
        "params": [
            {"label": translate(label), "value": str(score)}
            for label, score in piece.scores.items()
        ],
        "width": piece.tiles[0],
        "height": piece.tiles[1],
        "secret": secret,
        "commands": "\n".join(palette),
    }
    return json.encode({"kind": "character", "data": data}).decode()


def _number(exact: int | Fraction) -> int | float:
    return int(exact) if exact.denominator == 1 else float(exact)
