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


def as_templates(game: Game, rows: Sequence[Row[Item]]) -> tuple[Item, ...]:
    """Give a game's item list with these rows. It holds a name once: a row updates its namesake."""
    by_name = {item.name: item for item in game.templates}
    for row in rows:
        by_name[row.value.name] = row.onto(by_name.get(row.value.name, row.value))
    return tuple(by_name.values())


def with_items(sheet: Sheet, rows: Sequence[Row[Item]]) -> Sheet:
    """Put every row in a sheet's pack."""
    character = sheet.character
    for row in rows:
        character = add_item(character, row.value)
    return replace(sheet, character=character)
