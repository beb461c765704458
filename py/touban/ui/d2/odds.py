"""The odds of a move, at the table or on a sheet, worked out between events."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.fight.move import Attempt
from touban.d2.fight.state import Combatant
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.d2.fight.odds.blow import DamageOdds
    from touban.d2.fight.odds.forecast import Forecast, SpendOffer

_MOST_BARS = 32
_TAIL = 0.001  # Of the chance of any damage: the last bar gathers what lies beyond it.


class HistogramBar(Struct, frozen=True):
    low: int
    high: int
    chance: float


class Figures(Struct, frozen=True):
    """`bars` leave out dealing nothing, which would dwarf the rest."""

    target: Combatant
    targets: tuple[Combatant, ...]
    forecast: "Forecast"
    mean: float
    nothing: float
    bars: tuple[HistogramBar, ...]
    offers: "tuple[SpendOffer, ...]" = ()


class Odds(Part):
    """The last figures stay, marked `stale`, until the next are ready."""

    with_offers: Kept[bool] = False
    _about: Kept[int] = 0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.figures: Figures | None = None
        self.stale = False
        self._question: object = None

    def follow(self, attempt: Attempt | None) -> None:
        """Begin on the odds of a move, unless they are known. Call it before each drawing."""
        if attempt is None:
            self.app.jobs.pop(self, None)
            self.figures = self._question = None
            self.stale = False
            return
        target = next((each for each in attempt.targets if each.id == self._about), None)
        question = attempt, target or attempt.targets[0], self.with_offers
        if question != self._question:
            self._question, self.stale = question, True
            self.app.jobs[self] = self._work_out(*question)

    def on_about(self, form: Form) -> None:
        self._about = int(form.text())

    def on_offers(self, _form: Form) -> None:
        self.with_offers = not self.with_offers

    def _work_out(self, attempt: Attempt, target: Combatant, with_offers: bool) -> Iterator[None]:
        # Imported here, which keeps it out of a sheet's start-up.
        from touban.d2.fight.odds.forecast import forecast, offers

        found = yield from forecast(attempt, target.id)
        damage = found.damage
        nothing = damage.ways.get(0, 0) / damage.throws
        yield
        figures = Figures(
            target, tuple(attempt.targets), found, float(damage.mean), nothing, bars_of(damage)
        )
        if with_offers:
            figures = replace(figures, offers=(yield from offers(attempt, target.id)))
        self.figures, self.stale = figures, False


def has_odds(attempt: Attempt) -> bool:
    """Say whether dice decide what a move does to a foe."""
    move = attempt.move
    return bool(attempt.targets and not attempt.friendly and (move.damage or move.riders))


def bars_of(damage: "DamageOdds") -> tuple[HistogramBar, ...]:
    """Bars of one width, from the least likely amount to the most. The end bars take the tails."""
    hurting = damage.throws - damage.ways.get(0, 0)
    shares = {amount: ways / hurting for amount, ways in damage.ways.items() if amount}
    if not shares:
        return ()
    low, high = _past_tail(shares, sorted(shares)), _past_tail(shares, sorted(shares)[::-1])
    width = (high - low) // _MOST_BARS + 1
    chances = [0.0] * ((high - low) // width + 1)
    for amount, share in shares.items():
        chances[(min(max(amount, low), high) - low) // width] += share
    scale, last = hurting / damage.throws, len(chances) - 1
    return tuple(
        HistogramBar(
            low + place * width if place else min(shares),
            low + (place + 1) * width - 1 if place < last else max(shares),
            chance * scale,
        )
        for place, chance in enumerate(chances)
    )


def _past_tail(shares: dict[int, float], amounts: list[int]) -> int:
    passed = 0.0
    for amount in amounts:
        passed += shares[amount]
        if passed > _TAIL:
            break
    return amount
