"""Cards in Roll20's default roll template, which needs no character sheet."""

import re
from collections.abc import Sequence

from touban.dice.rolls import Roll
from touban.macros.card import Card
from touban.macros.formulas import tabletop_formula
from touban.macros.safe import safe
from touban.macros.tags import tag
from touban.text import Translator, msg_in

# A pool of two-sided dice nearly always holds a 1 and a 2, and would be coloured for both.
NO_COLOURS = "cs0cf0"
NOTE = msg_in("macro", "Note")


def write(card: Card, translate: Translator, private: bool) -> str:
    """Write a card as one message, whispered to the GM if it is private."""
    rows = [
        (safe(card.label(roll, translate)), tagged_roll(card, roll, translate))
        for roll in card.rolls
    ]
    return template(safe(translate(card.title)), rows + word_rows(card, translate), private)


def macro_name(words: str) -> str:
    """Turn words into a macro's name, which is one word because it is called as `#name`."""
    return re.sub(r"[\W_]+", "-", words).strip("-") or "Touban"


def word_rows(card: Card, translate: Translator) -> list[tuple[str, str]]:
    """Make the template's rows for a card's facts and notes."""
    rows = [(safe(translate(fact.label)), safe(translate(fact.value))) for fact in card.facts]
    if card.notes:
        notes = " · ".join(map(translate, card.notes))
        rows.append((translate(NOTE), safe(notes)))
    return rows


def template(title: str, rows: Sequence[tuple[str, str]], private: bool) -> str:
    """Lay out words that are already safe."""
    # Roll20 keeps one row of each name, sorts numbers first, and documents only ASCII names.
    # Where a label is not fit to be a name, the rows are numbered instead.
    names = {label for label, _ in rows if label.isascii() and label[:1].isalpha()} - {"name"}
    if len(names) < len(rows):
        lines = (f"{label}: {value}" if label else value for label, value in rows)
        rows = [(str(place), line) for place, line in enumerate(lines, 1)]
    body = " ".join(f"{{{{{name}={value}}}}}" for name, value in (("name", title), *rows))
    return f"{'/w gm ' if private else ''}&{{template:default}} {body}"


def tagged_roll(card: Card, roll: Roll, translate: Translator) -> str:
    """Write a roll's tag and its inline roll."""
    return f"{tag(roll, translate)} [[{_formula(card, roll)}]]"


def _formula(card: Card, roll: Roll) -> str:
    colours = NO_COLOURS if roll.dice.count > 1 or roll.dice.sides == 2 else ""
    if card.highlight and card.highlight.key == roll.key:
        colours = f"cs>{card.highlight.good_from}cf<{card.highlight.bad_up_to}"
    return tabletop_formula(roll.dice, colours) + to_tracker(card, roll)


def to_tracker(card: Card, roll: Roll) -> str:
    """Write the ending that sends an initiative roll to the turn tracker; nothing for others."""
    initiative = card.tracks(roll)
    return f"{initiative.fraction} &{{tracker}}" if initiative else ""
