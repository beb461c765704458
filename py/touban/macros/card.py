"""What a macro says, before any platform's syntax."""

from msgspec import Struct

from touban.dice.rolls import Roll
from touban.text import Text, Translator, Value, msg


class Fact(Struct, frozen=True):
    """A labelled line beside the rolls, such as a modifier or a threshold."""

    label: Text
    value: Value


class Initiative(Struct, frozen=True):
    """Sends one roll to the turn tracker. The higher `tie_break` wins between equal totals."""

    key: str
    tie_break: int = 0

    @property
    def thousandths(self) -> int:
        return max(0, min(self.tie_break, 999))

    @property
    def fraction(self) -> str:
        """Write the tie-break as a term too small to change the whole part of the total."""
        return f"+{self.thousandths}/1000" if self.thousandths else ""


class Highlight(Struct, frozen=True):
    """The faces of one roll's die that are coloured as bad and as good."""

    key: str
    bad_up_to: int
    good_from: int


class MacroQuery(Struct, frozen=True):
    """What a reusable macro asks each time.

    The answer adds dice or advantage to `rolls`, and lowers the faces that `thresholds` need.
    """

    prompt: Text
    rolls: tuple[str, ...] = ()
    thresholds: tuple[str, ...] = ()
    is_advantage: bool = False


class Threshold(Struct, frozen=True):
    """A result of a card's one die, from `face` up or down. The first that fits applies."""

    key: str
    result: Text
    face: int
    upwards: bool = True

    @property
    def sign(self) -> str:
        return "≥" if self.upwards else "≤"


class Card(Struct, frozen=True):
    """One message for the table's chat. With questions, it is a reusable macro.

    A `secret` card is written for the GM only, whatever the user has chosen for its game.
    """

    title: Text | str
    rolls: tuple[Roll, ...]
    notes: tuple[Text, ...] = ()
    facts: tuple[Fact, ...] = ()
    initiative: Initiative | None = None
    highlight: Highlight | None = None
    questions: tuple[MacroQuery, ...] = ()
    thresholds: tuple[Threshold, ...] = ()  # Only for a reusable card; others state their faces.
    secret: bool = False

    @property
    def remarks(self) -> list[Text]:
        """List the facts and notes as sentences, for a platform that has no table for them."""
        facts = [msg("{label}: {value}", label=each.label, value=each.value) for each in self.facts]
        return [*facts, *self.notes]

    def label(self, roll: Roll, translate: Translator) -> str:
        """Word a roll's label, adding its roller if the card has several rollers."""
        label, roller = translate(roll.label), translate(roll.roller)
        if roller in label or all(each.roller == roll.roller for each in self.rolls):
            return label
        return f"{roller} · {label}"

    def tracks(self, roll: Roll) -> Initiative | None:
        """Give the card's `Initiative` if this is the roll that goes to the tracker."""
        return self.initiative if self.initiative and self.initiative.key == roll.key else None
