"""The part of the page's address after `#`."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, quote, unquote, urlencode

from msgspec import Struct

# Where a save of each kind opens, given its id
OPENS_AT = {
    "d2_character": "#/d2/sheet/{}",
    "d2_encounter": "#/d2/table/{}",
    "d2_party": "#/d2/table/party/{}",
    "d2_settings": "#/d2/settings",
    "kq_character": "#/kq/sheet/{}",
    "kq_game": "#/kq/table/{}",
}


class Address(Struct, frozen=True):
    path: tuple[str, ...] = ()
    query: Mapping[str, str] = {}

    @classmethod
    def parse(cls, fragment: str) -> "Address":
        path, _, query = fragment.removeprefix("#").partition("?")
        given: dict[str, list[str]] = {}
        for name, value in parse_qsl(query, keep_blank_values=True):
            given.setdefault(name.strip().lower(), []).append(value)
        return cls(
            tuple(unquote(part) for part in path.split("/") if part),
            {name: _gathered(name, values) for name, values in given.items()},
        )

    def changed(self, **values: str | None) -> "Address":
        """The same place with other query values; None removes one."""
        merged = {**self.query, **values}
        return Address(self.path, {name: v for name, v in merged.items() if v is not None})

    def __str__(self) -> str:
        query = urlencode(self.query, safe=",", quote_via=quote)
        return "#/" + "/".join(map(quote, self.path)) + (f"?{query}" if query else "")


def _gathered(name: str, values: list[str]) -> str:
    """Repeats make a list, which a field for one value refuses. An added `lang` overrides."""
    return values[-1] if name == "lang" else ", ".join(filter(None, dict.fromkeys(values)))
