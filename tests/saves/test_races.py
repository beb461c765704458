"""Two tabs that write at the same moment, in every sort of way, and a disk that misbehaves."""

import pytest
from msgspec.structs import replace

from tests.saves.finished import read_contents, write_everything, write_parts
from tests.saves.support import KIND, FaultyStorage, hero, hurt, noise, restore, seen
from touban.d2.settings import Settings
from touban.errors import InputError
from touban.saves import files, limits
from touban.saves.kinds.d2_settings import KIND as SETTINGS
from touban.saves.library import Library
from touban.saves.pictures import address_of
from touban.saves.storage import recovery
from touban.text import verbatim

FACE = address_of(b"face")
WRITES = {
    "edit": lambda tab, id: hurt(tab.open(KIND, id), 7, lines=3),
    "undo": lambda tab, id: tab.open(KIND, id).undo(),
    "delete": lambda tab, id: tab.delete(KIND, id),
    "import": lambda tab, id: tab.create(KIND, hero(8), [verbatim("imported")] * 130, id),
    "reset": lambda tab, id: tab.open(KIND, id).reset(hero(9)),
    "restore": lambda tab, _id: restore(tab, recovery.backups(tab)[0]),
}


@pytest.fixture
def played(storage, clock, document):
    hurt(document, 1, lines=50)
    clock.now += 600
    hurt(document, 2, lines=50)
    return document


def versions(storage):
    """List each value that can be opened or brought back, with its log."""
    library = Library(FaultyStorage(storage.texts))
    for entry in library.entries(KIND, binned=True):
        library.restore(KIND, entry.id)
    return [seen(library.open(KIND, entry.id))[:2] for entry in library.entries(KIND)]


@pytest.mark.parametrize("second", WRITES)
@pytest.mark.parametrize("first", WRITES)
def test_a_race_keeps_what_each_tab_alone_would_have_kept(storage, clock, played, first, second):
    wanted = []
    for write in (first, second):
        WRITES[write](Library(alone := FaultyStorage(storage.texts), clock), played.id)
        wanted += versions(alone)
    tabs, storage.held = [Library(storage, clock) for _ in range(2)], []
    for tab, write in zip(tabs, (first, second), strict=True):
        WRITES[write](tab, played.id)
    storage.release()
    kept = versions(storage)
    assert all(each in kept for each in wanted) and all(each in wanted for each in kept)
    assert "Another tab" in str(tabs[1].trouble) and tabs[1].store.saved


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_full_disk_stores_no_part_of_a_write_until_there_is_room(storage, library, played, write):
    before, storage.capacity = dict(storage.texts), storage.size + 100
    write(library, played.id)
    assert storage.texts == before and library.at_risk and "full" in str(library.trouble)
    write(Library(roomy := FaultyStorage(before)), played.id)
    storage.capacity = None
    library.refresh()
    assert sorted(map(str, versions(storage))) == sorted(map(str, versions(roomy)))


def test_a_change_that_waited_while_another_tab_saved_a_file_is_in_no_file(storage, library):
    storage.capacity = 1000
    library.create(KIND, hero(notes=noise(5000)))
    other = Library(storage)
    for _ in range(3):
        other.create(KIND, hero())
    other.mark_exported(other.changes)
    library.refresh()
    assert library.at_risk
    storage.capacity = None
    library.refresh()
    assert Library(storage).unexported


def with_face(library):
    return library.create(KIND, replace(hero(), picture=library.pictures.add(FACE)))


def faces(storage):
    library = Library(FaultyStorage(storage.texts))
    named = [library.open(KIND, entry.id).value.picture for entry in library.entries(KIND)]
    return list(library.pictures.addresses(named).values())


def test_a_save_brought_back_as_the_bin_is_emptied_keeps_its_picture(storage, library):
    library.delete(KIND, id := with_face(library).id)
    library.set_preference(f"of/{KIND.id}/{id}/room", "keys")
    other, storage.held = Library(storage), []
    other.restore(KIND, id)
    recovery.empty_bin(library)
    storage.release()
    assert faces(storage) == [FACE]
    assert other.preference(f"of/{KIND.id}/{id}/room") == "keys"


@pytest.mark.parametrize("order", [1, -1], ids=["used first", "emptied first"])
def test_a_picture_used_again_as_the_bin_is_emptied_is_kept(storage, library, order):
    library.pictures.add(FACE)
    storage.held = []
    for write in (with_face, recovery.empty_bin)[::order]:
        write(Library(storage))
    storage.release()
    assert faces(storage) == [FACE]


def test_emptying_the_bin_spares_what_came_into_it_unseen(storage, library, document):
    assert library.entries(KIND, binned=True) == []
    Library(storage).delete(KIND, document.id)
    recovery.empty_bin(library)
    assert len(library.entries(KIND, binned=True)) == 1


def test_no_picture_is_removed_while_a_backup_cannot_be_read(storage, clock, library):
    document = with_face(library)
    clock.now += 600
    hurt(document, 1)
    document.reset(hero())
    storage.fetch = lambda keys, then: then([None] * len(keys))
    recovery.empty_bin(library)
    assert library.pictures.ids


def test_what_another_tab_erased_is_not_said_to_be_back(storage, library, document):
    library.delete(KIND, document.id)
    recovery.empty_bin(Library(storage))
    with pytest.raises(InputError, match="not saved here"):
        library.restore(KIND, document.id)


def test_the_only_save_of_its_kind_comes_back_from_the_bin_with_its_log_and_steps(library):
    old = library.create(SETTINGS, Settings())
    old.commit(Settings(stance_break=1), verbatim("Change"), [verbatim("line")])
    before = seen(old)
    library.create(SETTINGS, Settings(stance_break=2))
    library.restore(SETTINGS, library.entries(SETTINGS, binned=True)[0].id)
    assert seen(library.open(SETTINGS, SETTINGS.sole_id)) == before


def test_a_damaged_picture_does_not_spoil_the_file_of_everything(storage, library):
    picture = with_face(library).value.picture
    storage.texts[f"bulk/picture/{picture}"] = FACE[:-8]
    later = Library(storage)
    assert len(read_contents(write_everything(later)).saves) == 1
    assert "picture could not be read" in str(later.trouble)
    Library(storage).pictures.add(FACE)
    assert faces(storage) == [FACE]


def test_a_save_whose_pictures_would_overfill_its_file_goes_out_in_two(library, monkeypatch):
    picture = library.pictures.add(address := address_of(noise(4000).encode()))
    library.create(KIND, replace(hero(notes=noise(4000)), picture=picture))
    for module in (files, limits):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 7000)
    one, other = map(read_contents, write_parts(library))
    assert (len(one.saves), other.extras.pictures) == (1, [address])
