"""Whatever Touban writes must open again, however long the game has run."""

import base64
import json
import tracemalloc
import zlib

import pytest
from msgspec.structs import replace

from tests.saves.finished import preview, read_upload, write_everything
from tests.saves.formats import examples
from tests.saves.support import KIND, FaultyStorage, hero, hurt, restore, seen
from touban.errors import InputError
from touban.saves import importing
from touban.saves.files import read_file, write_file
from touban.saves.kind import Migration
from touban.saves.kinds.kq_game import KIND as GAME
from touban.saves.library import Library
from touban.saves.storage import recovery
from touban.text import verbatim


def block_of(data):
    """The format as docs/saves.md states it."""
    return base64.b64encode(zlib.compress(data)).decode()


def file_of(*blocks, **more):
    document = {"kind": "d2_character", "version": 1, "value": {}, "packed_log": blocks} | more
    return json.dumps({"touban": 1, "documents": [document]})


def test_a_log_that_fills_the_storage_goes_out_and_comes_back(storage, library):
    game, events = examples()["kq_game"]
    log = [replace(events[number % len(events)], number=number) for number in range(60_000)]
    library.create(GAME, game, log)
    for file in (write_everything(library), write_file(GAME, game, log)):
        assert len(file) < 1.2 * storage.size
        [saved] = read_upload(file.encode()).documents
        assert all(read == written for read, written in zip(saved.log, log, strict=True))


def test_a_preview_keeps_no_decoded_log():
    game, events = examples()["kq_game"]
    file = write_file(GAME, game, events * 1000)
    tracemalloc.start()
    read_file(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_undone_and_replaced_lines_stay_out_of_the_file(library, document):
    hurt(document, 1, lines=7)
    document.reset(hero(), [verbatim("new")])
    hurt(document, 2, lines=90)
    hurt(document, 3, lines=5)
    document.undo()
    other = Library(FaultyStorage())
    assert write_everything(library) == write_everything(library)
    [saved] = read_file(write_everything(library))
    lines = [str(line) for line in importing.add(other, saved).log(999)]
    assert lines == ["new", *(f"2.{line}" for line in range(90))]
    assert preview(library, [saved])[0].identical


def test_the_documented_blocks_are_read_and_migrated(monkeypatch):
    file = file_of(block_of(b'{"0":{"id":"a"}}'), block_of(b'{"1":{"id":"b"},"2":{"id":"c"}}'))
    assert [line.id for line in read_file(file)[0].log] == ["a", "b", "c"]
    shout = Migration(lambda _value: None, lambda line: line.update(id=line["id"].upper()))
    newer = replace(KIND, migrations=(shout,))
    monkeypatch.setattr("touban.saves.kinds.d2_character.KIND", newer)
    assert [line.id for line in read_file(file)[0].log] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("blocks", "more", "reason"),
    [
        ([block_of(b"{}")[:-4]], {}, "cut off or changed"),
        (["骰"], {}, "cut off or changed"),
        ([block_of(b'{"0":{}}')], {}, "“id” is missing"),
        ([block_of(b'{"0":' + b"[" * 9999)], {}, "100 levels"),
        ([block_of(b"{}")], {"log": [{"id": "a"}]}, "only one of"),
        ([block_of(b" " * 6_000_000)], {}, "5 MB"),
        ([block_of(b"{}" + b" " * 4_000_000)] * 99, {}, "150 MB"),
    ],
    ids=range(7),
)
def test_bad_blocks_are_refused_in_little_memory(blocks, more, reason):
    file = file_of(*blocks, **more)
    tracemalloc.start()
    with pytest.raises(InputError, match=reason):
        read_file(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_large_file_is_never_copied_whole():
    content = write_file(KIND, hero(name="🐺\\\\")).encode() + b" " * 30_000_000
    tracemalloc.start()
    [saved] = read_upload(content).documents
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert saved.title == "🐺\\\\"
    assert peak < 3_000_000


def test_escapes_are_followed_through_a_large_file():
    notes = '"[\\' * 600
    document = {"kind": "d2_character", "version": 1, "value": {"notes": notes}}
    text = json.dumps({"touban": 1, "documents": [document] * 200})
    for indent in range(5):
        assert read_file(" " * indent + text)[-1].value.notes == notes


def test_trying_one_backup_does_not_cost_another_its_log(library, document, clock):
    states = []
    for step in (1, 2, 3):
        hurt(document, step, lines=100)
        states.append(seen(document)[:2])
        clock.now += 600
    newer, older = recovery.backups(library)[:2]
    restore(library, older)
    assert seen(library.open(KIND, document.id))[:2] == states[0]
    restore(library, newer)
    assert seen(library.open(KIND, document.id))[:2] == states[1]
