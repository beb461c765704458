"""The parts from which a move is made, and one attempt at a move."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.attack.damage import UNCHANGED, Share
from touban.d2.fight.commands import Act, Sunder
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import box_of
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.gear import ARMS_LENGTH, Affects, Force, Technique, Trait, Weapon
from touban.d2.stats import NO_POINTS, Points
from touban.d2.statuses.states import Bar
from touban.d2.turn import Plan
from touban.dice.rolls import Procedure, Roll
from touban.grid.ruler import Length
from touban.grid.tiles import Box
from touban.text import Text, msg, msg_in


class MoveGroup(StrEnum):
    ATTACKS = "attacks"
    TECHNIQUES = "techniques"
    SPECIAL = "special"
    TURNS = "turns"
    STANCES = "stances"
    REACTIONS = "reactions"
    OTHER = "other"


GROUP_NAMES = {
    MoveGroup.ATTACKS: msg_in("moves", "Attacks"),
    MoveGroup.TECHNIQUES: msg_in("moves", "Techniques"),
    MoveGroup.SPECIAL: msg_in("moves", "Special moves"),
    MoveGroup.TURNS: msg_in("moves", "Whole turn"),
    MoveGroup.STANCES: msg_in("moves", "Stances"),
    MoveGroup.REACTIONS: msg_in("moves", "Out of turn"),
    MoveGroup.OTHER: msg_in("moves", "Other"),
}


class Takes(StrEnum):
    NOTHING = "nothing"
    ACTION = "action"  # 攻擊動作
    MOVEMENT = "movement"  # 移動動作
    TURN = "turn"
    REACTION = "reaction"  # 反應動作


class Targets(StrEnum):
    NONE = "none"
    ONE = "one"
    MANY = "many"


class Ask(StrEnum):
    """The optional fields of `Act` that a move reads."""

    WEAPON = "weapon"
    AIM = "aim"  # `called` or `sunder`
    FACING = "facing"
    DESTINATION = "destination"  # `to`
    CENTRE = "centre"  # `to`, as the middle of an area
    METRES = "metres"
    IMPROVISED = "improvised"
    NOTE = "note"


Need: TypeAlias = Callable[["Attempt"], Text | None]
TargetNeed: TypeAlias = Callable[["Attempt", Combatant], Text | None]
Cover: TypeAlias = Callable[[Box], bool]  # Whether any part of a token lies in an area
Hook: TypeAlias = Callable[[Scene, "Attempt"], Procedure[None] | None]


class Answers(StrEnum):
    """The kind of opening that a move made out of turn takes up."""

    OPPORTUNITY = "opportunity"
    BRACE = "brace"


class Counter(Struct, frozen=True):
    """An attack that breaks into a move, once the targets in `passed` have been struck."""

    move: str
    opening: Opening
    passed: frozenset[int] = frozenset()


class Arms(Struct, frozen=True):
    """The weapons that suit a move, and what to say to one who holds none."""

    suits: Callable[[Weapon], bool]
    lacking: Text


class Rider(Struct, frozen=True):
    """What follows from winning by `margin` or more; if that is negative, from losing by it.

    `can_work` says beforehand whether it would do anything to a target, who may be immune.
    `roll` is what it may ask of the move's maker, such as the HP that it heals.
    `bars` tells the odds that it keeps a target from going on with a run, or with any move.
    """

    name: Text
    margin: int
    apply: Callable[[Scene, "Attempt", int], Procedure[None] | None]
    can_work: Callable[["Attempt", Combatant], bool] = lambda *_: True
    roll: Roll | None = None
    bars: Bar | None = None

    def follows(self, margin: int) -> bool:
        """Say whether winning by this margin, or losing by it if negative, sets it off."""
        return margin >= self.margin if self.margin > 0 else margin <= self.margin


def weapon_reach(attempt: "Attempt") -> Length | None:
    """Give the reach of the attempt's weapon, or `None` for no limit.

    A weapon made for distance is not limited until it is given a reach beyond arm's length.
    """
    weapon = attempt.weapon
    far = weapon.traits and {Trait.RANGED, Trait.ROPED}.intersection(weapon.traits)
    return None if far and weapon.reach <= ARMS_LENGTH else weapon.reach


class Move(Struct, frozen=True, kw_only=True):
    """Against each target a move makes the rolls that it names: hit, damage, then a contest."""

    id: str
    name: Text
    summary: Text
    group: MoveGroup
    takes: Takes = Takes.ACTION
    plan: Plan = Plan.STILL  # What a whole-turn move makes of the turn
    follows: Plan | None = None  # A declared turn that it may complete
    asks: tuple[Ask, ...] = ()
    cost: Callable[["Attempt"], Points] = lambda _: NO_POINTS
    pays_on_hit: bool = False
    needs: tuple[Need, ...] = ()
    when_held: bool = False
    provokes: bool = False

    arms: Arms | None = None
    wields: Callable[[Character], Weapon] | None = None  # In place of a weapon in hand
    technique: Technique | None = None

    targets: Targets = Targets.NONE
    most_targets: int | None = None
    on_self: bool = False
    finds_targets: Callable[["Attempt"], list[Combatant]] | None = None  # When none is named
    covers: Callable[["Attempt"], Cover] | None = None  # Its area, if it has one
    target_needs: tuple[TargetNeed, ...] = ()
    reach: Callable[["Attempt"], Length | None] = weapon_reach

    hit: Callable[["Attempt", Combatant], bool] = lambda *_: False
    damage: bool = False
    harms: bool = True  # If not, its damage roll only decides its riders
    extra_dice: Callable[["Attempt"], int] = lambda _: 0
    damage_share: Share = UNCHANGED
    on_hit: tuple[Rider, ...] = ()
    on_damage: tuple[Rider, ...] = ()
    on_contest: tuple[Rider, ...] = ()
    settles_contest: Callable[["Attempt", Combatant], bool | None] = lambda *_: None
    counters: Callable[["Attempt"], list["Counter"]] = lambda _: []
    foiled_by_opportunity: bool = False  # Even if the counter only beats the defence
    answers: Answers | None = None

    before: Hook = lambda *_: None
    after: Hook = lambda *_: None
    after_rolls: Callable[["Attempt"], tuple[Roll, ...]] = lambda _: ()  # Those that `after` makes

    @property
    def riders(self) -> tuple[Rider, ...]:
        return self.on_hit + self.on_damage + self.on_contest


class Attempt(Struct, frozen=True):
    """A declared move, with everyone as they stood when it was declared.

    The target of one that takes an `opening` stands where that arose. A counter, which is made
    inside another move, has its number among that move's counters in `interrupts`.
    """

    encounter: Encounter
    act: Act
    move: Move
    actor: Combatant
    weapon: Weapon
    technique: Technique | None = None
    targets: tuple[Combatant, ...] = ()
    opening: Opening | None = None
    interrupts: int = 0

    @property
    def character(self) -> Character:
        return self.actor.character

    @property
    def rolls(self) -> Force:
        """The stat that its damage is rolled with."""
        return self.technique.rolls if self.technique else self.weapon.force

    @property
    def deals(self) -> Force:
        """The kind of damage that it deals, which decides the defence."""
        return self.technique.deals if self.technique else self.weapon.force

    @property
    def ranged(self) -> bool:
        """Whether the attack is no melee blow. A weapon on a rope is thrown to trip or to reach."""
        if self.technique and not self.technique.uses_weapon:
            return True
        if Trait.ROPED in self.weapon.traits and self.encounter.grid:
            ruler, origin = self.encounter.settings.ruler, box_of(self.actor)
            aimed = self.targets if self.move.targets is Targets.ONE else ()
            if any(not ruler.reaches(origin, box_of(each), ARMS_LENGTH) for each in aimed):
                return True
        return not self.weapon.is_melee or self.move.pays_on_hit

    @property
    def projectile(self) -> bool:
        """Whether something flies at the target (投射物)."""
        technique = self.technique
        if technique and technique.projectile is not None:
            return technique.projectile
        if technique and not technique.uses_weapon:
            return technique.buys_dice and not technique.skips_hit
        return self.ranged

    @property
    def direct(self) -> bool:
        """Whether points buy damage dice (直接造成傷害)."""
        return self.move.damage and (self.technique is None or self.technique.buys_dice)

    @property
    def aims(self) -> bool:
        """Whether the move may be aimed at a body part or at gear."""
        return Ask.AIM in self.move.asks

    @property
    def sunders(self) -> Sunder | None:
        """The gear that it is aimed at, if any."""
        return self.act.sunder if self.act.sunder and self.aims else None

    @property
    def friendly(self) -> bool:
        """Whether the move is a technique for allies or its user."""
        return self.technique is not None and self.technique.friendly

    @property
    def casts(self) -> bool:
        """Whether it is a technique that rolls magic."""
        return self.technique is not None and self.rolls is Force.MAGIC

    @property
    def rider_rolls(self) -> tuple[Roll, ...]:
        """The rolls that its riders may ask for, such as healing."""
        return tuple(self.made_by_actor(each.roll) for each in self.move.riders if each.roll)

    def is_meant_for(self, other: Combatant) -> bool:
        """Say whether a combatant is of the kind that the move affects. Most are for foes."""
        affects = self.technique.affects if self.technique else Affects.FOES
        if affects in (Affects.SELF, Affects.ANYONE):
            return (other.id == self.actor.id) == (affects is Affects.SELF)
        return (other.side is self.actor.side) == (affects is Affects.ALLIES)

    def made_by_actor(self, roll: Roll) -> Roll:
        """Mark a roll as the actor's."""
        return self.own(replace(roll.by(self.actor.id), roller=self.actor.label))

    def own(self, roll: Roll) -> Roll:
        """Tell a counter's roll apart from those of the move that it breaks into."""
        if not self.interrupts:
            return roll
        key = f"{roll.key}.counter{self.interrupts if self.interrupts > 1 else ''}"
        label = msg("Counter: {roll}", roll=roll.label)
        return replace(roll, key=key, label=label, resists=not roll.resists)
