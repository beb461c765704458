"""Compile Python for the browser, with Pyodide under Node. Each file is compiled once."""

import json
from collections.abc import Mapping
from pathlib import Path

import msgspec

from sitebuild.files import CACHE, BuildError, digest, run, write
from sitebuild.runtime.fetch import node_tool

_SCRIPT = Path(__file__).with_name("compiler.mjs")


class Compiled(msgspec.Struct, frozen=True):
    pyc: bytes = b""
    imports: tuple[str, ...] = ()
    late_imports: tuple[str, ...] = ()
    error: str = ""


def _options(name: str, source: bytes) -> tuple[int, bool]:
    """Give a file's level of optimisation, and whether to take out its annotations."""
    if name.startswith("touban/"):
        return 0, True
    # Taking them out is slow, and most of the standard library has none.
    return 2, b") -> " in source


def compile_sources(
    sources: Mapping[str, bytes], pyodide: Path, stdlib: Path
) -> dict[str, Compiled]:
    """Compile each .py file. `stdlib` is the zip that the compiler itself starts from."""
    compiler = digest(
        *map(Path.read_bytes, (pyodide / "package.json", _SCRIPT, _SCRIPT.with_suffix(".py")))
    )
    places = {
        name: CACHE / "bytecode" / digest(compiler, name, source, str(_options(name, source)))
        for name, source in sources.items()
        if name.endswith(".py")
    }
    if missing := [name for name, place in places.items() if not place.exists()]:
        jobs = json.dumps(
            [(name, sources[name].decode(), *_options(name, sources[name])) for name in missing]
        )
        answer = run("compile", node_tool("node"), _SCRIPT, pyodide, stdlib, feed=jobs.encode())
        results = msgspec.json.decode(answer, type=list[Compiled])
        for name, result in zip(missing, results, strict=True):
            write(places[name], msgspec.msgpack.encode(result))
    compiled = {
        name: msgspec.msgpack.decode(place.read_bytes(), type=Compiled)
        for name, place in places.items()
    }
    if errors := [each.error for each in compiled.values() if each.error]:
        raise BuildError(errors[0])
    return compiled


def pyc_files(compiled: Mapping[str, Compiled]) -> dict[str, bytes]:
    return {name + "c": each.pyc for name, each in compiled.items()}
