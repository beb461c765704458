"""Everything that a GM can ask of a fight. `overrule` sets aside turn order, reach and gear."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from touban.d2.character import MAX_HP, Character, Layers
from touban.d2.fight.edits import AnyEdit
from touban.d2.fight.state import MAX_COMBATANTS, BoardSide, CalledPart, Side
from touban.d2.gear import Force, Technique
from touban.d2.mechanics.harm import WOUNDS
from touban.d2.mechanics.movement import Pace
from touban.d2.settings import Settings
from touban.d2.stats import MAX_STAT, NO_POINTS, Count, Name, Points, Record, Tagged, Words
from touban.d2.statuses.states import Condition
from touban.d2.turn import Turn
from touban.grid.backdrop import Backdrop
from touban.grid.terrain import BARE, Feature, Spot, Terrain
from touban.grid.tiles import Step, Tile

BARE_HANDS = -1
CALLED_PENALTIES = range(5, 26)  # From a part as large as the body to one as small as an eye

Damage: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_HP)]
Metres: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Copies: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_COMBATANTS)]


class Guard(Record, frozen=True):
    """How one target meets a move, and from `hits` on, what the GM rules instead of the dice."""

    target: int
    evasion: Points = NO_POINTS
    defence: Points = NO_POINTS
    spins: bool = False  # 旋轉盾
    counters: bool = True  # Against a disarm, or from a brace against a dash
    advantage: Layers = 0
    resists: Force | None = None
    hits: bool | None = None
    damage: Damage | None = None
    loses_contest: bool | None = None
    wounds: tuple[Condition, ...] = WOUNDS
    riders: bool = True  # Those written on the weapon or technique


class Called(Record, frozen=True):
    """部位攻擊. A `limit` sets the damage at which the part is destroyed."""

    part: Name
    penalty: Annotated[int, Meta(ge=CALLED_PENALTIES[0], le=CALLED_PENALTIES[-1])] = (
        CALLED_PENALTIES.start
    )
    limit: Damage = 0


class Sunder(StrEnum):
    WEAPON = "weapon"  # 碎武
    ARMOUR = "armour"  # 破甲


class Tweak(Record, frozen=True):
    """The GM's change to the pool of the roll with this key."""

    key: str
    dice: Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)] = 0
    advantage: Layers = 0


class Act(Tagged, frozen=True):
    """Make a move. The move's `asks` says which of the optional fields it reads.

    To go on with a turn passes up the attacks that it has invited. A player who acts `unaware`
    leaves the GM those of the hidden.
    """

    actor: int
    move: str = "attack"
    targets: tuple[int, ...] = ()
    spend: Points = NO_POINTS
    guards: tuple[Guard, ...] = ()
    weapon: int | None = None  # Its id, or BARE_HANDS
    called: Called | None = None
    sunder: Sunder | None = None
    advantage: Layers = 0
    flanking: bool | None = None  # In place of what the grid shows
    facing: Step | None = None
    to: Tile | None = None
    metres: Metres | None = None  # Of a charge, in place of what was walked
    improvised: Technique = Technique()
    note: Words = ""
    tweaks: tuple[Tweak, ...] = ()
    overrule: bool = False
    unaware: bool = False

    def guard(self, target: int) -> Guard:
        """Give a target's guard, or the plain one if none was declared."""
        for each in self.guards:
            if each.target == target:
                return each
        return Guard(target)

    def with_guard(self, guard: Guard) -> "Act":
        """Put a guard in place of its target's."""
        others = (each for each in self.guards if each.target != guard.target)
        return replace(self, guards=(*others, guard))


class Walk(Tagged, frozen=True):
    """Move by the rules: the shortest way `to` a tile, or so many `metres` with the grid off."""

    actor: int
    to: Tile | None = None
    metres: Metres = 0
    full: bool = False  # The run-up to a charge: a full-round move that the zone does not halt
    overrule: bool = False


class Place(Tagged, frozen=True):
    """Put a token somewhere, using no movement and provoking nobody."""

    who: int
    to: Tile


class Arrange(Tagged, frozen=True):
    """Put tokens where another map has them, all at once, whatever is there already.

    The grid comes on, and grows to hold everyone and to at least `columns` by `rows`.
    """

    places: tuple[Place, ...] = ()
    columns: BoardSide = 1
    rows: BoardSide = 1


class Decline(Tagged, frozen=True):
    """Pass up the openings of one combatant, or of all."""

    attacker: int | None = None


class Start(Tagged, frozen=True):
    """Roll initiative, or first give the `ambushers` a round against the `surprised`."""

    ambushers: tuple[int, ...] = ()
    surprised: tuple[int, ...] = ()


class NextTurn(Tagged, frozen=True):
    """Pass the turn on. Attacks on offer lapse, except those of the hidden if `unaware`."""

    unaware: bool = False


class EndFight(Tagged, frozen=True):
    """Leave turn order. Wounds and spent points stay."""


class Add(Tagged, frozen=True):
    character: Character
    side: Side = Side.ENEMIES
    count: Copies = 1
    source: str = ""


class Clone(Tagged, frozen=True):
    """Add unhurt copies, numbered apart."""

    who: int
    count: Copies = 1


class Remove(Tagged, frozen=True):
    who: int


class Edit(Tagged, frozen=True):
    """Do to a combatant anything that its own sheet can do."""

    who: int
    command: AnyEdit


class Replace(Tagged, frozen=True):
    """Put the GM's edit of a combatant's sheet in its place."""

    who: int
    character: Character


class Update(Tagged, frozen=True):
    """Take a sheet that a player sent, keeping what the fight has done to the combatant.

    A sheet under another name is refused until the GM says `overrule`.
    """

    who: int
    character: Character
    overrule: bool = False


class Amend(Tagged, frozen=True):
    """Overrule what the fight keeps about a combatant. `None` leaves a field alone."""

    who: int
    side: Side | None = None
    pace: Pace | None = None
    reacted: bool | None = None
    turn: Turn | None = None
    parts: tuple[CalledPart, ...] | None = None
    hidden: bool | None = None


class Tie(StrEnum):
    HOLDING = "holding"
    AIMING_AT = "aiming_at"
    FEARS = "fears"


class Link(Tagged, frozen=True):
    """Say whom a combatant holds, aims at or fears; with no `other`, nobody."""

    who: int
    tie: Tie
    other: int | None = None


class SetInitiative(Tagged, frozen=True):
    who: int
    total: Count


class Reorder(Tagged, frozen=True):
    """Move a combatant to a place in the order, counted from 0."""

    who: int
    place: Count


class SetTurn(Tagged, frozen=True):
    """Give the turn to someone out of order. Nobody loses a turn, or its ticks, by it."""

    who: int
    round: int | None = None


class Configure(Tagged, frozen=True):
    """`None` leaves a field alone."""

    name: str | None = None
    notes: str | None = None
    settings: Settings | None = None
    lethal: bool | None = None
    grid: bool | None = None
    columns: int | None = None
    rows: int | None = None


class Paint(Tagged, frozen=True):
    """Make one stroke of walls, doors or what fills a tile. `Feature.NOTHING` erases."""

    feature: Feature
    spots: tuple[Spot, ...]


class SetDoor(Tagged, frozen=True):
    """Open or close the door at a spot."""

    spot: Spot
    open: bool = True


class SetBoard(Tagged, frozen=True):
    """Replace the board's size, terrain and picture at once."""

    columns: BoardSide
    rows: BoardSide
    terrain: Terrain = BARE
    backdrop: Backdrop | None = None


Command: TypeAlias = (
    Act
    | Walk
    | Place
    | Arrange
    | Decline
    | Start
    | NextTurn
    | EndFight
    | Add
    | Clone
    | Remove
    | Edit
    | Replace
    | Update
    | Amend
    | Link
    | SetInitiative
    | Reorder
    | SetTurn
    | Configure
    | Paint
    | SetDoor
    | SetBoard
)
