"""Two fights that differ only in the GM's secrets give the players the same text."""

import ast
from pathlib import Path

import pytest
from msgspec.structs import fields

from touban.d2.character import Character, Role
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge import public
from touban.d2.fight.knowledge.public import own_sheet, public_lines
from touban.d2.gear import Gear, Item, Weapon
from touban.d2.stats import Stats
from touban.d2.statuses.states import Condition, Status
from touban.d2.turn import OwnTurn
from touban.link.d2.update_codes import find_updates
from touban.macros.platforms import PLATFORMS
from touban.saves.codes import read_codes
from touban.saves.files import read_file
from touban.text import msg

LIN, GOBLIN, ALLY = "Lin Shuang", "Goblin 1", "Bai Lu"


def world(table, platform, n):
    secrets = {
        "stats": Stats(30 + n, 10 + n, n, 14 + n, 9 + n, 10 + n),
        "armour": Gear("Hide", 2 + n),
        "weapons": (Weapon("Knife", 4 + n, held=True),),
        "inventory": (Item(f"Key {n}"),),
        "notes": f"Spy {n}",
        "hp_lost": 7 * n,
    }
    gm = table({GOBLIN: secrets, ALLY: secrets | {"role": Role.SPECIAL_NPC}}, notes=f"Plot {n}")
    gm.act("frame.platform", value=platform)
    gm.app.library.shelf.clock = lambda: 1_800_000_000
    return gm


def posted(gm, n):
    """All that a GM copies for the players in a round of play."""
    gm.target(GOBLIN)
    yield gm.press(".resolver [data-do='frame.copy']").host.clipboard
    gm.enter(40, 15 + n, 49 + n, 20 + n).press("#drawer-rule").set("[data-field=damage]", 9)
    gm.enter(30, 15 + n).press("#apply", "#panel [data-do='log.copy']")
    yield gm.host.clipboard
    gm.open(GOBLIN).set("#left-physical", n).click("[data-do='play.heal']", amount="999")
    gm.press("#breather").set("#hp", 100 + n).open(GOBLIN, "turn").set("[name=initiative]", n)
    gm.press("#tab-act").actor(GOBLIN).move("ready").set("[data-field=note]", f"Flee at {n}")
    gm.press("#overrule").resolve()
    yield gm.press("[data-do='log.copy_shown']").host.clipboard
    yield gm.press("#tab-fight", "[data-do='scenario.share_party']").host.clipboard
    yield gm.press("[data-do='log.post']").host.clipboard
    yield gm.open(LIN, "share").press("[data-do='opened.share']").host.clipboard
    yield gm.press("#tab-fight", "#panel [data-do=end]", "#copy-recap").host.clipboard


@pytest.mark.parametrize("platform", PLATFORMS)
def test_two_worlds_look_alike(table, platform):
    one, other = (list(posted(world(table, platform, n), n)) for n in (1, 3))
    assert one == other
    assert "Goblin 1 takes 9 damage" in one[1]
    assert [len(each.standings) for card in one for each in find_updates(card)] == [2, 2, 2, 2]
    assert ALLY not in [each.value.name for each in read_codes(one[3])]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_an_npcs_dice_are_whispered_or_not_offered(table, platform):
    gm = world(table, platform, 1).target(GOBLIN)
    lin, *goblin = (each.get_text() for each in gm.all(".resolver [data-macro]"))
    assert "24d2" in lin.lower()
    assert not lin.startswith(("/w", "/gm"))
    if PLATFORMS[platform].line_by_line:
        assert not goblin
    else:
        assert goblin[0].startswith(("/w gm", "/gmr"))


def test_a_line_or_value_that_is_not_listed_is_withheld():
    unlisted = Event(msg("{name} has initiative {total}.", name="Ogre", total=17))
    grown = Event(msg("{name} dies.", name="Ogre", hp=17))
    assert public_lines([unlisted, grown]) == [msg("{name} dies.", name="Ogre")]


def test_a_log_of_version_1_is_retold_too():
    fixture = Path(__file__).parents[3] / "saves" / "fixtures" / "d2_encounter.v1.json"
    (saved,) = read_file(fixture.read_bytes())
    whole = " ".join(str(event.text) for event in saved.log)
    told = " ".join(map(str, public_lines(saved.log)))
    for secret in ("d2", "and has"):
        assert secret in whole
        assert secret not in told
    assert "damage" in told


def test_a_players_code_holds_her_whole_sheet():
    rows = {
        "statuses": (Status(Condition.PRONE),),
        "weapons": (Weapon(),),
        "techniques": (object(),),
        "inventory": (object(),),
        "adjustments": (object(),),
    }
    every = Character(**{each.name: object() for each in fields(Character)} | rows)
    sent = own_sheet(every)
    withheld = [
        f.name for f in fields(Character) if getattr(sent, f.name) != getattr(every, f.name)
    ]
    assert (withheld, sent.own_turn) == (["own_turn", "heard"], OwnTurn())


def test_every_listed_line_is_one_that_the_rules_still_write():
    listing = Path(public.__file__)
    written = {
        msg(node.value).id
        for path in listing.parents[2].rglob("*.py")
        if path != listing
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    only_in_older_logs = {"name-dies-7c8cae", "it-takes-3c9526"}
    assert public._TOLD_AS.keys() - written == only_in_older_logs
