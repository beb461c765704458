"""What a sheet can be told, besides the game's own commands with `ME` as their subject."""

from enum import StrEnum, auto
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import Meta

from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.effects import Amount, Count, Hundredths, Name
from touban.kq.game.commands import gm, players
from touban.kq.ladder import Band
from touban.kq.sheet import KEPT_REPORTS, Orders, Sheet, Words
from touban.kq.skills import SKILL_COMMANDS, skill_with
from touban.kq.skills.skill import SkillTrait


class Threat(StrEnum):
    """What a hit is made with."""

    FISTS = auto()
    BLUNT = auto()
    BLADE = auto()
    THROWN = auto()
    GUN = auto()
    SNIPER = auto()
    TRAP = auto()


# Skills define these commands, so only their base classes are known before the table is read.
if TYPE_CHECKING:
    AimedSkill: TypeAlias = players.Act
    ShotFromAfar: TypeAlias = players.Strike
else:
    AimedSkill = reduce(
        or_, (each for each, (skill, _) in SKILL_COMMANDS.items() if skill.on_sheet)
    )
    ShotFromAfar = skill_with(SkillTrait.SHOOTS_AFAR).commands[0].command

Answer: TypeAlias = Literal["none", "dodge", "defend", "cover_dodge", "cover_defend", "surprised"]


class TakeHit(players.Command, frozen=True):
    """An attack or a trap, with the result that the GM gave. A trap that misses was evaded.

    Without a `damage`, the rules work it out from the attack's `power`.
    """

    threat: Threat = Threat.FISTS
    result: Band = Band.HIT
    damage: Hundredths | None = None
    power: Count = 1
    parts: tuple[BodyPart, ...] = ()
    answer: Answer = "none"
    stuns: bool = False


class MakeAttack(players.Command, frozen=True):
    """An attack on a target whose evasion the player knows."""

    strike: players.Attack | players.Ambush | players.Betray | players.Assist | ShotFromAfar
    evasion: Amount = 0


class Meet(players.Command, frozen=True):
    """An encounter roll against someone who has come upon the character."""


class LoseTurn(players.Command, frozen=True):
    """Let the turn go by that a stun takes."""


class SetFighting(players.Command, frozen=True):
    fighting: bool


class WearItem(players.Command, frozen=True):
    """Take one durability, on the GM's word."""

    item: int


class FireOnce(players.Command, frozen=True):
    """Spend one loaded round, on the GM's word."""

    item: int


class Rewrite(players.Command, frozen=True):
    """Put an edited sheet in the place of this one."""

    sheet: Sheet


class SetOrders(players.Command, frozen=True):
    orders: Orders


class SetBuild(players.Command, frozen=True):
    """Give the character another name and build, and keep the rest."""

    name: Name
    build: Build


class TakeUpdate(players.Command, frozen=True):
    """Take the GM's facts, and keep what the player wrote."""

    update: Sheet


class KeepReports(players.Command, frozen=True):
    """Hold these words of the GM's, newest first."""

    reports: Annotated[tuple[Words, ...], Meta(max_length=KEPT_REPORTS)]


GameCommand: TypeAlias = (
    players.Move
    | players.Carry
    | players.Search
    | players.Hide
    | players.Blockade
    | players.SetTrap
    | players.Rob
    | players.ChangeRow
    | players.Flee
    | players.Pursue
    | players.Equip
    | players.Unequip
    | players.Use
    | players.Reload
    | players.Drop
    | players.Stash
    | players.Poison
    | players.UseSkill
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
    | SetFighting
    | WearItem
    | FireOnce
    | Rewrite
    | SetOrders
    | SetBuild
    | TakeUpdate
    | KeepReports
)
