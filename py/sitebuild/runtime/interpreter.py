"""Cut Pyodide's WebAssembly, and the script that links it, down to what the page starts soonest on.

Pyodide exports every C symbol, for whatever extension may come. The page loads only msgspec.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sitebuild.files import BuildError, cached, digest, edit

SCRIPT, MODULE = "pyodide/pyodide.asm.mjs", "pyodide/pyodide.asm.wasm"

# The sections and instructions that are read: https://webassembly.github.io/spec/core/binary/
_TYPES, _IMPORTS, _FUNCTIONS, _EXPORTS, _TABLE_CONTENTS, _CODE = 1, 2, 3, 7, 9, 10
_BRANCH_TABLE, _CALL, _CALL_INDIRECT = 0x0E, 0x10, 0x11
# A run of any other instructions. N stands for a number.
_OTHERS = re.compile(
    rb"""(?: [\0\x01\x05\x0b\x0f\x19-\x1b\x45-\xc4\xd1]
    | [\x02-\x04\x06-\x09\x0c\x0d\x18\x20-\x26\x3f-\x42\xd0] N | [\x28-\x3e] N N
    | \x0a | \x43 .{4} | \x44 .{8} | \x1c \x01 .
    | \xfc (?: [\0-\x07] | [\x09\x0b\x0d\x0f-\x11] N | [\x08\x0a\x0c\x0e] N N )
    )*+""".replace(b"N", rb"[\x80-\xff]*[\0-\x7f]"),
    re.DOTALL | re.VERBOSE,
)
_UNREACHABLE = b"\0\0\x0b"
_TOO_LONG_TO_INLINE = b"\x01" * 600  # Instructions that do nothing. V8's limit is 500 bytes.


def lean(node_modules: Path, extension: bytes) -> tuple[bytes, bytes]:
    """Give the `SCRIPT` and the `MODULE` for a page that loads only that extension."""
    script, module = ((node_modules / name).read_bytes() for name in (SCRIPT, MODULE))
    key = digest(Path(__file__).read_bytes(), script, module, extension)
    script = cached("interpreter", f"{key}.mjs", lambda: _lean_script(script)).read_bytes()
    made = cached("interpreter", key, lambda: _lean_module(module, script, extension))
    return script, made.read_bytes()


def _lean_script(script: bytes) -> bytes:
    """Take out of pyodide.asm.mjs the linking that nothing in the page needs."""
    # Emscripten gives every function an address at start, though it can do so when asked.
    script = edit(script, r"updateGOT\(origExports\);(?=LDSO\.init)", "")
    # Each of WebGL's 274 functions would get its address from a module compiled for it alone.
    script = edit(
        script,
        r"if\(entry\.value==-1(?=\)\{var value=resolve)",
        r"\g<0>&&!/^emscripten_gl/.test(symName)",
    )
    # Each C symbol is copied into a variable, whether or not the script reads it.
    copies = re.search(rb"var [\w,]+;function assignWasmExports\(wasmExports\)\{([^}]+)\}", script)
    if not copies:
        raise BuildError("Pyodide changed: it has no assignWasmExports (see interpreter.py)")
    before, after = script[: copies.start()], script[copies.end() :]
    used = set(re.findall(rb"\w+", before + after)) | {b"_Py_Version"}  # pyodide.mjs reads it.
    variables = {copy.partition(b"=")[0]: copy for copy in copies[1].split(b";")}
    kept = {name: copy for name, copy in variables.items() if name in used or b"Table" in copy}
    assign = b"var %b,wasmTable,wasmMemory;function assignWasmExports(wasmExports){%b}"
    return before + assign % (b",".join(kept), b";".join(kept.values())) + after


def _lean_module(module: bytes, script: bytes, extension: bytes) -> bytes:
    """Keep the exports that the script or the extension names, and the code that can then run.

    Each call through a pointer also moves into a function of its own. V8 would guess its target,
    and at each wrong guess throw away and recompile the interpreter's main loop: that took 125 ms
    of a core, three to six times in a start.
    """
    sections = _sections(module)
    named = set(re.findall(rb"\w+", script))
    exports = [
        (name, kind, index)
        for name, kind, index in _exports(_Reader(sections[_EXPORTS]))
        if name in named or _sized(name) in extension
    ]
    code = _Reader(sections[_CODE])
    first = sum(kind == 0 for kind in _import_kinds(_Reader(sections[_IMPORTS])))
    bodies = {first + place: code.sized() for place in range(code.number())}
    table = _Reader(sections[_TABLE_CONTENTS], at=sections[_TABLE_CONTENTS].index(0x0B) + 1)
    waiting = [table.number() for _ in range(table.number())]
    waiting += (index for _, kind, index in exports if kind == 0)

    reached: dict[int, bytes] = {}
    callers: dict[int, int] = {}  # By type, the new function that calls through a pointer
    while waiting:
        index = waiting.pop()
        if index in reached or index not in bodies:
            continue
        body, pieces, copied = bodies[index], [], 0
        for start, end, target in _calls(body):
            if body[start] == _CALL:
                waiting.append(target)
            else:
                caller = callers.setdefault(target, first + len(bodies) + len(callers))
                pieces += [body[copied:start], bytes([_CALL]), _number(caller)]
                copied = end
        reached[index] = b"".join(pieces) + body[copied:]

    reader = _Reader(sections[_TYPES])
    types = [(reader.take(1), reader.sized(), reader.sized()) for _ in range(reader.number())]
    reader = _Reader(sections[_FUNCTIONS])
    functions = [reader.number() for _ in range(reader.number())]
    kept = [reached.get(index, _UNREACHABLE) for index in bodies]
    for called in callers:
        form, parameters, results = types[called]
        functions.append(len(types))
        types.append((form, parameters + b"\x7f", results))  # The pointer, an i32, comes last.
        arguments = b"".join(b"\x20" + _number(place) for place in range(len(parameters) + 1))
        kept.append(b"\0%b%b\x11%b\0\x0b" % (_TOO_LONG_TO_INLINE, arguments, _number(called)))
    sections |= {
        _TYPES: _vector([form + _sized(taken) + _sized(given) for form, taken, given in types]),
        _FUNCTIONS: _vector([_number(each) for each in functions]),
        _EXPORTS: _vector(
            [_sized(name) + bytes([kind]) + _number(at) for name, kind, at in exports]
        ),
        _CODE: _vector([_sized(body) for body in kept]),
    }
    return module[:8] + b"".join(bytes([id]) + _sized(content) for id, content in sections.items())


class _Reader:
    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data, self.at = data, at

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def number(self) -> int:
        (byte,) = self.take(1)
        return byte if byte < 128 else byte - 128 + 128 * self.number()

    def sized(self) -> bytes:
        return self.take(self.number())


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _vector(items: Sequence[bytes]) -> bytes:
    return _number(len(items)) + b"".join(items)


def _sections(module: bytes) -> dict[int, bytes]:
    reader, sections = _Reader(module, at=8), {}
    while reader.at < len(module):
        id = reader.number()
        sections[id] = reader.sized()
    return sections


def _exports(reader: _Reader) -> list[tuple[bytes, int, int]]:
    return [(reader.sized(), reader.number(), reader.number()) for _ in range(reader.number())]


def _import_kinds(reader: _Reader) -> Iterator[int]:
    """Pyodide imports only functions (0), which have a type, and globals, which have two bytes."""
    for _ in range(reader.number()):
        _module, _name, kind = reader.sized(), reader.sized(), reader.number()
        reader.take(2) if kind else reader.number()
        yield kind


def _calls(body: bytes) -> Iterator[tuple[int, int, int]]:
    """Give each call's start and end, with its function or, if it is indirect, its type."""
    reader = _Reader(body)
    for _ in range(2 * reader.number()):  # The locals
        reader.number()
    while (others := _OTHERS.match(body, reader.at)) and (start := others.end()) < len(body):
        reader.at = start + 1
        instruction, operand = body[start], reader.number()
        if instruction == _BRANCH_TABLE:
            for _ in range(operand + 1):
                reader.number()
        elif instruction == _CALL or (instruction == _CALL_INDIRECT and reader.number() == 0):
            yield start, reader.at, operand
        else:
            raise BuildError(f"Pyodide changed: interpreter.py cannot read {instruction:#x}")
