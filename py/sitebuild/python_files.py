"""All the Python of the page, as bytecode: the app, and the part of the libraries that it needs."""

from pathlib import Path

import deflate

from sitebuild import vendor
from sitebuild.ahead import AHEAD, ahead_table
from sitebuild.bytecode import compile_sources, pyc_files
from sitebuild.files import BOOT, PACKAGE, TEMPLATES, archive, cached, digest, files_in
from sitebuild.trim import needed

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
    whole = pyc_files(library)
    quick_stdlib = cached("stdlib", digest(*whole.values()), lambda: archive(whole))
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
        "pyodide/python_stdlib.zip": archive(pyc_files(early)),
        "workbooks.zlib": bytes(deflate.zlib_compress(archive(pyc_files(late)), 10)),
        "msgspec.so": extension,
        "app.zip": archive(pyc_files(app) | data),
    }


def _top(path: str) -> str:
    return path.partition("/")[0]
