"""Reading a declared move: its weapon, its targets, and whether the rules allow it."""

from collections.abc import Iterator

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.attack.gear_damage import why_nothing_to_sunder, why_too_weak_to_sunder
from touban.d2.fight.attack.pools import defence_cost, extra_spend, guard_cost
from touban.d2.fight.attack.spin import why_cannot_spin
from touban.d2.fight.commands import BARE_HANDS, Act
from touban.d2.fight.move import Answers, Ask, Attempt, Move, MoveGroup, Takes, Targets
from touban.d2.fight.moves.attacks import shaped
from touban.d2.fight.moves.own_riders import with_riders
from touban.d2.fight.moves.sweeps import why_not_that_way
from touban.d2.fight.moves.table import MOVES, moves_of
from touban.d2.fight.space.board import box_of, distance, field_of
from touban.d2.fight.space.openings import threats, why_no_braced_strike
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.fight.turns.economy import why_no_time
from touban.d2.gear import UNARMED, Technique, Weapon
from touban.d2.mechanics.reserves import blood_cost_is_fatal, why_cannot_pay
from touban.d2.stats import Points
from touban.d2.statuses.conditions import why_cannot_act
from touban.d2.statuses.states import Condition, Stance
from touban.errors import RuleError
from touban.text import Text, msg
from touban.typed import write_number


def attempt_of(encounter: Encounter, act: Act) -> Attempt:
    """Look up the move, weapon and targets that an act names.

    Raises only if one is not there. `why_not` says whether the rules allow the attempt.
    """
    actor = encounter.get(act.actor)
    move = MOVES.get(act.move) or moves_of(actor.character).get(act.move)
    if move is None:
        raise RuleError(msg("{name} has no such move.", name=actor.label))
    attempt = _untargeted(encounter, act, move, actor)
    if move.targets is Targets.NONE:
        return attempt
    targets = tuple(map(encounter.get, dict.fromkeys(act.targets)))
    if not targets and attempt.move.finds_targets:
        targets = tuple(attempt.move.finds_targets(attempt))
    attempt = replace(attempt, targets=targets)
    if move.answers and len(targets) == 1:
        wanted = actor.id, targets[0].id, move.answers is Answers.BRACE
        for opening in encounter.openings:
            if (opening.attacker, opening.target, opening.braced) == wanted:
                return _taking(attempt, opening)
    return attempt


def _taking(attempt: Attempt, opening: Opening) -> Attempt:
    """Put the target where an opening arose, and pick a weapon that reaches it there."""
    target = replace(attempt.encounter.get(opening.target), tile=opening.tile)
    attempt = replace(attempt, targets=(target,), opening=opening)
    arms = attempt.move.arms
    held = attempt.character.held_weapons if attempt.act.weapon is None else ()
    move = MOVES[attempt.move.id]
    armed = (
        replace(attempt, weapon=each, move=with_riders(move, each, None))
        for each in held
        if arms and arms.suits(each)
    )
    return next((each for each in armed if not why_out_of_reach(each, target)), attempt)


def _untargeted(encounter: Encounter, act: Act, move: Move, actor: Combatant) -> Attempt:
    technique = move.technique
    if Ask.IMPROVISED in move.asks:
        move, technique = shaped(move, act.improvised), act.improvised
    weapon = _weapon(actor.character, act, move, technique)
    if not (act.sunder and Ask.AIM in move.asks):
        move = with_riders(move, weapon, technique)
    return Attempt(encounter, act, move, actor, weapon, technique)


def _weapon(character: Character, act: Act, move: Move, technique: Technique | None) -> Weapon:
    if technique:
        return character.weapon if technique.uses_weapon else UNARMED
    if move.wields:
        return move.wields(character)
    if act.weapon is None or Ask.WEAPON not in move.asks:
        arms = move.arms
        return (
            next(filter(arms.suits, character.held_weapons), UNARMED) if arms else character.weapon
        )
    weapon = UNARMED if act.weapon == BARE_HANDS else character.find_weapon(act.weapon)
    if weapon is None:
        raise RuleError(msg("{name} has no such weapon.", name=character.label))
    return weapon


def total_cost(attempt: Attempt) -> Points:
    """Add up a move's own cost and the points that buy it dice."""
    cost = attempt.move.cost(attempt)
    return cost + extra_spend(attempt) if attempt.act.spend else cost


def menu(encounter: Encounter, who: int) -> list[tuple[Move, Points, Text | None]]:
    """List a combatant's moves, each with its cost and any reason against it."""
    actor = encounter.get(who)
    attempts = (
        _untargeted(encounter, Act(who, move.id), move, actor)
        for move in moves_of(actor.character).values()
    )
    return [(each.move, each.move.cost(each), _why_cannot_try(each)) for each in attempts]


def why_not(attempt: Attempt) -> Text | None:
    """Give the first reason why the rules refuse an attempt, if they do."""
    if reason := _why_cannot_try(attempt) or why_not_that_way(attempt) or _why_ill_aimed(attempt):
        return reason
    for target in attempt.targets:
        if reason := _why_not_on(attempt, target):
            return reason
    for counter, _ in counters_of(attempt):
        if reason := _why_cannot_guard(counter, attempt.actor):
            return reason
    return None


def _why_cannot_try(attempt: Attempt) -> Text | None:
    """The GM can set aside anything about the maker of a move but its cost."""
    reason = None if attempt.act.overrule else _why_unable(attempt)
    return reason or why_cannot_pay(attempt.actor.character, total_cost(attempt))


def _why_unable(attempt: Attempt) -> Text | None:
    move, character, weapon = attempt.move, attempt.actor.character, attempt.weapon
    if reason := why_cannot_act(character):
        return reason
    if not move.when_held and character.layers(Condition.HELD):
        return msg("{name} is held, and can only struggle or attack.", name=character.label)
    if not weapon.held and Ask.WEAPON in move.asks and weapon != UNARMED:
        return msg("{weapon} is not in hand.", weapon=weapon.label)
    if move.arms and not move.arms.suits(weapon):
        return move.arms.lacking
    for need in move.needs:
        if reason := need(attempt):
            return reason
    return why_too_weak_to_sunder(attempt) or why_no_time(attempt)


def _why_ill_aimed(attempt: Attempt) -> Text | None:
    move, act, count = attempt.move, attempt.act, len(attempt.targets)
    if not count and move.targets is not Targets.NONE:
        if not (move.targets is Targets.MANY and move.finds_targets and attempt.encounter.grid):
            return msg("Choose a target.")
        if attempt.friendly:
            return msg("No ally stands in the area.")
        return msg("No foe stands in the area.")
    if count > 1 and move.targets is Targets.ONE:
        return msg("This move takes one target.")
    if move.most_targets and count > move.most_targets and not act.overrule:
        return msg("This move takes at most {most} targets.", most=move.most_targets)
    if act.called and attempt.sunders:
        return msg("Aim at a body part or at gear, not both.")
    if act.called and attempt.aims and not act.called.part.strip():
        return msg("Name the body part.")
    return None


def _why_not_on(attempt: Attempt, target: Combatant) -> Text | None:
    act = attempt.act
    if target.id == act.actor and not attempt.move.on_self:
        return msg("{name} cannot be the target of its own move.", name=target.label)
    for need in attempt.move.target_needs:
        if reason := need(attempt, target):
            return reason
    return (
        why_nothing_to_sunder(attempt, target)
        or (None if act.overrule else _why_not_as_it_stands(attempt, target))
        or (_why_cannot_guard(attempt, target) if act.guards else None)
    )


def _why_not_as_it_stands(attempt: Attempt, target: Combatant) -> Text | None:
    if not target.standing and (target.character.gone or defence_cost(attempt, target)):
        return why_cannot_act(target.character)
    spins = attempt.act.guards and attempt.move.damage and attempt.act.guard(target.id).spins
    reason = why_cannot_spin(target, attempt) if spins else None
    return reason or why_out_of_reach(attempt, target)


def _why_cannot_guard(attempt: Attempt, target: Combatant) -> Text | None:
    reason = why_cannot_pay(target.character, guard_cost(attempt, target))
    return reason and msg("{name}: {reason}", name=target.label, reason=reason)


def why_out_of_reach(attempt: Attempt, target: Combatant) -> Text | None:
    """Say how far beyond a move's reach a target stands, or that a wall is between them."""
    encounter, actor, reach = attempt.encounter, attempt.actor, attempt.move.reach(attempt)
    if not encounter.grid:
        return None
    ours, theirs = box_of(actor), box_of(target)
    if reach is None or encounter.settings.ruler.reaches(ours, theirs, reach):
        if not encounter.terrain:
            return None
        field = field_of(encounter)
        clear = field.in_line(ours, theirs) if reach is None else field.reaches(ours, theirs, reach)
        # An area spreads from its own centre, and a dash strikes along its path.
        if not clear and (finds := attempt.move.finds_targets):
            clear = not attempt.act.targets or target in finds(attempt)
        return None if clear else msg("{name} is behind a wall or an obstacle.", name=target.label)
    return msg(
        "{name} is {metres} m away, and this reaches {reach} m.",
        name=target.label,
        metres=write_number(distance(encounter, actor, target)),
        reach=write_number(reach),
    )


def counters_of(attempt: Attempt) -> list[tuple[Attempt, frozenset[int]]]:
    """List the attacks that break into a move, each with the targets that are struck before it.

    These are the opportunity attack on a disarm, and all the attacks on a dash. What the one who
    is countered spends on defence goes on the first.
    """
    act = attempt.act
    made: list[tuple[Attempt, frozenset[int]]] = []
    for counter in attempt.move.counters(attempt):
        who, guards = counter.opening.attacker, () if made else act.guards
        answer = Act(who, counter.move, guards=guards, tweaks=act.tweaks)
        strike = _taking(attempt_of(attempt.encounter, answer), counter.opening)
        if act.guard(who).counters and can_counter(strike):
            made.append((replace(strike, interrupts=len(made) + 1), counter.passed))
    return made


def can_counter(counter: Attempt) -> bool:
    """Say whether an attack that would break into a move can be made."""
    return not (_why_cannot_try(counter) or why_out_of_reach(counter, counter.targets[0]))


def provoked(attempt: Attempt) -> list[Opening]:
    """List the openings given by casting, concentrating or shooting at someone else."""
    encounter, actor, move = attempt.encounter, attempt.actor, attempt.move
    distracted = attempt.casts or move.provokes
    if not (distracted or (move.damage and attempt.ranged)) or not encounter.grid:
        return []
    if not encounter.begun or move.takes is Takes.REACTION:
        return []
    spared = () if distracted else [target.id for target in attempt.targets]
    foes = threats(encounter, actor)
    return [Opening(foe.id, actor.id, actor.tile) for foe in foes if foe.id not in spared]


def cautions(attempt: Attempt) -> Iterator[Text]:
    """List what the GM should know before a move that the rules allow."""
    actor, character, move = attempt.actor, attempt.character, attempt.move
    if blood_cost_is_fatal(character, total_cost(attempt)):
        yield msg("Paying this leaves {name} with no HP.", name=actor.label)
    if character.stance is Stance.MOUNTED and move.group is MoveGroup.SPECIAL:
        yield msg("Most special moves cannot be made from a mount. The GM decides.")
    if move.damage and any(target.id == actor.holding for target in attempt.targets):
        yield msg("Some weapons cannot be used on the one you hold. The GM decides.")
    if move.damage and any(target.side is actor.side for target in attempt.targets):
        yield msg("A target is on the attacker’s own side.")
    waiting = [each for each in attempt.encounter.openings if each.target == actor.id]
    first = [each.attacker for each in (*waiting, *provoked(attempt))]
    if not attempt.encounter.grid and {Ask.METRES, Ask.DESTINATION}.intersection(move.asks):
        first += (each.id for each in attempt.targets if not why_no_braced_strike(each))
    for who in dict.fromkeys(first):
        yield msg("{name} may attack first.", name=attempt.encounter.get(who).label)
