"""Whole d2 fights through `perform`, against the first release playing the same fights."""

import os
import subprocess
import sys
from pathlib import Path

from sitebuild.files import ROOT
from tests.bench.harness import Figure
from tests.bench.release import FIRST_RELEASE, released_sources

FIGHTS = 200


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

    ours, theirs = bench.medians(player(ROOT / "py"), player(released_sources() / "py"))
    assert len(outcomes) == 1, "the two versions did not play the same fights"
    what = "A whole d2 fight of three against five, in CPython"
    yield Figure(what, ours, "ms", theirs, FIRST_RELEASE, "≤ 0.333")
