"""The GM's commands that set a game up in bulk, and the one that ends it."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.kq.build import Build
from touban.kq.effects import Count, Name, Note, Quantity
from touban.kq.game.commands.gm import PlayerEdit
from touban.kq.game.commands.players import Command
from touban.kq.game.state import Spots

MAX_SEED = 999_999_999
MAX_SCATTERED = 2_000

Seed: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_SEED)]


class Loot(Struct, frozen=True, omit_defaults=True):
    """An entry of a typed list. With no `count`, its stack is as large as the template's."""

    template: Name
    count: Quantity | None = None
    needs: Count = 100
    spot: Name = ""
    poisoned: bool = False


class AreaPlan(Struct, frozen=True, omit_defaults=True):
    """An area as a table gives it, with its exits by name. What is None stays as it is."""

    name: Name
    cell: tuple[int, int] | None = None
    exits: tuple[Name, ...] | None = None
    spots: Spots | None = None
    loot: tuple[Loot, ...] | None = None
    description: Note | None = None
    note: Note | None = None


class SetMap(Command, frozen=True):
    """Add these areas, or rewrite those of their names. With `alone`, all others are removed."""

    areas: tuple[AreaPlan, ...]
    alone: bool = False
    seed: Seed = 0  # For the players of removed areas


class ScatterLoot(Command, frozen=True):
    """Hide `count` stacks across the map. With no `template`, a mix, of which half is food."""

    seed: Seed
    count: Annotated[int, Meta(ge=1, le=MAX_SCATTERED)]
    template: int = 0


class SetKit(Command, frozen=True):
    """Choose what every player starts with, those who have joined and those who will."""

    kit: tuple[Loot, ...]


class PlacePlayers(Command, frozen=True):
    """Deal the living out over the map, as far apart as it allows."""

    seed: Seed


class Rebuild(PlayerEdit, frozen=True):
    """Take a corrected build from a player who has not played yet."""

    build: Build


class EndGame(Command, frozen=True):
    """End the game as it stands, with no last night."""
