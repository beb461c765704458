import pytest

from sitebuild.files import BuildError, run
from sitebuild.runtime.fetch import node_tool


def test_a_failed_tool_is_explained_in_one_short_line():
    minified = "var errors = 0;" * 100 + "throw new Error('no room')"
    with pytest.raises(BuildError, match=r"^Could not compile: Error: no room$"):
        run("compile", node_tool("node"), "-e", minified)
