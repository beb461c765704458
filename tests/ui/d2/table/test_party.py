"""A party that lasts from fight to fight, the starter monsters, the recap and the outlook."""

import pytest
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.samples.characters import swordswoman
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Stats
from touban.saves.codes import write_code
from touban.saves.kinds.d2_character import KIND
from touban.text import translator
from touban.ui.forms.form import Form

KAI, MEI = Character("阿凱", stats=Stats(vitality=10)), Character("Mei", id="m1")


def codes(*characters):
    return "\n".join(write_code(KIND, each) for each in characters)


def roster(gm):
    return {each["data-who"]: int(each["data-hp"]) for each in gm.all("[data-hp][data-who]")}


def new_fight(gm):
    gm.visit("#/d2/table")
    return gm.press("#new")


def here(gm):
    return str(gm.app.address)


def party(gm):
    back = here(gm)
    found = roster(gm.visit("#/d2/table/party"))
    gm.visit(back)
    return found


def begin(gm):
    return gm.press("#ready", "#start").resolve()


@pytest.fixture
def host(newcomer):
    newcomer.press("#new").click("#paste-cast", pasted=codes(KAI, MEI))
    return newcomer


@pytest.mark.parametrize("started", [False, True])
def test_a_later_code_updates_its_player_in_place(host, started):
    if started:
        begin(host).press("#tab-add")
    stronger = replace(KAI, stats=Stats(vitality=12), id="k1")
    host.click("#paste-cast", pasted=codes(KAI, stronger, replace(MEI, name="Mei Ling")))
    assert roster(host) == party(host) == {"阿凱": 120, "Mei Ling": 50}
    assert roster(host.press("#undo")) == party(host) == {"阿凱": 100, "Mei": 50}


def test_two_players_of_one_name_stay_two(host):
    other = replace(MEI, id="m2")
    host.click("#paste-cast", pasted=codes(other))
    host.click("#paste-cast", pasted=codes(replace(other, hp_lost=7)))
    assert roster(host) == party(host) == {"阿凱": 100, "Mei": 50, "Mei 2": 43}


def test_a_row_changes_its_own_columns_and_leaves_the_wounds(host):
    host.open("阿凱").set("#hp", 70).press("#tab-add").set("[name=side]", "party")
    host.click("#paste-cast", pasted="name,vitality,physical,speed\n阿凱,11,5,9")
    assert roster(host) == {"阿凱": 80, "Mei": 50}


def test_wounds_go_on_to_the_next_fight_with_no_step(host):
    begin(host).open("阿凱").set("#hp", 61).set("#hp", 9).press("#undo")
    assert roster(new_fight(host)) == {"阿凱": 61, "Mei": 50}
    assert host["阿凱"].character.move_roll == 0


def test_a_fight_prepared_earlier_catches_up_and_undoing_that_heals_nobody(host):
    first, second = here(host), here(new_fight(host))
    host.visit(first)
    begin(host).open("阿凱").set("#hp", 61).visit(second)
    assert roster(host)["阿凱"] == 61
    assert roster(host.press("#undo"))["阿凱"] == 100
    assert party(host)["阿凱"] == 61


def test_an_old_fight_stays_as_it_ended_and_no_longer_speaks_for_the_party(host):
    old = here(host)
    begin(host).open("阿凱").set("#hp", 61).press("#tab-fight", "#panel [data-do=end]")
    new_fight(host).press("#rest").visit(old)
    assert roster(host)["阿凱"] == 61
    host.open("阿凱").set("#hp", 5).press("#undo", "#undo", "#undo")
    assert party(host)["阿凱"] == 100


def test_a_member_updated_during_a_fight_still_leaves_with_its_wounds(host):
    fight = here(begin(host))
    host.visit("#/d2/table/party").paste(codes(replace(KAI, stats=Stats(vitality=12)))).visit(fight)
    host.open("阿凱").set("#hp", 61).press("#tab-fight", "#panel [data-do=end]")
    assert party(host)["阿凱"] == 120 - 39


def test_one_click_rests_all_but_the_dead(host):
    host.open("阿凱").set("#hp", 61).set("#left-magic", 0)
    host.open("Mei").set("#hp", 20)
    for _ in range(5):
        host.click("#add-condition", condition="fatigue")
    host.press("#tab-add", "#rest")
    assert roster(host) == party(host) == {"阿凱": 100, "Mei": 20}
    assert not host["阿凱"].character.spent
    assert roster(new_fight(host)) == {"阿凱": 100}


def test_a_rest_and_a_recap_reach_the_players_sheets(host, open_tab):
    sheet = open_tab("#/d2")
    sheet.visit(f"#/d2/sheet/{sheet.app.library.create(KIND, KAI).id}")
    begin(host).open("阿凱").set("#hp", 61).press("#tab-fight", "#panel [data-do=end]")
    assert sheet.paste(host.press("#copy-recap").host.clipboard).one("[data-hp]")["data-hp"] == "61"
    assert sheet.paste(host.press("#rest").host.clipboard).one("[data-hp]")["data-hp"] == "100"


def test_a_member_can_sit_out_come_back_and_leave(host):
    host.open("Mei").press("[data-do='opened.remove']", "#tab-add", "#add-absent")
    assert list(roster(host)) == ["阿凱", "Mei"]
    host.visit("#/d2/table/party").click("[data-do=dismiss][data-who=Mei]")
    assert list(roster(new_fight(host))) == ["阿凱"]


def test_a_saved_sheet_of_a_member_brings_its_numbers_and_no_double(host):
    sheet = host.app.library.create(KIND, replace(KAI, stats=Stats(vitality=12)))
    host.open("阿凱").set("#hp", 90).press("#tab-add", f"#add-{sheet.id}")
    assert roster(host) == {"阿凱": 110, "Mei": 50}


def test_the_example_leaves_the_party_alone(newcomer):
    newcomer.visit("#/d2/table/party").paste(codes(swordswoman(translator("en"))))
    newcomer.visit("#/d2/table/example")
    newcomer.open("Lin Shuang").set("#hp", 3).press("#tab-fight", "#panel [data-do=end]")
    assert party(newcomer) == {"Lin Shuang": 120}


def test_a_quick_npc_can_be_kept(host):
    host.click("#quick-npc", npc="Wolf", keep="on").click("#quick-npc", npc="Rat")
    assert [each.get_text() for each in host.visit("#/d2/table").all("#bestiary a")] == ["Wolf"]


def test_a_prepared_party_and_five_monsters_reach_the_first_turn_in_ten_clicks(host):
    host.visit("#/d2/table")
    before = host.app.actions
    monsters = [f"#starter-{id}" for id in ("rat", "hound", "bandit", "witch", "wyrm")]
    begin(host.press("#new", *monsters))
    assert (host.encounter.round, len(roster(host))) == (1, 7)
    assert host.app.actions - before <= 10


@pytest.mark.parametrize(
    ("language", "ours"), [("en", "Touban"), ("zh-Hant", "骰伴"), ("zh-Hans", "骰伴")]
)
def test_a_dozen_monsters_of_several_sizes_are_marked_as_ours(newcomer, language, ours):
    newcomer.visit(f"#/d2/table?lang={language}")
    newcomer.press("#new")
    newcomer.press(*[f"#{each['id']}" for each in newcomer.all(".d2-starters button")])
    monsters = [each.character for each in newcomer.encounter.combatants]
    assert len({each.name for each in monsters}) == 12
    assert len({each.size for each in monsters}) >= 5
    assert all(
        ours in each.notes and each.name.isascii() == (language == "en") for each in monsters
    )


def test_a_fight_ends_in_a_recap(table):
    gm = table().target("Goblin 1").enter(40, 20, 60, 30).press("#drawer-rule")
    gm.set("[data-field=damage]", 45).resolve().open("Bai Lu").set("#hp", 33)
    gm.press("#tab-fight", "#panel [data-do=end]", "#copy-recap")
    for told in ("after 1 round", "Went down: Goblin 1", "Lin Shuang dealt 45", "33/80 HP"):
        assert told in gm.host.clipboard
    assert "Ogre" not in gm.host.clipboard
    begin(gm).press("#tab-fight")
    assert not gm.all("#recap")
    assert "Lin Shuang dealt 0" in gm.press("#panel [data-do=end]").text("#recap")


def test_a_recap_names_nobody_who_stayed_hidden(table):
    cast = example_fight(translator("en")).combatants
    gm = table(combatants=tuple(replace(each, hidden=each.label == "Ogre") for each in cast))
    for name in ("Ogre", "Goblin 1"):
        gm.open(name).set("#hp", 0)
    gm.press("#tab-fight", "#panel [data-do=end]", "#copy-recap")
    assert "Went down: Goblin 1." in gm.host.clipboard
    assert "Ogre" not in gm.host.clipboard


@pytest.fixture
def duel(table, monkeypatch):
    monkeypatch.setattr("touban.ui.d2.table.outlook.BATCH", 5)
    two = example_fight(translator("en")).combatants[:2]
    return table(combatants=two)


def test_the_outlook_refines_and_goes_when_the_fight_changes(duel):
    before = duel.encounter
    figures = duel.press("[data-job=simulate]").one("[data-win]")
    assert (figures["data-win"], figures["data-fights"], duel.encounter) == ("1.0", "5", before)
    assert duel.press("[data-job=simulate]").one("[data-win]")["data-fights"] == "10"
    assert not duel.resolve().all("[data-win]")


def test_the_outlook_shares_the_time_with_the_odds_and_can_be_stopped(duel, monkeypatch):
    monkeypatch.setattr("touban.ui.d2.table.outlook.BATCH", 10**9)
    app = duel.app
    app.act("outlook.run", Form())
    app.act("action.set", Form([("field", "spend.physical"), ("value", "4")]))
    duel.renderer.changes()
    assert len(app.jobs) == 2
    while app.screen.odds.stale or not app.screen.outlook.figures:
        app.work()
    assert app.screen.outlook.running
    duel.act("outlook.stop")
    assert int(duel.one("[data-fights]")["data-fights"]) >= 1


def test_a_deadly_fight_offers_the_warning(table, monkeypatch):
    monkeypatch.setattr("touban.ui.d2.table.outlook.BATCH", 2)
    lin, *_, ogre = example_fight(translator("en")).combatants
    giant = replace(ogre, character=replace(ogre.character, stats=Stats(*[400] * 6)))
    gm = table(combatants=(lin, giant), lethal=False).press("[data-job=simulate]")
    assert "can die" in gm.text("#outlook")
    assert gm.press("#mark-lethal").encounter.lethal
    assert gm.one("[data-win]")["data-win"] == "0.0"
