"""The notices that the third-party code in the page must travel with."""

import os
from collections import defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sitebuild.files import BOOT
from sitebuild.runtime.fetch import runtime_packages
from sitebuild.runtime.vendor import PURE_PACKAGES


def notices(node_modules: Path) -> str:
    users: defaultdict[str, list[str]] = defaultdict(list)
    for name, text in (*_python_licences(), *_npm_licences(node_modules)):
        users[text.strip()].append(name)
    sections = [f"==== {', '.join(names)} ====\n\n{text}" for text, names in users.items()]
    return "\n\n".join([(BOOT / "notice.txt").read_text("utf-8"), *sections])


def _python_licences() -> Iterator[tuple[str, str]]:
    # Pyodide's copy of Python has no licence file. The host's is in or above its library.
    for folder in Path(os.__file__).parents[:2]:
        yield from (("Python", path.read_text("utf-8")) for path in folder.glob("LICENSE.txt"))
    for package in map(distribution, (*PURE_PACKAGES, "msgspec")):
        for path in package.files or ():
            if path.name.startswith(("LICENSE", "LICENCE")):
                yield f"{package.name} {package.version}", path.read_text("utf-8")


def _npm_licences(node_modules: Path) -> Iterator[tuple[str, str]]:
    for folder, entry in runtime_packages().items():
        name = f"{folder.rpartition('node_modules/')[2]} {entry['version']}"
        paths = sorted((node_modules.parent / folder).glob("[Ll][Ii][Cc][Ee][Nn]*"))
        texts = [path.read_text("utf-8") for path in paths]
        yield name, "\n".join(texts) or f"Licence: {entry['license']}"
