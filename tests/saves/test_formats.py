"""The documented formats, old files, and every field of every kind."""

import json

import jsonschema
import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from msgspec import inspect
from msgspec.structs import replace

from tests.saves.finished import write_everything
from tests.saves.formats import FIXTURES, KINDS, SCHEMA, examples, schema
from touban.saves.codes import read_code, write_code
from touban.saves.files import read_file, write_file
from touban.saves.kind import find_kind
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)


def test_the_published_schema_is_current():
    published = json.loads(SCHEMA.read_text(encoding="utf-8"))
    assert published == schema(), "run: python -m tests.saves.formats"


@each_kind
def test_a_written_file_follows_the_schema_and_a_wrong_one_does_not(kind):
    validator = jsonschema.Draft202012Validator(schema())
    written = json.loads(write_file(kind, *examples()[kind.id]))
    validator.validate(written)
    written["documents"][0]["value"]["unheard_of"] = 1
    assert not validator.is_valid(written)


@each_kind
def test_a_file_of_every_version_opens(kind):
    for version in range(1, kind.version + 1):
        text = (FIXTURES / f"{kind.id}.v{version}.json").read_text(encoding="utf-8")
        [saved] = read_file(text)
        assert saved.kind is kind
        assert len(saved.log) == len(json.loads(text)["documents"][0].get("log", []))
    assert json.loads(write_file(kind, saved.value, saved.log)) == json.loads(text)


@pytest.mark.parametrize("id", ["d2_character", "d2_settings", "kq_character"])
def test_a_typical_code_fits_one_chat_message(id):
    assert len(write_code(find_kind(id), examples()[id][0])) <= 2000


def anything(shape, within=()):
    """Any value of a saved type, with every field drawn. A kind of field unknown here fails."""
    match shape:
        case inspect.Metadata():
            return anything(shape.type, within)
        case inspect.NoneType():
            return st.none()
        case inspect.BoolType():
            return st.booleans()
        case inspect.IntType():
            low = shape.ge if shape.gt is None else shape.gt + 1
            high = shape.le if shape.lt is None else shape.lt - 1
            return st.integers(-(2**31) if low is None else low, 2**31 if high is None else high)
        case inspect.StrType(pattern=str(pattern)):
            return st.from_regex(pattern, fullmatch=True).map(lambda text: text[: shape.max_length])
        case inspect.StrType():
            return st.text(min_size=shape.min_length or 0, max_size=min(shape.max_length or 6, 6))
        case inspect.BytesType():
            return st.binary(max_size=6)
        case inspect.EnumType():
            return st.sampled_from(shape.cls)
        case inspect.LiteralType():
            return st.sampled_from(shape.values)
        case inspect.UnionType():
            return st.one_of([anything(each, within) for each in shape.types])
        case inspect.TupleType():
            return st.tuples(*(anything(each, within) for each in shape.item_types))
        case inspect.VarTupleType():
            least = shape.min_length or 0
            items = anything(shape.item_type, within)
            if items.is_empty:  # A sheet within a sheet
                return st.just(())
            return st.lists(items, min_size=least, max_size=max(least, 1)).map(tuple)
        case inspect.StructType() if shape.cls in within:
            return st.nothing()
        case inspect.StructType():
            fields = {f.name: anything(f.type, (*within, shape.cls)) for f in shape.fields}
            return st.fixed_dictionaries(fields).map(lambda drawn: _build(shape.cls, drawn))
    raise NotImplementedError(shape)


def _build(cls, fields):
    try:
        return cls(**fields)
    except ValueError:
        reject()


@each_kind
def test_every_field_survives_storage_a_file_and_a_code(kind, monkeypatch):
    # Drawn ids refer to nothing, which is no concern of the formats.
    kind = replace(kind, check=None)
    monkeypatch.setattr(f"touban.saves.kinds.{kind.id}.KIND", kind)

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(
        anything(inspect.type_info(kind.value_type)),
        st.lists(anything(inspect.type_info(kind.event_type)), max_size=2),
    )
    def survives(value, log):
        storage = MemoryStorage()
        id = Library(storage).create(kind, value, log).id
        reopened = Library(storage).open(kind, id)
        assert (reopened.value, reopened.log(2)) == (value, log)
        for text in (write_everything(Library(storage)), write_file(kind, value, log)):
            [saved] = read_file(text)
            assert (saved.value, list(saved.log)) == (value, log)
        assert read_code(write_code(kind, value)) == (kind, value)

    survives()
