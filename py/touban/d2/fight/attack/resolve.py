"""One attack on one target, roll by roll: hit, damage, speed check, contest."""

from msgspec.structs import replace

from touban.d2.fight.attack import damage as rules
from touban.d2.fight.attack.gear_damage import SUNDER_MARGIN, SUNDER_NAMES, drop_weapon, sunder
from touban.d2.fight.attack.pools import Duel, Exchange, defence_cost, evasion_cost
from touban.d2.fight.attack.spin import SPIN_DROP_DAMAGE
from touban.d2.fight.attack.working import after_hold, after_win
from touban.d2.fight.commands import Called
from touban.d2.fight.events import Tone, thrown
from touban.d2.fight.move import Attempt, Rider
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import MAX_PARTS, CalledPart
from touban.d2.gear import Edge
from touban.d2.mechanics.harm import WOUNDS, take_hit
from touban.d2.mechanics.reserves import spend
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import MAX_COUNT, MAX_NAME, Points
from touban.d2.statuses.conditions import POISED, can_evade
from touban.d2.statuses.states import Condition
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.text import msg
from touban.typed import fold


def damage_riders(attempt: Attempt) -> tuple[Rider, ...]:
    """List what follows from the damage roll's margin in this attempt."""
    if gear := attempt.sunders:
        return (Rider(SUNDER_NAMES[gear], SUNDER_MARGIN, sunder),)
    return attempt.move.on_damage


def pay(scene: Scene, who: int, cost: Points) -> None:
    """Spend a combatant's points."""
    if cost:
        scene.apply(who, spend(scene[who].character, cost))


def strike(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[bool]:
    """Roll a move against one target and apply it. Returns whether it beat the defence."""
    if not (yield from _hit(scene, attempt, exchange)):
        return False
    move, target, margin = attempt.move, exchange.target, 0
    if exchange.damage:
        margin = yield from _damage(scene, attempt, exchange, exchange.damage)
    # One whom the blow has felled has nothing left to contest.
    contests = move.on_contest and (scene[target.id].character.hp or not target.character.hp)
    if move.on_hit:
        yield from _ride(scene, attempt, exchange, move.on_hit, 1)
    if riders := damage_riders(attempt):
        yield from _ride(scene, attempt, exchange, riders, margin)
    if contests:
        yield from _contest(scene, attempt, exchange)
    return margin > 0


def _contest(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[None]:
    riders, margin = attempt.move.on_contest, exchange.settled_margin
    if attempt.move.pays_on_hit:
        pay(scene, attempt.actor.id, attempt.move.cost(attempt))
    if duel := exchange.contest:
        ours, theirs = yield from _duel(scene, duel)
        margin = ours - theirs
        if margin < 0:
            scene.say(
                msg("{name} wins the contest.", name=duel.theirs.roller), who=(duel.theirs.who,)
            )
        elif margin == 0:
            scene.say(
                msg("A tied contest changes nothing."), Tone.REASON, Ruled.TIES, who=duel.sides
            )
    else:
        riders = tuple(each for each in riders if each.follows(margin))
        if exchange.guard.loses_contest is not None:
            scene.say(msg("The GM rules on the contest with {name}.", name=exchange.target.label))
    yield from _ride(scene, attempt, exchange, riders, margin)


def _ride(
    scene: Scene, attempt: Attempt, exchange: Exchange, riders: tuple[Rider, ...], margin: int
) -> Procedure[None]:
    for rider in riders:
        if rider.follows(margin):
            yield from rider.apply(scene, attempt, exchange.target.id) or ()
        elif 0 < margin < rider.margin:
            short = msg(
                "“{effect}” needs a win by {needed}, and this was by {margin}.",
                effect=rider.name,
                needed=rider.margin,
                margin=margin,
            )
            scene.say(short, Tone.REASON, Ruled.THRESHOLDS)


def _duel(scene: Scene, duel: Duel) -> Procedure[tuple[int, int]]:
    if (ours := scene.totals.get(duel.ours.key)) is None:
        ours = scene.totals[duel.ours.key] = yield duel.ours
    theirs = yield duel.theirs
    line = msg(
        "{attacker}: {ours}. {defender}: {theirs}.",
        attacker=duel.ours.roller,
        ours=thrown(duel.ours, ours),
        defender=duel.theirs.roller,
        theirs=thrown(duel.theirs, theirs),
    )
    scene.say(line, Tone.ROLL, who=duel.sides)
    return ours, theirs


def _hit(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[bool]:
    target = exchange.target
    if exchange.hit is None:
        if not exchange.hits:
            scene.say(
                msg("The GM rules that it misses {name}.", name=target.label), who=(target.id,)
            )
        elif exchange.guard.hits:
            scene.say(msg("The GM rules that it hits {name}.", name=target.label))
        elif attempt.move.hit(attempt, target) and not can_evade(target.character):
            scene.say(
                msg("{name} cannot evade, so it hits.", name=target.label),
                Tone.REASON,
                Ruled.UNCONSCIOUS,
                who=(target.id,),
            )
        return exchange.hits
    if attempt.act.guards:
        pay(scene, target.id, evasion_cost(attempt, target))
    ours, theirs = yield from _duel(scene, exchange.hit)
    if ours <= theirs:
        scene.say(msg("It misses {name}.", name=target.label), who=(target.id,))
    if ours == theirs:
        scene.say(msg("The hit roll must be higher, so a tie misses."), Tone.REASON, Ruled.TIES)
    return ours > theirs


def _damage(scene: Scene, attempt: Attempt, exchange: Exchange, duel: Duel) -> Procedure[int]:
    """Returns the margin of the attack over the defence."""
    target, share = exchange.target.id, attempt.move.damage_share
    if attempt.act.guards:
        pay(scene, target, defence_cost(attempt, exchange.target))
    attack, defence = yield from _duel(scene, duel)
    if points := exchange.exposed_points:
        attack += points
        exposed = msg("The dash left an opening, so the attack counts as {total}.", total=attack)
        scene.say(exposed, Tone.REASON, Ruled.DASH_EXPOSURE)
    if not attempt.move.harms:
        scene.relieve(target, Condition.EXPOSED)
        if attack <= defence:
            scene.say(msg("The defence holds."), who=duel.sides)
        return attack - defence
    if exchange.speed is None:
        scene.say(msg("An attack on gear costs no HP."), Tone.REASON, Ruled.BREAKING_GEAR)
        if attack <= defence:
            scene.say(msg("The defence holds, so the gear is unharmed."), who=duel.sides)
        damage = 0
    elif attack > defence:
        speeds = yield from _duel(scene, exchange.speed)
        factor = rules.speed_factor(*speeds, scene.encounter.settings)
        damage, lines = after_win(attack, defence, factor, share, scene.encounter.settings)
        scene.events += lines
    else:
        damage, lines = after_hold(attack, defence, share)
        scene.events += (replace(each, who=duel.sides) for each in lines)
    if exchange.guard.damage is not None:
        damage = exchange.guard.damage
        scene.say(msg("The GM rules that the damage is {damage}.", damage=damage))
    _suffer(scene, attempt, exchange, damage, attack > defence)
    return attack - defence


def _suffer(scene: Scene, attempt: Attempt, exchange: Exchange, damage: int, beaten: bool) -> None:
    target, guard = exchange.target.id, exchange.guard
    land(scene, target, damage, exchange.edge, guard.wounds, beaten=beaten)
    if guard.spins and (damage > SPIN_DROP_DAMAGE or not attempt.projectile):
        knocked = msg(
            "A spinning guard is knocked away by melee, or by over {damage} damage.",
            damage=SPIN_DROP_DAMAGE,
        )
        scene.say(knocked, Tone.REASON)
        scene.apply(target, drop_weapon(scene[target].character))
    if attempt.act.called and attempt.aims and damage:
        _tally(scene, target, attempt.act.called, damage)


def _tally(scene: Scene, target: int, called: Called, damage: int) -> None:
    name = called.part.strip()[:MAX_NAME]
    parts = {fold(part.name): part for part in scene[target].parts}
    before = parts.get(fold(name), CalledPart(name))
    part = parts[fold(name)] = replace(
        before, damage=min(before.damage + damage, MAX_COUNT), limit=called.limit or before.limit
    )
    if len(parts) > MAX_PARTS:
        raise RuleError(msg("Damage is kept for at most {most} parts.", most=MAX_PARTS))
    scene.edit(target, parts=tuple(parts.values()))
    owner = scene[target].label
    tally = msg(
        "{name}’s {part} has taken {damage} in all.",
        part=part.name,
        name=owner,
        damage=part.damage,
    )
    scene.say(tally, ruling=Ruled.CALLED_SHOT)
    if part.destroyed and not before.destroyed:
        lost = msg(
            "{name}’s {part} is destroyed. The GM decides what that costs.",
            part=part.name,
            name=owner,
        )
        scene.say(lost, Tone.WARNING, who=(target,))


def hurt(
    scene: Scene,
    who: int,
    damage: int,
    edge: Edge = Edge.NONE,
    wounds: tuple[Condition, ...] = WOUNDS,
) -> None:
    """Deal a blow's damage, with its wounds and the stance or grip that it breaks."""
    before = scene[who].character
    change = take_hit(before, damage, scene.encounter.settings, edge, wounds)
    scene.apply(who, change)
    if change.state.stance is not before.stance:
        scene.restart_timer(who, Condition.OFF_BALANCE)


def land(
    scene: Scene, who: int, damage: int, edge: Edge, wounds: tuple[Condition, ...], *, beaten: bool
) -> None:
    """Deal an attack's damage. A defence that was `beaten` also ends a brace and an aim."""
    scene.relieve(who, Condition.EXPOSED)
    hurt(scene, who, damage, edge, wounds)
    if beaten:
        scene.relieve(who, *POISED)
