"""The command that each action, kind of attack and skill stands for on a sheet."""

from touban.kq.character import Character
from touban.kq.game.commands import players as c
from touban.kq.ladder import Band
from touban.kq.mechanics.checks import Check
from touban.kq.mechanics.costs import Action
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import FOE, MATE, ME, NEXT_DOOR, USE
from touban.kq.solo.commands import MakeAttack, SheetCommand, ShotFromAfar, TakeHit
from touban.text import Text

STRIKES: dict[Check, MakeAttack] = {
    Check.ATTACK: MakeAttack(c.Attack(ME, FOE)),
    Check.AMBUSH: MakeAttack(c.Ambush(ME, FOE)),
    Check.SNIPE: MakeAttack(ShotFromAfar(ME, FOE)),
    Check.ASSIST: MakeAttack(c.Assist(ME, FOE)),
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
    Action.BETRAY: MakeAttack(c.Betray(ME, MATE)),
    Action.ASSIST: STRIKES[Check.ASSIST],
    Action.DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="dodge"),
    Action.DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="defend"),
    Action.COVER_DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="cover_dodge"),
    Action.COVER_DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="cover_defend"),
    Action.FLEE: c.Flee(ME, NEXT_DOOR),
    Action.PURSUE: c.Pursue(ME),
    Action.CHANGE_ROW: c.ChangeRow(ME, 0),
}


def ways_to_use(character: Character, key: str) -> dict[str, tuple[Text, SheetCommand]]:
    """List the ways to use a skill or talent, by id, with a label. The id "" is always there."""
    skill = SKILLS.get(key)
    if skill and skill.on_sheet:
        return dict(skill.on_sheet(character))
    return {"": (USE, c.UseSkill(ME, key))}
