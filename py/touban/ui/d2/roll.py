"""Any pool of d2: its macro for every platform, and its chance against another."""

from functools import cached_property

from msgspec import Struct

from touban.d2.stats import MAX_NAME
from touban.dice.odds import float_chance_to_beat
from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE, Dice
from touban.dice.rolls import Roll
from touban.errors import FieldError
from touban.macros.card import Card
from touban.text import Text, msg, msg_in
from touban.ui.d2.addressed import AddressedScreen

DEFAULT_DICE = 20
MAX_BONUS = 100_000
_HAIR = 1e-9

LABELS = {
    "name": msg_in("address", "Name"),
    "dice": msg_in("address", "Dice"),
    "bonus": msg_in("address", "Bonus"),
    "advantage": msg_in("address", "Advantage"),
    "against": msg_in("address", "Against"),
    "against_bonus": msg_in("address", "Their bonus"),
    "against_advantage": msg_in("address", "Their advantage"),
}


class Contest(Struct, frozen=True, dict=True):
    """Dice that must roll higher than others."""

    dice: Dice
    against: Dice

    @cached_property
    def chance(self) -> float:
        return float_chance_to_beat(self.dice, self.against)

    @property
    def shown_chance(self) -> float:
        """Keeps a possible win from looking impossible, and an unsure one from looking sure."""
        unsure = (
            self.dice.highest > self.against.lowest and self.dice.lowest <= self.against.highest
        )
        return min(max(self.chance, _HAIR), 1 - _HAIR) if unsure else self.chance


class RollScreen(AddressedScreen):
    template = "d2/roll.html"
    labels = LABELS
    default_dice = DEFAULT_DICE
    most_advantage = MAX_ADVANTAGE

    def title(self) -> Text:
        return msg("Any pool")

    def result(self) -> tuple[Card, Contest | None]:
        query = self.app.address.query
        name = query.get("name", "").strip()
        if len(name) > MAX_NAME:
            raise FieldError(LABELS["name"], msg("use at most {n} characters", n=MAX_NAME))
        dice = self._dice("dice", "bonus", "advantage")
        against = self._dice("against", "against_bonus", "against_advantage")
        card = Card(name or msg("d2 roll"), (Roll("roll", msg_in("d2", "Result"), dice),))
        return card, Contest(dice, against) if query.get("against", "").strip() else None

    def _dice(self, count: str, bonus: str, advantage: str) -> Dice:
        return Dice(
            self.dice(count, LABELS[count], MAX_DICE, DEFAULT_DICE),
            bonus=self.whole(bonus, LABELS[bonus], -MAX_BONUS, MAX_BONUS, 0),
            advantage=self.whole(advantage, LABELS[advantage], -MAX_ADVANTAGE, MAX_ADVANTAGE, 0),
        )
