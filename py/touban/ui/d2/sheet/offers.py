"""What one press on a sheet rolls and pays: a move, a defence or a single pool."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.describing import rider_lines
from touban.d2.fight.alone import attempt_alone
from touban.d2.fight.attempts import total_cost, why_not
from touban.d2.fight.edits import Make, Spend
from touban.d2.fight.move import Attempt
from touban.d2.mechanics.reserves import blood_cost_is_fatal
from touban.d2.pools import usable
from touban.d2.settings import Settings
from touban.d2.stats import CHECK_NAMES, NO_POINTS, Check, Points
from touban.dice.rolls import Roll
from touban.macros.card import Card
from touban.macros.d2.cards import check_card, defence_card, move_card
from touban.text import Text, msg

_DEFENCES = {
    Check.PHYSICAL_DEFENCE: msg("Defend against physical"),
    Check.MAGIC_DEFENCE: msg("Defend against magic"),
}


class Offer(Struct, frozen=True):
    """`id` is the move's, followed for a plain attack by its weapon's id, as in `attack:0`.

    `technique.0:self` is a technique that its user is the target of. A defence, as
    `defend:magic_defence`, and a pool, as `pool:initiative`, are no move and have no `attempt`.
    `payment` takes `cost`, which is what the card says that it spends.
    """

    id: str
    name: Text | str
    card: Card
    cost: Points
    payment: Make | Spend
    attempt: Attempt | None = None
    why_not: Text | None = None

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll in self.card.rolls if roll.key != Check.SPEED]

    @property
    def fatal(self) -> bool:
        return bool(self.attempt and blood_cost_is_fatal(self.attempt.character, self.cost))

    @property
    def effects(self) -> tuple[Text, ...]:
        """What its technique or weapon does besides damage."""
        return rider_lines(self.attempt.technique or self.attempt.weapon) if self.attempt else ()

    @property
    def key(self) -> object:
        """All that is drawn of it."""
        return (
            self.id,
            self.card,
            self.why_not,
            self.fatal,
            self.effects,
            self.attempt and self.attempt.technique,
        )


@lru_cache(maxsize=256)
def offer_of(
    character: Character,
    settings: Settings,
    declared: Points,
    dodging: bool,
    run_up: int | None,
    id: str,
) -> Offer:
    """Make the offer with this id, with the declared points that it can use.

    If `dodging`, a defence puts the physical ones into evasion. `run_up` is a charge's metres.
    """
    move, _, detail = id.partition(":")
    if move == "pool":
        check = Check(detail)
        card, cost = check_card(character, check, settings, declared), usable(declared, check)
        return Offer(id, CHECK_NAMES[check], card, cost, Spend(cost))
    if move == "defend":
        check = Check(detail)
        guard = NO_POINTS if dodging else usable(declared, check)
        dodge = Points(declared.physical - guard.physical, declared.magic)
        card = defence_card(character, settings, check, dodge, guard)
        return Offer(id, _DEFENCES[check], card, dodge + guard, Spend(dodge + guard))
    weapon = int(detail) if detail.isdecimal() else None
    make = Make(move, declared, weapon, on_self=detail == "self", metres=run_up)
    attempt = attempt_alone(character, settings, make)
    if not (attempt.move.damage or attempt.move.on_contest):
        # With no roll to raise, the points stay declared for a later one.
        make = replace(make, spend=NO_POINTS)
        attempt = attempt_alone(character, settings, make)
    name = attempt.weapon.label if move == "attack" else attempt.move.name
    card = move_card(attempt, name)
    return Offer(id, name, card, total_cost(attempt), make, attempt, why_not(attempt))
