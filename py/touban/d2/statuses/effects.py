"""The parts from which conditions and stances are made."""

from collections.abc import Callable
from fractions import Fraction

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.settings import Settings
from touban.d2.stats import DAMAGE, DEFENCE, Check
from touban.dice.pool import Modifier, Stage
from touban.text import Text

EVERY_ROLL = tuple(Check)
HIT_AND_EVASION = (Check.HIT, Check.EVASION)


class Bearer(Struct, frozen=True):
    """What the size of an effect may depend on."""

    character: Character
    settings: Settings
    layers: int = 1
    defending: bool = False


class Effect(Struct, frozen=True):
    """A change to some pools."""

    checks: tuple[Check, ...]
    stage: Stage
    amount: int | Fraction | Callable[[Bearer], int | Fraction]

    def modifiers(self, source: Text, check: Check, bearer: Bearer) -> tuple[Modifier, ...]:
        """Give the modifier that it makes to a check's pool, if it makes any."""
        if not self._reaches(check, bearer):
            return ()
        amount = self.amount(bearer) if callable(self.amount) else self.amount
        if amount == (1 if self.stage is Stage.SCALE else 0):
            return ()
        return (Modifier(source, amount.numerator, self.stage, amount.denominator),)

    def _reaches(self, check: Check, bearer: Bearer) -> bool:
        if check in self.checks:
            return True
        if self.stage is not Stage.ADVANTAGE or not bearer.settings.advantage_on_every_roll:
            return False
        attacks, evades = Check.HIT in self.checks, Check.EVASION in self.checks
        # What bears only on attacking, such as an aim, spreads no further than the attack.
        if check in DAMAGE or (check is Check.SPEED and not bearer.defending):
            return attacks
        if check in DEFENCE or check is Check.SPEED:
            return evades
        return attacks and evades
