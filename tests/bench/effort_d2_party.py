"""Setting up a d2 fight for a party that the GM has kept."""

from tests.bench.effort import Job
from touban.d2.character import Role
from touban.d2.party import Member, Party
from touban.d2.samples.fight import example_fight
from touban.saves.kinds.d2_party import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator

MONSTERS = ("rat", "hound", "bandit", "witch", "toad")


def to_the_first_turn(open_page):
    cast = (each.character for each in example_fight(translator("en")).combatants)
    members = tuple(Member(each) for each in cast if each.role is Role.PLAYER)
    storage = MemoryStorage()
    Library(storage).create(KIND, Party(members))
    gm = open_page("#/d2/table", storage)
    gm.click("#new")
    for monster in MONSTERS:
        gm.click(f"#starter-{monster}")
    for button in ("#ready", "#start", "#roll-rest", "#apply"):
        gm.click(button)
    assert gm.text("#turn").startswith("Round 1")
    assert gm.has(f"#row-{len(members) + len(MONSTERS)}")
    return gm


JOBS = [
    Job("d2: a kept party and five kinds of monster, to the first turn", to_the_first_turn, 10, 0)
]
