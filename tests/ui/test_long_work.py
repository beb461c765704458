"""Work that outlasts a slice is shown, can be stopped, and loses nothing."""

import json

import pytest

from tests.saves.support import KIND, FaultyStorage, hero
from touban.saves.storage.records import Head, pack, write_record
from touban.text import translator, verbatim
from touban.ui.core import task
from touban.ui.forms.form import Form

HEADER = "Name,Vitality,Physical,Magic,Precision,Perception,Speed\n"
ROWS = HEADER + "".join(f"Wolf {number},8,12,0,14,18,20\n" for number in range(10))


@pytest.fixture
def tab(open_tab, monkeypatch):
    monkeypatch.setattr(task, "_SLICE_SECONDS", -1)  # One step to a slice.
    return open_tab("#/data")


def saved(tab):
    return sorted(entry.title for entry in tab.app.library.entries("d2_character"))


def import_four(tab):
    tab.act("importer.paste", value=ROWS)
    tab.app.act("importer.apply", Form())
    for _ in range(3):
        tab.app.work()


def test_a_stopped_import_keeps_nothing_and_can_be_made_again(tab):
    import_four(tab)
    tab.renderer.changes()
    shown = tab.renderer.shown_html()
    assert 'value="0.4"></progress>' in shown
    assert 'data-do="frame.stop"' in shown
    tab.act("frame.stop")
    assert saved(tab) == [] and not tab.storage.find("head/")
    assert not tab.all("#working")
    assert tab.text("#apply") == "Import 10 saves"
    tab.click("#apply")
    assert saved(tab) == [f"Wolf {number}" for number in range(10)]


def test_an_import_is_one_transaction_however_many_slices_it_takes(tab, open_tab):
    tab = open_tab("#/data", storage := FaultyStorage()).act("importer.paste", value=ROWS)
    before = storage.transactions
    assert len(saved(tab.click("#apply"))) == 10
    assert (storage.transactions - before, tab.app.library.unexported) == (1, 10)


def test_an_import_overwrites_nothing_that_changed_while_it_ran(tab):
    wolf = tab.app.library.create(KIND, hero(name="Wolf 0"))
    tab.act("importer.paste", value=ROWS).act("importer.choose_all", value="replace")
    tab.app.act("importer.apply", Form())
    wolf.commit(hero(3, "Wolf 0"), verbatim("Hurt"))
    assert "try again" in tab.redraw().alert
    assert (saved(tab), wolf.value) == (["Wolf 0"], hero(3, "Wolf 0"))
    assert len(saved(tab.click("#apply"))) == 10
    assert (wolf.value.hp_lost, wolf.value.stats.speed) == (3, 20)


def test_leaving_says_that_the_work_was_not_finished(tab):
    import_four(tab)
    assert "Stopped before the end: Importing" in tab.visit("#/d2").text("#notices")


def test_a_new_paste_takes_the_place_of_one_still_being_read(tab):
    tab.app.act("importer.paste", Form([("value", ROWS)]))
    assert tab.app.task
    tab.act("importer.paste", value=HEADER + "Bear,8,12,0,14,18,20").click("#apply")
    assert saved(tab) == ["Bear"]


def test_a_refusal_found_late_is_shown_beside_the_text(tab):
    tab.act("importer.paste", value=ROWS + "Bear,many,12,0,14,18,20")
    assert "Row 12" in tab.text("#import-problems")


def old_character(tab, lines):
    """Store a character as version 1 did, with a log whose lines are known by their English."""
    line = {"id": "Round {round}", "values": [["round", 1]]}
    records = {
        "head/d2_character/old": write_record(Head(1, "Old", log=lines), pack(b'{"name":"Old"}'))
    }
    for start in range(0, lines, 40):
        chunk = json.dumps(dict.fromkeys(range(start, start + 40), line)).encode()
        records[f"log/d2_character/old/{start // 40}"] = pack(chunk)
    tab.storage.texts |= records
    return records


def test_a_long_old_save_is_migrated_before_its_screen_opens_and_stopping_loses_nothing(tab):
    records = old_character(tab, 1000)
    tab.app.visit("#/d2/sheet/old")
    tab.app.work()
    tab.act("frame.stop")
    assert tab.storage.texts == records
    assert "Old" in tab.visit("#/d2").visit("#/d2/sheet/old").text()
    log = tab.app.screen.document.log(2000)
    assert list(map(translator("zh-Hant"), log)) == ["第 1 輪"] * 1000


def test_a_duplicate_is_stored_whole_or_not_at_all(tab):
    log = [verbatim(str(line)) for line in range(200)]
    id = tab.app.library.create(KIND, hero(), log).id
    tab.visit("#/d2").app.act("duplicate", Form([("id", id)]))
    tab.app.work()
    assert len(saved(tab.act("frame.stop"))) == 1
    entries = tab.act("duplicate", id=id).app.library.entries(KIND)
    assert [tab.app.library.open(KIND, each.id).log(999) for each in entries] == [log, log]
