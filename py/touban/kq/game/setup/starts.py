"""What players start with, where they start, and the loot that is scattered for them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.game.commands.setup import PlacePlayers, ScatterLoot, SetKit
from touban.kq.game.draft import Draft
from touban.kq.game.events import where, who
from touban.kq.game.gm.templates import find_template, stack_maker
from touban.kq.game.knowledge.memory import keep_only
from touban.kq.game.state import MAX_KIT, Area, Player, Thing
from touban.kq.game.world.surroundings import put_down
from touban.kq.game.world.travel import relocate
from touban.kq.items import Item, ItemKind
from touban.kq.mechanics.gear import add_item, remove_item
from touban.text import msg

T = TypeVar("T")

SEARCH_RPS = range(40, 161, 20)  # What it takes to find scattered loot


def scatter_loot(draft: Draft, command: ScatterLoot) -> None:
    """Hide loot evenly over the map. One seed, map and item list always give the same loot."""
    if command.template:
        pool = [find_template(draft, command.template)]
    else:
        pool = [item for item in draft.game.templates if not item.bound]
    if not pool or not draft.areas:
        raise RuleError(msg("Loot needs a map to lie in, and items to be made from."))
    random = Random(command.seed)
    food = [item for item in pool if item.kind is ItemKind.FOOD]
    rest = [item for item in pool if item.kind is not ItemKind.FOOD]
    decks = _dealt(food or rest, random), _dealt(rest or food, random)
    for at, area in enumerate(islice(_dealt(list(draft.areas.values()), random), command.count)):
        needs, spot = random.choice(SEARCH_RPS), random.choice(area.spots or ("",))
        put_down(draft, area.id, Thing(0, next(decks[at % 2]), needs, spot))
    draft.note(
        msg("The GM scatters loot: {n}, from seed {seed}.", n=command.count, seed=command.seed)
    )


def set_kit(draft: Draft, command: SetKit) -> None:
    """Hand out what the kit gains. What it loses is taken back only in the first round."""
    if len(command.kit) > MAX_KIT:
        raise RuleError(msg("A starting kit holds at most {n} kinds of item.", n=MAX_KIT))
    kit = tuple(map(stack_maker(draft, draft.game.kit), command.kit))
    old, new = _counted(draft.game.kit), _counted(kit)
    for player in [each for each in draft.players.values() if each.alive]:
        character = with_kit(player.character, [e for e in kit if new[e.name] > old[e.name]])
        for name, surplus in (old - new).items() if draft.game.round == 1 else ():
            for item in reversed([each for each in character.items if each.name == name]):
                character = remove_item(character, item.id, surplus) if surplus > 0 else character
                surplus -= item.count
        draft.put(player.id, character)
    draft.amend(kit=kit)


def with_kit(character: Character, kit: Sequence[Item]) -> Character:
    """Give a character as much of a kit as they do not carry yet."""
    lacking = _counted(kit) - _counted(character.items)
    for item in kit:
        if count := min(item.count, lacking[item.name]):
            character = add_item(character, replace(item, count=count))
            lacking[item.name] -= count
    return character


def place_players(draft: Draft, command: PlacePlayers) -> None:
    """Put each living player in a random area, away from the others."""
    living = [each.id for each in draft.players.values() if each.alive]
    if not living:
        raise RuleError(msg("There is nobody to place."))
    deal_out(draft, living, list(draft.areas), command.seed)


def deal_out(draft: Draft, players: list[int], areas: list[int], seed: int) -> None:
    """Spread players over some of the areas, around everyone else."""
    random = Random(seed)
    others = [each for each in draft.players.values() if each.id not in players]
    starts = spread(list(map(draft.area, areas)), others, random)
    for player in random.sample(players, len(players)):
        start_in(draft, player, next(starts))


def spread(areas: Sequence[Area], players: Iterable[Player], random: Random) -> Iterator[int]:
    """Yield area after area to start in: of the emptiest, one with the fewest people next door."""
    crowd: Counter[int] = Counter()
    next_door: Counter[int] = Counter()
    for player in players:
        crowd[player.area] += player.alive
    for area in areas:
        next_door[area.id] = sum(crowd[each] for each in area.exits)
    shuffled = random.sample(areas, len(areas))
    while True:
        area = min(shuffled, key=lambda each: (crowd[each.id], next_door[each.id]))
        crowd[area.id] += 1
        next_door.update(area.exits)
        yield area.id


def start_in(draft: Draft, player: int, area: int) -> None:
    """Put a player in an area to start from. They never hear of a start that was not yet sent."""
    was, first = draft.player(player), draft.logged + 1
    unsent = tuple(each for each in was.starts if each[0] > was.reported)
    untold = not was.known or (bool(unsent) and len(was.known) == 1)
    if not untold:
        relocate(draft, (player,), area)
        return
    keep_only(draft, player, ())
    start = msg("{name} starts in {area}.", name=who(player), area=where(area))
    relocate(draft, (player,), area, start)
    draft.change(player, starts=(*unsent, (first, draft.logged)))


def _dealt(cards: Sequence[T], random: Random) -> Iterator[T]:
    """Deal from a deck that is shuffled anew whenever it runs out."""
    while True:
        yield from random.sample(cards, len(cards))


def _counted(items: Iterable[Item]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        counts[item.name] += item.count
    return counts
