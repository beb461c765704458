"""Commands as forms: which are open, what each asks for, and the command that the answers make."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import NODEFAULT, Struct

from touban.errors import FieldError
from touban.kq.abilities import abilities
from touban.kq.character import to_hundredths
from touban.kq.effects import MAX_NAME, MAX_NOTE
from touban.kq.game.commands.choices import Asking, Options
from touban.kq.game.commands.gm import AreaEdit, PlayerEdit
from touban.kq.game.commands.paying import cannot_pay, price
from touban.kq.game.commands.players import Act, ChangeRow, Command, Flee, Move
from touban.kq.game.draft import Draft
from touban.kq.game.invoking import unusable
from touban.kq.game.perform import obstacle
from touban.kq.game.registry import GROUPS, ROWS, Row
from touban.kq.game.specs import SPECS, Spec
from touban.kq.game.state import MAX_SPOTS, Game, Player
from touban.kq.skills import SKILLS
from touban.kq.upkeep import shown
from touban.text import Text, msg
from touban.typed import read_int, read_number

Scope: TypeAlias = Literal["act", "player", "area", "game"]
Entries: TypeAlias = Mapping[str, Sequence[str]]

_SCOPES: dict[type[Command], Scope] = {Act: "act", PlayerEdit: "player", AreaEdit: "area"}
_WIDGETS = {"whole": "number", "decimal": "number", "lines": "note"}
# Asked last, because their choices depend on the answers to the others.
_LAST = ("defender_skills", "gm_initial", "gm_modified", "gm_band", "gm_damage")


class Offer(Struct, frozen=True):
    name: str
    label: Text
    group: Text
    cost: Text | None = None
    why_not: Text | None = None


class Choice(Struct, frozen=True):
    value: str
    label: Text


class Field(Struct, frozen=True):
    """`kind` is choice, choices, number, text, note or flag."""

    name: str
    label: Text
    kind: str
    value: tuple[str, ...]
    choices: tuple[Choice, ...] = ()
    required: bool = False
    advanced: bool = False


def offers(game: Game, subject: int, scope: Scope) -> list[Offer]:
    draft = Draft(game)
    player = draft.player(subject) if scope in ("act", "player") else None
    return [
        Offer(
            row.command.__name__,
            row.label,
            group,
            _cost(draft, row, player) if player else None,
            (player and _why_not(draft, row, player)) or _nothing_to_choose(draft, row, subject),
        )
        for group, rows in GROUPS.items()
        for row in rows
        if row.listed and _scope(row) == scope and (player is None or _holds(player, row.skill))
    ]


def fields(game: Game, name: str, subject: int, entries: Entries) -> list[Field]:
    """A field with nothing to choose from is left out."""
    walked = _walk(Asking(Draft(game), subject), ROWS[name], entries)
    return [field for field, spec, _ in walked if field.choices or spec.options is None]


def read_command(game: Game, name: str, subject: int, entries: Entries) -> Command:
    row, ask = ROWS[name], Asking(Draft(game), subject)
    for field, spec, default in _walk(ask, row, entries):
        if spec.options is None:
            ask.values[field.name] = _read(spec, field.value[0] if field.value else "", default)
        elif field.required and not field.value:
            raise FieldError(field.label, _unchosen(field))
    return row.command(*(() if _scope(row) == "game" else (subject,)), **ask.values)


def _walk(ask: Asking, row: Row, entries: Entries) -> Iterator[tuple[Field, Spec, object]]:
    """Each field with its spec and default. Choices are read on the way, for those that follow."""
    for name, spec, default in _specs(row):
        start = spec.start(ask) if spec.start else None
        start = default if start is None else start
        typed = tuple(entries[name]) if name in entries else _write(spec, start)
        choices: tuple[Choice, ...] = ()
        if spec.options:
            options = spec.options(ask)
            if options and spec.blank:
                options = {None: spec.blank} | options
            choices = tuple(Choice(_key(value), label) for value, label in options.items())
            typed = _choose(ask, name, spec, options, typed)
        kind = _WIDGETS.get(spec.kind, spec.kind)
        required = default is NODEFAULT
        yield Field(name, spec.label, kind, typed, choices, required, spec.advanced), spec, default


def _specs(row: Row) -> list[tuple[str, Spec, object]]:
    command = row.command
    names, defaults = command.__struct_fields__, command.__struct_defaults__
    padded = (NODEFAULT,) * (len(names) - len(defaults)) + defaults
    found = [
        (name, spec, default)
        for name, default in zip(names, padded, strict=True)
        if (spec := SPECS.get(f"{command.__name__}.{name}") or SPECS.get(name))
    ]
    return sorted(found, key=lambda each: each[0] in _LAST)


def _choose(
    ask: Asking, name: str, spec: Spec, options: Options, typed: tuple[str, ...]
) -> tuple[str, ...]:
    chosen = [value for value in options if _key(value) in typed]
    if spec.kind == "choices":
        ask.values[name] = tuple(chosen)
    elif chosen := (chosen or list(options))[:1]:
        ask.values[name] = chosen[0]
    return tuple(map(_key, chosen))


def _key(value: object) -> str:
    return "" if value is None else str(value)


def _write(spec: Spec, value: Any) -> tuple[str, ...]:
    if value is None or value is NODEFAULT or value is False:
        return () if spec.options or spec.kind == "flag" else ("",)
    match spec.kind:
        case "flag":
            return ("on",)
        case "choices":
            return tuple(map(str, value))
        case "decimal":
            return (shown(value),)
        case "lines":
            return ("\n".join(value),)
    return (str(value),)


def _read(spec: Spec, typed: str, default: object) -> object:
    text = typed.strip()
    if spec.kind == "flag":
        return bool(text)
    if not text and default is not NODEFAULT:
        return default
    match spec.kind:
        case "whole":
            return read_int(text, spec.label, spec.low, spec.high)
        case "decimal":
            return to_hundredths(read_number(text, spec.label, spec.low, spec.high))
        case "lines":
            lines = [line.strip() for line in text.splitlines() if line.strip()]
            if len(lines) > MAX_SPOTS:
                raise FieldError(spec.label, msg("use at most {n} lines", n=MAX_SPOTS))
            return tuple(_words(spec, line, MAX_NAME) for line in lines)
    return _words(spec, text, MAX_NAME if spec.kind == "text" else MAX_NOTE)


def _words(spec: Spec, text: str, longest: int) -> str:
    if not text:
        raise FieldError(spec.label, msg("write something here"))
    if len(text) > longest:
        raise FieldError(spec.label, msg("use at most {n} characters", n=longest))
    return text


def _scope(row: Row) -> Scope:
    return next((scope for base, scope in _SCOPES.items() if issubclass(row.command, base)), "game")


def _holds(player: Player, skill: str) -> bool:
    return not skill or player.character.has(skill) or _armed_already(player, skill)


def _armed_already(player: Player, skill: str) -> bool:
    return not SKILLS[skill].aimed and player.character.is_armed(skill)


def _cost(draft: Draft, row: Row, player: Player) -> Text | None:
    if row.action:
        return price(player.character, draft.settings, row.action)
    ability = abilities(player.character).get(row.skill) if row.skill else None
    return msg("{n} SP", n=ability.power.sp) if ability and ability.power.sp else None


def _why_not(draft: Draft, row: Row, player: Player) -> Text | None:
    reason = obstacle(draft, row, player.id)
    if not reason and row.skill and not _armed_already(player, row.skill):
        reason = unusable(draft, player, row.skill)
    may_be_free = row.command is ChangeRow or (player.free_step and row.command in (Move, Flee))
    if not reason and row.action and not may_be_free:
        reason = cannot_pay(player.character, draft.settings, row.action)
    return reason


def _nothing_to_choose(draft: Draft, row: Row, subject: int) -> Text | None:
    for field, spec, _ in _walk(Asking(draft, subject), row, {}):
        if not field.required:
            break
        if spec.options and not field.choices:
            return msg("{field}: {problem}", field=field.label, problem=_unchosen(field))
    return None


def _unchosen(field: Field) -> Text:
    return msg("choose at least one") if field.choices else msg("there is nothing to choose")
