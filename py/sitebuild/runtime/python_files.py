"""All the Python of the page, as bytecode: the app, and the part of the libraries that it needs."""

import marshal
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import deflate

from sitebuild.files import BOOT, PACKAGE, TEMPLATES, archive, cached, digest, files_in
from sitebuild.runtime import vendor
from sitebuild.runtime.ahead import AHEAD, ahead_table
from sitebuild.runtime.bytecode import Compiled, compile_sources, pyc_files
from sitebuild.runtime.trim import needed

_WHEEL_ONLY = ("__main__.py", "built/index.html", "serve/")


def app_sources() -> dict[str, bytes]:
    return {
        f"touban/{name}": path.read_bytes()
        for name, path in files_in(PACKAGE).items()
        if not name.startswith(_WHEEL_ONLY)
    }


def python_files(node_modules: Path) -> dict[str, bytes]:
    pyodide = node_modules / "pyodide"
    sources = vendor.python_sources(node_modules)
    sources["sitecustomize.py"] = (BOOT / "sitecustomize.py").read_bytes()
    library = compile_sources(sources, pyodide, pyodide / "python_stdlib.zip")
    # The compiler starts several times as fast from bytecode, and most builds have to start it.
    key = digest(Path(__file__).read_bytes(), *(each.pyc for each in library.values()))
    quick_stdlib = cached("stdlib", key, lambda: _stdlib(library))
    app_files = app_sources()
    app = compile_sources(app_files, pyodide, quick_stdlib)
    data = {name: content for name, content in app_files.items() if name not in app}
    data[AHEAD] = ahead_table(app, TEMPLATES)
    (extension,) = (content for name, content in sources.items() if name.endswith(".so"))
    kept = needed(library, app.values(), [extension])
    usual = {path: each for path, each in kept.items() if _top(path) not in vendor.LATE_PACKAGES}
    # A package is imported from one zip, so it is late only if all of it is.
    early_packages = set(map(_top, needed(usual, app.values(), [extension])))
    early = {path: each for path, each in kept.items() if _top(path) in early_packages}
    late = {path: each for path, each in kept.items() if path not in early}
    return {
        "pyodide/python_stdlib.zip": _stdlib(early),
        "workbooks.zlib": bytes(deflate.zlib_compress(_indexed(pyc_files(late)), 10)),
        "msgspec.so": extension,
        "app.zip": _indexed(pyc_files(app) | data),
    }


def _stdlib(library: Mapping[str, Compiled]) -> bytes:
    """Python starts on zipimport, which is slow to list a large zip, and sees only the last zip
    in a file. So what it needs before our own importer follows the library, as a small one."""
    first = ("encodings/__init__", "encodings/aliases", "encodings/utf_8", "sitecustomize")
    files = pyc_files(library)
    return _indexed(files) + archive({f"{name}.pyc": files[f"{name}.pyc"] for name in first})


def _indexed(files: Mapping[str, bytes]) -> bytes:
    """Zip files behind a table of their places and sizes, for `Archive` in sitecustomize.py."""
    zipped = archive(files)
    places = {
        each.filename: (each.header_offset + len(each.FileHeader()), each.file_size)
        for each in ZipFile(BytesIO(zipped)).infolist()
    }
    table = marshal.dumps(places, 2)  # Every later Python reads version 2.
    return len(table).to_bytes(4) + table + zipped


def _top(path: str) -> str:
    return path.partition("/")[0]
