"""The cards of one KQ character: the natural die, their own modifiers, and what each face means."""

from collections.abc import Iterator

from msgspec.structs import replace

from touban.dice.pool import total
from touban.dice.rolls import Roll
from touban.kq import ladder
from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.effects import Stat
from touban.kq.mechanics.checks import ATTACKS, CHECK_NAMES, D200, Check, CheckId, Reading, reading
from touban.kq.settings import DIE, Settings
from touban.kq.words import STATS
from touban.macros.card import Card, Fact, Highlight, MacroQuery, Threshold
from touban.macros.kq.thresholds import MOVED_BY, thresholds
from touban.text import Text, msg, msg_in

_BEFORE_OTHERS = msg("Before the target’s evasion and anyone else’s effects.")


def check_card(character: Character, settings: Settings, check: CheckId) -> Card:
    """Build the card of one roll as it stands now, from what its player knows."""
    read = reading(disclosed(character), settings, check)
    own = _own(read)
    highlight = None
    if check in ATTACKS:
        faces = ladder.faces(own[Stat.INITIAL], own[Stat.HIT], own[Stat.CRIT])
        highlight = Highlight(
            read.roll.key, faces[ladder.Band.MISS].stop - 1, faces[ladder.Band.CRIT].start
        )
    facts = (*_bonuses(own), *_faces(thresholds(check, own)))
    return Card(_title(read), (read.roll,), _notes(check), facts, highlight=highlight)


def reusable_check_card(character: Character, settings: Settings, check: CheckId) -> Card | None:
    """Build a card that asks for passing modifiers, unless its thresholds are secret or fixed."""
    # An armed skill is soon spent, and the macro would go on counting it.
    read = reading(replace(disclosed(character), armed=()), settings, check)
    own = _own(read)
    return _asking(_title(read), read.roll, check, own) if own and thresholds(check, own) else None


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
    notes = (msg("Evasion counts as a minus to hit."),) if check in ATTACKS else ()
    facts, limits = tuple(_bonuses(own)), thresholds(check, own)
    return Card(title, (roll,), notes, facts, questions=questions, thresholds=limits)


def _title(read: Reading) -> Text | str:
    return read.roll.roller or read.name


def _notes(check: CheckId) -> tuple[Text, ...]:
    return (_BEFORE_OTHERS,) if check in ATTACKS else ()


def _own(read: Reading) -> dict[Stat, int]:
    """Total each modifier: the reasons would name skills that the table may not know of."""
    return {stat: total(modifiers) for stat, modifiers in read.modifiers.items()}


def _bonuses(own: dict[Stat, int]) -> Iterator[Fact]:
    return (Fact(STATS[stat], f"{bonus:+}") for stat, bonus in own.items() if bonus)


def _faces(limits: tuple[Threshold, ...]) -> list[Fact]:
    """List the faces of each result, lowest first. A threshold takes from what is left."""
    left = range(1, DIE + 1)
    spans = []
    for each in limits:
        cut = max(0, each.face - left.start + (not each.upwards))
        taken, left = (left[cut:], left[:cut]) if each.upwards else (left[:cut], left[cut:])
        if taken:
            spans.append((taken[0], taken[-1], each.result))
    return [
        Fact(result, f"{first}–{last}" if first < last else first)
        for first, last, result in sorted(spans, key=lambda span: span[0])
    ]
