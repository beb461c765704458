"""Items, talents, effects and templates keep their ids, whatever becomes of other rows."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.kq.game.simulation import attempt
from touban.dice.rolls import run
from touban.kq.character import Character
from touban.kq.effects import Buff, Effect, Power, Stat, Talent
from touban.kq.game.commands import gm
from touban.kq.game.commands.players import Betray, Drop, UseSkill
from touban.kq.game.commands.setup import AreaPlan, Loot, ScatterLoot, SetKit, SetMap
from touban.kq.game.example import example_game
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.items import Item, ItemKind
from touban.kq.mechanics.abilities import abilities, uses_left
from touban.kq.mechanics.gear import packed
from touban.kq.mechanics.modifiers import SourcedEffect, settle
from touban.kq.sheet import Orders, Sheet
from touban.kq.skills.skill import ME
from touban.kq.solo import perform as solo
from touban.kq.solo.commands import Rewrite, TakeUpdate
from touban.kq.steps import OrderStep, Verb, numbered
from touban.text import translator, verbatim

GAME = example_game(translator("en"))


def after(game, *commands):
    for command in commands:
        game = attempt(game, command, Random(0)).state
    return game


def ids(rows):
    return {row.name: row.id for row in numbered(rows)}


def template(game, name):
    return next(each for each in numbered(game.templates) if each.name == name)


def renaming(game, old, new):
    return gm.EditTemplate(replace(template(game, old), name=new))


def pack(game, player=1):
    return [item.name for item in game.player(player).character.items]


def test_a_template_keeps_its_id_when_others_come_and_go():
    game = replace(GAME, templates=(Item("Axe"), Item("Bat"), Item("Cup")))
    game = after(game, gm.RemoveTemplate(1), gm.SaveTemplates((Item("Cup", attack=1, id=2),)))
    assert ids(game.templates) == {"Bat": 2, "Cup": 3}
    game = after(game, renaming(game, "Bat", "Club"), gm.SaveTemplates((Item("Dart", id=3),)))
    assert ids(game.templates) == {"Club": 2, "Cup": 3, "Dart": GAME.last_id + 1}
    assert attempt(game, renaming(game, "Cup", "Club"), Random(0)) is None


def test_a_grant_gives_what_was_chosen_after_two_templates_trade_names():
    grant = gm.GrantItem(1, template(GAME, "Sword").id)
    game = after(GAME, renaming(GAME, "Sword", "Sabre"), renaming(GAME, "Club", "Sword"), grant)
    given = game.player(1).character.items[-1]
    assert (given.name, given.kind) == ("Sabre", ItemKind.BLADE)


@pytest.mark.parametrize("last_id", [GAME.last_id, 9_998, 10**6])
def test_a_command_for_a_deleted_template_reaches_no_new_one(last_id):
    game = after(replace(GAME, last_id=last_id), gm.SaveTemplates((Item("Rope"), Item("Key"))))
    for name in ("Key", "Collar", "Sword"):
        gone = template(game, name)
        game = after(game, gm.RemoveTemplate(gone.id), gm.SaveTemplates((Item(f"New {name}"),)))
        for stale in (
            gm.GrantItem(1, gone.id),
            gm.AddLoot(GAME.areas[0].id, gone.id),
            ScatterLoot(1, 1, gone.id),
            gm.EditTemplate(gone),
            gm.RemoveTemplate(gone.id),
        ):
            assert attempt(game, stale, Random(0)) is None


def test_the_kit_follows_a_renamed_template_and_outlasts_a_deleted_one():
    game = after(GAME, SetKit((Loot("Torch"), Loot("Bread", 2))))
    game = after(
        game, renaming(game, "Torch", "Lamp"), gm.RemoveTemplate(template(game, "Bread").id)
    )
    assert [(item.name, item.count) for item in game.kit] == [("Lamp", 1), ("Bread", 2)]
    more = after(game, SetKit((Loot("Lamp"), Loot("Bread", 3))))
    assert (more.kit[1].count, more.kit[1].satiety) == (3, template(GAME, "Bread").satiety)


@pytest.mark.parametrize("deleted", [False, True])
def test_loot_whose_template_has_gone_can_still_be_moved_in_the_maps_table(deleted):
    shield = template(GAME, "Riot shield")
    edit = gm.RemoveTemplate(shield.id) if deleted else renaming(GAME, shield.name, "Pavise")
    moved = (AreaPlan("Armoury", loot=()), AreaPlan("Hall", loot=(Loot(shield.name, 2),)))
    armoury, hall = after(GAME, edit, SetMap(moved)).areas[:2]
    assert armoury.things == ()
    assert [each.item for each in hall.things] == [replace(shield, id=0, count=2)]


@pytest.mark.parametrize(
    ("spots", "lies_in"), [(("Cabinet",), "Cabinet"), (("Rack", "Locker"), "Locker"), ((), "")]
)
def test_loot_stays_in_a_place_that_is_renamed(spots, lies_in):
    armoury = GAME.areas[0]
    game = after(GAME, gm.EditArea(armoury.id, armoury.name, armoury.exits, spots=spots))
    assert [each.spot for each in game.areas[0].things] == [lies_in]


def test_guns_old_and_new_take_ammunition_that_is_renamed():
    game = after(GAME, renaming(GAME, "Bullets", "Rounds"))
    game = after(game, gm.GrantItem(2, template(game, "Pistol").id))
    guns = [item for item in game.player(2).character.items if item.name == "Pistol"]
    assert [each.ammunition for each in guns] == ["Rounds", "Rounds"]
    assert "Rounds" in pack(game, 2)


BRACE = Talent("Brace", power=Power(sp=0, buffs=(Buff("x"),), per_game=1))
BRACING = Orders((OrderStep(ability=BRACE.key),), guard_with=BRACE.key)


def with_talent_called(character, name):
    return replace(character, talents=(replace(character.talents[0], name=name),))


def assert_still_spent(character, *orders):
    guard = abilities(character)["*Guard"]
    assert uses_left(character, guard) == 0
    assert character.armed == guard.power.buffs
    for steps, standing in orders:
        assert (steps[0].ability, standing.guard_with) == ("*Guard", "*Guard")


def test_a_renamed_talent_keeps_its_uses_its_effect_and_its_orders_at_the_table():
    game = after(GAME, gm.GrantTalent(1, BRACE), UseSkill(1, BRACE.key), gm.PostOrder(1, BRACING))
    game = after(game, gm.SetCharacter(1, with_talent_called(game.player(1).character, "Guard")))
    player = game.player(1)
    assert_still_spent(player.character, (game.order_of(1).steps, player.standing))


def test_a_renamed_talent_keeps_them_on_a_sheet_whoever_renames_it():
    def done(sheet, command):
        return run(solo.perform(sheet, command), lambda roll: 1).state

    sheet = done(Sheet(Character("Ann", talents=(BRACE,)), orders=BRACING), UseSkill(ME, BRACE.key))
    edit = replace(sheet, character=with_talent_called(sheet.character, "Guard"))
    edited = done(sheet, Rewrite(edit))
    told = done(sheet, TakeUpdate(Sheet(edited.character)))
    assert_still_spent(edited.character, *((e.orders.steps, e.orders) for e in (edited, told)))


def test_another_talent_in_the_same_place_inherits_nothing():
    game = after(GAME, gm.GrantTalent(1, BRACE), gm.PostOrder(1, BRACING))
    other = replace(game.player(1).character, talents=(Talent("Nova", power=Power(sp=8), id=1),))
    assert after(game, gm.SetCharacter(1, other)).player(1).standing.guard_with == BRACE.key


def test_a_granted_effect_renews_its_namesake_and_ends_no_other():
    """Each is written on a blank character, and so comes with the same key."""

    def armed(*names):
        grants = (gm.GrantBuff(1, Buff("effect", name=e, secret=e == "Hex")) for e in names)
        return after(GAME, *grants).player(1).character.armed

    buffs = armed("Curse", "Hex", "Blessing", "Curse")
    assert [each.name for each in buffs] == ["Hex", "Blessing", "Curse"]
    assert len({each.key for each in buffs}) == 3
    assert buffs[1:] == armed("Curse", "Blessing", "Curse")


def test_two_players_talents_of_one_name_each_count_their_own_use():
    def knack(stat):
        return Talent("Knack", power=Power((Effect(stat, 10),), per_round=1))

    grants = gm.GrantTalent(3, knack(Stat.HIT)), gm.GrantTalent(4, knack(Stat.EVADE))
    game = after(GAME, *grants, Betray(3, 4))
    assert [game.player(each).character.used("*Knack").this_round for each in (3, 4)] == [1, 1]


def test_a_mark_for_a_step_that_was_corrected_away_marks_no_other():
    def posting(verb):
        return gm.PostOrder(2, Orders((OrderStep(verb),)))

    game = after(GAME, posting(Verb.HIDE))
    mark = gm.MarkStep(2, game.order_of(2).steps[0].id)
    assert attempt(after(game, posting(Verb.SEARCH)), mark, Random(0)) is None


def test_a_granted_talent_takes_no_id_from_another():
    grants = (gm.GrantTalent(1, Talent(name, id=1)) for name in ("Knack", "Flair"))
    assert ids(after(GAME, *grants).player(1).character.talents) == {"Knack": 1, "Flair": 2}


def test_ids_do_not_make_two_like_effects_stack():
    twins = (SourcedEffect(verbatim("Knack"), Effect(Stat.HIT, 10, id=n), key="*") for n in (1, 2))
    assert [bool(each.suppressed) for each in settle(twins)] == [False, True]


def editing(game, **rows):
    return gm.SetCharacter(1, replace(game.player(1).character, **rows))


def items_of(game):
    return game.player(1).character.items


LAST = items_of(GAME)[-1]
LOSSES = {
    "dropped": Drop(1, LAST.id),
    "taken": gm.TakeItem(1, LAST.id),
    "edited away": editing(GAME, items=items_of(GAME)[:-1]),
}
GAINS = {
    "granted": lambda game: gm.GrantItem(1, template(game, "Bread").id),
    "edited in": lambda game: editing(game, items=packed(items_of(game), Item("Rope"))),
}


@pytest.mark.parametrize("gain", GAINS)
@pytest.mark.parametrize("loss", LOSSES)
def test_a_command_for_an_item_that_has_gone_reaches_no_new_one(loss, gain):
    game = after(GAME, LOSSES[loss])
    game = after(game, GAINS[gain](game))
    assert items_of(game)[:-1] == items_of(GAME)[:-1]
    assert len(items_of(game)) == len(items_of(GAME))
    assert attempt(game, Drop(1, LAST.id), Random(0)) is None


@pytest.mark.parametrize("change", [gm.ChangeCharacter, gm.SetCharacter])
def test_a_pasted_characters_items_take_no_id_from_the_old_ones(change):
    other = Character("Zed", items=(Item("Rope", id=LAST.id),))
    game = after(GAME, change(1, other))
    assert pack(game) == ["Rope"]
    assert attempt(game, Drop(1, LAST.id), Random(0)) is None


@pytest.mark.parametrize("edit", [{"name": "Rope"}, {"count": 7, "weight": 1}])
def test_an_edited_item_keeps_its_id(edit):
    items = (*items_of(GAME)[:-1], replace(LAST, **edit))
    assert items_of(after(GAME, editing(GAME, items=items))) == items


def test_a_sheet_gives_no_id_again_that_went_there_or_at_the_table():
    def done(sheet, command):
        return run(solo.perform(sheet, command), lambda roll: 1).state

    here = done(sheet_for(GAME, 1), Drop(ME, LAST.id))
    there = done(sheet_for(GAME, 1), TakeUpdate(sheet_for(after(GAME, LOSSES["taken"]), 1)))
    for sheet in (here, there):
        more = replace(sheet.character, items=packed(sheet.character.items, Item("Rope")))
        rope = done(sheet, Rewrite(replace(sheet, character=more))).character.items[-1]
        assert (rope.name, rope.id) == ("Rope", LAST.id + 1)


def test_a_pack_still_takes_items_once_the_highest_id_has_gone():
    game = after(GAME, editing(GAME, items=(Item("Rope", id=9_999),)), Drop(1, 9_999))
    game = after(game, *[GAINS["granted"](game)] * 2)
    assert [each.id for each in items_of(game)] == [1, 2]


def test_a_new_talent_takes_no_id_from_a_deleted_one():
    game = after(GAME, gm.GrantTalent(1, Talent("Knack")))
    game = after(game, editing(game, talents=()))
    for gain in (gm.GrantTalent(1, BRACE), editing(game, talents=(BRACE,))):
        assert ids(after(game, gain).player(1).character.talents) == {"Brace": 2}


@pytest.mark.parametrize(
    "end", [gm.WithdrawOrder(2), gm.EndRound(GAME.round), gm.PostOrder(2, Orders())]
)
def test_a_mark_for_a_step_of_orders_that_are_over_marks_no_later_one(end):
    posting = gm.PostOrder(2, Orders((OrderStep(Verb.HIDE),)))
    game = after(replace(GAME, orders=()), posting)
    mark = gm.MarkStep(2, game.order_of(2).steps[0].id)
    assert attempt(after(game, end, posting), mark, Random(0)) is None


def test_ending_an_effect_that_has_gone_ends_no_later_one():
    curse, blessing = (gm.GrantBuff(1, Buff("effect", name=e)) for e in ("Curse", "Blessing"))
    game = after(GAME, curse)
    ending = gm.RemoveBuff(1, game.player(1).character.armed[0].key)
    armed = after(game, ending, blessing, ending).player(1).character.armed
    assert [each.name for each in armed] == ["Blessing"]


def test_areas_things_traps_and_players_take_no_id_that_has_gone():
    def all_ids(game):
        placed = (each for area in game.areas for each in (*area.things, *area.traps))
        return {each.id for each in (*game.areas, *game.players, *placed)}

    def built(game):
        game = after(game, gm.AddArea("Attic"))
        attic, bread = game.areas[-1].id, template(game, "Bread").id
        filling = gm.AddLoot(attic, bread), gm.AddTrap(attic), gm.AddPlayer(Character("Zed"), attic)
        return after(game, *filling)

    first = built(GAME)
    cleared = after(first, gm.RemovePlayer(first.players[-1].id), gm.RemoveArea(first.areas[-1].id))
    assert all_ids(built(cleared)) & all_ids(first) == all_ids(GAME)
