"""One line for each player, and what a command would change in those lines."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from msgspec import Struct

from touban.kq.character import Character, exact
from touban.kq.game.events import Event
from touban.kq.game.state import Game, Player
from touban.kq.game.world.teams import team_numbers
from touban.kq.mechanics.describing import states
from touban.kq.settings import Settings
from touban.kq.skills import MEMO_KINDS, buff_name
from touban.text import Text, Value, msg, msg_in
from touban.typed import fold, write_number
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.gm.initials import initials
from touban.ui.kq.table.table import TablePart
from touban.ui.kq.vitals import gauges

PAGE_LENGTH = 16
NUMBERS = {
    "hp": msg_in("kq", "HP"),
    "sp": msg_in("kq", "SP"),
    "ap": msg_in("short", "AP"),
    "cp": msg_in("short", "CP"),
    "satiety": msg_in("short", "Food"),
}
_ATTACK = msg("{name} attacks {target}: {result}.", name="", target="", result="")


class RosterLine(Struct, frozen=True):
    """`place` is their place in the queue of orders, from 1."""

    player: Player
    initials: str
    area: str
    team: int
    place: int
    done: bool
    clash: Text | None


class RosterChange(Struct, frozen=True):
    """`numbers` pairs each of `NUMBERS` before and after."""

    name: str
    dies: bool
    hp_lost: int | Fraction
    numbers: list[tuple[int | Fraction, int | Fraction]]
    gained: list[Text]
    lost: list[Text]


def initials_of(game: Game) -> dict[int, str]:
    """Give each player's initials, by id."""
    names = {each.id: each.name for each in game.players}
    return dict(zip(names, initials(tuple(names.values())), strict=True))


def marks(player: Player) -> Iterator[Text]:
    """What the map and the sheet would not tell at a glance."""
    for holds, name in (
        (player.hidden, msg_in("kq", "Hidden")),
        (player.veiled or player.disguised, msg("Mystery person")),
        (player.blocking, msg("Blockading")),
    ):
        if holds:
            yield name
    yield from filter(None, (MEMO_KINDS[memo.key].badge for memo in player.memos))


def headline(events: Iterable[Event], changes: Iterable[RosterChange]) -> list[Value]:
    """Sum up an attack, as in "Hit · Mei: 3 damage · Stunned". Other commands have no headline."""
    words = [dict(each.text.values)["result"] for each in events if each.text.id == _ATTACK.id]
    for change in changes if words else ():
        if change.hp_lost:
            damage = msg_in("result", "{amount} damage", amount=write_number(change.hp_lost))
            words += [msg("{label}: {value}", label=change.name, value=damage), *change.gained]
    return words


class Roster(TablePart):
    search: Kept[str] = ""
    shown: Kept[int] = PAGE_LENGTH

    def lines(self) -> tuple[list[RosterLine], int]:
        """The first page of those who match the search, and how many more do."""
        game, wanted = self._table.game, fold(self.search)
        areas, teams = {area.id: area.name for area in game.areas}, team_numbers(game)
        queue = {order.player: (place, order.done) for place, order in enumerate(game.orders, 1)}
        clashes = {
            each: msg("In a fight") if fight.begun else msg("In a meeting")
            for fight in game.fights
            for each in fight.players
        }
        letters = initials_of(game)
        found = [
            p for p in game.players if not wanted or wanted in fold(f"{p.name} {areas[p.area]}")
        ]
        lines = [
            RosterLine(
                p,
                letters[p.id],
                areas[p.area],
                teams.get(p.id, 0),
                *queue.get(p.id, (0, False)),
                clashes.get(p.id),
            )
            for p in found[: self.shown]
        ]
        return lines, len(found) - len(lines)

    def changes(self, after: Game) -> tuple[list[RosterChange], int]:
        """A page of the characters that differ in `after`, with every death first."""
        before = {player.id: player.character for player in self._table.game.players}
        pairs = [(before.get(each.id, each.character), each.character) for each in after.players]
        differing = [(old, new) for old, new in pairs if old != new]
        dying = [(old, new) for old, new in differing if new.dead and not old.dead]
        living = [(old, new) for old, new in differing if old.dead or not new.dead]
        page = (_change(old, new, after.settings) for old, new in dying + living[: self.shown])
        visible = [c for c in page if c.gained or c.lost or any(a != b for a, b in c.numbers)]
        return visible, max(0, len(living) - self.shown)

    def on_search(self, form: Form) -> None:
        self.search, self.shown = form.text(), PAGE_LENGTH

    def on_more(self, _form: Form) -> None:
        self.shown += PAGE_LENGTH


def _change(old: Character, new: Character, settings: Settings) -> RosterChange:
    before, after = gauges(old, settings), gauges(new, settings)
    was, now = (
        [*states(each, settings), *(buff_name(buff) for buff in each.armed if buff.live)]
        for each in (old, new)
    )
    return RosterChange(
        new.name,
        new.dead and not old.dead,
        exact(max(0, old.hp - new.hp)),
        [(before[name].now, after[name].now) for name in NUMBERS],
        [each for each in dict.fromkeys(now) if each not in was],
        [each for each in dict.fromkeys(was) if each not in now],
    )
