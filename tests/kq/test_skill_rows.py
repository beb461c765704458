"""A skill lives in one place: its row."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import touban.kq
from touban.kq.game.state import Fighter, Player
from touban.kq.settings import Settings
from touban.kq.skills import MEMO_KINDS, SKILL_COMMANDS, SKILLS

RULES = Path(touban.kq.__file__).parent
TREES = {"strength", "agility", "intellect", "vitality", "luck", "general"}
KEYS = {*SKILLS, *(buff.key for skill in SKILLS.values() for buff in skill.power.buffs)}
KEYS |= {*MEMO_KINDS, *(command.__name__ for command in SKILL_COMMANDS)}
KEYS -= set(Settings.__struct_fields__)  # The two kinds of natural recovery are spelt alike.
# A name of one word may be any word. A skill's own lines reach reports through its row.
NAMES = [str(skill.name) for skill in SKILLS.values() if " " in str(skill.name)]
LINES = [line for skill in SKILLS.values() for line in (*skill.clues, *skill.voice)]
WORDS = re.compile("|".join(map(re.escape, NAMES + LINES)))
# Example characters hold skills, and the reference describes them.
ENGINE = [
    path
    for path in sorted(RULES.rglob("*.py"))
    if path.parent.name not in ("skills", "rulebook") and not path.stem.startswith("example")
]


def skills_named(source):
    """Each id or memo written as a string, each skill's command, and each tree imported."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)) if text.removeprefix("+") in KEYS:
                yield text
            case ast.Constant(str(text)) if found := WORDS.search(text):
                yield found[0]
            case ast.Name(name) | ast.Attribute(attr=name) | ast.ClassDef(name) if (
                name[0].isupper() and name in KEYS
            ):
                yield name
            case ast.ImportFrom(str(module), names) if module.startswith("touban.kq.skills"):
                yield from TREES & {module.split(".")[-1], *(each.name for each in names)}
            case ast.Import(names):
                yield from TREES & {each.name.removeprefix("touban.kq.skills.") for each in names}


def test_the_engine_names_no_skill():
    found = {path.name: list(skills_named(path.read_text(encoding="utf-8"))) for path in ENGINE}
    assert "sequence.py" in found
    assert {name: skills for name, skills in found.items() if skills} == {}


@pytest.mark.parametrize(
    "source",
    [
        "character.has('phantom')",
        "character.is_armed('wind')",
        "from touban.kq.skills.luck import DOOM",
        "from touban.kq.skills import luck",
        "import touban.kq.skills.luck",
        "isinstance(command, c.Snipe)",
        "class Snipe(Strike): ...",
        "memo.key == 'heir'",
        "msg('More targets, with Wild Dance')",
        "id_of('Analysis of {name} shows nothing.')",
    ],
)
def test_naming_a_skill_is_noticed(source):
    assert list(skills_named(source))


def test_no_form_names_a_skill_in_its_own_words():
    screens = sorted((RULES.parent / "ui/kq").rglob("*.py"))
    assert screens
    assert [found for path in screens for found in WORDS.findall(path.read_text("utf-8"))] == []


def test_a_skills_commands_are_written_beside_its_row():
    homes = {command.__module__.rpartition(".")[2] for command in SKILL_COMMANDS}
    assert homes <= TREES
    assert "Snipe" in {command.__name__ for command in SKILL_COMMANDS}


def fields_set(source):
    """Each field that a call sets on a player, a fight or a fighter."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name), _, keywords):
                if name in ("change", "change_fight", "change_fighter", "change_area", "amend"):
                    yield from (each.arg for each in keywords)


def test_a_skill_keeps_its_state_in_memos():
    """It may also bar an ability, which the engine then enforces."""
    trees = (RULES / "skills" / f"{tree}.py" for tree in TREES)
    found = {field for path in trees for field in fields_set(path.read_text(encoding="utf-8"))}
    assert found == {"locked"}
    assert set(fields_set("draft.change(actor, heir=target)")) == {"heir"}
    assert not set(MEMO_KINDS) & {*Player.__struct_fields__, *Fighter.__struct_fields__}


def test_a_build_is_checked_without_loading_the_game():
    script = (
        "import sys; from touban import kq;"
        "kq.new_character('A', kq.Build(skills=tuple(kq.SKILLS)), kq.Settings());"
        "print(*sorted(name for name in sys.modules if name.startswith('touban.kq.game.')))"
    )
    environment = os.environ | {"PYTHONPATH": str(RULES.parents[1])}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    declarations = ["commands", "commands.players", "events"]
    assert loaded.split() == [f"touban.kq.game.{each}" for each in declarations]


def test_every_name_that_the_package_offers_loads():
    assert all(getattr(touban.kq, name) for name in touban.kq.__all__)
    assert not hasattr(touban.kq, "nonsense")
