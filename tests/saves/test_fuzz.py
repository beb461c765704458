"""Whatever comes in gives a result that can be saved, or one of our own refusals."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.saves.finished import read_text, read_upload, write_everything
from tests.saves.formats import FIXTURES
from tests.saves.support import KIND, FaultyStorage, hero, hurt, seen
from tests.saves.test_codes import CODE, code_of
from touban.errors import ToubanError
from touban.saves import importing
from touban.saves.library import Library
from touban.saves.rows.tables import CHARACTERS, ITEMS
from touban.saves.storage import recovery

FILES = [path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("*.json"))]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(0, 9) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
ANY_TEXT = st.text(st.characters(exclude_categories=()))
CELLS = ANY_TEXT | st.sampled_from(
    ["", "1", "5", "-1", "2x3", "1/3", "²", '"', "是", "热血", "gun"]
)


def take(read, brought):
    try:
        documents = read(brought).documents
    except ToubanError as refusal:
        assert str(refusal.reason)
        return
    library = Library(FaultyStorage())
    for saved in documents:
        assert importing.add(library, saved).value == saved.value


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@settings(max_examples=300)
@given(st.sampled_from(FILES), st.data())
def test_a_file_or_code_with_one_value_changed(text, data):
    file = json.loads(text)
    document = file["documents"][0]
    node, key = data.draw(st.sampled_from(list(places(file))))
    node[key] = data.draw(VALUES)
    take(read_text, json.dumps(file))
    sent = [document["kind"], document["version"], document["value"]]
    take(read_text, code_of(json.dumps(sent).encode()))


@given(st.sampled_from([*FILES, CODE]), st.integers(0, 400), st.integers(0, 9), ANY_TEXT)
def test_a_file_or_code_with_text_spliced_in(text, start, length, splice):
    take(read_text, text[:start] + splice + text[start + length :])


@given(st.binary())
def test_any_bytes(content):
    take(read_upload, content)
    take(read_text, code_of(content))


@settings(max_examples=300)
@given(st.sampled_from([*CHARACTERS.values(), ITEMS]), st.sampled_from(",;\t"), st.data())
def test_any_cells_under_a_real_header(table, separator, data):
    columns = data.draw(st.lists(st.sampled_from(table.columns), min_size=2, max_size=4))
    rows = data.draw(st.lists(st.lists(CELLS, max_size=len(columns)), min_size=1, max_size=2))
    header = [str(column.label) for column in columns]
    take(read_text, "\n".join(map(separator.join, [header, *rows])))


@given(st.data(), ANY_TEXT, st.integers(0, 80))
def test_any_stored_record_overwritten(data, text, kept):
    storage = FaultyStorage()
    document = Library(storage, iter(range(0, 10_000, 600)).__next__).create(KIND, hero(), id="a")
    hurt(document, 1)
    hurt(document, 2)
    document.undo()
    key = data.draw(st.sampled_from(sorted(storage.texts)))
    storage.texts[key] = storage.texts[key][:kept] + text
    library = Library(storage)
    assert all(backup.id == "a" for backup in recovery.backups(library))
    document = library.open(KIND, "a", hero)
    assert seen(document)[0] in (hero(), hero(1))
    hurt(document, 3)
    assert read_text(write_everything(library)).documents[0].value == hero(3)
