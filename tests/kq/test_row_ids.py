"""Talents, effects and templates keep their ids, whatever becomes of the rows around them."""

from random import Random

from msgspec.structs import replace

from tests.kq.game.simulation import attempt
from touban.kq.effects import Effect, Stat, Talent
from touban.kq.game.commands import gm
from touban.kq.game.example import example_game
from touban.kq.items import Item
from touban.kq.mechanics.modifiers import SourcedEffect, settle
from touban.kq.steps import numbered
from touban.text import translator, verbatim

GAME = example_game(translator("en"))


def after(game, *commands):
    for command in commands:
        game = attempt(game, command, Random(0)).state
    return game


def ids(rows):
    return {row.name: row.id for row in numbered(rows)}


def test_a_template_keeps_its_id_when_others_come_and_go():
    game = replace(GAME, templates=(Item("Axe"), Item("Bat"), Item("Cup")))
    game = after(game, gm.RemoveTemplate("Axe"), gm.SaveTemplates((Item("Cup", attack=1),)))
    assert ids(game.templates) == {"Bat": 2, "Cup": 3}
    renamed = gm.SaveTemplates((Item("Dart", id=3), Item("Club", id=2)))
    assert ids(after(game, gm.RemoveTemplate("Bat"), renamed).templates) == {
        "Cup": 3,
        "Dart": 1,
        "Club": 2,
    }


def test_a_granted_talent_takes_no_id_from_another():
    grants = (gm.GrantTalent(1, Talent(name, id=1)) for name in ("Knack", "Flair"))
    assert ids(after(GAME, *grants).player(1).character.talents) == {"Knack": 1, "Flair": 2}


def test_ids_do_not_make_two_like_effects_stack():
    twins = (SourcedEffect(verbatim("Knack"), Effect(Stat.HIT, 10, id=n), key="*") for n in (1, 2))
    assert [bool(each.suppressed) for each in settle(twins)] == [False, True]
