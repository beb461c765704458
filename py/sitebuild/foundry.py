"""The module for Foundry VTT: the one page, with a window and an adapter around it."""

import json

from sitebuild.files import ASSETS, archive, files_in, version

ID = "touban"


def module_files(page: bytes) -> dict[str, bytes]:
    """Lay out the module's files, with a zip of them."""
    manifest = json.dumps(_manifest(), ensure_ascii=False, indent=2).encode()
    scripts = files_in(ASSETS / "foundry", "*.js")
    module = {
        "module.json": manifest,
        "touban.html": page,
        **{name: path.read_bytes() for name, path in scripts.items()},
    }
    return module | {f"{ID}.zip": archive(module)}


def _manifest() -> dict[str, object]:
    return {
        "id": ID,
        "title": "Touban 骰伴",
        "description": "Sheets and GM tables for d2 and KQ, in any game system. "
        "d2 與 KQ 的角色卡與 GM 桌，適用於任何遊戲系統。",
        "version": version(),
        # No version is called verified until the module has been run in it.
        "compatibility": {"minimum": "13", "maximum": "14"},
        "esmodules": ["window.js"],
    }
