"""Crashes, a full storage, a second tab and damaged records: nothing is lost, or lost silently."""

import pytest

from tests.saves.finished import write_everything
from tests.saves.support import KIND, FaultyStorage, hero, hurt, noise, reopen, restore, seen
from touban.errors import InputError
from touban.saves.files import read_file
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
def test_a_change_is_one_transaction_and_counts_as_saved_only_after_it(
    storage, library, played, change
):
    before, storage.held = seen(played), []
    change(played)
    assert (library.store.saved, library.at_risk) == (False, True)
    assert seen(reopen(storage, played.id)) == before != seen(played)
    storage.held.pop()()
    assert (library.store.saved, library.at_risk, storage.held) == (True, False, [])
    assert seen(reopen(storage, played.id)) == seen(played)


def test_changes_made_while_the_disk_is_busy_follow_in_one_transaction(storage, library, document):
    storage.held, before = [], storage.transactions
    for number in range(1, 30):
        hurt(document, number, lines=3)
    storage.held.pop()()
    assert not library.store.saved
    assert reopen(storage, document.id).value == hero(1)
    storage.release()
    assert (library.store.saved, storage.transactions) == (True, before + 2)
    assert seen(reopen(storage, document.id)) == seen(document)


@pytest.mark.parametrize("theirs", [1, 2], ids=["the same change", "another change"])
def test_the_loser_of_a_race_is_told_and_keeps_its_version(
    storage, clock, library, document, theirs
):
    other, storage.held = Library(storage, clock), []
    hurt(other.open(KIND, document.id), theirs)
    hurt(document, 1)
    mine = seen(document)
    storage.release()
    library.refresh()
    assert "Another tab" in str(library.trouble)
    assert seen(document) == seen(other.open(KIND, document.id))
    [binned] = library.entries(KIND, binned=True)
    library.restore(KIND, binned.id)
    assert seen(reopen(storage, binned.id)) == mine


def test_racing_tabs_that_change_different_saves_both_succeed(storage, library, document):
    other, storage.held = Library(storage), []
    theirs = other.create(KIND, hero(2))
    hurt(document, 1)
    storage.release()
    assert [reopen(storage, each.id).value for each in (document, theirs)] == [hero(1), hero(2)]
    assert library.trouble is other.trouble is None


@pytest.mark.parametrize("room", range(0, 12_000, 2_000))
def test_replacing_a_save_makes_both_writes_or_neither(storage, library, document, room):
    document.commit(hero(notes=noise(5_000)), msg("Write"))
    storage.capacity = storage.size + room
    library.create(KIND, hero(7), id=document.id)
    after = Library(FaultyStorage(storage.texts))
    found = (after.open(KIND, document.id).value, len(after.entries(KIND, binned=True)))
    assert found == ((hero(notes=noise(5_000)), 0) if library.trouble else (hero(7), 1))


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
    played.commit(hero(notes=noise(5_000)), msg("Write"))
    library.delete(KIND, bulky.id)
    assert library.trouble == FULL
    recovery.empty_bin(library)
    assert library.trouble is None
    assert seen(reopen(storage, played.id)) == seen(played)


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
    restore(library, recovery.backups(library)[0])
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
