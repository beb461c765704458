"""Commands as forms: what each asks for, and the command that the answers make."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from msgspec import NODEFAULT, Struct, structs

from touban.errors import FieldError
from touban.fields import Control
from touban.kq.game.commands.choices import Asking
from touban.kq.game.commands.offers import Offer, Scope, offered, scope_of
from touban.kq.game.commands.players import Command
from touban.kq.game.draft import Draft
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Game
from touban.text import Text, msg
from touban.ui.kq.asking.questions import QUESTIONS, CommandField

Entries: TypeAlias = Mapping[str, Sequence[str]]

# Asked last, because their choices depend on the answers to the others.
_LAST = ("defender_skills", "gm_initial", "gm_modified", "gm_band", "gm_damage")


class Prompt(Struct, frozen=True):
    """A question as it stands in a form, with what is entered and what can be chosen.

    The command has no default for one that is `needed`.
    """

    name: str
    label: Text
    kind: Control
    value: tuple[str, ...]
    choices: dict[str, Text]
    advanced: bool
    needed: bool


def offers(game: Game, subject: int, scope: Scope) -> list[Offer]:
    """What the rules offer, with a reason too for each command that has nothing to choose."""
    draft = Draft(game)
    return [
        structs.replace(each, why_not=each.why_not or _nothing_to_choose(draft, each.name, subject))
        for each in offered(game, subject, scope)
    ]


def fields(game: Game, name: str, subject: int, entries: Entries) -> list[Prompt]:
    """A command's form. A question with nothing to choose from is left out."""
    walked = _walk(Asking(Draft(game), subject), name, entries)
    return [prompt for prompt, question in walked if prompt.choices or not question.chooser]


def read_command(game: Game, name: str, subject: int, entries: Entries) -> Command:
    """The command that a form's entries make. A blank entry is the command's default."""
    row, ask = ROWS[name], Asking(Draft(game), subject)
    for prompt, question in _walk(ask, name, entries):
        text = prompt.value[0].strip() if prompt.value else ""
        if prompt.needed and not (prompt.value if question.chooser else text):
            raise _unanswered(prompt, question)
        if prompt.kind == "flag":
            ask.values[prompt.name] = bool(text)
        elif text and not question.chooser:
            ask.values[prompt.name] = question.answer(row.command, text, ask)
    return row.command(*(() if scope_of(row) == "game" else (subject,)), **ask.values)


@cache
def _questions(name: str) -> list[tuple[CommandField, Any]]:
    """A command's questions in the order of asking, each with its default."""
    found = [
        (structs.replace(question, path=each.name), each.default)
        for each in structs.fields(ROWS[name].command)
        if (question := QUESTIONS.get(f"{name}.{each.name}") or QUESTIONS.get(each.name))
    ]
    return sorted(found, key=lambda each: each[0].path in _LAST)


def _walk(ask: Asking, name: str, entries: Entries) -> Iterator[tuple[Prompt, CommandField]]:
    """Each prompt with its question. Choices are read on the way, for later ones.

    Nothing takes the place of a needed choice that is no longer on offer.
    """
    command = ROWS[name].command
    for question, default in _questions(name):
        options = question.chooser(ask) if question.chooser else None
        if options and question.blank:
            options = {None: question.blank} | options
        field = structs.replace(question, options=options)
        path, kind, needed = field.path, field.control(command), default is NODEFAULT
        start = question.start(ask) if question.start else None
        start = default if start is None else start
        typed = tuple(entries[path]) if path in entries else _entered(field, command, start)
        if options is not None:
            chosen = [value for value in options if _key(value) in typed]
            usual = [] if needed and path in entries else list(options)
            if kind == "choices":
                ask.values[path] = tuple(chosen)
            elif chosen := (chosen or usual)[:1]:
                ask.values[path] = chosen[0]
            typed = tuple(map(_key, chosen))
        choices = {_key(value): label for value, label in (options or {}).items()}
        yield Prompt(path, field.label, kind, typed, choices, field.advanced, needed), question


def _key(value: object) -> str:
    return "" if value is None else str(value)


def _entered(field: CommandField, command: type, value: Any) -> tuple[str, ...]:
    """The entries that would give a value."""
    if value is None or value is NODEFAULT or value is False:
        return ()
    typed = "on" if value is True else field.typed(command, value)
    return tuple(map(str, typed if isinstance(typed, tuple) else (typed,)))


def _nothing_to_choose(draft: Draft, name: str, subject: int) -> Text | None:
    for prompt, question in _walk(Asking(draft, subject), name, {}):
        if not prompt.needed:
            break
        if question.chooser and not prompt.choices:
            return _unanswered(prompt, question).reason
    return None


def _unanswered(prompt: Prompt, question: CommandField) -> FieldError:
    if not question.chooser:
        return FieldError(prompt.label, msg("write something here"))
    problem = msg("choose at least one") if prompt.kind == "choices" else msg("choose one")
    return FieldError(
        prompt.label, problem if prompt.choices else msg("there is nothing to choose")
    )
