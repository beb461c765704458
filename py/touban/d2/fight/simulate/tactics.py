"""What everyone tries to do in a simulated fight. The rules judge each wish."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from touban.d2.fight.attempts import attempt_of, why_not, why_out_of_reach
from touban.d2.fight.commands import Act, Command, Decline, Walk
from touban.d2.fight.move import Attempt
from touban.d2.fight.simulate.worth import CONDITION_WORTH, worth_of
from touban.d2.fight.space.approach import as_far_as_can_be, nearest_in_reach
from touban.d2.fight.space.board import box_of, field_of, foes_of
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.gear import Technique
from touban.d2.mechanics.reserves import why_cannot_pay
from touban.d2.riders import Does
from touban.d2.shares import in_words
from touban.d2.stats import RESERVES
from touban.d2.statuses.conditions import why_cannot_act
from touban.d2.statuses.states import SAVES_NEEDED, Condition, Life
from touban.d2.turn import Plan, Turn
from touban.text import msg

QUIET_ROUNDS = 10
MOST_ROUNDS = 100
_FOES_TRIED = 3
_WORTH_A_BREATHER = 2  # Times the damage, as a breather costs a turn
_HEALED_AT = 3  # A third of maximum HP
_UNUSED = Turn(open=True)

TACTICS = (
    msg(
        "Everyone goes for the nearest foe, or the most hurt of several as near, and round walls "
        "if none is in sight. All doors stand open, and nobody is hidden."
    ),
    msg(
        "They use the weapon or technique that should deal most, twice if they need not move, "
        "and take a breather to afford a far better one. They buy no dice and spend no vitality."
    ),
    msg(
        "They heal an ally who is dying or down to {share} of their HP. A new condition on a foe "
        "counts as {worth} damage. Techniques that only push, restore, remove or grant go unused.",
        share=in_words(Fraction(1, _HEALED_AT)),
        worth=CONDITION_WORTH,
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
    for first in range(min(len(foes), _FOES_TRIED)):
        yield from _attacking(encounter, actor, foes[first:])


def _appeal(encounter: Encounter, actor: Combatant, foe: Combatant) -> tuple[int, int, int]:
    if not encounter.grid:
        return 0, 0, foe.character.hp
    field, ours, theirs = field_of(encounter), box_of(actor), box_of(foe)
    unseen = not field.in_line(ours, theirs)
    return unseen, field.ruler.parts(ours.offset(theirs)), foe.character.hp


def _helping(encounter: Encounter, actor: Combatant) -> Iterator[Command]:
    cures = [each for each in _usable(actor) if each.friendly and _heals(each)]
    allies = (each for each in encounter.combatants if each.side is actor.side)
    for ally in sorted(allies, key=lambda each: each.character.hp):
        character, dying = ally.character, ally.character.dying
        low = ally.standing and _HEALED_AT * character.hp <= character.max_hp
        moves = [each.move_id for each in cures if dying or low]
        fate = character.fate
        if dying and (fate.life is Life.COUNTDOWN or fate.failures == SAVES_NEEDED - 1):
            moves.append("rescue")
        for move in moves:
            attempt = attempt_of(encounter, Act(actor.id, move, (ally.id,)))
            if _affords(attempt) and (move == "rescue" or attempt.is_meant_for(ally)):
                far = why_out_of_reach(attempt, ally)
                yield from _closing_in(attempt, ally) if far else [attempt.act]


def _heals(technique: Technique) -> bool:
    return any(each.does is Does.HEAL for each in technique.riders)


def _attacking(encounter: Encounter, actor: Combatant, foes: list[Combatant]) -> Iterator[Command]:
    """Go for the first of `foes`."""
    attempts = list(_attacks(encounter, actor, foes))
    fresh = actor.turn == _UNUSED
    if len(attempts) > 1:
        worths = sorted(((worth_of(e), e) for e in attempts), key=lambda pair: -pair[0])
        paid = [pair for pair in worths if _affords(pair[1])]
        if fresh and worths[0][0] > _WORTH_A_BREATHER * paid[0][0]:
            yield Act(actor.id, Plan.BREATHER)
        attempts = [attempt for worth, attempt in paid if worth > 0 or not attempt.technique]
    if fresh and attempts and all(map(_is_beyond_a_move, attempts)):
        yield Act(actor.id, Plan.FULL_MOVE)
    for attempt in attempts:
        if why_out_of_reach(attempt, attempt.targets[0]):
            yield from _closing_in(attempt, foes[0])
        elif not why_not(attempt):
            if fresh:
                yield Act(actor.id, Plan.FULL_ATTACK)
            yield attempt.act


def _attacks(encounter: Encounter, actor: Combatant, foes: list[Combatant]) -> Iterator[Attempt]:
    target, held = (foes[0].id,), [weapon.id for weapon in actor.character.held_weapons]
    for weapon in held if held[1:] else [None]:
        yield attempt_of(encounter, Act(actor.id, "attack", target, weapon=weapon))
    for technique in _usable(actor):
        if technique.friendly:
            continue
        finds_targets = technique.radius_cm and encounter.grid
        act = Act(actor.id, technique.move_id, () if finds_targets else target)
        attempt = attempt_of(encounter, act)
        if technique.most_targets and not finds_targets:
            near = (each.id for each in foes[1:] if not why_out_of_reach(attempt, each))
            targets = (*target, *islice(near, technique.most_targets - 1))
            attempt = attempt_of(encounter, replace(act, targets=targets))
        if attempt.targets:
            yield attempt


def _usable(actor: Combatant) -> Iterator[Technique]:
    """List the techniques that a combatant could pay for when rested, with no vitality."""
    stats = actor.character.stats
    for each in actor.character.techniques:
        if not each.cost.vitality and all(each.cost[stat] <= stats[stat] for stat in RESERVES):
            yield each


def _affords(attempt: Attempt) -> bool:
    return not why_cannot_pay(attempt.character, attempt.move.cost(attempt))


def _is_beyond_a_move(attempt: Attempt) -> bool:
    target = attempt.targets[0]
    if why_out_of_reach(attempt, target) and (goal := nearest_in_reach(attempt, target)):
        return as_far_as_can_be(attempt.encounter, attempt.actor, goal) != goal
    return False


def _closing_in(attempt: Attempt, target: Combatant) -> Iterator[Command]:
    goal = not attempt.actor.turn.stopped and nearest_in_reach(attempt, target)
    if goal and (place := as_far_as_can_be(attempt.encounter, attempt.actor, goal)):
        yield Walk(attempt.actor.id, place.corner)
