import json
import shutil

import pytest
from jinja2 import DictLoader, ModuleLoader, TemplateNotFound

from sitebuild.catalogs import simplifier
from sitebuild.files import ASSETS
from sitebuild.generate import generate, generate_catalogs, generate_templates
from touban.templating import new_environment
from touban.text import Translator, msg, msg_in, msg_n

VOCABULARY = ASSETS / "locales/zh_Hans/vocabulary.toml"


def test_the_projects_templates_and_catalogs_compile():
    assert generate() == []


SOURCES = {
    "parts.html": """
        {% macro tag(name, class="plain", size=name|length) -%}
        <{{ name }} class="{{ class }} {{ size }}" {{ kwargs|dictsort }}>
        {{- caller(size) if caller is defined }}
        {%- endmacro %}""",
    "row.html": "{{ loop_value ~ '<' }}{{ tag('i') ~ name }}{{ nothing is defined }}",
    "page.html": """
        {% from "parts.html" import tag, tag as other %}
        {{ tag("a") }}{{ tag("b", name) }}{{ other(name="c", size=0, class=1, title=name) }}
        {% call(size) tag("d", **{"class": true}) %}
        {% for loop_value in (1, 1.0, true, name) %}{% include "row.html" %}{% endfor %}{{ size }}
        {% endcall %}
        {{ 1 }}{{ one }}{{ one == 1 }}{{ one / 1 }}{{ {"key": name}.key }}{{ name.no is defined }}
        {% with loop_value = none %}{% include "row.html" %}{% endwith %}""",
}


def test_a_compiled_template_renders_as_jinjas_own_generator_has_it(tmp_path):
    for name, source in SOURCES.items():
        (tmp_path / name).write_text(source)
    assert generate_templates(tmp_path, tmp_path / "target") == []
    compiled, stock = (
        new_environment(loader).get_template("page.html").render(name="<b>", one=1)
        for loader in (ModuleLoader(tmp_path / "target"), DictLoader(SOURCES))
    )
    assert compiled == stock and "&lt;b&gt;" in stock


def test_templates_follow_their_sources(tmp_path):
    sources, target = tmp_path / "sources", tmp_path / "target"
    sources.mkdir()

    def render(name):
        return new_environment(ModuleLoader(target)).get_template(name).render(name="<b>")

    (sources / "kept.html").write_text("Hi {{ name }}")
    (sources / "broken.html").write_text("fine")
    assert generate_templates(sources, target) == []
    assert render("kept.html") == "Hi &lt;b&gt;"

    (sources / "kept.html").write_text("Goodbye {{ name }}")
    (sources / "broken.html").write_text("\n{% if %}")
    (problem,) = generate_templates(sources, target)
    assert "broken.html:2" in problem
    assert render("kept.html") == "Goodbye &lt;b&gt;"
    with pytest.raises(TemplateNotFound):
        render("broken.html")


def test_simplified_is_derived_unless_a_message_is_overridden(tmp_path):
    for name, text in {
        "zh_Hant/a.po": 'msgid "Export"\nmsgstr "匯出檔案"\n\nmsgid "Undo"\nmsgstr "復原"',
        "zh_Hant/b.po": 'msgid "{n} die"\nmsgid_plural "{n} dice"\nmsgstr[0] "{n} 顆骰"\n\n'
        'msgctxt "kq"\nmsgid "Undo"\nmsgstr "還原"',
        "zh_Hans/a.po": 'msgid "Undo"\nmsgstr "撤销"',
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    shutil.copy(VOCABULARY, tmp_path / "zh_Hans")
    generate_catalogs(tmp_path, tmp_path)

    lists = (json.loads((tmp_path / f"zh-{name}.json").read_bytes()) for name in ("keys", "Hans"))
    word = Translator("zh-Hans", dict(zip(*lists, strict=True)))
    assert word(msg("Export")) == "导出文件"
    assert word(msg("Undo")) == "撤销"
    assert word(msg_in("kq", "Undo")) == "还原"
    assert word(msg_n("{n} die", "{n} dice", 2)) == "2 颗骰"


def test_game_terms_change_only_their_characters():
    assert simplifier(VOCABULARY)("宣告執行、智慧、過載、支援") == "宣告执行、智慧、过载、支援"
