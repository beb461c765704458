"""The one way in which a game changes."""

from touban.dice.rolls import Outcome, Procedure
from touban.errors import RuleError
from touban.kq.game.aftermath import settle
from touban.kq.game.commands.gm import AreaEdit, PlayerEdit
from touban.kq.game.commands.players import Act, Command
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.knowledge.reports import tell_of_changes
from touban.kq.game.registry import ROWS, CommandRow
from touban.kq.game.state import Game
from touban.kq.game.world import halts
from touban.text import Text, msg


def perform(game: Game, command: Command) -> Procedure[Outcome[Game, Event]]:
    """Carry out a command, and the rest of any move that it shows will not be ambushed."""
    draft: Draft | None = None
    events: list[Event] = []
    waiting: Command | None = halts.repeats_halted_move(game, command) or command
    while step := _next_step(game, waiting):
        if step is waiting:
            waiting = None
        draft = Draft(game, follows=draft)
        outcome = yield from _carry_out(draft, step)
        game = outcome.state
        events += outcome.events
    return Outcome(game, tuple(events))


def _next_step(game: Game, waiting: Command | None) -> Command | None:
    if waiting is None:
        return halts.unwatched(game)
    return halts.due_before(game, waiting) or waiting


def _carry_out(draft: Draft, command: Command) -> Procedure[Outcome[Game, Event]]:
    row = ROWS[type(command).__name__]
    if isinstance(command, Act | PlayerEdit):
        subject = command.actor if isinstance(command, Act) else command.player
        if reason := obstacle(draft, row, subject):
            raise RuleError(reason)
    if isinstance(command, Act):
        draft.amend(just_ended=False)
    steps = row.rule(draft, command)
    if steps is not None:
        yield from steps
    settle(draft)
    halts.settle_halts(draft)
    if not isinstance(command, Act):
        tell_of_changes(draft)
    return draft.finish()


def obstacle(draft: Draft, row: CommandRow, subject: int) -> Text | None:
    """Say why a player cannot take a command, whatever its fields hold."""
    player = draft.player(subject)
    if issubclass(row.command, Act):
        if draft.game.over:
            return msg("The game is over.")
        if not player.alive:
            return msg("{name} is dead.", name=player.name)
    return next(filter(None, (need(draft, player) for need in row.needs)), None)


def label(game: Game, command: Command) -> Text:
    """Name a step, as Undo shows it."""
    name = ROWS[type(command).__name__].label
    if isinstance(command, Act | PlayerEdit):
        player = game.player(command.actor if isinstance(command, Act) else command.player)
        return msg("{name}: {text}", name=player.name, text=name)
    if isinstance(command, AreaEdit):
        return msg("{name}: {text}", name=game.area(command.area).name, text=name)
    return name
