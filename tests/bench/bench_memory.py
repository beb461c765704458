"""WebAssembly memory and the JavaScript heap, after start and after many actions."""

from tests.bench.harness import Figure

NOTE_MEMORY = """{
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...given) => {
        const made = await instantiate(...given);
        window.wasmMemory ??= (made.instance ?? made).exports.memory;
        return made;
    };
}"""
# An attack, undone and redone, then undone again so that the fight never ends.
ATTACKS = """async (count) => {
    for (let n = 0; n < count; n++)
        for (const id of ["roll-rest", "apply", "undo", "redo", "undo"]) {
            document.getElementById(id).click();
            await new Promise((resume) => setTimeout(resume));
        }
}"""
ACTIONS_AN_ATTACK = 5
ACTIONS_A_ROUND = 500


def megabytes(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
    return (heap + page.evaluate("wasmMemory.buffer.byteLength")) / 1e6


def measure(bench):
    with bench.open("#/d2/table/example", prepare=NOTE_MEMORY) as page:
        yield Figure("Memory after start", megabytes(page), "MB", target="≤ 100 MB")
        page.evaluate(ATTACKS, ACTIONS_A_ROUND // ACTIONS_AN_ATTACK)
        warm = megabytes(page)
        actions = ACTIONS_A_ROUND * bench.rounds
        page.evaluate(ATTACKS, actions // ACTIONS_AN_ATTACK)
        what, before = f"Memory {actions:,} actions later", f"after {ACTIONS_A_ROUND}"
        yield Figure(what, megabytes(page), "MB", warm, before, "flat")
