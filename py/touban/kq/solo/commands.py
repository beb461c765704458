"""What a sheet can be told, and the command that each action and skill stands for there."""

from enum import StrEnum, auto
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, cast

from msgspec import Meta

from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Amount, Count, Hundredths, Name
from touban.kq.game.commands import gm
from touban.kq.game.commands import players as c
from touban.kq.ladder import Band
from touban.kq.mechanics.checks import Check, CheckId
from touban.kq.sheet import KEPT_REPORTS, Orders, Sheet, Words
from touban.kq.skills import SHOTS, SKILL_COMMANDS, SKILLS
from touban.kq.skills.skill import FOE, MATE, ME, NEXT_DOOR, USE
from touban.kq.steps import Verb
from touban.text import Text


class Threat(StrEnum):
    """What a hit is made with, unless it is a skill's `Shot`."""

    FISTS = auto()
    BLUNT = auto()
    BLADE = auto()
    THROWN = auto()
    GUN = auto()
    TRAP = auto()


SHOT_COMMANDS = {skill: cast(type[c.Strike], SKILLS[skill].commands[0].command) for skill in SHOTS}
SHOT_THREATS = {shot.threat: skill for skill, shot in SHOTS.items()}

# Skills define these commands, so only their base classes are known before the table is read.
if TYPE_CHECKING:
    AimedSkill: TypeAlias = c.Act
    ShotFromAfar: TypeAlias = c.Strike
else:
    AimedSkill = reduce(
        or_, (each for each, (skill, _) in SKILL_COMMANDS.items() if skill.on_sheet)
    )
    ShotFromAfar = reduce(or_, SHOT_COMMANDS.values())

HitResponse: TypeAlias = Literal[
    "none", "dodge", "defend", "cover_dodge", "cover_defend", "surprised"
]


class TakeHit(c.Command, frozen=True):
    """An attack or a trap, with the result that the GM gave. A trap that misses was evaded.

    Without a `damage`, the rules work it out from the attack's `power`.
    """

    threat: str = Threat.FISTS  # Or one of `SHOT_THREATS`
    result: Band = Band.HIT
    damage: Hundredths | None = None
    power: Count = 1
    parts: tuple[BodyPart, ...] = ()
    answer: HitResponse = "none"
    stuns: bool = False


class MakeAttack(c.Command, frozen=True):
    """An attack on a target whose evasion the player knows."""

    strike: c.Attack | c.Ambush | c.Betray | c.Assist | ShotFromAfar
    evasion: Amount = 0


class Meet(c.Command, frozen=True):
    """An encounter roll against someone who has come upon the character."""


class LoseTurn(c.Command, frozen=True):
    """Let the turn go by that a stun takes."""


class EndTurn(c.Command, frozen=True):
    """Let the rest of a turn go by. From then on, the sheet holds its player to once a turn."""


class SetFighting(c.Command, frozen=True):
    fighting: bool


class WearItem(c.Command, frozen=True):
    """Take one durability, on the GM's word."""

    item: int


class FireOnce(c.Command, frozen=True):
    """Spend one loaded round, on the GM's word."""

    item: int


class ForgetMemo(c.Command, frozen=True):
    """End what a skill has left waiting, on the GM's word."""

    key: Name


class Rewrite(c.Command, frozen=True):
    """Put an edited sheet in the place of this one."""

    sheet: Sheet


class SetOrders(c.Command, frozen=True):
    orders: Orders


class SetBuild(c.Command, frozen=True):
    """Give the character another name and build, and keep the rest."""

    name: Name
    build: Build


class TakeUpdate(c.Command, frozen=True):
    """Take the GM's facts, and keep what the player wrote."""

    update: Sheet


class KeepReports(c.Command, frozen=True):
    """Hold these words of the GM's, newest first."""

    reports: Annotated[tuple[Words, ...], Meta(max_length=KEPT_REPORTS)]


GameCommand: TypeAlias = (
    c.Move
    | c.Carry
    | c.Search
    | c.Hide
    | c.Blockade
    | c.SetTrap
    | c.Rob
    | c.ChangeRow
    | c.Flee
    | c.Pursue
    | c.Equip
    | c.Unequip
    | c.Use
    | c.Reload
    | c.Drop
    | c.Stash
    | c.Poison
    | c.UseSkill
    | AimedSkill
    | gm.Overrule
    | gm.SetStates
    | gm.RemoveBuff
    | gm.EndRound
)
SheetCommand: TypeAlias = (
    GameCommand
    | MakeAttack
    | TakeHit
    | Meet
    | LoseTurn
    | EndTurn
    | SetFighting
    | WearItem
    | FireOnce
    | ForgetMemo
    | Rewrite
    | SetOrders
    | SetBuild
    | TakeUpdate
    | KeepReports
)


STRIKES: dict[CheckId, MakeAttack] = {
    Check.ATTACK: MakeAttack(c.Attack(ME, FOE)),
    Check.AMBUSH: MakeAttack(c.Ambush(ME, FOE)),
    **{skill: MakeAttack(command(ME, FOE)) for skill, command in SHOT_COMMANDS.items()},
    Check.ASSIST: MakeAttack(c.Assist(ME, FOE)),
}
# An action that is missing here is taken with an item.
ACTIONS: dict[Verb, SheetCommand] = {
    Verb.MOVE: c.Move(ME, NEXT_DOOR),
    Verb.CARRY: c.Carry(ME, MATE, NEXT_DOOR),
    Verb.SEARCH: c.Search(ME),
    Verb.HIDE: c.Hide(ME),
    Verb.BLOCKADE: c.Blockade(ME, NEXT_DOOR),
    Verb.ROB: c.Rob(ME, FOE),
    Verb.SET_TRAP: c.SetTrap(ME),
    Verb.ATTACK: STRIKES[Check.ATTACK],
    Verb.AMBUSH: STRIKES[Check.AMBUSH],
    Verb.BETRAY: MakeAttack(c.Betray(ME, MATE)),
    Verb.ASSIST: STRIKES[Check.ASSIST],
    Verb.DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="dodge"),
    Verb.DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="defend"),
    Verb.COVER_DODGE: TakeHit(result=Band.GRAZE, damage=0, answer="cover_dodge"),
    Verb.COVER_DEFEND: TakeHit(result=Band.GRAZE, damage=0, answer="cover_defend"),
    Verb.FLEE: c.Flee(ME, NEXT_DOOR),
    Verb.PURSUE: c.Pursue(ME),
    Verb.CHANGE_ROW: c.ChangeRow(ME, 0),
}


def ways_to_use(character: Character, key: str) -> dict[str, tuple[Text, SheetCommand]]:
    """List the ways to use a skill or talent, by id, with a label. The id "" is always there."""
    skill = SKILLS.get(key)
    if skill and skill.on_sheet:
        return dict(skill.on_sheet(character))
    return {"": (USE, c.UseSkill(ME, key))}
