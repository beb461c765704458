"""Opening a saved fight, or the example."""

from msgspec.structs import replace

from touban.d2.fight.events import Event
from touban.d2.fight.example import example_fight
from touban.d2.fight.state import Encounter
from touban.saves.document import Document
from touban.saves.kinds.d2_encounter import KIND
from touban.ui.core.app import App
from touban.ui.d2.saved import EXAMPLE_ID, open_settings

TABLE_ADDRESS = "#/d2/table/"


def fresh_example(app: App) -> Encounter:
    return replace(example_fight(app.translate), settings=open_settings(app).value)


def open_encounter(app: App, encounter_id: str) -> Document[Encounter, Event]:
    example = (lambda: fresh_example(app)) if encounter_id == EXAMPLE_ID else None
    return app.library.open(KIND, encounter_id, example)
