"""Change something that a player has no way to know, and all that they are sent stays the same.

A is that player. The dice are steady, and so far from every threshold that no secret here can
change an outcome for A. Whatever still differs is a leak.
"""

import re
from functools import lru_cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kq.game.casebook import command_of, named, play, stage
from tests.kq.game.simulation import new_game
from tests.kq.game.simulation import play as play_at_random
from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.effects import Clock, Trigger
from touban.kq.game.knowledge.reports import report, sheet_for, told
from touban.kq.game.knowledge.shared import shared_report
from touban.kq.game.perform import perform
from touban.kq.sheet import Sheet
from touban.kq.skills import SKILLS
from touban.link.kq.releases import Releases
from touban.link.kq.updates import make_update, write_update
from touban.macros.kq.pack import character_group
from touban.macros.kq.table import table_card
from touban.macros.packs import Packer, as_text, foundry_installer
from touban.macros.platforms import PLATFORMS, write
from touban.progress import finish
from touban.saves.codes import write_code
from touban.saves.kinds.kq_character import KIND
from touban.text import LANGUAGES, translator

ENGLISH = translator("en")
GOOD_NIGHT = {"do": "Tell", "text": "Good night"}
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
# Any number that a macro shows. Too small a change to move a steady die across a threshold.
EFFECTS = st.fixed_dictionaries(
    {
        "stat": st.sampled_from(["initial", "hit", "crit", "search", "trap_met", "trap_evade"]),
        "amount": st.integers(-5, 5),
    }
)
SECRET_BUFFS = st.lists(
    st.fixed_dictionaries(
        {
            "key": WORDS | st.sampled_from(["focus", "snipe", "*Knack", "#Tea"]),
            "name": WORDS,
            "secret": st.just(True),
            "effects": st.lists(EFFECTS, max_size=2),
            "spent_by": st.lists(st.sampled_from(list(Trigger)), max_size=2, unique=True),
            "charges": st.integers(1, 3),
            "clock": st.sampled_from(list(Clock)),
            "stacks": st.booleans(),
        }
    ),
    max_size=2,
)


def world(steps=(), cast=None, **case):
    members = {
        name: CAST.get(name, {}) | (cast or {}).get(name, {}) for name in CAST | (cast or {})
    }
    return {"cast": members, "steps": list(steps), "loot": [{"item": "pill", "needs": 10}]} | case


def presence(area):
    """E is never noticed, even by someone who shares the room."""
    return world([{"do": "PutInArea", "player": "E", "to": area}, {"do": "Hide", "actor": "E"}])


def lurker(area):
    """E sees everyone first, and never strikes."""
    keen = {"name": "Keen", "power": {"effects": [{"stat": "encounter", "amount": 300}]}}
    return world([{"do": "Move", "to": 3}], {"E": {"area": area, "talents": [keen]}})


def secret_talent(buffs, at, shown):
    """The talent's `shown` effect, if it has one, is no secret."""
    buffs = [*buffs[:at], *[{"key": "k", "stacks": shown == "stacking"}] * bool(shown), *buffs[at:]]
    grant = {"do": "GrantTalent", "talent": {"name": "Knack", "power": {"sp": 1, "buffs": buffs}}}
    return world([grant]) | {"then": [{"do": "UseSkill", "skill": "*Knack"}] * 2}


def secret_item(buffs, poisoned):
    """One cup is drunk, one is kept, and a poisoned one is only carried."""
    tea = {"name": "Tea", "kind": "food", "count": 2, "buffs": [{"key": "k"}, *buffs]}
    steps = [
        {"do": "SaveTemplates", "templates": [tea]},
        {"do": "GrantItem", "template": "Tea"},
        {"do": "GrantItem", "template": "Tea", "poisoned": poisoned},
        {"do": "Use", "item": "Tea", "target": "A"},
    ]
    return world(steps)


def secret_effects(buffs):
    grants = [{"do": "GrantBuff", "buff": buff} for buff in buffs]
    return world([{"do": "UseSkill", "skill": "focus"}, {"do": "MarkSent"}, *grants])


def late_arrival(traps):
    """Traps and players share one series of ids."""
    steps = [
        {"do": "RemovePlayer"},
        *[{"do": "AddTrap", "area": 6}] * traps,
        {"do": "AddPlayer", "character": {"name": "A"}, "area": 3},
        {"do": "Search"},
    ]
    return world(steps) | {"alone": True}


def order_of_exits(exits):
    return world([{"do": "EditArea", "area": 1, "name": "Area 1", "exits": exits}])


def rebuilt_far_off(change):
    return world([change] if change else [], {"F": {"area": 6}})


def curse(caster):
    return world([{"do": "Doom", "actor": caster, "target": "A"}] if caster else [])


def ambush(killer, skills):
    steps = [
        {"do": "PutInArea", "player": killer, "to": 1},
        {"do": "Reveal", "player": killer, "target": "A", "both_ways": False},
        {"do": "Ambush", "actor": killer, "target": "A"},
        {"do": "Flee", "actor": killer, "to": 2},
        {"do": "PutInArea", "player": killer, "to": 6},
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
        {"do": "PutInArea", "player": "F", "to": 3},
        {"do": "GrantItem", "player": "F", "template": stashed},
        {"do": "Stash", "actor": "F", "item": stashed, "needs": 400},
        {"do": "PutInArea", "player": "F", "to": 5},
    ]
    return world(steps)


def far_away(name, position, orders):
    steps = [
        {"do": "SetKnown"},
        {"do": "EditArea", "area": 4, "name": name, "exits": [3, 5], "description": orders},
        {"do": "EditArea", "area": 2, "name": "Area 2", "exits": [1, 3], "note": name},
        {"do": "AddArea", "name": name + "!", "exits": [position]},
        {"do": "PutInArea", "player": "F", "to": position},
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
        {"do": "PutInArea", "player": stranger, "to": 2},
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


def limited_talent(area, effect):
    """A's own talent has one use a round, which an encounter or a neighbour's action takes."""
    case = presence(area)
    case["cast"]["F"] |= {"area": 3}
    case["alone"] = True
    case["cast"]["A"] |= {
        "talents": [{"name": "Keen", "power": {"per_round": 1, "effects": [effect]}}]
    }
    case["steps"] += [
        {"do": "Search"},
        {"do": "Move", "actor": "E", "to": 2 if area == 1 else 4},
        {"do": "PutInArea", "player": "E", "to": 6},
    ]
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
    **{
        f"a neighbour who would cost a use of {effect['stat']}": st.builds(
            limited_talent, st.sampled_from([1, 6]), st.just(effect)
        )
        for effect in (
            {"stat": "encounter", "amount": 1},
            {"stat": "move", "amount": 1, "reach": "others"},
        )
    },
    "a lurker who lets them pass": st.builds(lurker, st.sampled_from([2, 3, 6])),
    **{
        f"a talent's hidden effects, beside {shown or 'no'} open ones": st.builds(
            secret_talent, SECRET_BUFFS, st.integers(0, 2), st.just(shown)
        )
        for shown in ("", "plain", "stacking")
    },
    "an item's hidden effects": st.builds(secret_item, SECRET_BUFFS, st.booleans()),
    "hidden effects": st.builds(secret_effects, SECRET_BUFFS),
    "how many traps there are": st.builds(late_arrival, st.integers(0, 3)),
    "the order in which exits were made": st.builds(order_of_exits, st.permutations([2, 3, 4])),
    "a far room renamed, moved or removed": st.builds(
        rebuilt_far_off,
        st.none()
        | st.builds(
            dict, do=st.just("EditArea"), area=st.just(5), name=WORDS, exits=st.just([4, 6])
        )
        | st.builds(
            dict, do=st.just("MoveArea"), area=st.just(5), x=st.just(0), y=st.integers(0, 3)
        )
        | st.just({"do": "RemoveArea", "area": 5}),
    ),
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


@lru_cache(maxsize=8)
def pack_files(group):
    """A pack's macros, bot lines and scripts on each platform, and the file that installs them."""
    files = []
    for platform, private, reusable in product(PLATFORMS, (False, True), (False, True)):
        macros = Packer(platform, ENGLISH, private, reusable).pack(group)
        files.append(as_text(macros, ENGLISH))
        if platform == "foundry":
            files.append(finish(foundry_installer("A", macros, ENGLISH)))
    return files


def outputs(case, doings):
    """All that reaches A: their dice and macros, reports in each form, and the sheet's code."""
    game, log, rolls, seen, sent = stage(case), [], [], [], None

    def do(step):
        nonlocal game
        while step:
            outcome = run(perform(game, command_of(game, step)), steady(game, rolls))
            game = outcome.state
            log.extend(outcome.events)
            step = game.halts and {"do": "LetPass", "player": game.halts[0].walkers[0]}

    for step in case["steps"]:
        do(step)
    viewer = named(game, "A").id
    for step in [*case.get("then", ()), *(() if case.get("alone") else doings), GOOD_NIGHT]:
        seen.append(bool(game.player(viewer).news))
        try:
            do(step)
        except RuleError:
            seen.append("refused")
        update, sent = make_update(sheet_for(game, viewer), sent, len(seen))
        release = Releases().released(game, game.player(viewer), log, None, sent=False)
        seen += (write_update(update), release.kept[0].news, report(game, viewer, ()))
        for other in game.player(viewer).sees:
            seen.append(shared_report(game, (viewer, other), log))
    card = table_card("A", rolls)
    for platform, private in product(PLATFORMS, (False, True)) if rolls else ():
        seen.append(write(card, platform, ENGLISH, private))
    # From the GM's copy of the character, so that the cards must leave the secrets out themselves.
    own = Sheet(
        game.player(viewer).character, settings=game.settings, memos=sheet_for(game, viewer).memos
    )
    seen += pack_files(character_group(own))
    for anonymous in (False, True):
        lines = report(game, viewer, log, anonymous)
        seen += (list(map(translator(language), lines)) for language in LANGUAGES)
    return [*seen, write_code(KIND, sheet_for(game, viewer))]


@pytest.mark.parametrize("secret", SECRETS)
@settings(max_examples=15)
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
        (
            rebuilt_far_off(None),
            rebuilt_far_off({"do": "RemoveArea", "area": 5}),
            {"do": "Move", "to": 4},
        ),
        (secret_effects([]), secret_effects([{"key": "k"}]), {"do": "Hide"}),
        (far_away("a", 5, "b"), far_away("c", 5, "b"), {"do": "PutInArea", "to": 4}),
    ],
)
def test_the_comparison_does_see_a_secret_once_it_is_learned(one, other, learning):
    assert outputs(one, [learning]) != outputs(other, [learning])


def test_in_a_whole_game_nothing_changes_for_a_player_who_is_told_nothing():
    def known(game, player):
        return sheet_for(game, player), report(game, player, ())

    game, checked = new_game(6, seed=1), 0
    for command, outcome in play_at_random(game, seed=1):
        for player in (each.id for each in game.players if each.alive):
            if not told(outcome.events, player):
                assert known(outcome.state, player) == known(game, player), command
                checked += 1
        game = outcome.state
    assert checked > 1000


def test_hazy_moon_is_not_refused_for_a_neighbour_whom_its_user_has_not_noticed():
    case = presence(2)
    case["steps"] += [{"do": "Move", "to": 2}, {"do": "UseSkill", "skill": "hazy_moon"}]
    assert any(str(SKILLS["hazy_moon"].name) in line for line in outputs(case, [])[-7])


def test_the_anonymous_report_names_nobody_but_its_reader():
    case = world([{"do": "Attack", "actor": "Zed", "target": "A"}], {"Zed": {}})
    *_, plain, _, _, anonymous, _, _, _ = outputs(case, [])
    assert "Zed attacks you, and it is an absolute crit." in "".join(plain)
    assert "A mystery person attacks you, and it is an absolute crit." in "".join(anonymous)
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
    assert ("The target in Area 4 falls dead." in "".join(sniper)) == (hp == 1)
    assert "The shot came from another area." in "".join(target)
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
    lines = read(case, "A")
    assert lines[-10] == "Still in effect: Focus."
    assert lines[-9].startswith("You carry blade and bread ")
    assert lines[-8:] == [
        "You are in a team with M.",
        "■ What you must decide",
        "You are in Area 1, which leads to Area 2.",
        "Places to search: desk.",
        "You can see B here.",
        "Own front row: you.",
        "Enemy front row: a mystery person.",
        "Wait for a mystery person to act.",
    ]


def test_the_dead_do_not_learn_that_their_body_is_looted():
    game = stage({"cast": {"B": {"hp": 1, "holds": "sword", "carries": "pill"}}})
    game = play(game, {"do": "Attack", "parts": ["left_foot"], "dice": "d200=100"}).state
    dead = named(game, "B").id
    for item in ("pill", "sword"):
        looted = play(game, {"do": "LootBody", "item": item})
        assert named(looted.state, "A").character.items[-1].name == item
        assert sheet_for(looted.state, dead) == sheet_for(game, dead)
        assert report(looted.state, dead, looted.events) == report(game, dead, ())


@pytest.mark.parametrize(
    ("cast", "traps", "dice"),
    [({}, [{"area": 2}], "d200=100 d100=1"), ({"X": {"area": 2}}, [], "d200=100 d100=99")],
    ids=["a trap", "an encounter"],
)
def test_fork_of_fate_is_spent_once_on_a_roll_that_its_holder_never_hears_of(cast, traps, dice):
    """L119. The search would fail this case if it asked for the skill's d100 again."""
    game = stage({"cast": {"A": {"skills": "fork_of_fate"}, **cast}, "traps": traps})
    for step in (
        {"do": "UseSkill", "skill": "fork_of_fate"},
        {"do": "Move", "to": 3, "dice": dice},
    ):
        game = play(game, step).state
    viewer = named(game, "A").id
    assert not game.player(viewer).character.is_armed("fork_of_fate")
    assert sheet_for(game, viewer).character.is_armed("fork_of_fate")
    searched = play(game, {"do": "Search", "dice": "d200=100"}).state
    assert not sheet_for(searched, viewer).character.armed


@pytest.mark.parametrize("platform", ["sealdice", "onedice", "bcdice"])
def test_a_gm_only_bot_line_names_no_check_and_no_modifier(platform):
    character = named(stage(world()), "A").character
    for macro in Packer(platform, ENGLISH, True, False).pack(character_group(Sheet(character))):
        assert "1d200" in macro.text.lower()
        assert not re.search(r"(?i)ambush|trap|encounter|pursue|[+-]\d", macro.text)


def test_the_dice_of_an_ambush_and_a_betrayal_are_written_as_those_of_an_attack():
    def card(step, **case):
        game, rolls = stage(case), []
        run(perform(game, command_of(game, step)), steady(game, rolls))
        return table_card("A", rolls[:1])

    team = {each: {"team": 1} for each in "AB"}
    assert card({"do": "Betray"}, cast=team) == card({"do": "Attack"})


@pytest.mark.parametrize(
    ("step", "due"),
    [
        ({"do": "SetStates", "poisoned": True}, "A"),
        ({"do": "SetStates", "wounds": ["head"]}, "A"),
        ({"do": "SetStates", "disguised": True}, ""),
        ({"do": "RemoveBuff", "buff": "open"}, "A"),
        ({"do": "RemoveBuff", "buff": "hidden"}, ""),
        ({"do": "SetKnown"}, "A"),
        ({"do": "EditArea", "area": 1, "name": "Attic", "exits": [2], "spots": ["desk"]}, "AB"),
        ({"do": "EditArea", "area": 1, "name": "Area 1", "spots": ["desk"]}, "AB"),
        ({"do": "EditArea", "area": 2, "name": "Attic", "exits": [1, 3]}, ""),
        ({"do": "AddTrap", "area": 1}, ""),
        ({"do": "RemovePlayer", "player": "B"}, "A"),
        ({"do": "SetSettings", "settings": {"rounds": 9}}, "ABEF"),
    ],
)
def test_a_report_is_due_when_a_player_would_notice_what_the_gm_changed(step, due):
    armed = [{"key": "open"}, {"key": "hidden", "secret": True}]
    game = play(stage(world(cast={"A": {"armed": armed}})), step).state
    assert "".join(each.name for each in game.players if each.news) == due
