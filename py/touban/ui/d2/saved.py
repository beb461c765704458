"""The saved characters and table settings that every d2 screen reads."""

from touban.d2.character import Character
from touban.d2.samples.characters import swordswoman
from touban.d2.settings import Settings
from touban.saves.document import Document
from touban.saves.kinds import d2_character, d2_settings
from touban.saves.library import EXAMPLE_ID
from touban.text import Text
from touban.ui.core.app import App


def open_settings(app: App) -> Document[Settings, Text]:
    return app.library.open(d2_settings.KIND, d2_settings.KIND.sole_id, Settings)


def house_rules(app: App) -> list[Document[Settings, Text]]:
    """The table's settings, if they are worth sending: that is, if they are not the defaults."""
    settings = open_settings(app)
    return [] if settings.value == Settings() else [settings]


def open_character(app: App, character_id: str) -> Document[Character, Text]:
    example = (lambda: swordswoman(app.translate)) if character_id == EXAMPLE_ID else None
    return app.library.open(d2_character.KIND, character_id, example)
