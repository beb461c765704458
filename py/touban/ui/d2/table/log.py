"""The fight's log, in entries that each begin with a round, a turn or a move."""

from collections.abc import Iterable, Sequence

from touban.d2.fight.events import Event, Tone
from touban.d2.fight.result import result_of
from touban.d2.fight.state import Encounter
from touban.link.d2.result_card import result_card
from touban.macros.platforms import write
from touban.text import msg
from touban.ui.d2.table.fight import HEADINGS
from touban.ui.d2.table.updates import next_update
from touban.ui.forms.form import Form
from touban.ui.gm.log import Log


class FightLog(Log[Event]):
    first_page = 30
    later_page = 100
    result_of = staticmethod(result_of)

    def written(self, events: list[Event]) -> Iterable[str]:
        return (self.app.translate(event.text) for event in events)

    def opens_entry(self, event: Event) -> bool:
        return event.tone in HEADINGS

    def copy(self, events: list[Event]) -> None:
        self.post(events)

    def post(self, events: Sequence[Event], ahead: Encounter | None = None) -> None:
        """Copy the card that tells the players of these events and updates their sheets.

        `ahead` says whose turn comes, while that turn waits for dice.
        """
        app, document = self.app, self._document
        card = result_card(
            events, ahead or document.value, next_update(app, document), app.translate
        )
        text = write(card, app.frame.platform, app.translate)
        app.copy(text, msg("Copied for the chat: {headline}", headline=card.title))

    def post_latest(self) -> None:
        """Copy the card of all that has happened since the last move began."""
        events = self._latest()
        moves = [place for place, event in enumerate(events) if event.tone is Tone.MOVE]
        self.post(events[moves[-1] :] if moves else events)

    def on_post(self, _form: Form) -> None:
        """Copy a card with no news but how things stand, as after a rest or an edit."""
        self.post(())
