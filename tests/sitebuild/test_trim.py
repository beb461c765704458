import pytest

from sitebuild.files import BuildError, edit
from sitebuild.runtime.bytecode import Compiled
from sitebuild.runtime.trim import needed

LIBRARY = {
    "csv.py": Compiled(imports=("re", "lzma"), late_imports=("difflib", "pydoc")),
    "re/__init__.py": Compiled(imports=("re._parser", "re.compile")),
    "re/_parser.py": Compiled(),
    "difflib.py": Compiled(),
    "pydoc.py": Compiled(),
    "uuid.py": Compiled(),
    "encodings/__init__.py": Compiled(),
    "lzma.py": Compiled(),
    "encodings/big5.py": Compiled(),
    "encodings/utf_8_sig.py": Compiled(),
}
CODECS = {"encodings/__init__.py", "encodings/utf_8_sig.py"}


def test_the_apps_imports_decide_what_is_shipped():
    assert set(needed(LIBRARY, [], [])) == CODECS
    kept = needed(LIBRARY, [Compiled(late_imports=("csv",))], [])
    assert set(kept) == CODECS | {"csv.py", "re/__init__.py", "re/_parser.py", "difflib.py"}


def test_a_terminal_tool_is_shipped_if_the_app_itself_imports_it():
    assert "pydoc.py" in needed(LIBRARY, [Compiled(late_imports=("pydoc",))], [])


def test_a_c_extensions_imports_are_read_from_its_strings():
    assert "uuid.py" in needed(LIBRARY, [], [b"\0UUID\0uuid\0"])


def test_an_edit_that_finds_nothing_fails_the_build():
    with pytest.raises(BuildError, match="pinned package changed"):
        edit(b"renamed()", "original", "ours")
