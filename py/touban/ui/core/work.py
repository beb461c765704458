"""Work in progress: what a user has begun on a screen, kept across a reload and Back."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from msgspec import MsgspecError, Raw, json

from touban.ui.core.host import Host
from touban.ui.core.screen import KEPT, Part, Screen


class Work:
    """Restores the `Kept` attributes of a screen's parts, and remembers them from then on.

    They belong to one revision of the screen's save, and are dropped if it changed elsewhere.
    """

    def __init__(self, screen: Screen, host: Host, key: str) -> None:
        self._screen, self._host, self._key = screen, host, key
        self._attributes = {
            f"{path}{name}": (part, name, shape)
            for path, part in _parts(screen, "", set())
            for name, shape in _kept(type(part)).items()
        }
        self._remembered = host.recall(key)
        if self._remembered:
            # What another version of the page left may no longer fit.
            with suppress(MsgspecError):
                self._restore(self._remembered)

    def keep(self) -> None:
        values = {path: getattr(part, name) for path, (part, name, _) in self._attributes.items()}
        if values:
            # Half an emoji cannot be encoded, and the field's own check reports it.
            with suppress(UnicodeEncodeError):
                text = json.encode((self._revision(), values)).decode()
                if text != self._remembered:
                    self._remembered = text
                    self._host.remember(self._key, text)

    def _restore(self, text: str) -> None:
        revision, values = json.decode(text, type=tuple[int, dict[str, Raw]])
        if revision == self._revision():
            restored = [
                (part, name, json.decode(values[path], type=shape))
                for path, (part, name, shape) in self._attributes.items()
                if path in values
            ]
            for part, name, value in restored:
                setattr(part, name, value)

    def _revision(self) -> int:
        return self._screen.document.revision if self._screen.document else 0


def _parts(part: Part, path: str, seen: set[Part]) -> Iterator[tuple[str, Part]]:
    seen.add(part)
    yield path, part
    for name, inner in vars(part).items():
        if isinstance(inner, Part) and inner not in seen:
            yield from _parts(inner, f"{path}{name}.", seen)


def _kept(kind: type) -> dict[str, Any]:
    return {
        name: get_args(annotation)[0]
        for base in kind.__mro__
        for name, annotation in getattr(base, "__annotations__", {}).items()
        if KEPT in get_args(annotation)
    }
