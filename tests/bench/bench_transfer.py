"""Files, share codes and CSV, from Python and in the page, at usual size and far beyond it."""

import csv
import io
import json
from functools import partial

from msgspec import to_builtins
from msgspec.structs import replace

import touban
from tests.bench.harness import Figure, milliseconds
from tests.saves.finished import preview, read_upload, write_everything, write_rows
from tests.saves.formats import examples
from touban.saves import importing
from touban.saves.codes import write_code
from touban.saves.kinds import d2_character, kq_game
from touban.saves.library import Library
from touban.saves.limits import MAX_FILE_BYTES, MAX_VALUES
from touban.saves.rows.d2 import CHARACTERS
from touban.saves.storage.backend import MemoryStorage
from touban.saves.storage.records import pack

# Characters, and lines of a KQ log.
SIZES = ((10, 500), (500, 20_000))
LONG_LOG = {"kind": "kq_game", "version": 1, "value": {}, "packed_log": [pack(b" " * 4_000_000)]}
PAST_LIMITS = {
    "size": b"{" + b" " * MAX_FILE_BYTES,
    "nesting": b'{"a":"' + b"x" * (MAX_FILE_BYTES - 999) + b'","b":' + b"[" * 200,
    "values": b'{"a":[' + b'{"a":""},' * MAX_VALUES,
    "packed logs": json.dumps({"touban": 1, "documents": [LONG_LOG] * 99}).encode(),
}
IDLE = "body:not(:has(#working))"
# From a click to the paint after its work, which may take many frames.
FINISH = f"""async (selector) => {{
    const start = performance.now();
    document.querySelector(selector).click();
    do await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    while (!document.querySelector("{IDLE}"));
    return performance.now() - start;
}}"""
# Times a chosen file from its `change` event to the first paint that shows the outcome.
WATCH_UPLOAD = """() => {
    window.uploaded = new Promise((resolve) => addEventListener("change", () => {
        const start = performance.now();
        const look = () => document.querySelector("#apply, #import [role=alert]")
            ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { capture: true, once: true }));
}"""


def party(size):
    model, _ = examples()["d2_character"]
    return [replace(model, name=f"NPC {number}") for number in range(size)]


def library_of(characters, log_lines):
    library = Library(MemoryStorage())
    for character in characters:
        library.create(d2_character.KIND, character)
    game, events = examples()["kq_game"]
    log = [replace(events[number % len(events)], number=number) for number in range(log_lines)]
    library.create(kq_game.KIND, game, log)
    return library


def import_file(content):
    library = Library(MemoryStorage())
    for arrival in preview(library, touban.read_file(content)):
        importing.add(library, arrival.saved)


def chat_of(characters):
    return "\n".join(f"Mei 21:04\n{write_code(d2_character.KIND, each)}" for each in characters)


def upload(page, path):
    page.evaluate(WATCH_UPLOAD)
    page.set_input_files("input[type=file]", path)
    return page.evaluate("uploaded")


def in_page(bench, content, export=None):
    """Each in a new page, so the times include loading the readers and the games."""
    path = bench.scratch / "upload.txt"
    path.write_bytes(content)
    with bench.open("#/data") as page:
        times = [upload(page, path)]
        if export:
            times += [page.evaluate(FINISH, "#apply")]
            page.evaluate("location.hash = '#/data'")
            page.wait_for_selector(export)
            times += [page.evaluate(FINISH, export)]
        return times


def from_python(bench, size, works):
    for what, (work, peer, peer_name) in works.items():
        ours, theirs = bench.medians(partial(milliseconds, work), partial(milliseconds, peer))
        yield Figure(f"Python: {what}, {size}", ours, "ms", theirs, peer_name)


def at_size(bench, count, log_lines):
    characters, english = party(count), touban.translator("en")
    library = library_of(characters, log_lines)
    file, chat = write_everything(library).encode(), chat_of(characters)
    rows = write_rows(CHARACTERS, characters, english)
    plain = json.dumps(
        [(each.value, list(each.log)) for each in touban.read_file(file)], default=to_builtins
    )
    tree, cells = json.loads(plain), list(csv.reader(io.StringIO(rows.decode())))
    values = json.dumps(characters, default=to_builtins)
    dump, load = (partial(json.dumps, tree), "json"), (partial(json.loads, plain), "json")
    whole = f"{count} characters and {log_lines:,} log lines"
    works = {
        "export": (partial(write_everything, library), *dump),
        "read a file": (partial(touban.read_file, file), *load),
        "import a file": (partial(import_file, file), *load),
    }
    yield from from_python(bench, whole, works)
    works = {
        "write codes": (partial(chat_of, characters), partial(json.dumps, tree[:count]), "json"),
        "read codes": (partial(touban.read_codes, chat), partial(json.loads, values), "json"),
        "write CSV": (
            partial(write_rows, CHARACTERS, characters, english),
            lambda: csv.writer(io.StringIO()).writerows(cells),
            "csv",
        ),
        "read CSV": (
            partial(read_upload, rows),
            lambda: list(csv.DictReader(io.StringIO(rows.decode()))),
            "csv",
        ),
    }
    yield from from_python(bench, f"{count} characters", works)
    for what, content, export in (
        (f"a file of {whole}", file, "#save-everything"),
        (f"{count} CSV rows", rows, "[data-kind=d2_character][data-format=csv]"),
        (f"{count} codes", chat.encode(), None),
    ):
        times = in_page(bench, content, export)
        for step, time in zip(("preview", "import", "export"), times, strict=False):
            yield Figure(f"Page: {step} {what}", time)


def measure(bench):
    for count, log_lines in SIZES:
        yield from at_size(bench, count, log_lines)
    for limit, content in PAST_LIMITS.items():
        [time] = in_page(bench, content)
        yield Figure(f"Page: refuse a file past the limit on {limit}", time, target="≤ 1000 ms")
