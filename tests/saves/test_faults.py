"""Crashes, a full storage, a second tab and damaged records: nothing is lost, or lost silently."""

from itertools import count

import pytest

from tests.saves.support import KIND, Crash, FaultyStorage, hero, hurt, noise, reopen, seen
from touban.errors import InputError
from touban.saves.files import read_file, write_everything
from touban.saves.library import Library
from touban.saves.storage import recovery
from touban.saves.storage.backend import FULL, MemoryStorage, StorageError
from touban.text import msg, verbatim

CHANGES = {
    "commit": lambda document: hurt(document, 99, lines=50),
    "undo": lambda document: document.undo(),
    "redo": lambda document: document.redo(),
    "reset": lambda document: document.reset(hero(99), [verbatim("new")] * 50),
}


@pytest.fixture
def played(document):
    for number in range(1, 14):
        hurt(document, number, lines=7)
    document.undo()
    document.undo()
    return document


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_crash_at_any_write_leaves_the_old_save_or_the_new(storage, played, change):
    before, found = seen(played), []
    for writes in count():
        dying = FaultyStorage(storage.texts)
        dying.writes_left = writes
        document = Library(dying).open(KIND, played.id)
        try:
            change(document)
            break
        except Crash:
            found.append(seen(reopen(dying, played.id)))
    after = seen(document)
    assert found[:2] == [before, before]
    assert all(state in (before, after) for state in found)
    assert seen(reopen(dying, played.id)) == after != before


def test_a_full_storage_keeps_the_last_save_and_the_change_can_be_downloaded(
    storage, library, played
):
    before = seen(played)
    storage.capacity = storage.size + 200
    played.undo()
    played.redo()
    played.commit(hero(notes=noise(18_000)), msg("Write"), [verbatim("long")])
    played.commit(hero(5, notes=noise(18_000)), msg("Lose"))
    assert library.trouble == FULL
    assert seen(reopen(storage, played.id))[:3] == before[:3]
    [saved] = read_file(write_everything(library))
    assert (saved.value, [*saved.log][-1]) == (hero(5, notes=noise(18_000)), verbatim("long"))


def test_waiting_changes_are_saved_once_there_is_room(storage, library, played):
    bulky = library.create(KIND, hero(notes=noise(20_000, seed=1)))
    storage.capacity = storage.size
    played.commit(hero(notes=noise(10_000)), msg("Write"))
    library.delete(KIND, bulky.id)
    assert library.trouble == FULL
    recovery.empty_bin(library)
    assert library.trouble is None
    assert seen(reopen(storage, played.id)) == seen(played)


def test_backups_are_given_up_before_a_save_fails(storage, clock, library, document):
    document.commit(hero(notes=noise(20_000)), msg("Write"))
    clock.now += 600
    document.commit(hero(1, notes=noise(20_000)), msg("Lose"))
    assert recovery.backups(library)
    storage.capacity = storage.size
    added = library.create(KIND, hero(notes=noise(5_000, seed=1)))
    assert (library.trouble, recovery.backups(library)) == (None, [])
    assert reopen(storage, added.id).value == added.value


def test_a_save_that_cannot_fit_costs_no_backup(storage, clock, library, document):
    clock.now += 600
    hurt(document, 1)
    storage.capacity = storage.size
    library.create(KIND, hero(notes=noise(20_000)))
    assert library.trouble == FULL
    assert len(recovery.backups(library)) == 1
    assert reopen(storage, document.id).undo_label == msg("Lose {n}", n=1)


def test_memory_only_is_said_from_the_start():
    assert Library(MemoryStorage(msg("Blocked"))).trouble == msg("Blocked")


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_stale_tab_is_refused_and_shown_the_other_version(storage, played, change):
    other = Library(storage).open(KIND, played.id)
    hurt(other, 50)
    with pytest.raises(StorageError, match="Another tab"):
        change(played)
    assert seen(played) == seen(other) == seen(reopen(storage, played.id))


def test_refresh_takes_up_another_tabs_work(storage, library, document):
    library.entries(KIND)
    other = Library(storage)
    hurt(other.open(KIND, document.id), 50)
    other.create(KIND, hero(name="Mei"))
    library.refresh()
    assert (document.value, len(library.entries(KIND))) == (hero(50), 2)
    other.delete(KIND, document.id)
    library.refresh()
    with pytest.raises(InputError, match="bin"):
        library.open(KIND, document.id)


def test_unsaved_work_that_another_tab_overtakes_goes_to_the_bin(storage, library, document):
    storage.capacity = storage.size
    document.commit(hero(notes=noise(5_000)), msg("Write"), [verbatim("mine")])
    storage.capacity = None
    hurt(Library(storage).open(KIND, document.id), 50)
    library.refresh()
    assert "Another tab" in str(library.trouble)
    assert document.value == reopen(storage, document.id).value == hero(50)
    [mine] = library.entries(KIND, binned=True)
    library.restore(KIND, mine.id)
    assert seen(reopen(storage, mine.id))[:2] == (hero(notes=noise(5_000)), [verbatim("mine")])


DAMAGE = {
    "cut": lambda text: text[:-9],
    "empty": lambda text: "",
    "flipped": lambda text: text[:-20] + text[-20:-12].swapcase() + text[-12:],
    "foreign": lambda text: "\ud83d 不是存檔",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_document_is_set_aside_and_its_backup_opens(
    storage, clock, library, played, damage
):
    before = seen(played)[:2]
    clock.now += 600
    hurt(played, 99)
    library.create(KIND, hero(name="Mei"))
    key = f"head/d2_character/{played.id}"
    storage.texts[key] = broken = damage(storage.texts[key])
    library = Library(storage, clock)
    with pytest.raises(InputError):
        library.open(KIND, played.id)
    assert "damaged" in str(library.trouble)
    assert [entry.title for entry in library.entries(KIND)] == ["Mei"]
    assert [storage.texts[key] for key in recovery.damaged(library)] == [broken]
    assert key in recovery.write_damaged(library)
    recovery.restore_backup(library, recovery.backups(library)[0].key)
    assert seen(reopen(storage, played.id))[:2] == before


@pytest.mark.parametrize("chunk", ["log/{}/0", "log/{}/1", "undo/{}/1", "redo/{}/0"])
def test_a_damaged_chunk_costs_only_its_own_lines(storage, played, chunk):
    storage.texts[chunk.format(f"d2_character/{played.id}")] = "broken"
    library = Library(storage)
    document = library.open(KIND, played.id)
    assert seen(document)[0] == hero(11)
    assert len(recovery.damaged(library)) == 1
    hurt(document, 99)
    assert document.log(1) == [verbatim("99.0")]
    document.undo()
    assert document.value == hero(11)


def test_a_sheet_deleted_in_another_tab_refuses_changes_and_follows_its_return(storage, library):
    document = library.create(KIND, hero())
    other = Library(storage)
    other.delete(KIND, document.id)
    library.refresh()
    with pytest.raises(InputError, match="bin"):
        hurt(document, 1)
    with pytest.raises(InputError, match="bin"):
        library.open(KIND, document.id)
    other.restore(KIND, document.id)
    hurt(other.open(KIND, document.id), 2)
    library.refresh()
    assert document.value == hero(2)


def test_half_a_character_is_refused_by_name_and_odd_whole_ones_are_kept(storage, document):
    with pytest.raises(InputError, match="half of an emoji"):
        document.commit(hero(name="\ud83d"), verbatim("Rename"))
    name = "\0\n🐺\u202e" * 25
    document.commit(hero(name=name), verbatim("Rename"))
    assert Library(storage).entries(KIND)[0].title == name
