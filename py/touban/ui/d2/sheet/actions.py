"""What one press on a sheet rolls and pays: an attack, a technique, a defence or a single pool."""

from collections.abc import Iterator

from msgspec import Struct

from touban.d2.fight.edits import Make, Spend
from touban.d2.pools import usable
from touban.d2.stats import CHECK_NAMES, Check, Points
from touban.macros.card import Card
from touban.macros.d2 import cards
from touban.text import Text, msg
from touban.ui.d2.sheet.offers import Offer
from touban.ui.d2.sheet.view import SheetView

_DEFENCES = {
    Check.PHYSICAL_DEFENCE: msg("Defend against physical"),
    Check.MAGIC_DEFENCE: msg("Defend against magic"),
}


class SheetAction(Struct, frozen=True):
    """`payment` takes `cost`, which is what the card says that it spends."""

    id: str
    name: Text | str
    card: Card
    cost: Points
    payment: Make | Spend
    why_not: Text | None = None
    effects: tuple[Text, ...] = ()


class Actions(Struct, frozen=True):
    """The actions of a sheet. If `dodging`, declared physical points go to evasion, not defence."""

    view: SheetView
    dodging: bool = False

    def find(self, id: str) -> SheetAction:
        kind, _, check = id.partition(":")
        if kind == "defend":
            return self.defence(Check(check))
        return self.pool(Check(check)) if kind == "pool" else self.of(self.view.offer(id))

    def of(self, offer: Offer) -> SheetAction:
        return SheetAction(
            offer.id, offer.name, offer.card, offer.cost, offer.make, offer.why_not, offer.effects
        )

    def pool(self, check: Check) -> SheetAction:
        view = self.view
        card = cards.check_card(view.character, Check(check), view.settings, view.declared)
        cost = usable(view.declared, check)
        return SheetAction(f"pool:{check}", CHECK_NAMES[check], card, cost, Spend(cost))

    def defences(self) -> Iterator[SheetAction]:
        return map(self.defence, _DEFENCES)

    def defence(self, against: Check) -> SheetAction:
        view = self.view
        guard = Points() if self.dodging else usable(view.declared, against)
        dodge = Points(view.declared.physical - guard.physical, view.declared.magic)
        card = cards.defence_card(view.character, view.settings, against, dodge, guard)
        cost = dodge + guard
        return SheetAction(f"defend:{against}", _DEFENCES[against], card, cost, Spend(cost))
