"""The exact odds of one character's next attack, from what its player knows."""

from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.progress import look_ahead
from touban.dice.rolls import run
from touban.kq.character import Character, exact
from touban.kq.effects import Stat
from touban.kq.game.combat.damage import Exchange, deal_damage, judge
from touban.kq.game.commands.players import Attack
from touban.kq.game.draft import Draft
from touban.kq.game.luck import roll_action
from touban.kq.game.state import Game
from touban.kq.ladder import Band, band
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
    """Give the chance and the damage of each result of an attack on a target with this evasion."""
    return prospects_on(Sheet(character, settings=settings), check, evasion)


def prospects_on(sheet: Sheet, check: CheckId, evasion: int = 0) -> dict[Band, Prospect]:
    """Give the `prospects` of a sheet's character, counting its memos and standing orders too.

    The game's own rules make the attack, on a stand-in. Its price is not considered.
    """
    character = readied(sheet.character, check)
    game = seated(replace(sheet, character=character), evading(evasion))
    situation = situation_of(character, check)
    rolling = roll_action(Draft(game), ME, "attack", CHECK_NAMES[check], situation, FOE)
    rolled = look_ahead(rolling, highest)
    assert rolled.result
    exchange = Exchange(Attack(ME, FOE), FOE, situation, rolled.result)
    if rolled.steps:
        plain, chances = _ladder(Draft(game), exchange)
    else:
        certain, _ = judge(Draft(game), exchange)
        plain, chances = [certain] * DIE, {each: Fraction(each is certain) for each in Band}
    edges = pairwise(accumulate(map(plain.count, Band), initial=1))
    return {
        each: Prospect(chances[each], range(*span), _damage(game, exchange, each))
        for each, span in zip(Band, edges, strict=True)
    }


def _damage(game: Game, exchange: Exchange, result: Band) -> Fraction:
    if result is Band.MISS:
        return Fraction()
    draft = Draft(game)
    run(deal_damage(draft, exchange, result), highest)
    return exact(STAND_IN.hp - draft.character(FOE).hp)


def _ladder(draft: Draft, exchange: Exchange) -> tuple[list[Band], dict[Band, Fraction]]:
    """Give the result of each face if luck does nothing, and the chance of each result."""
    me = draft.player(ME)
    hooks = me.character.hooks
    bonus, hit, crit = (
        whole(exchange.attacking(draft, stat)) for stat in (Stat.INITIAL, Stat.HIT, Stat.CRIT)
    )
    hit -= whole(exchange.defending(draft, Stat.EVADE))
    losses = hooks(lambda each: each.loss_odds)

    @cache
    def results(shift: int) -> list[Band]:
        found = []
        for die in range(1, DIE + 1):
            initial = die + bonus + shift
            for loss in losses:
                initial -= loss(me, initial)
            found.append(band(die, initial, initial + hit, crit))
        return found

    offered = (odds(draft, me) for odds in hooks(lambda each: each.face_odds))
    ways = next(filter(None, offered), [DIE] * DIE)
    counts = dict.fromkeys(Band, 0)
    for sways in product(*(odds(me) for odds in hooks(lambda each: each.sway_odds))):
        weight = prod(percent for _, percent in sways)
        for result, count in zip(results(sum(shift for shift, _ in sways)), ways, strict=True):
            counts[result] += weight * count
    return results(0), {each: Fraction(counts[each], sum(counts.values())) for each in Band}
