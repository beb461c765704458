from typing import Annotated

import pytest
from msgspec import Meta, Struct, ValidationError, convert, structs, to_builtins

from touban.d2.character import Character
from touban.d2.gear import Weapon
from touban.d2.size import SIZE_NOTATION, Size
from touban.errors import FieldError
from touban.fields import Field, shape_at
from touban.kq.game.registry import ROWS
from touban.saves.rows.columns import numeric_columns
from touban.saves.rows.tables import CHARACTERS, ITEMS
from touban.text import verbatim
from touban.ui.kq.asking.questions import QUESTIONS

Short = Annotated[str, Meta(max_length=3)]


class Sample(Struct, frozen=True):
    depth: Annotated[int, Meta(ge=-50, lt=200)] | None = None
    name: Short = ""
    lines: Annotated[tuple[Short, ...], Meta(max_length=2)] = ()


def field(path, **more):
    return Field(path, verbatim("It"), **more)


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [("depth", "1,99", 199), ("depth", " ", None), ("lines", "a\n\n b", ("a", "b"))],
)
def test_a_field_reads_what_its_type_holds(path, text, value):
    assert field(path, parts=100).read(Sample, text) == value


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("depth", "2", "outside -0.5 to 1.99"),
        ("depth", "0.005", "steps of 0.01"),
        ("name", "abcd", "at most 3 characters"),
        ("lines", "a\nb\nc", "at most 2 lines"),
        ("lines", "abcd", "at most 3 characters"),
    ],
)
def test_a_field_refuses_what_its_type_does_not(path, text, reason):
    with pytest.raises(FieldError, match=f"It: .*{reason}"):
        field(path, parts=100).read(Sample, text)


@pytest.mark.parametrize("path", ["dice", "hands", "grams", "reach_cm", "breaks"])
def test_a_fields_bounds_are_exactly_those_that_a_save_takes(path):
    low, high = field(path).bounds(Weapon)
    for inside, outside in ((low, low - 1), (high, high + 1)):
        assert field(path).get(convert({path: inside}, Weapon)) == inside
        with pytest.raises(ValidationError):
            convert({path: outside}, Weapon)


def test_a_new_size_keeps_an_overruled_class():
    size = field("size", notation=SIZE_NOTATION)
    before = Character(size=structs.replace(Size.of(1, 1), counts_as=3))
    after = size.put(before, size.read(Character, "2x2"))
    assert after.size == structs.replace(Size.of(2, 2), counts_as=3)


@pytest.mark.parametrize("table", [*CHARACTERS.values(), ITEMS], ids=["d2", "kq", "items"])
def test_the_largest_number_of_each_column_can_be_saved(table):
    for column in numeric_columns(table):
        _, high = column.bounds(table.record)
        value = table.gather(column.put(table.spread(table.blank), high))
        assert convert(to_builtins(value), type(value)) == value


def test_all_that_is_typed_into_a_command_is_bounded_by_its_type():
    typed = [
        (row.command, path)
        for name, row in ROWS.items()
        for path in row.command.__struct_fields__
        if (question := QUESTIONS.get(f"{name}.{path}") or QUESTIONS.get(path))
        and not question.chooser
    ]
    shapes = {each: shape_at(*each) for each in typed}
    assert [
        each
        for each, shape in shapes.items()
        if shape.type is not bool and shape.high is shape.longest is None
    ] == []


def test_a_bound_of_the_moment_refuses_a_number_and_stops_a_change():
    dice = field("dice", tally=True).up_to(12)
    assert [dice.read_over(Weapon, text, 5) for text in ("12", "+99", "-99")] == [12, 12, 0]
    with pytest.raises(FieldError, match="outside 0 to 12"):
        dice.read_over(Weapon, "13", 5)


def test_a_rough_field_drops_what_it_cannot_store():
    assert field("dice", rough=True).read(Weapon, "12.9") == 12
    assert field("reach_cm", parts=100, rough=True).read(Weapon, "1/3") == 33
