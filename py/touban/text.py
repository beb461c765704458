"""Messages as data, so that one log line or refusal can be read in any language later.

A message's key is its English, with `context§` before it and `¶plural` after it where it has
them. One that may be stored is known by its id in `message_ids.json`, which outlives rewording.
"""

import pkgutil
import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct, json

Language: TypeAlias = Literal["en", "zh-Hant", "zh-Hans"]
LANGUAGES: dict[Language, str] = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}

# Not str.format: a stored message comes from a file, and must not reach attributes.
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _read(name: str) -> bytes:
    return pkgutil.get_data("touban", name) or b""


KEYS = json.decode(_read("message_ids.json"), type=dict[str, str])
_IDS = dict(zip(KEYS.values(), KEYS, strict=True))


class Text(Struct, frozen=True, omit_defaults=True):
    """A message and its values. `id` is its stable id, or its key if it has none.

    A tuple value reads as a list.
    """

    id: str
    values: "tuple[tuple[str, int | str | Text | tuple[int | str | Text, ...]], ...]" = ()

    def __str__(self) -> str:
        return translator("en")(self)


Value: TypeAlias = int | str | Text | tuple[int | str | Text, ...]


def msg(message: str, /, **values: Value) -> Text:
    """Mark a message for translation. Strings among the values are never translated."""
    return Text(_IDS.get(message, message), tuple(values.items()))


def msg_in(context: str, message: str, /, **values: Value) -> Text:
    """Mark a message whose English has another meaning elsewhere."""
    key = message_key(message, context)
    return Text(_IDS.get(key, key), tuple(values.items()))


def msg_n(singular: str, plural: str, n: int, /, **values: Value) -> Text:
    """Mark a message that counts `{n}` things."""
    key = message_key(singular, plural=plural)
    return Text(_IDS.get(key, key), (("n", n), *values.items()))


def verbatim(text: str) -> Text:
    """Carry a user's own words where a message is expected."""
    return Text("{text}", (("text", text),))


def message_key(message: str, context: str = "", plural: str = "") -> str:
    """Join the parts of a message's key."""
    return (context and context + "§") + message + (plural and "¶" + plural)


def first_id(key: str) -> str:
    """Make the id of a message from the key that it first had."""
    words = re.findall("[a-z]+", key.lower())[:2]
    return "-".join([*words, f"{zlib.crc32(key.encode()) >> 8:06x}"])


def id_of(key: str) -> str:
    """Give a message's id from its key, as it is now or as it first was. An id stays as it is."""
    if key in KEYS:
        return key
    stable = _IDS.get(key) or first_id(key)
    return stable if stable in KEYS else key


def match_language(tags: Iterable[str]) -> Language | None:
    """Give the first of some language tags, such as `zh-TW`, that the page can show."""
    for tag in tags:
        primary, *rest = tag.strip().lower().replace("_", "-").split("-")
        if primary == "en":
            return "en"
        if primary == "zh":
            traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"}.intersection(rest)
            return "zh-Hant" if traditional else "zh-Hans"
    return None


class Translator:
    """Words messages in one language."""

    def __init__(self, language: Language, wordings: dict[str, str]) -> None:
        self.language = language
        self._wordings = wordings
        self._comma = ", " if language == "en" else "、"
        self._pieces = lru_cache(maxsize=1024)(self._split)

    def __call__(self, value: Value) -> str:
        if type(value) is Text:
            return self._word(value)
        if isinstance(value, tuple):
            return self._comma.join(map(self, value))
        return str(value)

    def _word(self, text: Text) -> str:
        if not text.values:
            return self._wording(text.id)
        values = dict(text.values)
        worded, rest = self._pieces(text.id, values.get("n") != 1)
        for name, words in rest:
            value = values.get(name, f"{{{name}}}")
            worded += (value if type(value) is str else self(value)) + words
        return worded

    def _wording(self, id: str) -> str:
        key = KEYS.get(id, id)
        return self._wordings.get(key) or key.rpartition("§")[2]

    def _split(self, id: str, plural: bool) -> tuple[str, list[tuple[str, str]]]:
        """Give a wording's first words, then each placeholder with the words after it."""
        wording = self._wording(id)
        first, *rest = _PLACEHOLDER.split(wording.split("¶")[plural and "¶" in wording])
        return first, list(zip(rest[::2], rest[1::2], strict=True))


@cache
def translator(language: Language) -> Translator:
    """Give the translator into a language."""
    if language == "en":
        return Translator(language, {})
    keys, wordings = (json.decode(_read(f"built/{each}.json")) for each in ("zh-keys", language))
    return Translator(language, dict(zip(keys, wordings, strict=True)))
