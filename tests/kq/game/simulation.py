"""A whole game played at random through the forms, for tests and benchmarks."""

from math import isqrt
from random import Random

from msgspec.structs import replace

from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.errors import ToubanError
from touban.kq.build import POINTS, Build, obstacle
from touban.kq.examples import example_items, example_talents
from touban.kq.game.commands import gm, players
from touban.kq.game.perform import perform
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Area, Game, Thing, Trap
from touban.kq.mechanics.gear import add_item, equip
from touban.kq.settings import Settings
from touban.kq.skills import SKILLS
from touban.kq.upkeep import new_character
from touban.text import translator
from touban.ui.kq.asking.forms import fields, read_command

ITEMS = example_items(translator("en"))
TALENTS = list(example_talents(translator("en")).values())
ACTS = [name for name, row in ROWS.items() if issubclass(row.command, players.Act)]
WHEN_CALM = ["Move"] * 12 + ["Search"] * 6 + ["TeamUp", "Ambush", "Pursue"] * 2 + ACTS
WHEN_FIGHTING = ["Attack"] * 6 + ["Talk"] * 20 + ["Flee", "TeamUp", "Assist"] * 6 + ACTS
TRIES = 8
BREAD = list(ITEMS).index("bread") + 1  # Its template's id


def new_game(players=13, seed=0):
    random = Random(seed)
    game = _map(random, isqrt(2 * players) + 1)
    game = replace(game, settings=Settings(players=players), templates=tuple(ITEMS.values()))
    while len(game.players) < players:
        character = _character(random, f"Player {len(game.players) + 1}")
        outcome = attempt(game, gm.AddPlayer(character, random.choice(game.areas).id), random)
        game = outcome.state if outcome else game
    return game


def play(game, seed=0):
    """Each command that the rules allowed, with its outcome, until the game is over."""
    random = Random(seed)
    while not game.over:
        for plan in _round(game, random):
            command = plan(game)
            if command and (outcome := attempt(game, command, random)):
                game = outcome.state
                yield command, outcome


def attempt(game, command, random):
    try:
        return run(perform(game, command), LocalDice(random))
    except ToubanError:
        return None


def fill_in(game, name, subject, random):
    """A command from random answers to its form, or None if the form refuses them."""
    entries = {}
    while rest := [
        each for each in fields(game, name, subject, entries) if each.name not in entries
    ]:
        entries[rest[0].name] = _answer(rest[0], random)
    try:
        return read_command(game, name, subject, entries)
    except ToubanError:
        return None


def _answer(field, random):
    options = list(field.choices)
    if field.advanced and random.random() < 0.95:
        return field.value
    match field.kind:
        case "choice":
            return [random.choice(options[:5])]
        case "choices":
            return random.sample(options, min(len(options), random.choice((0, 1, 1, 2))))
        case "flag":
            return random.choice(([], ["on"]))
        case "number":
            return random.choice((field.value, field.value, [str(random.randint(0, 4))]))
    return [f"Words {random.randint(1, 999)}"]


def _round(game, random):
    """Plans are made at dawn, and each becomes a command when its moment comes."""
    living = [player.id for player in game.players if player.alive]
    random.shuffle(living)
    plans = [lambda _, each=each: gm.ReceiveOrder(each, "Look around") for each in living]
    for player in living:
        plans.append(lambda _, p=player: gm.GrantItem(p, BREAD))
        plans.append(lambda now, p=player: _eat(now, p))
        plans += [lambda now, p=player: _act(now, p, random)] * TRIES
        plans.append(lambda _, p=player: gm.FinishOrder(p))
    return [*plans, lambda now: gm.EndRound(now.round, again=True)]


def _eat(game, player):
    food = [item.id for item in game.player(player).character.items if item.satiety]
    return players.Use(player, food[-1]) if food else None


def _act(game, player, random):
    fight = game.fight_of(player)
    actor = random.choice(fight.turn) if fight and random.random() < 0.8 else player
    held = game.player(actor).character.build.skills
    names = [n for n in (WHEN_FIGHTING if fight else WHEN_CALM) if ROWS[n].skill in (None, *held)]
    return fill_in(game, random.choice(names), actor, random)


def _map(random, side):
    cells = side * side
    areas = []
    for at in range(cells):
        y, x = divmod(at, side)
        beside = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        exits = tuple(b * side + a + 1 for a, b in beside if 0 <= a < side and 0 <= b < side)
        loot = Thing(cells + at + 1, random.choice(list(ITEMS.values())), random.randint(0, 180))
        traps = (Trap(2 * cells + at + 1),) if random.random() < 0.15 else ()
        areas.append(Area(at + 1, f"Area {at + 1}", x, y, exits, things=(loot,), traps=traps))
    return Game("Simulated", areas=tuple(areas), last_id=3 * cells)


def _character(random, name):
    attributes = (5,) * 5
    while Build(attributes).points != POINTS:
        attributes = tuple(random.randint(0, 5) for _ in range(5))
    build = Build(attributes, grade=None)
    for skill in random.sample(list(SKILLS.values()), len(SKILLS)):
        if not obstacle(build, build.skills, skill, Settings()):
            build = replace(build, skills=(*build.skills, skill.id))
    character = new_character(name, build, Settings(), (random.choice(TALENTS),))
    weapon = ITEMS[random.choice(("sword", "club", "darts", "pistol", "bow"))]
    character = equip(add_item(character, weapon), 1, weapon.slots[0])
    for item in random.sample(list(ITEMS.values()), 2):
        character = add_item(character, item)
    return character
