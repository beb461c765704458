"""Special attacks on every foe in an area: the ground splitter, the whirl and the dash."""

from fractions import Fraction
from functools import partial

from touban.d2.fight.move import Arms, Ask, Attempt, Counter, Cover, Takes, Targets
from touban.d2.fight.moves.areas import catchable, in_area
from touban.d2.fight.moves.attacks import (
    BRACED_STRIKE,
    MELEE,
    OPPORTUNITY,
    arms_length,
    on_feet,
    physical,
    special,
    special_attack,
)
from touban.d2.fight.moves.holds import KNOCK_DOWN
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import box_of, field_of, why_no_space
from touban.d2.fight.space.openings import openings_along
from touban.d2.fight.space.walk import shift, why_wrong_way
from touban.d2.fight.state import Opening
from touban.d2.gear import ARMS_LENGTH, Heft, Trait
from touban.d2.rulebook.rulings import Ruled
from touban.d2.shares import in_words
from touban.d2.stats import Points
from touban.d2.statuses.conditions import EXPOSED_POINTS
from touban.d2.statuses.states import Condition
from touban.dice.pool import Dice
from touban.dice.rolls import Procedure, Roll
from touban.grid.battlefield import Walker
from touban.grid.floor import STEPS
from touban.grid.ruler import Length
from touban.grid.tiles import Box, Step, straight_path
from touban.text import Text, msg, msg_in

FACINGS = STEPS
QUAKE_COST_TWO_HANDS, QUAKE_COST_ONE_HAND, QUAKE_COST_PAIR = 15, 20, 30
DASH_COST = 8
DASH_METRES = 4
DASH_SHARE = Fraction(3, 4)
BALANCE_DIE = 4  # A whirl throws its maker off balance on a 1.
WHIRL_COST = 6
SPEAR_WHIRL_METRES = 3


def _fan(attempt: Attempt, *, sides: bool = False) -> Cover:
    """Give the tiles ahead: in the declared facing, or else in the one that catches most foes."""
    field, origin = field_of(attempt.encounter), box_of(attempt.actor)
    metres, foes = attempt.move.reach(attempt) or ARMS_LENGTH, map(box_of, catchable(attempt))
    near = [box for box in foes if field.ruler.reaches(origin, box, metres)]

    def facing(way: Step) -> Cover:
        return lambda box: field.in_fan(origin, way, box, metres, sides=sides)

    ways = [attempt.act.facing] if attempt.act.facing else FACINGS
    return max(map(facing, ways), key=lambda covers: sum(map(covers, near)))


def _quake_cost(attempt: Attempt) -> Points:
    if attempt.character.dual_wielding:
        return Points(physical=QUAKE_COST_PAIR)
    return Points(
        physical=QUAKE_COST_TWO_HANDS if attempt.weapon.hands == 2 else QUAKE_COST_ONE_HAND
    )


QUAKE = special(  # 地裂擊
    id="quake",
    name=msg("Ground splitter"),
    summary=msg(
        "One damage roll, with no hit roll, against every foe just ahead. Those who lose a "
        "physical contest fall."
    ),
    asks=(Ask.WEAPON, Ask.FACING),
    cost=_quake_cost,
    arms=Arms(
        lambda weapon: weapon.heft is Heft.HEAVY and weapon.is_melee, msg("Needs a heavy weapon.")
    ),
    targets=Targets.MANY,
    finds_targets=in_area,
    covers=_fan,
    reach=arms_length,
    damage=True,
    on_contest=(KNOCK_DOWN,),
)


def _two_weapons(attempt: Attempt) -> Text | None:
    return None if attempt.character.dual_wielding else msg("Needs a weapon in each hand.")


def _whirl_reach(attempt: Attempt) -> Length:
    spear = any(Trait.SPEAR in weapon.traits for weapon in attempt.character.held_weapons)
    return SPEAR_WHIRL_METRES if spear else ARMS_LENGTH


def _balance_roll(attempt: Attempt) -> Roll:
    actor = attempt.actor
    return Roll(
        "balance", msg("Keeping balance"), Dice(1, BALANCE_DIE), roller=actor.label, who=actor.id
    )


def _keep_balance(scene: Scene, attempt: Attempt) -> Procedure[None]:
    if (yield from scene.throw(_balance_roll(attempt), Ruled.SWEEP_SHAPES)) == 1:
        scene.afflict(attempt.actor.id, Condition.OFF_BALANCE)


WHIRL = special_attack(  # 旋車
    id="whirl",
    name=msg_in("move", "Whirl"),
    summary=msg(
        "Attack every foe in a half circle of {reach} m ({spear} m with a spear). A 1 on d{die} "
        "leaves you off balance.",
        reach=ARMS_LENGTH,
        spear=SPEAR_WHIRL_METRES,
        die=BALANCE_DIE,
    ),
    takes=Takes.TURN,
    asks=(Ask.WEAPON, Ask.FACING),
    cost=physical(WHIRL_COST),
    needs=(_two_weapons,),
    arms=MELEE,
    targets=Targets.MANY,
    finds_targets=in_area,
    covers=partial(_fan, sides=True),
    reach=_whirl_reach,
    after=_keep_balance,
    after_rolls=lambda attempt: (_balance_roll(attempt),),
)


def _dash_path(attempt: Attempt) -> list[Box]:
    to = attempt.act.to
    dashes = to and attempt.encounter.grid and Ask.DESTINATION in attempt.move.asks
    return straight_path(box_of(attempt.actor), to) if to and dashes else []


def _along_path(attempt: Attempt) -> Cover:
    path = _dash_path(attempt)
    return lambda box: any(map(box.overlaps, path))


def why_not_that_way(attempt: Attempt) -> Text | None:
    """Say what is wrong with where a dash ends, if the grid is in use."""
    encounter, actor = attempt.encounter, attempt.actor
    if not encounter.grid or Ask.DESTINATION not in attempt.move.asks:
        return None
    path = _dash_path(attempt)
    if not path:
        return msg("Choose the tile where the dash ends.")
    if reason := why_no_space(encounter, path[-1], actor.id, actor.holding):
        return reason
    if attempt.act.overrule:
        return None
    if not encounter.settings.ruler.reaches(Box(*actor.tile), Box(*path[-1].corner), DASH_METRES):
        return msg("A dash covers at most {metres} m.", metres=DASH_METRES)
    runner = Walker(box_of(actor), flies=actor.character.flies)
    if field_of(encounter).clear_part(runner, path) != path:
        return msg("A wall, an obstacle or water is in the way.")
    return why_wrong_way(encounter, actor, path)


def _attacks_on_the_way(attempt: Attempt) -> list[Counter]:
    """Each foe strikes where the dash enters or leaves its reach, ahead of the blows to come."""
    path = _dash_path(attempt)
    steps = {place.corner: step for step, place in enumerate(path, 1)}

    def counter(opening: Opening) -> Counter:
        # A spear meets the step into its reach; an opportunity comes with the step out of it.
        run = path[: steps.get(opening.tile, 0) - opening.braced]
        passed = (each.id for each in attempt.targets if any(map(box_of(each).overlaps, run)))
        move = BRACED_STRIKE if opening.braced else OPPORTUNITY
        return Counter(move.id, opening, frozenset(passed))

    openings = openings_along(attempt.encounter, attempt.actor, path)
    timed = attempt.encounter.begun
    return [counter(each) for each in openings if timed or each.braced]


def _run(scene: Scene, attempt: Attempt) -> None:
    if path := _dash_path(attempt):
        shift(scene, attempt.actor.id, path[-1].corner)


def _finish_dash(scene: Scene, attempt: Attempt) -> None:
    scene.afflict(attempt.actor.id, Condition.EXPOSED)


DASH = special_attack(  # 疾走
    id="dash",
    name=msg_in("move", "Dash"),
    summary=msg(
        "Run 1 to {metres} m through your foes, attacking each for {share} of the damage. The "
        "next damage roll against you gains {points}.",
        metres=DASH_METRES,
        points=EXPOSED_POINTS,
        share=in_words(DASH_SHARE),
    ),
    takes=Takes.TURN,
    asks=(Ask.WEAPON, Ask.DESTINATION),
    cost=physical(DASH_COST),
    needs=(on_feet,),
    targets=Targets.MANY,
    finds_targets=in_area,
    covers=_along_path,
    reach=lambda _: None,
    damage_share=DASH_SHARE,
    counters=_attacks_on_the_way,
    before=_run,
    after=_finish_dash,
)
