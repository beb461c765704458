"""The first release, as a baseline: unpacked from Git into the cache, and built there, once."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from sitebuild.files import CACHE, ROOT

FIRST_RELEASE = "b4cbb96"


def released_sources():
    folder = CACHE / "releases" / FIRST_RELEASE
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        folder.parent.mkdir(parents=True, exist_ok=True)
        unpacked = tempfile.mkdtemp(dir=folder.parent)
        subprocess.run(["tar", "-x", "-C", unpacked], input=archive, check=True)
        Path(unpacked).rename(folder)
    return folder


def released_page():
    folder = released_sources()
    page = folder / "dist" / "index.html"
    if not page.exists():
        own = {"PYTHONPATH": str(folder / "py"), "TOUBAN_CACHE": str(CACHE)}
        subprocess.check_output([sys.executable, "build.py"], cwd=folder, env=os.environ | own)
    return page
