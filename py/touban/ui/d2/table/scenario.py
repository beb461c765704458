"""The fight as a whole: starting and ending it, its settings, and what is taken away from it."""

from typing import Any

from touban.d2.character import Role
from touban.d2.fight import commands
from touban.d2.fight.alone import ME
from touban.d2.fight.commands import Configure
from touban.d2.fight.public import own_sheet
from touban.d2.fight.roster import next_fight
from touban.d2.fight.state import MAX_COUNT, Combatant, Side
from touban.d2.settings import Settings
from touban.fields import Field
from touban.macros.card import Card
from touban.macros.safe import safe
from touban.saves.kinds import d2_character, d2_encounter
from touban.text import msg, msg_in
from touban.ui.core.screen import Kept, Part
from touban.ui.d2.saved import EXAMPLE_ID, open_settings
from touban.ui.d2.settings import SETTINGS, changed_setting
from touban.ui.d2.sheet import sheet_dispatcher
from touban.ui.d2.table.fight import Fight
from touban.ui.d2.table.saved import TABLE_ADDRESS, fresh_example
from touban.ui.forms.fields import applied
from touban.ui.forms.form import Form

FIELDS: dict[str, Field] = {
    each.path: each
    for each in (
        Field("name", msg("Name")),
        Field("notes", msg("Notes"), note=True),
        Field("lethal", msg("Characters can die in this fight")),
        Field("grid", msg("Use the grid")),
        Field("columns", msg("Tiles across")),
        Field("rows", msg("Tiles down")),
    )
}
AMBUSH_PARTS = {
    "": msg("Not surprised"),
    "ambushers": msg("Springs the ambush"),
    "surprised": msg("Is surprised"),
}
WARNING = Card(msg("Warning: characters can die in this fight."), ())


class Scenario(Part):
    fields = FIELDS
    settings = SETTINGS
    ambush_parts = AMBUSH_PARTS
    warning = WARNING

    ambush: Kept[dict[int, str]]

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.app)
        self.ambush = {}
        self._fight = fight

    @property
    def table_settings(self) -> Settings:
        return open_settings(self.app).value

    @property
    def party(self) -> list[Combatant]:
        return [each for each in self._fight.encounter.combatants if each.side is Side.PARTY]

    @property
    def players(self) -> list[Combatant]:
        """The party without its NPCs, whose numbers are the GM's."""
        return [each for each in self.party if each.character.role is Role.PLAYER]

    @property
    def with_sheets(self) -> list[Combatant]:
        """The players who came from a saved sheet."""
        return [each for each in self.players if each.source]

    @property
    def is_example(self) -> bool:
        return self._fight.document.id == EXAMPLE_ID

    def on_set(self, form: Form) -> None:
        field = FIELDS[form.text("field")]
        change: dict[str, Any] = {
            field.path: field.get(applied(field, self._fight.encounter, form))
        }
        self._fight.do(Configure(**change), msg("Edit: {field}", field=field.label))

    def on_setting(self, form: Form) -> None:
        settings, label = changed_setting(self._fight.encounter.settings, form)
        self._fight.do(Configure(settings=settings), label)

    def on_table_settings(self, _form: Form) -> None:
        self._fight.do(Configure(settings=self.table_settings), msg("Use the table settings"))

    def on_round(self, form: Form) -> None:
        number = form.whole("value", msg_in("d2", "Round"), 1, MAX_COUNT)
        if active := self._fight.find(self._fight.encounter.active):
            renumber = (
                commands.SetTurn(active.id, number),
                commands.Amend(active.id, turn=active.turn),
            )
            self._fight.do_all(renumber, msg("Round {round}", round=number))

    def on_ambush_by(self, form: Form) -> None:
        everyone = self._fight.encounter.combatants if form.text() else ()
        self.ambush = {
            each.id: "ambushers" if each.side == form.text() else "surprised" for each in everyone
        }

    def on_ambush(self, form: Form) -> None:
        self.ambush[self._fight.named(form).id] = form.choice("value", msg("Ambush"), AMBUSH_PARTS)

    def on_start(self, _form: Form) -> None:
        def playing(part: str) -> tuple[int, ...]:
            everyone = self._fight.encounter.combatants
            return tuple(each.id for each in everyone if self.ambush.get(each.id) == part)

        start = commands.Start(playing("ambushers"), playing("surprised"))
        self._fight.do(start, msg("Start the fight"))

    def on_end(self, _form: Form) -> None:
        self._fight.do(commands.EndFight(), msg("End the fight"))
        self.ambush = {}

    def on_carry_on(self, _form: Form) -> None:
        following = self.app.library.create(d2_encounter.KIND, next_fight(self._fight.encounter))
        self.app.go(TABLE_ADDRESS + following.id)
        self.app.host.focus("main [name=name]")

    def on_share_party(self, _form: Form) -> None:
        lines = (
            f"{safe(self.app.translate(each.label))}: {self._fight.code_of(each.character)}"
            for each in self.players
        )
        self.app.copy("\n".join(lines))

    def on_write_back(self, _form: Form) -> None:
        """Give each saved player character its state at this table. Its own sheet can undo that."""
        saved = {entry.id for entry in self.app.library.entries(d2_character.KIND)}
        sourced = {each.source: each for each in self.with_sheets[::-1] if each.source in saved}
        with self.app.library.transaction():
            for source, each in sourced.items():
                sheet = sheet_dispatcher(self.app, self.app.library.open(d2_character.KIND, source))
                update = commands.Replace(ME, own_sheet(each.character)), commands.EndFight()
                sheet.do(msg("Update from the GM’s table"), *update)
        names = tuple(each.label for each in sourced.values())[::-1]
        self.app.tell(
            msg("Updated the saved sheets of {names}.", names=names)
            if names
            else msg("Nobody in the party was added from a saved character.")
        )

    def on_restart(self, _form: Form) -> None:
        document = self._fight.document
        if document.stored:
            document.reset(fresh_example(self.app))
            self.app.tell(msg("The fight as you left it is in the bin, under Saves."))
