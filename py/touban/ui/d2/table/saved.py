"""Opening a saved fight, or the example, and keeping the saved party in step with it."""

from collections.abc import Iterable

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.commands import Replace
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.knowledge.recap import OVER
from touban.d2.fight.state import Encounter, Phase
from touban.d2.party import Keep, Member, behind, follow_fight
from touban.d2.samples.fight import example_fight
from touban.saves.document import Document
from touban.saves.kinds.d2_encounter import KIND
from touban.saves.library import EXAMPLE_ID
from touban.text import msg
from touban.ui.core.app import App
from touban.ui.d2.party import change_saved_party, open_party
from touban.ui.d2.saved import open_settings
from touban.ui.d2.table.fight import ENGINE
from touban.ui.dispatch.dispatcher import Dispatcher

TABLE_ADDRESS = "#/d2/table/"

_MOST_LINES = 20_000
_FOLLOW = msg("Update from the GM’s table")
_CATCH_UP = msg("Bring the party up to date")


def fresh_example(app: App) -> Encounter:
    return replace(example_fight(app.translate), settings=open_settings(app).value)


def shares_party(document: Document[Encounter, Event]) -> bool:
    """Say whether a fight's players are the saved party's. An example's or a backup's are not."""
    return document.id != EXAMPLE_ID and document.backup_of is None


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


def catch_up(app: App, document: Document[Encounter, Event]) -> None:
    """Give a fight's players their latest state in the saved party, as a step of its own."""
    if stale := _behind(app, document):
        Dispatcher(document, ENGINE).do(_CATCH_UP, *(Replace(*each) for each in stale))


def _behind(app: App, document: Document[Encounter, Event]) -> list[tuple[int, Character]]:
    waiting = shares_party(document) and document.value.phase is Phase.SETUP
    return behind(document.value, open_party(app).value) if waiting else []


def keep_in_party(
    app: App, document: Document[Encounter, Event], members: Iterable[Member]
) -> None:
    """Save players of a fight in the party, whatever it held of them."""
    if shares_party(document):
        change_saved_party(app, _FOLLOW, map(Keep, members))


def open_encounter(app: App, encounter_id: str) -> Document[Encounter, Event]:
    """Open a fight. One that was prepared earlier takes up what has since befallen the party."""
    example = (lambda: fresh_example(app)) if encounter_id == EXAMPLE_ID else None
    document = app.library.open(KIND, encounter_id, example)

    def follow(before: Encounter) -> None:
        # To undo catching up is not to take back what happened in another fight.
        if document.redo_label != _CATCH_UP:
            keeps = follow_fight(open_party(app).value, before, document.value)
            change_saved_party(app, _FOLLOW, keeps)

    if shares_party(document):
        document.follower = follow
    if _behind(app, document) and not last_fight(document):
        catch_up(app, document)
    return document
