"""Whole d2 fights through `perform`, against the first release playing the same fights."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.harness import Figure

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "b4cbb96"
FIGHTS = 200


def released_package():
    """The first release's `py` folder, unpacked from Git into the cache once."""
    folder = ROOT / ".cache" / f"release-{FIRST_RELEASE}"
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "py"], cwd=ROOT)
        folder.parent.mkdir(exist_ok=True)
        unpacked = tempfile.mkdtemp(dir=folder.parent)
        subprocess.run(["tar", "-x", "-C", unpacked], input=archive, check=True)
        Path(unpacked).rename(folder)
    return folder / "py"


def measure(bench):
    outcomes = set()

    def player(package):
        def sample():
            command = [sys.executable, Path(__file__).with_name("d2_fights.py"), str(FIGHTS)]
            printed = subprocess.check_output(
                command, env=os.environ | {"PYTHONPATH": str(package)}
            )
            seconds, *outcome = printed.split()
            outcomes.add(tuple(outcome))
            return 1000 * float(seconds) / FIGHTS

        return sample

    ours, theirs = bench.medians(player(ROOT / "py"), player(released_package()))
    assert len(outcomes) == 1, "the two versions did not play the same fights"
    what = "A whole d2 fight of three against five, in CPython"
    yield Figure(what, ours, "ms", theirs, FIRST_RELEASE, "≤ 0.333")
