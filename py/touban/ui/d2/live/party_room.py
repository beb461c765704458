"""The players' seats at the GM's table: who has one, what each is sent, and what each may do."""

import os
from urllib.parse import quote, unquote

from msgspec import Raw, json
from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.commands import Act, Add, Decline, Edit, NextTurn, Start, Walk
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge.public import own_sheet
from touban.d2.fight.state import Combatant, Phase, Side
from touban.d2.party import place_of, players_in
from touban.errors import RuleError, StaleError
from touban.link.d2.seats import (
    Answer,
    Arrive,
    FightView,
    SeatCommand,
    SeatIntent,
    SeatView,
    Welcome,
    asked_in,
    command_for,
    table_for,
)
from touban.saves.kinds.d2_party import KIND as PARTY
from touban.text import Text, msg
from touban.ui.d2.live.calls import Calls
from touban.ui.d2.party import open_party
from touban.ui.d2.table.declaring.action import ActionPanel
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.d2.table.map.board import Board
from touban.ui.d2.table.saved import shares_party
from touban.ui.d2.table.scenario import Scenario
from touban.ui.forms.form import Form
from touban.ui.gm.joining import adding
from touban.ui.live.hosting import Hosting

_SHOWN = "d2-shown-fight"
_NEWCOMER = "+"
_LOG_READ = 300


class PartyRoom(FightPart):
    """All fights of the saved party share one room, which shows one of them.

    That is the one in which it was opened or which was started last, so that a fight can be
    prepared unseen. An example has a room of its own.
    """

    def __init__(
        self, fight: SavedFight, action: ActionPanel, board: Board, scenario: Scenario
    ) -> None:
        super().__init__(fight)
        document = fight.document
        self._shared = shares_party(document)
        self._tables: tuple[object, dict[int, FightView]] = (None, {})
        self._log: list[Event] = []
        self._seated: dict[str, int] = {}
        self._scenario = scenario
        self._phase = fight.encounter.phase
        save = (PARTY.id, PARTY.sole_id) if self._shared else (document.kind.id, document.id)
        self.hosting = Hosting(fight.app, "d2", save, self, resume=self.is_shown)
        self.calls = Calls(fight, action, board, self._present)

    @property
    def is_shown(self) -> bool:
        return not self._shared or self.app.library.preference(_SHOWN) == self.fight.document.id

    def names(self) -> dict[str, Text | str]:
        waiting = (who for who in self.hosting.seated() if who.startswith(_NEWCOMER))
        players = {who: each.label for who, each in self._players().items()}
        return players | dict.fromkeys(waiting, msg("A new player"))

    def view(self, who: str) -> SeatView:
        if who.startswith(_NEWCOMER):
            return Welcome()
        return self._table(self._players()[who].id)

    def hear(self, who: str, body: Raw) -> str | None:
        intent: SeatIntent = json.decode(body, type=SeatIntent)
        if isinstance(intent, Arrive) != who.startswith(_NEWCOMER):
            raise StaleError
        if isinstance(intent, Arrive):
            with self.fight.interrupted():
                return self._admit(intent.character)
        me = self._players()[who]
        table = self._table(me.id)
        with self.calls.following():
            if isinstance(intent, Answer):
                if table.question is None or intent.asked != asked_in(table):
                    raise StaleError
                self.calls.answer(me.id, table.question, intent)
            else:
                self._do(me, command_for(intent, table, self.encounter, me.id))
        self.app.host.focus("#panel")
        return None

    def follow(self) -> None:
        """After the GM's action, show a fight that starts, and roll the dice that are due."""
        was, self._phase = self._phase, self.encounter.phase
        request = self.fight.resolver.request
        rolling = request and isinstance(request.commands[0], Start)
        starting = was is Phase.SETUP and (self._phase is not was or rolling)
        if starting and self.hosting.is_open and not self.hosting.runs_here:
            self.on_show(Form())
        if self.hosting.runs_here:
            if not self.is_shown:
                self.app.library.set_preference(_SHOWN, self.fight.document.id)
            self.calls.roll()

    def follow_names(self) -> None:
        """Keep a seat with its combatant when that is renamed."""
        if self.hosting.runs_here:
            now = {each.id: who for who, each in self._players().items()}
            for who, id in self._seated.items():
                if id in now and who not in now.values() and now[id] not in self.hosting.seated():
                    self.hosting.rename(who, now[id])
            self._seated = {who: id for id, who in now.items()}

    def on_show(self, form: Form) -> None:
        self.hosting.on_take_over(form)

    def on_newcomer(self, _form: Form) -> None:
        self.hosting.give_seat(_NEWCOMER + os.urandom(4).hex())

    def _players(self) -> dict[str, Combatant]:
        """List the party's players under the names that their seats have or would get."""
        unseated = players_in(self.encounter)
        order, found = list(unseated), {}
        for who in self.hosting.seated():
            id, _, name = map(unquote, who.partition("/"))
            place = place_of(Character(name, id=id), [each.character for each in unseated])
            if place is not None and not who.startswith(_NEWCOMER):
                found[unseated.pop(place).id] = who
        players: dict[str, Combatant] = {}
        for each in sorted(order, key=lambda each: (each.id not in found, each.id)):
            players.setdefault(found.get(each.id) or _seat_name(each.character), each)
        return players

    def _present(self) -> set[int]:
        joined = self.hosting.present()
        players = self._players() if joined else {}
        return {each.id for who, each in players.items() if who in joined}

    def _table(self, who: int) -> FightView:
        document, calls, recap = self.fight.document, self.calls, self._scenario.recap
        if self._tables[0] != (state := (document.value, document.log_length)):
            self._tables, self._log = (state, {}), document.log(_LOG_READ)
        tables = self._tables[1]
        if who not in tables:
            tables[who] = table_for(document.value, document.id, who, self._log)
        return replace(
            tables[who],
            question=calls.questions().get(who),
            offered=calls.offered(who),
            turned_down=calls.was_turned_down(who),
            recap=(recap.title, *recap.notes) if recap else (),
        )

    def _do(self, me: Combatant, command: SeatCommand) -> None:
        """Do as a player asks. Nothing unseen delays it, or they would learn of that."""
        if isinstance(command, NextTurn):
            self.calls.end_turn()
            return
        with self.fight.interrupted():
            match command:
                case Act():
                    self.calls.offer(command)
                case Walk():
                    self.fight.do(command, msg("Move {name}", name=me.label))
                case Decline():
                    self.fight.do(command, msg("Let it pass"))
                case Edit():
                    self.fight.do(command, msg("Edit: {field}", field=me.label))

    def _admit(self, sent: Character) -> str:
        """Add a newcomer to the party, and name their seat. They cannot take another's place."""
        sheet, fight = replace(own_sheet(sent), role=Role.PLAYER), self.fight
        party = open_party(self.app).value.members if self._shared else ()
        known = [each.character for each in party]
        known += (each.character for each in players_in(fight.encounter))
        if any(place_of(each, known) is not None for each in (sheet, replace(sheet, id=""))):
            raise RuleError(msg("{name} is in the party already. Ask the GM.", name=sheet.label))
        fight.do(Add(sheet, Side.PARTY), adding([sheet.label]))
        return _seat_name(max(fight.encounter.combatants, key=lambda each: each.id).character)


def _seat_name(character: Character) -> str:
    return "/".join(quote(each, safe="") for each in (character.id, character.name))
