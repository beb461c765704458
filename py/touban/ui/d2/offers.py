"""A move as a sheet offers it: with its macro and its cost, or the reason against it."""

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.fight.alone import attempt_alone
from touban.d2.fight.attack.pools import shoots_where_aimed
from touban.d2.fight.attempts import total_cost, why_not
from touban.d2.fight.edits import Make
from touban.d2.fight.move import Attempt
from touban.d2.reserves import blood_cost_is_fatal
from touban.d2.settings import Settings
from touban.d2.states import Condition
from touban.d2.stats import NO_POINTS, Check, Points
from touban.dice.rolls import Roll
from touban.macros.card import Card
from touban.macros.d2.cards import move_card
from touban.text import Text


class Offer(Struct, frozen=True):
    """`id` is the move's, followed for a plain attack by its weapon's id, as in `attack:0`."""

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
    def ends_aim(self) -> bool:
        return shoots_where_aimed(self.attempt) and bool(
            self.attempt.character.layers(Condition.AIMED)
        )

    @property
    def key(self) -> object:
        """All that is drawn of it."""
        return self.id, self.card, self.why_not, self.fatal, self.ends_aim, self.attempt.technique


def offer_of(character: Character, settings: Settings, declared: Points, id: str) -> Offer:
    move, _, weapon = id.partition(":")
    make = Make(move, declared, int(weapon) if weapon else None)
    attempt = attempt_alone(character, settings, make)
    if not (attempt.move.damage or attempt.move.on_contest):
        # With no roll to raise, the points stay declared for a later one.
        make = Make(move, NO_POINTS)
    name = attempt.weapon.label if move == "attack" else attempt.move.name
    card = move_card(attempt, name)
    return Offer(id, name, make, attempt, card, total_cost(attempt), why_not(attempt))
