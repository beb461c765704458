import json
import tracemalloc

import pytest

from tests.saves.finished import (
    add_extras,
    preview,
    read_contents,
    read_upload,
    write_everything,
    write_parts,
)
from tests.saves.support import KIND, FaultyStorage, hero, hurt, seen
from touban.d2.settings import Settings
from touban.errors import InputError
from touban.saves import files, importing, limits, packed
from touban.saves.codes import read_codes, write_code
from touban.saves.files import (
    file_name,
    read_file,
    write_file,
)
from touban.saves.kinds.d2_settings import KIND as SETTINGS
from touban.saves.library import Library
from touban.text import verbatim


def file_of(value, **changes):
    document = {"kind": "d2_character", "version": 1, "value": value} | changes
    return json.dumps({"touban": 1, "documents": [document]})


def test_everything_moves_to_another_browser_with_ids_logs_and_settings(library, document):
    hurt(document, 1, lines=90)
    library.create(SETTINGS, Settings(stance_break=9))
    library.delete(KIND, library.create(KIND, hero(name="Gone")).id)
    other = Library(FaultyStorage())
    for arrival in preview(other, read_file(write_everything(library))):
        importing.add(other, arrival.saved)
    assert [entry.id for entry in other.entries(KIND)] == [document.id]
    assert seen(other.open(KIND, document.id))[:2] == seen(document)[:2]
    assert other.open(SETTINGS, SETTINGS.sole_id).value.stance_break == 9


def test_the_bin_and_preferences_travel_and_overrule_no_choice(library, document):
    hurt(document, 1, lines=3)
    library.delete(KIND, document.id)
    for name, value in {"language": "zh-Hant", "private-d2": "yes", "kept-file": "a.json"}.items():
        library.set_preference(name, value)
    other = Library(FaultyStorage())
    other.set_preference("language", "en")
    contents = read_contents(write_everything(library))
    for _ in range(2):
        add_extras(other, contents.extras)
    assert contents.saves == other.entries(KIND) == []
    assert list(map(other.preference, ["language", "private-d2", "kept-file"])) == [
        "en",
        "yes",
        None,
    ]
    [binned] = other.entries(KIND, binned=True)
    other.restore(KIND, binned.id)
    assert seen(other.open(KIND, binned.id))[:2] == seen(document)[:2]


@pytest.mark.parametrize(
    ("limit", "amount"),
    [("MAX_FILE_BYTES", 9000), ("MAX_VALUES", 3000), ("MAX_SAVES", 5), ("MAX_LOG_BYTES", 9000)],
)
def test_a_library_too_large_for_one_file_goes_out_in_several_that_each_come_back(
    library, monkeypatch, limit, amount
):
    for module in (files, limits, packed):
        monkeypatch.setattr(module, limit, amount, raising=False)
    for number in range(12):
        library.create(KIND, hero(number, notes="a," * 500), [verbatim("line")] * 40)
    parts = list(write_parts(library))
    assert 1 < len(parts) < 7
    lost = [saved.value.hp_lost for part in parts for saved in read_file(part)]
    assert sorted(lost) == list(range(12))
    with pytest.raises(InputError, match="one file"):
        write_everything(library)


def test_a_value_that_no_file_could_hold_is_not_stored(document, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SAVE_BYTES", 1000)
    with pytest.raises(InputError, match="too large"):
        document.commit(hero(notes="x" * 1000), verbatim("Write"))
    assert document.value == hero()


def test_a_preview_finds_rivals_and_changes_nothing(storage, library, document):
    library.create(KIND, hero(name="Mei"))
    exported = write_everything(library)
    hurt(document, 1)
    before = dict(storage.texts)
    arrivals = preview(library, read_file(exported))
    assert {each.rival.title: each.identical for each in arrivals} == {"阿傑": False, "Mei": True}
    assert storage.texts == before


@pytest.mark.parametrize("sent", [(1, 2), (2, 1, 2)])
def test_a_save_is_the_rival_of_a_players_latest_code(library, document, sent):
    codes = read_codes(" ".join(write_code(KIND, hero(lost)) for lost in sent))
    rivals = [each.saved.value for each in preview(library, codes) if each.rival]
    assert rivals == [hero(2)]


@pytest.mark.parametrize("id", ["a?b", "a\nb", "a#b"])
def test_an_id_that_no_address_could_hold_is_not_kept(library, id):
    [saved] = read_file(file_of({}, id=id))
    assert importing.add(library, saved).id.isalnum()


def test_adding_never_takes_an_id_in_use(library, document):
    [saved] = read_file(file_of({"name": "Other"}, id=document.id))
    assert importing.add(library, saved).id != document.id
    assert library.open(KIND, document.id).value == hero()


def test_replacing_by_file_bins_the_old_version_and_by_code_can_be_undone(library, document):
    [arrival] = preview(library, read_file(write_file(KIND, hero(5))))
    assert importing.replace(library, arrival.saved, arrival.rival).value == hero(5)
    assert len(library.entries(KIND, binned=True)) == 1
    [arrival] = preview(library, read_codes(write_code(KIND, hero(6))))
    replaced = importing.replace(library, arrival.saved, arrival.rival)
    assert replaced.value == hero(6)
    replaced.undo()
    assert replaced.value == hero(5)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            file_of({"stats": {"speed": -1}}),
            "[0].value.stats.speed: the value must be >= 0",
        ),
        (file_of({"stats": {"speed": 2.7}}), "stats.speed: expected int, found float"),
        (file_of({"name": None}), "value.name: expected str, found null"),
        (file_of({"name": "x" * 101}), "value.name: the greatest length is 100"),
        (file_of({"weapons": [{"heft": "huge"}]}), "weapons[0].heft: “huge” is not one of"),
        (file_of({"mana": 1}), "value: “mana” is not a known field"),
        (file_of({}, log=[{}]), "documents[0].log[0]: “id” is missing"),
        (file_of({}, id="a/b"), "documents[0].id"),
        (file_of({}, kind="D2"), "“D2” is not a kind of save"),
        (file_of({"future": 1}, version=99), "Get the newest copy"),
        ('{"touban": 3, "other": []}', "Get the newest copy"),
        ('{"name": "x"}', "not a Touban save"),
        ('[{"name": "x"}]', "not a Touban save"),
        (file_of({})[:-5], "cut off"),
        ("// mine\n" + file_of({}), "not valid JSON"),
        ("\n", "empty"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, reason):
    with pytest.raises(InputError) as refusal:
        read_upload(text.encode())
    assert reason in str(refusal.value)


def test_a_byte_order_mark_is_skipped_and_other_encodings_are_named():
    text = write_file(KIND, hero())
    assert read_upload(text.encode("utf-8-sig")).documents[0].value == hero()
    for encoding in ("utf-16", "big5", "gbk"):
        with pytest.raises(InputError, match="UTF-8"):
            read_upload(text.encode(encoding))


def test_brackets_within_text_are_not_nesting():
    notes = '\\"[{' * 500 + "\\"
    assert read_file(write_file(KIND, hero(notes=notes)))[0].value.notes == notes


@pytest.mark.parametrize(
    ("start", "piece", "times", "reason"),
    [
        (b"{", b" ", 50_000_000, "50 MB"),
        (b'{"a":', b"[", 100, "100 levels"),
        (b'{"a":', b'{"]":', 500_000, "100 levels"),
        (b'{"a":[', b"{},", 3_000_000, "values"),
        (b'{"touban":1,"documents":[', b'{"kind":"","version":1,"value":0},', 50_001, "50000"),
        (b"Name,Speed\n", b"a,1\n", 5_001, "5000"),
        (b"Name,Speed\n", b"\n", 200_000, "lines"),
        (b"Name,Speed\n", b",", 2_000_000, "values"),
        (b"Name,Speed\n", b"a", 6_000_000, "5 MB"),
        (b"", b"Touban1x1xa", 400_000, "5000"),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(start, piece, times, reason):
    content = (start + piece * times).removesuffix(b",") + b"]}"
    tracemalloc.start()
    with pytest.raises(InputError, match=reason):
        read_upload(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60_000_000


@pytest.mark.parametrize(
    ("title", "name"), [('阿傑 "鐵拳"/林', "阿傑 鐵拳 林.json"), ("../", "touban.json")]
)
def test_file_names_hold_nothing_that_a_system_forbids(title, name):
    assert file_name(title) == name
