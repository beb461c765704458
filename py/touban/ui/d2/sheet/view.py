"""What the sheet shows, worked out from one character."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from touban.d2 import describing, gear
from touban.d2.character import LOW_HP_DIVISOR, ROLE_NAMES, Character
from touban.d2.fight.alone import ME, attempt_alone, table_of_one
from touban.d2.fight.attack import spin
from touban.d2.fight.attempts import why_not
from touban.d2.fight.commands import Metres
from touban.d2.fight.edits import Make
from touban.d2.fight.move import GROUP_NAMES, MoveGroup
from touban.d2.fight.moves.table import MOVES, moves_of
from touban.d2.fight.turns.economy import PLAN_NAMES, metres_left
from touban.d2.mechanics import reserves
from touban.d2.mechanics.death import LIFE_NAMES, SAVE_TARGET
from touban.d2.mechanics.harm import WEAPON_WOUND
from touban.d2.mechanics.movement import Movement, Pace, movement, movement_roll
from touban.d2.pools import LOW_HP_LOSS_DIVISOR, roll_of
from touban.d2.rulebook import terms
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.d2.stats import CHECK_NAMES, NO_POINTS, SPENDABLE, STAT_NAMES, Check, Points
from touban.d2.statuses.conditions import (
    CONDITIONS,
    rule_of,
    sense_rolls,
    status_label,
)
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import SAVES_NEEDED, most_layers
from touban.dice.pool import MAX_ADVANTAGE
from touban.dice.rolls import Roll
from touban.fields import Field
from touban.grid.ruler import Length
from touban.macros.card import Card
from touban.macros.d2 import cards
from touban.text import Text, msg
from touban.ui.d2.play import ADVANTAGE_ALSO, BLOWS
from touban.ui.d2.sheet.offers import Offer, offer_of

# The sheet has controls of its own for the other groups.
_LISTED = (MoveGroup.SPECIAL, MoveGroup.TURNS, MoveGroup.REACTIONS)


class SheetView(Struct, frozen=True):
    """Equal views draw alike, so one can be a region's key."""

    character: Character
    settings: Settings
    declared: Points = NO_POINTS
    dodging: bool = False
    run_up: Metres | None = None

    terms = terms
    gear = gear
    conditions = CONDITIONS
    stances = STANCES
    stat_names = STAT_NAMES
    check_names = CHECK_NAMES
    role_names = ROLE_NAMES
    plan_names = PLAN_NAMES
    life_names = LIFE_NAMES
    spendable = SPENDABLE
    saves_needed, save_target = SAVES_NEEDED, SAVE_TARGET
    low_hp_divisor, low_hp_loss = LOW_HP_DIVISOR, in_words(Fraction(1, LOW_HP_LOSS_DIVISOR))
    most_advantage = MAX_ADVANTAGE
    weapon_wound = WEAPON_WOUND
    blows = BLOWS
    advantage_also = ADVANTAGE_ALSO
    run_up_field = Field("run_up", msg("Metres run"))
    most_layers = staticmethod(most_layers)
    status_label = staticmethod(status_label)
    rule_of = staticmethod(rule_of)
    describing = describing
    list_points = staticmethod(reserves.list_points)

    def pool_rolls(self) -> Iterator[Roll]:
        """Each pool's roll, without the work of making its card."""
        yield from sense_rolls(self.character)
        for check in Check:
            yield roll_of(self.character, check, self.settings, self.declared)

    def pools(self) -> Iterator[tuple[Card, str]]:
        """Each pool's card, with the rulebook's term for it."""
        for roll in sense_rolls(self.character):
            yield cards.roll_card(self.character, roll), ""
        for check in Check:
            card = cards.check_card(self.character, check, self.settings, self.declared)
            yield card, terms.CHECK_TERMS[check]

    def offer(self, id: str) -> Offer:
        return offer_of(self.character, self.settings, self.declared, self.dodging, self.run_up, id)

    def attacks(self) -> Iterator[Offer]:
        """Each weapon in hand, or else bare hands, and then each technique."""
        character = self.character
        armed = [f"attack:{each.id}" for each in character.weapons if each.held]
        own = (id for id, move in moves_of(character).items() if move.group is MoveGroup.TECHNIQUES)
        return map(self.offer, (*(armed or ["attack"]), *own))

    def moves(self) -> Iterator[tuple[MoveGroup, Text, list[Offer]]]:
        """The rulebook's other moves by group, the available ones first."""
        for group in _LISTED:
            listed = [self.offer(id) for id, move in MOVES.items() if move.group is group]
            yield group, GROUP_NAMES[group], sorted(listed, key=lambda each: bool(each.why_not))

    def spin(self) -> tuple[Text, Text, Points, Text | None]:
        """The spinning guard's name, summary and cost, and the reason against it, if any."""
        unable = spin.why_cannot_spin(table_of_one(self.character, self.settings).get(ME))
        cost = NO_POINTS if unable else spin.spin_cost(self.character)
        why_not = unable or reserves.why_cannot_pay(self.character, cost)
        return spin.SPIN_NAME, spin.SPIN_SUMMARY, cost, why_not

    def why_not(self, move: str) -> Text | None:
        return why_not(attempt_alone(self.character, self.settings, Make(move)))

    def movement(self, pace: str, *, full: bool = False) -> Movement:
        return movement(self.character, self.settings, Pace(pace), full=full)

    @property
    def metres(self) -> str:
        """A turn's movement, as a formula until its die is rolled."""
        combat, die = self.movement("combat"), movement_roll(self.character, self.settings)
        return (
            combat.formula(die.dice) if die and not self.character.move_roll else str(combat.metres)
        )

    @property
    def metres_left(self) -> Length | None:
        """What is left of the turn's movement, once its die is rolled."""
        if not self.character.move_roll and movement_roll(self.character, self.settings):
            return None
        table = table_of_one(self.character, self.settings)
        return metres_left(table, table.get(ME))

    def movement_card(self) -> Card | None:
        roll = movement_roll(self.character, self.settings)
        return cards.roll_card(self.character, roll) if roll else None

    def breather(self) -> tuple[int, Points]:
        inputs = self.character, self.settings
        return reserves.breather_percent(*inputs), reserves.breather_gain(*inputs)

    @property
    def immunities(self) -> tuple[Text | str, ...]:
        character = self.character
        return (*(CONDITIONS[each].name for each in character.immune_to), *character.immune_to_own)

    @property
    def paying_is_fatal(self) -> bool:
        return reserves.blood_cost_is_fatal(self.character, self.declared)

    @property
    def house_rules(self) -> bool:
        return self.settings != Settings()
