"""Turning the riders written on a weapon or technique into the riders of a move."""

from functools import lru_cache, partial
from typing import assert_never

from msgspec.structs import replace

from touban.d2.describing import rider_name
from touban.d2.fight.move import Attempt, Move, Rider
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.walk import cut_short, push
from touban.d2.fight.state import Combatant
from touban.d2.gear import Technique, Weapon
from touban.d2.mechanics.death import fallen
from touban.d2.mechanics.harm import heal
from touban.d2.mechanics.reserves import restore
from touban.d2.riders import Does, OwnRider, When
from touban.d2.stats import MAX_NAME
from touban.d2.statuses.conditions import rule_of
from touban.d2.statuses.states import Bar, Condition, Life, OwnCondition
from touban.dice.rolls import Procedure, Roll
from touban.text import msg


def with_riders(move: Move, weapon: Weapon, technique: Technique | None) -> Move:
    """Add to a move the riders of its technique and, if it deals a blow, those of its weapon."""
    sources: list[Weapon | Technique] = [technique] if technique and technique.riders else []
    if weapon.riders and move.damage and move.harms:
        sources.append(weapon)
    if not sources:
        return move
    riders = [each for source in sources for each in _riders_of(source)]

    def on(trigger: When) -> tuple[Rider, ...]:
        return tuple(rider for when, rider in riders if when is trigger)

    return replace(
        move,
        on_hit=move.on_hit + on(When.HIT),
        on_damage=move.on_damage + on(When.MARGIN),
        on_contest=move.on_contest + on(When.CONTEST),
    )


@lru_cache(maxsize=64)
def _riders_of(source: Weapon | Technique) -> list[tuple[When, Rider]]:
    friendly = isinstance(source, Technique) and source.friendly
    made, grants = [], 0
    for place, own in enumerate(source.riders, 1):
        name, roll = rider_name(own), None
        if own.does in (Does.HEAL, Does.RESTORE) and own.dice:
            kind = "w" if isinstance(source, Weapon) else ""
            label = msg("Healing") if own.does is Does.HEAL else msg("Points restored")
            roll = Roll(f"{own.does}{kind}{place}", label, own.gain)
        if own.does is Does.GRANT:
            grants += 1
            own = _as_condition(own, source.name, grants)
        when = When.HIT if friendly else own.when
        margin = 1 if when is When.HIT else own.margin
        does, can_work = partial(_apply, own, roll), partial(_can_work, own)
        made.append((when, Rider(name, margin, does, can_work, roll, _bars(own))))
    return made


def _as_condition(grant: OwnRider, source: str, number: int) -> OwnRider:
    """A grant is a condition named for its source, so using it again renews it."""
    suffix = f" {number}" if number > 1 else ""
    name = source[: MAX_NAME - len(suffix)] + suffix
    condition = OwnCondition(name, (grant.change,), rounds=grant.rounds or 1)
    return replace(grant, condition=condition, layers=None)


def _bars(own: OwnRider) -> Bar | None:
    if own.on_self or own.does not in (Does.PUSH, Does.GIVE):
        return None
    bars = rule_of(own.condition).bars
    if own.does is Does.PUSH or Bar.ACTING in bars:
        return Bar.ACTING
    return Bar.MOVING if own.condition is Condition.PRONE or Bar.MOVING in bars else None


def _can_work(own: OwnRider, attempt: Attempt, target: Combatant) -> bool:
    character = attempt.character if own.on_self else target.character
    if not attempt.act.guard(target.id).riders:
        return False
    if own.does is Does.REMOVE:
        return bool(character.layers(own.condition))
    return own.does not in (Does.GIVE, Does.GRANT) or not character.is_immune(own.condition)


def _apply(
    own: OwnRider, roll: Roll | None, scene: Scene, attempt: Attempt, target: int
) -> Procedure[None]:
    who = attempt.actor.id if own.on_self else target
    character = scene[who].character
    if not attempt.act.guard(target).riders or character.fate.life is Life.DEAD:
        return
    gain = (yield from scene.throw(attempt.made_by_actor(roll))) if roll else own.amount
    match own.does:
        case Does.GIVE | Does.GRANT:
            scene.give(who, own.condition, own.layers or 1, own.rounds)
        case Does.REMOVE:
            if own.condition is Condition.UNCONSCIOUS and fallen(character):
                scene.say(msg("{name} cannot wake before being healed.", name=character.label))
            elif status := character.status(own.condition):
                left = status.layers - own.layers if own.layers else 0
                scene.afflict(who, status.condition, left)
        case Does.HEAL:
            scene.apply(who, heal(character, gain))
        case Does.RESTORE:
            scene.apply(who, restore(character, own.stat, gain))
        case Does.PUSH:
            if target != attempt.actor.id:
                _push(own, scene, attempt, target)
        case unknown:
            assert_never(unknown)


def _push(own: OwnRider, scene: Scene, attempt: Attempt, target: int) -> None:
    """A push ends whatever its target was doing. Springing back from a mover does not."""
    if own.on_self:
        foe = attempt.targets[0] if attempt.opening else scene[target]
        push(scene, foe, attempt.actor.id, own.metres)
        return
    if attempt.opening:
        cut_short(scene, attempt.opening)
    push(scene, scene[attempt.actor.id], target, own.metres)
