"""The files that make the page a hosted app, a Roll20 extension or a Foundry module."""

import json
import re
import tomllib
from collections.abc import Mapping

from resvg_py import svg_to_bytes

from sitebuild import page
from sitebuild.files import ASSETS, BOOT, ROOT, archive, files_in

_NAME = "Touban 骰伴"
_VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
_EDITOR = [f"https://app.roll20.net/editor{ending}" for ending in ("", "?*", "/", "/?*")]
_BARE_IMPORT = re.compile(rb'(from ?|import ?\(?)"(?=pyscript/|pyodide/|idiomorph\.js)')


def hosted_files() -> dict[str, bytes]:
    """Make the files beside a hosted page that let a phone install it and open it offline."""
    icons = {size: f"icon-{size}.png" for size in (192, 512)}
    manifest = {
        "name": _NAME,
        "short_name": "Touban",
        "start_url": "./",
        "display": "standalone",
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png"}
            for size, name in icons.items()
        ],
    }
    worker = (BOOT / "offline.js").read_bytes()
    return {"manifest.webmanifest": _json(manifest), "offline.js": worker, **_drawn(icons)}


def extension_files(files: Mapping[str, bytes], licences: str) -> dict[str, bytes]:
    """Lay out Touban as a side panel for Chrome and Edge, with the adapter for Roll20.

    An extension may run no inline script and none from a blob, so the page's files lie beside it.
    """
    icons = {size: f"icon-{size}.png" for size in (16, 32, 48, 128)}
    manifest = {
        "manifest_version": 3,
        "name": _NAME,
        "description": "d2 and KQ sheets and GM tables beside Roll20. 在 Roll20 旁使用 d2 與 KQ。",
        "version": _VERSION,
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
    return {
        # An import map would be an inline script.
        **{
            name: _BARE_IMPORT.sub(rb'\1"/', data) if name.endswith(".js") else data
            for name, data in files.items()
        },
        **_adapter("extension"),
        **_drawn(icons),
        "boot.js": page.boot_script().encode(),
        "index.html": page.render_unpacked(("panel.js", "boot.js"), licences),
        "manifest.json": _json(manifest),
    }


def module_files(html: bytes) -> dict[str, bytes]:
    """Lay out the one page as a Foundry module, with a window, an adapter and a zip of it all."""
    manifest = {
        "id": "touban",
        "title": _NAME,
        "description": "Sheets and GM tables for d2 and KQ, in any game system. "
        "d2 與 KQ 的角色卡與 GM 桌，適用於任何遊戲系統。",
        "version": _VERSION,
        # No version is called verified until the module has been run in it.
        "compatibility": {"minimum": "13", "maximum": "14"},
        "esmodules": ["window.js"],
    }
    module = {"module.json": _json(manifest), "touban.html": html, **_adapter("foundry")}
    return module | {"touban.zip": archive(module)}


def _adapter(folder: str) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files_in(ASSETS / folder, "*.js").items()}


def _drawn(icons: Mapping[int, str]) -> dict[str, bytes]:
    drawing = (BOOT / "icon.svg").read_text("utf-8")
    return {name: svg_to_bytes(drawing, width=size, height=size) for size, name in icons.items()}


def _json(manifest: object) -> bytes:
    return json.dumps(manifest, ensure_ascii=False, indent=2).encode()
