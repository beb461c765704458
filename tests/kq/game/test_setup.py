from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.errors import RuleError
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Grade
from touban.kq.examples import example_items
from touban.kq.game.check import check_game
from touban.kq.game.commands import gm, players
from touban.kq.game.commands.setup import AreaPlan, Loot, PlacePlayers, ScatterLoot, SetKit, SetMap
from touban.kq.game.example import example_game
from touban.kq.game.knowledge.chart import routes
from touban.kq.game.knowledge.names import way_to
from touban.kq.game.knowledge.reports import released, told
from touban.kq.game.perform import perform
from touban.kq.game.setup.builds import admit
from touban.kq.game.setup.layout import lay_out
from touban.kq.game.setup.passages import passages
from touban.kq.game.setup.plans import plans_of
from touban.kq.game.setup.ready_maps import READY_MAPS
from touban.kq.game.state import Area, Game
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.text import LANGUAGES, translator

ENGLISH = translator("en")
ITEMS = example_items(ENGLISH)
BLANK = Game("G", templates=tuple(ITEMS.values()))
EXAMPLE = example_game(ENGLISH)
EVEN, STRONG = Build((3, 3, 3, 2, 2)), Build((4, 3, 2, 2, 2))


def after(game, *commands, log=None):
    for command in commands:
        outcome = run(perform(game, command), LocalDice(Random(0)))
        game = outcome.state
        check_game(game)
        if log is not None:
            log += outcome.events
    return game


def ready(key="station", language="en"):
    items, plans = READY_MAPS[key].made(translator(language))
    return after(Game("G", templates=items), SetMap(plans))


def sheet(name, build=EVEN, **state):
    return Sheet(replace(new_character(name, build, Settings()), **state))


def seated(game, *sheets, log=None):
    return after(game, *admit(game, sheets, 1).commands, log=log)


def pack(player):
    return [(item.name, item.count) for item in player.character.items]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("key", "heads"), [("station", 8), ("island", 16)])
def test_a_ready_map_is_whole_and_feeds_its_players_but_not_well(key, heads, language):
    game = ready(key, language)
    areas = {area.id: area for area in game.areas}
    assert len(routes(areas, game.areas[0].id, areas)) == len(areas) - 1
    for area in game.areas:
        assert len(area.exits) > 1, "nobody is cornered"
        assert {thing.spot for thing in area.things} == set(area.spots)
        assert {each.isascii() for each in (area.name[0], area.description[0])} == {
            language == "en"
        }
    items = [thing.item for area in game.areas for thing in area.things]
    food = sum(each.satiety * each.count for each in items if not each.poisoned) / 100 / heads
    # Seventeen nights take 51 from a satiety of 10. Below −20 kills, and below 0 is hunger.
    assert 51 - 10 - 20 < food < 51 - 10
    assert heads <= sum(each.attack > 0 for each in items) < 2 * heads


def graph(pairs, size):
    exits = {area: set() for area in range(size)}
    for one, other in pairs:
        if one != other:
            exits[one].add(other)
            exits[other].add(one)
    return exits


@pytest.mark.parametrize(
    "pairs",
    [
        [(n, (n + 1) % 12) for n in range(12)],
        [(n, n + 1) for n in range(11)],
        [(n, n + 1) for n in range(12) if n % 4 < 3] + [(n, n + 4) for n in range(8)],
    ],
    ids=["ring", "corridor", "floor"],
)
def test_a_map_that_fits_a_grid_gets_only_exits_to_the_next_square(pairs):
    cells = lay_out(graph(pairs, 12), {})
    assert {sum(abs(a - b) for a, b in zip(cells[m], cells[n], strict=True)) for m, n in pairs} == {
        1
    }


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=25))
def test_any_map_gets_a_square_an_area_around_those_that_are_fixed(pairs):
    cells = lay_out(graph(pairs, 12), {3: (999, 999)})
    assert (len(set(cells.values())), cells[3], max(map(max, cells.values()))) == (
        12,
        (999, 999),
        999,
    )


CELLS = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@given(st.lists(CELLS, min_size=2, max_size=30, unique=True))
def test_no_exit_is_drawn_behind_a_third_area(cells):
    (path,) = filter(None, (each.path for each in passages([cells[:2]], set(cells), 112, 112)))
    corners = [tuple(map(int, corner.split())) for corner in path[1:].split("L")]

    def room_at(x, y):
        inside = abs(x % 112 - 56) <= 47 and abs(y % 112 - 56) <= 44
        return (x // 112, y // 112) if inside else None

    assert {room_at(*corners[0]), room_at(*corners[-1])} == set(cells[:2])
    for (x, y), (to_x, to_y) in pairwise(corners):
        for step in range(100):
            at = room_at(x + (to_x - x) * step // 100, y + (to_y - y) * step // 100)
            assert at not in cells[2:]


def test_exits_that_lead_the_same_way_are_told_apart():
    row = [(x, 0) for x in range(4)]
    _, *detours = passages([(row[0], each) for each in row[1:]], set(row), 112, 112)
    assert len({each.path for each in detours}) == len({each.colour for each in detours}) == 2
    areas = [Area(1, "A", exits=(3, 2, 4)), Area(2, "B", 1), Area(3, "C", 2), Area(4, "D", 0, 1)]
    ways = [str(way_to({each.id: each for each in areas}, 1, to)) for to in (2, 3, 4)]
    assert ways == ["east 1", "east 2", "south"]


def test_a_map_set_to_its_own_plans_stays_as_it_is():
    assert after(EXAMPLE, SetMap(plans_of(EXAMPLE), alone=True)).areas == EXAMPLE.areas


def test_a_plan_changes_only_what_it_gives():
    plans = (AreaPlan("hall", description="Bare"), AreaPlan("Roof", exits=("Hall",)))
    hall, roof = (after(EXAMPLE, SetMap(plans)).areas[at] for at in (1, -1))
    was = EXAMPLE.areas[1]
    assert hall == replace(was, name="hall", description="Bare", exits=(*was.exits, roof.id))
    assert abs(roof.x - hall.x) + abs(roof.y - hall.y) == 1


def test_a_new_map_takes_in_the_players_of_the_old_one():
    game = after(EXAMPLE, SetMap(tuple(AreaPlan(f"R{n}") for n in range(5)), alone=True))
    assert sorted(game.area(each.area).name for each in game.players) == [f"R{n}" for n in range(5)]


def test_one_seed_scatters_the_same_loot_evenly_and_half_of_it_food():
    bare = after(BLANK, SetMap(tuple(AreaPlan(f"R{n}", spots=("Desk",)) for n in range(12))))
    game = after(bare, ScatterLoot(7, 24))
    assert game == after(bare, ScatterLoot(7, 24)) != after(bare, ScatterLoot(8, 24))
    assert {len(area.things) for area in game.areas} == {2}
    names = Counter(thing.item.name for area in game.areas for thing in area.things)
    assert (names["Bread"], names["PDA"], names["Collar"]) == (12, 0, 0)


def test_the_kit_goes_once_to_each_player_present_or_later():
    game = seated(replace(ready(), kit=(ITEMS["pda"],), templates=BLANK.templates), sheet("Ann"))
    kit = SetKit((Loot("PDA"), Loot("Bread", 2)))
    game = seated(after(game, kit, kit), sheet("Bo"))
    assert list(map(pack, game.players)) == [[("PDA", 1), ("Bread", 2)]] * 2
    assert pack(after(game, SetKit((Loot("Bread"),))).players[0]) == [("Bread", 1)]
    assert pack(after(replace(game, round=2), SetKit(())).players[0]) == [("PDA", 1), ("Bread", 2)]


def test_a_player_who_is_placed_anew_never_hears_of_the_start_that_was_not_sent():
    log = []
    game = seated(ready(), *(sheet(f"P{n}") for n in range(8)), log=log)
    moved = after(game, PlacePlayers(5), PlacePlayers(6), log=log)
    assert len({each.area for each in moved.players}) == 8
    assert [each.area for each in moved.players] != [each.area for each in game.players]
    for player in moved.players:
        text = " ".join(map(str, told(released(player, log), player.id)))
        assert player.known == (player.area,)
        assert [each.id for each in moved.areas if each.description in text] == [player.area]


def test_the_latest_build_of_each_wins_and_one_that_is_refused_holds_up_no_other():
    hope = replace(EVEN, skills=("hope",))
    chat = [
        sheet("Ann"),
        sheet("Bo", hope),
        sheet("Cy", hope),
        sheet("ａｎｎ", STRONG),
        sheet("Di"),
    ]
    admission = admit(ready(), chat, 1)
    game = after(ready(), *admission.commands)
    assert [each.character.build for each in game.players] == [STRONG, hope, EVEN]
    assert list(map(str, admission.notes)) == ["“Cy” is left out. Bo holds Hope already."]


def test_a_code_gives_only_its_build_and_the_rest_is_named():
    cheat = sheet("Ann", replace(EVEN, grade=Grade.S), hp=3000, items=(ITEMS["grenade"],))
    (command,), notes = (admission := admit(ready(), [cheat], 1)).commands, admission.notes
    assert command.character == Character("Ann", cheat.character.build)
    assert list(map(str, notes)) == [
        "Only the build of Ann is taken, not: HP 30 (new: 10), Grenade.",
        "Ann says that you gave them grade S.",
    ]


def test_a_resent_build_replaces_the_old_until_its_player_has_played():
    game = seated(replace(ready(), kit=(ITEMS["pda"],)), sheet("Ann", replace(EVEN, grade=None)))
    was = game.players[0]
    (now,) = seated(game, sheet("Ann", replace(STRONG, grade=Grade.S))).players
    assert now.character == replace(
        was.character, build=replace(STRONG, grade=was.character.build.grade)
    )
    late = admit(after(game, players.Hide(was.id)), [sheet("Ann", STRONG), sheet("Bo")], 1)
    assert [type(each) for each in late.commands] == [gm.AddPlayer]
    assert "Ann is playing already" in str(late.notes[0])


def test_two_areas_cannot_share_a_square():
    with pytest.raises(RuleError):
        after(BLANK, SetMap((AreaPlan("A", (0, 0)), AreaPlan("B", (0, 0)))))
