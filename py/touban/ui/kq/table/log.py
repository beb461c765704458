"""The GM's log, with the arithmetic behind each line."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import groupby

from touban.dice.pool import Modifier
from touban.kq.game.events import Event, Sum
from touban.text import msg, msg_in
from touban.typed import write_number
from touban.ui.gm.log import Log


class GameLog(Log[Event]):
    first_page, later_page = 12, 60

    def written(self, events: Iterable[Event]) -> Iterator[str]:
        translate = self.app.translate
        for day, of_that_day in groupby(events, lambda event: event.round):
            yield f"== {translate(msg_in('kq', 'Round {round}', round=day))} =="
            for event in of_that_day:
                yield translate(event.text)
                for each in event.sums:
                    total = translate(each.total)
                    yield f"    {translate(each.label)} = {total}{self.working(each)}"

    def working(self, number: Sum) -> str:
        """List the reasons of a number in brackets, unless it is its own one reason."""
        return f" ({' · '.join(map(self._reason, number.reasons))})" if number.reasons[1:] else ""

    def _reason(self, reason: Modifier) -> str:
        amount = write_number(Fraction(abs(reason.amount), reason.per))
        text = f"{self.app.translate(reason.source)} {'−' if reason.amount < 0 else '+'}{amount}"
        if reason.suppressed:
            left_out = msg("[{reason}, not counted: {why}]", reason=text, why=reason.suppressed)
            return self.app.translate(left_out)
        return text
