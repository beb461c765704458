"""HP, SP, points, satiety and load against their limits, and the boxes that set them."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.character import Character, exact, to_hundredths
from touban.kq.effects import MAX_AMOUNT, Stat
from touban.kq.game.commands.gm import Overrule
from touban.kq.mechanics.costs import carry_limit
from touban.kq.mechanics.health import max_hp, max_sp
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.text import Text, msg, msg_in
from touban.ui.forms.form import Form

VITALS = {
    "hp": msg_in("kq", "HP"),
    "sp": msg_in("kq", "SP"),
    "ap": msg_in("kq", "Action points"),
    "cp": msg_in("kq", "Combat points"),
    "satiety": msg_in("kq", "Satiety"),
}
_FRACTIONAL = ("hp", "satiety")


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


def read_vital(
    form: Form, player: int, character: Character, settings: Settings
) -> tuple[Text, Overrule]:
    """Read a box as the command that sets its number, with a title for the step.

    A number with a sign is a change, which stops at 0 and at the maximum. Satiety can be negative,
    so there a sign is only a sign.
    """
    name = form.choice("field", "field", VITALS)
    label, gauge = VITALS[name], gauges(character, settings)[name]
    low = -MAX_AMOUNT if form.signed() else 0
    read = form.number if name in _FRACTIONAL else form.whole
    number: int | Fraction = read("value", label, low, MAX_AMOUNT)
    if form.signed() and name != "satiety":
        number = max(0, min(gauge.now + number, max(gauge.now, gauge.most)))
    stored = to_hundredths(number) if name in _FRACTIONAL else number
    return msg("Edit: {field}", field=label), replace(Overrule(player), **{name: stored})
