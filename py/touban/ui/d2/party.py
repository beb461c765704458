"""The saved party: its own screen, and how it follows the fights that it is in."""

from collections.abc import Iterable

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.mechanics.death import LIFE_NAMES
from touban.d2.mechanics.upkeep import leave_fight
from touban.d2.party import Dismiss, Keep, Member, Party, PartyCommand, Rest, change_party
from touban.d2.stats import RESERVES, STAT_NAMES
from touban.d2.statuses.conditions import status_name
from touban.errors import InputError
from touban.progress import Progress, mapped
from touban.saves.document import Document
from touban.saves.files import Saved
from touban.saves.kinds import d2_character
from touban.saves.kinds.d2_party import KIND
from touban.text import Text, msg, verbatim
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.d2.posting import post_party
from touban.ui.dispatch.dispatcher import Dispatcher, Engine
from touban.ui.forms.form import Form
from touban.ui.gm.joining import read_characters

ENGINE: Engine[Party, PartyCommand, Text] = Engine(PartyCommand, change_party)
REST = msg("Rest the party")
RESTED = msg("The party is rested: all but the dead are back at full strength.")


def open_party(app: App) -> Document[Party, Text]:
    """Open the one saved party, which is empty until someone joins."""
    return app.library.open(KIND, KIND.sole_id, Party)


def change_saved_party(app: App, title: Text, commands: Iterable[PartyCommand]) -> None:
    """Apply commands to the saved party as one step."""
    if listed := tuple(commands):
        Dispatcher(open_party(app), ENGINE).do(title, *listed)


def updated(known: Character, sent: Saved) -> Character:
    """Give what a known character becomes by a pasted code or row. A row has only some fields."""
    character: Character = sent.over(known)
    return replace(character, id=character.id or known.id)


class PartyScreen(Screen):
    template = "d2/party.html"

    def __init__(self, app: App, party_id: str = KIND.sole_id) -> None:
        super().__init__(app)
        saved = open_party(app) if party_id == KIND.sole_id else app.library.open(KIND, party_id)
        self.document = saved
        self._dispatcher = Dispatcher(saved, ENGINE)

    def title(self) -> Text:
        return msg("The party")

    def view(self) -> dict[str, object]:
        return {
            "members": [each.character for each in self._dispatcher.state.members],
            "reserves": {stat: STAT_NAMES[stat] for stat in RESERVES},
            "status_name": status_name,
            "life_names": LIFE_NAMES,
        }

    def on_rest(self, _form: Form) -> None:
        self._dispatcher.do(REST, Rest())
        self.app.tell(RESTED, msg("Undo"), "frame.undo")

    def on_post(self, _form: Form) -> None:
        post_party(self.app, (each.character for each in self._dispatcher.state.members))

    def on_dismiss(self, form: Form) -> None:
        leaver = Character(form.text("who"), id=form.text("id"))
        self._dispatcher.do(msg("Remove {name}", name=leaver.label), Dismiss(leaver))
        self.app.tell(msg("{name} leaves the party.", name=leaver.label), msg("Undo"), "frame.undo")

    def on_pasted(self, form: Form) -> None:
        self.app.read_pasted(form.text(), self._take(form.text()))

    def _take(self, text: str) -> Progress[None]:
        incoming = yield from read_characters(self.app, text)
        sent = [each for each in incoming.documents if each.kind is d2_character.KIND]
        keeps = yield from mapped(self._keep, [e for e in sent if e.value.role is Role.PLAYER])
        if not keeps:
            raise InputError(msg("This holds no d2 player character."))
        names = tuple(dict.fromkeys(each.member.character.label for each in keeps))
        yield from self._dispatcher.rehearse(keeps)
        self._dispatcher.do(msg("Update from a share code"), *keeps)
        told = msg("In the party and up to date: {names}.", names=names), *incoming.remarks
        self.app.tell(verbatim(" ".join(map(self.app.translate, told))))

    def _keep(self, sent: Saved) -> Keep:
        member = self._dispatcher.state.find(sent.value) or Member(sent.value)
        return Keep(replace(member, character=leave_fight(updated(member.character, sent))))
