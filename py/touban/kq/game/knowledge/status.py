"""The end of every report: enough of how things stand for its reader to write the next order.

Things that lie about are left out: an unnoticed neighbour may have dropped or taken one.
"""

from collections.abc import Iterator

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.game.combat.tactics import row_heading
from touban.kq.game.knowledge.names import Viewpoint, as_own, is_reader, named
from touban.kq.game.knowledge.voice import YOU, addressed, listed
from touban.kq.game.state import Area, Fight, Game, Player
from touban.kq.game.world.surroundings import item_name
from touban.kq.mechanics.costs import carry_limit, inability
from touban.kq.mechanics.describing import states_by_kind
from touban.kq.mechanics.health import max_hp, max_sp
from touban.kq.settings import Settings
from touban.kq.skills import buff_name
from touban.kq.upkeep import end_round, shown, upkeep
from touban.kq.words import PARTS
from touban.text import Text, msg


def status(game: Game, player: Player) -> Iterator[Text]:
    """Describe a player's body, pack and team."""
    if not player.alive:
        yield msg("You are dead.")
        return
    character, settings = disclosed(player.character), disclosed(game.settings)
    yield from _body(character, settings)
    night = upkeep if game.round < settings.rounds else end_round
    if not game.over and night(character, settings)[0].dead:
        yield msg("As things stand, you will not live through the night.")
    if character.armed:
        yield msg("Still in effect: {effects}.", effects=tuple(map(buff_name, character.armed)))
    if character.items:
        yield msg(
            "You carry {items} (load {load}/{limit}).",
            items=listed(tuple(map(item_name, character.items))),
            load=shown(character.load),
            limit=shown(carry_limit(character, settings)),
        )
    if player.mates:
        mates = tuple(named(game.player(each).name) for each in player.mates)
        yield msg("You are in a team with {names}.", names=listed(mates))


def choices(game: Game, player: Player) -> Iterator[Text]:
    """Describe a player's place and company. The last line, if any, asks what they do."""
    if not player.alive or game.over:
        return
    area = game.area(player.area)
    areas = {each.id: each for each in game.areas}
    view = Viewpoint({each.id: each for each in game.players}, areas, player)
    if area.exits:
        exits = listed(_exits(player, areas, view))
        yield msg("You are in {area}, which leads to {exits}.", area=area.name, exits=exits)
    else:
        yield msg("You are in {area}, with no way out.", area=area.name)
    if area.spots:
        yield msg("Places to search: {spots}.", spots=area.spots)
    # To say which teammates are here would name a betrayer, as the one left out.
    others = [each for each in player.sees if each in player.strangers or each not in player.mates]
    fight = game.fight_of(player.id)
    if bystanders := [each for each in others if not fight or each not in fight.players]:
        yield msg("You can see {names} here.", names=listed(view.crowd(bystanders)))
    if fight:
        yield from _rows(fight, player, others, view)
        yield _whose_turn(fight, player, view)
    else:
        yield msg("It is round {round}. What do you do?", round=game.round)


def _whose_turn(fight: Fight, player: Player, view: Viewpoint) -> Text:
    if player.id not in fight.turn:
        names = listed(view.all(fight.turn))
        return msg("Wait for {names} to act.", names=names) if names else msg("Wait for your turn.")
    if fight.begun:
        return msg("It is your turn. Do you fight on, talk or flee?")
    return msg("It is your move. Do you fight, talk or flee?")


def _exits(player: Player, areas: dict[int, Area], view: Viewpoint) -> tuple[Text, ...]:
    """Name the exits, known ones first. The GM's own order would tell of edits elsewhere."""
    exits = areas[player.area].exits
    unexplored = (view.where(each) for each in exits if each not in player.known)
    return (*(view.where(e) for e in player.known if e in exits), *sorted(unexplored, key=str))


def _body(character: Character, settings: Settings) -> Iterator[Text]:
    yield msg(
        "HP {hp}/{max_hp}, SP {sp}/{max_sp}, AP {ap}, CP {cp}, satiety {satiety}.",
        hp=shown(character.hp),
        max_hp=shown(max_hp(character, settings)),
        sp=character.sp,
        max_sp=max_sp(character, settings),
        ap=character.ap,
        cp=character.cp,
        satiety=shown(character.satiety),
    )
    if named := tuple(
        name for kind, name in states_by_kind(character, settings) if kind != "wound"
    ):
        yield msg("Take care: {states}.", states=named)
    if parts := tuple(PARTS[part] for part in character.wounds):
        wounds = msg("{name} is wounded: {parts}.", name=character.name, parts=parts)
        yield addressed(as_own(wounds, character.name))
    if reason := inability(character, settings):
        yield addressed(as_own(reason, character.name))


def _rows(fight: Fight, player: Player, others: list[int], view: Viewpoint) -> Iterator[Text]:
    side = fight.fighter(player.id).side
    rows: dict[tuple[int, bool], list[int]] = {}
    for each in (player.id, *others):
        if each in fight.players:
            rows.setdefault((fight.fighter(each).row, each == player.id), []).append(each)
    for row, own in sorted(rows, key=lambda each: each[0], reverse=bool(side)):
        crowd = view.crowd(rows[row, own])
        names = listed(tuple(YOU if is_reader(each) else each for each in crowd))
        yield msg("{row}: {names}.", row=row_heading(row, side, allies=own), names=names)
