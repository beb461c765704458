"""Python imports this first, before Pyodide's own modules. All of it is to start sooner.

It may import only modules that are built in or frozen: no others can be found until it has run.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec, module_from_spec
from io import FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

_PYC_HEADER = 16


class Archive:
    """Imports from one of the build's zips, which hold bytecode and begin with a table of it.

    zipimport would list the zip in Python, then open it and load the code twice for each module.
    """

    def __init__(self, path: str) -> None:
        self._folder = path + "/"
        self._file = FileIO(path)
        self._listed = marshal.loads(self._file.read(int.from_bytes(self._file.read(4))))
        self._start = self._file.tell()
        # Ahead of the search along sys.path, behind built-in and frozen modules.
        sys.meta_path.insert(2, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        stem = f"{path[0]}/{name.rpartition('.')[2]}" if path else self._folder + name
        for file in (f"{stem}/__init__.pyc", f"{stem}.pyc"):
            if file.removeprefix(self._folder) in self._listed:
                spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
                spec.has_location = True
                if file.endswith("/__init__.pyc"):
                    spec.submodule_search_locations = [stem]
                return spec
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self.get_data(str(module.__file__))[_PYC_HEADER:]), vars(module))

    def get_data(self, path: str) -> bytes:
        place, size = self._listed[path.removeprefix(self._folder)]
        self._file.seek(self._start + place)
        return self._file.read(size)


class Workbooks:
    """Inflates the zip of openpyxl, and of all that only it needs, when it is first imported."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name != "openpyxl":
            return None
        import zlib

        with FileIO("/workbooks.zlib") as packed, FileIO("/workbooks.zip", "w") as inflated:
            inflated.write(zlib.decompress(packed.readall()))
        return Archive("/workbooks.zip").find_spec(name, path)


def defer(name: str) -> None:
    """Run a module only once something is read from it.

    importlib's LazyLoader would run it at once, because an import from C reads `__spec__`.
    """

    def load(attribute: str) -> object:
        del module.__getattr__
        _library.exec_module(module)
        return getattr(module, attribute)

    spec = _library.find_spec(name, None)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    module.__getattr__ = load  # type: ignore[method-assign]


def before_main() -> None:
    Archive("/app.zip")
    sys.meta_path.append(Workbooks())


def after_main() -> None:
    """What start-up made lasts as long as the page, so no later collection need look at it."""
    gc.freeze()
    # By default, reading a long log spends most of its time on collections that find nothing.
    gc.set_threshold(20_000)
    gc.enable()


gc.disable()
_library = Archive(__file__.rpartition("/")[0])
# Libraries import these, but the first screen awaits nothing and prints no traceback.
for _name in ("asyncio", "_colorize", "codeop", "ipaddress", "tokenize"):
    defer(_name)
