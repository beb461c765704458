import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import touban
from touban import d2

ROOT = Path(__file__).parents[1]


def test_the_documented_examples_run():
    page = str(ROOT / "docs" / "api.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_every_listed_name_is_there_and_no_other():
    assert [getattr(touban, name).__name__ for name in touban.__all__] == touban.__all__
    assert not hasattr(touban, "Die")


def test_the_import_alone_loads_no_rules():
    program = "import sys, touban; print([name for name in sys.modules if 'touban.' in name])"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "py", text=True)
    assert printed.strip() == "[]"


@pytest.mark.parametrize(
    ("dice", "platform", "field"),
    [
        (touban.Dice(-1), "roll20", "count"),
        (touban.Dice(3, advantage=4), "roll20", "advantage"),
        (touban.Dice(3), "discord", "platform"),
    ],
)
def test_a_macro_that_cannot_be_made_names_the_cause(dice, platform, field):
    with pytest.raises(touban.ToubanError, match=field):
        touban.macro(dice, platform)


def test_each_name_that_d2_offers_is_there():
    assert [getattr(d2, name).__name__ for name in d2.__all__] == d2.__all__
