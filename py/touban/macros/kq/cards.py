"""The cards of one KQ character: the natural die, their own modifiers, and what each face means."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from touban.dice.rolls import Roll
from touban.kq.disclosure import disclosed
from touban.kq.effects import Stat
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.checks import (
    ACTION_ROLLS,
    ATTACKS,
    CHECK_NAMES,
    D200,
    Check,
    CheckId,
    check_roll,
)
from touban.kq.odds import Forecast
from touban.kq.sheet import Sheet
from touban.kq.words import STATS
from touban.macros.card import Card, Fact, Highlight, MacroQuery
from touban.macros.kq.thresholds import MOVED_BY, thresholds
from touban.text import Text, msg, msg_in

# Every card with results has these notes, or they would tell who holds such a skill.
_BEFORE_EVASION = msg("Before luck, the target’s evasion and anyone else’s effects.")
_BEFORE_OTHERS = msg("Before luck and anyone else’s effects.")
_NOT_FOR = msg("Not for a roll that a skill fixes or shares out.")


def check_card(sheet: Sheet, check: CheckId) -> Card:
    """Build the card of one roll as it stands now, from what its player knows."""
    forecast = Forecast(replace(sheet, character=disclosed(sheet.character)), check)
    roll, facts = check_roll(sheet.character, check), tuple(_numbers(forecast))
    if check in ATTACKS:
        spans = forecast.spans()
        facts += tuple(_span(BANDS[each], faces) for each, faces in spans.items() if faces)
        colours = Highlight(roll.key, spans[Band.MISS].stop - 1, spans[Band.CRIT].start)
        return Card(_title(roll), (roll,), (_BEFORE_EVASION,), facts, highlight=colours)
    results = tuple(_results(forecast, check))
    notes = (_BEFORE_OTHERS,) if results and forecast.bonuses else ()
    return Card(_title(roll), (roll,), notes, facts + results)


def reusable_check_card(sheet: Sheet, check: CheckId) -> Card | None:
    """Build a card that asks for passing modifiers, unless its thresholds are secret or fixed."""
    # An armed skill is soon spent, and the macro would go on counting it.
    lasting = Sheet(replace(disclosed(sheet.character), armed=()), settings=sheet.settings)
    own, roll = Forecast(lasting, check).bonuses, check_roll(sheet.character, check)
    return _asking(_title(roll), roll, check, own) if own and thresholds(check, own) else None


def anyones_attack_card() -> Card:
    """Build the card of an attack that asks for all its modifiers."""
    roll = Roll("attack", CHECK_NAMES[Check.ATTACK], D200)
    nothing = dict.fromkeys((Stat.INITIAL, Stat.HIT, Stat.CRIT), 0)
    return _asking(msg_in("macro", "KQ attack"), roll, Check.ATTACK, nothing)


def _asking(title: Text | str, roll: Roll, check: CheckId, own: dict[Stat, int]) -> Card:
    questions = tuple(
        MacroQuery(
            msg("{stat}: armed skills and others", stat=STATS[stat]), thresholds=MOVED_BY[stat]
        )
        for stat in own
    )
    notes: tuple[Text, ...] = (
        (msg("Evasion counts as a minus to hit."),) if check in ATTACKS else ()
    )
    notes += (_NOT_FOR,) if check in ACTION_ROLLS else ()
    facts, limits = tuple(_bonuses(own)), thresholds(check, own)
    return Card(title, (roll,), notes, facts, questions=questions, thresholds=limits)


def _title(roll: Roll) -> Text | str:
    return roll.roller or roll.label


def _numbers(forecast: Forecast) -> Iterator[Fact]:
    """Give totals only: the reasons would name skills that the table may not know of."""
    own = forecast.bonuses
    if forecast.fixed:
        yield Fact(msg("Initial RP, whatever the die"), forecast.fixed.total)
        own = own | {Stat.INITIAL: 0}
    yield from _bonuses(own)
    if share := 100 - forecast.left_of(100):
        yield Fact(msg("Share of initial RP given away"), f"{share}%")


def _bonuses(own: dict[Stat, int]) -> Iterator[Fact]:
    return (Fact(STATS[stat], f"{bonus:+}") for stat, bonus in own.items() if bonus)


def _results(forecast: Forecast, check: CheckId) -> Iterator[Fact]:
    """List the faces of each result of a roll that one RP decides, lowest first."""
    limits, first = thresholds(check, forecast.bonuses | {Stat.INITIAL: 0}), 1
    met = (
        next((each for each in limits if rp >= each.face), limits[-1]).result
        for _, rp in (forecast.faces() if limits else ())
    )
    for result, run in groupby(met):
        faces = range(first, first := first + len(list(run)))
        yield _span(result, faces)


def _span(result: Text, faces: range) -> Fact:
    return Fact(result, f"{faces[0]}–{faces[-1]}" if faces[1:] else faces[0])
