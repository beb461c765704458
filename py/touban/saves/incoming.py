"""Whatever a user brings: a save file, share codes, or spreadsheet rows."""

import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from touban.errors import InputError, ProblemsError
from touban.progress import Progress, imported
from touban.saves.codes import gather_codes, holds_code
from touban.saves.files import Extras, Saved, read_contents
from touban.saves.kind import find_kind
from touban.saves.limits import MAX_FILE_BYTES, MAX_TEXT_LENGTH, check_size
from touban.text import Text, msg

# What chat programs put around pasted text.
_FENCE = re.compile(r"\s*```\w{0,10}\r?\n")
# Chat may start with a bracket too.
_JSON = re.compile(r"""\s*(\{\s*["'/}]|\[\s*[{\[])""")
# No header starts like this. A code whose first letters were not copied does.
_REST_OF_CODE = re.compile(r"\s*[A-Za-z0-9]{40}")
# A zip; and an .xls or a workbook with a password, which the reader refuses with advice.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Incoming(Struct, frozen=True):
    """`remarks` tell what was left out or assumed. KQ items are no documents: they go into one.

    `batches` are the rows as they were read. Some are `roleless` if they are d2 characters
    with no column that says whether they are NPCs.
    """

    documents: list[Saved]
    remarks: list[Text] = []
    items: list[Any] = []
    batches: list[Any] = []
    roleless: bool = False
    extras: list[Extras] = []


def read_uploads(files: Sequence[tuple[str, bytes]], *, npcs: bool = False) -> Progress[Incoming]:
    """Read files, by name, as one import. One that cannot be read is named, and left out."""
    if len(files) == 1:
        return (yield from read_upload(files[0][1], npcs=npcs))
    check_size(sum(len(content) for _, content in files), MAX_FILE_BYTES)
    read: list[Incoming] = []
    remarks: list[Text] = []
    for name, content in files:
        try:
            read.append((yield from read_upload(content, npcs=npcs)))
            remarks += (msg("“{name}”: {text}", name=name, text=each) for each in read[-1].remarks)
        except InputError as error:
            remarks.append(msg("“{name}” is left out. {reason}", name=name, reason=error.reason))
    if not read:
        raise ProblemsError(remarks)
    return Incoming(
        [saved for each in read for saved in each.documents],
        remarks,
        [row for each in read for row in each.items],
        [batch for each in read for batch in each.batches],
        any(each.roleless for each in read),
        [extras for each in read for extras in each.extras],
    )


def read_upload(content: bytes, *, npcs: bool = False) -> Progress[Incoming]:
    """Read a file. With `npcs`, d2 rows that state no role are NPCs."""
    check_size(len(content), MAX_FILE_BYTES)
    if content.startswith(_WORKBOOKS):
        return (yield from _read_rows(content, npcs))
    if len(content) > MAX_TEXT_LENGTH:
        # Only a save can be this large. As text, it would take up to four times the memory.
        content = content.removeprefix(BOM_UTF8)
        if not _JSON.match(content[:100].decode(errors="replace")):
            check_size(len(content), MAX_TEXT_LENGTH)
        return (yield from _read_save(content))
    return (yield from read_text(_decode(content), npcs=npcs))


def rows_in(content: bytes) -> str | bytes:
    """Give a file of rows as the row readers take it: a workbook as it is, and CSV as text."""
    workbook = content.startswith(_WORKBOOKS)
    check_size(len(content), MAX_FILE_BYTES if workbook else MAX_TEXT_LENGTH)
    return content if workbook else _decode(content)


def _decode(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            msg(
                "This file is not UTF-8 text. From a spreadsheet, save it as “CSV UTF-8”, "
                "or copy its rows and paste them here."
            )
        ) from error


def read_text(text: str, *, npcs: bool = False) -> Progress[Incoming]:
    check_size(len(text), MAX_FILE_BYTES)
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if not text.strip():
        raise InputError(msg("There is nothing to import: it is empty."))
    # No save is a list, so a code after a square bracket is in chat.
    if text.lstrip().startswith("[") and holds_code(text):
        return Incoming(*(yield from gather_codes(text)))
    if _JSON.match(text) or '"touban":' in text[:500]:
        return (yield from _read_save(text))
    if holds_code(text) or _REST_OF_CODE.match(text):
        return Incoming(*(yield from gather_codes(text)))
    return (yield from _read_rows(text, npcs))


def _read_save(content: str | bytes) -> Progress[Incoming]:
    contents = yield from read_contents(content)
    return Incoming(contents.saves, extras=[contents.extras] if contents.extras else [])


def _read_rows(brought: str | bytes, npcs: bool) -> Progress[Incoming]:
    """Read text as rows, and bytes as a workbook."""
    # Imported here, as the tables bring both games with them.
    yield from imported(*(f"touban.saves.rows.{each}" for each in ("d2", "kq", "kq_map")))
    from touban.saves.rows import d2
    from touban.saves.rows.kq_map import holds_map
    from touban.saves.rows.reading import read_rows
    from touban.saves.rows.tables import CHARACTERS, ITEMS

    characters = CHARACTERS | ({"d2_character": d2.NPCS} if npcs else {})
    if isinstance(brought, str) and holds_map(brought):
        raise InputError(msg("This is a KQ map. Open a KQ game, and import it under Map."))
    batches, remarks = yield from read_rows(brought, [*characters.values(), ITEMS])
    kinds = {table: find_kind(id) for id, table in characters.items()}
    rows = [row for batch in batches for row in batch.rows]
    documents = [
        Saved(kinds[row.table], row.value, update=row.onto) for row in rows if row.table in kinds
    ]
    roleless = any(
        d2.ROLE in batch.table.columns and d2.ROLE not in batch.columns for batch in batches
    )
    items = [row for row in rows if row.table is ITEMS]
    return Incoming(documents, remarks, items, batches, roleless)
