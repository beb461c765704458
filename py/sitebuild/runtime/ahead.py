"""The table from which the page loads, while it is idle, what a click may come to need."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import json

from sitebuild.files import files_in
from sitebuild.runtime.bytecode import Compiled
from sitebuild.runtime.trim import module_name
from sitebuild.runtime.vendor import LATE_PACKAGES
from touban.ui.core.ahead import Uses

AHEAD = "touban/built/ahead.json"
# A template's name, or the folder in front of a name that is worked out as it is drawn.
_NAMED = re.compile(r'\{%-? *(?:include|from|import|extends) "([^"]+)"')


def ahead_table(app: Mapping[str, Compiled], templates: Path) -> bytes:
    """List what each module and template uses, as JSON."""
    return json.encode(_modules(app) | _templates(templates))


def _modules(app: Mapping[str, Compiled]) -> dict[str, Uses]:
    modules = {module_name(path): each for path, each in app.items() if "/built/" not in path}
    # A late package takes too long for one slice, and so does whatever imports it.
    imported = (name for each in modules.values() for name in each.imports)
    slow = {name for name in imported if name.partition(".")[0] in LATE_PACKAGES}
    while more := {name for name, each in modules.items() if slow & set(each.imports)} - slow:
        slow |= more

    def quick(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(name for name in names if name in modules and name not in slow)

    return {
        name: Uses(quick(modules[name].imports), quick(modules[name].late_imports))
        for name in quick(modules)
    }


def _templates(folder: Path) -> dict[str, Uses]:
    paths = files_in(folder, "*.html")

    def named_in(path: Path) -> tuple[str, ...]:
        named = _NAMED.findall(path.read_text("utf-8"))
        return tuple(
            name for name in paths if name in named or name[: name.rfind("/") + 1] in named
        )

    return {name: Uses(later=named_in(path)) for name, path in paths.items()}
