"""Macros from two players' own sheets answer what the GM's fight asks for."""

import pytest

from tests.macros.readers import ENGLISH, read_chat, send_to_roll20
from touban.d2.fight.commands import Act
from touban.d2.fight.perform import perform
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Check, Points
from touban.dice.rolls import run
from touban.macros.d2.cards import defence_card, reusable_attack_card
from touban.macros.platforms import write


@pytest.mark.parametrize(("declared", "stale"), [(3, []), (0, ["physical_damage.c1"])])
def test_an_attack_is_settled_from_pasted_chat(node, declared, stale):
    fight = example_fight(ENGLISH)
    lin, goblin = (fight.get(who).character for who in (1, 2))
    attack = reusable_attack_card(lin, fight.settings)
    defence = defence_card(goblin, fight.settings, Check.PHYSICAL_DEFENCE)
    spent = {"Physical damage: points spent (Physical，Magic)": 3}
    ours = send_to_roll20(node, write(attack, "roll20", ENGLISH), spent, forced=[2] * 40)
    theirs = send_to_roll20(node, write(defence, "roll20", ENGLISH), forced=[1] * 40)

    asked = []

    def highest_attack(roll):
        asked.append(roll)
        return roll.dice.lowest if roll.resists else roll.dice.highest

    run(perform(fight, Act(1, targets=(2,), spend=Points(physical=declared))), highest_attack)
    found = read_chat(f"8:03PM Bob:\n{theirs.copied}\nAnn:\n{ours.copied}\nouch", asked)
    assert len(found) == 6
    for roll in asked:
        if roll.key not in stale:
            assert found[roll.key].total == (
                roll.dice.lowest if roll.resists else roll.dice.highest
            )
    assert [key for key, each in found.items() if each.stale] == stale
