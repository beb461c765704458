"""Writes a game's rules reference as a docs page: `python -m sitebuild.rules_docs d2`."""

import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from touban.reference import Entry, Reference

DOCS = Path(__file__).parents[2] / "docs"


def docs_page(game: str) -> Path:
    return DOCS / f"{game}-rules.md"


def markdown(game: str) -> str:
    reference: Reference = import_module(f"touban.ui.{game}.rules").RulesScreen.reference
    blocks = [
        f"# {reference.title}",
        f"<!-- Written by `python -m sitebuild.rules_docs {game}`. Edit the source, not this. -->",
        str(reference.preface),
    ]
    for chapter in reference.chapters:
        blocks.append(f"## {chapter.title}")
        blocks += (block for entry in chapter.entries for block in _entry(entry))
    rows = "".join(f"\n| {name} | {term} |" for name, term in reference.glossary)
    return "\n\n".join([*blocks, "## Glossary", f"| English | Rulebook |\n|---|---|{rows}"]) + "\n"


def _entry(entry: Entry) -> Iterator[str]:
    yield f"### {entry.title}" + (f" ({entry.term})" if entry.term else "")
    yield str(entry.statement)
    for ruling in entry.rulings:
        marks = ", reconstructed" * ruling.reconstructed + ", a table setting" * ruling.setting
        yield f"> **R{ruling.number}{marks}.** {ruling.reading} *{ruling.reason}*"


if __name__ == "__main__":
    docs_page(sys.argv[1]).write_text(markdown(sys.argv[1]), encoding="utf-8")
