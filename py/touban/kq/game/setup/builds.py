"""Turning the builds that players hand in into commands, whatever carried them."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import ToubanError
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Grade
from touban.kq.game.commands.gm import AddPlayer
from touban.kq.game.commands.setup import Rebuild
from touban.kq.game.perform import perform
from touban.kq.game.setup.starts import spread
from touban.kq.game.state import Game, Player
from touban.kq.game.world.surroundings import item_name
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet, facts
from touban.kq.upkeep import new_character, shown
from touban.kq.words import PARTS
from touban.text import Text, msg
from touban.typed import fold


class Admission(Struct, frozen=True):
    """Commands that can all be applied, in order. `notes` name what is left out, for the GM."""

    commands: tuple[AddPlayer | Rebuild, ...]
    notes: tuple[Text, ...]


def admit(
    game: Game, sheets: Iterable[Sheet], seed: int, area: int = 0, *, trusted: bool = False
) -> Admission:
    """Seat the latest sheet of each name, in `area` or else spread at random from `seed`.

    A sheet gives only its name and build, unless it is `trusted` as the GM's own. A player who
    has joined but not played takes the new build. One that the game refuses holds up no other.
    """
    *_, whole = admit_in_steps(game, sheets, seed, area, trusted=trusted)
    return whole


def admit_in_steps(
    game: Game, sheets: Iterable[Sheet], seed: int, area: int = 0, *, trusted: bool = False
) -> Iterator[Admission]:
    """Do what `admit` does, giving the admission so far before each sheet and at the end."""
    latest = {fold(sheet.character.name): sheet for sheet in sheets}
    joined = {fold(player.name): player for player in game.players}
    starts = repeat(area) if area else spread(game.areas, game.players, Random(seed))
    commands: list[AddPlayer | Rebuild] = []
    notes: list[Text] = []
    for key, sheet in latest.items():
        yield Admission(tuple(commands), tuple(notes))
        name, player = sheet.character.name or "…", joined.get(key)
        fresh = new_character(sheet.character.name.strip(), sheet.character.build, game.settings)
        character = seated(sheet, game.settings) if trusted else fresh
        if player and character.build == Build():
            notes.append(msg("There is a player called {name} already.", name=player.name))
            continue
        if player and _same_build(player, sheet.character):
            notes.append(msg("{name} has joined already, with this build.", name=name))
            continue
        start = next(starts) if game.areas and not player else 0
        command = Rebuild(player.id, character.build) if player else AddPlayer(character, start)
        try:
            game = run(perform(game, command), lambda roll: roll.dice.highest).state
        except ToubanError as error:
            notes.append(msg("“{name}” is left out. {reason}", name=name, reason=error.reason))
            continue
        commands.append(command)
        if not trusted and (extras := tuple(_beyond_build(sheet))):
            text = msg(
                "Only the build of {name} is taken, not: {extras}.", name=name, extras=extras
            )
            notes.append(text)
        grade = character.build.grade
        if grade and grade is not Grade.B and not (trusted or player):
            notes.append(
                msg("{name} says that you gave them grade {grade}.", name=name, grade=str(grade))
            )
        if sheet.game not in ("", game.name):
            notes.append(msg("{name} comes from the game “{game}”.", name=name, game=sheet.game))
    yield Admission(tuple(commands), tuple(notes))


def seated(sheet: Sheet, settings: Settings) -> Character:
    """Give a sheet's character, with this table's full HP and SP if they have not been played."""
    made = facts(sheet).character
    unplayed = made == new_character(made.name, made.build, sheet.settings, made.talents)
    return new_character(made.name, made.build, settings, made.talents) if unplayed else made


def _same_build(player: Player, sent: Character) -> bool:
    held = player.character.build
    return held == replace(sent.build, grade=held.grade)


def _beyond_build(sheet: Sheet) -> Iterator[Text]:
    """Name what a sheet claims that a new character of its build would not have."""
    made = sheet.character
    fresh = new_character(made.name, made.build, sheet.settings)
    numbers = (
        ("HP", shown(made.hp), shown(fresh.hp)),
        ("SP", made.sp, fresh.sp),
        ("AP", made.ap, fresh.ap),
        ("CP", made.cp, fresh.cp),
        (msg("satiety"), shown(made.satiety), shown(fresh.satiety)),
    )
    for label, claimed, due in numbers:
        if claimed != due:
            yield msg("{label} {claimed} (new: {due})", label=label, claimed=claimed, due=due)
    yield from map(item_name, made.items)
    yield from (msg("the talent {name}", name=talent.name) for talent in made.talents)
    if made.wounds:
        yield msg("wounds ({parts})", parts=tuple(map(PARTS.__getitem__, made.wounds)))
    if made.poisoned or made.armed or made.uses:
        yield msg("states and effects")
