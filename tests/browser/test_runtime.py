"""The page's Python is a trimmed 3.14 on 32 bits, which the other tests do not run on."""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

from sitebuild.files import ROOT, TEMPLATES, files_in, write
from sitebuild.runtime import fetch, vendor
from sitebuild.runtime.python_files import app_sources, python_files
from sitebuild.runtime.trim import module_name
from tests.browsers import START_SECONDS

RUN = """(code) => new Promise((resolve) => {
  const script = Object.assign(document.createElement("script"), { type: "py", textContent: code });
  script.setAttribute("async", "false");
  script.addEventListener("py:done", () => resolve(window.answer));
  document.body.append(script);
})"""


def evaluate(app, expression, page=None):
    """Evaluate Python in the page, as one more PyScript script."""
    code = f"import importlib, js, json, sys\njs.window.answer = json.dumps({expression})"
    answer = (page or app.open()).evaluate(RUN, code)
    assert not app.faults, app.faults[0]
    return json.loads(answer)


def test_every_module_and_template_imports(app):
    code = [path for path in app_sources() if path.endswith(".py") and "/built/" not in path]
    modules = ["pyscript", *map(module_name, code)]
    templates = list(files_in(TEMPLATES))
    expression = f"""[
        list(importlib.import_module("touban.saves.rows.grids").load_openpyxl())
        and [importlib.import_module(name).__name__ for name in {modules}],
        [sys.modules["touban.templating"].environment("en").get_template(name).name
         for name in {templates}],
    ]"""
    assert evaluate(app, expression) == [modules, templates]


def test_what_c_code_imports_by_name_is_there(app):
    codecs = ["utf-16", "utf-8-sig", "unicode-escape"]
    expression = f"""[
        ["骰伴".encode(codec).hex() for codec in {codecs}],
        __import__("time").strptime("2027", "%Y").tm_year,
        (10 ** 30_000 // 10 ** 10_000).bit_length(),
        "\\N{{DIE FACE-2}}",
    ]"""
    encoded = ["骰伴".encode(codec).hex() for codec in codecs]
    assert evaluate(app, expression) == [encoded, 2027, (10**20_000).bit_length(), "⚁"]


def test_copying_needs_no_event_loop_which_loads_when_something_does(app):
    page = app.open("#/d2/example")
    page.locator("[data-do='play.use']").first.click()
    assert "d2" in app.clipboard(page)
    loop = 'type(importlib.import_module("asyncio").get_event_loop()).__name__'
    assert evaluate(app, f'["asyncio.tasks" in sys.modules, {loop}]', page) == [False, "WebLoop"]


def test_an_idle_page_loads_what_its_clicks_will_need_but_not_workbooks(app):
    page = app.open("#/kq/example")
    wanted = {"touban.saves.codes", "touban.saves.files"}
    for _ in range(START_SECONDS * 10):
        if wanted <= (loaded := set(evaluate(app, "list(sys.modules)", page))):
            break
        page.wait_for_timeout(100)
    assert wanted <= loaded and "openpyxl" not in loaded


def test_the_rule_cases_pass_on_the_shipped_bytecode_and_interpreter(tmp_path):
    node_modules = fetch.node_modules()
    shipped = python_files(node_modules)
    write(tmp_path / "app.zip", shipped["app.zip"])
    wheel = fetch.browser_wheel("msgspec", node_modules / "pyodide")
    write(tmp_path / "msgspec.whl", wheel.read_bytes())
    runners = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("tests/**/test_*cases.py")]
    assert runners
    # The page's interpreter, with the whole standard library, which pytest needs.
    shutil.copytree(node_modules / "pyodide", tmp_path / "pyodide")
    linker = "pyodide/pyodide.asm.mjs"
    write(tmp_path / linker, vendor.scripts(node_modules)[linker])
    folders = (tmp_path / "pyodide", tmp_path, ROOT / "tests", sysconfig.get_path("purelib"))
    script = Path(__file__).with_name("pytest_on_pyodide.mjs")
    done = subprocess.run(["node", script, *folders, *runners], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
