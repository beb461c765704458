import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.saves.finished import read_text, read_upload, read_uploads, write_rows
from tests.saves.support import plain_ogre
from touban.d2.character import Character, Role
from touban.d2.gear import Gear, Heft, Shield, Trait, Weapon
from touban.d2.samples.characters import ogre, swordswoman
from touban.d2.size import Size
from touban.d2.stats import Stats
from touban.errors import InputError
from touban.kq.items import Item, ItemKind
from touban.kq.skills import SKILLS
from touban.saves.rows import d2, kq
from touban.text import LANGUAGES, translator

ENGLISH = translator("en")
WOLF = Character(name="灰狼", stats=Stats(vitality=8, speed=20))


def values(text):
    return [saved.value for saved in read_text(text).documents]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Vitality,Speed\n灰狼,8,20",
        "speed\tNAME\t vitality \r\n20\t灰狼\t8\r\n",
        "名稱;血量;速度\r灰狼;８;＋２０",
        "名称，血量，速度\n灰狼，8.0， 20",
        "sep=,\nMy bestiary,,\n\n,,\nName,Vitality,Speed,\n\n灰狼,8,20,,\n,,\n",
        '"Name", "Vitality", "Speed"\n"灰狼", "8", "20"\n"Name", "Vitality", "Speed"',
        "```csv\nName,Vitality,Speed\n灰狼,8,20\n```\n",
        "Name,Vitality,Speed\n灰狼,8,20\n合計：,8,20",
        "| Name | Vitality | Speed |\n|---|:-:|---|\n| 灰狼 | 8 | 20 |",
    ],
)
def test_rows_as_people_write_them(text):
    assert values(text) == [WOLF]


def test_a_no_break_space_is_a_space():
    assert values("Name,Speed\nGrey\N{NO-BREAK SPACE}wolf,1")[0].name == "Grey wolf"


def test_every_d2_column_is_read():
    header = (
        "Name,Role,Vitality,Physical,Magic,Precision,Perception,Speed,Evasion,Size,Flies,Weapon,"
        "Weapon dice,Weapon class,Weapon hands,Reach (m),Traits,Shield,Armor,Magic armour,Notes"
    )
    row = 'Rider,npc,1,2,3,4,5,6,7,2×3,TRUE,Lance,9,HEAVY,2,2.5,spear、piercing,10,11,12,"a,\nb"'
    lance = Weapon("Lance", 9, held=True, hands=2, heft=Heft.HEAVY, reach_cm=250)
    assert values(f"{header}\n{row}") == [
        Character(
            name="Rider",
            role=Role.NPC,
            stats=Stats(1, 2, 3, 4, 5, 6),
            evasion=7,
            size=Size.of(2, 3),
            flies=True,
            weapons=(replace(lance, traits=(Trait.SPEAR, Trait.PIERCING)),),
            shield=Shield(dice=10),
            armour=Gear(dice=11),
            magic_armour=Gear(dice=12),
            notes="a,\nb",
        )
    ]


def test_what_is_left_out_or_assumed_is_said():
    unread, assumed = map(str, read_text("Name,HP,Speed,Size\n灰狼,80,20,1").remarks)
    assert "not read: HP." in unread
    assert "Vitality, Physical, Magic, Precision, Perception." in assumed


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,Speed\n\nA,fast", "Row 3, Speed: “fast” is not a number"),
        ("Name,Speed\nA,", "Row 2, Speed: enter a number"),
        ("Name,Speed\nA,−3", "Row 2, Speed: -3 is outside 0 to"),
        ("Name;Speed\nA;1,250", "Row 2, Speed: “1.250” is not a whole number"),
        ("Item\tWeight\nA\t1,250", "Row 2, Weight: “1,250” could be 1250 or 1.25"),
        ("Item;Weight\nA;1.250", "Row 2, Weight: “1.250” could be 1250 or 1.25"),
        ("Name,Speed,Reach\nA,1,5 ft", "Row 2, Reach (m): “5 ft” is not a number"),
        ("Name,Speed,Reach\n,,cm\nA,1,15", "Row 2, Reach (m): give these in m, not in cm"),
        ("Name,Speed,Role\nA,1,boss", "“boss” is not one of Player character, Special NPC"),
        ("Name,Speed\nLin, the Bold,20", "Row 2 has more cells"),
        ('Name,Speed\n"A,1\nB,2', "Row 2 has a misplaced quotation mark"),
        ("Name,Speed,速度\nA,1,2", "Speed: there are two columns"),
        ("灰狼,8,20", "No header row"),
        ("Name,Speed\n", "no rows"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(text, reason):
    with pytest.raises(InputError) as refusal:
        read_text(text)
    assert reason in str(refusal.value)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_export_reads_back_in_any_language(language):
    cast = [plain_ogre(), WOLF, Character()]
    content = write_rows(d2.CHARACTERS, cast, translator(language))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [saved.value for saved in read_upload(content).documents] == cast


def test_a_row_changes_only_what_it_has_columns_for():
    mine = replace(swordswoman(ENGLISH), hp_lost=9)
    [exported] = read_upload(write_rows(d2.CHARACTERS, [mine], ENGLISH)).documents
    assert exported.over(mine) == mine
    [monster] = read_upload(write_rows(d2.CHARACTERS, [ogre(ENGLISH)], ENGLISH)).documents
    assert monster.over(ogre(ENGLISH)) == ogre(ENGLISH)
    [edited] = read_text("Name,Speed\nLin Shuang,30").documents
    assert edited.over(mine) == replace(mine, stats=replace(mine.stats, speed=30))


@given(st.text("=+-@＝'; \t\n\",a1", max_size=12).map(str.strip))
def test_no_cell_starts_a_formula_and_text_reads_back(text):
    character = Character(name=text, notes=text)
    content = write_rows(d2.CHARACTERS, [character], ENGLISH)
    for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))):
        parts = [part.strip() for cell in row for part in cell.split(";")]
        assert not [part for part in parts if part.startswith(tuple("=+-@＝"))]
    assert read_upload(content).documents[0].value == character


@pytest.mark.parametrize(
    "text",
    [
        "Name,Strength,Agility,Intellect,Vitality,Luck,Skills\n梅,5,2,1,2,2,热血、必中",
        "玩家\t力\t敏\t智\t体\t运\t技能\n梅\t５\t2\t1\t2\t2\t熱血 必中",
    ],
)
def test_a_kq_row_is_a_build(text):
    [sheet] = values(text)
    build = sheet.character.build
    assert (sheet.character.name, build.attributes) == ("梅", (5, 2, 1, 2, 2))
    assert [SKILLS[id].term for id in build.skills] == ["热血", "必中"]


def test_a_kq_row_leaves_a_saved_characters_state_alone():
    [row] = read_text("Name,Luck,Strength\n梅,3,1").documents
    hurt = replace(row.value, character=replace(row.value.character, hp=150), notes="mine")
    assert row.over(hurt) == hurt


@pytest.mark.parametrize("language", LANGUAGES)
def test_kq_exports_read_back_in_any_language(language):
    sheets = values("Name,Strength,Luck,Skills,Grade\n梅,5,2,热血,d5")
    content = write_rows(kq.CHARACTERS, sheets, translator(language))
    assert [saved.value for saved in read_upload(content).documents] == sheets
    items = [
        Item("Pipe", ItemKind.BLUNT, weight=150, attack=2, durability=0, two_handed=True),
        Item("=Bad tea", ItemKind.FOOD, count=3, hp=-25, satiety=100, poisoned=True),
    ]
    content = write_rows(kq.ITEMS, items, translator(language))
    assert b",-0.25," in content
    assert [row.value for row in read_upload(content).items] == items


def test_rows_with_no_name_column_say_so():
    remarks = read_text("Vitality,Physical,Magic,Precision,Perception,Speed\n1,2,3,4,5,6").remarks
    assert [str(each) for each in remarks] == [
        "These have no column, so new rows get defaults: Name."
    ]


@pytest.mark.parametrize(
    ("rows", "encoding"),
    [
        ("名称,速度\n灰狼,20", "gbk"),
        ("名稱,速度\n灰狼,20", "big5"),
        ("Name\tSpeed\nWolf\t20", "utf-16"),
    ],
)
def test_a_spreadsheets_other_encodings_are_refused_with_the_fix(rows, encoding):
    with pytest.raises(InputError, match=r"not UTF-8.*save it as “CSV UTF-8”"):
        read_upload(rows.encode(encoding))


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("Item;Weight\nPipe;1,5", 150),
        ("Item;Weight\nPipe;1,250", 125),
        ("Item;Weight\nPipe;1.5", 150),
        ("Item;Weight\nPipe;1.250,5", 125_050),
        ("Item;Weight\nPipe;1 250,5", 125_050),
        ("Item\tWeight\nPipe\t1,250\nRope\t0,5", 125),
        ('Item,Weight\nPipe,"1,5"', 150),
        ('Item,Weight\nPipe,"1,250"', 125_000),
        ("Item,Weight\nPipe,1.250", 125),
        ("Item,Weight\nPipe,1.5E+00", 150),
        ("Item;Weight\nPipe;1,5E+00", 150),
        ("Item,Weight (kg)\nPipe,１．５ kg", 150),
        ("Item,Weight\n,kg\nPipe,1.5", 150),
        ("物品 Item,重量 (Weight)\nPipe,1.5", 150),
    ],
)
def test_decimals_in_each_way_that_they_are_written(text, weight):
    assert read_text(text).items[0].value == Item("Pipe", weight=weight)


@pytest.mark.parametrize("text", ["Name;Speed\nA;1.200", "Name\tSpeed\nA\t1,200"])
def test_thousands_are_read_where_no_decimal_could_stand(text):
    assert values(text)[0].stats.speed == 1200


@pytest.mark.parametrize("loss", ["-0.5", "(0.5)", "0.5-"])
def test_negatives_in_each_number_format(loss):
    assert read_text(f"Item,HP\nTea,{loss}").items[0].value.hp == -50


def test_a_column_in_another_unit_is_not_read_as_metres():
    incoming = read_text("Name,Speed,Reach (ft),身份\nA,1,10,NPC")
    assert incoming.documents[0].value == Character("A", Role.NPC, stats=Stats(speed=1))
    assert "not read: Reach (ft)" in str(incoming.remarks[0])


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("A,1,2\nB,3,4\nSubtotal,4,6\nC,5,5\n小計,5,5\nTotal,9,11", ["A", "B", "C"]),
        ("A,1,2\nB,3,4\nWolves total,4,6\nC,5,5", ["A", "B", "C"]),
        ("A,1,2\nB,3,4\nTotal,4,", ["A", "B"]),
        ("A,1,2\nB,3,4\nTotal,4,9", ["A", "B", "Total"]),
        ("A,1,2\nB,3,4\n,4,6", ["A", "B"]),
        ("A,1,2\n合計,7,9", ["A", "合計"]),
        ("-,-,points\nForest,,\nA,1,2\nLast checked on Monday", ["A"]),
        ('"Red" Wolf,1,2\n"B, the ""Bold""" ,1,2', ['"Red" Wolf', 'B, the "Bold"']),
    ],
)
def test_only_data_is_read_and_each_other_row_is_named(rows, names):
    incoming = read_text(f"Name,Vitality,Speed\n{rows}")
    assert [saved.title for saved in incoming.documents] == names
    left_out = [each for each in incoming.remarks if "left out" in str(each)]
    assert len(left_out) == len(rows.splitlines()) - len(names)


def test_the_total_weight_of_a_pack_is_no_item():
    items = read_text("Item,Weight,Quantity\nA,1.5,2\nB,1,3\nTotal,6,").items
    assert [row.value.name for row in items] == ["A", "B"]


def test_every_bad_cell_is_listed_at_once():
    with pytest.raises(InputError) as refusal:
        read_text("Name,Vitality,Speed\nA,x,y\nB,1,2\n" + "C,1,z\n" * 20)
    places = [str(problem).partition(":")[0] for problem in refusal.value.problems]
    assert places == ["Row 2, Vitality", *(f"Row {row}, Speed" for row in (2, *range(4, 24)))]
    assert str(refusal.value).endswith("and 12 more")


def test_several_files_are_one_import_and_a_bad_one_is_named():
    files = [("a.csv", b"Name,Speed\nA,1"), ("b.csv", b"\xff"), ("c.csv", b"Name,Speed\nC,1")]
    incoming = read_uploads(files)
    assert [saved.title for saved in incoming.documents] == ["A", "C"]
    assert str(incoming.remarks[1]).startswith("“b.csv” is left out. This file is not UTF-8")
