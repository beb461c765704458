"""`campaign.xlsx` was calculated and saved by LibreOffice Calc 7.4."""

import io
import re
import zipfile
from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace
from openpyxl import Workbook, load_workbook

from tests.saves.finished import read_upload, write_workbook
from tests.saves.support import plain_ogre
from touban.d2.character import Character, Role
from touban.errors import InputError
from touban.kq.items import Item
from touban.saves.rows import d2, kq
from touban.text import LANGUAGES, translator

CAMPAIGN = (Path(__file__).parent / "campaign.xlsx").read_bytes()


def workbook(*rows, **cells):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def edited(content, pattern, replacement):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)))
    return file.getvalue()


def test_a_workbook_from_a_spreadsheet_program_is_read_as_it_is_shown():
    incoming = read_upload(CAMPAIGN)
    *beasts, mei = (saved.value for saved in incoming.documents)
    assert [
        (each.name, each.role, each.stats.vitality, each.stats.speed, each.weapon.reach_cm)
        for each in beasts
    ] == [
        ("灰狼", Role.NPC, 8, 20, 150),
        ('"Red" Wolf', Role.NPC, 16, 22, 30),
        ("47", Role.PLAYER, 5, 9, 200),
    ]
    assert [each.flies for each in beasts] == [False, True, False]
    assert (mei.character.name, mei.character.build.attributes) == ("梅", (5, 2, 1, 2, 2))
    assert [row.value for row in incoming.items] == [Item("Pipe", weight=125, attack=2)]
    remarks = "\n".join(map(str, incoming.remarks))
    assert "“Read me”: No header row" in remarks
    assert "“Bestiary”: Row 7 is a total" in remarks
    assert "“Old”: It is hidden" in remarks


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_reads_back(language):
    cast = [plain_ogre(), Character("'=1+1", notes="a,\nb"), Character("007")]
    content = write_workbook(d2.CHARACTERS, cast, translator(language))
    assert [saved.value for saved in read_upload(content).documents] == cast


def test_an_export_has_numbers_as_numbers_and_no_formula():
    items = [Item("=1+1", weight=125, hp=-25, note="#N/A"), Item("@a\x07b")]
    content = write_workbook(kq.ITEMS, items, translator("en"))
    sheet = load_workbook(io.BytesIO(content)).active
    assert {cell.data_type for row in sheet.rows for cell in row if cell.value} == {"s", "n"}
    assert (sheet["A2"].value, sheet["D2"].value) == ("=1+1", 1.25)
    assert [row.value for row in read_upload(content).items] == [
        items[0],
        replace(items[1], name="@a b"),
    ]


@pytest.mark.parametrize(
    ("value", "quoted"), [("=B2*2", "=B2*2"), ("#DIV/0!", "#DIV/0!"), (date(2026, 1, 2), "2026-01")]
)
def test_a_cell_with_no_number_is_named_and_not_taken_for_blank(value, quoted):
    with pytest.raises(InputError, match=f"Row 2, Evasion: “{re.escape(quoted)}"):
        read_upload(workbook(["Name", "Speed", "Evasion"], ["A", 1, value]))


SMALL = workbook(["Name", "Speed"], ["A", 1])


def test_wrong_dimensions_and_a_huge_merge_do_no_harm():
    content = edited(SMALL, b'ref="A1:B2"', b'ref="A1:A1"')
    merge = b'</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    assert read_upload(edited(content, b"</sheetData>", merge)).documents[0].title == "A"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (edited(SMALL, b"<sheetData>", b"<sheetData>" + b" " * 11_000_000), "limit is 10 MB"),
        (workbook(["Name", "Speed"], XFD1048576=1), "more than 100000 lines"),
        (workbook(**{f"XFD{row}": 1 for row in range(1, 70)}), "more than 1000000 values"),
        (SMALL[:-200], "damaged"),
        (edited(SMALL, b"</sheetData>", b""), "damaged"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "save it as “.xlsx”"),
        (workbook(), "No header row"),
    ],
    ids=["bomb", "long", "wide", "cut", "broken", "xls", "empty"],
)
def test_a_workbook_that_cannot_be_used_is_refused(content, reason):
    with pytest.raises(InputError, match=reason):
        read_upload(content)
