"""The saved fights, and the bestiary."""

from itertools import islice

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.gm.roster import with_party
from touban.d2.fight.state import Encounter
from touban.d2.samples.monsters import OURS, starter_monsters
from touban.d2.stats import STAT_NAMES
from touban.saves.kinds import d2_character, d2_encounter
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.d2.party import open_party
from touban.ui.d2.saved import open_settings
from touban.ui.d2.table.saved import TABLE_ADDRESS
from touban.ui.forms.form import Form
from touban.ui.gm.joining import saved_values
from touban.ui.saves.listing import PAGE_LENGTH, Listing


class LibraryScreen(Listing[Encounter]):
    template = "d2/table/library.html"
    kind = d2_encounter.KIND
    opens_at = TABLE_ADDRESS

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._beasts_shown = PAGE_LENGTH

    def title(self) -> Text:
        return msg("d2 fights")

    def blank(self) -> Encounter:
        empty = Encounter(settings=open_settings(self.app).value)
        return with_party(empty, open_party(self.app).value)

    def renamed(self, value: Encounter, name: str) -> Encounter:
        return replace(value, name=name)

    def view(self) -> dict[str, object]:
        npcs = (
            each
            for each in saved_values(self.app, d2_character.KIND)
            if each[1].role is not Role.PLAYER
        )
        return super().view() | {
            "bestiary": list(islice(npcs, self._beasts_shown)),
            "more_beasts": any(npcs),
            "party": tuple(each.character.label for each in open_party(self.app).value.members),
            "starters": starter_monsters(self.app.translate),
            "ours": OURS,
            "stat_names": STAT_NAMES,
        }

    def on_more_beasts(self, _form: Form) -> None:
        self._beasts_shown += PAGE_LENGTH

    def on_new_npc(self, _form: Form) -> None:
        self._edit(Character(role=Role.NPC))

    def on_copy_starter(self, form: Form) -> None:
        self._edit(starter_monsters(self.app.translate)[form.text("id")])

    def _edit(self, character: Character) -> None:
        npc = self.app.library.create(d2_character.KIND, character)
        self.app.go(f"#/d2/sheet/{npc.id}")
        self.app.host.focus("main [name=name]")
