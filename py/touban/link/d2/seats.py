"""What a d2 seat is sent, what it may ask, and the commands that its asking stands for."""

import zlib
from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct, field, json
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.commands import Act, Called, Command, Decline, Edit, Guard, NextTurn, Walk
from touban.d2.fight.edits import DeathSave, HoldShield, HoldWeapon
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge.aliases import aliases
from touban.d2.fight.move import Ask, Attempt, Takes, Targets
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Encounter, Phase
from touban.d2.heard import mark
from touban.d2.party import players_in
from touban.d2.stats import NO_POINTS, Points, Record
from touban.dice.progress import look_ahead
from touban.errors import RuleError, StaleError
from touban.link.d2.known_fight import KnownResult, known_fight, news_for
from touban.link.d2.questions import Question
from touban.link.d2.updates import SheetUpdate, update_of
from touban.saves.kinds.d2_encounter import KIND
from touban.text import Text, msg

SeatCommand: TypeAlias = Act | Walk | Decline | NextTurn | Edit

_GMS_ALONE = msg("Only the GM can do that.")


class FightView(Struct, frozen=True, tag=True):
    """A seat's view of a fight. `me`, `turn` and the keys of `health` are aliases.

    `revision` stands for `fight`, so that a change which the player cannot see does not move it.
    `update` has no stamp, as a room keeps its own order. `offered` says that the player's move
    waits for the GM, and `turned_down` says that the last one was not allowed. `recap` tells
    of a fight that is over.
    """

    fight: Encounter
    revision: int
    me: int
    turn: int | None
    health: dict[int, tuple[int, int]]
    news: tuple[KnownResult, ...]
    update: SheetUpdate
    question: Question | None = None
    offered: bool = False
    turned_down: bool = False
    recap: tuple[Text | str, ...] = ()
    version: int = field(default_factory=lambda: KIND.version)

    @property
    def latest(self) -> tuple[KnownResult, ...]:
        """The last move's result and what has followed it, in order."""
        last_move = next((at for at, each in enumerate(self.news) if each.result.deed), 0)
        return self.news[last_move::-1]


class Welcome(Struct, frozen=True, tag=True):
    """The view of a seat that has no character yet."""


SeatView: TypeAlias = FightView | Welcome | None


class _Intent(Record, frozen=True, tag=True):
    pass


class Do(_Intent, frozen=True):
    """A command in aliases, made against one revision of the seat's view."""

    revision: int
    command: Command


class Answer(_Intent, frozen=True):
    """Have the GM's page roll what was asked for, with these points spent on it."""

    asked: int
    evasion: Points = NO_POINTS
    defence: Points = NO_POINTS
    spins: bool = False
    counters: bool = True


class Arrive(_Intent, frozen=True):
    """A newcomer's character."""

    character: Character


SeatIntent: TypeAlias = Do | Answer | Arrive


def table_for(encounter: Encounter, fight_id: str, who: int, log: Sequence[Event]) -> FightView:
    """Build one player's view of a fight and of the end of its log."""
    fight, alias, me = known_fight(encounter, who), aliases(encounter, who), encounter.get(who)
    party = (each for each in players_in(encounter) if each.id in alias)
    return FightView(
        fight,
        _digest((mark(fight_id), fight)),
        alias[who],
        alias.get(encounter.active or 0),
        {alias[each.id]: (each.character.hp, each.character.max_hp) for each in party},
        news_for(log, who),
        update_of(replace(encounter, combatants=(me,)), fight_id, 0),
    )


def asked_in(table: FightView) -> int:
    """Give the number by which an answer names a view's question."""
    return _digest((table.revision, table.question))


def _digest(value: object) -> int:
    return zlib.crc32(json.encode(value))


def command_for(intent: Do, table: FightView, encounter: Encounter, who: int) -> SeatCommand:
    """Turn a seat's intent into the table's command, or refuse it.

    It is judged by the seat's own view alone, so that a refusal tells nothing new.
    """
    if intent.revision != table.revision:
        raise StaleError
    if refusal := why_refused(table, intent.command):
        raise RuleError(refusal)
    match command := intent.command:
        case Act():
            real = {alias: id for id, alias in aliases(encounter, who).items()}
            targets = tuple(real[each] for each in command.targets if each in real)
            return replace(command, actor=who, targets=targets, unaware=True)
        case Walk():
            return replace(command, actor=who)
        case Decline():
            return Decline(who)
        case Edit():
            return replace(command, who=who)
    return NextTurn(unaware=True)


def why_refused(table: FightView, command: Command) -> Text | None:
    """Say why a player may not send a command, if they may not."""
    fight, me = table.fight, table.me
    if command != _as_allowed(command, me):
        return _GMS_ALONE
    if table.offered:
        return msg("Your move waits for the GM.")
    if isinstance(command, NextTurn):
        mine = table.turn == me
        return None if mine else msg("It is not {name}’s turn.", name=fight.get(me).label)
    if isinstance(command, Walk):
        if fight.phase is Phase.SETUP:
            return msg("Until the fight starts, the GM places the tokens.")
        if fight.grid == (command.to is None):
            return _GMS_ALONE
    return look_ahead(perform(fight, command), lambda _: None).refusal


def _as_allowed(command: Command, me: int) -> SeatCommand | None:
    """Rebuild a command from the parts that are a player's to decide."""
    match command:
        case Act():
            called = command.called and Called(command.called.part, command.called.penalty)
            chosen = ("weapon", "sunder", "facing", "to", "metres", "improvised", "note")
            parts = {name: getattr(command, name) for name in chosen}
            return Act(me, command.move, command.targets, command.spend, called=called, **parts)
        case Walk():
            return Walk(me, command.to, command.metres, command.full)
        case Decline():
            return Decline(me)
        case Edit(_, HoldWeapon() | HoldShield() | DeathSave()):
            return Edit(me, command.command)
        case NextTurn():
            return NextTurn()
    return None


def guard_of(answer: Answer, question: Question, guard: Guard) -> Guard:
    """Put a player's answer into their guard, leaving the GM's rulings as they are."""
    if (answer.spins and not question.may_spin) or not (answer.counters or question.may_counter):
        raise RuleError(_GMS_ALONE)
    return replace(
        guard,
        evasion=answer.evasion,
        defence=answer.defence,
        spins=answer.spins,
        counters=guard.counters and answer.counters,
    )


def needs_gm(attempt: Attempt) -> bool:
    """Say whether a move that the rules allow still holds something for the GM to judge."""
    act, move, encounter = attempt.act, attempt.move, attempt.encounter
    unprompted = (move.takes is Takes.REACTION or move.answers) and not attempt.opening
    picked_area = move.targets is Targets.MANY and move.finds_targets and act.targets
    return bool(
        encounter.phase is Phase.SETUP
        or unprompted
        or picked_area
        or act.called
        or act.metres is not None
        or {Ask.IMPROVISED, Ask.NOTE}.intersection(move.asks)
        or any(e.target == act.actor and not encounter.is_unseen(e) for e in encounter.openings)
    )
