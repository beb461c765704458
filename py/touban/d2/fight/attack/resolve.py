"""One attack on one target, roll by roll: hit, damage, speed check, contest."""

from functools import lru_cache

from msgspec.structs import replace

from touban.d2.fight.attack import damage as rules
from touban.d2.fight.attack.gear_damage import SUNDER_MARGIN, SUNDER_NAMES, drop_weapon, sunder
from touban.d2.fight.attack.landing import land
from touban.d2.fight.attack.pools import Duel, Exchange
from touban.d2.fight.attack.spin import SPIN_DROP_DAMAGE
from touban.d2.fight.attack.working import Working, after_hold, after_win
from touban.d2.fight.commands import Called
from touban.d2.fight.events import Tone
from touban.d2.fight.move import Attempt, Rider
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import MAX_COUNT, MAX_PARTS, CalledPart
from touban.d2.mechanics.reserves import spend
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import MAX_NAME, Points
from touban.d2.statuses.conditions import can_evade
from touban.d2.statuses.states import Condition
from touban.dice.pool import Dice
from touban.dice.rolls import Procedure, Roll
from touban.errors import RuleError
from touban.text import Text, msg
from touban.typed import fold


def damage_riders(attempt: Attempt) -> tuple[Rider, ...]:
    """List what follows from the damage roll's margin in this attempt."""
    if attempt.act.sunder and attempt.aims:
        return (Rider(SUNDER_NAMES[attempt.act.sunder], SUNDER_MARGIN, sunder),)
    return attempt.move.on_damage


def pay(scene: Scene, who: int, cost: Points) -> None:
    """Spend a combatant's points."""
    if cost:
        scene.apply(who, spend(scene[who].character, cost))


def thrown(roll: Roll, total: int) -> Text:
    """Word a roll with its total and its dice."""
    return _thrown(roll.label, roll.dice, total)


@lru_cache(maxsize=2048)
def _thrown(label: Text, dice: Dice, total: int) -> Text:
    if dice.advantage > 0:
        wording = msg("{dice}, best of {throws}", dice=str(dice), throws=dice.throws)
    else:
        wording = msg("{dice}, worst of {throws}", dice=str(dice), throws=dice.throws)
    shown = wording if dice.advantage else str(dice)
    return msg("{roll} {total} ({dice})", roll=label, total=total, dice=shown)


def strike(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[bool]:
    """Roll a move against one target and apply it. Returns whether it beat the defence."""
    if not (yield from _hit(scene, attempt, exchange)):
        return False
    margin = 0
    if exchange.damage:
        margin = yield from _damage(scene, attempt, exchange, exchange.damage)
    won = margin > 0
    felled = exchange.target.character.hp and not scene[exchange.target.id].character.hp
    for riders, won_by in (attempt.move.on_hit, 1), (damage_riders(attempt), margin):
        if riders:
            yield from _ride(scene, attempt, exchange, riders, won_by)
    if felled:
        # One whom the blow has felled has nothing left to contest.
        return won
    if attempt.move.pays_on_hit:
        pay(scene, attempt.actor.id, attempt.move.cost(attempt))
    if exchange.contest:
        margin = yield from _contest(scene, exchange.contest)
        yield from _ride(scene, attempt, exchange, attempt.move.on_contest, margin)
    elif attempt.move.on_contest:
        yield from _settle_contest(scene, attempt, exchange)
    return won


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
    ours = yield from scene.total(duel.ours)
    theirs = yield from scene.total(duel.theirs)
    line = msg(
        "{attacker}: {ours}. {defender}: {theirs}.",
        attacker=duel.ours.roller,
        ours=thrown(duel.ours, ours),
        defender=duel.theirs.roller,
        theirs=thrown(duel.theirs, theirs),
    )
    scene.say(line, Tone.ROLL)
    return ours, theirs


def _hit(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[bool]:
    target = exchange.target
    if exchange.hit is None:
        if not exchange.hits:
            scene.say(msg("The GM rules that it misses {name}.", name=target.label))
        elif exchange.guard.hits:
            scene.say(msg("The GM rules that it hits {name}.", name=target.label))
        elif attempt.move.hit(attempt, target) and not can_evade(target.character):
            scene.say(
                msg("{name} cannot evade, so it hits.", name=target.label),
                Tone.REASON,
                Ruled.UNCONSCIOUS,
            )
        return exchange.hits
    pay(scene, target.id, exchange.evasion_cost)
    ours, theirs = yield from _duel(scene, exchange.hit)
    if ours <= theirs:
        scene.say(msg("It misses {name}.", name=target.label))
    if ours == theirs:
        scene.say(msg("The hit roll must be higher, so a tie misses."), Tone.REASON, Ruled.TIES)
    return ours > theirs


def _settle_contest(scene: Scene, attempt: Attempt, exchange: Exchange) -> Procedure[None]:
    if exchange.guard.loses_contest is not None:
        scene.say(msg("The GM rules on the contest with {name}.", name=exchange.target.label))
    for rider in attempt.move.on_contest:
        if rider.follows(exchange.settled_margin):
            yield from rider.apply(scene, attempt, exchange.target.id) or ()


def _contest(scene: Scene, duel: Duel) -> Procedure[int]:
    """Returns the margin."""
    ours, theirs = yield from _duel(scene, duel)
    if ours < theirs:
        scene.say(msg("{name} wins the contest.", name=duel.theirs.roller))
    elif ours == theirs:
        scene.say(msg("A tied contest changes nothing."), Tone.REASON, Ruled.TIES)
    return ours - theirs


def _damage(scene: Scene, attempt: Attempt, exchange: Exchange, duel: Duel) -> Procedure[int]:
    """Returns the margin of the attack over the defence."""
    target, share = exchange.target.id, attempt.move.damage_share
    pay(scene, target, exchange.defence_cost)
    attack, defence = yield from _duel(scene, duel)
    if exchange.exposed_points:
        attack += exchange.exposed_points
        exposed = msg("The dash left an opening, so the attack counts as {total}.", total=attack)
        scene.say(exposed, Tone.REASON, Ruled.DASH_EXPOSURE)
    if not attempt.move.harms:
        scene.relieve(target, Condition.EXPOSED)
        if attack <= defence:
            scene.say(msg("The defence holds."))
        return attack - defence
    if exchange.speed is None:
        scene.say(msg("An attack on gear costs no HP."), Tone.REASON, Ruled.BREAKING_GEAR)
        if attack <= defence:
            scene.say(msg("The defence holds, so the gear is unharmed."))
        damage = 0
    elif attack > defence:
        speeds = yield from _duel(scene, exchange.speed)
        factor = rules.speed_factor(*speeds, scene.encounter.settings)
        damage = _shown(scene, after_win(attack, defence, factor, share, scene.encounter.settings))
    else:
        damage = _shown(scene, after_hold(attack, defence, share))
    if exchange.guard.damage is not None:
        damage = exchange.guard.damage
        scene.say(msg("The GM rules that the damage is {damage}.", damage=damage))
    _suffer(scene, attempt, exchange, damage, attack > defence)
    return attack - defence


def _shown(scene: Scene, worked: Working) -> int:
    for line in worked.lines:
        scene.say(*line)
    return worked.damage


def _suffer(scene: Scene, attempt: Attempt, exchange: Exchange, damage: int, beaten: bool) -> None:
    target, guard = exchange.target.id, exchange.guard
    land(scene, target, damage, exchange.edge, guard.wounds, beaten=beaten)
    if guard.spins and (damage > SPIN_DROP_DAMAGE or not attempt.projectile):
        knocked = msg("A spinning guard is knocked away by melee, or by over 20 damage.")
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
        scene.say(lost, Tone.WARNING)
