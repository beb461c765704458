"""How far a character moves in a round."""

from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.settings import Settings
from touban.d2.statuses.conditions import rule_of
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import Bar
from touban.dice.pool import Dice, Modifier, Pool, Stage, fractions, total
from touban.dice.rolls import Procedure, Roll
from touban.text import msg
from touban.typed import write_number

FLAT_COMBAT_METRES = 6
# Metres for each point of speed
APPROACH_PACE, FLYING_PACE, COMBAT_PACE = 3, 4, Fraction(3, 2)


class Pace(StrEnum):
    COMBAT = "combat"  # 參與戰鬥
    APPROACH = "approach"  # 友方進入戰鬥: outside the combat zone


class Movement(Struct, frozen=True, dict=True):
    reasons: tuple[Modifier, ...]

    @cached_property
    def metres(self) -> int:
        """Metres stack and round as dice do."""
        return Pool(self.reasons).dice.count

    def formula(self, die: Dice) -> str:
        """Write the metres with the movement die still to be added, as in (27 + 1d18) / 2."""
        base, share = total(self.reasons), prod(fractions(self.reasons, Stage.SCALE))
        if share in (0, 1):
            return f"{base}+{die}" if share else "0"
        times = f" × {share.numerator}" if share.numerator > 1 else ""
        return f"({base} + {die}){times}" + (f" / {share.denominator}" if share % 1 else "")


@lru_cache(maxsize=256)
def movement(
    character: Character, settings: Settings, pace: Pace = Pace.COMBAT, *, full: bool = False
) -> Movement:
    """Work out how far a character moves in a round.

    `full` is 全回合移動. Until the movement die is rolled, combat pace counts without it.
    """
    reasons = _base(character, settings, pace)
    if full:
        reasons.append(Modifier(msg("Full-round move"), 2, Stage.SCALE))
    stance = STANCES[character.stance]
    rules = [rule_of(status.condition) for status in character.statuses]
    shares = [(rule.name, 0 if Bar.MOVING in rule.bars else rule.move_share) for rule in rules]
    if not stance.why_not(character):
        shares.append((stance.name, stance.move_share))
    reasons += (
        Modifier(name, share.numerator, Stage.SCALE, share.denominator)
        for name, share in shares
        if share != 1
    )
    return Movement(tuple(reasons))


def _base(character: Character, settings: Settings, pace: Pace) -> list[Modifier]:
    speed = character.stats.speed
    if pace is Pace.APPROACH and character.flies:
        return [
            Modifier(
                msg("Speed {speed} × {pace}, flying", pace=FLYING_PACE, speed=speed),
                FLYING_PACE * speed,
            )
        ]
    if pace is Pace.APPROACH:
        return [
            Modifier(
                msg("Speed {speed} × {pace}", pace=APPROACH_PACE, speed=speed),
                APPROACH_PACE * speed,
            )
        ]
    if settings.flat_combat_move:
        return [Modifier(msg("Flat combat move"), FLAT_COMBAT_METRES)]
    reasons = [
        Modifier(
            msg("Speed {speed} × {pace}", pace=write_number(COMBAT_PACE), speed=speed),
            int(COMBAT_PACE * speed),
        )
    ]
    if character.move_roll:
        reasons.append(Modifier(msg("Movement die"), min(speed, character.move_roll)))
    return reasons


def movement_roll(character: Character, settings: Settings) -> Roll | None:
    """Make the 1d(speed) that is rolled once a fight, where the table uses it."""
    if settings.flat_combat_move or not character.stats.speed:
        return None
    return Roll("move", msg("Movement die"), Dice(1, character.stats.speed), roller=character.label)


def roll_movement(character: Character, settings: Settings) -> Procedure[Character]:
    """Roll and record the movement die, if one is due."""
    roll = movement_roll(character, settings)
    return replace(character, move_roll=(yield roll)) if roll else character
