"""What a character takes from one fight to the next."""

import pytest
from msgspec.structs import replace

from tests.d2.casebook import character_of
from touban.d2.gear import Technique
from touban.d2.party import as_worn
from touban.d2.riders import Does, OwnRider
from touban.d2.statuses.redefining import redefined
from touban.d2.statuses.states import OwnCondition


@pytest.mark.parametrize(("hp", "kept"), [(50, 80), (20, 50), (0, 0)])
def test_a_sheet_with_more_vitality_keeps_its_wounds_and_raises_nobody(hp, kept):
    grown = character_of({"stats": {"vitality": 8}})
    assert as_worn(grown, character_of({"hp": hp})).hp == kept


def test_renaming_a_condition_reaches_its_uses_and_no_other():
    old, new = OwnCondition("Mute"), OwnCondition("Hushed")
    written = {"own_conditions": [{"name": "Mute"}], "immune_to_own": ["Acid", "MUTE", "Web"]}
    hex_ = Technique(riders=(OwnRider(Does.GIVE, condition=old),))
    renamed = redefined(replace(character_of(written), techniques=(hex_,)), old, new)
    assert renamed.immune_to_own == ("Acid", "Hushed", "Web")
    assert (renamed.own_conditions, renamed.techniques[0].riders[0].condition) == ((new,), new)
