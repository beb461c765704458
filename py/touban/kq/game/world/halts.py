"""Moves that wait for an ambush which their walkers know nothing of.

A stop with no reason would tell them that somebody is there. So their reports are held, and the
move goes on once it is clear that no ambush follows.
"""

from collections.abc import Iterator

from touban.dice.rolls import Procedure
from touban.kq.game.commands.gm import EndRound, LetPass
from touban.kq.game.commands.players import Act, Carry, Command, Move
from touban.kq.game.commands.setup import EndGame
from touban.kq.game.draft import Draft
from touban.kq.game.knowledge.reports import hold_reports
from touban.kq.game.knowledge.sight import stalkers
from touban.kq.game.state import Game, Player, Trip, without
from touban.kq.game.world.travel import walk
from touban.text import Text, msg


def halt_of(game: Game, player: int) -> Trip | None:
    """Find the waiting move that a player is part of, or else one that they could ambush."""
    own = (each for each in game.halts if player in each.party)
    watched = (each for each in game.halts if player in stalkers(game.players, each.party))
    return next(own, None) or next(watched, None)


def nobody_waits(draft: Draft, player: Player) -> Text | None:
    """Say why there is nobody to let pass, if so."""
    return None if halt_of(draft.game, player.id) else msg("No move is waiting for an ambush.")


def let_pass(draft: Draft, command: LetPass) -> Procedure[None]:
    """Play the rest of a move, as if it had never stopped."""
    if halt := halt_of(draft.game, command.player):
        _drop(draft, halt)
        yield from walk(draft, halt)


def repeats_halted_move(game: Game, command: Command) -> LetPass | None:
    """Read a move to where the mover is already bound as letting them pass."""
    if isinstance(command, Move | Carry) and any(
        (each.walkers[0], each.route[-1]) == (command.actor, command.to) for each in game.halts
    ):
        return LetPass(command.actor)
    return None


def due_before(game: Game, command: Command) -> LetPass | None:
    """Find a move that must end first: the actor's own, or any at the end of a round or game."""
    for halt in game.halts:
        if isinstance(command, EndRound | EndGame) or (
            isinstance(command, Act) and command.actor in halt.party
        ):
            return LetPass(halt.walkers[0])
    return None


def unwatched(game: Game) -> LetPass | None:
    """Find a move that nobody is left to ambush."""
    free = (each for each in game.halts if not stalkers(game.players, each.party))
    return next((LetPass(each.walkers[0]) for each in free), None)


def settle_halts(draft: Draft) -> None:
    """End the moves whose walkers now have a reason to stop, and hold the others' reports."""
    for halt in draft.game.halts:
        if halt in draft.before.halts and any(_interrupted(draft, each) for each in halt.party):
            _drop(draft, halt)
    halted = {player for halt in draft.game.halts for player in halt.party}
    hold_reports(draft, halted | set(_underway(draft)))


def _underway(draft: Draft) -> Iterator[int]:
    """List the parties whose orders are half played, and who know of no reason for a pause."""
    for order in draft.game.orders:
        if order.underway and (leader := draft.player(order.player)).alive:
            party = draft.party(leader.id)
            if not without(leader.sees, *party):
                yield from party


def _interrupted(draft: Draft, player: int) -> bool:
    was, now = draft.before.player(player), draft.players.get(player)
    if now is None or not now.alive or now.area != was.area or draft.fight_of(player):
        return True
    return bool(without(now.sees, *was.sees, *draft.party(player)))


def _drop(draft: Draft, halt: Trip) -> None:
    draft.amend(halts=tuple(each for each in draft.game.halts if each != halt))
