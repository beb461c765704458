import pytest

from sitebuild.catalogs import Key
from sitebuild.message_ids import new_ids
from sitebuild.strings import findings, project_findings, report

HIT = 'msgid "Hit {name}"\nmsgstr "命中{name}"\n\n'


def test_every_message_is_translated_once_and_every_translation_is_used():
    assert report(project_findings()) == ""


def test_every_message_that_may_be_stored_has_an_id():
    assert new_ids() == {}, "run: python -m sitebuild.message_ids"


def test_a_stored_message_keeps_its_translation_when_no_code_uses_it(tmp_path):
    (tmp_path / "zh_Hant").mkdir()
    assert 'msgid "Hit {name}"' in report(findings([], tmp_path, {Key("Hit {name}")}))
    (tmp_path / "zh_Hant/a.po").write_text(HIT, "utf-8")
    assert report(findings([], tmp_path, {Key("Hit {name}")})) == ""


@pytest.mark.parametrize(
    ("name", "source", "catalog", "expected"),
    [
        ("a.py", 'msg("Hit")', "", 'msgid "Hit"\nmsgstr ""'),
        ("a.py", 'msg("Hit")', 'msgid "Hit"\nmsgstr ""', 'msgid "Hit"\nmsgstr ""'),
        ("a.html", '{{ msg_in("kq", "Hit") }}', "", 'msgctxt "kq"\nmsgid "Hit"'),
        ("a.html", '{{ msg_n("{n} a", "{n} b", 2) }}', "", 'msgid_plural "{n} b"\nmsgstr[0] ""'),
        ("a.html", '{{ _("Hit {name}") }}', HIT, "no value for ['name']"),
        ("a.py", "msg(words)", "", "not a literal"),
        ("a.py", "", HIT, "unused"),
        ("a.py", 'msg("Hit {name}", name=1)', HIT + HIT.replace("命中", "擊中"), "clash"),
        ("a.py", 'msg("Hit {name}", name=1)', HIT.replace("中{name}", "中{nom}"), "placeholders"),
    ],
)
def test_each_kind_of_fault_is_reported(tmp_path, name, source, catalog, expected):
    (tmp_path / "zh_Hant").mkdir()
    (tmp_path / "zh_Hant/a.po").write_text(catalog, "utf-8")
    (tmp_path / name).write_text(source, "utf-8")
    assert expected in report(findings([tmp_path / name], tmp_path))
