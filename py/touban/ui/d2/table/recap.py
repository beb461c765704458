"""Finding in a fight's log the part that its recap tells of."""

from touban.d2.fight.events import Event, Tone
from touban.d2.fight.knowledge.recap import OVER
from touban.d2.fight.state import Encounter
from touban.saves.document import Document

_MOST_LINES = 20_000


def last_fight(document: Document[Encounter, Event]) -> list[Event]:
    """Give the log of the last fight that ended at this table, from its first round, if any."""
    events = document.log(_MOST_LINES)
    ends = [place for place, event in enumerate(events) if event.text == OVER]
    if not ends:
        return []
    since = events[ends[-2] + 1 if ends[1:] else 0 : ends[-1] + 1]
    # The example begins in its first round, with no line that says so.
    opening = next(each for each in since if each.tone in (Tone.ROUND, Tone.TURN))
    return (
        since
        if opening.tone is Tone.TURN or opening.text == OVER
        else since[since.index(opening) :]
    )
