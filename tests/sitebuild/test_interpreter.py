"""The cut-down interpreter, as Node.js reads it. The browser tests run it."""

import json
import subprocess

import pytest

from sitebuild.files import BuildError
from sitebuild.runtime import fetch, interpreter, vendor

LIST = """const [stock, lean, extension] = process.argv.slice(1).map(
    (path) => new WebAssembly.Module(require("fs").readFileSync(path)));
const { imports, exports } = WebAssembly.Module;
const lists = [exports(stock), exports(lean), imports(extension)];
console.log(JSON.stringify(lists.map((list) => list.map(({ name }) => name))))"""


def test_it_is_valid_and_still_exports_all_that_msgspec_calls(tmp_path):
    """A missing function would be noticed only when msgspec came to call it."""
    node_modules = fetch.node_modules()
    (extension,) = (data for name, data in vendor.libraries(node_modules).items() if ".so" in name)
    (tmp_path / "lean").write_bytes(interpreter.lean(node_modules, extension)[1])
    (tmp_path / "extension").write_bytes(extension)
    paths = (node_modules / interpreter.MODULE, tmp_path / "lean", tmp_path / "extension")
    stock, lean, called = map(
        set, json.loads(subprocess.check_output(["node", "-e", LIST, *paths]))
    )
    assert "PyLong_FromLong" in called & stock <= lean
    assert len(lean) < len(stock) / 10


def test_an_instruction_that_it_does_not_know_fails_the_build():
    no_locals, call_7, tail_call = b"\0", b"\x10\x07", b"\x12\x07"
    assert list(interpreter._calls(no_locals + b"\x41\x10" + call_7 + b"\x0b")) == [(3, 5, 7)]
    with pytest.raises(BuildError, match="0x12"):
        list(interpreter._calls(no_locals + tail_call + b"\x0b"))
