"""What each stance (姿態) does, and what it needs in hand."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.gear import Heft, Trait
from touban.d2.stats import DAMAGE, DEFENCE, Check
from touban.d2.statuses.effects import Effect
from touban.d2.statuses.states import Stance
from touban.dice.pool import Stage
from touban.text import Text, msg


class StanceRule(Struct, frozen=True):
    name: Text
    summary: Text
    effects: tuple[Effect, ...] = ()
    why_not: Callable[[Character], Text | None] = lambda _: None
    move_share: int | Fraction = 1
    can_break: bool = True


def _why_not_parry(character: Character) -> Text | None:
    hefts = (Heft.MEDIUM, Heft.HEAVY) if character.holds_shield else (Heft.MEDIUM,)
    if any(
        each.heft in hefts and Trait.SPEAR not in each.traits for each in character.held_weapons
    ):
        return None
    return msg("Needs a medium weapon, or a heavy one with a shield. A spear will not do.")


def _why_not_evade(character: Character) -> Text | None:
    if any(weapon.heft is Heft.LIGHT for weapon in character.held_weapons):
        return None
    return msg("Needs a light weapon in hand.")


def _quarter(sign: int, *checks: Check) -> Effect:
    return Effect(checks, Stage.SHARE, Fraction(sign, 4))


STANCES = {
    Stance.NONE: StanceRule(msg("No stance"), msg("Leaving a stance is free."), can_break=False),
    Stance.PARRY: StanceRule(
        msg("Parry stance"),
        msg("A quarter more defence dice, a quarter fewer damage dice, and half the movement."),
        (_quarter(-1, *DAMAGE), _quarter(1, *DEFENCE)),
        _why_not_parry,
        move_share=Fraction(1, 2),
    ),
    Stance.EVADE: StanceRule(
        msg("Evasive stance"),
        msg("A quarter more evasion dice and a quarter fewer damage dice."),
        (_quarter(-1, *DAMAGE), _quarter(1, Check.EVASION)),
        _why_not_evade,
    ),
    Stance.ATTACK: StanceRule(
        msg("Attack stance"),
        msg("A quarter more damage dice, and a quarter fewer for evasion and defence."),
        (_quarter(1, *DAMAGE), _quarter(-1, Check.EVASION, *DEFENCE)),
    ),
    Stance.MOUNTED: StanceRule(
        msg("Mounted"),
        msg(
            "Advantage against foes smaller than the mount. The mount moves, so you can make a "
            "full attack."
        ),
        can_break=False,
    ),
}
