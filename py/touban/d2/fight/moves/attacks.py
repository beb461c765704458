"""Plain attacks, attacks made out of turn, and a character's own techniques."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from touban.d2.describing import technique_summary
from touban.d2.fight.move import (
    Answers,
    Arms,
    Ask,
    Attempt,
    Move,
    MoveGroup,
    Rider,
    Takes,
    Targets,
    weapon_reach,
)
from touban.d2.fight.moves.areas import in_area, technique_cover, why_not_aimed_there
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.openings import can_be_braced, why_no_braced_strike, why_no_opportunity
from touban.d2.fight.space.walk import cut_short, is_on_the_move, leave_behind
from touban.d2.fight.state import Combatant
from touban.d2.gear import ARMS_LENGTH, Affects, AreaShape, Technique
from touban.d2.riders import When
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import NO_POINTS, Points
from touban.d2.statuses.conditions import why_cannot_act, why_cannot_cast, why_cannot_move
from touban.d2.statuses.states import Bar
from touban.grid.ruler import Length
from touban.text import Text, msg, verbatim

MELEE = Arms(lambda weapon: weapon.is_melee, msg("Needs a melee weapon, or bare hands."))
POLEARM = Arms(
    can_be_braced,
    msg("Needs a piercing melee weapon that reaches over {reach} m.", reach=ARMS_LENGTH),
)


def physical(points: int) -> Callable[[Attempt], Points]:
    """Make a move's cost of so many physical points."""
    return lambda _: Points(physical=points)


def arms_length(_attempt: Attempt) -> Length:
    """Give the reach of a bare hand, whatever the weapon."""
    return ARMS_LENGTH


def on_feet(attempt: Attempt) -> Text | None:
    """Refuse a move to one who is prone, or rooted by a condition."""
    return why_cannot_move(attempt.character)


def free_hand(attempt: Attempt) -> Text | None:
    """Refuse a move to one whose hands are full."""
    return None if attempt.character.free_hands else msg("Needs a free hand.")


special = partial(Move, group=MoveGroup.SPECIAL, targets=Targets.ONE)
special_attack = partial(special, hit=lambda *_: True, damage=True)

ATTACK = Move(
    id="attack",
    name=msg("Plain attack"),
    summary=msg("Hit against evasion, then damage against defence, then a speed check."),
    group=MoveGroup.ATTACKS,
    asks=(Ask.WEAPON, Ask.AIM),
    when_held=True,
    targets=Targets.ONE,
    hit=lambda *_: True,
    damage=True,
)


def _interrupt(scene: Scene, attempt: Attempt) -> None:
    """A blow ends what it broke into if it leaves its target unable to go on."""
    if opening := attempt.opening:
        was, now = attempt.targets[0].character, scene[opening.target]
        why_unable = why_cannot_move if is_on_the_move(scene, opening) else why_cannot_act
        if not now.standing or (why_unable(now.character) and not why_unable(was)):
            cut_short(scene, opening)
        elif opening not in scene.cut_short:
            leave_behind(scene, opening)


OPPORTUNITY = replace(  # 藉機攻擊
    ATTACK,
    id="opportunity",
    name=msg("Opportunity attack"),
    summary=msg(
        "Your reaction buys one melee attack when a foe within your reach walks away, casts, "
        "concentrates or fires at another."
    ),
    group=MoveGroup.REACTIONS,
    takes=Takes.REACTION,
    asks=(Ask.WEAPON,),
    needs=(lambda attempt: why_no_opportunity(attempt.actor),),
    when_held=False,
    arms=MELEE,
    answers=Answers.OPPORTUNITY,
    reach=lambda attempt: attempt.weapon.melee_reach,
    after=_interrupt,
)


def _halt(scene: Scene, attempt: Attempt, target: int) -> None:
    if attempt.opening:
        cut_short(scene, attempt.opening)
    scene.edit_turn(target, stopped=True)
    scene.say(
        msg("{name} is stopped short.", name=scene[target].label),
        ruling=Ruled.COUNTER_SUCCESS,
        who=(target,),
    )


BRACED_STRIKE = replace(
    OPPORTUNITY,
    id="braced_strike",
    name=msg("Strike from the brace"),
    summary=msg("Attack a foe who comes within reach. Beating the defence ends the foe’s move."),
    takes=Takes.NOTHING,
    needs=(lambda attempt: why_no_braced_strike(attempt.actor),),
    arms=POLEARM,
    answers=Answers.BRACE,
    on_damage=(Rider(msg("Stop the foe"), 1, _halt, bars=Bar.ACTING),),
)


def _technique_cost(attempt: Attempt) -> Points:
    return attempt.technique.cost if attempt.technique else NO_POINTS


def _technique_reach(attempt: Attempt) -> Length | None:
    """An area reaches as far as its far edge."""
    technique, tile = attempt.technique, attempt.encounter.settings.tile_metres
    assert technique
    if not technique.radius_cm:
        armed = technique.uses_weapon and not technique.friendly
        return technique.range or (weapon_reach(attempt) if armed else None)
    if technique.area is not AreaShape.BURST:
        return technique.radius
    # A diagonal neighbour, which is always in reach, may be nearly two tiles away.
    return technique.range + technique.radius + 4 * tile if technique.range_cm else None


def _can_cast(attempt: Attempt) -> Text | None:
    return why_cannot_cast(attempt.character) if attempt.casts else None


def _is_for(attempt: Attempt, target: Combatant) -> Text | None:
    if attempt.is_meant_for(target) or attempt.act.overrule:
        return None
    return msg("{move} is not meant for {name}.", move=attempt.move.name, name=target.label)


IMPROVISED = replace(
    ATTACK,
    id="improvised",
    name=msg("Magic or other attack"),
    summary=msg("An attack that is on no sheet: say what it rolls and what it deals."),
    asks=(Ask.IMPROVISED, Ask.AIM),
    cost=_technique_cost,
    needs=(_can_cast,),
    targets=Targets.MANY,
    reach=_technique_reach,
)


def shaped(move: Move, technique: Technique) -> Move:
    """Fit a move to its technique: what it rolls, and whom it is for."""
    return _aimed(_rolling(move, technique), technique)


def _rolling(move: Move, technique: Technique) -> Move:
    """One that deals no damage rolls against the defence only if a rider needs the margin."""
    if technique.deals_damage:
        return move
    asks = tuple(each for each in move.asks if each is not Ask.AIM)
    move = replace(move, asks=asks, harms=False, when_held=False)
    if technique.friendly:
        return replace(
            move, hit=lambda *_: False, damage=False, on_self=True, target_needs=(_is_for,)
        )
    return replace(move, damage=any(each.when is When.MARGIN for each in technique.riders))


def _aimed(move: Move, technique: Technique) -> Move:
    if technique.affects is Affects.SELF:
        return replace(move, targets=Targets.ONE, finds_targets=lambda attempt: [attempt.actor])
    if not technique.radius_cm:
        targets = Targets.ONE if technique.most_targets == 1 else Targets.MANY
        return replace(move, targets=targets, most_targets=technique.most_targets)
    asks = move.asks if technique.area is AreaShape.AROUND else (*move.asks, Ask.CENTRE)
    needs = (*move.needs, why_not_aimed_there)
    return replace(move, asks=asks, needs=needs, covers=technique_cover, finds_targets=in_area)


def technique_move(technique: Technique) -> Move:
    """Make a move of one of a character's techniques."""
    move = replace(
        IMPROVISED,
        id=technique.move_id,
        name=verbatim(technique.name) if technique.name else msg("Technique"),
        summary=technique_summary(technique),
        group=MoveGroup.TECHNIQUES,
        asks=(Ask.AIM,),
        technique=technique,
    )
    return shaped(move, technique)
