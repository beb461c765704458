"""Reads and plays the cases in tests/cases/kq/game. Their README describes the keys."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tests.dice.fixed import FixedDice
from touban.dice.rolls import run
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.check import check_game
from touban.kq.game.example import example_game
from touban.kq.game.knowledge.reports import told
from touban.kq.game.perform import perform
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Area, Game, Player, Thing, Trap
from touban.kq.items import Item, Slot
from touban.kq.mechanics.gear import add_item, equip
from touban.kq.settings import Settings
from touban.kq.steps import numbered
from touban.text import translator

FOLDER = Path(__file__).parents[2] / "cases/kq/game"
AREAS = 6
PLAYER_FIELDS = {"actor", "player", "target", "coverer", "shown_target"}
PLAYER_LISTS = {"companions", "more_targets", "dodging", "defending", "listeners"}
DECIMALS = {"hp", "satiety", "damage", "gm_damage", "weight", "flee_at"}
STEP_KEYS = {"do", "dice", "try", "refused", "expect", "log", "told", "untold", "times"}


def read(name):
    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


def in_hundredths(fields):
    return {k: int(Fraction(str(v)) * 100) if k in DECIMALS else v for k, v in fields.items()}


GEAR = {
    name: msgspec.convert({"name": name, **in_hundredths(fields)}, Item)
    for name, fields in read("gear.toml").items()
}


def stage(case):
    if case.get("example"):
        return example_game(translator("en"))
    cast = {"A": {}, "B": {}} | case.get("cast", {})
    cast["A"] = {"holds": "blade"} | cast["A"]
    ids = {name: at for at, name in enumerate(cast, AREAS + 1)}
    players = tuple(_player(name, cast, ids, case) for name in cast)
    game = Game(
        "Case",
        msgspec.convert(case.get("settings", {}), Settings),
        areas=tuple(_area(number, case, ids) for number in range(1, AREAS + 1)),
        players=players,
        templates=tuple(GEAR.values()),
        last_id=100,
    )
    check_game(game)
    return game


def _area(number, case, ids):
    def placed(key, first_id):
        for at, entry in enumerate(case.get(key, ()), first_id):
            fields = in_hundredths(entry) | {"id": at, "owner": ids.get(entry.get("owner"), 0)}
            if fields.pop("area", 1) == number:
                yield fields

    return Area(
        number,
        f"Area {number}",
        x=number,
        exits=tuple(each for each in (number - 1, number + 1) if 1 <= each <= AREAS),
        spots=("desk",),
        things=tuple(Thing(**each | {"item": GEAR[each["item"]]}) for each in placed("loot", 50)),
        traps=tuple(Trap(**each) for each in placed("traps", 70)),
    )


def _player(name, cast, ids, case):
    fields = dict(cast[name])
    area, team = fields.pop("area", 1), fields.pop("team", None)
    hidden = fields.pop("hidden", False)
    others = [other for other in cast if other != name]
    mates = [other for other in others if team and cast[other].get("team") == team]
    here = [other for other in others if cast[other].get("area", 1) == area]
    sees = [other for other in here if other in mates or not case.get("unnoticed")]
    return Player(
        ids[name],
        _character(name, fields),
        area,
        known=tuple(range(1, AREAS + 1)),
        mates=tuple(map(ids.get, mates)),
        sees=tuple(map(ids.get, sees)),
        hidden=hidden,
    )


def _character(name, fields):
    build = Build(
        tuple(fields.pop("attributes", (2,) * 5)), tuple(fields.pop("skills", "").split())
    )
    holds, carries = fields.pop("holds", "").split(), fields.pop("carries", "").split()
    character = msgspec.convert({"name": name, **in_hundredths(fields)}, Character)
    character = replace(character, build=build)
    for item in map(GEAR.get, holds):
        character = add_item(character, item)
        second = item.slots[0] is Slot.MAIN and character.equipped(Slot.MAIN)
        character = equip(character, character.items[-1].id, Slot.OFF if second else item.slots[0])
    for item in map(GEAR.get, carries):
        character = add_item(character, item)
    return character


def named(game, name):
    """The example's players go by their initials."""
    return next(player for player in game.players if player.name.startswith(name))


def template_id(game, name):
    return next(item.id for item in numbered(game.templates) if item.name == name)


def command_of(game, step):
    fields = in_hundredths({key: value for key, value in step.items() if key not in STEP_KEYS})
    command = ROWS[step["do"]].command
    for subject in {"actor", "player"}.intersection(command.__struct_fields__):
        fields.setdefault(subject, "A")
    if "target" in command.__struct_fields__:
        fields.setdefault("target", "B")
    if "round" in command.__struct_fields__:
        fields = {"round": game.round, "again": True} | fields
    resolved = {key: _resolve(game, step["do"], fields, key) for key in fields}
    assert set(resolved) <= set(command.__struct_fields__)
    return msgspec.convert(resolved, command)


def _resolve(game, action, fields, key):
    value = fields[key]
    if key in PLAYER_LISTS:
        return [named(game, each).id for each in value]
    if key in ("items", "things"):
        return [_resolve(game, action, fields | {key[:-1]: each}, key[:-1]) for each in value]
    if key == "their_items":
        return [_resolve(game, "Rob", fields | {"item": each}, "item") for each in value]
    if not isinstance(value, str):
        return value
    if key in PLAYER_FIELDS:
        return named(game, value).id
    if key in ("to", "area"):
        return next(area.id for area in game.areas if area.name == value)
    if key == "template":
        return template_id(game, value)
    subject = fields.get("actor", fields.get("player"))
    if key in ("item", "weapon", "second_weapon", "using"):
        holder = named(game, fields["target"] if action in ("Rob", "LootBody") else subject)
        return next(item.id for item in holder.character.items if item.name == value)
    if key == "thing":
        things = game.area(named(game, subject).area).things
        return next(thing.id for thing in things if thing.item.name == value)
    return value


def play(game, step):
    dice = FixedDice(re.sub("^d", "1d", each) for each in step.get("dice", "").split())
    outcome = run(perform(game, command_of(game, step)), dice)
    assert not dice.unused, "dice left over"
    check_game(outcome.state)
    return outcome


def heard(outcome, name):
    return " ".join(map(str, told(outcome.events, named(outcome.state, name).id)))


def logged(outcome):
    lines = [str(event.text) for event in outcome.events]
    lines += (f"{s.label} = {s.total};" for event in outcome.events for s in event.sums)
    return " ".join(lines)


def facts(game, name):
    player = named(game, name)
    character, area, fight = player.character, game.area(player.area), game.fight_of(player.id)

    def initials(ids):
        return "".join(game.player(each).name[0] for each in ids)

    return {
        "hp": Fraction(character.hp, 100),
        "satiety": Fraction(character.satiety, 100),
        **{key: getattr(character, key) for key in ("sp", "ap", "cp", "poisoned", "dead")},
        "hunger": character.hunger.value,
        "stunned": character.loses_response,
        "wounds": " ".join(character.wounds),
        "armed": " ".join(buff.key for buff in character.armed if buff.live),
        "shown armed": " ".join(buff.key for buff in disclosed(character).armed),
        "bank": sum(b.effects[0].amount for b in character.armed if b.key == "lucky_aura"),
        "items": " ".join(item.name for item in character.items),
        **{f"{item.name} durability": item.durability for item in character.items},
        **{f"{item.name} loaded": item.loaded for item in character.items},
        **{f"{talent.name} grade": talent.grade.value for talent in character.talents},
        "area": area.name.removeprefix("Area "),
        "floor": " ".join(thing.item.name for thing in area.things if not thing.needs),
        "traps": len(area.traps),
        "mates": initials(player.mates),
        "sees": initials(player.sees),
        "strangers": initials(player.strangers),
        "blocking": player.blocking,
        "turn": initials(fight.turn) if fight else "",
        "order": initials(fight.players) if fight else "",
        "row": fight.fighter(player.id).row if fight else None,
    }
