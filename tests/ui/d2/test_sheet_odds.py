import pytest
from icepool import d
from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.d2.samples.characters import swordswoman
from touban.d2.stats import Stats
from touban.d2.turn import Turn
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator


@pytest.fixture
def sheet(open_tab):
    """Precision 24."""
    return open_tab("#/d2/example").click("[data-fold=odds]")


def guess(tab, **foe):
    for field, value in foe.items():
        tab.change(f"#d2-odds [data-field={field}]", value)
    return tab


def chance_to_hit(tab):
    return float(tab.one("[data-odds=hit]")["data-chance"])


def test_nothing_is_worked_out_until_the_fold_is_opened(open_tab):
    tab = open_tab("#/d2/example")
    assert tab.app.screen.odds.figures is None and not tab.all("[data-odds]")


def test_the_chance_to_hit_follows_the_guess_and_the_points_to_spend(sheet):
    def beats(ours, theirs):
        return pytest.approx(float((ours @ d(2) > theirs @ d(2)).probability(True)))

    assert chance_to_hit(sheet) == beats(24, 20)
    assert chance_to_hit(guess(sheet, evasion="２６")) == beats(24, 26)
    sheet.change("input[data-do='play.declare'][data-stat=precision]", 3)
    assert chance_to_hit(sheet) == beats(27, 26)
    assert chance_to_hit(sheet.reload()) == beats(27, 26)


@pytest.mark.parametrize("move", ["attack", "technique.0"])
def test_they_are_the_odds_that_the_table_gives_against_that_foe(open_tab, sheet, move):
    foe = Character("Foe", Role.NPC, Stats(4, 30, 0, 0, 30, 18), evasion=22)
    lin = Combatant(1, swordswoman(translator("en")), Side.PARTY, turn=Turn(open=True))
    everyone = lin, Combatant(2, replace(foe, hp_lost=5))
    fight = Encounter(grid=False, combatants=everyone, next_id=3, round=1, active=1)
    storage = MemoryStorage()
    Library(storage).create(KIND, fight, id="duel")
    table = open_tab("#/d2/table/duel", storage).act("action.move", value=move)

    guess(sheet, evasion=22, defence=30, speed=18, hp=35)
    sheet.click(f"[data-do='odds.choose'][data-value^='{move}']")
    for part in (".fight-figures", ".fight-chart", "#drops"):
        assert sheet.one(part) == table.one(part)


def test_a_bad_guess_is_refused_by_name(sheet):
    assert "HP" in guess(sheet, hp=0).alert
    assert sheet.all("[data-odds=hit]")


def test_a_move_that_cannot_be_made_has_its_reason_and_no_odds(sheet):
    sheet.click("[data-do='odds.choose'][data-value='technique.0']").change("#left-magic", 0)
    assert sheet.all("#d2-odds .warn") and not sheet.all("[data-odds]")
