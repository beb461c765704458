"""Plays whole d2 fights with whichever `touban` is on the path, and prints what that took.

It uses only names that the first release has too. It prints the CPU seconds spent, then the
moves made, the rounds played and the HP left, by which two runs are known to have played alike.
Passed turns are not compared: the first release needs one more when an NPC bleeds out.
"""

import sys
from random import Random
from time import process_time

from touban.d2.character import Character, Role
from touban.d2.fight.commands import Act, NextTurn, Start, Walk
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.d2.gear import Edge, Gear, Weapon
from touban.d2.stats import Stats
from touban.dice.rolls import run
from touban.dice.sources import LocalDice

HERO = Character(
    "Hero",
    stats=Stats(12, 22, 15, 24, 16, 20),
    weapons=(Weapon("Glaive", 15, held=True, reach_cm=400),),
    armour=Gear("Mail", 10),
)
RAIDER = Character(
    "Raider",
    role=Role.NPC,
    stats=Stats(6, 21, 0, 22, 14, 18),
    weapons=(Weapon("Pole", 15, held=True, edge=Edge.BLUNT, reach_cm=400),),
    armour=Gear("Hide", 6),
)
CAST = [(HERO, Side.PARTY, (6, y)) for y in range(3, 6)]
CAST += [(RAIDER, Side.ENEMIES, (11, y)) for y in range(2, 7)]
FIGHT = Encounter(
    combatants=tuple(Combatant(n, *each) for n, each in enumerate(CAST, 1)), next_id=9
)


def command_for(fight):
    """Step up to the line, attack the first foe who stands, and end the turn."""
    if fight.active is None:
        return Start()
    actor = fight.get(fight.active)
    foe = next((e for e in fight.combatants if e.side is not actor.side and e.standing), None)
    if foe is None:
        return None
    if not (actor.standing and actor.turn.actions):
        return NextTurn()
    line = 7 if actor.side is Side.PARTY else 9
    if actor.tile[0] != line:
        return Walk(actor.id, (line, actor.tile[1]))
    return Act(actor.id, targets=(foe.id,))


def play(seeds):
    moves = rounds = hp = 0
    for seed in seeds:
        fight, dice = FIGHT, LocalDice(Random(seed))
        while command := command_for(fight):
            fight = run(perform(fight, command), dice).state
            moves += type(command) is not NextTurn
        rounds += fight.round
        hp += sum(each.character.hp for each in fight.combatants)
    return moves, rounds, hp


if __name__ == "__main__":
    start = process_time()
    played = play(range(int(sys.argv[1])))
    print(process_time() - start, *played)
