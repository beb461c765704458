import re
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.kq.game.simulation import attempt, fill_in, new_game, play
from touban.errors import InputError
from touban.kq.build import Build
from touban.kq.game.check import check_game
from touban.kq.game.commands import gm, players
from touban.kq.game.events import Event
from touban.kq.game.example import example_game
from touban.kq.game.knowledge.reports import report, sheet_for, told
from touban.kq.game.perform import label
from touban.kq.game.registry import ROWS
from touban.kq.sheet import check_sheet
from touban.kq.skills import SKILLS
from touban.kq.skills.memos import Memo
from touban.saves.kinds.kq_game import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator
from touban.ui.kq.asking.forms import offers

EXAMPLE = example_game(translator("en"))


def hold_invariants(before, outcome):
    game = outcome.state
    check_game(game)
    events = outcome.events
    assert msgspec.json.decode(msgspec.json.encode(events), type=tuple[Event, ...]) == events
    assert [each.number - 1 for each in events] == list(range(before.logged, game.logged))
    for player in game.players:
        character = player.character
        assert min(character.hp, character.sp, character.ap, character.cp) >= 0
        assert player.alive or not (player.sees or player.blocking or game.fight_of(player.id))
    for fight in game.fights:
        assert len(fight.fighters) > 1
        for fighter in fight.players:
            assert set(fight.players) - {fighter} <= set(game.player(fighter).sees)
        assert any(not game.player(each).character.loses_turn for each in fight.turn)


def test_thirteen_players_play_eighteen_rounds_and_every_dawn_reopens_equal():
    storage = MemoryStorage()
    game = start = new_game(13, seed=14)
    document, log, played = Library(storage).create(KIND, game), [], set()
    for command, outcome in play(game, seed=14):
        hold_invariants(game, outcome)
        assert all(not after.alive for was, after in _pairs(game, outcome) if not was.alive)
        document.commit(outcome.state, label(game, command), outcome.events)
        game = outcome.state
        log += outcome.events
        played.add(type(command).__name__)
        if isinstance(command, gm.EndRound):
            assert Library(storage).open(KIND, document.id).value == game
    assert (game.round, game.over) == (19, True)
    assert 0 < sum(player.alive for player in game.players) < 13
    assert {"Attack", "Ambush", "Flee", "TeamUp", "Search", "UseSkill"} <= played
    for player in game.players:
        check_sheet(sheet_for(game, player.id))
        news = told(log, player.id)
        assert len(news) == player.news - start.player(player.id).news
        words = "\n".join(map(str, report(game, player.id, log)[1:]))
        assert not re.search(
            rf"[{{}}]|{player.name}\b|(^|[.\n] ?)(you|a mystery)|You \w+[^s]s\b", words
        )
        assert words.count("You take ") == sum(" damage, and is at " in str(each) for each in news)


def _pairs(game, outcome):
    return zip(game.players, outcome.state.players, strict=True)


def crowded(seed):
    """Six players with half of all skills each, and enough to spend, in two rooms."""
    random, game = Random(seed), new_game(6, seed)
    rooms = [area.id for area in game.areas[:2]]
    for player in game.players:
        build = Build((3,) * 5, tuple(random.sample(list(SKILLS)[:-2], 30)))
        character = replace(player.character, build=build, hp=3000, sp=60, ap=30, cp=30)
        for command in (
            gm.SetCharacter(player.id, character),
            gm.PutInArea(player.id, random.choice(rooms)),
            gm.Reveal(player.id, random.choice(game.players).id),
        ):
            outcome = attempt(game, command, random)
            game = outcome.state if outcome else game
    return game


def try_offers(seed, steps):
    random, game = Random(seed), crowded(seed)
    for _ in range(steps):
        scope = random.choices(("act", "player", "area", "game"), (30, 4, 1, 1))[0]
        pool = {"area": game.areas, "game": ()}.get(scope, game.players)
        if scope != "game" and not pool:
            return
        subject = random.choice(pool).id if pool else 0
        names = [each.name for each in offers(game, subject, scope) if not each.why_not]
        names += ["Attack"] * 4 * ("Attack" in names)
        command = names and fill_in(game, random.choice(names), subject, random)
        command = gm.EndRound(game.round) if random.random() < 0.02 else command
        if command and (outcome := attempt(game, command, random)):
            hold_invariants(game, outcome)
            game = outcome.state
    assert msgspec.json.decode(msgspec.json.encode(game), type=type(game)) == game


@settings(max_examples=6)
@given(st.integers(0, 10**6))
def test_any_sequence_of_forms_gives_a_result_or_a_refusal(seed):
    try_offers(seed, 120)


ACTS = [row.command for row in ROWS.values() if issubclass(row.command, players.Act)]


def wild(kind, random, ids):
    """Any value of a field's type, with ids that mostly exist."""
    match kind:
        case msgspec.inspect.UnionType(types):
            return wild(random.choice(types), random, ids)
        case msgspec.inspect.VarTupleType(item_type):
            return tuple(wild(item_type, random, ids) for _ in range(random.randint(0, 2)))
        case msgspec.inspect.IntType():
            return random.choice(ids)
        case msgspec.inspect.StrType():
            return random.choice(("", "next", "nonsense", *SKILLS))
        case msgspec.inspect.BoolType():
            return random.random() < 0.5
        case msgspec.inspect.LiteralType(values):
            return random.choice(values)
        case msgspec.inspect.EnumType(cls):
            return random.choice(list(cls))
    return None


def try_unchecked_commands(seed, steps):
    random, game = Random(seed), crowded(seed)
    players = [player.id for player in game.players]
    ids = [-1, 0, 1, 2, 3, 999, *players, *players]
    for _ in range(steps):
        shape = msgspec.inspect.type_info(random.choice(ACTS))
        wanted = (each for each in shape.fields[1:] if each.required or random.random() < 0.3)
        command = shape.cls(
            random.choice(players), **{each.name: wild(each.type, random, ids) for each in wanted}
        )
        if outcome := attempt(game, command, random):
            hold_invariants(game, outcome)
            game = outcome.state


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_commands_that_no_form_would_offer_give_a_result_or_a_refusal(seed):
    try_unchecked_commands(seed, 400)


@pytest.mark.parametrize(
    "damage",
    [
        {"area": 99},
        {"known": ()},
        {"mates": (99,)},
        {"sees": (2,)},
        {"strangers": (3,)},
        {"blocking": 9},
        {"memos": (Memo("heir", 99),)},
        {"memos": (Memo("nonsense"),)},
        {"id": 2},
    ],
)
def test_a_file_with_a_broken_reference_is_refused(damage):
    check_game(EXAMPLE)
    players = (replace(EXAMPLE.players[0], **damage), *EXAMPLE.players[1:])
    with pytest.raises(InputError, match="do not fit together"):
        check_game(replace(EXAMPLE, players=players))
