"""What e55817d left in five browsers, and the codes that it wrote, all from its own package.

Each test runs again as if every kind had a further version, whose migration leaves a mark.
"""

import json
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import force_setattr

from tests.link.relay import Relay
from tests.saves.formats import KINDS
from tests.saves.support import FaultyStorage, fetched
from touban.saves.codes import read_code
from touban.saves.kind import Migration, find_kind
from touban.saves.pictures import address_of
from touban.saves.storage import recovery
from touban.ui.kq.sheet import live_seat
from touban.ui.kq.table.live import releasing

RELEASED = json.loads((Path(__file__).parents[1] / "saves/browsers.v2.json").read_bytes())
CODES = RELEASED["codes"]
MARK = " II"
MARKED = {
    "d2_character": "notes",
    "d2_encounter": "notes",
    "kq_character": "game",
    "kq_game": "name",
}


class Next:
    def __init__(self, mark):
        self.mark, self.lines = mark, Counter()

    def migration(self, kind):
        def value(plain):
            if name := MARKED.get(kind.id):
                plain[name] = plain.get(name, "") + self.mark

        return Migration(value, lambda _line: self.lines.update([kind.id]))


@pytest.fixture(params=["", MARK], ids=["today", "a version later"])
def later(request):
    later, before = Next(request.param), [kind.migrations for kind in KINDS]
    for kind in KINDS if later.mark else ():
        force_setattr(kind, "migrations", (*kind.migrations, later.migration(kind)))
    for module in (live_seat, releasing):
        module._decoded.cache_clear()
    yield later
    for kind, migrations in zip(KINDS, before, strict=True):
        force_setattr(kind, "migrations", migrations)


@pytest.fixture
def resume(open_tab, later):
    relay = Relay()

    def resumed(name):
        profile = RELEASED["profiles"][name]
        storage, session = FaultyStorage(profile["indexedDB"]), dict(profile["sessionStorage"])
        tab = open_tab(profile["address"], storage, session=session, relay=relay)
        assert not tab.alert and not recovery.damaged(tab.app.library)
        return tab

    return resumed


def test_a_fight_opens_with_its_log_steps_picture_and_typed_total(resume, later):
    gm = resume("d2_gm")
    fight = gm.app.screen.document
    assert gm.one(".steps input")["value"] == "20"
    assert list(gm.host.pictures.values()) == [address_of(b"a goblin's face")]
    seen = []
    for step in (fight.redo, *[fight.undo] * 3):
        step()
        seen.append((fight.value.active, fight.value.get(2).character.hp, len([*fight.events()])))
        assert fight.value.notes.count(MARK) == bool(later.mark)
    assert seen == [(3, 20, 12), (2, 20, 11), (1, 22, 8), (1, 40, 0)]
    assert not later.mark or later.lines["d2_encounter"] >= 12


def test_a_game_opens_with_its_log_steps_and_waiting_command(resume, later):
    gm = resume("kq_gm")
    game = gm.app.screen.document
    assert gm.one(".resolver input")["value"] == "23" and "A bell rings." in gm.text()
    assert "Never mind." in gm.click("#redo").text()
    while game.undo_label:
        game.undo()
        assert game.value.name == "Case" + later.mark
    assert (game.value.players[0].character.hp, game.log_length) == (1000, 0)


def test_the_other_kinds_and_the_bin_open(resume, later):
    library = resume("d2_gm").app.library
    sheet = library.open(find_kind("d2_character"), "bai")
    assert (sheet.value.notes, sheet.value.hp, sheet.log_length) == (later.mark, 77, 1)
    sheet.undo()
    assert (sheet.value.notes, sheet.value.hp) == (later.mark, 80)
    assert library.open(find_kind("d2_settings"), "table").value.tile_cm == 150
    assert library.open(find_kind("d2_party"), "party").value.members[0].character.hp == 80
    library.restore(sheet.kind, "gone")
    gone = library.open(sheet.kind, "gone")
    assert (gone.value.notes, *map(str, gone.events())) == (later.mark, "Copied.")


def test_a_backup_opens_with_its_own_log(resume, later):
    library = resume("d2_gm").app.library
    [backup] = (each for each in recovery.backups(library) if each.key.endswith("recent0"))
    later.lines.clear()
    saved = fetched(library, backup)
    assert (saved.value.active, len(saved.log)) == (1, 8)
    assert not later.mark or (saved.value.notes.endswith(MARK), later.lines.total()) == (True, 8)


def test_a_d2_seat_shows_its_last_view_and_its_link_still_works(resume, later):
    phone = resume("d2_seat")
    assert phone.text("h1") == "Lin Shuang" and "Goblin 1" in phone.text("#turn")
    assert phone.app.screen.fight.table.fight.notes.count(MARK) == bool(later.mark)
    gm = resume("d2_gm")
    gm.host.relay.flush(gm, phone)
    gm.click("#next-turn").host.relay.flush(gm, phone)
    assert "Goblin archer" in phone.text("#turn")


def test_a_kq_seat_keeps_its_release_and_its_waiting_orders_arrive(resume, later):
    phone = resume("kq_seat")
    assert phone.app.screen.seen.news.sheet.game == "Case" + later.mark
    gm = resume("kq_gm")
    gm.app.library.shelf.clock = lambda: 2000
    for _ in range(3):
        gm.host.relay.beat(gm, phone)
    game = gm.app.screen.document.value
    assert [step.action for step in game.order_of(game.players[1].id).steps] == ["hide"]
    assert not phone.app.screen.visiting.visit.waiting and "A bell rings." in phone.text()
    assert phone.app.screen.seen.news.sheet.game == "Case" + later.mark


def test_a_d2_update_reaches_a_sheet(resume):
    sheet = resume("d2_gm").visit("#/d2/sheet/bai").paste(CODES["d2_update"])
    assert sheet.one("#hp")["data-hp"] == "69"


@pytest.mark.parametrize("later", [""], indirect=True)
def test_a_kq_update_reaches_a_sheet(resume):
    sheet = resume("kq_player").paste(CODES["kq_update"])
    assert sheet.app.screen.document.value.character.hp == 700 and "Night falls." in sheet.text()


def test_share_codes_and_orders_are_read(resume, later):
    assert read_code(CODES["d2_character"])[1].notes == later.mark
    game = resume("kq_gm").click("#tab-orders").paste(CODES["kq_orders"]).app.screen.document.value
    order = game.order_of(game.players[0].id)
    assert (order.text, order.steps[0].action) == ("Look under the bed.", "search")
