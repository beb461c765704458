"""Reports speak to their reader, and a shared one holds only what all its readers know."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec import json

import touban.kq
from sitebuild.extract import uses_in
from tests.kq.game.casebook import named, play, stage
from touban.dice.rolls import run
from touban.kq.body import BodyPart
from touban.kq.character import Character
from touban.kq.game.commands.gm import AddPlayer
from touban.kq.game.knowledge import names, recap, story, voice
from touban.kq.game.knowledge.reports import report
from touban.kq.game.knowledge.shared import company, shared_report
from touban.kq.game.perform import perform
from touban.kq.mechanics.describing import states
from touban.kq.settings import Settings
from touban.saves.kinds.kq_game import KIND
from touban.text import KEYS, id_of, msg, translator

OLD_HEALING = "{name} heals {target}: {what}."
BLOW = {"do": "Attack", "dice": "d200=100"}


def played(case, *steps):
    game, log = stage(case), []
    for step in steps:
        outcome = play(game, step)
        game, log = outcome.state, [*log, *outcome.events]
    return game, log


def words(game, log, name="A", language="en"):
    return "\n".join(map(translator(language), report(game, named(game, name).id, log)))


def shared(game, log, names):
    return "\n".join(map(str, shared_report(game, [named(game, n).id for n in names], log)))


def test_every_line_that_a_report_looks_for_is_one_that_the_rules_write():
    files = Path(touban.kq.__file__).parent.rglob("*.py")
    written = {msg(use.key.id).id for path in files for use in uses_in(path) if use.key}
    named = (*vars(story).items(), *vars(recap).items())
    constants = [each for name, each in named if re.fullmatch("_[A-Z_]+", name)]
    constants += voice.OF_THE_READER, voice.OF_ANYONE, voice.OF_THE_PARTY, voice.OF_OTHERS
    sought = {
        key for each in constants for key in (each if isinstance(each, tuple | dict) else (each,))
    }
    assert {each for each in sought - written if isinstance(each, str)} <= {
        id_of("{text}"),
        id_of(OLD_HEALING),
    }


@pytest.mark.parametrize(
    ("target", "reader", "said"),
    [
        ("Bo", "Mei", "You heal Bo: HP."),
        ("Bo", "Bo", "Mei heals you: HP."),
        ("Mei", "Mei", "You heal yourself: HP."),
    ],
)
def test_a_healing_that_version_1_logged_reads_as_speech(target, reader, said):
    values = {"name": names.named("Mei"), "target": names.named(target), "what": "HP"}
    assert str(voice.addressed(names.as_own(msg(OLD_HEALING, **values), reader))) == said


def test_no_line_that_was_ever_stored_gives_you_a_verb_of_the_third_person():
    lines = [key for key in KEYS.values() if re.match(r"\{name\} [a-z]+s\b", key)]
    assert OLD_HEALING in lines
    for line in (each for each in lines if "¶" not in each):
        slots = dict.fromkeys(re.findall(r"\{(\w+)", line), "x") | {"name": names.named("Mei")}
        said = str(voice.addressed(names.as_own(msg(line, **slots), "Mei")))
        assert not re.match(rf"You {line.split()[1]}(?!\w)", said), said


REWORDED = """
from touban import text
line = text.msg("{name} hides.", name="Mei")
text.KEYS[line.id] = "{name} takes cover."
text._IDS["{name} takes cover."] = text._IDS.pop("{name} hides.")
from touban.kq.game.knowledge.story import happenings
from touban.kq.game.knowledge.names import as_own
print(*happenings([line]), *happenings([as_own(line, "Mei")]))
"""


def test_a_stored_line_is_still_known_after_its_message_is_reworded():
    root = Path(touban.__file__).parents[1]
    said = subprocess.check_output([sys.executable, "-c", REWORDED], cwd=root, text=True)
    assert said.strip() == "Mei takes cover. You hide."


@pytest.mark.parametrize("shown", ["B", "C", 0])
def test_a_feint_leaves_no_gap_in_the_shared_report(shown):
    cast = {"A": {"skills": "phantom", "holds": "blade"}, "C": {}}
    game, log = played({"cast": cast}, BLOW | {"shown_target": shown})
    assert "A attacks." in shared(game, log, "ABC")
    assert "hits" not in shared(game, log, "ABC")
    assert "A attacks B, and it hits." in shared(game, log, "AB")


def test_a_search_is_one_sentence_and_its_find_has_its_numbers():
    case = {"loot": [{"item": "sword", "needs": 10}]}
    game, log = played(case, {"do": "Search", "dice": "d200=100"})
    attack = named(game, "A").character.items[-1].attack
    assert "■ What happened\nYou search the place and turn up sword.\n" in words(game, log)
    assert f"■ What you found\nsword: Blade, attack {attack}" in words(game, log)
    assert "■ 發生的事\n你探索這一帶，找到了sword。\n" in words(game, log, language="zh-Hant")


def test_steps_in_a_row_are_one_journey():
    game, log = played({}, {"do": "Move", "to": 3})
    assert "\nYou go to Area 3 by way of Area 2.\n" in words(game, log)


def test_states_are_named_and_a_deadly_night_is_foretold():
    case = {"cast": {"A": {"hp": 0.5}}}
    game, log = played(case, {"do": "SetStates", "poisoned": True})
    assert (
        "Take care: Dying, Poisoned.\nYou can do nothing until you are healed.\n"
        "As things stand, you will not live"
    ) in words(game, log)


def test_only_the_target_of_an_announced_attack_is_asked_to_respond():
    game, log = played({"cast": {"C": {}}}, {"do": "Declare", "parts": ["head"]})
    assert "A goes for you, aiming at the head." in words(game, log, "B")
    asked = [name for name in "ABC" if words(game, log, name).endswith("defend, or take it?")]
    assert asked == ["B"]


def test_a_log_of_version_1_gives_reports():
    file = Path(__file__).parents[2] / "saves/fixtures/kq_game.v1.json"
    saved = json.decode(file.read_bytes())["documents"][0]
    game = KIND.read_value(json.encode(saved["value"]), 1)
    log = KIND.read_log(map(json.encode, saved["log"]), 1)
    told = [words(game, log, each.name) for each in game.players]
    assert any(re.search("■ What happened\n.*You ", each) for each in told)
    assert not any("{" in each for each in told)


def test_a_shared_report_leaves_out_what_only_one_was_told():
    game, log = played(
        {"cast": {"A": {"skills": "focus"}}}, {"do": "UseSkill", "skill": "focus"}, BLOW
    )
    text = shared(game, log, "AB")
    assert "A attacks B, and it hits." in text
    assert ("Focus" in words(game, log), "damage" in words(game, log, "B")) == (True, True)
    assert not re.search("Focus|damage|[Yy]ou", text)


def test_who_is_a_mystery_to_one_is_a_mystery_in_the_shared_report():
    case = {"cast": {"Zed": {}}, "unnoticed": True}
    game, log = played(
        case,
        {"do": "Reveal", "player": "Zed", "target": "A", "both_ways": False},
        BLOW | {"do": "Ambush", "actor": "Zed", "target": "A"},
    )
    assert "A mystery person attacks A" in shared(game, log, ["A", "Zed"])
    assert "Zed" not in shared(game, log, ["A", "Zed"])


@pytest.mark.parametrize("then", [[], [{"do": "EndFight"}]])
def test_one_who_watches_unnoticed_is_not_offered_for_the_group(then):
    game, log = played(
        {"cast": {"Zed": {}}, "unnoticed": True},
        {"do": "Reveal", "target": "B"},
        {"do": "Reveal", "player": "Zed", "target": "A", "both_ways": False},
        BLOW,
        *then,
    )
    members = company(game, named(game, "A").id, log)
    assert [game.player(each).name for each in members] == ["A", "B"]


def test_a_wound_opens_in_the_paragraph_of_the_blow_that_opens_it():
    game, log = played({"cast": {"A": {"wounds": ["body"]}}}, {"do": "Hide"}, BLOW)
    assert "which leaves you 8 HP. You attack B" in words(game, log)


HEALER = {"cast": {"A": {"skills": "heal", "hp": 5, "wounds": ["head", "left_foot"]}}}
ANALYST = {"cast": {"A": {"skills": "analyse"}, "B": {"skills": "marksman born_strong"}}}


@pytest.mark.parametrize(
    ("case", "step", "reader", "said"),
    [
        (HEALER, {"do": "Heal", "target": "A"}, "A", "You use Heal. You are healed to 9 HP."),
        (HEALER, {"do": "Heal"}, "B", "A heals you. You are healed to 10 HP."),
        (
            HEALER,
            {"do": "Heal", "target": "A", "part": "head"},
            "A",
            "You use Heal. You are no longer wounded in the head.",
        ),
        (HEALER, {"do": "Hide"}, "A", "\nYou are wounded in the head and left foot.\n"),
        ({}, {"do": "Move", "to": 2}, "B", "A leaves for Area 2."),
        ({}, BLOW | {"gm_damage": 0}, "B", "and it hits. You lose no HP."),
        (ANALYST, {"do": "Analyse"}, "A", "found\nAnalysis shows that B has Marksman: Ranged"),
        (ANALYST, {"do": "Analyse"}, "A", "to hit.\nAnalysis shows that B has Born Strong: "),
        (ANALYST, {"do": "Analyse", "learn": "items"}, "A", "Analysis of B shows nothing."),
        (
            {"cast": {"B": {"area": 2, "hp": 0}}},
            {"do": "Search", "spot": "desk", "dice": "d200=9"},
            "A",
            "You search the desk, but nothing turns up.",
        ),
        (
            {"cast": {"B": {"hp": 0}}, "unnoticed": True},
            {"do": "Search", "dice": "d200=9"},
            "A",
            "but nothing turns up. The body of B lies here.",
        ),
    ],
)
def test_a_line_reads_as_speech(case, step, reader, said):
    assert said in words(*played(case, step), reader)


def test_a_first_report_says_where_its_reader_starts():
    game = stage({})
    outcome = run(perform(game, AddPlayer(Character("Mei"), 3)), None)
    assert "happened\nYou start in Area 3." in words(outcome.state, outcome.events, "Mei")
    assert "發生的事\n你一開始人在Area 3。" in words(
        outcome.state, outcome.events, "Mei", "zh-Hant"
    )


def test_the_dead_are_in_no_other_state():
    character = Character("Mei", hp=0, wounds=(BodyPart.HEAD,), poisoned=True)
    assert list(map(str, states(character, Settings()))) == ["Dead"]


@pytest.mark.parametrize(
    ("die", "line", "said"),
    [
        (170, "A may ambush B.", "You notice B. You have not been noticed."),
        (120, "Initiative to A, against B.", "You notice B."),
    ],
)
def test_the_log_has_one_line_for_an_encounter(die, line, said):
    game, log = played({"cast": {"B": {"area": 2}}}, {"do": "Move", "to": 2, "dice": f"d200={die}"})
    assert [str(each.text) for each in log if "B" in str(each.text)] == [line]
    assert said in words(game, log)


@pytest.mark.parametrize("dice", ["d200=170 d200=120", "d200=120 d200=170"])
def test_nobody_in_a_meeting_is_asked_about_an_ambush(dice):
    cast = {"B": {"area": 2}, "C": {"area": 2}}
    game, log = played({"cast": cast}, {"do": "Move", "to": 2, "dice": dice})
    assert words(game, log).endswith("It is your move. Do you fight, talk or flee?")


def test_things_that_were_left_behind_are_not_said_to_be_in_view():
    search = {"do": "Search", "dice": "d200=9"}
    case = {"loot": [{"item": "pill"}]}
    assert "In plain view: pill." in words(*played(case, search))
    said = words(*played(case, search, {"do": "Move", "to": 2}))
    assert "Lying where you set out from: pill." in said


def test_a_row_is_not_called_the_readers_own_when_an_enemy_takes_it():
    said = words(*played({}, {"do": "StartFight"}, {"do": "ChangeRow", "row": 0}), "B")
    assert "A moves to the back row." in said
    assert "Own front row: you.\nEnemy back row: A." in said
