"""The third-party code that goes into the page, and every edit that the build makes to it."""

import json
import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from sitebuild import interpreter
from sitebuild.fetch import browser_wheel
from sitebuild.files import BOOT, cached, digest, edit, files_in, unarchive

# Few visits need these, so they stay compressed until they are imported.
LATE_PACKAGES = ("openpyxl", "et_xmlfile")
PURE_PACKAGES = ("jinja2", "markupsafe", *LATE_PACKAGES)


def scripts(node_modules: Path) -> dict[str, bytes]:
    """PyScript, Pyodide's JavaScript and idiomorph, by the path that the page asks for."""
    pyodide, pyscript = node_modules / "pyodide", node_modules / "@pyscript/core/dist"
    (core,) = pyscript.glob("core-*.js")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    idiomorph = (node_modules / "idiomorph/dist/idiomorph.min.js").read_bytes()
    modules = {path.name: path.read_bytes() for path in pyscript.glob("toml-*.js")}
    modules |= {"core.js": (pyscript / "core.js").read_bytes()}
    modules |= {core.name: _lighten_pyscript(core.read_bytes())}
    for name in ("core.js", core.name):
        # A blob: module has no folder for a relative import to start from.
        modules[name] = edit(modules[name], r'(from|import\()"\./', r'\1"pyscript/')
    return {f"pyscript/{name}": source for name, source in sorted(modules.items())} | {
        "pyodide/pyodide.mjs": _use_early_wasm((pyodide / "pyodide.mjs").read_bytes()),
        "pyodide/pyodide-lock.json": json.dumps(lock | {"packages": {}}).encode(),
        "idiomorph.js": idiomorph + b"\nexport { Idiomorph };",
    }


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


def _lighten_pyscript(core: bytes) -> bytes:
    # It opens IndexedDB for packages and for mounted folders, and hangs if site data is blocked.
    no_cache = "{sync(){},clear(){},close(){}}"
    core = edit(core, r"new \w+\(`\$\{\w+\}@\$\{\w+\}`\)", no_cache)
    core = edit(core, r'("@pyscript\.fs",\w+="[^"]+",\w+=)new \w+\(\w+\)', r"\1null")
    # Its channel to workers, of which there are none, throws in Firefox if site data is blocked.
    core = edit(core, r'new BroadcastChannel\("[\w-]+"\)(?=;\w+\.onmessage=async)', "{}")
    # Its Python package is shipped as bytecode, not written out, compiled and run at each start.
    core = edit(core, r'\{pyscript:\{"__init__\.py":.*?"\}\}(?=\),\w+\.push)', "{}")
    core = edit(core, '"import pyscript as _pyscript"', '"_pyscript = None"')
    # It searches all that is ever drawn for scripts and handlers, of which screens have none.
    core = edit(
        core, r"\w+,\{childList:!0,subtree:!0,attributes:!0\}", "document.body,{childList:!0}"
    )
    # It loads the editor, terminal and game plugins even when they are switched off.
    return edit(core, r'\{codemirror:\(\)=>.{0,500}?py-terminal-[\w-]+\.js"\)\}', "{}")


def _use_early_wasm(loader: bytes) -> bytes:
    """The boot script starts compiling the interpreter long before Pyodide asks for it."""
    loader = edit(loader, r'\w+\(\w+\+"pyodide\.asm\.wasm"\)', "{response:true}")
    return edit(loader, r"WebAssembly\.instantiateStreaming\(\w+,", "boot.instantiate(")


def runtime(node_modules: Path, extension: bytes) -> dict[str, bytes]:
    """The interpreter and the script that links it, for a page that loads only that extension."""
    script, module = (node_modules / f"pyodide/pyodide.asm.{kind}" for kind in ("mjs", "wasm"))
    key = digest(Path(interpreter.__file__).read_bytes(), str(node_modules), extension)
    lean = cached(
        "interpreter", f"{key}.mjs", lambda: interpreter.lean_script(script.read_bytes())
    ).read_bytes()
    wasm = cached(
        "interpreter", key, lambda: interpreter.lean_module(module.read_bytes(), lean, extension)
    )
    return {"pyodide/pyodide.asm.wasm": wasm.read_bytes(), "pyodide/pyodide.asm.mjs": lean}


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
    # A C extension cannot be loaded from a zip; pyscript.toml puts it in this folder.
    found["msgspec/__init__.py"] = b'__path__.append("/native")\n' + found["msgspec/__init__.py"]
    # Pyodide's event loop is set up when asyncio is first used, not at start (sitecustomize.py).
    found["asyncio/__init__.py"] += b"\nimport pyodide.webloop\n"
    found["pyodide/__init__.py"] = edit(found["pyodide/__init__.py"], r"from \.webloop .*", "")
    found["pyodide/webloop.py"] += b"\n_initialize_event_loop()\n"
    found |= _without_jinjas_compiler(found)
    # The page installs no package, so Pyodide needs only the folders that its installer names.
    installer = edit(
        found["pyodide/_package_loader.py"], r"import re\n.*?(?=from path)", "import sys\n"
    )
    installer = edit(installer, r"from tempfile .*?(?=SITE_PACKAGES =)", "")
    installer = edit(installer, r"TARGETS = .*", "def init_loaded_packages(): pass")
    found["pyodide/_package_loader.py"] = installer
    # The app makes no schema, and imports any other format by name.
    found["msgspec/__init__.py"] = edit(
        found["msgspec/__init__.py"], "inspect, json, msgpack, structs, toml, yaml", "json, structs"
    )
    found["msgspec/json.py"] = edit(found["msgspec/json.py"], r"from \._json_schema [^\n(]*\n", "")
    # Without these, openpyxl can be imported a part at a time (touban/saves/rows/grids.py).
    found["openpyxl/__init__.py"] = edit(
        found["openpyxl/__init__.py"], r"from openpyxl\.(workbook|reader)[^\n]*", ""
    )
    found["openpyxl/chart/reference.py"] = edit(
        found["openpyxl/chart/reference.py"], r"from [\w.]+ import Worksheet", ""
    )
    # No library module is run as a script, so what that would import need not be shipped.
    as_script = re.compile(rb"""^if __name__ == ["']__main__["']:""", re.MULTILINE)
    return {
        name: as_script.sub(b"if False:", data) if name.endswith(".py") else data
        for name, data in found.items()
    }


def _without_jinjas_compiler(found: Mapping[str, bytes]) -> dict[str, bytes]:
    """Templates come compiled, so the page needs nothing that reads or caches their source."""
    imports = r"from \.(bccache|compiler|lexer|parser) import [^\n]*"
    return {
        "jinja2/__init__.py": edit(found["jinja2/__init__.py"], imports, ""),
        "jinja2/environment.py": edit(
            found["jinja2/environment.py"], imports, "CodeGenerator = None"
        ),
        "jinja2/nodes.py": edit(found["jinja2/nodes.py"], imports, ""),
        "jinja2/utils.py": edit(found["jinja2/utils.py"], imports, ""),
    }


def _sources(package: str, folder: Path) -> dict[str, bytes]:
    listed = files_in(folder, "*.py")
    return {f"{package}/{name}": path.read_bytes() for name, path in listed.items()}
