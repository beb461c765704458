"""How soon the page is ready, against two baselines built on the unmodified runtime.

Both run the same sources, served from this machine, with their packages in one zip rather than
through micropip. The stock one compiles its templates in the browser, as Jinja ordinarily does;
the other is given the compiled templates that our build makes.
"""

import shutil
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from sitebuild.files import BOOT, ROOT, TEMPLATES, archive, files_in
from sitebuild.page import stylesheet
from sitebuild.runtime import fetch, vendor
from sitebuild.runtime.ahead import AHEAD
from sitebuild.runtime.python_files import app_sources, python_files
from tests.bench.bench_screens import large_library
from tests.bench.bench_transfer import party
from tests.bench.harness import NEW_WINDOW_MILLISECONDS, Figure
from tests.browsers import wait_until_ready, wait_until_saved
from tests.serving import serving
from touban.saves.kinds.d2_character import KIND

STOCK_PAGE = """<!doctype html><html><meta charset="utf-8"><link rel="stylesheet" href="app.css">
<script src="idiomorph.js"></script><script type="module" src="pyscript/core.js"></script>
<div id="app"></div><script src="storage.js"></script><script src="stills.js"></script>
<script type="py" src="main.py" config="pyscript.toml"></script>"""
STOCK_CONFIG = 'interpreter = "./pyodide/pyodide.mjs"\n[files]\n"./app.zip" = "./*"'
LOAD_TEMPLATE_SOURCES = b"""import jinja2, touban.templating
touban.templating.ModuleLoader = lambda _folder: jinja2.FileSystemLoader("templates")
"""
FIRST_PAINT = """new Promise((resolve) => new PerformanceObserver((list) =>
    resolve(list.getEntries()[0].startTime)).observe({ type: "paint", buffered: true }))"""
# The moment after the still's first paint.
NOTE_STILL = """new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.stillAt = performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-still"] })"""
SHEET = "#/d2/example"
OTHER_SCREENS = {
    "the home screen": "#/",
    "the KQ sheet": "#/kq/example",
    "the d2 table": "#/d2/table/example",
    "the KQ table": "#/kq/table/example",
    "the d2 sheet in Chinese": f"{SHEET}?lang=zh-Hant",
}


def write_stock_site(folder, *, compiled_templates):
    node_modules = fetch.node_modules()
    shutil.copytree(node_modules / "pyodide", folder / "pyodide")
    shutil.copytree(node_modules / "@pyscript/core/dist", folder / "pyscript")
    shutil.copy(node_modules / "idiomorph/dist/idiomorph.min.js", folder / "idiomorph.js")
    main, files = (ROOT / "py/main.py").read_bytes(), app_sources()
    if not compiled_templates:
        main = LOAD_TEMPLATE_SOURCES + main
        files = {name: data for name, data in files.items() if "/built/templates/" not in name}
        files |= {f"templates/{name}": at.read_bytes() for name, at in files_in(TEMPLATES).items()}
    shipped = ZipFile(BytesIO(python_files(node_modules)["app.zip"]))
    files[AHEAD] = shipped.read(AHEAD)
    for script in ("storage.js", "stills.js"):
        shutil.copy(BOOT / script, folder)
    (folder / "main.py").write_bytes(main)
    (folder / "app.zip").write_bytes(archive(files | vendor.libraries(node_modules)))
    (folder / "app.css").write_text(stylesheet(), "utf-8")
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "pyscript.toml").write_text(STOCK_CONFIG)


def measure(bench):
    def start(url=None):
        """The time to ready, the main thread's CPU time until then, and the first paint."""
        times = []

        def open_sheet():
            with bench.open(SHEET, url=url) as page:
                assert page.locator("#hp").count(), "the sheet did not open"
                times.extend([page.evaluate("readyAt"), page.evaluate(FIRST_PAINT)])

        cpu = bench.cpu_times(open_sheet)
        return [times[0], cpu["ready"] - cpu["opened"], times[1]]

    def start_at(address):
        with bench.open(address) as page:
            return page.evaluate("readyAt")

    def start_when_crowded():
        with bench.open_stored(SHEET, crowded) as page:
            return page.evaluate("readyAt")

    def come_back():
        with bench.open_saved("#/d2/sheet/", KIND, party(1)[0]) as page:
            page.wait_for_function("() => stills.notes().length")
            address, tab = wait_until_saved(page).url, page.context.new_page()
            page.close()
            tab.add_init_script(NOTE_STILL)
            tab.wait_for_timeout(NEW_WINDOW_MILLISECONDS)
            tab.goto(address)
            return wait_until_ready(tab).evaluate("[stillAt, readyAt]")

    crowded = large_library()
    size = bench.built_page.stat().st_size
    write_stock_site(bench.scratch / "stock", compiled_templates=False)
    write_stock_site(bench.scratch / "helped", compiled_templates=True)
    with serving(bench.scratch / "stock") as host, serving(bench.scratch / "helped") as helped_host:
        (ready, cpu, paint), (stock, stock_cpu, _), (helped, *_), large, (still, back), *others = (
            bench.medians(
                start,
                partial(start, host),
                partial(start, helped_host),
                start_when_crowded,
                come_back,
                *(partial(start_at, address) for address in OTHER_SCREENS.values()),
            )
        )
    yield Figure("Cold start to a usable sheet", ready, "ms", stock, "stock start", "≤ 0.25")
    yield Figure("The same, in the main thread's CPU time", cpu, "ms", stock_cpu, "stock start")
    yield Figure("The same, by the clock", ready, "ms", helped, "stock with compiled templates")
    yield Figure("First paint", paint, "ms", stock, "stock start", "≤ 0.1")
    yield Figure("A returning player's still", still, "ms", stock, "stock start", "≤ 0.05")
    yield Figure("Their live sheet", back, "ms", stock, "stock start")
    yield Figure("Cold start with the large library", large, "ms", ready, "empty", "≤ 1.2")
    for name, other in zip(OTHER_SCREENS, others, strict=True):
        yield Figure(f"Cold start to {name}", other, "ms", ready, "the d2 sheet")
    yield Figure("The file", size / 1e6, "MB", target="≤ 9.5 MB")
