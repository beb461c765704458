"""HP, SP, points, satiety and load against their limits, and the boxes that set them."""

from fractions import Fraction

from msgspec import Struct

from touban.fields import Field
from touban.kq.character import Character, exact
from touban.kq.effects import HUNDREDTHS, Stat
from touban.kq.game.commands.gm import Overrule
from touban.kq.mechanics.costs import carry_limit
from touban.kq.mechanics.health import max_hp, max_sp
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.text import Text, msg, msg_in
from touban.ui.forms.fields import named_field
from touban.ui.forms.form import Form

VITAL_FIELDS = (
    Field("hp", msg_in("kq", "HP"), parts=HUNDREDTHS, tally=True),
    Field("sp", msg_in("kq", "SP"), tally=True),
    Field("ap", msg_in("kq", "Action points"), tally=True),
    Field("cp", msg_in("kq", "Combat points"), tally=True),
    Field("satiety", msg_in("kq", "Satiety"), parts=HUNDREDTHS, tally=True),
)
VITALS = {field.path: field.label for field in VITAL_FIELDS}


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


def typed_vital(field: Field, text: str, character: Character, settings: Settings) -> int:
    """Read what was typed over one of a character's vitals. A rise stops at its maximum."""
    most = int(gauges(character, settings)[field.path].most * field.parts)
    number: int = field.read_over(Overrule, text, field.get(character), most)
    return number


def read_vital(
    form: Form, player: int, character: Character, settings: Settings
) -> tuple[Text, Overrule]:
    """Read a box as the command that sets its number, with a title for the step."""
    field = named_field(VITAL_FIELDS, form)
    number = typed_vital(field, form.text(), character, settings)
    return msg("Edit: {field}", field=field.label), field.put(Overrule(player), number)
