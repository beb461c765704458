"""A KQ map as one table of areas, exits, places and loot.

An area takes as many rows as it needs, and a row with no area belongs to the one above. A row's
items lie in the place that it names, or anywhere in the area if it names none or several.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from touban.errors import FieldError, InputError, ProblemsError
from touban.fields import Notation
from touban.kq.effects import MAX_NOTE, Count, Name, Note, Quantity
from touban.kq.game.commands.setup import AreaPlan, Loot
from touban.kq.game.setup.stacks import (
    item_names,
    no_such_item,
    read_names,
    read_stack,
    write_names,
)
from touban.kq.game.state import MAX_SPOTS, Game
from touban.kq.items import Item
from touban.kq.sheet import MAX_AREAS, Coordinate
from touban.progress import Progress, mapped
from touban.saves.rows.columns import Column, Table
from touban.saves.rows.grids import openings
from touban.saves.rows.headers import find_header
from touban.saves.rows.kq import ITEMS
from touban.saves.rows.reading import Batch, Row, read_rows
from touban.text import Text, msg, msg_in, verbatim
from touban.typed import excerpt, fold

_DEFAULT_RP = Loot("").needs


class MapRow(Struct, frozen=True):
    area: Name = ""
    exits: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    count: Quantity | None = None
    needs: Count | None = None
    poisoned: bool = False
    description: Note = ""
    note: Note = ""
    x: Coordinate | None = None
    y: Coordinate | None = None


def _names(path: str, label: Text, aliases: str) -> Column:
    return Column(path, label, notation=Notation(read_names, write_names), aliases=aliases)


_AREA = Column(
    "area",
    msg_in("column", "Area"),
    aliases="areas areaname room name 房間 房间 名稱 名称 區域名稱 区域名称",
)
_EXITS = _names(
    "exits",
    msg_in("column", "Exits"),
    "exit connections leadsto neighbours neighbors 通往 相鄰 相邻",
)
_PLACES = _names(
    "places", msg_in("column", "Places"), "place placestosearch spot spots 位置 探索點 探索点"
)
_LOOT = _names("items", msg_in("column", "Loot"), "item items 道具 物品")
_DESCRIPTION = Column("description", msg("Description"), aliases="描述")
_NOTE = Column("note", msg_in("column", "GM’s notes"), aliases="note notes 備註 备注")
_X, _Y = Column("x", verbatim("X")), Column("y", verbatim("Y"))
MAP = Table(
    msg("KQ map"),
    MapRow(),
    MapRow,
    (
        _AREA,
        _EXITS,
        _PLACES,
        _LOOT,
        Column("count", msg_in("column", "Quantity"), aliases="count qty"),
        Column(
            "needs", msg_in("column", "Search RP"), aliases="rp difficulty 難度 难度", units="rp"
        ),
        Column("poisoned", msg_in("column", "Poisoned")),
        _DESCRIPTION,
        _NOTE,
        _X,
        _Y,
    ),
)


class MapImport(Struct, frozen=True):
    """What a table or workbook brings."""

    areas: tuple[AreaPlan, ...] = ()
    templates: tuple[Item, ...] = ()
    remarks: tuple[Text, ...] = ()


def holds_map(text: str) -> bool:
    """Tell whether a text has the header of a map."""
    try:
        columns = find_header(openings(text), [MAP]).columns
    except InputError:
        return False
    return _AREA in columns and (_EXITS in columns or _PLACES in columns)


def rows_of(plans: Iterable[AreaPlan]) -> Iterator[MapRow]:
    """Write a row for each area, and under it one for each stack of loot."""
    for plan in plans:
        x, y = plan.cell or (None, None)
        yield MapRow(
            plan.name,
            plan.exits or (),
            plan.spots or (),
            description=plan.description or "",
            note=plan.note or "",
            x=x,
            y=y,
        )
        for each in plan.loot or ():
            place = (each.spot,) if each.spot else ()
            yield MapRow(
                plan.name, (), place, (each.template,), each.count, each.needs, each.poisoned
            )


def read_map(
    brought: Sequence[str | bytes], game: Game, *, invent: bool = False
) -> Progress[MapImport]:
    """Read texts and workbooks of map rows and item rows, or name every cell that is wrong.

    Loot must be one of the game's items or of those brought, unless it may `invent` plain ones.
    """
    batches: list[Batch[Any]] = []
    remarks: list[Text] = []
    for each in brought:
        read, more = yield from read_rows(each, [MAP, ITEMS], strict=False)
        batches, remarks = batches + read, remarks + more
    held = {item.name: item for item in game.templates}
    templates = tuple(
        row.onto(held.get(row.value.name, row.value))
        for batch in batches
        if batch.table is ITEMS
        for row in batch.rows
    )
    reader = _MapReader(game, templates, invent, remarks)
    areas = yield from reader.plans([batch for batch in batches if batch.table is MAP])
    if problems := [each for batch in batches for each in batch.problems] + reader.problems:
        raise UnknownItemsError(problems) if reader.unknown else ProblemsError(problems)
    return MapImport(areas, (*templates, *map(Item, reader.unknown.values())), tuple(remarks))


class UnknownItemsError(ProblemsError):
    """Some of the problems would go if plain items were made for loot that has none."""


class _MapReader:
    def __init__(
        self, game: Game, templates: Iterable[Item], invent: bool, remarks: list[Text]
    ) -> None:
        self.problems: list[Text] = []
        self.unknown: dict[str, str] = {}
        self._invent, self._remarks = invent, remarks
        self._areas = {fold(area.name): area.name for area in game.areas}
        lying = (thing.item for area in game.areas for thing in area.things if not thing.owner)
        self._items = item_names(item.name for item in (*lying, *game.templates, *templates))

    def plans(self, batches: list[Batch[MapRow]]) -> Progress[tuple[AreaPlan, ...]]:
        groups: dict[str, list[Row[MapRow]]] = {}
        for batch in batches:
            if _AREA not in batch.columns:
                raise FieldError(_AREA.label, msg("add a column for this"))
            above = ""
            for row in batch.rows:
                if above := fold(row.value.area) or above:
                    groups.setdefault(above, []).append(row)
                elif _AREA in dict(row.cells):
                    self._refuse(row, _AREA, msg("this cell cannot be empty"))
        if len(groups) > MAX_AREAS:
            raise InputError(msg("A map holds at most {n} areas.", n=MAX_AREAS))
        self._drop_asides(groups)
        self._areas |= {key: rows[0].value.area for key, rows in groups.items()}
        return tuple((yield from mapped(self._plan, groups.values())))

    def _drop_asides(self, groups: dict[str, list[Row[MapRow]]]) -> None:
        """Leave out a heading or a footnote: a lone cell that none of the exits leads to."""
        reached = {
            fold(name)
            for rows in groups.values()
            for row in rows
            for entry in row.value.exits
            for name in (entry, *entry.split())
        }
        for key, (row, *more) in list(groups.items()) if reached else ():
            bare = not more and row.value == MapRow(row.value.area)
            if bare and key not in reached and key not in self._areas:
                del groups[key]
                text = excerpt(row.value.area)
                self._remarks.append(
                    msg(
                        "Row {row} holds only “{text}”, so it is left out.", row=row.line, text=text
                    )
                )

    def _plan(self, rows: list[Row[MapRow]]) -> AreaPlan:
        given = {column for row in rows for column, _ in row.cells}
        exits = dict.fromkeys(name for row in rows for name in self._exits(row))
        places: dict[str, str] = {}
        for name in (name for row in rows for name in row.value.places):
            places.setdefault(fold(name), name)
        if len(places) > MAX_SPOTS:
            self._refuse(rows[-1], _PLACES, msg("an area has at most {n} places", n=MAX_SPOTS))
        loot = tuple(each for row in rows for each in self._loot(row, places))
        return AreaPlan(
            rows[0].value.area,
            self._cell(rows),
            tuple(exits) if _EXITS in given else None,
            tuple(places.values()) if _PLACES in given else None,
            loot if _LOOT in given else None,
            self._words(rows, _DESCRIPTION) if _DESCRIPTION in given else None,
            self._words(rows, _NOTE) if _NOTE in given else None,
        )

    def _exits(self, row: Row[MapRow]) -> Iterator[str]:
        for name in _apart(row.value.exits, self._areas):
            if fold(name) in self._areas:
                yield self._areas[fold(name)]
            else:
                self._refuse(row, _EXITS, msg("no area is called “{name}”", name=excerpt(name)))

    def _loot(self, row: Row[MapRow], places: dict[str, str]) -> Iterator[Loot]:
        value = row.value
        spot = places[fold(value.places[0])] if len(value.places) == 1 else ""
        needs = _DEFAULT_RP if value.needs is None else value.needs
        if not value.items and (value.count or value.poisoned) and _LOOT in dict(row.cells):
            self._refuse(row, _LOOT, msg("this cell cannot be empty"))
        for entry in _apart(value.items, self._items):
            try:
                name, count = read_stack(entry, self._items, _cell_name(row, _LOOT))
            except FieldError as error:
                self.problems.append(error.reason)
                continue
            if fold(name) not in self._items:
                name = self.unknown.setdefault(fold(name), name)
                if not self._invent:
                    self._refuse(row, _LOOT, no_such_item(name))
            yield Loot(name, count or value.count, needs, spot, value.poisoned)

    def _cell(self, rows: list[Row[MapRow]]) -> tuple[int, int] | None:
        cell = None
        for row in rows:
            x, y = row.value.x, row.value.y
            if x is not None and y is not None:
                if cell not in (None, (x, y)):
                    self._refuse(row, _X, msg("an earlier row puts this area elsewhere"))
                cell = x, y
            elif (x, y) != (None, None):
                self._refuse(row, _X if x is None else _Y, msg("give both X and Y, or neither"))
        return cell

    def _words(self, rows: list[Row[MapRow]], column: Column) -> str:
        words = "\n".join(dict.fromkeys(filter(None, (column.get(row.value) for row in rows))))
        if len(words) > MAX_NOTE:
            self._refuse(rows[-1], column, msg("use at most {n} characters", n=MAX_NOTE))
        return words

    def _refuse(self, row: Row[MapRow], column: Column, problem: Text) -> None:
        self.problems.append(FieldError(_cell_name(row, column), problem).reason)


def _cell_name(row: Row[MapRow], column: Column) -> Text:
    return msg("Row {row}, {column}", row=row.line, column=column.label)


def _apart(entries: Iterable[str], known: Mapping[str, str]) -> Iterator[str]:
    """Split an entry at its spaces if only its parts are known, as Chinese lists are written."""
    for entry in entries:
        parts = entry.split()
        whole = fold(entry) in known or not all(fold(part) in known for part in parts)
        yield from [entry] if whole else parts
