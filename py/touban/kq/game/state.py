"""The whole game as the GM knows it. Everything in it shares one series of ids, from 1."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.character import Character
from touban.kq.effects import Amount, Count, Hundredths, Name, Note
from touban.kq.items import TRAP_DAMAGE, TRAP_EVADE, TRAP_TRIGGER, Item
from touban.kq.settings import MAX_PLAYERS, MAX_ROUNDS, Settings
from touban.kq.sheet import MAX_AREAS, Coordinate, Orders, Sheet
from touban.kq.skills.memos import Memo
from touban.kq.steps import MAX_STEPS, OrderStep
from touban.text import Language, Text, msg

MAX_THINGS = 500
MAX_TRAPS = 50
MAX_SPOTS = 40
MAX_TEMPLATES = 2_000
MAX_KIT = 20
MAX_MARKS = 60
ROW_COUNT = 4  # One side's back and front, then the other side's front and back.

Id: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]  # 0 is nobody or nowhere.
PlayerIds: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=MAX_PLAYERS)]
AreaIds: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=MAX_AREAS)]
Spots: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MAX_SPOTS)]
OrderSteps: TypeAlias = Annotated[tuple[OrderStep, ...], Meta(max_length=MAX_STEPS)]
StepIds: TypeAlias = Annotated[tuple[Id, ...], Meta(max_length=MAX_STEPS)]
Marks: TypeAlias = Annotated[
    tuple[Annotated[int, Meta(ge=0, lt=2**32)], ...], Meta(max_length=MAX_MARKS)
]


class GamePart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Anything that a saved game is made of."""


class Thing(GamePart, frozen=True):
    """An item in an area: in plain view, or found by a search RP of `needs`.

    `owner` dropped, stashed or threw it.
    """

    id: Id
    item: Item
    needs: Count = 0
    spot: Name = ""
    owner: Id = 0
    thrown: bool = False


class Trap(GamePart, frozen=True):
    """It fires on an initial RP below `trigger`, and is evaded by an RP above `evade`."""

    id: Id
    name: Name = ""
    trigger: Amount = TRAP_TRIGGER
    evade: Amount = TRAP_EVADE
    damage: Hundredths = TRAP_DAMAGE
    owner: Id = 0
    poisons: bool = False
    lasting: bool = False
    known_to: PlayerIds = ()


class Area(GamePart, frozen=True):
    """区域. Visitors read `description` and `spots`; `note` is the GM's own."""

    id: Id
    name: Name
    x: Coordinate = 0
    y: Coordinate = 0
    exits: AreaIds = ()
    description: Note = ""
    spots: Spots = ()
    note: Note = ""
    things: Annotated[tuple[Thing, ...], Meta(max_length=MAX_THINGS)] = ()
    traps: Annotated[tuple[Trap, ...], Meta(max_length=MAX_TRAPS)] = ()


class Recalled(GamePart, frozen=True):
    """An area as a player has it at second hand, or from before it changed or was removed.

    With no `name` or `cell`, the area's own is meant.
    """

    area: Id
    description: Note = ""
    name: Name = ""
    cell: tuple[Coordinate, Coordinate] | None = None


class HeldReport(GamePart, frozen=True):
    """How things stood for a player after event number `since`, which is all that they are sent.

    `lines` counts what they have been told since then.
    """

    since: Id
    sheet: Sheet
    status: Annotated[tuple[Text, ...], Meta(max_length=100)]
    choices: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()
    lines: Id = 0


class SentSheet(GamePart, frozen=True):
    """The last update that a player was sent: its number, and a checksum of each of its parts."""

    serial: Id
    checksums: Annotated[bytes, Meta(max_length=10_000)]


class Player(GamePart, frozen=True):
    id: Id
    character: Character
    area: Id
    known: AreaIds = ()  # It may hold removed areas: `knowledge.chart` gives the map.
    # Whom they take for teammates. Two are a team only if both do, so a betrayal can stay secret.
    mates: PlayerIds = ()
    apart: PlayerIds = ()  # Mates who were elsewhere when the last round ended
    sees: PlayerIds = ()  # Whom they have noticed in their area
    strangers: PlayerIds = ()  # Those of `sees` who have no name for them
    hidden: bool = False
    veiled: bool = False  # 神秘人 until they leave the area
    disguised: bool = False  # 神秘人 until the GM says otherwise
    blocking: Id = 0  # The area whose exit they blockade
    quarry: Id = 0  # Who has just fled from them
    free_step: bool = False  # Their next step, escape or change of rows is free.
    # The keys of barred abilities, each once for every turn of theirs that it has left
    locked: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    memos: Annotated[tuple[Memo, ...], Meta(max_length=2 * MAX_AREAS)] = ()  # Skills' own records
    standing: Orders = Orders()
    # The first and last event that told of each area to start in. Only the latest is reported.
    starts: tuple[tuple[Id, Id], ...] = ()
    news: Id = 0  # Lines told since their last report
    reported: Id = 0  # Events up to this number are in reports already sent.
    sent: SentSheet | None = None
    held: HeldReport | None = None  # While their orders may be waiting for an ambush
    recalled: Annotated[tuple[Recalled, ...], Meta(max_length=MAX_AREAS)] = ()
    # The two ends of each exit that opened or closed while they were away
    mistaken: Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=MAX_AREAS**2)] = ()
    spared: PlayerIds = ()  # Those of `sees` whom they have chosen not to ambush
    order_marks: Marks = ()  # Checksums of the orders taken in, the latest last
    last_step: Count = 0  # The id of the last step that was queued for them
    # Events up to this number were logged without ids, and know them by this name.
    logged_as: tuple[Id, Name] = (0, "")

    @property
    def name(self) -> str:
        """Give their character's name."""
        return self.character.name

    @property
    def alive(self) -> bool:
        """Tell whether their character lives."""
        return not self.character.dead


class Fighter(GamePart, frozen=True):
    """Side 0 starts in rows 0 and 1, side 1 in rows 2 and 3."""

    player: Id
    side: Literal[0, 1]
    row: Annotated[int, Meta(ge=0, lt=ROW_COUNT)]


class AttackRecord(GamePart, frozen=True):
    """An attack that was announced, or was just made."""

    attacker: Id
    target: Id
    parts: Annotated[tuple[BodyPart, ...], Meta(max_length=len(BodyPart))] = ()
    ranged: bool = False
    assisted_by: PlayerIds = ()


class Fight(GamePart, frozen=True):
    """A meeting, which has `begun` as a fight once somebody attacks.

    Any one of `turn` may act. Once `ordered`, that is the first of `fighters`, who go in order.
    """

    id: Id
    area: Id
    fighters: Annotated[tuple[Fighter, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    turn: PlayerIds
    begun: bool = False
    ordered: bool = False
    at_peace: PlayerIds = ()
    declared: AttackRecord | None = None
    last: AttackRecord | None = None

    @property
    def players(self) -> tuple[int, ...]:
        """List the fighters' ids, in order."""
        return tuple(fighter.player for fighter in self.fighters)

    def fighter(self, player: int) -> Fighter:
        """Give one player's place in it."""
        return self.fighters[self.players.index(player)]


class Trip(GamePart, frozen=True):
    """A move under way. The next `paid` steps of `route` are paid for.

    The first of `walkers` leads. Whoever is `carried` pays nothing and treads on nothing.
    """

    walkers: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_PLAYERS)]
    route: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=MAX_AREAS)]
    paid: Id = 0
    carried: PlayerIds = ()
    force: bool = False
    adjust: Amount = 0
    quarry: Id = 0

    @property
    def party(self) -> tuple[int, ...]:
        """List all who travel, carried or not."""
        return self.walkers + self.carried


class Order(GamePart, frozen=True):
    """A player's orders for today. `text` is the words that the GM has yet to deal with.

    The step `begun` is a move that has not yet reached `bound_for`.
    """

    player: Id
    text: Note = ""
    done: bool = False
    steps: OrderSteps = ()
    said: Note = ""  # Openly
    played: StepIds = ()
    skipped: StepIds = ()
    begun: Id = 0
    bound_for: Id = 0
    interrupted_in: Id = 0  # Where that move met someone
    underway: bool = False  # Its player's report waits for its end, so that no pause shows.

    @property
    def open_steps(self) -> tuple[OrderStep, ...]:
        """List the steps that are neither played nor skipped."""
        return tuple(each for each in self.steps if each.id not in self.played + self.skipped)

    @property
    def due(self) -> tuple[OrderStep, ...]:
        """List the steps still to be played in turn."""
        return () if self.done else tuple(each for each in self.open_steps if not each.on_call)

    @property
    def on_call(self) -> tuple[OrderStep, ...]:
        """List the open steps that wait for something to happen."""
        return tuple(each for each in self.open_steps if each.on_call)

    @property
    def next_step(self) -> OrderStep | None:
        """Give the first step that is due, if any."""
        return next(iter(self.due), None)


class Game(GamePart, frozen=True):
    name: Name
    settings: Settings = Settings()
    round: Annotated[int, Meta(ge=1, le=MAX_ROUNDS + 1)] = 1
    areas: Annotated[tuple[Area, ...], Meta(max_length=MAX_AREAS)] = ()
    players: Annotated[tuple[Player, ...], Meta(max_length=MAX_PLAYERS)] = ()
    fights: Annotated[tuple[Fight, ...], Meta(max_length=MAX_PLAYERS)] = ()
    orders: Annotated[tuple[Order, ...], Meta(max_length=MAX_PLAYERS)] = ()
    templates: Annotated[tuple[Item, ...], Meta(max_length=MAX_TEMPLATES)] = ()
    language: Language | None = None  # Of reports; None follows the page.
    cut_short: bool = False  # It is over because its rounds were lowered, and so after a dawn.
    just_ended: bool = False  # Nothing has been played since End Round.
    last_id: Id = 0
    logged: Id = 0
    # The moves that wait where they can be ambushed
    halts: Annotated[tuple[Trip, ...], Meta(max_length=MAX_PLAYERS)] = ()
    kit: Annotated[tuple[Item, ...], Meta(max_length=MAX_KIT)] = ()  # What a newcomer is given
    ended: bool = False  # By the GM, with rounds to spare

    @property
    def over(self) -> bool:
        """Tell whether the GM has ended the game, or its rounds are out."""
        return self.ended or self.round > self.settings.rounds

    def player(self, player_id: int) -> Player:
        """Find a player, or refuse."""
        for player in self.players:
            if player.id == player_id:
                return player
        raise RuleError(NO_PLAYER)

    def area(self, area_id: int) -> Area:
        """Find an area, or refuse."""
        for area in self.areas:
            if area.id == area_id:
                return area
        raise RuleError(NO_AREA)

    def order_of(self, player_id: int) -> Order | None:
        """Find a player's orders in the queue."""
        return next((order for order in self.orders if order.player == player_id), None)

    def fight_of(self, player_id: int) -> Fight | None:
        """Find the meeting or fight that a player is in."""
        return next((fight for fight in self.fights if player_id in fight.players), None)


NO_PLAYER = msg("That player is not in this game.")
NO_AREA = msg("That area is not on the map.")


def allied(one: Player, other: Player) -> bool:
    """Tell whether two players are a team (同行): each takes the other for a teammate."""
    return other.id in one.mates and one.id in other.mates


def with_ids(ids: tuple[int, ...], *added: int) -> tuple[int, ...]:
    """Add ids that are not there yet, in order."""
    return tuple(dict.fromkeys(ids + added))


def without(ids: tuple[int, ...], *removed: int) -> tuple[int, ...]:
    """Leave some ids out."""
    return tuple(each for each in ids if each not in removed)
