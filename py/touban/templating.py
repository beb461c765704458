"""The Jinja environment shared by screens and generated scripts."""

from collections.abc import Callable, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, ModuleLoader, StrictUndefined
from markupsafe import Markup, escape

from touban.lettering import shortened
from touban.text import Language, Text, Value, msg, msg_in, msg_n, translator
from touban.typed import write_number

_LONGEST_REMEMBERED = 200


class _Environment(Environment):
    html: Callable[[object], str]  # Compiled templates write each value through this.

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share one dict, as every include would copy Jinja's own chain of them key by key."""
        return super().make_globals(d) if d else self.globals


@lru_cache(maxsize=4096)
def _escaped_short(text: str) -> str:
    return str(escape(text))


def escaped(value: Any) -> str:
    """Give a value as HTML. The page's `escape` is slow, and a screen repeats its words."""
    kind = type(value)
    if kind is str and len(value) < _LONGEST_REMEMBERED:
        return _escaped_short(value)
    return value if kind is Markup else str(value) if kind is int else escape(value)


def new_environment(loader: BaseLoader, language: Language = "en") -> Environment:
    """The build compiles with these options, so they must be the ones that render."""
    translate = translator(language)

    @cache
    def fixed_word(message: str) -> str:
        return translate(msg(message))

    def word(message: str, /, **values: Value) -> str:
        return translate(msg(message, **values)) if values else fixed_word(message)

    def word_in(context: str, message: str, /, **values: Value) -> str:
        return translate(msg_in(context, message, **values))

    def word_n(singular: str, plural: str, n: int, /, **values: Value) -> str:
        return translate(msg_n(singular, plural, n, **values))

    def html(value: object) -> str:
        return escaped(translate(value) if isinstance(value, Text) else value)

    environment = _Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.html = html
    environment.globals.update(_=word, msg_in=word_in, msg_n=word_n, language=language)
    environment.filters.update(
        t=translate,
        number=write_number,
        signed=lambda number: ("−" if number < 0 else "+") + write_number(abs(number)),
        percent=percent,
        shortened=shortened,
    )
    return environment


def percent(chance: float) -> str:
    """Round for display, but never show a possible thing as 0% or an unsure one as 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


@cache
def environment(language: Language) -> Environment:
    return new_environment(ModuleLoader(Path(__file__).parent / "built" / "templates"), language)
