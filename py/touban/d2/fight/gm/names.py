"""Telling copies of a character apart by number."""

import re
from collections.abc import Iterator, Set
from itertools import count

from touban.d2.character import Character
from touban.d2.fight.state import MAX_COMBATANTS
from touban.d2.stats import MAX_NAME
from touban.typed import fold

_LONGEST_STEM = MAX_NAME - len(f" {2 * MAX_COMBATANTS}")


def numbered(stem: str, number: int) -> str:
    """Add a copy's number to a name.

    Chinese takes no space, which would tie the number to the words that follow the name.
    """
    return f"{stem}{number}" if re.search("[一-鿿]$", stem) else f"{stem} {number}".strip()


def _split(name: str) -> tuple[str, int] | None:
    """The stem and number from which `numbered` would make this name."""
    found = re.fullmatch(r"(.*?) ?([0-9]+)", name)
    return (
        (found[1], int(found[2])) if found and numbered(found[1], int(found[2])) == name else None
    )


def stem_of(name: str, taken: Set[str]) -> str:
    """Take a copy's number off its name. With no other copy in sight, the number is its own."""
    if split := _split(name):
        stem, number = split
        if taken & {stem, numbered(stem, number - 1), numbered(stem, number + 1)}:
            return stem
    return name


def copy_names(stem: str, taken: Set[str]) -> Iterator[str]:
    """List the numbered names that are still free."""
    first = 2 if stem in taken else 1
    names = (numbered(stem[:_LONGEST_STEM], number) for number in count(first))
    return (name for name in names if name not in taken)


def is_same_name(in_fight: str, on_sheet: str) -> bool:
    """Say whether a combatant bears a sheet's name, with or without a copy's number."""
    stem, _ = _split(in_fight) or (in_fight, 0)
    return fold(on_sheet) in (fold(in_fight), fold(stem))


def same_character(in_fight: Character, on_sheet: Character) -> bool:
    """Say whether two sheets are of one character: by id if both have one, and else by name."""
    if in_fight.id and on_sheet.id:
        return in_fight.id == on_sheet.id
    return is_same_name(in_fight.name, on_sheet.name)
