from msgspec.structs import replace

from tests.saves.support import KIND, fetched, hero, hurt, reopen, restore, seen
from touban.d2.settings import Settings
from touban.saves.kinds.d2_settings import KIND as SETTINGS
from touban.saves.pictures import address_of
from touban.saves.storage import recovery
from touban.text import msg


def test_backups_rotate_and_a_long_evening_leaves_earlier_days_alone(clock, library, document):
    days, evening = [], []
    for number in range(1, 13):
        (days if number <= 5 else evening).append(clock.now)
        clock.now += 86_400 if number <= 5 else 600
        hurt(document, number)
        hurt(document, 100 + number)
    kept = [backup.changed for backup in recovery.backups(library)]
    assert kept == (days[-3:] + evening[-3:])[::-1]


def test_restoring_a_backup_puts_the_present_version_in_the_bin(storage, clock, library, document):
    hurt(document, 1)
    earlier = seen(document)[:2]
    clock.now += 600
    hurt(document, 2)
    later = seen(document)[:2]
    restore(library, recovery.backups(library)[0])
    assert seen(library.open(KIND, document.id))[:2] == earlier
    [binned] = library.entries(KIND, binned=True)
    library.restore(KIND, binned.id)
    assert seen(reopen(storage, binned.id))[:2] == later


def test_a_backup_keeps_its_own_log_when_lines_are_undone_and_replaced(clock, library, document):
    for damage in (1, 2, 3):
        hurt(document, damage)
    clock.now += 600
    document.undo()
    document.undo()
    hurt(document, 5)
    hurt(document, 6)
    restore(library, recovery.backups(library)[0])
    restored = library.open(KIND, document.id)
    assert (restored.value, list(map(str, restored.log(9)))) == (hero(3), ["1.0", "2.0", "3.0"])


def test_looking_at_backups_and_restoring_them_destroys_none(storage, clock, library, document):
    for damage in (1, 2, 3):
        clock.now += 600
        hurt(document, damage)
    clock.now += 600
    kept, before = recovery.backups(library), dict(storage.texts)
    assert [fetched(library, each).value for each in kept] == [hero(2), hero(1), hero()]
    assert storage.texts == before
    restore(library, kept[0])
    assert recovery.backups(library) == kept


def test_a_deleted_document_comes_back_with_its_log_and_steps(storage, library, document):
    hurt(document, 1)
    before = seen(document)
    library.delete(KIND, document.id)
    assert library.entries(KIND) == []
    library.restore(KIND, document.id)
    assert seen(reopen(storage, document.id)) == before


def test_playing_a_deleted_example_again_leaves_the_old_one_in_the_bin(storage, library):
    hurt(library.open(KIND, "example", hero), 1)
    before = seen(library.open(KIND, "example"))
    library.delete(KIND, "example")
    example = library.open(KIND, "example", hero)
    assert seen(example) == (hero(), [], None, None)
    hurt(example, 2)
    [binned] = library.entries(KIND, binned=True)
    library.restore(KIND, binned.id)
    assert seen(reopen(storage, binned.id)) == before
    assert reopen(storage, "example").value == hero(2)


def test_settings_from_the_bin_swap_places_with_those_in_use(library):
    library.create(SETTINGS, Settings(stance_break=1))
    library.create(SETTINGS, Settings(stance_break=2))
    library.restore(SETTINGS, library.entries(SETTINGS, binned=True)[0].id)
    assert library.open(SETTINGS, SETTINGS.sole_id).value.stance_break == 1
    assert len(library.entries(SETTINGS)) == len(library.entries(SETTINGS, binned=True)) == 1


def test_emptying_the_bin_frees_every_key_and_spares_the_rest(storage, clock, library, document):
    kept = set(storage.texts)
    doomed = library.create(KIND, hero())
    clock.now += 600
    hurt(doomed, 1)
    library.delete(KIND, doomed.id)
    recovery.empty_bin(library)
    assert set(storage.texts) == kept


def test_emptying_the_bin_removes_only_the_pictures_that_nothing_can_bring_back(
    storage, clock, library
):
    shown, undoable, redoable, backed_up, binned, shared, stray = (
        library.pictures.add(address_of(bytes([n]))) for n in range(7)
    )

    def with_faces(first, *later):
        document = library.create(KIND, replace(hero(), picture=first))
        for picture in later:
            document.commit(replace(hero(), picture=picture), msg("Import"))
        return document

    with_faces(undoable, shown)
    with_faces(shared, redoable).undo()
    old = with_faces(backed_up)
    clock.now += 600
    hurt(old, 1)
    old.reset(hero())
    library.delete(KIND, with_faces(binned, shared).id)
    recovery.empty_bin(library)

    assert set(library.pictures.ids) == {shown, undoable, redoable, backed_up, shared}
    assert not [key for key in storage.texts if binned in key or stray in key]
    assert sum("data:image" in text for text in storage.texts.values()) == 5
