"""The end of every report: enough of how things stand for its reader to write the next order."""

from collections.abc import Iterator

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.combat.tactics import row_name
from touban.kq.game.knowledge.names import Viewpoint, person
from touban.kq.game.state import Area, Fight, Game, Player
from touban.kq.game.world.surroundings import item_name
from touban.kq.skills import buff_name
from touban.kq.upkeep import shown
from touban.kq.words import PARTS
from touban.text import Text, msg


def status(game: Game, player: Player) -> Iterator[Text]:
    """Describe a player's state, place and company.

    Things that lie about are left out: an unnoticed neighbour may have dropped or taken one.
    """
    if not player.alive:
        yield msg("{name} is dead.", name=player.name)
        return
    area = game.area(player.area)
    areas = {each.id: each for each in game.areas}
    view = Viewpoint({each.id: each for each in game.players}, areas, player)
    yield from _condition(disclosed(player.character), area)
    if area.spots:
        yield msg("Places to search: {spots}.", spots=area.spots)
    if area.exits:
        yield msg("Exits: {exits}.", exits=_exits(player, areas, view))
    if player.mates:
        yield msg("Teammates: {names}.", names=tuple(person(game.player(e)) for e in player.mates))
    # To say which teammates are here would name a betrayer, as the one left out.
    others = [each for each in player.sees if each in player.strangers or each not in player.mates]
    fight = game.fight_of(player.id)
    if bystanders := [each for each in others if not fight or each not in fight.players]:
        yield msg("Also here: {names}.", names=view.crowd(bystanders))
    if fight:
        yield from _rows(fight, player, others, view)
        yield msg("Next to act: {names}.", names=view.all(fight.turn))


def _exits(player: Player, areas: dict[int, Area], view: Viewpoint) -> tuple[Text, ...]:
    """Name the exits, known ones first. The GM's own order would tell of edits elsewhere."""
    exits = areas[player.area].exits
    unexplored = (view.where(each) for each in exits if each not in player.known)
    return (*(view.where(e) for e in player.known if e in exits), *sorted(unexplored, key=str))


def _condition(character: Character, area: Area) -> Iterator[Text]:
    yield msg(
        "In {area}. HP {hp}, SP {sp}, AP {ap}, CP {cp}, satiety {satiety}.",
        area=area.name,
        hp=shown(character.hp),
        sp=character.sp,
        ap=character.ap,
        cp=character.cp,
        satiety=shown(character.satiety),
    )
    if character.wounds:
        yield msg("Wounds: {parts}.", parts=tuple(map(PARTS.__getitem__, character.wounds)))
    if character.poisoned:
        yield msg("{name} is poisoned.", name=character.name)
    if character.loses_turn or character.loses_response:
        yield msg("{name} is stunned.", name=character.name)
    if character.armed:
        yield msg("Armed effects: {effects}.", effects=tuple(map(buff_name, character.armed)))
    if character.items:
        yield msg("Pack: {items}.", items=tuple(map(item_name, character.items)))


def _rows(fight: Fight, player: Player, others: list[int], view: Viewpoint) -> Iterator[Text]:
    side = fight.fighter(player.id).side
    rows: dict[int, list[int]] = {}
    for each in (player.id, *others):
        if each in fight.players:
            rows.setdefault(fight.fighter(each).row, []).append(each)
    for row in sorted(rows, reverse=bool(side)):
        yield msg("{row}: {names}.", row=row_name(row, side), names=view.crowd(rows[row]))
