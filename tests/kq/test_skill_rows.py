"""A skill lives in one place: its row."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import touban.kq
from sitebuild.extract import uses_in
from touban.kq.effects import Case
from touban.kq.game.state import Fighter, Player
from touban.kq.settings import Settings
from touban.kq.skills import MEMO_KINDS, SHOTS, SKILL_COMMANDS, SKILLS
from touban.kq.solo.commands import SHOT_THREATS

RULES = Path(touban.kq.__file__).parent
PACKAGE = RULES.parent
TREES = {"strength", "agility", "intellect", "vitality", "luck", "general"}
KEYS = {*SKILLS, *(buff.key for skill in SKILLS.values() for buff in skill.power.buffs)}
KEYS |= {*MEMO_KINDS, *SHOT_THREATS, *(command.__name__ for command in SKILL_COMMANDS)}
KEYS -= set(Settings.__struct_fields__)  # The two kinds of natural recovery are spelt alike.
KEYS -= {"command", "fire"}  # Screens have a command's form, and a button that fires a gun.
CONSTANTS = {key.upper() for key in KEYS if key.islower()}
# Example characters hold skills, and the reference describes them.
ENGINE = [
    path
    for path in sorted(PACKAGE.rglob("*.py"))
    if re.search(r"(^|/)kq", path.relative_to(PACKAGE).as_posix())
    if path.parent.name not in ("skills", "rulebook") and not path.stem.startswith("example")
]


def messages(paths):
    return {use.key.id for path in paths for use in uses_in(path) if use.key}


PLAIN_WORDS = ("Command", "Focus", "Heal")
NAMES = {str(skill.name) for skill in SKILLS.values()} - {*PLAIN_WORDS}
NAMES |= {str(shot.name) for shot in SHOTS.values()}
TERMS = [skill.term for skill in SKILLS.values() if len(skill.term) > 1]
WORDS = re.compile("|".join((rf"\b(?:{'|'.join(NAMES)})\b", *TERMS)))
# What only a skill says reaches reports through its row.
LINES = messages(RULES / "skills" / f"{tree}.py" for tree in TREES) - messages(ENGINE)


def skills_named(source):
    """Each skill's name, id, memo, line or command, and each tree imported."""
    yield from WORDS.findall(source)
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(str(text)) if text.removeprefix("+") in KEYS or text in LINES:
                yield text
            case ast.Name(name) | ast.Attribute(attr=name) | ast.ClassDef(name) if name[
                0
            ].isupper() and (name in KEYS or name in CONSTANTS):
                yield name
            case ast.ImportFrom(str(module), names) if module.startswith("touban.kq.skills"):
                yield from TREES & {module.split(".")[-1], *(each.name for each in names)}
            case ast.Import(names):
                yield from TREES & {each.name.removeprefix("touban.kq.skills.") for each in names}


def test_the_engine_names_no_skill():
    """Nor do the links, macros, saves and screens. Saves spell one case as a skill's id."""
    found = {
        path.relative_to(PACKAGE).as_posix(): list(skills_named(path.read_text(encoding="utf-8")))
        for path in ENGINE
    }
    assert {path.split("/")[0] for path in found} == {"kq", "link", "macros", "saves", "ui"}
    assert {name: skills for name, skills in found.items() if skills} == {
        "kq/effects.py": [Case.AFAR.value]
    }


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
        "check is Check.SNIPE",
        "class Threat(StrEnum): SNIPER = auto()",
        "memo.key == 'heir'",
        "msg('More targets, with Wild Dance')",
        "msg('Write the text of Hope')",
        "afar = 1  # 狙击",
        "id_of('Analysis of {name} shows nothing.')",
        "ids('A stroke of luck: {text}')",
    ],
)
def test_naming_a_skill_is_noticed(source):
    assert list(skills_named(source))


def test_no_template_names_a_skill():
    templates = sorted((PACKAGE.parents[1] / "templates/kq").rglob("*.html"))
    named = re.compile(rf"""{WORDS.pattern}|["'](?:{"|".join(KEYS)})["']""")
    assert templates
    assert [found for path in templates for found in named.findall(path.read_text("utf-8"))] == []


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
