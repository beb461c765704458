"""The fight as a whole: starting and ending it, its settings, and what is taken away from it."""

from typing import Any

from msgspec.structs import replace

from touban.d2.fight import commands
from touban.d2.fight.alone import ME
from touban.d2.fight.commands import Configure
from touban.d2.fight.edits import RecoverFully
from touban.d2.fight.gm.roster import next_fight
from touban.d2.fight.knowledge.public import own_sheet
from touban.d2.fight.knowledge.recap import recap
from touban.d2.fight.state import Combatant, Side
from touban.d2.party import Rest, as_worn, carried, players_in, rested
from touban.d2.settings import Settings
from touban.fields import Field
from touban.link.d2.result_card import with_update
from touban.link.d2.updates import SheetUpdate
from touban.macros.card import Card
from touban.macros.safe import safe
from touban.saves.kinds import d2_character, d2_encounter
from touban.saves.library import EXAMPLE_ID
from touban.text import Text, msg, msg_in
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.d2.party import REST, RESTED, change_saved_party, open_party
from touban.ui.d2.posting import next_update, post, post_result
from touban.ui.d2.saved import open_settings
from touban.ui.d2.settings import SETTINGS, changed_setting
from touban.ui.d2.sheet.screen import sheet_dispatcher
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.d2.table.saved import (
    TABLE_ADDRESS,
    catch_up,
    fresh_example,
    keep_in_party,
    last_fight,
    shares_party,
)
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
    "ambushers": msg("Ambusher"),
    "surprised": msg("Is surprised"),
}
WARNING = Card(msg("Warning: characters can die in this fight."), ())


class Scenario(FightPart):
    fields = FIELDS
    round_field = Field("round", msg_in("d2", "Round"), low=1)
    settings = SETTINGS
    ambush_parts = AMBUSH_PARTS
    warning = WARNING

    ambush: Kept[dict[int, str]]

    def __init__(self, fight: SavedFight) -> None:
        super().__init__(fight)
        self.ambush = {}
        self._recap = Latest[Card | None]()

    @property
    def table_settings(self) -> Settings:
        return open_settings(self.app).value

    @property
    def party(self) -> list[Combatant]:
        return [each for each in self.encounter.combatants if each.side is Side.PARTY]

    @property
    def players(self) -> list[Combatant]:
        return players_in(self.encounter)

    @property
    def with_sheets(self) -> list[Combatant]:
        """The players who came from a saved sheet."""
        return [each for each in self.players if each.source]

    @property
    def is_example(self) -> bool:
        return self.fight.document.id == EXAMPLE_ID

    @property
    def opening(self) -> commands.Start:
        """The command that starts the fight, with the ambush that was chosen."""

        def playing(part: str) -> tuple[int, ...]:
            everyone = self.encounter.combatants
            return tuple(each.id for each in everyone if self.ambush.get(each.id) == part)

        return commands.Start(playing("ambushers"), playing("surprised"))

    @property
    def tired(self) -> list[Combatant]:
        """Those on the party's side whom a rest would do good, unless they are fighting."""
        idle = self.party if self.encounter.active is None else ()
        return [each for each in idle if rested(each.character) != each.character]

    @property
    def tired_names(self) -> tuple[Text | str, ...]:
        return tuple(each.label for each in self.tired)

    @property
    def recap(self) -> Card | None:
        """The card that tells of the fight that ended here, until the next begins."""
        return self._recap.of(self.fight.document.revision, self._make_recap)

    def on_set(self, form: Form) -> None:
        field = FIELDS[form.text("field")]
        change: dict[str, Any] = {field.path: field.get(applied(field, self.encounter, form))}
        self.fight.do(Configure(**change), msg("Edit: {field}", field=field.label))

    def on_setting(self, form: Form) -> None:
        settings, label = changed_setting(self.encounter.settings, form)
        self.fight.do(Configure(settings=settings), label)

    def on_table_settings(self, _form: Form) -> None:
        self.fight.do(Configure(settings=self.table_settings), msg("Use the table settings"))

    def on_round(self, form: Form) -> None:
        number = applied(self.round_field, self.encounter, form).round
        if active := self.fight.find(self.encounter.active):
            renumber = (
                commands.SetTurn(active.id, number),
                commands.Amend(active.id, turn=active.turn),
            )
            self.fight.do_all(renumber, msg("Round {round}", round=number))

    def on_ambush_by(self, form: Form) -> None:
        everyone = self.encounter.combatants if form.text() else ()
        self.ambush = {
            each.id: "ambushers" if each.side == form.text() else "surprised" for each in everyone
        }

    def on_ambush(self, form: Form) -> None:
        self.ambush[self.fight.named(form).id] = form.choice("value", msg("Ambush"), AMBUSH_PARTS)

    def on_start(self, _form: Form) -> None:
        catch_up(self.app, self.fight.document)
        self.fight.do(self.opening, msg("Start the fight"))

    def on_end(self, _form: Form) -> None:
        self.fight.do(commands.EndFight(), msg("End the fight"))
        self.ambush = {}
        # A member who was rested or updated elsewhere meanwhile still leaves with these wounds.
        party, members = open_party(self.app).value, []
        for each in self.players:
            if member := party.find(each.character):
                members.append(replace(member, character=as_worn(member.character, carried(each))))
        keep_in_party(self.app, self.fight.document, members)

    def on_rest(self, _form: Form) -> None:
        recovering = (commands.Edit(each.id, RecoverFully()) for each in self.tired)
        self.fight.do_all(recovering, REST)
        if shares_party(self.fight.document):
            change_saved_party(self.app, REST, [Rest()])
        if self.players:
            post_result(self.app, (), self.encounter, self._update())
        told = msg("The party is rested. Post the copied card, and their sheets can follow.")
        by_hand = self.players and not (self.app.frame.sends or self.app.attendance)
        self.app.tell(told if by_hand else RESTED, msg("Undo"), "frame.undo")

    def on_post_recap(self, _form: Form) -> None:
        if card := self.recap:
            post(self.app, with_update(card, self._update()))

    def on_carry_on(self, _form: Form) -> None:
        following = self.app.library.create(d2_encounter.KIND, next_fight(self.encounter))
        self.app.go(TABLE_ADDRESS + following.id)
        self.app.host.focus("main [name=name]")

    def on_share_party(self, _form: Form) -> None:
        lines = (
            f"{safe(self.app.translate(each.label))}: {self.fight.code_of(each.character)}"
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
        document = self.fight.document
        if document.stored:
            self.app.library.start_over(document, fresh_example(self.app))
            self.app.tell(msg("The fight as you left it is in the bin, under Saves."))

    def _make_recap(self) -> Card | None:
        events = last_fight(self.fight.document) if self.encounter.active is None else []
        lines = recap(self.encounter, events) if events else []
        return Card(lines[0], (), tuple(lines[1:])) if lines else None

    def _update(self) -> SheetUpdate:
        return next_update(self.app, self.encounter, self.fight.document.id)
