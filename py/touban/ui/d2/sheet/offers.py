"""A move as a sheet offers it: with its macro and its cost, or the reason against it."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.describing import rider_lines
from touban.d2.fight.alone import attempt_alone
from touban.d2.fight.attempts import total_cost, why_not
from touban.d2.fight.edits import Make
from touban.d2.fight.move import Attempt
from touban.d2.mechanics.reserves import blood_cost_is_fatal
from touban.d2.settings import Settings
from touban.d2.stats import NO_POINTS, Check, Points
from touban.dice.rolls import Roll
from touban.macros.card import Card
from touban.macros.d2.cards import move_card
from touban.text import Text


class Offer(Struct, frozen=True):
    """`id` is the move's, followed for a plain attack by its weapon's id, as in `attack:0`.

    `technique.0:self` is a technique that its user is the target of.
    """

    id: str
    name: Text | str
    make: Make
    attempt: Attempt
    card: Card
    cost: Points
    why_not: Text | None

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll in self.card.rolls if roll.key != Check.SPEED]

    @property
    def fatal(self) -> bool:
        return blood_cost_is_fatal(self.attempt.character, self.cost)

    @property
    def effects(self) -> tuple[Text, ...]:
        """What its technique or weapon does besides damage."""
        return rider_lines(self.attempt.technique or self.attempt.weapon)

    @property
    def key(self) -> object:
        """All that is drawn of it."""
        return self.id, self.card, self.why_not, self.fatal, self.effects, self.attempt.technique


@lru_cache(maxsize=256)
def offer_of(character: Character, settings: Settings, declared: Points, id: str) -> Offer:
    move, _, detail = id.partition(":")
    make = Make(
        move, declared, int(detail) if detail.isdecimal() else None, on_self=detail == "self"
    )
    attempt = attempt_alone(character, settings, make)
    if not (attempt.move.damage or attempt.move.on_contest):
        # With no roll to raise, the points stay declared for a later one.
        make = replace(make, spend=NO_POINTS)
        attempt = attempt_alone(character, settings, make)
    name = attempt.weapon.label if move == "attack" else attempt.move.name
    card = move_card(attempt, name)
    return Offer(id, name, make, attempt, card, total_cost(attempt), why_not(attempt))
