"""What the sheet shows, worked out from one character."""

from collections.abc import Iterator

from msgspec import Struct

from touban.d2 import gear, reserves
from touban.d2.character import ROLE_NAMES, Character
from touban.d2.conditions import CONDITIONS, sense_rolls, status_name, why_cannot_act
from touban.d2.death import LIFE_NAMES
from touban.d2.gear import Technique, Weapon
from touban.d2.harm import WEAPON_WOUND
from touban.d2.movement import Movement, Pace, movement, movement_roll
from touban.d2.pools import technique_cost
from touban.d2.rulebook import terms
from touban.d2.settings import Settings
from touban.d2.stances import STANCES, why_not_stance
from touban.d2.states import SAVES_NEEDED, most_layers
from touban.d2.stats import DAMAGE, NO_POINTS, SPENDABLE, STAT_NAMES, Check, Points
from touban.dice.rolls import Roll
from touban.macros.card import Card
from touban.macros.d2 import cards
from touban.text import Text, msg
from touban.ui.d2.play import ADVANTAGE_ALSO, BLOWS


class Attack(Struct, frozen=True):
    """A weapon or technique with its whole-attack macro. `index` is a technique's place."""

    using: Weapon | Technique
    card: Card
    index: int | None = None
    cost: Points = NO_POINTS
    why_not: Text | None = None
    fatal: bool = False

    @property
    def rolls(self) -> list[Roll]:
        return [roll for roll in self.card.rolls if roll.key in (Check.HIT, *DAMAGE)]


class SheetView(Struct, frozen=True):
    """Equal views draw alike, so one can be a region's key."""

    character: Character
    settings: Settings
    declared: Points

    terms = terms
    gear = gear
    conditions = CONDITIONS
    stances = STANCES
    stat_names = STAT_NAMES
    role_names = ROLE_NAMES
    life_names = LIFE_NAMES
    spendable = SPENDABLE
    saves_needed = SAVES_NEEDED
    weapon_wound = WEAPON_WOUND
    blows = BLOWS
    advantage_also = ADVANTAGE_ALSO
    most_layers = staticmethod(most_layers)
    status_name = staticmethod(status_name)
    list_points = staticmethod(reserves.list_points)
    why_not_stance = staticmethod(why_not_stance)

    def pools(self) -> Iterator[tuple[Card, str]]:
        """Each pool's card, with the rulebook's term for it."""
        for roll in sense_rolls(self.character):
            yield cards.roll_card(self.character, roll), ""
        for check in Check:
            card = cards.check_card(self.character, check, self.settings, self.declared)
            yield card, terms.CHECK_TERMS[check]

    def attacks(self) -> Iterator[Attack]:
        character = self.character
        for weapon in character.held_weapons or (character.weapon,):
            yield Attack(weapon, self._attack_card(weapon))
        for index, technique in enumerate(character.techniques):
            cost = technique_cost(technique, self.declared)
            why_not = why_cannot_act(character) or reserves.why_cannot_pay(character, cost)
            fatal = reserves.blood_cost_is_fatal(character, cost)
            yield Attack(technique, self._attack_card(technique), index, cost, why_not, fatal)

    def defences(self) -> dict[Text, Card]:
        against = {
            msg("Defend against physical"): Check.PHYSICAL_DEFENCE,
            msg("Defend against magic"): Check.MAGIC_DEFENCE,
        }
        return {
            label: cards.defence_card(self.character, self.settings, check)
            for label, check in against.items()
        }

    def movement(self, pace: str, *, full: bool = False) -> Movement:
        return movement(self.character, self.settings, Pace(pace), full=full)

    def movement_card(self) -> Card | None:
        roll = movement_roll(self.character, self.settings)
        return cards.roll_card(self.character, roll) if roll else None

    def breather(self) -> tuple[int, Points]:
        inputs = self.character, self.settings
        return reserves.breather_percent(*inputs), reserves.breather_gain(*inputs)

    @property
    def cannot_act(self) -> Text | None:
        return why_cannot_act(self.character)

    @property
    def paying_is_fatal(self) -> bool:
        return reserves.blood_cost_is_fatal(self.character, self.declared)

    @property
    def house_rules(self) -> bool:
        return self.settings != Settings()

    def _attack_card(self, using: Weapon | Technique) -> Card:
        return cards.attack_card(self.character, self.settings, self.declared, using)
