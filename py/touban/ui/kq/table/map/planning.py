"""The whole map at once: a ready one or a table coming in, the table going out, and loot."""

from collections.abc import Sequence
from random import randrange

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import InputError, RuleError, ToubanError
from touban.fields import Field
from touban.kq.game.commands.gm import SaveTemplates, SetSettings
from touban.kq.game.commands.players import Command
from touban.kq.game.commands.setup import (
    AreaPlan,
    ScatterLoot,
    SetMap,
)
from touban.kq.game.knowledge.chart import routes
from touban.kq.game.setup.plans import beyond_plans, laid_out, plans_of
from touban.kq.game.setup.ready_maps import READY_MAPS
from touban.kq.game.state import Game
from touban.kq.items import Item
from touban.kq.sheet import KnownArea
from touban.kq.steps import numbered
from touban.progress import Progress
from touban.saves.codes import holds_code
from touban.text import Text, msg, msg_in
from touban.typed import fold
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.forms.form import LONGEST_SHOWN, Form
from touban.ui.kq.table.table import SavedGame, TablePart
from touban.ui.saves.lists import download_rows, first_few

TABLE_FILES = (".xlsx", ".xlsm", ".csv", ".tsv")
_LISTED_PROBLEMS = 200
_SEEDS = 10_000  # Of those that are suggested, so that one is easy to note down


def fresh_seed() -> int:
    return randrange(1, _SEEDS)


class Proposal(Struct, frozen=True):
    """A map that waits for a yes. With `alone`, the areas that it lacks are removed."""

    areas: tuple[AreaPlan, ...]
    templates: tuple[Item, ...] = ()
    remarks: tuple[Text, ...] = ()
    alone: bool = False
    players: int = 0

    @property
    def item_names(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.templates)


class ProposedGame(Struct, frozen=True):
    """The game as a proposal would leave it, or why it is refused."""

    game: Game
    refusal: Text | None = None

    @property
    def drawn(self) -> tuple[KnownArea, ...]:
        place = {area.id: at for at, area in enumerate(self.game.areas)}
        return tuple(
            KnownArea(area.name, area.x, area.y, tuple(map(place.__getitem__, area.exits)))
            for area in self.game.areas
        )

    @property
    def cut_off(self) -> tuple[str, ...]:
        """Name the areas to which no way leads from the first."""
        areas = {area.id: area for area in self.game.areas}
        reached = routes(areas, next(iter(areas)), areas) if areas else {}
        return tuple(area.name for area in self.game.areas[1:] if area.id not in reached)


class Planner(TablePart):
    ready_maps = READY_MAPS
    count_field, seed_field = Field("count", msg("How many")), Field("seed", msg("Seed"))
    proposal: Kept[Proposal | None] = None
    pasted: Kept[str] = ""
    seed: Kept[int]
    problems: Kept[tuple[Text, ...]] = ()
    _unknown_items: Kept[bool] = False

    def __init__(self, table: SavedGame) -> None:
        super().__init__(table)
        self.seed = fresh_seed()
        self._brought: Sequence[str | bytes] = ()
        self._foreseen = Latest[ProposedGame]()

    @property
    def can_invent(self) -> bool:
        """Whether new items would mend the table. A file, unlike a text, is gone on a reload."""
        return self._unknown_items and bool(self._brought or self.pasted)

    def forecast(self) -> ProposedGame:
        return self._foreseen.of((self._table.game, self.proposal), self._foresee)

    def others(self) -> tuple[str, ...]:
        """Name the game's areas that the proposal lacks."""
        planned = {fold(plan.name) for plan in self.proposal.areas} if self.proposal else set()
        return tuple(
            a.name for a in self._table.game.areas if planned and fold(a.name) not in planned
        )

    def loot_options(self) -> list[tuple[str, Text | str]]:
        items = ((str(item.id), item.name) for item in numbered(self._table.game.templates))
        return [("", msg("A mix, half of it food")), *items]

    def takes(self, text: str, *, anyway: bool = False) -> bool:
        """Begin to import a text if it is a map's table, or `anyway`. Tell whether it began."""
        from touban.saves.rows.kq_map import holds_map

        if found := anyway or holds_map(text):
            self._take(text)
        return found

    def on_ready(self, form: Form) -> None:
        game = self._table.game
        ready = READY_MAPS[form.choice("value", msg_in("kq", "Map"), READY_MAPS)]
        items, areas = ready.made(self._table.translate)
        held = {item.name for item in game.templates}
        missing = tuple(item for item in items if item.name not in held)
        self._propose(Proposal(areas, missing, alone=True, players=ready.players))

    def on_paste(self, form: Form) -> None:
        # Leaving the box sends its text again, which must not bring back what was dismissed.
        if form.text() != self.pasted:
            self._take(form.text())

    def _take(self, text: str) -> None:
        self.pasted = text if len(text) <= LONGEST_SHOWN else ""
        if text.strip():
            self._read([text])

    def on_upload(self, form: Form) -> None:
        from touban.saves.incoming import rows_in

        if form.uploads:
            self.pasted = ""
            self._read([rows_in(each.content) for each in form.uploads])

    def on_invent(self, _form: Form) -> None:
        self._read(self._brought or [self.pasted], invent=True)

    def on_alone(self, form: Form) -> None:
        if self.proposal:
            self.proposal = replace(self.proposal, alone=form.flag())

    def on_apply(self, form: Form) -> None:
        if self.proposal:
            self._table.do(*self._commands(), title=msg_in("kq", "Set up the map"))
            self.on_cancel(form)
            self.app.host.focus("#console-bar")

    def on_cancel(self, _form: Form) -> None:
        self.pasted = ""
        self._propose(None)

    def on_export(self, form: Form) -> None:
        from touban.saves.rows.kq_map import MAP, rows_of

        game = self._table.game
        names = first_few(beyond_plans(game))
        lack = msg(
            "Its rows hold only part of {names}: traps, what players have left there, and how an "
            "item differs from the game’s list have no columns.",
            names=names,
        )
        download_rows(self.app, MAP, rows_of(plans_of(game)), form, lack if names else None)

    def on_lay_out(self, _form: Form) -> None:
        bare = [AreaPlan(plan.name, exits=plan.exits) for plan in plans_of(self._table.game)]
        self._table.do(SetMap(laid_out(bare)), title=msg("Lay the map out again"))

    def on_scatter(self, form: Form) -> None:
        count = self.count_field.read(ScatterLoot, form.text("count"))
        seed = self.seed_field.read(ScatterLoot, form.text("seed"))
        template = form.choice("template", msg("Loot to scatter"), dict(self.loot_options()))
        self._table.do(ScatterLoot(seed, count, int(template or 0)))
        self.seed = fresh_seed()
        notice = msg("The GM scatters loot: {n}, from seed {seed}.", n=count, seed=seed)
        self.app.tell(notice, msg("Undo"), "frame.undo")

    def _foresee(self) -> ProposedGame:
        procedure = self._table.dispatcher.preview(self._commands())
        try:
            return ProposedGame(run(procedure, self.app.dice).state)
        except RuleError as error:
            return ProposedGame(self._table.game, error.reason)

    def _read(self, brought: Sequence[str | bytes], *, invent: bool = False) -> None:
        self.app.begin(msg("Reading"), self._preview(brought, invent))

    def _preview(self, brought: Sequence[str | bytes], invent: bool) -> Progress[None]:
        """A refusal stays on the screen, beside the text that has to be mended."""
        from touban.saves.rows.kq_map import UnknownItemsError, read_map

        game, self._brought = self._table.game, brought
        self._propose(None)
        if any(isinstance(each, str) and holds_code(each) for each in brought):
            raise InputError(msg("These are codes, not a map. Players join once there is a map."))
        try:
            found = yield from read_map(brought, game, invent=invent)
        except ToubanError as error:
            more = len(error.problems) - _LISTED_PROBLEMS
            rest = [msg("and {n} more", n=more)] if more > 0 else []
            self.problems = (*error.problems[:_LISTED_PROBLEMS], *rest)
            self._unknown_items = isinstance(error, UnknownItemsError)
            self.app.host.focus("#map-problems")
        else:
            areas = laid_out(found.areas, game.areas) if found.areas else ()
            self._propose(Proposal(areas, found.templates, found.remarks))

    def _propose(self, proposal: Proposal | None) -> None:
        self.proposal, self.problems, self._unknown_items = proposal, (), False
        self.app.host.focus("#panel")

    def _commands(self) -> list[Command]:
        proposal, game = self.proposal, self._table.game
        if proposal is None:
            return []
        commands: list[Command] = [SaveTemplates(proposal.templates)]
        if proposal.areas:
            commands.append(SetMap(proposal.areas, proposal.alone, self.seed))
        if proposal.players > game.settings.players:
            commands.append(SetSettings(replace(game.settings, players=proposal.players)))
        return commands
