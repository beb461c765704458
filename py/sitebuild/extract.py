"""Find the messages that Python code and templates use."""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

from sitebuild.catalogs import Key

# The fields of a Key that each marker's leading arguments give.
_MARKERS = {"msg": ("id",), "_": ("id",), "msg_in": ("context", "id"), "msg_n": ("id", "plural")}
# A function's name, its literal arguments, its keywords (None for `**`) and its line
_Call = tuple[str, Sequence[object], Sequence[str | None], int]


class Use(NamedTuple):
    """One call of a marker. `key` and `values` are None where only running it would tell."""

    key: Key | None
    values: frozenset[str] | None
    path: Path
    line: int


def uses_in(path: Path) -> Iterator[Use]:
    calls = _python_calls if path.suffix == ".py" else _template_calls
    for name, literals, keywords, line in calls(path):
        if fields := _MARKERS.get(name):
            arguments = zip(fields, literals, strict=False)
            given = {field: literal for field, literal in arguments if isinstance(literal, str)}
            key = Key(**given) if len(given) == len(fields) else None
            values = frozenset(filter(None, keywords)) | ({"n"} if name == "msg_n" else set())
            yield Use(key, None if None in keywords else values, path, line)


def _python_calls(path: Path) -> Iterator[_Call]:
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            literals = [
                each.value if isinstance(each, ast.Constant) else None for each in node.args
            ]
            yield node.func.id, literals, [each.arg for each in node.keywords], node.lineno


def _template_calls(path: Path) -> Iterator[_Call]:
    tree = Environment().parse(path.read_text("utf-8"), filename=str(path))
    for node in tree.find_all(nodes.Call):
        if isinstance(node.node, nodes.Name):
            literals = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            keywords: Sequence[str | None] = (
                [None] if node.dyn_kwargs else [each.key for each in node.kwargs]
            )
            yield node.node.name, literals, keywords, node.lineno
