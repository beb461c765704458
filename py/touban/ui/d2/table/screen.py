"""The GM's table: the roster, the grid and the log, around one panel in which things are done."""

from collections.abc import Sequence

from touban.d2.fight import commands
from touban.d2.fight.state import Combatant, Phase
from touban.errors import InputError, StaleError
from touban.link.tabletop.messages import ChatMessage
from touban.saves.codes import holds_code
from touban.text import Text, msg, msg_in
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Screen
from touban.ui.d2.editor import Editor
from touban.ui.d2.live.party_room import PartyRoom
from touban.ui.d2.odds import Odds
from touban.ui.d2.sheet.view import SheetView
from touban.ui.d2.table.combatant import CombatantPanel
from touban.ui.d2.table.declaring.action import ActionPanel
from touban.ui.d2.table.fight import SavedFight, ends_turn
from touban.ui.d2.table.joining import FightJoining
from touban.ui.d2.table.log import FightLog
from touban.ui.d2.table.map.board import Board
from touban.ui.d2.table.map.painting import Painting
from touban.ui.d2.table.map.pictures import FightPictures
from touban.ui.d2.table.outlook import FightOutlook
from touban.ui.d2.table.pasting import Pasting
from touban.ui.d2.table.saved import open_encounter
from touban.ui.d2.table.scenario import Scenario
from touban.ui.d2.table.tabletop.tokens import FightTokens
from touban.ui.d2.table.view import TableView
from touban.ui.forms.form import Form
from touban.ui.saves.sharing import Sharing

PANELS = {
    "start": msg_in("panel", "Start"),
    "act": msg_in("panel", "Act"),
    "combatant": msg_in("panel", "Combatant"),
    "add": msg_in("panel", "Add"),
    "fight": msg_in("panel", "Fight"),
    "room": msg_in("panel", "Players"),
    "dice": msg_in("panel", "Dice"),
}


class TableScreen(Screen):
    template = "d2/table/screen.html"
    ends_turn = staticmethod(ends_turn)

    _panel: Kept[str]

    def __init__(self, app: App, encounter_id: str) -> None:
        super().__init__(app)
        self.document = document = open_encounter(app, encounter_id)
        self.fight = fight = SavedFight(app, document)
        self.action = ActionPanel(fight)
        self.pasting = Pasting(fight, self.action)
        self.board = Board(fight, self.action)
        self.tokens = FightTokens(fight, self.board)
        self.painting = Painting(fight)
        self.pictures = FightPictures(fight)
        self.opened = self.play = opened = CombatantPanel(fight)
        self.editor = Editor(app, lambda: opened.character, opened.revise)
        self.joining = FightJoining(fight)
        self.log = FightLog(app, document)
        self.scenario = Scenario(fight)
        self.odds = Odds(app)
        self.outlook = FightOutlook(fight, self.scenario)
        self.sharing = Sharing(app, document)
        self.room = PartyRoom(fight, self.action, self.board, self.scenario)
        self._panel = "act" if fight.encounter.active else "fight" if self.scenario.recap else "add"

    def title(self) -> Text | str:
        return self.fight.encounter.name or msg("Unnamed fight")

    @property
    def panels(self) -> dict[str, Text]:
        encounter = self.fight.encounter
        absent = {
            "start": encounter.phase is not Phase.SETUP or bool(self.fight.resolver.request),
            "room": self._panel != "room" and not self.room.hosting.is_open,
            "dice": not self.fight.resolver.request,
        }
        if not encounter.combatants:
            absent |= dict.fromkeys(("start", "act", "combatant"), True)
        return {name: title for name, title in PANELS.items() if not absent.get(name)}

    @property
    def panel(self) -> str:
        if self.fight.shows_dice and self.fight.resolver.request:
            return "dice"
        return self._panel if self._panel in self.panels else next(iter(self.panels))

    @property
    def focus(self) -> Combatant | None:
        """The combatant that the panel is about."""
        if self.panel == "act":
            return self.action.declared.attempt.actor
        return self.opened.combatant if self.panel == "combatant" else None

    def view(self) -> dict[str, object]:
        encounter, panel = self.fight.encounter, self.panel
        self.action.drop_strays()
        declared = self.action.declared if panel == "act" and not self.action.idle else None
        weighed = declared and declared.is_rolled and not declared.refusal
        self.odds.follow(declared.attempt if declared and weighed else None)
        self.outlook.follow()
        self.room.follow_names()
        self.pictures.follow()
        self.tokens.follow()
        table = TableView(encounter, declared.attempt if declared else None)
        view: dict[str, object] = {"encounter": encounter, "panel": panel, "table": table}
        table.focus = self.focus
        if panel == "combatant":
            # A turn that passes elsewhere must not take the panel from under the GM's hands.
            self.opened.who = self.opened.combatant.id
            view["character"] = character = self.opened.character
            view["sheet"] = SheetView(character, encounter.settings)
        return view

    def act(self, action: str, form: Form) -> None:
        if "about" in form and not (self.focus and form.text("about") == str(self.focus.id)):
            raise StaleError
        with self.room.calls.following():
            super().act(action, form)
        if action.endswith("resolver.clear"):
            self.pasting.forget()
        self.pasting.follow()
        if not self.app.task:
            self.fight.resolver.roll_npcs()
        self.room.follow()

    def follow_tabletop(self) -> None:
        self.tokens.refresh()

    def take_files(self, form: Form) -> bool:
        return self.pictures.take_files(form)

    def on_pasted(self, form: Form) -> None:
        """Read the rolls in a chat, or else the characters."""
        if not form.text().strip():
            return
        fight, reading = self.fight, self.pasting.read(form.text())
        starts = fight.encounter.phase is Phase.SETUP and reading.has_initiative
        adding, coded = self.panel == "add" and not starts, holds_code(form.text())
        if fight.encounter.combatants and not (reading.is_empty or (adding and coded)):
            if starts:
                self.on_start(form)
            self._panel, fight.shows_dice = "act", True
            self.pasting.take(reading)
        elif adding or coded:
            self.joining.take_text(form.text())
        else:
            raise InputError(msg("This holds no roll from a Touban macro, and no character."))

    def hear_chat(self, messages: Sequence[ChatMessage]) -> None:
        """Read a tabletop's rolls. The panel stays, as the GM may be typing in it."""
        if not self.pasting.hear_chat(messages):
            return
        fight = self.fight
        if self.pasting.has_initiative and not (fight.encounter.active or fight.resolver.request):
            heard = msg("Initiative rolls have come from the chat.")
            self.app.tell(heard, msg("Start the fight"), "start")
        elif self.panel in ("combatant", "fight"):
            back = "dice" if fight.resolver.request else "act"
            self.app.tell(msg("A roll has come from the chat."), msg("Show it"), "panel", back)

    def on_go_on(self, form: Form) -> None:
        """Apply, pass the turn if that used it up, and copy the card of all that happened."""
        document, before = self.fight.document, self.fight.document.log_length
        if self.panel == "dice":
            self.fight.resolver.on_apply(form)
        else:
            self.action.resolver.on_apply(form)
            if ends_turn(self.fight.encounter):
                self.on_next(form)
        self.log.post(document.log(document.log_length - before), self.fight.once_rolled())

    def on_panel(self, form: Form) -> None:
        self.fight.shows_dice = form.text() == "dice"
        if not self.fight.shows_dice:
            self._panel = form.text()

    def on_open_room(self, _form: Form) -> None:
        """Open the room if a relay is known, and show its seats or else ask for one."""
        self._show("room")
        self.room.hosting.open_as_before()

    def on_open(self, form: Form) -> None:
        self.opened.who = self.fight.named(form).id
        self._show("combatant")

    def on_token(self, form: Form) -> None:
        """Confirm the token's marked move, aim at it, or else open it."""
        aiming = self.panel == "act" and not self.action.idle
        if not self.board.pick(self.fight.named(form), aiming=aiming):
            self.on_open(form)

    def on_target(self, form: Form) -> None:
        self.action.aim_at(self.fight.named(form).id)
        self._show("act")

    def on_hand_to(self, form: Form) -> None:
        targets = (self.fight.named(form, "target").id,) if "target" in form else ()
        self.action.hand_to(self.fight.named(form).id, form.text("move"), targets)
        self._show("act")

    def on_decline(self, form: Form) -> None:
        who = self.fight.named(form).id if "who" in form else None
        self.fight.do(commands.Decline(who), msg("Let it pass"))

    def on_ready(self, _form: Form) -> None:
        self._show("start")
        self.app.host.focus("#start")

    def on_start(self, form: Form) -> None:
        self.scenario.on_start(form)
        self._panel = "act"

    def on_next(self, _form: Form) -> None:
        self.app.host.focus("#panel")
        self.fight.next_turn()
        self._panel, self.opened.who = "act", None

    def on_end(self, form: Form) -> None:
        self.scenario.on_end(form)
        self._show("fight")

    def _show(self, panel: str) -> None:
        self.fight.shows_dice = False
        self._panel = panel
        self.app.host.focus("#panel")
