"""Runs on Pyodide, because bytecode must come from the Python that will load it."""

import ast
import json
import marshal
import opcode
from base64 import b64encode
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, resolve_name
from inspect import CO_OPTIMIZED
from modulefinder import ModuleFinder
from types import CodeType

_IMPORT = opcode.opmap["IMPORT_NAME"]
_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def answer(request: str) -> str:
    return json.dumps([_compile(*job) for job in json.loads(request)])


def _compile(path: str, source: str, optimize: int, lean: bool) -> dict[str, object]:
    try:
        code = compile(
            _lean(ast.parse(source, path)) if lean else source,
            path,
            "exec",
            dont_inherit=True,
            optimize=optimize,
        )
    except SyntaxError as error:
        return {"error": f"{path}:{error.lineno}: {error.msg}"}
    imports = set(_imports(code, package=".".join(path.split("/")[:-1])))
    return {
        "pyc": b64encode(_UNCHECKED_HEADER + marshal.dumps(code)).decode(),
        "imports": sorted(name for name, in_function in imports if not in_function),
        "late_imports": sorted(name for name, in_function in imports if in_function),
    }


def _lean(module: ast.Module) -> ast.Module:
    """Take out what only people and type checkers read. Classes keep their fields' types."""
    waiting: list[ast.AST] = [module]
    while waiting:
        node = waiting.pop()
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                node.returns = None
                for parameter in ast.iter_child_nodes(node.args):
                    if isinstance(parameter, ast.arg):
                        parameter.annotation = None
            case ast.If(test=ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING")):
                node.body = [ast.copy_location(ast.Pass(), node)]
            case ast.Expr(value=ast.Constant(value=str()) as docstring):
                docstring.value = ""
        waiting += (inner for inner in ast.iter_child_nodes(node) if isinstance(inner, ast.stmt))
    return module


def _imports(code: CodeType, package: str) -> Iterator[tuple[str, bool]]:
    """Each name that may be a module, and whether it is imported only when a function runs."""
    in_function = bool(code.co_flags & CO_OPTIMIZED)
    if _IMPORT in code.co_code[::2]:
        for kind, details in ModuleFinder().scan_opcodes(code):
            if kind == "store":
                continue
            level = details[0] if kind == "relative_import" else 0
            members, name = details[-2:]
            module = resolve_name("." * level + name, package)
            yield module, in_function
            yield from ((f"{module}.{member}", in_function) for member in members or ())
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _imports(inner, package)
