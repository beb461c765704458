"""Any pool of d2: its macro for every platform, and its chance against another."""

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


def never_rounded_away(chance: float, dice: Dice, against: Dice) -> float:
    """Keep a possible win from looking impossible, and an unsure one from looking sure."""
    if dice.highest > against.lowest and dice.lowest <= against.highest:
        return min(max(chance, _HAIR), 1 - _HAIR)
    return chance


class Contest(Struct, frozen=True):
    card: Card
    against: Dice | None = None
    chance: float = 0

    @property
    def shown_chance(self) -> float:
        dice = self.card.rolls[0].dice
        return never_rounded_away(self.chance, dice, self.against) if self.against else self.chance


class RollScreen(AddressedScreen):
    template = "d2/roll.html"
    labels = LABELS
    default_dice = DEFAULT_DICE

    def title(self) -> Text:
        return msg("Any pool")

    def result(self) -> Contest:
        query = self.app.address.query
        name = query.get("name", "").strip()
        if len(name) > MAX_NAME:
            raise FieldError(LABELS["name"], msg("use at most {n} characters", n=MAX_NAME))
        dice = self._dice("dice", "bonus", "advantage")
        against = self._dice("against", "against_bonus", "against_advantage")
        card = Card(name or msg("d2 roll"), (Roll("roll", msg_in("d2", "Result"), dice),))
        if not query.get("against", "").strip():
            return Contest(card)
        return Contest(card, against, float_chance_to_beat(dice, against))

    def _dice(self, count: str, bonus: str, advantage: str) -> Dice:
        return Dice(
            self.dice(count, LABELS[count], MAX_DICE, DEFAULT_DICE),
            bonus=self.whole(bonus, LABELS[bonus], -MAX_BONUS, MAX_BONUS, 0),
            advantage=self.whole(advantage, LABELS[advantage], -MAX_ADVANTAGE, MAX_ADVANTAGE, 0),
        )
