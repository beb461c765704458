"""Special attacks on one foe: the charge, the shield bash and the uppercut."""

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.move import Ask, Attempt, MoveGroup, Rider, Takes
from touban.d2.fight.moves.attacks import MELEE, free_hand, on_feet, physical, special_attack
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import box_of, field_of
from touban.d2.fight.space.walk import push
from touban.d2.fight.turns.economy import allowance, metres_moved
from touban.d2.gear import UNARMED, Edge, Shield, Trait, Weapon
from touban.d2.statuses.conditions import DAZED_DICE
from touban.d2.statuses.states import Condition, Stance
from touban.d2.turn import Plan
from touban.grid.ruler import Length
from touban.text import Text, msg, msg_in

METRES_A_CHARGE_DIE = 5
MOST_CHARGE_DICE = 12
MOST_SPEAR_CHARGE_DICE = 13
BASH_MARGIN = 10
BASH_METRES = 1
UPPERCUT_COST = 6
UPPERCUT_MARGIN = 15


def charge_metres(attempt: Attempt) -> Length:
    """Give the length of a charge: as stated, or else as walked this turn."""
    stated = attempt.act.metres
    return metres_moved(attempt.actor) if stated is None else stated


def _charge_dice(attempt: Attempt) -> int:
    most = MOST_SPEAR_CHARGE_DICE if Trait.SPEAR in attempt.weapon.traits else MOST_CHARGE_DICE
    return min(most, charge_metres(attempt) // METRES_A_CHARGE_DIE)


def _stands_by_target(attempt: Attempt) -> bool:
    field, place = field_of(attempt.encounter), box_of(attempt.actor)
    reach = attempt.weapon.melee_reach
    return any(field.reaches(place, box_of(each), reach) for each in attempt.targets)


def _can_charge(attempt: Attempt) -> Text | None:
    if attempt.actor.turn.stopped:
        return msg("{name}’s move has already ended.", name=attempt.actor.label)
    if not attempt.encounter.begun:
        return None
    # A distant target is refused for its distance, which a walk mends along with this.
    if attempt.encounter.grid and not charge_metres(attempt) and _stands_by_target(attempt):
        return msg("Move first: a charge ends a full-round move.")
    most = allowance(attempt.encounter, attempt.actor, Plan.FULL_MOVE).metres
    if (attempt.act.metres or 0) > most:
        return msg("{name} can charge at most {metres} m.", name=attempt.actor.label, metres=most)
    return None


def _overextend(scene: Scene, attempt: Attempt) -> None:
    if scene.encounter.begun:
        scene.edit_turn(attempt.actor.id, stopped=True)
    scene.afflict(attempt.actor.id, Condition.OVEREXTENDED, _charge_dice(attempt) // 2)


CHARGE = special_attack(  # 衝刺攻擊
    id="charge",
    name=msg_in("move", "Charge"),
    summary=msg(
        "End a full-round move with a melee attack: a damage die for every "
        "{metres} m, up to {most} ({spear} with a spear), and half as many off "
        "your defence.",
        metres=METRES_A_CHARGE_DIE,
        most=MOST_CHARGE_DICE,
        spear=MOST_SPEAR_CHARGE_DICE,
    ),
    takes=Takes.TURN,
    plan=Plan.FULL_MOVE,
    follows=Plan.FULL_MOVE,
    asks=(Ask.WEAPON, Ask.METRES, Ask.AIM),
    needs=(on_feet, _can_charge),
    arms=MELEE,
    reach=lambda attempt: attempt.weapon.melee_reach,
    extra_dice=_charge_dice,
    after=_overextend,
)


def _shield_as_weapon(character: Character) -> Weapon:
    shield = character.shield or Shield()
    return Weapon(shield.name, shield.dice, shield.breaks, edge=Edge.BLUNT)


def _can_bash(attempt: Attempt) -> Text | None:
    if not attempt.character.holds_shield:
        return msg("Needs a shield in hand.")
    return msg("Not while mounted.") if attempt.character.stance is Stance.MOUNTED else None


SHIELD_BASH = special_attack(  # 盾擊
    id="shield_bash",
    name=msg("Shield bash"),
    summary=msg(
        "Attack with the shield. Beating the defence by {margin} also pushes "
        "the target {metres} m.",
        margin=BASH_MARGIN,
        metres=BASH_METRES,
    ),
    needs=(_can_bash,),
    wields=_shield_as_weapon,
    on_damage=(
        Rider(
            msg("Push back"),
            BASH_MARGIN,
            lambda scene, attempt, who: push(scene, attempt.actor, who, BASH_METRES),
        ),
    ),
)

GUARDING_BASH = replace(
    SHIELD_BASH,
    id="guarding_bash",
    name=msg("Shield bash while defending"),
    summary=msg("Your reaction: a shield bash at a foe who attacks you."),
    group=MoveGroup.REACTIONS,
    takes=Takes.REACTION,
)

UPPERCUT = special_attack(  # 上勾拳
    id="uppercut",
    name=msg_in("move", "Uppercut"),
    summary=msg(
        "A bare-handed blow. Beating the defence by {margin} costs the target "
        "{dice} dice for a round.",
        margin=UPPERCUT_MARGIN,
        dice=DAZED_DICE,
    ),
    cost=physical(UPPERCUT_COST),
    needs=(free_hand,),
    when_held=True,
    wields=lambda _: UNARMED,
    on_damage=(
        Rider(
            msg("Daze"), UPPERCUT_MARGIN, lambda scene, _, who: scene.afflict(who, Condition.DAZED)
        ),
    ),
)
