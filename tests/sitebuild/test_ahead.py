from msgspec import json

from sitebuild.runtime.ahead import ahead_table
from sitebuild.runtime.bytecode import Compiled
from touban.ui.core.ahead import Uses, in_order

APP = {
    "touban/sheet.py": Compiled(
        imports=("touban.dice", "touban.dice.roll", "re"),
        late_imports=("touban.rules", "touban.export"),
    ),
    "touban/dice/__init__.py": Compiled(),
    "touban/rules.py": Compiled(imports=("touban.skills",), late_imports=("touban.sheet",)),
    "touban/skills.py": Compiled(imports=("touban.dice",)),
    "touban/export.py": Compiled(imports=("touban.workbooks",)),
    "touban/workbooks.py": Compiled(imports=("openpyxl",)),
    "touban/console.py": Compiled(),
}
TEMPLATES = {
    "sheet.html": '{% from "parts.html" import bar %}{% include "tabs/" ~ tab ~ ".html" %}',
    "parts.html": "",
    "tabs/map.html": "",
    "tabs/pack.html": '{%- include "parts.html" %}',
    "console.html": "",
}


def loaded_from(start, folder):
    (folder / "tabs").mkdir()
    for name, source in TEMPLATES.items():
        (folder / name).write_text(source)
    return list(in_order([[start]], json.decode(ahead_table(APP, folder), type=dict[str, Uses])))


def test_a_module_follows_what_it_imports_and_none_leads_to_workbooks(tmp_path):
    order = ["touban.dice", "touban.sheet", "touban.skills", "touban.rules"]
    assert loaded_from("touban.sheet", tmp_path) == order


def test_a_template_leads_to_every_panel_that_it_may_include(tmp_path):
    order = ["sheet.html", "parts.html", "tabs/map.html", "tabs/pack.html"]
    assert loaded_from("sheet.html", tmp_path) == order
