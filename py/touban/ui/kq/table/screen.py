"""The GM's console: the roster, the map and the log, around one panel in which things are done."""

from collections.abc import Sequence

from touban.kq.character import exact
from touban.kq.game.commands import gm
from touban.kq.game.commands.players import Act, Command
from touban.kq.game.gm.orders import tally
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Game
from touban.kq.mechanics.describing import states_by_kind
from touban.kq.orders import standing_text
from touban.link.tabletop.messages import ChatMessage
from touban.saves.codes import holds_code
from touban.text import Text, msg, msg_in
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Screen
from touban.ui.forms.form import Form
from touban.ui.kq.asking.forms import offers
from touban.ui.kq.sheet import known_map
from touban.ui.kq.table import roster
from touban.ui.kq.table.action import ActionPanel, Asked, PanelView
from touban.ui.kq.table.ending import Ending
from touban.ui.kq.table.joining import Newcomers
from touban.ui.kq.table.live.game_room import GameRoom
from touban.ui.kq.table.log import GameLog
from touban.ui.kq.table.map import drawing
from touban.ui.kq.table.map.atlas import Atlas
from touban.ui.kq.table.map.planning import TABLE_FILES, Planner
from touban.ui.kq.table.player import PlayerPanel
from touban.ui.kq.table.reports import Reports
from touban.ui.kq.table.running.guide import Next, next_step
from touban.ui.kq.table.running.queue import Queue
from touban.ui.kq.table.running.runner import Runner
from touban.ui.kq.table.setup import Setup
from touban.ui.kq.table.table import SavedGame
from touban.ui.kq.table.whispers import Whispers
from touban.ui.kq.vitals import gauges
from touban.ui.saves.sharing import Sharing

PANELS = {
    "play": msg_in("kq console", "Play"),
    "orders": msg_in("kq", "Orders"),
    "reports": msg_in("kq console", "Reports"),
    "map": msg_in("kq", "Map"),
    "join": msg_in("kq console", "Players"),
    "room": msg_in("kq console", "Room"),
    "game": msg_in("kq", "Game"),
}
_NEED_PLAYERS = ("play", "orders", "reports")
_NEED_MAP = ("join", "room")
_TEMPLATE_HELPERS = {
    "NUMBERS": roster.NUMBERS,
    "draw_map": drawing.draw,
    "drawing_of": known_map.draw,
    "exact": exact,
    "gauges": gauges,
    "headline": roster.headline,
    "marks": roster.marks,
    "offers": offers,
    "standing_text": standing_text,
    "states": states_by_kind,
}


class TableScreen(Screen):
    template = "kq/table/screen.html"
    # Not the frame's folds, each of which redraws the whole page.
    unfolded: Kept[frozenset[str]] = frozenset()
    _panel: Kept[str] = "play"
    _playing: Kept[int] = 0  # Whose own command came last, before any meeting

    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app)
        self.table = table = SavedGame(app, game_id)
        self.document = table.document
        self.action = action = ActionPanel(table, self._place, self._follow)
        self.opened = PlayerPanel(table, action)
        self.atlas = Atlas(table, action)
        self.planner = Planner(table)
        self.joining = Newcomers(table, action)
        self.roster = roster.Roster(table)
        self.queue = Queue(table)
        self.runner = Runner(table, action, self._turn_to)
        self.reports = Reports(table)
        self.whispers = Whispers(table, self.reports)
        self.room = GameRoom(table, self.reports, self.runner)
        self.ending = Ending(table, self.room.releasing)
        self.setup = Setup(table)
        self.log = GameLog(app, table.document)
        self.sharing = Sharing(app, table.document)
        table.document.follower = self._follow_save
        self._go_on()

    def title(self) -> Text | str:
        return self.table.game.name or msg("Unnamed game")

    @property
    def panels(self) -> dict[str, Text]:
        game = self.table.game
        closed = () if game.players else _NEED_PLAYERS + (() if game.areas else _NEED_MAP)
        return {name: title for name, title in PANELS.items() if name not in closed}

    @property
    def panel(self) -> str:
        return self._panel if self._panel in self.panels else "map"

    def view(self) -> dict[str, object]:
        game = self.table.game
        self.action.drop_strays()
        self.opened.drop_strays()
        self.reports.drop_strays()
        return _TEMPLATE_HELPERS | {
            "game": game,
            "player": self.table.player,
            "player_names": [(each.id, each.name) for each in game.players],
            "panel": self.panel,
            "declared": self.action.declared,
            "tally": tally(game),
            "step": self._next_step(),
        }

    def take_files(self, form: Form) -> bool:
        """Take spreadsheets that are dropped on the map."""
        tables = all(each.name.lower().endswith(TABLE_FILES) for each in form.uploads)
        if taken := tables and self.panel == "map":
            self.action.make_way()
            self.planner.on_upload(form)
        return taken

    def on_pasted(self, form: Form) -> None:
        """Take a map's table, builds while players are joining, awaited dice, or else orders."""
        game, text = self.table.game, form.text()
        joining = self.panel == "join" or not game.players
        if self.planner.takes(text, anyway=self.panel == "map" and not game.areas):
            self._show("map")
            self.action.make_way()
        elif game.areas and joining and not self.queue.holds_orders(text):
            self._show("join")
            self.joining.take_text(text)
        elif (
            self.action.declared
            and self.action.resolver.progress().waiting
            and not holds_code(text)
        ):
            self.action.resolver.on_paste(form)
        elif game.players:
            self.queue.take(text)
            self._show("orders")

    def hear_chat(self, messages: Sequence[ChatMessage]) -> None:
        self.action.resolver.hear_chat(messages)
        self.whispers.hear(messages)

    def on_take_whispers(self, _form: Form) -> None:
        text, builds = self.whispers.take()
        self._show("join" if builds else "orders")
        self.on_pasted(Form([("value", text)]))

    def on_panel(self, form: Form) -> None:
        self._show(form.choice("value", msg("Page"), PANELS))
        player = self.table.player
        if self.panel == "reports" and player and not player.news:
            self.table.chosen = (self.reports.following(player) or player).id

    def on_open_room(self, _form: Form) -> None:
        self._show("room")
        self.room.hosting.open_as_before()

    def on_choose(self, form: Form) -> None:
        """A player's name leads to their commands, or to their report while reports are open."""
        self._choose(self.table.named(form).id)
        self._show(form.text("panel") or ("reports" if self.panel == "reports" else "play"))
        self.app.host.focus("#panel")

    def on_pick(self, form: Form) -> None:
        self._choose(int(form.text()))

    def on_area(self, form: Form) -> None:
        """An area answers the open command's question of where, or else opens in the editor."""
        if not self.action.choose("to", form.text()):
            self._panel = "map"
            self.atlas.pick(int(form.text()))
            if not self.action.declared:
                self.action.make_way()

    def on_begin(self, form: Form) -> None:
        name, subject = form.choice("value", msg("Page"), ROWS), int(form.text("subject"))
        if issubclass(ROWS[name].command, Act):
            self._choose(subject)
        entries = {key: form.all(key) for key in ("thing", "trap", "listeners") if key in form}
        self.action.begin(Asked(name, subject, dict(entries)))

    def on_end_round(self, form: Form) -> None:
        day = self.table.game.round
        command = gm.EndRound(day, again=form.flag())
        self.action.propose(msg("End round {round}", round=day), command)

    def on_finish(self, form: Form) -> None:
        self.table.do(gm.FinishOrder(self.table.named(form).id))
        self.on_next(form)

    def on_next(self, form: Form) -> None:
        step = self._next_step()
        if step and step.panel == "end":
            self.on_end_round(form)
        else:
            self._go_on()
            self.app.host.focus("#panel")

    def on_resume(self, _form: Form) -> None:
        """Go back to where the open command was begun."""
        panel, subject = self.action.home
        self._show(panel)
        if panel == "map":
            self.atlas.pick(subject)
        else:
            self._choose(subject)
        self.action.home = self._place()  # In case its own is no longer there
        self.app.host.focus("#panel")

    def on_unfold(self, form: Form) -> None:
        self.unfolded ^= {form.text()}

    def _next_step(self) -> Next | None:
        return next_step(self.table.game, self.runner.stop, running=self.runner.running)

    def _go_on(self) -> None:
        step = self._next_step()
        if step and step.panel in PANELS:
            self._show(step.panel)
            self._choose(step.who)

    def _turn_to(self, player: int) -> None:
        """Show a player whom Run has stopped for, or else whatever is next."""
        self._playing, self.opened.page = 0, "act"
        self.app.host.focus("#console-bar")
        self._show("play")
        if player:
            self._choose(player)
        else:
            self._go_on()

    def _after_act(self, actor: int, before: Game) -> None:
        """Turn to whoever acts next in a meeting, and then back to whose orders were in play."""
        game, was_in = self.table.game, before.fight_of(actor)
        if not was_in:
            self._playing = actor
        going_on = (each for each in game.fights if was_in and each.id == was_in.id)
        if fight := game.fight_of(actor) or next(going_on, None):
            self._choose(actor if actor in fight.turn else fight.turn[0])
        elif was_in:
            living = [each.id for each in game.players if each.alive]
            due = (each.player for each in game.orders if not each.done)
            self._choose(next((e for e in (self._playing, *due) if e in living), actor))
        self.opened.page = "act"

    def _place(self) -> PanelView:
        in_hand = {"play": self.table.player, "reports": self.table.player, "map": self.atlas.area}
        subject = in_hand.get(self.panel)
        return self.panel, subject.id if subject else 0

    def _show(self, panel: str) -> None:
        if self.action.ending:
            self.action.close()
        if panel != self._panel and self.app.outgoing and self.app.outgoing.done:
            self.app.outgoing = None
        self._panel, self.atlas.linked_from = panel, 0

    def _choose(self, player: int) -> None:
        """Turn to a player, or with 0 stay with the chosen one."""
        if player not in (0, self.table.chosen):
            self.table.chosen, self.opened.giver.opened = player, ""

    def _follow_save(self, before: Game) -> None:
        """Bring what is stored beside the game into line with a step, an undo or a redo."""
        game, earlier = self.table.game, {each.id: each for each in before.players}
        if before.over and not game.over:
            # Or it would go out again, unasked, at the next end.
            self.room.releasing.withdraw_recap()
        for player in game.players:
            if (was := earlier.get(player.id, player)).name != player.name:
                self.room.follow_rename(was, player)
                self.whispers.follow_rename(was, player)

    def _follow(self, command: Command, before: Game) -> None:
        """Turn to whatever an applied command has left to be done."""
        game = self.table.game
        match command:
            case Act(actor=actor) | gm.StartFight(player=actor) | gm.EndFight(player=actor):
                self._after_act(actor, before)
            case gm.EndRound():
                self._playing = 0
                self._go_on()
            case gm.AddArea():
                self.atlas.chosen = game.areas[-1].id
            case gm.GrantTalent() | gm.GrantBuff():
                self.opened.forget_gifts(command.player)
