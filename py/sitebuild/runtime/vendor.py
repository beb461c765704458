"""The third-party code that goes into the page, and the edits that the build makes to it."""

import json
import re
from collections.abc import Iterable
from fnmatch import filter as matching
from importlib.resources import files
from pathlib import Path

from sitebuild.files import BOOT, BuildError, edit, files_in, unarchive
from sitebuild.runtime.fetch import browser_wheel

# Few visits need these, so they stay compressed until they are imported.
LATE_PACKAGES = ("openpyxl", "et_xmlfile")
PURE_PACKAGES = ("jinja2", "markupsafe", *LATE_PACKAGES)

# An edit is a file, a pattern in it and what replaces that.
_CORE = "pyscript/core-*.js"
_LINKER = "pyodide/pyodide.asm.mjs"
_SCRIPT_EDITS = (
    # A blob: module has no folder for a relative import to start from.
    ("pyscript/core*.js", r'(from|import\()"\./', r'\1"pyscript/'),
    # PyScript opens IndexedDB for packages and mounted folders, and hangs if site data is blocked.
    (_CORE, r"new \w+\(`\$\{\w+\}@\$\{\w+\}`\)", "{sync(){},clear(){},close(){}}"),
    (_CORE, r'("@pyscript\.fs",\w+="[^"]+",\w+=)new \w+\(\w+\)', r"\1null"),
    # Its channel to workers, of which there are none, throws in Firefox if site data is blocked.
    (_CORE, r'new BroadcastChannel\("[\w-]+"\)(?=;\w+\.onmessage=async)', "{}"),
    # Its Python package is shipped as bytecode, not written out, compiled and run at each start.
    (_CORE, r'\{pyscript:\{"__init__\.py":.*?"\}\}(?=\),\w+\.push)', "{}"),
    (_CORE, '"import pyscript as _pyscript"', '"_pyscript = None"'),
    # It searches all that is ever drawn for scripts and handlers, of which screens have none.
    (_CORE, r"\w+,\{childList:!0,subtree:!0,attributes:!0\}", "document.body,{childList:!0}"),
    # It loads the editor, terminal and game plugins even when they are switched off.
    (_CORE, r'\{codemirror:\(\)=>.{0,500}?py-terminal-[\w-]+\.js"\)\}', "{}"),
    # The boot script starts compiling the interpreter long before Pyodide asks for it.
    ("pyodide/pyodide.mjs", r'\w+\(\w+\+"pyodide\.asm\.wasm"\)', "{response:true}"),
    ("pyodide/pyodide.mjs", r"WebAssembly\.instantiateStreaming\(\w+,", "boot.instantiate("),
    # Emscripten gives every function an address at start, though it can do so when asked.
    (_LINKER, r"updateGOT\(origExports\);(?=LDSO\.init)", ""),
    # Each of WebGL's 274 functions would get its address from a module compiled for it alone.
    (
        _LINKER,
        r"entry\.value==-1(?=\)\{var value=resolve)",
        r"\g<0>&&!/^emscripten_gl/.test(symName)",
    ),
    ("idiomorph.js", r"\Z", "\nexport { Idiomorph };"),
)
_JINJAS_COMPILER = r"from \.(bccache|compiler|lexer|parser) import [^\n]*"
_PYTHON_EDITS = (
    # Pyodide's event loop is set up when asyncio is first used, not at start (sitecustomize.py).
    ("asyncio/__init__.py", r"\Z", "\nimport pyodide.webloop\n"),
    ("pyodide/__init__.py", r"from \.webloop .*", ""),
    ("pyodide/webloop.py", r"\Z", "\n_initialize_event_loop()\n"),
    # The page installs no package, so Pyodide needs only the folders that its installer names.
    ("pyodide/_package_loader.py", r"import re\n.*?(?=from path)", "import sys\n"),
    ("pyodide/_package_loader.py", r"from tempfile .*?(?=SITE_PACKAGES =)", ""),
    ("pyodide/_package_loader.py", r"TARGETS = .*", "def init_loaded_packages(): pass"),
    # At start it writes help for each of its C functions, and tokenizes each snippet that it runs.
    ("_pyodide/docstring.py", r"\A.*", 'def get_cmeth_docstring(_): return ""'),
    ("_pyodide/_base.py", r"if (?=quiet_trailing_semicolon and)", 'if ";" in source and '),
    # Templates come compiled, so the page needs nothing that reads or caches their source.
    ("jinja2/__init__.py", _JINJAS_COMPILER, ""),
    ("jinja2/environment.py", _JINJAS_COMPILER, "CodeGenerator = None"),
    ("jinja2/nodes.py", _JINJAS_COMPILER, ""),
    ("jinja2/utils.py", _JINJAS_COMPILER, ""),
    # Only `urlize` needs these patterns, which are slow to compile.
    ("jinja2/utils.py", r"_http_re = .*?(?=def urlize)", ""),
    # A C extension cannot be loaded from a zip; pyscript.toml puts it in this folder.
    ("msgspec/__init__.py", r"\A", '__path__.append("/native")\n'),
    # The app makes no schema, and imports any other format by name.
    ("msgspec/__init__.py", "inspect, json, msgpack, structs, toml, yaml", "json, structs"),
    ("msgspec/json.py", r"from \._json_schema [^\n(]*\n", ""),
    # Without these, openpyxl can be imported a part at a time (touban/saves/rows/grids.py).
    ("openpyxl/__init__.py", r"from openpyxl\.(workbook|reader)[^\n]*", ""),
    ("openpyxl/chart/reference.py", r"from [\w.]+ import Worksheet", ""),
)


def _edited(found: dict[str, bytes], edits: Iterable[tuple[str, str, str]]) -> dict[str, bytes]:
    for names, pattern, replacement in edits:
        for name in matching(found, names) or [names]:
            found[name] = edit(found.get(name, b""), pattern, replacement)
    return found


def scripts(node_modules: Path) -> dict[str, bytes]:
    """PyScript, Pyodide's loader and idiomorph, by the path that the page asks for."""
    pyodide, pyscript = node_modules / "pyodide", node_modules / "@pyscript/core/dist"
    chunks = sorted([*pyscript.glob("core*.js"), *pyscript.glob("toml-*.js")])
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    found = {f"pyscript/{path.name}": path.read_bytes() for path in chunks} | {
        "pyodide/pyodide.mjs": (pyodide / "pyodide.mjs").read_bytes(),
        _LINKER: _without_unread_symbols((node_modules / _LINKER).read_bytes()),
        "pyodide/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "idiomorph.js": (node_modules / "idiomorph/dist/idiomorph.min.js").read_bytes(),
    }
    return _edited(found, _SCRIPT_EDITS)


def _without_unread_symbols(linker: bytes) -> bytes:
    """Emscripten copies thousands of C symbols into variables. Keep those that are read."""
    copies = re.search(rb"var [\w,]+;function assignWasmExports\(wasmExports\)\{([^}]+)\}", linker)
    if not copies:
        raise BuildError("Pyodide changed: it has no assignWasmExports (see vendor.py)")
    before, after = linker[: copies.start()], linker[copies.end() :]
    used = set(re.findall(rb"\w+", before + after)) | {b"_Py_Version"}  # pyodide.mjs reads it.
    variables = {copy.partition(b"=")[0]: copy for copy in copies[1].split(b";")}
    kept = {name: copy for name, copy in variables.items() if name in used or b"Table" in copy}
    assign = b"var %b,wasmTable,wasmMemory;function assignWasmExports(wasmExports){%b}"
    return before + assign % (b",".join(kept), b";".join(kept.values())) + after


def late_scripts(node_modules: Path) -> dict[str, bytes]:
    """The modules of a live room, each after those that it imports."""
    ciphers = node_modules / "@noble/ciphers"
    paths = {
        **{name: ciphers / name for name in ("utils.js", "_arx.js", "_poly1305.js", "chacha.js")},
        "mqtt.js": node_modules / "mqtt/dist/mqtt.esm.js",
        "uqr.js": node_modules / "uqr/dist/index.mjs",
        "relay.js": BOOT / "relay.js",
    }
    return {f"late/{name}": path.read_bytes() for name, path in paths.items()}


def libraries(node_modules: Path) -> dict[str, bytes]:
    """The files of the packages that the app uses, as they are published."""
    wheel = unarchive(browser_wheel("msgspec", node_modules / "pyodide"))
    found = {name: data for name, data in wheel.items() if name.endswith((".py", ".so"))}
    for package in PURE_PACKAGES:
        found |= _sources(package, Path(str(files(package))))
    return found


def python_sources(node_modules: Path) -> dict[str, bytes]:
    """The standard library and every other package, ready to compile."""
    found = unarchive(node_modules / "pyodide/python_stdlib.zip") | libraries(node_modules)
    found |= _sources("pyscript", node_modules / "@pyscript/core/src/stdlib/pyscript")
    # No library module is run as a script, so what that would import need not be shipped.
    as_script = re.compile(rb"""^if __name__ == ["']__main__["']:""", re.MULTILINE)
    return {
        name: as_script.sub(b"if False:", data) if name.endswith(".py") else data
        for name, data in _edited(found, _PYTHON_EDITS).items()
    }


def _sources(package: str, folder: Path) -> dict[str, bytes]:
    listed = files_in(folder, "*.py")
    return {f"{package}/{name}": path.read_bytes() for name, path in listed.items()}
