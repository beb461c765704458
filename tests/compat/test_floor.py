"""The oldest browsers: the linters catch what they lack, in Python and vendored code too."""

import ast
import json
import re
import subprocess
from pathlib import Path

from sitebuild.runtime import vendor

ROOT = Path(__file__).parents[2]
BROWSER_CODE = sorted((ROOT / "py/touban/browser").rglob("*.py"))
# Used only where `KeptFile.supported` finds them.
LOOKED_FOR = {"window.showSaveFilePicker", "createWritable"}
# A hint for scaling pictures. Setting it does nothing in a browser that lacks it.
LOOKED_FOR |= {"imageSmoothingQuality"}

NEW_CSS = [
    "a { color: light-dark(red, blue); }",
    "a { --ink: light-dark(red, blue); }",
    "a { & b { color: red; } }",
    "a { @media print { color: red; } }",
    "a { color: rgb(from red r g b); }",
    "a { text-wrap: balance; }",
    "a { grid-template-columns: subgrid; }",
    "a { width: round(1px, 2px); }",
    "a:has(b) { color: red; }",
    "@starting-style { a { color: red; } }",
]
NEW_JAVASCRIPT = [
    "Promise.withResolvers();",
    "Object.groupBy([], String);",
    "URL.canParse('a');",
    "new Set().union(new Set());",
    "[].toSorted();",
    "document.body.showPopover();",
    "navigator.gpu;",
    "requestIdleCallback(() => {});",
    "new window.CloseWatcher();",
]


def lint(tool, code, *options):
    command = [ROOT / "node_modules/.bin" / tool, "--config", f"tests/compat/{tool}.config.mjs"]
    done = subprocess.run(
        [*command, "--stdin", *options], input=code, cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode, f"{tool} passed"
    return json.loads(done.stdout or done.stderr)[0]


def javascript_faults(code):
    return lint("eslint", code, "--format=json", "--no-inline-config")["messages"]


def names_in(faults):
    assert not [fault for fault in faults if fault.get("fatal")]
    return {re.search(r"'(.+?)'", fault["message"])[1] for fault in faults}


def test_the_css_linter_fails_on_each_new_feature_and_on_no_old_one():
    old = "a:is(b) { color: color-mix(in srgb, red, blue); cursor: grab; }"
    faults = lint("stylelint", "\n".join([old, *NEW_CSS]), "--formatter=json")["warnings"]
    assert {fault["line"] for fault in faults} == set(range(2, len(NEW_CSS) + 2))


def test_the_javascript_linter_fails_on_each_new_api_and_on_no_old_one():
    old = "new DecompressionStream([].at(-1) ?? structuredClone(Promise.any([])));"
    faults = javascript_faults("\n".join([old, *NEW_JAVASCRIPT]))
    assert {fault["line"] for fault in faults} == set(range(2, len(NEW_JAVASCRIPT) + 2))


def test_the_javascript_linter_fails_on_new_syntax():
    assert javascript_faults("/[a--b]/v;")[0]["fatal"]


def as_javascript(source):
    """Lists what Python code takes from `js`, and the attributes in camel case that it uses."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "js"]
    names = {alias.name for node in imports for alias in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            if isinstance(node.value, ast.Name) and node.value.id in names:
                yield f"{node.value.id}.{node.attr};"
            elif not node.attr.islower():
                yield f"anything.{node.attr};"
    yield from (f"{name};" for name in names)


def test_python_calls_no_new_browser_api_without_looking_for_it_first():
    planted = "from js import URL\nURL.canParse(box.showPopover())"
    sources = [planted, *(path.read_text("utf-8") for path in BROWSER_CODE)]
    code = "\n".join(line for source in sources for line in as_javascript(source))
    assert names_in(javascript_faults(code)) - LOOKED_FOR == {"URL.canParse", "showPopover"}


def test_the_vendored_scripts_use_no_new_syntax():
    """Their calls are tested by running the page without the new APIs."""
    for name, script in vendor.scripts(ROOT / "node_modules").items():
        if name.endswith("js"):
            assert "toSorted" in names_in(javascript_faults(f"{script.decode()}\n;[].toSorted();"))
