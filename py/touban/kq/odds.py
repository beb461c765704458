"""What each face of one character's next roll gives, and the exact odds of an attack.

Both count only what its player knows.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import accumulate, pairwise, product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.kq.character import Character, exact
from touban.kq.effects import Stat
from touban.kq.game.combat.damage import Exchange, deal_damage
from touban.kq.game.commands.players import Attack
from touban.kq.game.draft import Draft
from touban.kq.game.luck import Initial, fixed_roll
from touban.kq.game.reasons import reasons
from touban.kq.game.state import Game
from touban.kq.ladder import Band, band
from touban.kq.mechanics.checks import (
    ACTION_ROLLS,
    ATTACKS,
    CheckId,
    readied,
    reading,
    situation_of,
)
from touban.kq.mechanics.modifiers import whole
from touban.kq.settings import DIE, Settings
from touban.kq.sheet import Sheet
from touban.kq.skills import SHOTS
from touban.kq.skills.skill import FOE, ME
from touban.kq.solo.table import STAND_IN, evading, highest, seated, sent_away


class Forecast:
    """A sheet's next roll of one kind, before luck or anyone else has a say.

    `bonuses` are its totalled modifiers, and that to hit is net of the target's evasion. A skill
    may have `fixed` the initial RP, so that the die is not read.
    """

    def __init__(self, sheet: Sheet, check: CheckId, evasion: int = 0) -> None:
        character, settings = readied(sheet.character, check), sheet.settings
        game = seated(replace(sheet, character=character), evading(evasion, settings))
        self.game = sent_away(game, FOE) if check in SHOTS else game
        self.situation = situation_of(character, check)
        own = reading(character, settings, check).modifiers
        self.bonuses = {stat: whole(modifiers) for stat, modifiers in own.items()}
        draft = Draft(self.game)
        if check in ATTACKS:
            evades = reasons(draft, FOE, Stat.EVADE, self.situation, attacker=ME)
            self.bonuses[Stat.HIT] -= whole(evades)
        acts = check in ACTION_ROLLS
        self.fixed = fixed_roll(draft, ME, self.situation, FOE) if acts else None
        loses = acts and Stat.INITIAL in own and not self.fixed
        self._losses = character.hooks(lambda each: each.loss_odds) if loses else []
        self._roller = game.player(ME)

    def left_of(self, initial: int) -> int:
        """Give what the roller keeps of an initial RP."""
        for loss in self._losses:
            initial -= loss(self._roller, initial)
        return initial

    def faces(self, shift: int = 0) -> Iterator[tuple[int, int]]:
        """Give what each face from 1 counts as, with its initial RP if luck moves it by `shift`."""
        if self.fixed:
            return iter([(self.fixed.die, self.fixed.total)] * DIE)
        shift += self.bonuses.get(Stat.INITIAL, 0)
        return ((die, self.left_of(die + shift)) for die in range(1, DIE + 1))

    def bands(self, shift: int = 0) -> list[Band]:
        """List an attack's result for each of those faces."""
        hit, crit = self.bonuses[Stat.HIT], self.bonuses[Stat.CRIT]
        return [band(die, initial, initial + hit, crit) for die, initial in self.faces(shift)]

    def spans(self) -> dict[Band, range]:
        """Give the faces of each result of an attack."""
        edges = pairwise(accumulate(map(self.bands().count, Band), initial=1))
        return {each: range(*span) for each, span in zip(Band, edges, strict=True)}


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
    forecast = Forecast(sheet, check, evasion)
    exchange = Exchange(Attack(ME, FOE), FOE, forecast.situation, Initial(DIE, ()))
    chances = _chances(forecast)
    return {
        each: Prospect(chances[each], faces, _damage(forecast.game, exchange, each))
        for each, faces in forecast.spans().items()
    }


def _damage(game: Game, exchange: Exchange, result: Band) -> Fraction:
    if result is Band.MISS:
        return Fraction()
    draft = Draft(game)
    run(deal_damage(draft, exchange, result), highest)
    return exact(STAND_IN.hp - draft.character(FOE).hp)


def _chances(forecast: Forecast) -> dict[Band, Fraction]:
    """Give the chance of each result, with the roller's own luck."""
    draft, results = Draft(forecast.game), cache(forecast.bands)
    me = draft.player(ME)
    hooks = me.character.hooks
    offered = (odds(draft, me) for odds in hooks(lambda each: each.face_odds))
    ways = next(filter(None, offered), [DIE] * DIE)
    counts = dict.fromkeys(Band, 0)
    for sways in product(*(odds(me) for odds in hooks(lambda each: each.sway_odds))):
        weight = prod(percent for _, percent in sways)
        for result, count in zip(results(sum(shift for shift, _ in sways)), ways, strict=True):
            counts[result] += weight * count
    return {each: Fraction(counts[each], sum(counts.values())) for each in Band}
