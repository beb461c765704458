"""A pack: the named macros of a character or an encounter, and the files that install them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from touban.errors import ToubanError
from touban.macros.card import Card
from touban.macros.platforms import PLATFORMS, write
from touban.macros.roll20 import macro_name
from touban.macros.safe import safe
from touban.macros.scripts import foundry_document, script
from touban.progress import Progress, mapped
from touban.text import Text, Translator, msg


class PackedRoll(Struct, frozen=True):
    """One roll as it stands now and, where answers could change it, as a reusable macro."""

    name: Text | str
    now: Card
    reusable: Card | None = None


class Group(Struct, frozen=True):
    """The entries of one character."""

    owner: Text | str
    entries: tuple[PackedRoll, ...]


class Macro(Struct, frozen=True):
    """A macro ready to save, or the reason why the platform cannot have it."""

    label: str
    name: str
    card: Card
    text: str = ""
    is_script: bool = False
    refusal: Text | None = None


class Packer:
    """Writes groups for one platform, giving each macro a name of its own."""

    def __init__(self, platform: str, translate: Translator, private: bool, reusable: bool) -> None:
        self._platform = platform
        self._translate = translate
        self._private = private
        self._reusable = reusable and PLATFORMS[platform].can_ask
        self._names: set[str] = set()

    def pack(self, group: Group) -> list[Macro]:
        """Write a macro, or a refusal, for each entry."""
        return [self._macro(group, entry) for entry in group.entries]

    def _macro(self, group: Group, entry: PackedRoll) -> Macro:
        label = self._translate(entry.name)
        name = self._unique_name(safe(f"{self._translate(group.owner)} · {label}"))
        card = entry.reusable if self._reusable and entry.reusable else entry.now
        try:
            text = write(card, self._platform, self._translate, self._private)
        except ToubanError as error:
            return Macro(label, name, card, refusal=error.reason)
        return Macro(label, name, card, text, bool(card.questions) and self._platform == "foundry")

    def _unique_name(self, words: str) -> str:
        """Make a macro's name from words, numbering it if the name is taken."""
        name = stem = macro_name(words) if self._platform == "roll20" else words
        copies = 1
        while name in self._names:
            copies += 1
            name = f"{stem}-{copies}"
        self._names.add(name)
        return name


def as_text(macros: Iterable[Macro], translate: Translator) -> str:
    """Write macros as one text file, each under its name."""
    return "\n".join(
        f"== {each.name} ==\n{translate(each.refusal or each.text)}\n" for each in macros
    )


def foundry_installer(title: str, macros: Sequence[Macro], translate: Translator) -> Progress[str]:
    """Write a file for Import Data: one macro that makes all the others.

    Import Data takes only one macro a file. Scripts are mostly alike, so a paragraph is held once.
    """
    places: dict[str, int] = {}

    def entry(macro: Macro) -> dict[str, object]:
        paragraphs = [places.setdefault(each, len(places)) for each in macro.text.split("\n\n")]
        return {
            "name": f"Touban · {macro.name}",
            "paragraphs": paragraphs,
            "isScript": macro.is_script,
        }

    data = {
        "macros": (yield from mapped(entry, [each for each in macros if not each.refusal])),
        "paragraphs": list(places),
        "installed": translate(msg("Macros installed: {count}", count="{count}")),
    }
    name = translate(msg("Install macros: {name}", name=safe(title)))
    return foundry_document(name, script("foundry_install", data, translate, False), is_script=True)
