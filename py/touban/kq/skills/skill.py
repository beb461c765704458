"""One row of the skill table, and the hooks through which it takes part in the rules.

The engine names no skill. It asks for a character's `Hooks`, and calls those that are there.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, NewType

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.effects import MAX_AMOUNT, Buff, Effect, Power, Rank, Stat
from touban.text import Text, msg, msg_in, verbatim

if TYPE_CHECKING:
    from fractions import Fraction

    from touban.dice.pool import Modifier
    from touban.dice.rolls import Procedure
    from touban.kq.build import Build
    from touban.kq.character import Character
    from touban.kq.effects import Situation
    from touban.kq.game.commands.choices import Chooser
    from touban.kq.game.commands.players import Act
    from touban.kq.game.draft import Draft
    from touban.kq.game.luck import Initial
    from touban.kq.game.state import Player
    from touban.kq.items import Item, ItemKind
    from touban.kq.mechanics.abilities import Ability
    from touban.kq.settings import Attribute, Settings
    from touban.kq.skills.memos import Moment
    from touban.kq.steps import Verb

    Modifiers = tuple[Modifier, ...]

SkillId = NewType("SkillId", str)

DESTROYS = MAX_AMOUNT + 1  # A loss of durability that nothing survives
# As a message's values: the row's own change to each stat that it names, and its `gain_ap`.
FROM_POWER: dict[str, Any] = {}
SAME: dict[str, Any] = {}  # Likewise, the values of the line that a wording replaces
GRANTED = verbatim("")  # The summary of a row that only another skill gives, as a buff
PASSIVE = msg("passive")
USE = msg_in("kq", "Use")
# The ids that stand on a player's sheet for themselves, for others and for another area
ME, FOE, MATE, NEXT_DOOR = 1, 2, 3, 5


class SkillTrait(Enum):
    """A rule that is simply on or off for a character."""

    UNHINDERED = auto()  # Hunger, bad hurt and dying do not hinder them.
    STRONG_GRIP = auto()  # A two-handed weapon takes one hand.
    FEINTS = auto()  # They may hide or fake a target, and their responses go unseen.
    SWEEPS = auto()  # They may name further targets.
    VEILED = auto()  # Whoever meets them gets no name.


class Waits(Enum):
    """The roll that a skill's effects are for, where no `Trigger` says it."""

    INITIAL_RP = auto()  # Any initial RP uses up its buff.
    ACTION = auto()  # An action's initial RP does. A trap's does not feel it at all.
    DIE = auto()  # Its buff keeps its charge when no die is rolled.


class Breach(Struct, frozen=True):
    """What a hit does to armour, from an initial RP of `least`.

    `loss` replaces the usual wear, and wounds if it is the more.
    """

    loss: int = 0
    pierces: bool = False
    least: int = -sys.maxsize


class Hooks(Struct, frozen=True, kw_only=True):
    """The moments at which a skill acts. An `int` after a `Draft` is the id of its holder."""

    traits: tuple[SkillTrait, ...] = ()
    at: dict[Moment, Callable[[Draft, int], bool | None]] = {}

    # Each of these returns the character as the skill leaves them.
    at_dawn: Callable[[Character, Settings], tuple[Character, list[Text]]] | None = None
    at_zero_hp: Callable[[Character, Settings], Character] | None = None
    on_poisoned_meal: Callable[[Character, Item], Character | None] | None = None

    # Rolls. Given the situation of an attack and any target: the reasons that replace the die.
    fixes_roll: Callable[[Draft, int, Situation, int], Modifiers] | None = None
    # Given the holder's die: what is added to the die itself.
    after_die: Callable[[Draft, int, int], Procedure[Modifiers]] | None = None
    # The same for a trap's die, of which the holder hears only if it springs: nobody may be asked,
    # and nothing spent or told before `on_trap_sprung`, which is given the roll's reasons.
    after_trap_die: Callable[[Draft, int, int], Procedure[Modifiers]] | None = None
    on_trap_sprung: Callable[[Draft, int, Modifiers], None] | None = None
    # What moves any RP that concerns the holder, counted in their favour.
    sways_roll: Callable[[Draft, int], Procedure[Modifiers]] | None = None
    # The exact odds of `after_die` and that: in how many of 200² ways the die ends on each face
    # from 1, and each shift with its chance in hundredths.
    face_odds: Callable[[Draft, Player], list[int] | None] | None = None
    sway_odds: Callable[[Player], tuple[tuple[int, int], ...]] | None = None
    # Given whoever acts in the holder's area, and their initial RP: that RP.
    after_action_roll: Callable[[Draft, int, int, Initial], Initial] | None = None
    # For the odds: what that takes from the holder's own initial RP, given that RP.
    loss_odds: Callable[[Player, int], int] | None = None

    # Attacking. A second weapon counts in full, and its attack is divided by this.
    second_weapon: Callable[[Character], int] | None = None
    # What weakens a second blow on the chosen target.
    second_blow: Modifier | None = None
    # Given how many further targets are named: pays for them.
    pays_for_targets: Callable[[Draft, int, int], None] | None = None
    # Given the defender: whether their response is useless.
    voids_response: Callable[[Draft, int, int], bool] | None = None
    breaches: tuple[Breach, ...] = ()  # The first that an attack reaches counts.

    # Being attacked. The name of what makes the attack miss, if anything does.
    forces_miss: Callable[[Character], Text | None] | None = None
    # The item that meets the attack, and wears in place of armour.
    guards_with: Callable[[Character, Situation], Item | None] | None = None
    changes_damage: Callable[[Draft, int, Fraction], Procedure[Fraction]] | None = None
    # What moves the trigger of a trap in the holder's area.
    shifts_trigger: Callable[[Player], Modifiers] | None = None

    # Abilities. Given whoever uses one in the holder's area.
    on_ability_nearby: Callable[[Draft, int, int, Ability], None] | None = None
    # Whether the ability that the holder has just paid for is cancelled.
    cancels_ability: Callable[[Draft, int, Ability], bool] | None = None


class Whom(Enum):
    """Whom an order may mean as the target of a skill's command."""

    IN_SIGHT = auto()
    IN_SIGHT_OR_SELF = auto()  # With no name, its user
    TEAMMATE = auto()  # Wherever they are
    ANYONE = auto()  # By name, seen or not


class Blank(Struct, frozen=True):
    """A command's field. An order sets it to one or `many` of `options`, or else to a number.

    The GM's form offers what a `chooser` gives instead, and calls none of that `unset`. With
    `lack`, an order takes the chooser's only option, and stops with those words if it has none.
    """

    label: Text
    options: dict[str, Text] = {}
    many: bool = False
    chooser: Chooser | None = None
    unset: Text | None = None
    gm_only: bool = False
    lack: Callable[[Player], Text] | None = None

    @property
    def in_orders(self) -> bool:
        """Tell whether a player can set it. Only the GM's game can run a chooser."""
        return not self.gm_only and bool(self.options or not self.chooser)


class SkillCommand(Struct, frozen=True):
    """A command that a skill opens. It has the skill's name, unless it has a `label`.

    An order calls it by the skill, or else by its `verb`. `asks` holds the fields of its own.
    """

    command: type[Act]
    rule: Callable[[Draft, Any], Procedure[None] | None]
    label: Text | None = None
    outside_fights: bool = False
    whom: Whom = Whom.IN_SIGHT
    verb: Verb | None = None
    asks: dict[str, Blank] = {}


class Shot(Struct, frozen=True):
    """An attack into another area, which is its skill's first command.

    A sheet lists it by `name` among its own attacks, and among the threats that can hit it. There
    its id is `threat`, and it is made with a `weapon` of this kind.
    """

    name: Text
    threat: str
    weapon: ItemKind


class InHand(Struct, frozen=True):
    """The kinds of item of which a skill needs one in hand, and the refusal without."""

    kinds: tuple[ItemKind, ...]
    refusal: Text


class Skill(Struct, frozen=True, eq=False):
    """A skill, with all its rules. `tree` is None for 综合, and `term` is the book's own word."""

    tree: Attribute | None
    tier: int
    id: SkillId
    term: str
    name: Text
    summary: Text
    power: Power = Power()

    held: Hooks = Hooks()  # For whoever has the skill
    armed: Hooks = Hooks()  # For whoever has a buff whose key is its id
    waits: Waits | None = None
    commands: tuple[SkillCommand, ...] = ()
    # The sheet's buttons for those commands, by id. The id "" is the usual one.
    on_sheet: Callable[[Character], dict[str, tuple[Text, Act]]] | None = None

    shot: Shot | None = None

    # Using it
    in_hand: InHand | None = None
    refuses: Callable[[Character], Text | None] | None = None
    barred: Callable[[Draft, Player], Text | None] | None = None
    uses_a_round: Callable[[Build], int] | None = None
    on_use: Callable[[Character, Settings], Character] | None = None
    shared: bool = False  # Teammates in the area gain its buffs too.
    offered: bool = False  # A hook offers it when its moment comes, and it cannot be used sooner.
    stated_cost: Text | None = None  # Where SP does not say it; `PASSIVE` makes it passive.

    # Choosing it
    rival: Skill | None = None  # One character cannot hold both.
    gm_written: bool = False
    secret: bool = False  # It has one holder in a game, and nothing reveals it.

    # Reports: how its lines read to their subject, which of them tell of something learned, and
    # which end in a user's own words
    voice: dict[str, Text] = {}
    clues: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()

    @property
    def amounts(self) -> dict[Stat, int]:
        """Give the size of the change that the skill makes to each stat, the first if several."""
        armed = (effect for buff in self.power.buffs for effect in buff.effects)
        return {each.stat: abs(each.amount) for each in reversed((*self.power.effects, *armed))}

    @property
    @cache  # noqa: B019 (rows last as long as the program)
    def description(self) -> Text:
        """Say what the skill does, with its own numbers."""
        numbers = {"gain_ap": self.power.gain_ap} | {str(k): n for k, n in self.amounts.items()}
        named = (each for each in numbers.items() if f"{{{each[0]}}}" in str(self.summary))
        return replace(self.summary, values=(*self.summary.values, *named))

    @property
    def rank(self) -> Rank:
        """Give the priority of its tier."""
        return Rank(2 * self.tier)

    @property
    def passive(self) -> bool:
        """Tell whether the rulebook calls it passive."""
        return self.cost == PASSIVE

    @property
    def aimed(self) -> bool:
        """Tell whether using it takes a target or a choice."""
        return self.offered or (bool(self.commands) and not self.power.buffs)

    @property
    def cost(self) -> Text:
        """Say what it costs to use, or that it is passive."""
        return self.stated_cost or cost_in_words(self.power)


def heading(
    tree: Attribute | None,
) -> Callable[[int, str, str, Text], tuple[Attribute | None, int, SkillId, str, Text]]:
    """Make the function that begins each row of a tree, from its tier, id, term and name."""
    return lambda tier, key, term, name: (tree, tier, SkillId(key), term, name)


def lasting(*effects: Effect) -> Power:
    """Make the power of a passive skill."""
    return Power(effects)


def arming(sp: int, *buffs: Buff, per_round: int = 0) -> Power:
    """Make the power of a skill that arms buffs for some SP."""
    return Power(sp=sp, buffs=buffs, per_round=per_round)


def cost_in_words(power: Power) -> Text:
    """Say what a power costs to use, or that it is passive."""
    return PASSIVE if power.sp is None else msg("{n} SP", n=power.sp)
