"""Change something that a player has no way to know, and all that they are sent stays the same.

A is that player. The dice are steady, and so far from every threshold that no secret here can
change an outcome for A. Whatever still differs is a leak.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kq.game.casebook import command_of, heard, logged, named, play, stage
from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.game.knowledge.reports import report, sheet_for
from touban.kq.game.perform import perform
from touban.kq.skills import SKILLS
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND
from touban.text import LANGUAGES, translator

OWN_SKILLS = ("focus", "hazy_moon", "fork_of_fate", "beyond_fate", "sure_dodge")
CAST = {
    "A": {"skills": " ".join(OWN_SKILLS), "hp": 90, "sp": 30, "ap": 30, "carries": "bread"},
    "B": {"hp": 90},
    "E": {"area": 6, "hidden": True, "skills": "lucky_aura blessed doom"},
    "F": {"area": 5, "skills": "doom trapper"},
}
DOINGS = st.lists(
    st.sampled_from(
        [
            *({"do": "Move", "to": area} for area in (1, 2, 3)),
            *({"do": "UseSkill", "skill": skill} for skill in OWN_SKILLS),
            *({"do": name} for name in ("Search", "Attack", "Hide", "EndFight", "EndRound")),
            {"do": "Attack", "actor": "B", "target": "A", "response": "dodge"},
        ]
    ),
    min_size=3,
    max_size=10,
)
QUIET_SKILLS = st.lists(
    st.sampled_from(["haste", "marksman", "trapper", "sp_recovery", "born_strong", "heal"]),
    unique=True,
).map(" ".join)
WORDS = st.text("abc密", min_size=1, max_size=5)


def world(steps=(), cast=None, **case):
    members = {
        name: CAST.get(name, {}) | (cast or {}).get(name, {}) for name in CAST | (cast or {})
    }
    return {"cast": members, "steps": list(steps), "loot": [{"item": "pill", "needs": 10}]} | case


def presence(area):
    """E is never noticed, even by someone who shares the room."""
    return world([{"do": "Place", "player": "E", "to": area}, {"do": "Hide", "actor": "E"}])


def curse(caster):
    return world([{"do": "Doom", "actor": caster, "target": "A"}] if caster else [])


def ambush(killer, skills):
    steps = [
        {"do": "Place", "player": killer, "to": 1},
        {"do": "Reveal", "player": killer, "target": "A", "both_ways": False},
        {"do": "Ambush", "actor": killer, "target": "A"},
        {"do": "Flee", "actor": killer, "to": 2},
        {"do": "Place", "player": killer, "to": 6},
    ]
    return world(steps, {killer: {"area": 6, "holds": "blade", "skills": skills}})


def trap(area, trigger, damage, owner):
    steps = [{"do": "UseSkill", "skill": "fork_of_fate"}, {"do": "Move", "to": 3}]
    return world(
        steps, traps=[{"area": area, "trigger": trigger, "damage": damage, "owner": owner}]
    )


def others_sheets(skills, hp, sp, carries, talent, teamed):
    secret = {"skills": skills + " focus", "hp": hp, "sp": sp, "carries": carries}
    secret["talents"] = [{"name": talent, "power": {"effects": [{"stat": "hit", "amount": 5}]}}]
    steps = [{"do": "UseSkill", "actor": each, "skill": "focus"} for each in "BM" if teamed]
    return world(steps, {"A": {"team": 1}, "B": secret, "M": secret | {"team": 1}})


def poison_and_stash(poisoned, stashed):
    steps = [
        {"do": "GrantItem", "template": "bread", "poisoned": poisoned},
        {"do": "AddLoot", "area": 2, "template": "pill", "needs": 0, "poisoned": poisoned},
        {"do": "Place", "player": "F", "to": 3},
        {"do": "GrantItem", "player": "F", "template": stashed},
        {"do": "Stash", "actor": "F", "item": stashed, "needs": 400},
        {"do": "Place", "player": "F", "to": 5},
    ]
    return world(steps)


def far_away(name, position, orders):
    steps = [
        {"do": "SetKnown"},
        {"do": "EditArea", "area": 4, "name": name, "exits": [3, 5], "description": orders},
        {"do": "EditArea", "area": 2, "name": "Area 2", "exits": [1, 3], "note": name},
        {"do": "AddArea", "name": name + "!", "exits": [position]},
        {"do": "Place", "player": "F", "to": position},
        {"do": "ReceiveOrder", "player": "B", "text": orders},
    ]
    return world(steps)


def changed_behind_their_back(description, exits, traded):
    """A knows area 5, or learns of it from B, and neither has been there since it changed."""
    steps = [
        {"do": "EditArea", "area": 5, "name": "Area 5", "exits": exits, "description": description},
        {"do": "AddArea", "name": "Cellar", "exits": exits[:1]},
    ]
    return world([{"do": "SetKnown"}, *steps, {"do": "ShareMap"}] if traded else steps)


def feint(target):
    cast = {"P": {"skills": "phantom"}, **{each: {"team": 1} for each in "AMN"}}
    attack = {"actor": "P", "target": target, "shown_target": "M"}
    steps = [
        {"do": "Declare", "parts": ["head" if target == "M" else "body"], **attack},
        {"do": "Attack", "response": "dodge", **attack},
    ]
    return world(steps, cast) | {"alone": True}


def betrayal(traitor, then):
    steps = [
        {"do": "Betray", "actor": traitor, "target": "A"},
        {"do": "Flee", "actor": traitor, "to": 2},
        then,
    ]
    return world(steps, {each: {"team": 1} for each in "AMN"}) | {"alone": True}


def stranger_in_company(stranger):
    """X comes before M on the roster, and Y after."""
    steps = [
        {"do": "SetStates", "player": stranger, "disguised": True},
        {"do": "Place", "player": stranger, "to": 2},
        {"do": "Move", "to": 2},
    ]
    cast = {each: {"area": 2 if each == "M" else 6, "team": 2, "hp": 90} for each in "XMY"}
    return world(steps, cast) | {"alone": True}


def traded_map(route):
    steps = [
        {"do": "SetKnown"},
        {"do": "SetKnown", "player": "B", "known": route},
        {"do": "ShareMap"},
    ]
    return world(steps)


def map_extent(x, y):
    steps = [{"do": "MoveArea", "area": n, "x": x + n, "y": y} for n in range(1, 7)]
    return world([{"do": "SetKnown"}, *steps])


def limited_talent(area):
    """A's own talent has one use a round, and counts in every encounter."""
    power = {"per_round": 1, "effects": [{"stat": "encounter", "amount": 1}]}
    case = presence(area)
    case["cast"]["A"] |= {"talents": [{"name": "Keen", "power": power}]}
    case["steps"].append({"do": "Search"})
    return case


def secret_skill(holder, skill, words):
    effects = [{"stat": "search", "amount": -5, "reach": "others"}]
    talent = {"name": words, "note": words, "skill": skill, "power": {"effects": effects}}
    active = talent | {"name": "Rite", "power": {"sp": 0}}
    cast = {"A": {"skills": "analyse"}, holder: {"skills": skill, "talents": [talent, active]}}
    return world([{"do": "Analyse"}, {"do": "UseSkill", "actor": holder, "skill": "*Rite"}], cast)


SECRETS = {
    "an unnoticed neighbour": st.builds(presence, st.sampled_from([1, 2, 3, 6])),
    "a curse and its caster": st.builds(curse, st.sampled_from(["", "E", "F"])),
    "an ambusher's identity": st.builds(ambush, st.sampled_from("XY"), QUIET_SKILLS),
    "a trap": st.builds(
        trap, st.integers(1, 4), st.integers(0, 150), st.integers(1, 9), st.sampled_from("EF")
    ),
    "other people's sheets": st.builds(
        others_sheets,
        QUIET_SKILLS,
        st.integers(80, 99),
        st.integers(2, 8),
        st.sampled_from(["", "gun ammo", "bad_bread"]),
        WORDS,
        st.booleans(),
    ),
    "poison and stashes": st.builds(
        poison_and_stash, st.booleans(), st.sampled_from(["gun", "vest"])
    ),
    "far rooms, positions and orders": st.builds(far_away, WORDS, st.sampled_from([5, 6]), WORDS),
    **{
        f"a change to a room that is {how}": st.builds(
            changed_behind_their_back,
            WORDS,
            st.sampled_from([[4, 6], [4], [6], []]),
            st.just(how == "traded"),
        )
        for how in ("known", "traded")
    },
    "the real target of a feint": st.builds(feint, st.sampled_from("MN")),
    "a betrayer who fled": st.builds(betrayal, st.sampled_from("MN"), st.just({"do": "Search"})),
    "a betrayer left out of a new team": st.builds(
        betrayal, st.sampled_from("MN"), st.just({"do": "TeamUp"})
    ),
    "a stranger's place on the roster": st.builds(stranger_in_company, st.sampled_from("XY")),
    "the route behind a traded map": st.builds(traded_map, st.permutations([1, 2, 3, 4])),
    "how far the map reaches": st.builds(map_extent, st.integers(-9, 9), st.integers(1, 9)),
    "a neighbour who would cost a use": st.builds(limited_talent, st.sampled_from([1, 6])),
    "Hope and Demon King": st.builds(
        secret_skill, st.sampled_from("BF"), st.sampled_from(["hope", "demon_king"]), WORDS
    ),
}


def steady(game, own_rolls):
    def total(roll):
        if roll.roller == "A":
            own_rolls.append(roll)
        if roll.key.startswith("encounter"):
            # Hazy Moon is spent on the first group that A meets.
            first = roll.key.count(".") == 1
            return 75 if first and named(game, "A").character.is_armed("hazy_moon") else 125
        if roll.key.startswith("order"):
            return int(roll.key.split(".")[1][1:])
        return roll.dice.highest

    return total


def outputs(case, doings):
    """All that reaches A: reports in each language and form, the sheet's code, and their rolls."""
    game, log, seen = stage(case), [], []
    for step in case["steps"]:
        outcome = run(perform(game, command_of(game, step)), steady(game, seen))
        game, log = outcome.state, [*log, *outcome.events]
    for step in [*(() if case.get("alone") else doings), {"do": "Tell", "text": "Good night"}]:
        try:
            outcome = run(perform(game, command_of(game, step)), steady(game, seen))
        except RuleError:
            seen.append("refused")
            continue
        game, log = outcome.state, [*log, *outcome.events]
        seen.append(sheet_for(game, named(game, "A").id))
        seen.append(report(game, named(game, "A").id, ()))
    viewer = named(game, "A").id
    for anonymous in (False, True):
        lines = report(game, viewer, log, anonymous)
        seen += (list(map(translator(language), lines)) for language in LANGUAGES)
    return [*seen, write_code(KIND, sheet_for(game, viewer))]


@pytest.mark.parametrize("secret", SECRETS)
@settings(max_examples=25)
@given(data=st.data(), doings=DOINGS)
def test_an_unlearned_secret_changes_no_output(secret, data, doings):
    one = data.draw(SECRETS[secret])
    other = data.draw(SECRETS[secret].filter(lambda each: each != one))
    assert outputs(one, doings) == outputs(other, doings)


@pytest.mark.parametrize(
    ("one", "other", "learning"),
    [
        (presence(1), presence(6), {"do": "Reveal", "target": "E"}),
        (
            poison_and_stash(True, "gun"),
            poison_and_stash(False, "gun"),
            {"do": "Use", "item": 3, "target": "A"},
        ),
        (far_away("a", 5, "b"), far_away("c", 5, "b"), {"do": "Place", "to": 4}),
    ],
)
def test_the_comparison_does_see_a_secret_once_it_is_learned(one, other, learning):
    assert outputs(one, [learning]) != outputs(other, [learning])


def test_hazy_moon_is_not_refused_for_a_neighbour_whom_its_user_has_not_noticed():
    case = presence(2)
    case["steps"] += [{"do": "Move", "to": 2}, {"do": "UseSkill", "skill": "hazy_moon"}]
    assert any(str(SKILLS["hazy_moon"].name) in line for line in outputs(case, [])[-7])


def test_the_anonymous_report_names_nobody_but_its_reader():
    case = world([{"do": "Attack", "actor": "Zed", "target": "A"}], {"Zed": {}})
    *_, plain, _, _, anonymous, _, _, _ = outputs(case, [])
    assert "Zed attacks A: Absolute crit." in plain
    assert "a mystery person attacks A: Absolute crit." in anonymous
    assert "Zed" not in "".join(anonymous)


def read(case, name):
    game, log = stage(case), []
    for step in case["steps"]:
        outcome = run(perform(game, command_of(game, step)), steady(game, []))
        game, log = outcome.state, [*log, *outcome.events]
    return list(map(str, report(game, named(game, name).id, log)))


@pytest.mark.parametrize("hp", [1, 90])
def test_a_sniper_learns_of_a_kill_and_neither_end_learns_a_name(hp):
    cast = {
        "Shooter": {"area": 3, "holds": "gun", "skills": "snipe"},
        "Mark": {"area": 4, "hp": hp},
    }
    case = world([{"do": "Snipe", "actor": "Shooter", "target": "Mark"}], cast)
    sniper, target = read(case, "Shooter"), read(case, "Mark")
    assert ("The target in Area 4 falls dead." in sniper) == (hp == 1)
    assert "The shot came from another area." in target
    assert "Mark" not in "".join(sniper)
    assert "Shooter" not in "".join(target)


def test_a_report_ends_with_the_company_and_the_fight_as_its_reader_knows_them():
    steps = [
        {"do": "UseSkill", "skill": "focus"},
        {"do": "Doom", "actor": "F", "target": "A"},
        {"do": "Reveal", "target": "B"},
        {"do": "Reveal", "player": "X", "target": "A", "both_ways": False},
        {"do": "Ambush", "actor": "X", "target": "A"},
    ]
    case = world(steps, {"A": {"team": 1}, "M": {"team": 1}, "X": {}}, unnoticed=True)
    assert read(case, "A")[-9:] == [
        "Armed effects: Focus.",
        "Pack: blade, bread.",
        "Places to search: desk.",
        "Exits: Area 2.",
        "Teammates: M.",
        "Also here: B.",
        "Own front row: A.",
        "Enemy front row: a mystery person.",
        "Next to act: a mystery person.",
    ]


def test_the_gm_is_warned_of_a_halt_and_the_finished_move_reads_like_any_other():
    def journey(lurker, steps):
        game, log, notes = stage(world(cast={"X": {"area": lurker}})), [], ""
        for step in steps:
            outcome = play(game, step)
            game, log, notes = outcome.state, [*log, *outcome.events], notes + logged(outcome)
        return report(game, named(game, "A").id, log), "If no ambush follows" in notes

    move = {"do": "Move", "to": 3}
    alone, warned = journey(6, [move])
    assert not warned
    assert journey(2, [move | {"dice": "d200=30"}, move]) == (alone, True)


def test_the_dead_do_not_learn_that_their_body_is_looted():
    game = stage({"cast": {"B": {"hp": 1, "holds": "sword", "carries": "pill"}}})
    game = play(game, {"do": "Attack", "parts": ["left_foot"], "dice": "d200=100"}).state
    dead = named(game, "B").id
    for item in ("pill", "sword"):
        looted = play(game, {"do": "LootBody", "item": item})
        assert named(looted.state, "A").character.items[-1].name == item
        assert sheet_for(looted.state, dead) == sheet_for(game, dead)
        assert report(looted.state, dead, looted.events) == report(game, dead, ())


def after(case, steps):
    """A's map, and what A was told by the last step."""
    game = stage(case)
    for step in steps:
        outcome = play(game, step)
        game = outcome.state
    areas = sheet_for(game, named(game, "A").id).areas
    rooms = {
        area.name[-1]: (area.note, "".join(areas[at].name[-1] for at in area.exits))
        for area in areas
    }
    return rooms, heard(outcome, "A")


def rebuilt(area, description, exits):
    fields = {"name": f"Area {area}", "description": description, "exits": exits}
    return {"do": "EditArea", "area": area, **fields}


def test_a_changed_room_is_learned_by_going_there():
    """L6: a player's map grows by walking. L181: they get the description of where they go."""
    steps = [rebuilt(2, "Ashes.", [1, 5])]
    rooms, told = after({}, steps)
    assert (rooms["2"], rooms["3"], rooms["5"], told) == (("", "13"), ("", "24"), ("", "46"), "")
    rooms, told = after({}, [*steps, {"do": "Move", "to": 2}])
    assert (rooms["2"], rooms["3"], rooms["5"]) == (("Ashes.", "15"), ("", "4"), ("", "246"))
    assert "Ashes." in told


def test_those_in_a_room_see_it_change_and_the_dead_do_not():
    change = rebuilt(1, "Ashes.", [3])
    rooms, told = after({}, [change])
    assert (rooms["1"], rooms["2"], told) == (("Ashes.", "3"), ("", "3"), "Ashes.")
    rooms, told = after({}, [{"do": "Overrule", "hp": 0}, change])
    assert (rooms["1"], told) == (("", "2"), "")


def test_a_room_from_a_traded_map_is_described_on_the_first_visit_only():
    """L181. A player who keeps no sheet has no other way to read it."""
    there, back = {"do": "Move", "to": 2}, {"do": "Place", "to": 3}
    steps = [{"do": "Place", "player": "B", "to": 2}, rebuilt(2, "Ashes.", [1, 3])]
    steps += [{"do": "SetKnown"}, {"do": "Place", "player": "B", "to": 1}]
    steps += [{"do": "Reveal"}, {"do": "ShareMap"}]
    assert after({}, steps)[0]["2"] == ("Ashes.", "13")
    assert "Ashes." in after({}, [*steps, there])[1]
    assert "Ashes." not in after({}, [*steps, there, back, there])[1]


def test_a_removed_area_leaves_no_exit_in_anyones_memory():
    rooms, _ = after({}, [rebuilt(4, "Ashes.", [3, 6]), {"do": "RemoveArea", "area": 4}])
    assert (rooms["3"], rooms["5"], rooms["6"]) == (("", "2"), ("", "6"), ("", "5"))
