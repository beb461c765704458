"""The pools that a move sets against each target. All are fixed when the move is declared."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from touban.d2.character import Character
from touban.d2.fight.attack.spin import SPIN_NAME, spin_cost, spin_dice
from touban.d2.fight.commands import Guard
from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import flanker
from touban.d2.fight.state import Combatant
from touban.d2.gear import Edge, Technique, Weapon
from touban.d2.pools import advantage_effect, for_pools, pool, technique_pool, usable
from touban.d2.settings import Settings
from touban.d2.stats import CHECK_NAMES, DAMAGE, DEFENCE, NO_POINTS, Check, Points
from touban.d2.statuses.conditions import CONDITIONS, EXPOSED_POINTS, can_evade
from touban.d2.statuses.effects import Bearer, Effect
from touban.d2.statuses.states import Condition, Stance
from touban.d2.turn import Plan
from touban.dice.pool import Modifier, Stage
from touban.dice.rolls import Roll
from touban.text import Text, msg

_Extra: TypeAlias = tuple[Text, Effect]  # A change to pools that this attack alone brings

_GMS_CALL = msg("GM’s call")


class Duel(Struct, frozen=True):
    ours: Roll
    theirs: Roll

    @property
    def sides(self) -> tuple[int, int]:
        """The ids of its two rollers."""
        return self.ours.who, self.theirs.who


class Exchange(Struct, frozen=True):
    """A stage that is `None` is not rolled: `hits` or `wins` then says how it went."""

    target: Combatant
    guard: Guard
    hit: Duel | None
    damage: Duel | None
    speed: Duel | None
    contest: Duel | None
    wins: bool | None
    edge: Edge

    @property
    def hits(self) -> bool:
        return self.guard.hits is not False

    @property
    def exposed_points(self) -> int:
        """What the target's last dash adds to the damage roll against it."""
        return EXPOSED_POINTS * self.target.character.layers(Condition.EXPOSED)

    @property
    def settled_margin(self) -> int:
        """A contest without dice is won by the least, or tied."""
        return 1 if self.wins else 0


def rolls_to_hit(attempt: Attempt, target: Combatant) -> bool:
    """Say whether dice decide if a move hits this target."""
    if attempt.technique and attempt.technique.skips_hit:
        return False
    undecided = not attempt.act.guards or attempt.act.guard(target.id).hits is None
    return undecided and attempt.move.hit(attempt, target) and can_evade(target.character)


def defence_check(attempt: Attempt, guard: Guard) -> Check:
    """Give the defence that meets an attack: by its kind of damage, or as the GM says."""
    return (guard.resists or attempt.deals).defence


def evasion_cost(attempt: Attempt, target: Combatant) -> Points:
    """Give what a target pays for evasion dice, if it gets to roll them."""
    spend = attempt.act.guards and attempt.act.guard(target.id).evasion
    return usable(spend, Check.EVASION) if spend and rolls_to_hit(attempt, target) else NO_POINTS


def defence_cost(attempt: Attempt, target: Combatant) -> Points:
    """Give what a target pays for defence dice and a spinning guard."""
    if not (attempt.act.guards and attempt.move.damage):
        return NO_POINTS
    guard = attempt.act.guard(target.id)
    spin = spin_cost(target.character) if guard.spins else NO_POINTS
    return usable(guard.defence, defence_check(attempt, guard)) + spin


def guard_cost(attempt: Attempt, target: Combatant) -> Points:
    """Give all that a target has declared against a move."""
    return evasion_cost(attempt, target) + defence_cost(attempt, target)


def extra_spend(attempt: Attempt) -> Points:
    """Give what the attacker pays for dice, beyond the move's own cost."""
    spend = attempt.act.spend
    if not spend:
        return spend
    aimed = any(rolls_to_hit(attempt, target) for target in attempt.targets)
    on_hit = usable(spend, Check.HIT) if aimed else NO_POINTS
    return on_hit + (usable(spend, attempt.rolls.damage) if attempt.direct else NO_POINTS)


def shoots_where_aimed(attempt: Attempt) -> bool:
    """Say whether this is the shot that a careful aim was for."""
    if not attempt.move.damage or attempt.weapon.is_melee:
        return False
    aimed_at = attempt.actor.aiming_at
    return aimed_at is None or any(each.id == aimed_at for each in attempt.targets)


def exchanges(attempt: Attempt) -> list[Exchange]:
    """Build the pools that a move sets against each of its targets."""
    if not attempt.targets:
        return []
    ours = _Roller(
        attempt.actor.id,
        _as_attacker(attempt),
        attempt.encounter.settings,
        tuple(_attackers_extras(attempt)),
        extra_spend(attempt),
        attempt.weapon,
        attempt.technique,
    )
    return [_exchange(attempt, _rolls_of(ours), target) for target in attempt.targets]


def _exchange(attempt: Attempt, ours: "_Rolls", target: Combatant) -> Exchange:
    act, move, technique = attempt.act, attempt.move, attempt.technique
    guard, dodge = act.guard(target.id), evasion_cost(attempt, target)
    defender, extras = for_pools(target.character), _defenders_extras(attempt, target, guard)
    roller = _Roller(
        target.id, defender, attempt.encounter.settings, extras, dodge, guards=guard.defence
    )
    theirs = _rolls_of(roller)

    def duel(check: Check, answer: Check) -> Duel:
        if act.tweaks or attempt.interrupts:
            return Duel(_tweaked(attempt, ours[check]), _tweaked(attempt, theirs[answer]))
        return Duel(ours[check], theirs[answer])

    hit = damage = speed = contest = None
    wins = (
        move.settles_contest(attempt, target)
        if guard.loses_contest is None
        else guard.loses_contest
    )
    if rolls_to_hit(attempt, target):
        hit = duel(Check.HIT, Check.EVASION)
    if move.damage:
        damage = duel(attempt.rolls.damage, defence_check(attempt, guard))
        if move.harms and not attempt.sunders:
            speed = duel(Check.SPEED, Check.SPEED)
    if move.on_contest and wins is None:
        contest = duel(Check.CONTEST, Check.CONTEST)
    edge = technique.edge if technique and technique.edge is not Edge.NONE else attempt.weapon.edge
    return Exchange(target, guard, hit, damage, speed, contest, wins, edge)


class _Roller(Struct, frozen=True):
    """All that one side's rolls depend on. Only a defender has `guards`, its points for defence."""

    who: int
    character: Character
    settings: Settings
    extras: tuple[_Extra, ...]
    spend: Points
    weapon: Weapon | None = None
    technique: Technique | None = None
    guards: Points | None = None


class _Rolls(dict[Check, Roll]):
    """One side's rolls, each worked out when it is first needed."""

    def __init__(self, roller: _Roller) -> None:
        self._roller = roller

    def __missing__(self, check: Check) -> Roll:
        who, character, settings, extras, spend, weapon, technique, guards = astuple(self._roller)
        defending = guards is not None
        if technique and check in DAMAGE:
            dice = technique_pool(character, technique, settings, spend)
        else:
            spend = guards if check in DEFENCE else spend
            dice = pool(character, check, settings, spend, weapon, defending=defending)
        for source, effect in extras:
            dice = dice.plus(*effect.modifiers(source, check, Bearer(character, settings)))
        key, name = f"{check}.c{who}", CHECK_NAMES[check]
        self[check] = Roll.of(key, name, dice, character.label, resists=defending, who=who)
        return self[check]


_rolls_of = lru_cache(maxsize=1024)(_Rolls)


def _tweaked(attempt: Attempt, roll: Roll) -> Roll:
    roll = attempt.own(roll)
    for tweak in attempt.act.tweaks:
        if tweak.key == roll.key:
            changes = ((tweak.dice, Stage.FLAT), (tweak.advantage, Stage.ADVANTAGE))
            roll = roll.plus(*(Modifier(_GMS_CALL, *each) for each in changes if each[0]))
    return roll


def _attackers_extras(attempt: Attempt) -> Iterator[_Extra]:
    """One roll serves every target, so it has only the advantage that holds against them all."""
    act, character, turn = attempt.act, attempt.actor.character, attempt.actor.turn
    if act.called and attempt.aims:
        yield msg("Called shot"), Effect((Check.HIT,), Stage.ADD, -act.called.penalty)
    if dice := attempt.move.extra_dice(attempt):
        yield attempt.move.name, Effect(DAMAGE, Stage.ADD, dice)
    # Both attacks of one who was held are hindered, even if the first broke the hold.
    if turn.plan is Plan.HELD_ATTACK and turn.open and not character.layers(Condition.HELD):
        held = CONDITIONS[Condition.HELD]
        yield from ((held.name, effect) for effect in held.effects)
    if is_flanking(attempt):
        yield msg("Flanking"), advantage_effect(character, 1)
    if character.stance is Stance.MOUNTED and all(
        each.character.footprint.size_class < character.mount_size.size_class
        for each in attempt.targets
    ):
        yield msg("Mounted against a smaller foe"), advantage_effect(character, 1)
    if act.advantage:
        yield _GMS_CALL, advantage_effect(character, act.advantage)


def _defenders_extras(attempt: Attempt, target: Combatant, guard: Guard) -> tuple[_Extra, ...]:
    extras: tuple[_Extra, ...] = ()
    if guard.advantage:
        extras += ((_GMS_CALL, advantage_effect(target.character, guard.advantage)),)
    if guard.spins and attempt.projectile:
        extras += ((SPIN_NAME, Effect(DEFENCE, Stage.ADD, spin_dice(target.character))),)
    return extras


def _as_attacker(attempt: Attempt) -> Character:
    """The attacker, with the conditions that concern one particular foe waived against others."""
    actor, character = attempt.actor, for_pools(attempt.actor.character)
    if actor.fears or actor.holding:
        targets = {each.id for each in attempt.targets}
        for condition, other in ((Condition.FEAR, actor.fears), (Condition.HOLDING, actor.holding)):
            if other:
                character = character.with_waived(condition, other not in targets)
    if character.layers(Condition.AIMED) and (actor.aiming_at or not shoots_where_aimed(attempt)):
        character = character.with_waived(Condition.AIMED, not shoots_where_aimed(attempt))
    return character


def is_flanking(attempt: Attempt) -> bool:
    """Say whether the attacker flanks every target, by the grid or by the GM's word."""
    encounter = attempt.encounter
    if attempt.act.flanking is not None:
        return attempt.act.flanking
    if not (encounter.grid and attempt.targets):
        return False
    flanked = map(partial(flanker, encounter, attempt.actor), attempt.targets)
    return all(flanked) and not attempt.ranged
