import pytest
from msgspec.structs import replace

from tests.kq.game.casebook import command_of, named, stage
from tests.kq.game.simulation import new_game, play
from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.game.check import check_game
from touban.kq.game.gm.ending import verdict
from touban.kq.game.knowledge.recap import recap
from touban.kq.game.perform import perform

END = {"do": "EndGame"}


def played(case, *steps):
    game, log = stage(case), []
    for step in steps:
        outcome = run(perform(game, command_of(game, step)), lambda roll: roll.dice.highest)
        game, log = outcome.state, [*log, *outcome.events]
    check_game(game)
    return game, log


def story(game, log, **options):
    return {
        str(chapter.title): [" ".join(map(str, run)) for run in chapter.paragraphs]
        for chapter in recap(game, log, **options)
    }


@pytest.mark.parametrize(
    ("cast", "said"),
    [
        ({}, "None"),
        ({"B": {"hp": 0}}, "A is the last one alive."),
        ({"A": {"hp": 0}, "B": {"hp": 0}}, "Nobody is left alive."),
        ({"A": {"team": 1}, "B": {"team": 1}, "C": {"hp": 0}}, "One team is left: A, B."),
        ({"A": {"team": 1}, "B": {"team": 1}, "C": {}}, "None"),
    ],
)
def test_the_verdict_names_who_is_left(cast, said):
    assert str(verdict(stage({"cast": cast, "unnoticed": True}))) == said


def test_a_team_that_one_has_secretly_left_is_no_winner():
    game = stage({"cast": {"A": {"team": 1}, "B": {"team": 1}}})
    assert (
        verdict(replace(game, players=(game.players[0], replace(game.players[1], mates=()))))
        is None
    )


def test_the_last_night_ends_the_game_by_itself():
    game, log = played({"settings": {"rounds": 1}}, {"do": "EndRound"})
    assert story(game, log)["The end"] == ["The rounds are out. Still alive: A, B."]


def test_an_ended_game_has_no_fight_and_takes_no_more_play():
    game, _ = played({}, {"do": "StartFight"}, END)
    assert (game.over, game.round, game.fights) == (True, 1, ())
    for step in ({"do": "Hide"}, {"do": "EndRound"}, END):
        with pytest.raises(RuleError):
            run(perform(game, command_of(game, step)), None)


def test_there_is_no_recap_before_the_end_even_when_the_game_is_decided():
    with pytest.raises(RuleError):
        recap(stage({"cast": {"B": {"hp": 0}}, "unnoticed": True}), [])


def test_the_recap_tells_each_day_with_what_was_secret():
    cast = {
        "A": {"area": 1, "carries": "bread"},
        "B": {"area": 3, "hp": 1},
        "C": {"area": 6, "hp": 1, "poisoned": True, "skills": "hope"},
    }
    game, log = played(
        {"cast": cast, "loot": [{"item": "pill", "needs": 900, "area": 5}]},
        {"do": "Move", "actor": "C", "to": 5},
        {"do": "Poison", "item": "bread"},
        {"do": "EndRound"},
        {"do": "Move", "to": 3},
        {"do": "Ambush"},
        END,
    )
    told = story(game, log)
    assert told["Who they were"][2] == "C (2/2/2/2/2) had Hope."
    assert told["Round 1"] == ["C goes to Area 5. C dies of poison.", "A poisons bread."]
    walk, ambush = told["Round 2"]
    assert walk == "A goes through Area 2 to Area 3."
    assert ambush.startswith("Area 3: A can see B, without being seen. A attacks B")
    assert "(B saw only a mystery person.)" in ambush
    assert told["The end"] == [
        "A is the last one alive.",
        "Fell in round 1: C.",
        "Fell in round 2: B.",
    ]
    assert told["Never found"] == ["Area 5: pill."]
    assert story(game, log, brief=True)["Round 2"] == [ambush]
    assert not named(game, "B").alive


def test_a_whole_game_is_told_without_its_bookkeeping():
    outcomes = [outcome for _, outcome in play(new_game(4, seed=3), seed=3)]
    told = story(outcomes[-1].state, [event for each in outcomes for event in each.events])
    assert [title for title in told if title.startswith("Round")][:2] == ["Round 1", "Round 2"]
    for noise in ("Next to act", "Orders from", "finds nothing", "action points", "In plain view"):
        assert noise not in str(told)


def test_the_recap_says_who_was_behind_what_nobody_saw():
    cast = {"A": {"skills": "doom", "team": 1}, "B": {"area": 6}, "C": {"team": 1, "hp": 50}}
    game, log = played({"cast": cast}, {"do": "Doom"}, {"do": "Betray", "target": "C"}, END)
    told = " ".join(story(game, log)["Round 1"])
    assert "A secretly takes 100 from the next initial RP of B." in told
    assert "A betrays C. A attacks C, and it is an absolute crit." in told


def test_the_recap_tells_what_befalls_a_snipers_target_where_they_are():
    cast = {"A": {"skills": "snipe", "holds": "gun"}, "B": {"area": 4}}
    moves = {"do": "Move", "to": 2}, {"do": "Move", "actor": "B", "to": 3}
    game, log = played({"cast": cast}, *moves, {"do": "Snipe"}, {"do": "Hide", "actor": "B"}, END)
    sniper, target = story(game, log)["Round 1"]
    assert sniper.startswith("A goes to Area 2. A uses Snipe. A attacks B")
    assert target.startswith("B goes to Area 3. B takes 7.5 damage")
    assert target.endswith("B hides.")


def test_the_recap_joins_finds_and_says_once_who_was_misled():
    loot = [{"item": each, "needs": 1, "area": 2} for each in ("bread", "pill", "dart")]
    game, log = played(
        {"cast": {"B": {"area": 3, "hp": 50}}, "loot": loot},
        *({"do": "Move", "to": 2}, {"do": "Search"}, {"do": "Move", "to": 3}),
        *({"do": "Ambush"}, {"do": "Flee", "to": 2}, END),
    )
    told = " ".join(story(game, log)["Round 1"])
    assert "A finds bread, pill and dart." in told
    assert told.count("saw only a mystery person") == 1
