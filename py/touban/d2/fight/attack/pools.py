"""The pools that a move sets against each target. All are fixed when the move is declared."""

from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.attack.spin import SPIN_NAME, spin_cost, spin_dice
from touban.d2.fight.commands import Guard
from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import flanker, size_of
from touban.d2.fight.state import Combatant, Plan
from touban.d2.gear import Edge, Trait
from touban.d2.pools import advantage, for_pools, pool, technique_pool, usable
from touban.d2.stats import CHECK_NAMES, DEFENCE, NO_POINTS, Check, Points
from touban.d2.statuses.conditions import CONDITIONS, EXPOSED_POINTS, can_evade
from touban.d2.statuses.effects import Bearer
from touban.d2.statuses.states import Condition, Stance
from touban.dice.pool import Modifier, Pool, Stage
from touban.dice.rolls import Roll
from touban.text import Text, msg


class Duel(Struct, frozen=True):
    ours: Roll
    theirs: Roll


class Exchange(Struct, frozen=True):
    """A stage that is `None` is not rolled: `hits` or `wins` then says how it went."""

    target: Combatant
    guard: Guard
    hit: Duel | None
    hits: bool
    damage: Duel | None
    speed: Duel | None
    contest: Duel | None
    wins: bool | None
    edge: Edge
    exposed_points: int
    evasion_cost: Points
    defence_cost: Points

    @property
    def settled_margin(self) -> int:
        """A contest without dice is won by the least, or tied."""
        return 1 if self.wins else 0


def rolls_to_hit(attempt: Attempt, target: Combatant) -> bool:
    """Say whether dice decide if a move hits this target."""
    if attempt.technique and attempt.technique.skips_hit:
        return False
    undecided = attempt.act.guard(target.id).hits is None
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
    if not (attempt.move.damage and attempt.act.guards):
        return NO_POINTS
    guard = attempt.act.guard(target.id)
    spin = spin_cost(target.character) if guard.spins else NO_POINTS
    return usable(guard.defence, defence_check(attempt, guard)) + spin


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
    if not (attempt.move.damage and Trait.RANGED in attempt.weapon.traits):
        return False
    aimed_at = attempt.actor.aiming_at
    return aimed_at is None or any(each.id == aimed_at for each in attempt.targets)


def exchanges(attempt: Attempt) -> list[Exchange]:
    """Build the pools that a move sets against each of its targets."""
    if not attempt.targets:
        return []
    pools = _Pools(attempt)
    return [pools.against(target) for target in attempt.targets]


class _Pools:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._settings = attempt.encounter.settings
        self._attacker = _as_attacker(attempt)
        self._spend = extra_spend(attempt)
        self._damage = attempt.rolls.damage
        turn = attempt.actor.turn
        # Both attacks of one who was held are hindered, even if the first broke the hold.
        self._was_held = turn.open and turn.plan is Plan.HELD_ATTACK
        self._situation = list(_situation(attempt))
        self._shared: dict[Check, Roll] = {}

    def against(self, target: Combatant) -> Exchange:
        attempt = self._attempt
        move, guard = attempt.move, attempt.act.guard(target.id)
        dodge = evasion_cost(attempt, target)
        defender, wins = for_pools(target.character), guard.loses_contest
        if wins is None:
            wins = move.settles_contest(attempt, target)
        hit = damage = speed = contest = None
        if rolls_to_hit(attempt, target):
            theirs = self._theirs(Check.EVASION, target, defender, guard, dodge)
            hit = Duel(self._ours(Check.HIT), theirs)
        if move.damage:
            check = defence_check(attempt, guard)
            theirs = self._theirs(check, target, defender, guard, guard.defence)
            damage = Duel(self._ours(self._damage), theirs)
        if move.damage and move.harms and not (attempt.act.sunder and attempt.aims):
            theirs = self._theirs(Check.SPEED, target, defender, guard)
            speed = Duel(self._ours(Check.SPEED), theirs)
        if move.on_contest and wins is None:
            theirs = self._theirs(Check.CONTEST, target, defender, guard)
            contest = Duel(self._ours(Check.CONTEST), theirs)
        return Exchange(
            target=target,
            guard=guard,
            hit=hit,
            hits=guard.hits is not False,
            damage=damage,
            speed=speed,
            contest=contest,
            wins=wins,
            edge=_edge(attempt),
            exposed_points=EXPOSED_POINTS * target.character.layers(Condition.EXPOSED),
            evasion_cost=dodge,
            defence_cost=defence_cost(attempt, target),
        )

    def _ours(self, check: Check) -> Roll:
        if check not in self._shared:
            own = self._own_pool(check)
            if self._was_held:
                own = own.plus(*self._lingering_hold(check))
            for source, layers in self._situation:
                own = own.plus(*advantage(source, layers, check, self._attacker, self._settings))
            self._shared[check] = self._roll(check, own, self._attempt.actor, resists=False)
        return self._shared[check]

    def _own_pool(self, check: Check) -> Pool:
        attempt, attacker, settings = self._attempt, self._attacker, self._settings
        spend, called = self._spend, attempt.act.called
        if check is self._damage and attempt.technique:
            return technique_pool(attacker, attempt.technique, settings, spend)
        own = pool(attacker, check, settings, spend, attempt.weapon)
        if called and check is Check.HIT and attempt.aims:
            return own.plus(Modifier(msg("Called shot"), -called.penalty))
        if check is self._damage and (extra := attempt.move.extra_dice(attempt)):
            return own.plus(Modifier(attempt.move.name, extra))
        return own

    def _lingering_hold(self, check: Check) -> Iterator[Modifier]:
        if not self._attacker.layers(Condition.HELD):
            rule, bearer = CONDITIONS[Condition.HELD], Bearer(self._attacker, self._settings)
            for effect in rule.effects:
                yield from effect.modifiers(rule.name, check, bearer)

    def _theirs(
        self,
        check: Check,
        target: Combatant,
        defender: Character,
        guard: Guard,
        spend: Points = NO_POINTS,
    ) -> Roll:
        theirs = pool(defender, check, self._settings, spend, defending=True)
        if layers := guard.advantage:
            theirs = theirs.plus(
                *advantage(msg("GM’s call"), layers, check, defender, self._settings)
            )
        if guard.spins and check in DEFENCE and self._attempt.projectile:
            theirs = theirs.plus(Modifier(SPIN_NAME, spin_dice(defender)))
        return self._roll(check, theirs, target, resists=True)

    def _roll(self, check: Check, dice: Pool, roller: Combatant, resists: bool) -> Roll:
        roll = _asked(check, dice, roller.id, roller.character.label, resists)
        if self._attempt.interrupts:
            roll = self._attempt.own(roll)
        for tweak in self._attempt.act.tweaks:
            changes = ((tweak.dice, Stage.FLAT), (tweak.advantage, Stage.ADVANTAGE))
            if tweak.key == roll.key:
                dice = dice.plus(
                    *(Modifier(msg("GM’s call"), *each) for each in changes if each[0])
                )
                roll = replace(roll, dice=dice.dice, reasons=dice.modifiers)
        return roll


@lru_cache(maxsize=2048)
def _asked(check: Check, dice: Pool, who: int, name: Text | str, resists: bool) -> Roll:
    return Roll.of(f"{check}.c{who}", CHECK_NAMES[check], dice, name, resists=resists, who=who)


def _as_attacker(attempt: Attempt) -> Character:
    """The attacker, with the conditions that concern one particular foe waived against others."""
    actor, character = attempt.actor, for_pools(attempt.character)
    if not character.statuses:
        return character
    targets = {each.id for each in attempt.targets}
    for condition, other in ((Condition.FEAR, actor.fears), (Condition.HOLDING, actor.holding)):
        if other:
            character = character.with_waived(condition, other not in targets)
    if actor.aiming_at or not shoots_where_aimed(attempt):
        character = character.with_waived(Condition.AIMED, not shoots_where_aimed(attempt))
    return character


def _situation(attempt: Attempt) -> Iterator[tuple[Text, int]]:
    """One roll serves every target, so it has only the advantage that holds against them all."""
    character, targets = attempt.character, attempt.targets
    if is_flanking(attempt):
        yield msg("Flanking"), 1
    mount = character.mount_size
    if character.stance is Stance.MOUNTED and all(
        size_of(each).size_class < mount.size_class for each in targets
    ):
        yield msg("Mounted against a smaller foe"), 1
    if attempt.act.advantage:
        yield msg("GM’s call"), attempt.act.advantage


def is_flanking(attempt: Attempt) -> bool:
    """Say whether the attacker flanks every target, by the grid or by the GM's word."""
    encounter = attempt.encounter
    if attempt.act.flanking is not None:
        return attempt.act.flanking
    if not encounter.grid or attempt.ranged or not attempt.targets:
        return False
    return all(map(partial(flanker, encounter, attempt.actor), attempt.targets))


def _edge(attempt: Attempt) -> Edge:
    technique = attempt.technique
    if technique and technique.edge is not Edge.NONE:
        return technique.edge
    return attempt.weapon.edge
