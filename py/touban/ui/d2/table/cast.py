"""The saved characters that a fight can draw on. The NPCs among them are the bestiary."""

from collections.abc import Iterator

from touban.d2.character import Character
from touban.errors import ToubanError
from touban.saves.kinds.d2_character import KIND
from touban.typed import fold
from touban.ui.core.app import App


def saved_characters(app: App, search: str = "") -> Iterator[tuple[str, Character]]:
    """With their ids, latest first. Each is opened only when it is asked for."""
    wanted = fold(search)
    for entry in app.library.entries(KIND):
        if not wanted or wanted in fold(entry.title):
            try:
                yield entry.id, app.library.open(KIND, entry.id).value
            except ToubanError:
                # The list of characters says what is wrong with this one.
                continue
