"""Plain attacks, attacks made out of turn, and a character's own techniques."""

from fractions import Fraction

from msgspec.structs import replace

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
    always,
    weapon_reach,
)
from touban.d2.fight.moves.areas import in_area
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import is_melee
from touban.d2.fight.space.openings import (
    can_be_braced,
    why_no_braced_strike,
    why_no_opportunity,
)
from touban.d2.fight.space.walk import take_back
from touban.d2.gear import Technique
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import NO_POINTS, Points
from touban.text import msg, verbatim

MELEE = Arms(is_melee, msg("Needs a melee weapon, or bare hands."))


POLEARM = Arms(can_be_braced, msg("Needs a piercing melee weapon that reaches over 1 m."))

ATTACK = Move(
    id="attack",
    name=msg("Plain attack"),
    summary=msg("Hit against evasion, then damage against defence, then a speed check."),
    group=MoveGroup.ATTACKS,
    asks=(Ask.WEAPON, Ask.AIM),
    when_held=True,
    targets=Targets.ONE,
    hit=always,
    damage=True,
)


def _interrupt(scene: Scene, attempt: Attempt) -> None:
    if attempt.opening:
        take_back(scene, attempt.opening, halted=False)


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
        take_back(scene, attempt.opening, halted=True)
    scene.edit_turn(target, stopped=True)
    scene.say(
        msg("{name} is stopped short.", name=scene[target].label), ruling=Ruled.COUNTER_SUCCESS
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
    on_damage=(Rider(msg("Stop the foe"), 1, _halt),),
)


def _technique_cost(attempt: Attempt) -> Points:
    return attempt.technique.cost if attempt.technique else NO_POINTS


def _technique_reach(attempt: Attempt) -> Fraction | None:
    return weapon_reach(attempt) if attempt.technique and attempt.technique.uses_weapon else None


IMPROVISED = replace(
    ATTACK,
    id="improvised",
    name=msg("Magic or other attack"),
    summary=msg("An attack that is on no sheet: say what it rolls and what it deals."),
    asks=(Ask.IMPROVISED, Ask.AIM),
    cost=_technique_cost,
    targets=Targets.MANY,
    reach=_technique_reach,
)


def shaped(move: Move, technique: Technique) -> Move:
    """Make a move find its own targets, at any distance, if its technique has a radius."""
    if not technique.radius_cm:
        return move
    return replace(move, asks=(*move.asks, Ask.CENTRE), finds_targets=in_area, reach=lambda _: None)


def technique_move(index: int, technique: Technique) -> Move:
    """Make a move of one of a character's techniques."""
    return replace(
        IMPROVISED,
        id=f"technique.{index}",
        name=verbatim(technique.name) if technique.name else msg("Technique"),
        summary=verbatim(technique.notes),
        group=MoveGroup.TECHNIQUES,
        asks=(Ask.AIM,),
        technique=technique,
    )
