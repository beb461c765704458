"""The one door, and the work in progress that waits in front of it."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import touban
from touban.d2.character import Character
from touban.d2.fight.commands import Act, Add, Command
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Encounter, Side
from touban.d2.stats import Stats
from touban.errors import RuleError
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import verbatim
from touban.ui.dispatch.dispatcher import Dispatcher, Engine

TITLE = verbatim("Step")
FIGHTER = Character(stats=Stats(vitality=10, physical=10, precision=10, speed=10))


@pytest.fixture
def fight():
    document = Library(MemoryStorage()).create(KIND, Encounter(grid=False))
    dispatcher = Dispatcher(document, Engine(Command, perform))
    dispatcher.do(TITLE, Add(FIGHTER, Side.PARTY), Add(FIGHTER, Side.ENEMIES))
    return document, dispatcher


def test_a_request_applies_once_and_undo_does_not_revive_it(fight):
    document, dispatcher = fight
    # Hit 20 against 10, damage 15 against 10, and equal speed.
    request = replace(
        dispatcher.request(TITLE, Act(1, targets=(2,))), totals=(20, 10, 15, 10, 12, 12)
    )
    assert dispatcher.dispatch(request).state.get(2).character.hp_lost == 5
    with pytest.raises(RuleError, match="changed"):
        dispatcher.dispatch(request)
    document.undo()
    with pytest.raises(RuleError, match="changed"):
        dispatcher.dispatch(request)
    assert document.value.get(2).character.hp_lost == 0


def test_several_commands_are_one_step_or_none(fight):
    document, dispatcher = fight
    with pytest.raises(RuleError):
        dispatcher.do(TITLE, Add(FIGHTER, Side.PARTY), Act(99))
    assert len(document.value.combatants) == 2
    document.undo()
    assert not document.value.combatants


def test_no_screen_writes_to_a_save_by_itself():
    screens = Path(touban.__file__).with_name("ui").rglob("*.py")
    writing = [
        each for each in screens if re.search(r"\.(commit|reset)\(", each.read_text("utf-8"))
    ]
    assert [each.name for each in writing] == ["dispatcher.py"]
