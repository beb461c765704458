"""Where the project's files are, and how several builds at once share them safely."""

import hashlib
import io
import os
import re
import subprocess
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
BOOT = ASSETS / "boot"
CACHE = Path(os.environ.get("TOUBAN_CACHE", ROOT / ".cache")).resolve()
PACKAGE = ROOT / "py" / "touban"
BUILT = PACKAGE / "built"
TEMPLATES = ROOT / "templates"
_LONGEST_REASON = 500


class BuildError(Exception):
    """A failure that one line explains."""


def digest(*parts: bytes | str) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8) + data)
    return hashed.hexdigest()[:32]


def edit(source: bytes, pattern: str, replacement: str) -> bytes:
    """Change third-party code, or fail if it is no longer as it was."""
    edited, count = re.subn(pattern.encode(), replacement.encode(), source, flags=re.DOTALL)
    if not count:
        raise BuildError(f"A pinned package changed: nothing matches {pattern}")
    return edited


def write(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that no reader sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    draft.write_bytes(data)
    draft.replace(path)


def files_in(folder: Path, pattern: str = "*") -> dict[str, Path]:
    """The visible files at any depth, by relative name, in a stable order."""
    found = {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob(pattern)
        if path.is_file() and not path.name.startswith(".") and "__pycache__" not in path.parts
    }
    return dict(sorted(found.items()))


def cached(kind: str, key: str, make: Callable[[], bytes]) -> Path:
    """The file of what `make` gives. `key` is a digest of all that it depends on."""
    path = CACHE / kind / key
    if not path.exists():
        write(path, make())
    return path


def archive(files: Mapping[str, bytes]) -> bytes:
    """A reproducible zip. It is not compressed, because the browser inflates faster than Python."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, data in sorted(files.items()):
            zipped.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def unarchive(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def run(purpose: str, *command: str | Path, feed: bytes = b"", folder: Path = ROOT) -> bytes:
    done = subprocess.run(command, input=feed, cwd=folder, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        # Node.js quotes the line that threw, which in minified code is the whole file.
        lines = [line for line in said if len(line) <= _LONGEST_REASON] or ["no reason given"]
        reason = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise BuildError(f"Could not {purpose}: {reason.strip()}")
    return done.stdout
