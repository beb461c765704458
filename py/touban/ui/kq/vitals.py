"""The boxes for HP, SP, points and satiety, on a sheet and in the GM's console."""

from fractions import Fraction

from msgspec.structs import replace

from touban.kq.character import Character, to_hundredths
from touban.kq.effects import MAX_AMOUNT
from touban.kq.game.commands.gm import Overrule
from touban.kq.settings import Settings
from touban.text import Text, msg, msg_in
from touban.ui.forms.form import Form
from touban.ui.kq.status import gauges

VITALS = {
    "hp": msg_in("kq", "HP"),
    "sp": msg_in("kq", "SP"),
    "ap": msg_in("kq", "Action points"),
    "cp": msg_in("kq", "Combat points"),
    "satiety": msg_in("kq", "Satiety"),
}
_FRACTIONAL = ("hp", "satiety")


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
