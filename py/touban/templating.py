"""The Jinja environment shared by screens and generated scripts."""

from functools import cache
from pathlib import Path

from jinja2 import BaseLoader, Environment, ModuleLoader, StrictUndefined

from touban.lettering import shortened
from touban.text import Language, Text, Value, msg, msg_in, msg_n, translator
from touban.typed import write_number


def new_environment(loader: BaseLoader, language: Language = "en") -> Environment:
    """The build compiles with these options, so they must be the ones that render."""
    translate = translator(language)

    def word(message: str, /, **values: Value) -> str:
        return translate(msg(message, **values))

    def word_in(context: str, message: str, /, **values: Value) -> str:
        return translate(msg_in(context, message, **values))

    def word_n(singular: str, plural: str, n: int, /, **values: Value) -> str:
        return translate(msg_n(singular, plural, n, **values))

    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: translate(value) if isinstance(value, Text) else value,
    )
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
