"""A character's condition in words and numbers, for a sheet or a row of the GM's roster."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from touban.kq.body import Hunger
from touban.kq.character import Character, exact
from touban.kq.effects import Effect, Recipient, Stat
from touban.kq.mechanics.costs import BADLY_HURT, OVERLOADED, carry_limit
from touban.kq.mechanics.health import max_hp, max_sp
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.kq.words import CASES, HUNGERS, PARTS, REACHES, STATS
from touban.text import Text, msg, msg_in


class Gauge(Struct, frozen=True):
    now: int | Fraction
    most: int | Fraction


def gauges(character: Character, settings: Settings) -> dict[str, Gauge]:
    """By the name of the character's field."""
    return {
        "hp": Gauge(exact(character.hp), exact(max_hp(character, settings))),
        "sp": Gauge(character.sp, max_sp(character, settings)),
        "ap": Gauge(character.ap, max(0, value(character, settings, Stat.AP))),
        "cp": Gauge(character.cp, max(0, value(character, settings, Stat.CP))),
        "satiety": Gauge(exact(character.satiety), value(character, settings, Stat.SATIETY_CAP)),
        "load": Gauge(exact(character.load), exact(carry_limit(character, settings))),
    }


def states(character: Character, settings: Settings) -> Iterator[Text]:
    for holds, name in (
        (character.dead, msg_in("kq", "Dead")),
        (character.dying, msg_in("kq", "Dying")),
        (character.badly_hurt, BADLY_HURT),
        (character.hunger is not Hunger.FED, HUNGERS[character.hunger]),
        (character.poisoned, msg_in("kq", "Poisoned")),
        (character.loses_turn or character.loses_response, msg_in("kq", "Stunned")),
        (character.load > carry_limit(character, settings), OVERLOADED),
    ):
        if holds:
            yield name
    for part in character.wounds:
        yield msg("Wounded: {part}", part=PARTS[part])


def describe(effect: Effect) -> Text:
    words = STATS[effect.stat]
    if effect.amount:
        words = msg("{stat} {amount}", stat=words, amount=f"{effect.amount:+}".replace("-", "−"))
    details = [CASES[case] for case in effect.when]
    if effect.reach is not Recipient.SELF:
        details.append(REACHES[effect.reach])
    if effect.cancels:
        details.append(msg("cancels lower priorities"))
    return msg("{effect} ({details})", effect=words, details=tuple(details)) if details else words
