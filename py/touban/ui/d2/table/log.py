"""The fight's log, in entries that each begin with a round, a turn or a move."""

from collections.abc import Iterable, Sequence

from touban.d2.fight.events import HEADINGS, Event
from touban.d2.fight.knowledge.result import result_of
from touban.d2.fight.state import Encounter
from touban.ui.d2.posting import next_update, post_result
from touban.ui.forms.form import Form
from touban.ui.gm.log import Log


class FightLog(Log[Event]):
    first_page = 30
    later_page = 100
    result_of = staticmethod(result_of)

    def written(self, events: Iterable[Event]) -> Iterable[str]:
        return (self.app.translate(event.text) for event in events)

    def opens_entry(self, event: Event) -> bool:
        return event.tone in HEADINGS

    def copy(self, events: list[Event]) -> None:
        self.post(events)

    def post(self, events: Sequence[Event], ahead: Encounter | None = None) -> None:
        """Copy the card that tells the players of these events and updates their sheets.

        `ahead` says whose turn comes, while that turn waits for dice.
        """
        fight = self._document
        update = next_update(self.app, fight.value, fight.id)
        post_result(self.app, events, ahead or fight.value, update)

    def on_post(self, _form: Form) -> None:
        """Copy a card with no news but how things stand, as after a rest or an edit."""
        self.post(())
