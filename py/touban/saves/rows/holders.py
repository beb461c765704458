"""Where rows of KQ items go: a game's item list, or a character's pack."""

from collections.abc import Sequence

from msgspec.structs import replace

from touban.kq.game.state import Game
from touban.kq.items import Item
from touban.kq.mechanics.gear import add_item
from touban.kq.sheet import Sheet
from touban.saves.rows.reading import Row


def items_of(holder: Game | Sheet) -> tuple[Item, ...]:
    return holder.templates if isinstance(holder, Game) else holder.character.items


def with_items(holder: Game | Sheet, rows: Sequence[Row[Item]]) -> Game | Sheet:
    """A list holds each name once, so a row updates its namesake. A pack takes every row."""
    if isinstance(holder, Game):
        by_name = {item.name: item for item in holder.templates}
        for row in rows:
            by_name[row.value.name] = row.onto(by_name.get(row.value.name, row.value))
        return replace(holder, templates=tuple(by_name.values()))
    character = holder.character
    for row in rows:
        character = add_item(character, row.value)
    return replace(holder, character=character)
