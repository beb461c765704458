"""Measure the shipped page and the package against their baselines, and print a table.

A section is a file here, bench_NAME.py, whose `measure(bench)` yields `Figure`s.
"""

import argparse
import os
import re
import sys
import tempfile
import traceback
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from sitebuild.files import ROOT
from sitebuild.generate import generate
from tests.bench.harness import Bench

SECTIONS = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
MANUAL = ROOT / "docs" / "performance.md"


def rows_of(section, bench):
    yield f"| **{section}** (rounds: {bench.rounds}, load: {os.getloadavg()[0]:.0f}) | | | | |"
    yield from map(str, import_module(f"tests.bench.bench_{section}").measure(bench))


def record(section, rows):
    """Put a section's rows in place of its old ones, or at the end of the table."""
    old_rows = rf"^\| \*\*{section}\*\*.*\n(?:\| (?!\*\*).*\n)*|\Z"
    manual = re.sub(
        old_rows, lambda _: "\n".join([*rows, ""]), MANUAL.read_text("utf-8"), count=1, flags=re.M
    )
    MANUAL.write_text(manual, "utf-8")


parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
parser.add_argument("--rounds", type=int, default=3, help="samples behind each median")
parser.add_argument("--record", action="store_true", help="update docs/performance.md")
options = parser.parse_args()
if unknown := set(options.sections) - set(SECTIONS):
    parser.error(f"no such section: {', '.join(unknown)}")

generate()
failed = []
with ExitStack() as resources:
    scratch = Path(resources.enter_context(tempfile.TemporaryDirectory()))
    bench = Bench(scratch, options.rounds, resources)
    print("| What | Touban | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for section in options.sections or SECTIONS:
        rows = []
        try:
            for row in rows_of(section, bench):
                print(row, flush=True)
                rows.append(row)
        except Exception:
            traceback.print_exc()
            failed.append(section)
        else:
            if options.record:
                record(section, rows)
sys.exit(f"These sections failed: {', '.join(failed)}" if failed else None)
