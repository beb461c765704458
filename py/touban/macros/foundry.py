"""Cards as Foundry chat messages with inline rolls.

`/r` would keep only the first roll's words, and version 14 does not take typed HTML.
"""

from touban.macros.card import Card
from touban.macros.formulas import tabletop_formula
from touban.macros.safe import safe
from touban.macros.tags import tag
from touban.text import Translator


def write(card: Card, translate: Translator, private: bool) -> str:
    """Write a card as a chat message, whispered to the GM if it is private."""
    lines = [safe(translate(card.title))]
    for roll in card.rolls:
        initiative = card.tracks(roll)
        formula = tabletop_formula(roll.dice) + (initiative.fraction if initiative else "")
        lines.append(f"{safe(card.label(roll, translate))} {tag(roll, translate)} [[{formula}]]")
    lines += [safe(translate(line)) for line in card.remarks]
    return ("/w gm " if private else "") + "\n".join(filter(None, lines))
