"""The macro packs of a d2 character and of a whole fight."""

from functools import lru_cache

from touban.d2.settings import Settings
from touban.macros.ccfolia import Piece
from touban.macros.d2.pack import character_group, character_piece
from touban.macros.packs import Group
from touban.saves.library import EXAMPLE_ID
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.d2.saved import open_character
from touban.ui.macros.pack import PackScreen

# The cards are the same for every platform, and cost as much as writing them.
_group = lru_cache(maxsize=128)(character_group)


class CharacterPackScreen(PackScreen):
    def __init__(self, app: App, character_id: str) -> None:
        super().__init__(app)
        self._character = open_character(app, character_id)
        self.back = "#/d2/example" if character_id == EXAMPLE_ID else f"#/d2/sheet/{character_id}"

    def name(self) -> Text | str:
        return self._character.value.label

    def group(self, place: int) -> Group:
        return _group(self._character.value, self.d2_settings())

    def piece(self, place: int) -> Piece:
        return character_piece(self._character.value, self.d2_settings())


class EncounterPackScreen(PackScreen):
    def __init__(self, app: App, encounter_id: str) -> None:
        from touban.ui.d2.table.saved import open_encounter

        super().__init__(app)
        self._encounter = open_encounter(app, encounter_id)
        self.back = f"#/d2/table/{encounter_id}"

    def name(self) -> Text | str:
        return self._encounter.value.name or msg("An unnamed fight")

    def owners(self) -> list[Text | str]:
        return [each.label for each in self._encounter.value.combatants]

    def group(self, place: int) -> Group:
        return _group(self._encounter.value.combatants[place].character, self.d2_settings())

    def piece(self, place: int) -> Piece:
        character = self._encounter.value.combatants[place].character
        return character_piece(character, self.d2_settings())

    def d2_settings(self) -> Settings:
        return self._encounter.value.settings
