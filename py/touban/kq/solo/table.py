"""The small game in which a sheet's character is seated for the length of one command."""

from msgspec.structs import replace

from touban.dice.rolls import Roll
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, MAX_AMOUNT, Buff, Effect, Rank, Stat
from touban.kq.game.state import Area, Fight, Fighter, Game, Player
from touban.kq.mechanics.buffs import drop_unseen
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.kq.sheet import Orders, Sheet, sheet_memos
from touban.kq.skills.skill import FOE, MATE, ME, NEXT_DOOR

HERE, _FIGHT = 4, 6

# It has no skill or armour to change a result, and outlasts any blow.
STAND_IN = Character("", hp=MAX_AMOUNT * HUNDREDTHS)

_AREAS = (Area(HERE, "", exits=(NEXT_DOOR,)), Area(NEXT_DOOR, "", x=1, exits=(HERE,)))
_FIGHTERS = {ME: Fighter(ME, 0, 1), FOE: Fighter(FOE, 1, 2), MATE: Fighter(MATE, 0, 1)}


def highest(roll: Roll) -> int:
    """Give a roll's highest total, on which luck leaves a die as it fell."""
    return roll.dice.highest


def evading(evasion: int, settings: Settings) -> Character:
    """Make a stand-in with this evasion, whatever the table gives to its attributes."""
    evasion -= value(STAND_IN, settings, Stat.EVADE)
    nimble = Buff("evasion", (Effect(Stat.EVADE, evasion),), rank=Rank.RULE)
    return replace(STAND_IN, armed=(nimble,))


def seated(sheet: Sheet, foe: Character = STAND_IN) -> Game:
    """Seat the character in one of two areas, with a foe and a teammate in plain sight."""
    known = (HERE, NEXT_DOOR)
    me = Player(
        ME, sheet.character, HERE, known, mates=(MATE,), sees=(FOE, MATE), memos=sheet.memos
    )
    # The player is here to answer for themselves, except where they asked not to be asked.
    standing = Orders(second_die_below=sheet.orders.second_die_below)
    players = (
        replace(me, strangers=(FOE, MATE), free_step=sheet.free_step, standing=standing),
        Player(FOE, foe, HERE, known, sees=(ME, MATE), disguised=True),
        Player(MATE, STAND_IN, HERE, known, mates=(ME,), sees=(ME, FOE)),
    )
    return Game("", sheet.settings, sheet.round, _AREAS, players, last_id=_FIGHT)


def with_corridor(game: Game, length: int) -> tuple[Game, tuple[int, ...]]:
    """Make the map a row of areas that the character knows, `length` beyond their own."""
    way = (HERE, *range(game.last_id + 1, game.last_id + 1 + length))
    areas = (
        Area(area, "", at, exits=way[max(0, at - 1) : at] + way[at + 1 : at + 2])
        for at, area in enumerate(way)
    )
    return changed(replace(game, areas=tuple(areas), last_id=way[-1]), ME, known=way), way


def in_fight(game: Game, *order: int) -> Game:
    """Put the three in a running fight, in this order of turns."""
    fighters = tuple(_FIGHTERS[each] for each in order)
    fight = Fight(_FIGHT, HERE, fighters, order[:1], begun=True, ordered=True)
    if order[0] == ME and game.player(ME).character.loses_turn:
        # The foe shares the turn, or any command at all would pass it and end the stun.
        fight = replace(fight, turn=(ME, FOE), ordered=False)
    return replace(game, fights=(fight,))


def changed(game: Game, player: int, **changes: object) -> Game:
    """Set fields of one player."""
    players = (replace(each, **changes) if each.id == player else each for each in game.players)
    return replace(game, players=tuple(players))


def sent_away(game: Game, player: int) -> Game:
    """Move a stand-in next door, out of everyone's sight."""
    for each in game.players:
        sees = () if each.id == player else tuple(seen for seen in each.sees if seen != player)
        strangers = tuple(seen for seen in each.strangers if seen in sees)
        game = changed(game, each.id, sees=sees, strangers=strangers)
    return changed(game, player, area=NEXT_DOOR)


def unseated(sheet: Sheet, game: Game) -> Sheet:
    """Copy back to the sheet what the game now holds of its character."""
    me, fight = game.player(ME), game.fight_of(ME)
    return replace(
        sheet,
        character=drop_unseen(me.character),  # Its player has seen every roll made here.
        round=game.round,
        fighting=bool(fight and fight.begun),
        free_step=me.free_step,
        memos=sheet_memos(me.memos),
    )
