"""A fight as it is saved."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from touban.d2.character import MAX_HP, Character
from touban.d2.heard import NO_TOTALS, PointTotals
from touban.d2.mechanics.movement import Pace
from touban.d2.settings import Settings
from touban.d2.stats import MAX_COUNT, Count, Name, Notes, Record
from touban.d2.statuses.states import MAX_STATUSES, AnyCondition, Condition
from touban.d2.turn import Turn
from touban.errors import InputError, RuleError
from touban.grid.backdrop import Backdrop
from touban.grid.terrain import BARE, Terrain
from touban.grid.tiles import MAX_BOARD_SIDE, Tile
from touban.text import Text, msg, msg_in

MAX_COMBATANTS = 500
MAX_PARTS = 50

_UNCONSCIOUS = Condition.UNCONSCIOUS
_LEFT = msg("That combatant is no longer in this fight.")

Id: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_COUNT)]
BoardSide: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_BOARD_SIDE)]


class Side(StrEnum):
    """Everyone on another side is a foe."""

    PARTY = "party"
    ENEMIES = "enemies"
    OTHERS = "others"


SIDE_NAMES = {
    Side.PARTY: msg_in("side", "Party"),
    Side.ENEMIES: msg_in("side", "Enemies"),
    Side.OTHERS: msg_in("side", "Third side"),
}


class Phase(StrEnum):
    SETUP = "setup"  # No turns yet, so anyone may do anything.
    AMBUSH = "ambush"  # 伏擊
    ROUNDS = "rounds"  # 戰鬥輪


class TurnStage(StrEnum):
    """How far a combatant's turn of this round has got."""

    TO_COME = "to_come"
    BEGUN = "begun"  # Its bleeding, burns and death save are behind it.
    OVER = "over"


class CalledPart(Record, frozen=True):
    """Damage from called shots (部位攻擊). With no `limit` yet, the part cannot be destroyed."""

    name: Name
    damage: Count = 0
    limit: Annotated[int, Meta(ge=0, le=MAX_HP)] = 0

    @property
    def destroyed(self) -> bool:
        return 0 < self.limit <= self.damage


class Combatant(Record, frozen=True):
    """`source` is the saved character that this one was added from, if any."""

    id: Id
    character: Character
    side: Side = Side.ENEMIES
    tile: Tile = (0, 0)
    source: Name = ""
    initiative: Count | None = None
    ambusher: bool = False
    pace: Pace = Pace.COMBAT
    stage: TurnStage = TurnStage.TO_COME
    turn: Turn = Turn()
    reacted: bool = False
    holding: Id | None = None
    aiming_at: Id | None = None
    fears: Id | None = None
    parts: Annotated[tuple[CalledPart, ...], Meta(max_length=MAX_PARTS)] = ()
    # With these, a player's sheet can tell the table's doing from its own.
    regained: PointTotals = NO_TOTALS  # All the points that a player has got back
    regripped: bool = False  # Whether what a player holds has changed
    hidden: bool = False  # The players are told nothing of it.
    alias: Count = 0  # The number by which the players know it, once that is kept

    @property
    def label(self) -> Text | str:
        return self.character.name or self.character.label

    @property
    def standing(self) -> bool:
        """Awake and in the fight."""
        character = self.character
        for status in character.statuses:
            if status.condition is _UNCONSCIOUS:
                return False
        return not character.gone

    def sees(self, other: "Combatant") -> bool:
        """Say whether another counts for this one's moves. The hidden count only for each other."""
        return self.hidden or not other.hidden


class Timer(Record, frozen=True):
    """A timed condition, which loses a round whenever the turn of `slot` comes again."""

    bearer: Id
    condition: AnyCondition
    slot: Id


class Opening(Record, frozen=True):
    """An attack on offer out of turn: `target` left or entered reach while standing on `tile`.

    A fight lists its openings in the order in which they arose.
    """

    attacker: Id
    target: Id
    tile: Tile
    braced: bool = False


class Encounter(Record, frozen=True):
    """Combatants stand in initiative order. `lethal` says that the players were warned (瀕死)."""

    name: Name = ""
    notes: Notes = ""
    settings: Settings = Settings()
    lethal: bool = False
    grid: bool = True
    columns: BoardSide = 20
    rows: BoardSide = 12
    combatants: Annotated[tuple[Combatant, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    next_id: Id = 1
    round: Count = 0
    active: Id | None = None
    timers: Annotated[tuple[Timer, ...], Meta(max_length=MAX_STATUSES * MAX_COMBATANTS)] = ()
    openings: Annotated[tuple[Opening, ...], Meta(max_length=2 * MAX_COMBATANTS)] = ()
    terrain: Terrain = BARE
    backdrop: Backdrop | None = None

    @property
    def phase(self) -> Phase:
        if self.active is None:
            return Phase.SETUP
        return Phase.ROUNDS if self.round else Phase.AMBUSH

    @property
    def standing_sides(self) -> set[Side]:
        """The sides that still have someone awake and in the fight."""
        return {each.side for each in self.combatants if each.standing}

    @property
    def begun(self) -> bool:
        """Whether turns are being taken, in an ambush or in rounds."""
        return self.active is not None

    def place_of(self, who: int) -> int:
        """Give a combatant's place in the order. Refuses one who is not in the fight."""
        for index, combatant in enumerate(self.combatants):
            if combatant.id == who:
                return index
        raise RuleError(_LEFT)

    def get(self, who: int) -> Combatant:
        """Give the combatant with an id. Refuses one who is not in the fight."""
        for combatant in self.combatants:
            if combatant.id == who:
                return combatant
        raise RuleError(_LEFT)

    def is_unseen(self, opening: Opening) -> bool:
        """Say whether an opening concerns someone hidden, so that no player knows of it."""
        return self.get(opening.attacker).hidden or self.get(opening.target).hidden

    def holders(self, who: int) -> tuple[Combatant, ...]:
        """List those who hold a combatant."""
        return tuple(each for each in self.combatants if each.holding == who)


def check_encounter(encounter: Encounter) -> None:
    """Refuse a fight whose ids are repeated or name nobody."""
    ids = {each.id for each in encounter.combatants}
    if len(ids) < len(encounter.combatants) or max(ids, default=0) >= encounter.next_id:
        raise InputError(msg("The combatants of this fight are numbered wrongly."))
    named = {encounter.active}
    for each in encounter.combatants:
        named.update((each.holding, each.aiming_at, each.fears))
    for timer in encounter.timers:
        named.update((timer.bearer, timer.slot))
    for opening in encounter.openings:
        named.update((opening.attacker, opening.target))
    if not named <= {None, *ids}:
        raise InputError(msg("This fight refers to a combatant who is not in it."))
