"""The command that each action, kind of attack and skill stands for on a sheet."""

from touban.kq.character import Character
from touban.kq.checks import Check
from touban.kq.costs import Action
from touban.kq.game.commands import players as c
from touban.kq.ladder import Band
from touban.kq.solo.commands import SheetCommand, TakeHit
from touban.kq.solo.table import FOE, MATE, ME, NEXT_DOOR
from touban.kq.words import PARTS
from touban.text import Text, msg, msg_in

STRIKES: dict[Check, SheetCommand] = {
    Check.ATTACK: c.Attack(ME, FOE),
    Check.AMBUSH: c.Ambush(ME, FOE),
    Check.SNIPE: c.Snipe(ME, FOE),
    Check.ASSIST: c.Assist(ME, FOE),
}
# An action that is missing here is taken with an item.
ACTIONS: dict[Action, SheetCommand] = {
    Action.MOVE: c.Move(ME, NEXT_DOOR),
    Action.CARRY: c.Carry(ME, MATE, NEXT_DOOR),
    Action.SEARCH: c.Search(ME),
    Action.HIDE: c.Hide(ME),
    Action.BLOCKADE: c.Blockade(ME, NEXT_DOOR),
    Action.ROB: c.Rob(ME, FOE),
    Action.SET_TRAP: c.SetTrap(ME),
    Action.ATTACK: STRIKES[Check.ATTACK],
    Action.AMBUSH: STRIKES[Check.AMBUSH],
    Action.BETRAY: c.Betray(ME, MATE),
    Action.ASSIST: STRIKES[Check.ASSIST],
    Action.DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="dodge"),
    Action.DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="defend"),
    Action.COVER_DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="cover_dodge"),
    Action.COVER_DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="cover_defend"),
    Action.FLEE: c.Flee(ME, NEXT_DOOR),
    Action.PURSUE: c.Pursue(ME),
    Action.CHANGE_ROW: c.ChangeRow(ME, 0),
}

_USE = msg_in("kq", "Use")
_AIMED: dict[str, dict[str, tuple[Text, SheetCommand]]] = {
    "heal": {
        "": (msg("On another"), c.Heal(ME, MATE)),
        "self": (msg("On myself"), c.Heal(ME, ME)),
    },
    "test_poison": {"": (_USE, c.CheckPoison(ME, target=MATE, their_items=(0,)))},
    "analyse": {"": (_USE, c.Analyse(ME, FOE))},
    "trap_sense": {"": (_USE, c.SenseTraps(ME, NEXT_DOOR))},
    "dispel": {"": (_USE, c.Dispel(ME, FOE))},
    "devour_fate": {"": (_USE, c.Devour(ME, FOE))},
    "bequeath_fate": {"": (_USE, c.Bequeath(ME, MATE))},
    "doom": {"": (_USE, c.Doom(ME, FOE))},
    "lucky_star": {
        "": (msg("Other gifts"), c.LuckyStar(ME, MATE, ("luck", "trap"))),
        "hp": (msg_in("kq", "HP"), c.LuckyStar(ME, MATE, ("hp",))),
        "sp": (msg_in("kq", "SP"), c.LuckyStar(ME, MATE, ("sp",))),
        "both": (msg("HP and SP"), c.LuckyStar(ME, MATE, ("hp", "sp"))),
    },
    "divine_favour": {
        "": (msg("The GM’s gift"), c.Favour(ME, "boon", "…")),
        "strike": (msg("For my attack"), c.Favour(ME, "strike")),
        "miss": (msg("Against an attack"), c.Favour(ME, "miss")),
    },
    "channel": {
        "": (msg("Give 1 SP"), c.Channel(ME, MATE, sp=1)),
        "ap": (msg("Give 1 action point"), c.Channel(ME, MATE, ap=1)),
    },
}


def ways_to_use(character: Character, key: str) -> dict[str, tuple[Text, SheetCommand]]:
    """List the ways to use a skill or talent, by id, with a label. The id "" is always there."""
    ways = _AIMED.get(key, {"": (_USE, c.UseSkill(ME, key))})
    if not isinstance(ways[""][1], c.Heal):
        return ways
    return ways | {
        part.value: (msg("Cure a wound: {part}", part=PARTS[part]), c.Heal(ME, ME, part))
        for part in character.wounds
    }
