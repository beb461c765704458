"""The exact odds of one character's next attack, from what its player knows."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.progress import look_ahead
from touban.dice.rolls import Roll, run
from touban.kq.character import Character, exact
from touban.kq.checks import CHECK_NAMES, Check, readied, situation_of
from touban.kq.effects import Buff, Effect, Rank, Stat
from touban.kq.game.combat.damage import Exchange, deal_damage, judge
from touban.kq.game.commands.players import Attack
from touban.kq.game.draft import Draft
from touban.kq.game.luck import (
    BAD_UP_TO,
    BEYOND_BELOW,
    FORK_GAIN,
    FORK_LOSS,
    GOOD_UP_TO,
    roll_action,
)
from touban.kq.game.reasons import whole
from touban.kq.game.state import Game
from touban.kq.ladder import Band, faces
from touban.kq.settings import DIE, Settings
from touban.kq.sheet import Sheet
from touban.kq.solo.table import FOE, ME, STAND_IN, seated

# 命运分岔: each shift of initial RP, with its chance in hundredths.
_FORK = ((FORK_GAIN, GOOD_UP_TO), (FORK_LOSS, BAD_UP_TO - GOOD_UP_TO), (0, 100 - BAD_UP_TO))


class Prospect(Struct, frozen=True):
    """`faces` give this band unless luck steps in. `damage` is against no defence."""

    chance: Fraction
    faces: range
    damage: Fraction


def prospects(
    character: Character, settings: Settings, check: Check, evasion: int = 0
) -> dict[Band, Prospect]:
    """Give the chance and the damage of each result of an attack on a target with this evasion.

    The game's own rules make the attack, on a stand-in. Its price is not considered.
    """
    character = readied(character, check)
    evasive = Buff("evasion", (Effect(Stat.EVADE, evasion),), rank=Rank.RULE)
    game = seated(Sheet(character, settings=settings), replace(STAND_IN, armed=(evasive,)))
    draft, situation = Draft(game), situation_of(character, check)
    # On the highest faces, luck leaves the die as it fell.
    rolled = look_ahead(
        roll_action(draft, ME, "attack", CHECK_NAMES[check], situation, FOE), _highest
    )
    assert rolled.result
    exchange = Exchange(Attack(ME, FOE), FOE, situation, rolled.result)
    if rolled.steps:
        shift = rolled.result.total - rolled.result.die
        hit = whole(exchange.attacking(draft, Stat.HIT))
        hit -= whole(exchange.defending(draft, Stat.EVADE))
        crit = whole(exchange.attacking(draft, Stat.CRIT))
        spans, chances = faces(shift, hit, crit), _chances(character, shift, hit, crit)
    else:
        certain, _ = judge(draft, exchange)
        spans = {band: range(1, DIE + 1 if band is certain else 1) for band in Band}
        chances = {band: Fraction(band is certain) for band in Band}
    return {
        band: Prospect(chances[band], spans[band], _damage(game, exchange, band)) for band in Band
    }


def _highest(roll: Roll) -> int:
    return roll.dice.highest


def _damage(game: Game, exchange: Exchange, band: Band) -> Fraction:
    if band is Band.MISS:
        return Fraction()
    draft = Draft(game)
    run(deal_damage(draft, exchange, band), _highest)
    return exact(STAND_IN.hp - draft.character(FOE).hp)


def _chances(character: Character, initial: int, hit: int, crit: int) -> dict[Band, Fraction]:
    ways = _ways_beyond_fate if character.is_armed("beyond_fate") else lambda span: len(span) * DIE
    counts = dict.fromkeys(Band, 0)
    for shift, percent in _FORK if character.is_armed("fork_of_fate") else ((0, 100),):
        for band, span in faces(initial + shift, hit, crit).items():
            counts[band] += percent * ways(span)
    return {band: Fraction(count, 100 * DIE * DIE) for band, count in counts.items()}


def _ways_beyond_fate(span: range) -> int:
    """Count the pairs of dice that end on these faces. A sum past 200 ends on 1."""
    low = BEYOND_BELOW - 1
    overflows = low * (low + 1) // 2 if 1 in span else 0
    return overflows + sum(DIE * (face > low) + min(low, face - 1) for face in span)
