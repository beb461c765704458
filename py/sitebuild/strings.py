"""`python -m sitebuild.strings [PATHS]`: print, in .po form, the messages still to translate.

Faults are printed as .po comments. PATHS (sources, folders or .po files) narrow the report.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Set
from pathlib import Path
from typing import NamedTuple

from babel.messages.pofile import escape
from jinja2 import TemplateSyntaxError

from sitebuild.catalogs import Entry, Key, read_entries
from sitebuild.extract import Use, uses_in
from sitebuild.files import ASSETS, PACKAGE, TEMPLATES, files_in
from sitebuild.message_ids import stored_keys

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Finding(NamedTuple):
    path: Path
    report: str


def project_findings() -> list[Finding]:
    # templating.py only passes on the messages that templates give it.
    code = [
        path
        for name, path in files_in(PACKAGE, "*.py").items()
        if name != "templating.py" and not name.startswith("built/")
    ]
    return list(findings([*code, *files_in(TEMPLATES).values()], ASSETS / "locales", stored_keys()))


def findings(
    sources: Iterable[Path], locales: Path, stored: Set[Key] = frozenset()
) -> Iterator[Finding]:
    """Check sources against catalogs. `stored` messages need a translation, in use or not."""
    uses: list[Use] = []
    for path in sources:
        try:
            uses += uses_in(path)
        except (SyntaxError, TemplateSyntaxError) as error:
            yield _fault(path, error.lineno or 0, "cannot be parsed")
    traditional = read_entries(locales / "zh_Hant")
    yield from _check_uses(uses, {entry.key for entry in traditional})
    for key in sorted(stored - {entry.key for entry in traditional}):
        yield Finding(locales, _blank_entry(key))
    for entries in (traditional, read_entries(locales / "zh_Hans")):
        yield from _check_entries(entries, {*stored, *(use.key for use in uses)})


def _check_uses(uses: list[Use], translated: set[Key]) -> Iterator[Finding]:
    for key, values, path, line in uses:
        if key is None:
            yield _fault(path, line, "the message is not a literal, so it cannot be translated")
            continue
        if values is not None and (unfilled := _placeholders(key.id + key.plural) - values):
            yield _fault(path, line, f"{key.id!r} is given no value for {sorted(unfilled)}")
        if key not in translated:
            yield Finding(path, _blank_entry(key))


def _check_entries(entries: list[Entry], used: set[Key | None]) -> Iterator[Finding]:
    first: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        key, wording, path, line = entry
        other = first.setdefault((key.context, key.id), entry)
        if (other.key, other.wording) != (key, wording):
            for here, there in ((entry, other), (other, entry)):
                clash = f"{key.id!r} is {here.wording} here, {there.wording} in {there.path.name}"
                yield _fault(here.path, here.line, f"clash: {clash}")
        if _placeholders(wording) != _placeholders(key.plural or key.id):
            yield _fault(path, line, f"the placeholders differ from those of {key.id!r}")
        if key not in used:
            yield _fault(path, line, f"unused: {key.id!r}")


def _placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


def _fault(path: Path, line: int, problem: str) -> Finding:
    return Finding(path, f"# {os.path.relpath(path)}:{line}: {problem}")


def _blank_entry(key: Key) -> str:
    fields = {"msgctxt": key.context, "msgid": key.id, "msgid_plural": key.plural}
    lines = [f"{name} {escape(text)}" for name, text in fields.items() if text]
    return "\n".join([*lines, 'msgstr[0] ""' if key.plural else 'msgstr ""', ""])


def report(found: Iterable[Finding], within: Iterable[Path] = ()) -> str:
    folders = [path.resolve() for path in within]
    kept = (each for each in found if not folders or any(map(each.path.is_relative_to, folders)))
    return "\n".join(dict.fromkeys(each.report for each in kept))


if __name__ == "__main__":
    text = report(project_findings(), map(Path, sys.argv[1:]))
    print(text or "# Every message is translated.")
    sys.exit(bool(text))
