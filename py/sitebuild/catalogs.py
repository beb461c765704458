"""Merge the .po files of a language, and derive Simplified Chinese from Traditional."""

import re
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser
from msgspec import json
from opencc import OpenCC

from sitebuild.files import BuildError, files_in
from touban.text import message_key


class Key(NamedTuple):
    id: str
    context: str = ""
    plural: str = ""


class Entry(NamedTuple):
    key: Key
    wording: str
    path: Path
    line: int


class _EveryMessage(Catalog):
    """Babel's own catalog folds repeated messages together, which would hide a clash."""

    def __init__(self) -> None:
        super().__init__(locale="zh")
        self.listed: list[Message] = []

    def __setitem__(self, id: object, message: Message) -> None:
        self.listed.append(message)


def read_entries(folder: Path) -> list[Entry]:
    return [entry for path in files_in(folder, "*.po").values() for entry in _read_file(path)]


def _read_file(path: Path) -> Iterable[Entry]:
    catalog = _EveryMessage()
    try:
        PoFileParser(catalog, abort_invalid=True).parse(path.read_text("utf-8").splitlines())
    except PoFileError as error:
        raise BuildError(f"{path}: {error}") from error
    for message in catalog.listed:
        singular, plural = (message.id, "") if isinstance(message.id, str) else message.id
        wording = message.string or ""
        wording = wording if isinstance(wording, str) else wording[0]
        if singular and wording:
            key = Key(singular, message.context or "", plural)
            yield Entry(key, wording, path, message.lineno or 0)


def simplifier(vocabulary_file: Path) -> Callable[[str], str]:
    """OpenCC converts the characters. Its own word list would make game terms computer jargon."""
    vocabulary: dict[str, str] = tomllib.loads(vocabulary_file.read_text("utf-8"))
    words = re.compile("|".join(map(re.escape, sorted(vocabulary, key=len, reverse=True))))
    characters = OpenCC("tw2s")
    return lambda text: characters.convert(words.sub(lambda word: vocabulary[word[0]], text))


def compile_catalogs(locales: Path) -> dict[str, bytes]:
    """Give the message keys, which the page then holds only once, and each language's wordings
    in their order, as JSON."""
    traditional = {entry.key: entry.wording for entry in read_entries(locales / "zh_Hant")}
    simplify = simplifier(locales / "zh_Hans" / "vocabulary.toml")
    simplified = {key: simplify(wording) for key, wording in traditional.items()}
    simplified |= {entry.key: entry.wording for entry in read_entries(locales / "zh_Hans")}
    return {
        "zh-keys": json.encode([message_key(*key) for key in simplified]),
        "zh-Hant": json.encode([traditional.get(key, "") for key in simplified]),
        "zh-Hans": json.encode(list(simplified.values())),
        "zh-characters": json.encode(_character_pairs()),
    }


def _character_pairs() -> list[str]:
    """Give the Traditional characters in common use that simplify, and what each becomes."""
    ideographs = map(chr, range(0x4E00, 0xA000))
    traditional = [each for each in ideographs if each.encode("big5hkscs", "ignore")]
    simplified = OpenCC("tw2s").convert(" ".join(traditional)).split()
    pairs = zip(traditional, simplified, strict=True)
    changed = (pair for pair in pairs if pair[0] != pair[1] and pair[1].encode("gb2312", "ignore"))
    return ["".join(each) for each in zip(*changed, strict=True)]
