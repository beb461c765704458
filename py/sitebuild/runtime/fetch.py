"""Fetch the pinned runtime with the ordinary package clients, once."""

import contextlib
import json
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sitebuild.files import CACHE, ROOT, BuildError, cached, digest, run

NODE_NEEDED = 20


def node_tool(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise BuildError(f"{name} is missing. Install Node.js {NODE_NEEDED} or later: nodejs.org")
    return found


def runtime_packages() -> dict[str, dict[str, Any]]:
    """The lock file's entries for what goes into the page, by folder."""
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    return {folder: entry for folder, entry in locked.items() if folder and not entry.get("dev")}


def node_modules() -> Path:
    """Kept apart from the checkout's own node_modules, which holds the tests' packages."""
    home = CACHE / "npm" / digest(json.dumps(runtime_packages()))
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            draft = Path(scratch, "draft")
            _install_runtime(draft)
            # A build that ran alongside may have been first, with the same files.
            with contextlib.suppress(OSError):
                draft.rename(home)
    return home / "node_modules"


def _install_runtime(folder: Path) -> None:
    found = run("start Node.js", node_tool("node"), "--version").decode().strip()
    if int(found[1:].split(".")[0]) < NODE_NEEDED:
        raise BuildError(f"Node.js {found} is too old. Install {NODE_NEEDED} or later: nodejs.org")
    folder.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(ROOT / name, folder)
    options = ("--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
    run("download PyScript and Pyodide", node_tool("npm"), "ci", *options, folder=folder)


def browser_wheel(name: str, pyodide: Path) -> Path:
    """The WebAssembly wheel of the version that the host, and so the tests, use."""
    target = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    wanted = (
        f"{name}=={version(name)}",
        f"--platform=pyemscripten_{target['abi_version']}_wasm32",
        f"--python-version={target['python']}",
    )

    def download() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
            run(f"download {name}", *pip, "--dest", folder, *wanted)
            return next(Path(folder).iterdir()).read_bytes()

    return cached("wheels", digest(*wanted), download)
