"""What each stance (姿態) does, and what it needs in hand."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.gear import Heft, Trait
from touban.d2.shares import in_words
from touban.d2.stats import DAMAGE, DEFENCE, Check
from touban.d2.statuses.effects import Effect
from touban.d2.statuses.states import Stance
from touban.dice.pool import Stage
from touban.text import Text, msg

STANCE_SHARE = Fraction(1, 4)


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


def _shifted(sign: int, *checks: Check) -> Effect:
    return Effect(checks, Stage.SHARE, sign * STANCE_SHARE)


STANCES = {
    Stance.NONE: StanceRule(msg("No stance"), msg("Leaving a stance is free."), can_break=False),
    Stance.PARRY: StanceRule(
        msg("Parry stance"),
        msg(
            "You have {share} more defence dice, {share} fewer damage dice, and half the movement.",
            share=in_words(STANCE_SHARE),
        ),
        (_shifted(-1, *DAMAGE), _shifted(1, *DEFENCE)),
        _why_not_parry,
        move_share=Fraction(1, 2),
    ),
    Stance.EVADE: StanceRule(
        msg("Evasive stance"),
        msg(
            "You have {share} more evasion dice and {share} fewer damage dice.",
            share=in_words(STANCE_SHARE),
        ),
        (_shifted(-1, *DAMAGE), _shifted(1, Check.EVASION)),
        _why_not_evade,
    ),
    Stance.ATTACK: StanceRule(
        msg("Attack stance"),
        msg(
            "You have {share} more damage dice, and {share} fewer for evasion and defence.",
            share=in_words(STANCE_SHARE),
        ),
        (_shifted(1, *DAMAGE), _shifted(-1, Check.EVASION, *DEFENCE)),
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
