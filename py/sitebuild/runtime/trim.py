"""Keep only the library modules that the app can come to import."""

import re
from collections.abc import Iterable, Mapping

from sitebuild.runtime.bytecode import Compiled

# Imported by name from C or JavaScript, where no import statement shows it: Pyodide itself, the
# codecs in use, and the private modules that serve built-in ones, such as _strptime and _pylong.
_UNSEEN = re.compile(
    r"encodings\.(ascii|cp437|latin_1|utf_.*|.*unicode_escape)"
    r"|_pyodide\b.*|pyodide(\.(code|ffi|_package_loader))?|pyscript|sitecustomize"
    r"|_(?!_|pyrepl|pyio)[\w-]+|string\.templatelib"
)
# Libraries import these inside functions that serve a terminal, a debugger, a self-test, other
# processes or a network. They are still shipped if the app, or a module's top level, imports them.
_OFF_PAGE = re.compile(
    r"(_pyrepl|argparse|asyncio\.tools|code|concurrent\.futures\.(process|interpreter)|ctypes"
    r"|doctest|email|http|importlib\.metadata|multiprocessing|pdb|plistlib|pty|pydoc|rlcompleter"
    r"|getopt|py_compile|pyodide\.(console|http)|statistics|tarfile|tomllib|tracemalloc|unittest"
    r"|urllib\.request|webbrowser|xml|xmlrpc)\b"
)
# Libraries do without these when they are missing, and the page has no use for them.
_OPTIONAL = {"bz2", "compression.zstd", "lzma", "ssl", "_py_abc", "_pydatetime", "_threading_local"}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def needed(
    library: Mapping[str, Compiled], app: Iterable[Compiled], extensions: Iterable[bytes]
) -> dict[str, Compiled]:
    paths = {name: path for path in library if (name := module_name(path)) not in _OPTIONAL}
    waiting = [name for name in paths if _UNSEEN.fullmatch(name)]
    for module in app:
        waiting += module.imports + module.late_imports
    for binary in extensions:
        # A C extension holds the name of each module that it imports as a C string.
        named = (name for name in paths if name.encode() + b"\0" in binary)
        waiting += (name for name in named if not _OFF_PAGE.match(name))
    kept: dict[str, Compiled] = {}
    while waiting:
        name = waiting.pop()
        if name in paths and paths[name] not in kept:
            module = kept[paths[name]] = library[paths[name]]
            waiting += [name.rpartition(".")[0], *module.imports]
            waiting += (late for late in module.late_imports if not _OFF_PAGE.match(late))
    return kept
