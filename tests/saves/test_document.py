import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Struct

import touban
from tests.saves.support import KIND, FaultyStorage, hero, hurt, reopen, seen
from touban.errors import FieldError, InputError
from touban.saves.kind import Kind, Migration, NewerVersionError
from touban.saves.library import Library
from touban.saves.storage.patches import apply_patch, make_patch
from touban.text import Text, msg, verbatim

JSON_LIKE = st.lists(st.sampled_from(["},", "{", "a", "b},", "}", ",", "傑"])).map("".join)


@given(JSON_LIKE, JSON_LIKE)
def test_a_patch_turns_its_source_into_its_target(source, target):
    source, target = source.encode(), target.encode()
    assert apply_patch([source], make_patch([source], [target], {}), {}) == target


def test_a_patch_holds_only_what_changed():
    rows = [b'{"n":%d' % number for number in range(100)]
    changed = [*rows[:10], b'{"n":"new"', *rows[11:50], *rows[51:]]
    patch = make_patch([b"},".join(rows)], [b"},".join(changed)], {})
    assert patch == [(0, 10), '{"n":"new"', (11, 50), (51, 100)]


@given(st.lists(st.sampled_from(["undo", "undo", "redo", "reload", 0, 1, 3, 45]), max_size=40))
def test_history_agrees_with_a_list_of_snapshots(actions):
    storage = FaultyStorage()
    document = Library(storage).create(KIND, hero())
    past, future = [(hero(), [], None)], []
    for number, action in enumerate(actions, 1):
        if action == "reload":
            document = Library(storage).open(KIND, document.id)
        elif action == "undo":
            document.undo()
            future += [past.pop()] if len(past) > 1 else []
        elif action == "redo":
            document.redo()
            past += [future.pop()] if future else []
        else:
            hurt(document, number, lines=action)
            lines = [verbatim(f"{number}.{line}") for line in range(action)]
            past.append((hero(number), past[-1][1] + lines, msg("Lose {n}", n=number)))
            future = []
        assert seen(document) == (*past[-1], future[-1][2] if future else None)


def test_two_hundred_steps_go_back_and_forward_across_reloads(storage, document):
    for number in range(1, 451):
        hurt(document, number)
    document = Library(storage).open(KIND, document.id)
    for _ in range(200):
        document.undo()
    assert (document.value, document.log(1)) == (hero(250), [verbatim("250.0")])
    document = Library(storage).open(KIND, document.id)
    for _ in range(200):
        document.redo()
    assert (document.value, document.log_length) == (hero(450), 450)


def test_costs_do_not_grow_with_log_history_or_library(storage, library, document):
    def traffic_of_a_visit(start):
        storage.traffic = 0
        visited = Library(storage, library.shelf.clock).open(KIND, document.id)
        for number in range(start, start + 40):
            hurt(visited, number, lines=5)
            assert len(visited.log(5)) == 5
        return storage.traffic

    first = traffic_of_a_visit(1000)
    for number in range(500):
        library.create(KIND, hero(name=f"NPC {number}"))
    for start in range(1040, 2000, 40):
        last = traffic_of_a_visit(start)
    assert last < 1.5 * first
    assert len([key for key in storage.texts if key.startswith("undo/")]) <= 22


def test_a_change_that_changes_nothing_is_no_step(library, document):
    document.commit(hero(), msg("Nothing"))
    assert (document.undo_label, library.unexported) == (None, 1)


def test_a_value_that_could_not_be_reopened_is_refused(storage, document):
    with pytest.raises(FieldError, match="hp_lost"):
        document.commit(hero(-1), msg("Heal"))
    assert document.value == reopen(storage, document.id).value == hero()


def test_a_default_is_stored_by_its_first_change(storage, library):
    example = library.open(KIND, "example", hero)
    assert (storage.texts, library.empty) == ({}, True)
    hurt(example, 3)
    example = reopen(storage, "example")
    assert example.value == hero(3)
    example.undo()
    assert example.value == hero()


@pytest.mark.parametrize("id", ["missing", "a/b"])
def test_an_unknown_id_is_refused(library, id):
    with pytest.raises(InputError):
        library.open(KIND, id)


def test_entries_put_the_latest_change_first(clock, library, document):
    library.entries(KIND)
    clock.now += 1
    library.create(KIND, hero(name="Mei"))
    assert [entry.title for entry in library.entries(KIND)] == ["Mei", "阿傑"]
    clock.now += 1
    hurt(document, 1)
    assert [entry.title for entry in library.entries("d2_character")] == ["阿傑", "Mei"]


def test_unexported_changes_are_counted_across_reloads(storage, library, document):
    hurt(document, 1)
    library.set_preference("platform", "foundry")
    assert Library(storage).unexported == 2
    assert Library(storage).preference("platform") == "foundry"
    library.mark_exported(library.changes)
    assert Library(storage).unexported == 0


def test_the_library_imports_no_game():
    script = "import sys, touban.saves.incoming; print(*sys.modules)"
    folder = Path(touban.__file__).parents[1]
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert "touban.saves.library" in modules
    assert "touban.d2" not in modules
    assert "touban.kq" not in modules


class Before(Struct, frozen=True):
    life: int


class After(Struct, frozen=True):
    hp: int


def rename_life(value):
    value["hp"] = value.pop("life")


OLD = Kind("toy", Before, Text, str)
NEW = Kind("toy", After, Text, str, migrations=(Migration(rename_life, lambda _line: None),))


def test_an_older_save_opens_whole_and_the_original_is_kept(storage, library):
    old = library.create(OLD, Before(7), [verbatim("born")])
    original = storage.texts[f"head/toy/{old.id}"]
    assert seen(Library(storage).open(NEW, old.id))[:2] == (After(7), [verbatim("born")])
    assert storage.texts[f"bulk/backup/toy/{old.id}/version1"].startswith(original)


def test_an_older_save_keeps_its_steps_and_counts_as_no_change(storage, library):
    old = library.create(OLD, Before(0))
    for life in range(1, 26):
        old.commit(Before(life), verbatim(f"to {life}"), [verbatim(str(life))])
    old.undo()
    old.undo()
    later = Library(storage)
    new = later.open(NEW, old.id)
    assert later.changes == 28
    for hp in (22, 21):
        new.undo()
        assert seen(new)[::2] == (After(hp), verbatim(f"to {hp}"))
    for _ in range(4):
        new.redo()
    assert (new.value, list(map(str, new.log(3)))) == (After(25), ["23", "24", "25"])
    for _ in range(25):
        new.undo()
    assert seen(new) == (After(0), [], None, verbatim("to 1"))


def test_a_newer_save_is_refused_and_left_alone(storage, library):
    new = library.create(NEW, After(7))
    before = dict(storage.texts)
    with pytest.raises(NewerVersionError):
        Library(storage).open(OLD, new.id, lambda: Before(0))
    assert storage.texts == before
