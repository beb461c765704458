"""Loads the modules and templates that clicks may need, before they are made."""

import pkgutil
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module

from msgspec import Struct, json

from touban.templating import environment
from touban.text import Language
from touban.ui.core.frame import GAMES, game_of
from touban.ui.core.routes import ROUTES, module_of, screen_class
from touban.ui.core.screen import Screen


class Uses(Struct, frozen=True, array_like=True):
    """What a module or template loads: `first` as it is loaded itself, `later` as it is used."""

    first: tuple[str, ...] = ()
    later: tuple[str, ...] = ()


def load_ahead(screen: Screen, language: Language) -> Iterator[None]:
    """Load one module or template at each step: the screen's own, then those of the others."""
    if (document := screen.document) and not document.stored:
        # Its first change would otherwise build the decoder that checks it.
        document.kind.read_value(json.encode(document.value))
    for name in in_order(_wanted(screen), _table()):
        if name.endswith(".html"):
            environment(language).get_template(name)
        else:
            import_module(name)
        yield


def _wanted(screen: Screen) -> Iterator[list[str]]:
    yield [type(screen).__module__, screen.template, "frame.html", *screen.imports_by_name]
    # People stay on a sheet or a table, and one game's players have no use for the other's screens.
    if screen.document:
        return
    for game in (*([screen.app.frame.game] if screen.app.frame.game else GAMES), ""):
        for path, route in ROUTES.items():
            if game_of(path.split("/")) == game:
                yield [module_of(route)]
                yield [screen_class(route).template]


def in_order(groups: Iterable[list[str]], table: Mapping[str, Uses]) -> Iterator[str]:
    """List all that each group leads to, the nearest first, each after what it would load."""
    waiting, seen = deque[str](), set()

    def with_needs(name: str) -> Iterator[str]:
        if name not in seen:
            seen.add(name)
            waiting.extend(table[name].later)
            for needed in table[name].first:
                yield from with_needs(needed)
            yield name

    for group in groups:
        waiting += group
        while waiting:
            yield from with_needs(waiting.popleft())


@cache
def _table() -> dict[str, Uses]:
    return json.decode(pkgutil.get_data("touban", "built/ahead.json") or b"", type=dict[str, Uses])
