from contextlib import suppress
from random import Random

import msgspec
from hypothesis import given
from hypothesis import strategies as st

from tests.d2.strategies import characters, own_edits, points, table_settings
from touban.d2.character import Character
from touban.d2.fight.alone import EndTurn, StartTurn, perform_alone
from touban.d2.fight.commands import EndFight
from touban.d2.mechanics.movement import movement
from touban.d2.mechanics.reserves import breather_gain
from touban.d2.pools import pool
from touban.d2.stats import RESERVES, Check
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.errors import RuleError

any_command = own_edits | st.sampled_from([StartTurn(), EndTurn(), EndFight()])


@given(characters, table_settings, st.lists(any_command, max_size=25))
def test_any_commands_leave_a_character_that_can_be_saved(character, settings, sequence):
    dice = LocalDice(Random(0))
    for command in sequence:
        with suppress(RuleError):
            character = run(perform_alone(character, command, settings), dice).state
        assert 0 <= character.hp <= character.max_hp
        assert msgspec.json.decode(msgspec.json.encode(character), type=Character) == character


@given(characters, table_settings, points)
def test_no_pool_or_move_is_negative(character, settings, spend):
    for check in Check:
        dice = pool(character, check, settings, spend).dice
        assert dice.count >= 0
        assert abs(dice.advantage) <= 3
    assert movement(character, settings).metres >= 0


@given(characters, table_settings, points)
def test_spending_never_shrinks_the_pool_that_it_is_spent_on(character, settings, spend):
    for check in Check:
        plain = pool(character, check, settings).dice
        assert pool(character, check, settings, spend).dice.count >= plain.count


@given(characters, table_settings)
def test_a_breather_never_overfills_or_restores_vitality(character, settings):
    gain = breather_gain(character, settings)
    assert gain.vitality == 0
    assert all(character.reserve(stat) + gain[stat] <= character.stats[stat] for stat in RESERVES)
