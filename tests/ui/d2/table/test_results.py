"""A result is posted from the table and pasted on a player's sheet."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.gear import Affects, Item, Technique, Weapon
from touban.d2.riders import Does, OwnRider
from touban.d2.stats import Check, Points, Stat
from touban.d2.statuses.states import Condition, OwnCondition, PoolChange, Status
from touban.link.d2.applying import apply_update
from touban.link.d2.update_codes import find_updates, write_update
from touban.macros.platforms import PLATFORMS
from touban.saves.kinds.d2_character import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

LIN, GOBLIN, BAI = "Lin Shuang", "Goblin 1", "Bai Lu"
FIREBALL = "[data-do='play.use'][data-value='technique.0']"


@pytest.fixture
def sheet_of(open_tab):
    def opened(character, **changes):
        storage = MemoryStorage()
        Library(storage).create(KIND, replace(character, **changes), id="mine")
        return open_tab("#/d2/sheet/mine", storage)

    return opened


@pytest.fixture
def sheet(gm, sheet_of):
    return sheet_of(gm[LIN].character)


def mine(sheet):
    return sheet.app.screen.document.value


def card(gm):
    return gm.press("[data-do='log.post']").host.clipboard


def card_at(gm, hp):
    return card(gm.open(LIN).set("#hp", hp))


def strike(gm, *totals):
    gm.target(GOBLIN).enter(*totals)
    return gm


def magic(sheet):
    return mine(sheet).reserve(Stat.MAGIC)


@pytest.mark.parametrize(
    ("totals", "headline"),
    [
        ((40, 20, 41, 30, 30, 25), "Hit · 11 damage · Bleeding 1"),
        ((25, 25), "Miss"),
        ((40, 20, 37, 60), "Blocked"),
    ],
)
def test_the_preview_and_the_card_have_one_headline(table, totals, headline):
    stats = replace(Character().stats, vitality=10, physical=30, speed=20)
    gm = strike(table({GOBLIN: {"stats": stats, "armour": Character().armour}}), *totals)
    assert gm.text(".preview [data-headline]") == headline
    assert not gm.one(".preview details").has_attr("open")
    move = gm.press("#apply").app.screen.log.entries()[-1]
    gm.press(f"[data-do='log.copy'][data-value='{move.number}']")
    assert f"{{{{name={headline}}}}}" in gm.host.clipboard
    assert "Lin Shuang’s turn · then " in gm.host.clipboard


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_one_paste_brings_a_sheet_into_step(gm, sheet, platform, language):
    gm.act("frame.platform", value=platform)
    gm.act("frame.private", value="on", of="d2")
    gm.open(LIN).click("[data-do='play.damage']", amount="11", blow="sharp")
    gm.act("frame.language", value=language)
    posted = card(gm)
    assert not posted.startswith(("/", "."))
    assert len(write_update(find_updates(posted)[0])) < 140
    sheet.paste(f"GM: 20:15\n{posted}\nAki: ouch")
    assert sheet.one("[data-hp]")["data-hp"] == "109"
    assert sheet.text(".notice").startswith("From the GM: HP 120 → 109, Bleeding 1")
    assert mine(sheet.click("#undo")).hp == 120


def test_a_code_survives_wrapping_quoting_and_full_width(gm, sheet):
    code = write_update(find_updates(card_at(gm, 77))[0]).replace(" ", "")
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code[20:])
    assert mine(sheet.paste(f"> {code[:9]}\n> {code[9:20]}\u200b" + wide)).hp == 77


def test_a_damaged_card_or_none_changes_nothing(gm, sheet):
    code = write_update(find_updates(card_at(gm, 77))[0])
    assert "cut off" in sheet.paste(code[:-9]).alert
    assert "cut off" in sheet.paste(code[:40] + code[40:].swapcase()).alert
    assert "no result here" in sheet.paste("hello").alert
    assert mine(sheet).hp == 120
    assert mine(sheet.paste(f"{code}\n> {code[:30]}…")).hp == 77


def test_any_order_ends_at_the_latest_card(gm, sheet_of):
    start = gm[LIN].character
    cards = [card_at(gm, 90), card_at(gm, 60), card(gm.press("#undo"))]
    for order in permutations(cards):
        one_by_one, at_once = sheet_of(start), sheet_of(start)
        for each in order * 2:
            one_by_one.paste(each)
        assert mine(one_by_one).hp == mine(at_once.paste("\n".join(order))).hp == 90


def test_an_old_card_leaves_later_play_alone_unless_asked(gm, sheet):
    old, new = card_at(gm, 90), card_at(gm, 60)
    sheet.paste(new).change("#hp", "70")
    assert mine(sheet.paste(new).paste(old)).hp == 70
    assert mine(sheet.click(".notice [data-do='news.insist']")).hp == 90


def test_a_card_of_the_last_fight_does_not_undo_one_of_the_next(gm, sheet):
    old = card_at(gm, 40)
    gm.press("#tab-fight", "#carry-on")
    assert mine(sheet.paste(card_at(gm, 100)).paste(old)).hp == 100


def test_what_the_player_owns_is_left_alone(table, sheet_of):
    gm = table({LIN: {"id": "lin"}})
    start = gm[LIN].character
    own = {
        "name": "Frost",
        "notes": "Mine",
        "stats": replace(start.stats, speed=30),
        "weapons": (replace(start.weapons[1], held=True), replace(start.weapons[0], held=False)),
        "inventory": (Item("Key"),),
    }
    sheet = sheet_of(start, **own).paste(card_at(gm, 50))
    assert mine(sheet).hp == 50
    assert {name: getattr(mine(sheet), name) for name in own} == own


def test_only_ones_own_part_is_taken(table, sheet_of):
    gm = table({LIN: {"id": "lin"}, BAI: {"role": Role.PLAYER}})
    posted, lin = card_at(gm, 50), replace(gm[LIN].character, hp_lost=0)
    assert not mine(sheet_of(gm[BAI].character).paste(posted)).hp_lost
    assert "nothing for Aki" in sheet_of(Character("Aki")).paste(posted).alert
    assert mine(sheet_of(lin, id="", name="ＬＩＮ  shuang").paste(posted)).hp == 50
    namesake = sheet_of(lin, id="other").paste(posted)
    assert mine(namesake).hp == 120
    assert mine(namesake.click(".notice [data-do='news.insist']")).hp == 50
    assert mine(namesake.paste(card_at(gm, 30))).hp == 30


def test_a_sheet_keeps_the_id_of_its_first_code_and_a_duplicate_has_none(sheet):
    sheet.act("sharing.code")
    assert mine(sheet).id == "mine"
    library = sheet.visit("#/d2").act("duplicate", id="mine").app.library
    assert {library.open(KIND, each.id).value.id for each in library.entries(KIND)} == {"mine", ""}


def test_points_are_paid_once_whichever_side_hears_first(gm, sheet):
    before = card(gm)
    assert magic(sheet.click(FIREBALL)) == 12
    assert magic(sheet.paste(before)) == 12
    charged = card(gm.open(LIN).set("#left-magic", 12))
    assert magic(sheet.click(FIREBALL).paste(charged)) == 9
    assert magic(sheet.paste(card(gm.set("#left-magic", 9)))) == 9
    assert magic(sheet.paste(card(gm.set("#left-magic", 6)))) == 6
    assert magic(sheet.paste(card(gm.press("#undo")))) == 9


def test_a_rest_counts_though_the_card_before_it_was_skipped(gm, sheet):
    sheet.paste(card(gm)).click(FIREBALL)
    gm.open(LIN).set("#left-magic", 12).press("#breather")
    assert magic(sheet.paste(card(gm))) == 15


def test_a_payment_that_the_table_never_took_is_given_back(gm, sheet):
    assert magic(sheet.click(FIREBALL).paste(card(gm))) == 12
    assert magic(sheet.paste(card(gm.next_turn()))) == 15


def test_a_turns_bleeding_reaches_the_sheet(gm, sheet):
    gm.open(LIN).click("[data-do='play.add_condition']", condition="bleeding")
    for _ in gm.encounter.combatants:
        gm.next_turn()
    sheet.paste(card(gm))
    assert mine(sheet).hp == gm[LIN].character.hp < 120
    assert mine(sheet).layers(Condition.BLEEDING) == 1


def test_a_weapon_lost_at_the_table_is_lost_once(gm, sheet):
    gm.open(LIN).set("[data-do='play.hold_weapon']", "")
    assert not mine(sheet.paste(card(gm))).held_weapons
    sheet.change("[data-do='play.hold_weapon']", "on")
    assert mine(sheet.paste(card(gm))).held_weapons


def test_a_gms_own_condition_arrives_with_its_dice_and_rounds_but_no_notes(table, sheet_of):
    def cursed(notes):
        curse = OwnCondition("Curse", (PoolChange((Check.HIT,), dice=-4),), notes=notes)
        gm = table({LIN: {"statuses": (Status(curse, note=notes, rounds=2),)}})
        gm.app.library.shelf.clock = lambda: 1_800_000_000
        return gm.press("#tab-fight").open(LIN).set("#hp", 100)

    posted = card(cursed("Cast by the duke"))
    assert posted == card(cursed("Cast by the queen"))
    sheet = sheet_of(table()[LIN].character).paste(posted)
    assert "20d2" in sheet.text("[data-job=attack]")
    assert ("Curse" in sheet.text(".d2-marks"), mine(sheet).statuses[0].rounds) == (True, 2)


def test_a_rest_between_fights_reaches_the_sheet(gm, sheet):
    sheet.paste(card_at(gm, 40)).click(FIREBALL).act("sharing.code")
    gm.visit("#/d2/table/party").paste(sheet.host.clipboard)
    sheet.paste(gm.press("#rest", "#post").host.clipboard)
    assert (mine(sheet).hp, magic(sheet)) == (120, 15)


def test_a_healing_technique_is_paid_for_and_heals_only_where_it_is_rolled(sheet_of):
    def healer(affects):
        heal = (OwnRider(Does.HEAL, dice=4),)
        mend = Technique("Mend", Points(magic=2), affects=affects, harms=False, riders=heal)
        return sheet_of(Character("Aki", techniques=(mend,), hp_lost=20))

    for affects in (Affects.SELF, Affects.ALLIES):
        sent = healer(affects).click(FIREBALL)
        assert "[[4d2" in sent.host.clipboard
        assert (mine(sent).hp, magic(sent)) == (30, 3)
    rolled = healer(Affects.SELF).click("[data-do='play.roll'][data-value='technique.0']")
    assert (mine(rolled).hp, magic(rolled)) == (30 + int(rolled.text(".headline")[-1]), 3)
    own = healer(Affects.ALLIES).click("[data-value='technique.0:self']")
    own.change(".resolver [data-waiting]", "7").click("#apply")
    assert (mine(own).hp, magic(own)) == (37, 3)


def test_a_grapple_has_its_outcome_as_the_headline(gm):
    gm.move("grapple").target(GOBLIN).press("#drawer-rule").set("[name=hits]", True)
    gm.set("[name=loses_contest]", True)
    assert gm.text("[data-headline]") == "Grappled"


def test_the_bar_says_what_goes_on_while_nobody_has_the_turn(gm):
    assert gm.press("#tab-fight", "#panel [data-do=end]").text("#turn") == "The fight is over."
    assert gm.press("#ready", "#start").text("#turn") == "Initiative"


def test_a_finished_fight_opens_at_its_recap(gm, open_tab):
    gm.press("#tab-fight", "#panel [data-do=end]")
    assert open_tab("#/d2/table/test", gm.storage).all("#recap")


@pytest.mark.parametrize(("total", "outcome"), [(50, "passed"), (49, "failed")])
def test_a_death_save_has_its_outcome_as_the_headline(table, total, outcome):
    gm = table({GOBLIN: {"role": Role.PLAYER}}).open(GOBLIN).set("#hp", 0)
    gm.press("#next-turn").enter(total)
    assert gm.text("[data-headline]") == f"{GOBLIN}: Death save {outcome}"


def test_a_sheet_is_told_how_its_death_saves_stand(table, sheet_of):
    gm = table({GOBLIN: {"role": Role.PLAYER}})
    gm.open(GOBLIN, "turn").set("#panel [name=side]", "party").open(GOBLIN).set("#hp", 0)
    sheet = sheet_of(gm[GOBLIN].character)
    gm.press("#next-turn").enter(49).press("#go-on")
    assert "0 passed, 1 failed" in sheet.paste(gm.host.clipboard).text("#d2-news")


SWORD, AXE = Weapon("Sword", 20, id=0), Weapon("Axe", 20, id=1)


@pytest.mark.parametrize(
    ("id", "weapons", "breaks"),
    [
        ("", (replace(SWORD, name="Biter"), AXE), [1, 0]),
        ("", (AXE, replace(SWORD, name="Biter"), Weapon("Bow", id=2)), [0, 1, 0]),
        ("lin", (replace(SWORD, name="Axe"), replace(AXE, name="Sword")), [1, 0]),
        ("", (replace(AXE, id=0), replace(SWORD, id=1)), [0, 1]),
    ],
    ids=["renamed", "renamed and moved", "names swapped", "typed in apart"],
)
def test_a_weapons_damage_finds_it_on_the_sheet(table, sheet_of, id, weapons, breaks):
    gm = table({LIN: {"id": id, "weapons": (replace(SWORD, breaks=1), AXE)}})
    sheet = sheet_of(gm[LIN].character, weapons=weapons).paste(card(gm))
    assert [each.breaks for each in mine(sheet).weapons] == breaks


def test_a_card_with_no_weapon_ids_goes_by_name_and_a_repair_outlasts_a_renaming(table):
    gm = table({LIN: {"weapons": (replace(SWORD, breaks=1), AXE)}})
    [update] = find_updates(card(gm))
    old = replace(update, standings=tuple(replace(e, weapons=()) for e in update.standings))
    hit = apply_update(replace(gm[LIN].character, weapons=(AXE, SWORD)), old).state
    assert [each.breaks for each in hit.weapons] == [0, 1]
    mended = replace(hit, weapons=(AXE, replace(SWORD, name="Biter")))
    assert apply_update(mended, update, insist=True).state.weapons == mended.weapons
