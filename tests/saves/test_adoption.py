"""What Touban 0.1 left in localStorage. The records were written by that release's own package."""

from functools import partial

import pytest

from tests.saves.support import KIND, OLD_RECORDS, FaultyStorage, fetched, hurt
from touban.saves.kind import find_kind
from touban.saves.library import Library
from touban.saves.storage import recovery
from touban.saves.storage.adoption import adopt
from touban.text import msg, translator

chinese = translator("zh-Hant")


@pytest.fixture
def old():
    return {key.removeprefix("touban/"): text for key, text in OLD_RECORDS.items()}


def start(storage, old):
    library = Library(storage)
    adopt(library, dict(old), old.clear)
    return library


def everything(library):
    entries = partial(library.entries, KIND)
    return entries(), entries(binned=True), recovery.damaged(library), library.changes


def test_every_save_opens_with_its_log_and_steps(storage, old):
    start(storage, old)
    library = Library(FaultyStorage(storage.texts))
    sheet = library.open(KIND, "example")
    assert (sheet.value.hp_lost, sheet.log_length, chinese(*sheet.log(1))) == (20, 45, "20 分鐘前")
    assert chinese(sheet.undo_label) == "已匯入 2 份存檔。"
    sheet.redo()
    assert (sheet.value.hp_lost, sheet.log_length, chinese(*sheet.log(1))) == (43, 60, "43 分鐘前")
    for _ in range(4):
        sheet.undo()
    assert (sheet.value.hp_lost, sheet.log_length, sheet.undo_label) == (0, 0, None)

    fight = library.open(find_kind("d2_encounter"), "fight")
    assert (fight.value.combatants[1].character.hp_lost, fight.log_length) == (40, 10)
    fight.undo()
    assert fight.log_length == 0

    game = library.open(find_kind("kq_game"), "game")
    assert (game.value.round, game.log_length) == (6, 7)
    game.redo()
    assert (game.value.round, game.log_length) == (7, 13)
    game.undo()
    game.undo()
    assert (game.value.round, game.log_length) == (5, 0)

    assert library.open(find_kind("d2_settings"), "table").value.tile_cm == 150
    assert library.open(find_kind("kq_character"), "sheet").stored
    assert library.trouble is None


def test_backups_the_bin_damaged_records_and_preferences_come_too(storage, old):
    library = start(storage, old)
    assert (library.unexported, library.preference("platform")) == (16, "foundry")
    assert "half a rec" in recovery.write_damaged(library)
    listed = recovery.backups(library)
    library.open(KIND, "example").reset(library.open(KIND, "example").value)
    game, *sheets = (fetched(library, each) for each in listed)
    assert (game.value.round, len(game.log)) == (6, 7)
    assert [(each.value.hp_lost, len(each.log)) for each in sheets] == [(20, 45), (12, 30), (5, 15)]
    assert chinese(sheets[1].log[-1]) == "12 分鐘前"
    library.restore(KIND, "gone")
    assert library.open(KIND, "gone").log(9) == [msg("Copied.")]


def test_old_records_stay_until_the_new_ones_are_read_back(storage, old):
    storage.held = []
    start(storage, old)
    assert old
    storage.release()
    assert not old


@pytest.mark.parametrize("fault", ["full", "lost", "memory"])
def test_old_records_stay_and_still_open_if_the_copy_does_not_last(storage, old, fault):
    storage.capacity = 100 if fault == "full" else None
    storage.warning = msg("Blocked") if fault == "memory" else None
    if fault == "lost":
        storage.fetch = lambda keys, then: then([None] * len(keys))
    assert start(storage, old).open(KIND, "example").value.hp_lost == 20
    assert len(old) == len(OLD_RECORDS)


def test_records_that_a_crash_brings_back_are_not_taken_twice(storage, old):
    library = start(storage, dict(old))
    hurt(library.open(KIND, "example"), 99)
    before = everything(library)
    assert everything(start(storage, old)) == before
    assert not old


def test_two_tabs_that_start_together_take_them_once(storage, old):
    storage.held = []
    tabs = [start(storage, dict(old)) for _ in range(2)]
    storage.release()
    assert [len(tab.entries(KIND, binned=True)) for tab in tabs] == [1, 1]
    assert [tab.trouble for tab in tabs] == [None, None]


def test_what_an_old_page_writes_later_is_kept_and_overwrites_nothing(storage, old):
    record = old["backup/d2_character/example/recent1"]
    later = {"head/d2_character/example": record, "head/d2_character/new": record}
    later |= {"preference/platform": "roll20", "unexported": "16"}
    start(storage, old)
    library = start(storage, later)
    assert "older Touban" in str(library.trouble)
    assert [library.open(KIND, id).value.hp_lost for id in ("example", "new")] == [20, 5]
    assert len(library.entries(KIND, binned=True)) == 2
    assert (library.preference("platform"), library.unexported, later) == ("foundry", 32, {})
