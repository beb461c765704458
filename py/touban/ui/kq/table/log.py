"""The GM's log, with the arithmetic behind each line."""

from fractions import Fraction

from touban.dice.pool import Modifier
from touban.kq.game.events import Event, Sum
from touban.saves.files import file_name
from touban.text import msg, msg_in
from touban.typed import write_number
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form
from touban.ui.kq.table.table import Table

_FIRST_LINES = 12
_MORE_LINES = 60


class Log(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self.shown = _FIRST_LINES
        self._document = table.document

    @property
    def lengthened(self) -> bool:
        return self.shown > _FIRST_LINES

    def latest(self) -> list[Event]:
        return self._document.log(self.shown)

    def working(self, number: Sum) -> str:
        """Nothing for a number that is its own one reason."""
        return f" ({' · '.join(map(self._reason, number.reasons))})" if number.reasons[1:] else ""

    def on_more(self, _form: Form) -> None:
        self.shown += _MORE_LINES

    def on_less(self, _form: Form) -> None:
        self.shown = _FIRST_LINES

    def on_download(self, _form: Form) -> None:
        translate, lines, day = self.app.translate, [], 0
        for event in self._document.log(self._document.log_length):
            if event.round != day:
                day = event.round
                lines.append(f"== {translate(msg_in('kq', 'Round {round}', round=day))} ==")
            lines.append(translate(event.text))
            lines += (
                f"    {translate(each.label)} = {translate(each.total)}{self.working(each)}"
                for each in event.sums
            )
        name = file_name(self._document.value.name or "Touban", "txt")
        self.app.host.download(name, "\n".join([*lines, ""]).encode(), "text/plain")

    def _reason(self, reason: Modifier) -> str:
        amount = write_number(Fraction(abs(reason.amount), reason.per))
        text = f"{self.app.translate(reason.source)} {'−' if reason.amount < 0 else '+'}{amount}"
        if reason.suppressed:
            left_out = msg("[{reason}, not counted: {why}]", reason=text, why=reason.suppressed)
            return self.app.translate(left_out)
        return text
