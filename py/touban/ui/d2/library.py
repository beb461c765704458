"""The saved d2 characters."""

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.heard import Heard
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg
from touban.ui.saves.listing import Listing


class LibraryScreen(Listing[Character]):
    template = "d2/library.html"
    kind = KIND
    opens_at = "#/d2/sheet/"

    def title(self) -> Text:
        return msg("d2 characters")

    def blank(self) -> Character:
        return Character()

    def renamed(self, value: Character, name: str) -> Character:
        return replace(value, name=name, id="", heard=Heard())
