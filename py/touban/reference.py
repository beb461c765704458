"""A game's rules in short, with our rulings. The page and the docs are both made from this."""

from collections.abc import Iterator

from msgspec import Struct

from touban.text import Text, msg


class Ruling(Struct, frozen=True):
    """How Touban reads a gap or a contradiction in a rulebook, and why.

    `number` is a member of the game's `Ruled`. `reconstructed` marks a guess at text that is
    lost, and `setting` a reading that a table can change.
    """

    number: int
    reading: Text
    reason: Text
    reconstructed: bool = False
    setting: bool = False


class Entry:
    """One mechanic. `term` is the rulebook's word for it, if it has one."""

    def __init__(self, title: Text, term: str, statement: Text, *rulings: Ruling) -> None:
        self.title, self.term, self.statement, self.rulings = title, term, statement, rulings

    def texts(self) -> Iterator[Text | str]:
        """Yield all that a search of the rules should match."""
        yield from (self.title, self.term, self.statement)
        for ruling in self.rulings:
            yield from (f"R{ruling.number}", msg("Ruling {n}", n=ruling.number))
            yield from (ruling.reading, ruling.reason)


class Chapter:
    def __init__(self, title: Text, *entries: Entry) -> None:
        self.title, self.entries = title, entries


class Reference(Struct, frozen=True):
    """A game's whole reference. `words` are glossary terms that have no entry of their own."""

    title: Text
    preface: Text
    chapters: tuple[Chapter, ...]
    words: tuple[tuple[Text, str], ...] = ()

    @property
    def entries(self) -> list[Entry]:
        """List every chapter's entries, in order."""
        return [entry for chapter in self.chapters for entry in chapter.entries]

    @property
    def glossary(self) -> list[tuple[Text, str]]:
        """Pair each English name with the rulebook's term, in alphabetical order."""
        named = [(entry.title, entry.term) for entry in self.entries if entry.term]
        return sorted([*named, *self.words], key=lambda pair: str(pair[0]).casefold())
