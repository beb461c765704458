"""Lists of names and stacks of items as people type them: `Sword, Bread ×2`."""

import re
from collections.abc import Iterable, Mapping

from touban.errors import FieldError
from touban.kq.effects import MAX_AMOUNT, MAX_NAME
from touban.kq.examples import example_items
from touban.text import LANGUAGES, Text, Translator, msg, translator
from touban.typed import excerpt, fold

_SEPARATORS = ",，、;；/／|\n"
_ENTRY = re.compile(rf"[^\S\n]*+(?:“((?:[^”]|””)*+)”(?![^{_SEPARATORS}])|([^{_SEPARATORS}]+))")
_NOTHING = ("", "-", "—", "none", "無", "无")
_COUNTED = (
    re.compile(r"(?P<name>.+?) ?[x×*] ?(?P<count>[0-9]{1,9})"),
    re.compile(r"(?P<count>[0-9]{1,9}) ?[x×*]? ?(?P<name>.+)"),
)


def read_names(text: str, field: Text) -> tuple[str, ...]:
    """Split a list of names. One that holds a separator stands in curly quotation marks."""
    names = tuple(
        quoted.replace("””", "”") or plain.strip()
        for quoted, plain in _ENTRY.findall(text)
        if quoted or fold(plain) not in _NOTHING
    )
    for name in names:
        if len(name) > MAX_NAME:
            raise FieldError(field, msg("“{name}” is too long for a name.", name=excerpt(name)))
    return names


def write_names(names: Iterable[str], word: Translator) -> str:
    """Write a list of names, quoting any that would not be read back as one name."""

    def safe(name: str) -> str:
        plain = fold(name) not in _NOTHING and set(name).isdisjoint(f"{_SEPARATORS}“")
        return name if plain else "“{}”".format(name.replace("”", "””"))

    return word(tuple(map(safe, names)))


def item_names(names: Iterable[str]) -> dict[str, str]:
    """Index items by name. The examples are found by their names in any language."""
    index = {fold(name): name for name in names}
    for alike in zip(
        *(example_items(translator(each)).values() for each in LANGUAGES), strict=True
    ):
        spellings = [fold(item.name) for item in alike]
        if name := next(filter(None, map(index.get, spellings)), None):
            index = dict.fromkeys(spellings, name) | index
    return index


def read_stack(entry: str, known: Mapping[str, str], field: Text) -> tuple[str, int | None]:
    """Read an item's name with any count, as in `Bread ×2`. One not `known` stays as written."""
    if fold(entry) in known:
        return known[fold(entry)], None
    for pattern in _COUNTED:
        found = pattern.fullmatch(fold(entry))
        if found and (found["name"] in known or pattern is _COUNTED[0]):
            if not 0 < int(found["count"]) <= MAX_AMOUNT:
                raise FieldError(field, msg("a stack holds 1 to {n}", n=MAX_AMOUNT))
            written = re.sub(r"\s*[xXｘ×*＊]\s*\d+$", "", entry)
            return known.get(found["name"], written), int(found["count"])
    return entry, None


def no_such_item(name: str) -> Text:
    """Word the refusal of an unknown item."""
    return msg("“{name}” is not one of this game’s items", name=excerpt(name))
