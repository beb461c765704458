"""What everyone tries to do in a simulated fight. The rules judge each wish."""

from collections.abc import Iterator

from touban.d2.conditions import why_cannot_act
from touban.d2.fight.attempts import attempt_of, why_out_of_reach
from touban.d2.fight.commands import Act, Command, Decline, Walk
from touban.d2.fight.move import Attempt
from touban.d2.fight.simulate.worth import likely_damage
from touban.d2.fight.space.approach import as_far_as_can_be, nearest_in_reach
from touban.d2.fight.space.board import distance, foes_of
from touban.d2.fight.state import Combatant, Encounter, Plan, Turn
from touban.d2.reserves import why_cannot_pay
from touban.d2.states import SAVES_NEEDED, Condition, Life
from touban.d2.stats import RESERVES
from touban.text import msg

QUIET_ROUNDS = 10
MOST_ROUNDS = 100
_FOES_TRIED = 3
_WORTH_A_BREATHER = 2  # Times the damage, as a breather costs a turn
_UNUSED = Turn(open=True)

TACTICS = (
    msg("Everyone goes for the nearest foe, or the most hurt of several as near."),
    msg(
        "They use the weapon or technique that should deal most, twice if they need not move, "
        "and take a breather to afford a far better one. They buy no dice and spend no vitality."
    ),
    msg("They take every opportunity attack. Nobody flees, changes stance or uses special moves."),
    msg(
        "Nobody strikes the fallen. An ally helps one who is a failed save from the countdown, "
        "or in it. Afterwards the winners help their dying, and the losers make their saves alone."
    ),
    msg(
        "It is a stalemate after {quiet} rounds in which nobody loses ground, or {most} in all.",
        quiet=QUIET_ROUNDS,
        most=MOST_ROUNDS,
    ),
)


def is_dying(combatant: Combatant) -> bool:
    """Say whether a combatant is making death saves or in the countdown."""
    return combatant.character.fate.life in (Life.DYING, Life.COUNTDOWN)


def wishes(encounter: Encounter) -> Iterator[Command]:
    """List what to try next, best first. Each uses up part of a turn, so every turn ends."""
    for opening in encounter.openings[:1]:
        move = "braced_strike" if opening.braced else "opportunity"
        yield Act(opening.attacker, move, (opening.target,))
        yield Decline(opening.attacker)
    assert encounter.active
    actor = encounter.get(encounter.active)
    runs = actor.turn.plan is Plan.FULL_MOVE
    if not (actor.turn.open and (actor.turn.actions or runs)) or why_cannot_act(actor.character):
        return
    if actor.character.layers(Condition.PRONE):
        yield Act(actor.id, "stand")
    yield from _helping(encounter, actor)
    foes = sorted(foes_of(encounter, actor), key=lambda foe: _appeal(encounter, actor, foe))
    for foe in foes[:_FOES_TRIED]:
        yield from _attacking(encounter, actor, foe)
    if foes and not actor.turn.stopped and actor.turn.moved_cm:
        yield Act(actor.id, Plan.FULL_MOVE)


def _appeal(encounter: Encounter, actor: Combatant, foe: Combatant) -> tuple[object, int]:
    return distance(encounter, actor, foe) if encounter.grid else 0, foe.character.hp


def _helping(encounter: Encounter, actor: Combatant) -> Iterator[Command]:
    for ally in encounter.combatants:
        fate = ally.character.fate
        urgent = fate.life is Life.COUNTDOWN or fate.failures == SAVES_NEEDED - 1
        if urgent and ally.side is actor.side and is_dying(ally):
            rescue = attempt_of(encounter, Act(actor.id, "rescue", (ally.id,)))
            yield from _closing_in(rescue, ally) if why_out_of_reach(rescue, ally) else [rescue.act]


def _attacking(encounter: Encounter, actor: Combatant, foe: Combatant) -> Iterator[Command]:
    attempts = [attempt_of(encounter, act) for act in _attacks(actor, foe, encounter.grid)]
    fresh = actor.turn == _UNUSED
    if len(attempts) > 1:
        worths = sorted(((likely_damage(e), e) for e in attempts), key=lambda pair: -pair[0])
        paid = [pair for pair in worths if _affords(pair[1])]
        if fresh and worths[0][0] > _WORTH_A_BREATHER * paid[0][0]:
            yield Act(actor.id, Plan.BREATHER)
        attempts = [attempt for _, attempt in paid]
    for attempt in attempts:
        if not attempt.targets or why_out_of_reach(attempt, attempt.targets[0]):
            yield from _closing_in(attempt, foe)
            continue
        if fresh:
            yield Act(actor.id, Plan.FULL_ATTACK)
        yield attempt.act


def _attacks(actor: Combatant, foe: Combatant, grid: bool) -> Iterator[Act]:
    character = actor.character
    held = [place for place, weapon in enumerate(character.weapons) if weapon.held]
    for weapon in held if held[1:] else [None]:
        yield Act(actor.id, "attack", (foe.id,), weapon=weapon)
    for place, technique in enumerate(character.techniques):
        cost = technique.cost
        if not cost.vitality and all(cost[stat] <= character.stats[stat] for stat in RESERVES):
            finds_targets = technique.radius_cm and grid
            yield Act(actor.id, f"technique.{place}", () if finds_targets else (foe.id,))


def _affords(attempt: Attempt) -> bool:
    return not why_cannot_pay(attempt.character, attempt.move.cost(attempt))


def _closing_in(attempt: Attempt, target: Combatant) -> Iterator[Command]:
    goal = not attempt.actor.turn.stopped and nearest_in_reach(attempt, target)
    if goal and (place := as_far_as_can_be(attempt.encounter, attempt.actor, goal)):
        yield Walk(attempt.actor.id, place.corner)
