"""The Jinja environment shared by screens and generated scripts."""

from collections.abc import Callable, Iterator, MutableMapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import BaseLoader, Environment, ModuleLoader, StrictUndefined
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, markup_join
from markupsafe import Markup, escape

from touban.lettering import shortened
from touban.text import Language, Text, Value, msg, msg_in, msg_n, translator
from touban.typed import write_number

_LONGEST_REMEMBERED = 200
_MOST_REMEMBERED = 4096


# `Markup()` itself runs Python to see whether it is given HTML, and takes five times as long.
markup: Callable[[str], Markup] = partial(str.__new__, Markup)


class _Environment(Environment):
    """Its own members are called by the code that `sitebuild/templates.py` writes."""

    html: Callable[[object], str]
    macros_of: Callable[[str], TemplateModule]
    markup = staticmethod(markup)
    no_caller = StrictUndefined(name="caller")

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share one dict, as every include would copy Jinja's own chain of them key by key."""
        return super().make_globals(d) if d else self.globals

    def include(self, name: str, context: Context, names: dict[str, Any]) -> Iterator[str]:
        template = self.get_template(name)
        return template.root_render_func(template.new_context(context.get_all(), True, names))

    def joined(self, parts: tuple[object, ...]) -> str:
        return markup_join(parts) if Markup in map(type, parts) else "".join(map(str, parts))


@cache
def html_writer(language: Language) -> Callable[[Any], str]:
    """Give the function that writes a value as HTML, and a message in this language."""
    translate = translator(language)
    # The page's `escape` is slow, and a screen repeats its words.
    known: dict[Value, str] = {}

    def html(value: Any) -> str:
        kind = type(value)
        if kind is Markup:
            return value  # type: ignore[no-any-return]
        if kind is not str and kind is not int and kind is not Text:
            return escape(value)
        try:
            return known[value]
        except KeyError:
            written = str(escape(translate(value)))
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        if len(written) < _LONGEST_REMEMBERED:
            known[value] = written
        return written

    return html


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

    environment = _Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.html = html_writer(language)
    environment.macros_of = cache(lambda name: environment.get_template(name).module)
    environment.globals.update(_=word, msg_in=word_in, msg_n=word_n, language=language)
    # For a macro whose HTML depends on its arguments alone
    environment.globals["remembered"] = lru_cache(maxsize=256, typed=True)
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
