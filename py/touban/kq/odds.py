"""The exact odds of one character's next attack, from what its player knows."""

from fractions import Fraction
from itertools import product
from math import prod

from msgspec import Struct

from touban.dice.progress import look_ahead
from touban.dice.rolls import run
from touban.kq.character import Character, exact
from touban.kq.effects import Stat
from touban.kq.game.combat.damage import Exchange, deal_damage, judge
from touban.kq.game.commands.players import Attack
from touban.kq.game.draft import Draft
from touban.kq.game.luck import roll_action
from touban.kq.game.state import Game
from touban.kq.ladder import Band, faces
from touban.kq.mechanics.checks import CHECK_NAMES, CheckId, readied, situation_of
from touban.kq.mechanics.modifiers import whole
from touban.kq.settings import DIE, Settings
from touban.kq.sheet import Sheet
from touban.kq.skills.skill import FOE, ME
from touban.kq.solo.table import STAND_IN, evading, highest, seated


class Prospect(Struct, frozen=True):
    """`faces` give this band unless luck steps in. `damage` is against no defence."""

    chance: Fraction
    faces: range
    damage: Fraction


def prospects(
    character: Character, settings: Settings, check: CheckId, evasion: int = 0
) -> dict[Band, Prospect]:
    """Give the chance and the damage of each result of an attack on a target with this evasion.

    The game's own rules make the attack, on a stand-in. Its price is not considered.
    """
    character = readied(character, check)
    game = seated(Sheet(character, settings=settings), evading(evasion))
    draft, situation = Draft(game), situation_of(character, check)
    rolled = look_ahead(
        roll_action(draft, ME, "attack", CHECK_NAMES[check], situation, FOE), highest
    )
    assert rolled.result
    exchange = Exchange(Attack(ME, FOE), FOE, situation, rolled.result)
    if rolled.steps:
        shift = rolled.result.total - rolled.result.die
        hit = whole(exchange.attacking(draft, Stat.HIT))
        hit -= whole(exchange.defending(draft, Stat.EVADE))
        crit = whole(exchange.attacking(draft, Stat.CRIT))
        spans, chances = faces(shift, hit, crit), _chances(character, settings, shift, hit, crit)
    else:
        certain, _ = judge(draft, exchange)
        spans = {band: range(1, DIE + 1 if band is certain else 1) for band in Band}
        chances = {band: Fraction(band is certain) for band in Band}
    return {
        band: Prospect(chances[band], spans[band], _damage(game, exchange, band)) for band in Band
    }


def _damage(game: Game, exchange: Exchange, band: Band) -> Fraction:
    if band is Band.MISS:
        return Fraction()
    draft = Draft(game)
    run(deal_damage(draft, exchange, band), highest)
    return exact(STAND_IN.hp - draft.character(FOE).hp)


def _chances(
    character: Character, settings: Settings, initial: int, hit: int, crit: int
) -> dict[Band, Fraction]:
    offered = (odds(character, settings) for odds in character.hooks(lambda each: each.face_odds))
    ways = next(filter(None, offered), [DIE] * DIE)
    chances = dict.fromkeys(Band, Fraction())
    for sways in product(*character.hooks(lambda each: each.sway_odds)):
        chance = prod((Fraction(percent, 100) for _, percent in sways), start=Fraction(1, DIE**2))
        for band, span in faces(initial + sum(shift for shift, _ in sways), hit, crit).items():
            chances[band] += chance * sum(ways[face - 1] for face in span)
    return chances
