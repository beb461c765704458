"""The fight's log, in entries that each begin with a round, a turn or a move."""

from collections.abc import Iterable

from touban.d2.fight.events import Event
from touban.d2.fight.public import public_lines
from touban.errors import InputError
from touban.macros.card import Card
from touban.text import msg
from touban.ui.d2.table.fight import HEADINGS
from touban.ui.gm.log import Log


class FightLog(Log[Event]):
    first_page = 30
    later_page = 100

    def written(self, events: list[Event]) -> Iterable[str]:
        return (self.app.translate(event.text) for event in events)

    def opens_entry(self, event: Event) -> bool:
        return event.tone in HEADINGS

    def copy(self, events: list[Event]) -> None:
        """Copy what the players may know, as a message in which no name can pass for a roll."""
        lines = public_lines(events)
        if not lines:
            raise InputError(msg("Nothing here is for the players to know."))
        macro = self.app.frame.macro(Card(lines[0], (), tuple(lines[1:])))
        if macro.refusal:
            raise InputError(macro.refusal)
        self.app.copy(macro.text)
