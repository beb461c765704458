"""Copy the pictures that assets/emblems.toml names out of their npm set, as one SVG."""

import json
import tomllib
from pathlib import Path

from sitebuild.files import ASSETS, BuildError


def chosen() -> dict[str, str]:
    """Give the set's name for each emblem, by the name that templates use."""
    groups = tomllib.loads((ASSETS / "emblems.toml").read_text("utf-8"))
    return {f"{group}-{name}": icon for group, row in groups.items() for name, icon in row.items()}


def sprite(node_modules: Path) -> str:
    """Write a symbol for each emblem. Those that share a picture refer to the first."""
    icons = json.loads((node_modules / "@iconify-json/game-icons/icons.json").read_bytes())["icons"]
    first: dict[str, str] = {}
    symbols = []
    for name, icon in chosen().items():
        if icon not in icons:
            raise BuildError(f"assets/emblems.toml: game-icons has no picture called {icon}")
        drawn = first.setdefault(icon, name)
        body = icons[icon]["body"] if drawn == name else f'<use href="#emblem-{drawn}"/>'
        symbols.append(f'<symbol id="emblem-{name}" viewBox="0 0 512 512">{body}</symbol>')
    return f'<svg id="emblems" hidden>{"".join(symbols)}</svg>'
