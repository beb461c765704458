"""Numbering the updates that this GM sends, across all fights and carriers."""

from touban.d2.fight.events import Event
from touban.d2.fight.state import Encounter
from touban.link.d2.updates import Update, next_stamp, update_of
from touban.saves.document import Document
from touban.ui.core.app import App

_LAST_STAMP = "d2-update-stamp"


def next_update(app: App, fight: Document[Encounter, Event]) -> Update:
    """Make an update of a fight as it stands. Undo does not take its stamp back."""
    last = app.library.preference(_LAST_STAMP) or ""
    stamp = next_stamp(int(last) if last.isdecimal() else 0, app.library.shelf.clock())
    app.library.set_preference(_LAST_STAMP, str(stamp))
    return update_of(fight.value, fight.id, stamp)
