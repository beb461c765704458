"""The extension for Chrome and Edge: Touban in the side panel, with an adapter for Roll20.

An extension may run no inline script and none from a blob, so the page's files lie beside it.
"""

import json
import re
from collections.abc import Mapping

from resvg_py import svg_to_bytes

from sitebuild import page
from sitebuild.files import ASSETS, BOOT, files_in, version

_EDITOR = [f"https://app.roll20.net/editor{ending}" for ending in ("", "?*", "/", "/?*")]
_BARE_IMPORT = re.compile(rb'(from ?|import ?\(?)"(?=pyscript/|pyodide/|idiomorph\.js)')


def extension_files(files: Mapping[str, bytes], licences: str) -> dict[str, bytes]:
    """Lay out the files that the one page would hold as an unpacked extension."""
    drawing = (BOOT / "icon.svg").read_text("utf-8")
    icons = {size: f"icon-{size}.png" for size in (16, 32, 48, 128)}
    adapter = files_in(ASSETS / "extension", "*.js")
    return {
        # An import map would be an inline script.
        **{
            name: _BARE_IMPORT.sub(rb'\1"/', data) if name.endswith(".js") else data
            for name, data in files.items()
        },
        **{name: path.read_bytes() for name, path in adapter.items()},
        **{name: svg_to_bytes(drawing, width=size, height=size) for size, name in icons.items()},
        "boot.js": page.boot_script().encode(),
        "index.html": page.render_unpacked(("panel.js", "boot.js"), licences),
        "manifest.json": json.dumps(_manifest(icons), ensure_ascii=False, indent=2).encode(),
    }


def _manifest(icons: Mapping[int, str]) -> dict[str, object]:
    return {
        "manifest_version": 3,
        "name": "Touban 骰伴",
        "description": "d2 and KQ sheets and GM tables beside Roll20. 在 Roll20 旁使用 d2 與 KQ。",
        "version": version(),
        "minimum_chrome_version": "116",
        "icons": icons,
        "action": {},
        "side_panel": {"default_path": "index.html"},
        "background": {"service_worker": "opener.js"},
        "permissions": ["sidePanel", "unlimitedStorage"],
        "content_scripts": [
            {"matches": _EDITOR, "js": ["roll20.js"], "world": "MAIN", "run_at": "document_start"},
            {"matches": _EDITOR, "js": ["courier.js"], "run_at": "document_start"},
        ],
        "content_security_policy": {"extension_pages": "script-src 'self' 'wasm-unsafe-eval'"},
    }
