"""The commands that a player, an area or the game is offered, with prices and obstacles."""

from typing import Literal, TypeAlias

from msgspec import Struct

from touban.kq.game.commands.gm import AreaEdit, PlayerEdit
from touban.kq.game.commands.paying import cannot_pay, price
from touban.kq.game.commands.players import Act, ChangeRow, Command, Flee, Move
from touban.kq.game.draft import Draft
from touban.kq.game.invoking import unusable
from touban.kq.game.perform import obstacle
from touban.kq.game.registry import GROUPS, CommandRow
from touban.kq.game.state import Game, Player
from touban.kq.mechanics.abilities import abilities
from touban.text import Text, msg

Scope: TypeAlias = Literal["act", "player", "area", "game"]

_SCOPES: dict[type[Command], Scope] = {Act: "act", PlayerEdit: "player", AreaEdit: "area"}


class Offer(Struct, frozen=True):
    name: str
    label: Text
    group: Text
    cost: Text | None = None
    why_not: Text | None = None


def offered(game: Game, subject: int, scope: Scope) -> list[Offer]:
    """List the commands of one scope, leaving out the skills that a player does not hold."""
    draft = Draft(game)
    player = draft.player(subject) if scope in ("act", "player") else None
    return [
        Offer(
            row.command.__name__,
            row.label,
            group,
            _cost(draft, row, player) if player else None,
            _why_not(draft, row, player) if player else None,
        )
        for group, rows in GROUPS.items()
        for row in rows
        if row.listed and scope_of(row) == scope
        if not (player and row.skill) or player.character.opens(row.skill)
    ]


def scope_of(row: CommandRow) -> Scope:
    """Say what a command is about, which is its first field unless that is the game."""
    return next((scope for base, scope in _SCOPES.items() if issubclass(row.command, base)), "game")


def _cost(draft: Draft, row: CommandRow, player: Player) -> Text | None:
    if row.action:
        return price(player.character, draft.settings, row.action)
    ability = abilities(player.character).get(row.skill) if row.skill else None
    return msg("{n} SP", n=ability.power.sp) if ability and ability.power.sp else None


def _why_not(draft: Draft, row: CommandRow, player: Player) -> Text | None:
    reason = obstacle(draft, row, player.id)
    if not reason and row.skill and not player.character.has_ready(row.skill):
        reason = unusable(draft, player, row.skill)
    may_be_free = row.command is ChangeRow or (player.free_step and row.command in (Move, Flee))
    if not reason and row.action and not may_be_free:
        reason = cannot_pay(player.character, draft.settings, row.action)
    return reason
