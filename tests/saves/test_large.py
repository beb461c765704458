"""A large value is kept a row at a time, and stored as the same JSON as any other."""

import json
import zlib
from base64 import b64decode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.saves.formats import FIXTURES, KINDS, examples
from tests.saves.support import FaultyStorage
from touban.errors import InputError, StaleError
from touban.progress import finish
from touban.saves import body, files, limits
from touban.saves.decoding import encode
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import Library
from touban.saves.storage import records
from touban.text import verbatim

FIGHT = examples()["d2_encounter"][0]
STEP = verbatim("Step")


@pytest.fixture(autouse=True, scope="module")
def all_is_large():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(body, "LARGE", 50)
        patch.setattr(records, "_SLICE", 400)
        yield


def stored(storage, document):
    """Read a value as any release would."""
    return json.loads(zlib.decompress(b64decode(storage.texts[document.key].split("\n")[1])))


def with_notes(fight, place, notes):
    cast = list(fight.combatants)
    one = cast[place := place % len(cast)]
    cast[place] = replace(one, character=replace(one.character, notes=notes))
    return replace(fight, combatants=tuple(cast))


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)
def test_a_file_of_any_version_gives_the_same_value_by_rows_as_whole(kind, storage, library):
    for path in FIXTURES.glob(f"{kind.id}.v*.json"):
        [plain] = json.loads(path.read_bytes())["documents"]
        whole = kind.read_value(encode(plain["value"]), plain["version"])
        [saved] = files.read_file(path.read_bytes())
        document = saved.store(library, "large")
        assert saved.value == whole == kind.read_value(encode(stored(storage, document)))
        assert Library(storage).open(kind, "large").value == whole


CHANGES = st.tuples(st.integers(0, 7), st.sampled_from(["", "},", '傑"},{', "x"]))


@settings(max_examples=30)
@given(st.lists(CHANGES | st.sampled_from(["undo", "redo", "reload", "turn", "drop"]), max_size=15))
def test_history_agrees_with_a_list_of_snapshots(actions):
    storage = FaultyStorage()
    start = replace(FIGHT, active=None, timers=(), openings=())
    document, past, future = Library(storage).create(KIND, start), [start], []
    for action in actions:
        value, cast = document.value, document.value.combatants
        if action == "reload":
            document = Library(storage).open(KIND, document.id)
        elif action == "undo":
            document.undo()
            future += [past.pop()] if past[1:] else []
        elif action == "redo":
            document.redo()
            past += [future.pop()] if future else []
        else:
            casts = {"turn": cast[::-1], "drop": cast[3:] or cast[:1]}
            new = replace(value, combatants=casts[action]) if action in casts else None
            document.commit(new := new or with_notes(value, *action), STEP, [])
            if document.revision > 1 and encode(new) != encode(value):
                past, future = [*past, new], []
        assert document.value == past[-1] == KIND.read_value(encode(stored(storage, document)))


def test_a_change_and_its_undo_read_and_pack_only_the_row_that_changed(library, monkeypatch):
    document, paths, read = library.create(KIND, FIGHT), [], body._Row.read
    monkeypatch.setattr(body._Row, "read", lambda *given: paths.append(given[2]) or read(*given))
    document.commit(with_notes(document.value, 3, "Hurt"), STEP)
    document.undo()
    assert [path.lstrip(".") for path in paths] == ["combatants[3]"] * 2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda fight: with_notes(fight, 3, "x" * 20_001), r"combatants\[3\].character.notes"),
        (lambda fight: replace(fight, combatants=fight.combatants * 63), "greatest length is 500"),
        (lambda fight: replace(fight, active=99), "not in it"),
        (lambda fight: replace(fight, round=-1), "round"),
    ],
)
def test_what_could_not_be_opened_is_neither_stored_nor_imported(library, change, reason):
    document = library.create(KIND, FIGHT)
    with pytest.raises(InputError, match=reason):
        document.commit(change(document.value), STEP)
    with pytest.raises(InputError, match=reason):
        files.read_file(files.write_file(KIND, change(FIGHT)))


def test_an_undo_that_is_overtaken_while_it_pauses_changes_nothing(library):
    document = library.create(KIND, FIGHT)
    document.commit(with_notes(FIGHT, 1, "First"), STEP)
    next(undoing := document.undoing())
    document.commit(later := with_notes(FIGHT, 1, "Second"), STEP)
    with pytest.raises(StaleError):
        finish(undoing)
    assert document.value == later


def test_a_file_may_bring_more_than_a_save_may_grow_to(library, monkeypatch):
    [saved] = files.read_file(files.write_file(KIND, with_notes(FIGHT, 1, "Long")))
    monkeypatch.setattr(limits, "MAX_SAVE_BYTES", 1000)
    document = saved.store(library, "")
    document.commit(with_notes(document.value, 1, "Less"[:1]), STEP)
    with pytest.raises(InputError, match="too large"):
        document.commit(with_notes(document.value, 1, "x" * 5000), STEP)


def test_a_damaged_record_is_set_aside(storage, library):
    key = library.create(KIND, FIGHT, id="large").key
    storage.texts[key] = storage.texts[key][:-8]
    with pytest.raises(InputError, match="not saved here"):
        Library(storage).open(KIND, "large")
    assert storage.find("damaged/")
