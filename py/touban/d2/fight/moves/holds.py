"""Moves that a physical contest decides: grappling, getting free, disarming and tripping."""

from msgspec.structs import replace

from touban.d2.fight.attack.gear_damage import take_weapon
from touban.d2.fight.events import Tone
from touban.d2.fight.move import Arms, Ask, Attempt, Counter, Move, MoveGroup, Rider, Takes
from touban.d2.fight.moves.attacks import arms_length, free_hand, special, special_attack
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import Combatant, Opening
from touban.d2.gear import UNARMED, Heft, Trait
from touban.d2.rulebook.rulings import Ruled
from touban.d2.size import VERDICT_NAMES, Verdict, grapple_verdict, verdict_reason
from touban.d2.stats import Points
from touban.d2.statuses.conditions import POISED
from touban.d2.statuses.states import Condition
from touban.grid.ruler import Length
from touban.text import Text, msg, msg_in

TRIP_COST = {Heft.LIGHT: 5, Heft.MEDIUM: 15, Heft.HEAVY: 25}
FLOORING_MARGIN = 10


def size_verdict(attempt: Attempt, target: Combatant) -> Verdict:
    """Say whether size settles this attempt's grapple of a target."""
    sizes = attempt.character.footprint, target.character.footprint
    return grapple_verdict(*sizes, attempt.encounter.settings)


def _grab_needs_hit(attempt: Attempt, target: Combatant) -> bool:
    verdict = size_verdict(attempt, target)
    if verdict is Verdict.SUCCEEDS:
        return attempt.encounter.settings.sure_grapple_needs_hit
    return verdict is Verdict.CONTEST


def _settled_by_size(attempt: Attempt, target: Combatant) -> bool | None:
    verdict = size_verdict(attempt, target)
    return None if verdict is Verdict.CONTEST else verdict is Verdict.SUCCEEDS


def _explain_size(scene: Scene, attempt: Attempt) -> None:
    target = attempt.targets[0]
    sizes = attempt.character.footprint, target.character.footprint
    reason = verdict_reason(*sizes, scene.encounter.settings)
    verdict = VERDICT_NAMES[size_verdict(attempt, target)]
    scene.say(
        msg("{verdict}. {reason}", verdict=verdict, reason=reason), Tone.REASON, Ruled.SIZE_GAP
    )


def _can_grab(attempt: Attempt) -> Text | None:
    if attempt.character.dual_wielding:
        return msg("Not with a weapon in each hand.")
    if attempt.actor.holding:
        return msg("{name} is already holding someone.", name=attempt.actor.label)
    return free_hand(attempt)


def hold(scene: Scene, holder: int, victim: int) -> None:
    """Start a hold. It ends the holder's last one, and the victim's brace or aim."""
    if scene[holder].holding:
        scene.release(holder)
    scene.edit(holder, holding=victim)
    for who, condition in ((holder, Condition.HOLDING), (victim, Condition.HELD)):
        scene.edit(who, character=scene[who].character.with_layers(condition, 1))
    name, target = scene[holder].label, scene[victim].label
    scene.say(msg("{name} takes hold of {target}.", name=name, target=target), who=(holder, victim))
    scene.relieve(victim, *POISED)


GRAPPLE = special(  # 擒抱
    id="grapple",
    name=msg_in("move", "Grapple"),
    summary=msg("Hit, then win a physical contest. A wide gap in size settles it without dice."),
    needs=(_can_grab,),
    wields=lambda _: UNARMED,
    hit=_grab_needs_hit,
    settles_contest=_settled_by_size,
    on_contest=(
        Rider(msg("Take hold"), 1, lambda scene, attempt, who: hold(scene, attempt.actor.id, who)),
    ),
    before=_explain_size,
)


def _holders(attempt: Attempt) -> list[Combatant]:
    return list(attempt.encounter.holders(attempt.actor.id))


def _is_held(attempt: Attempt) -> Text | None:
    if attempt.character.layers(Condition.HELD):
        return None
    return msg("Nobody is holding {name}.", name=attempt.actor.label)


def _is_holder(attempt: Attempt, target: Combatant) -> Text | None:
    """Where the GM set the condition by hand, the GM also names the holder."""
    if target.holding == attempt.actor.id or not _holders(attempt):
        return None
    return msg("{name} is not the one holding on.", name=target.label)


def _break_free(scene: Scene, attempt: Attempt, holder: int) -> None:
    if scene[holder].holding == attempt.actor.id:
        scene.release(holder)
    else:
        scene.relieve(attempt.actor.id, Condition.HELD)


STRUGGLE = special(  # 掙扎
    id="struggle",
    name=msg("Struggle free"),
    summary=msg("Spend the whole turn on a physical contest with the one who holds you."),
    takes=Takes.TURN,
    needs=(_is_held,),
    when_held=True,
    finds_targets=lambda attempt: _holders(attempt)[:1],
    target_needs=(_is_holder,),
    reach=lambda _: None,
    on_contest=(Rider(msg("Break free"), 1, _break_free),),
)


def _is_holding(attempt: Attempt) -> Text | None:
    if attempt.character.layers(Condition.HOLDING):
        return None
    return msg("{name} is holding nobody.", name=attempt.actor.label)


RELEASE = Move(
    id="release",
    name=msg("Let go"),
    summary=msg("End your grapple. This takes no action."),
    group=MoveGroup.OTHER,
    takes=Takes.NOTHING,
    needs=(_is_holding,),
    when_held=True,
    after=lambda scene, attempt: scene.release(attempt.actor.id),
)


def _disarm_reach(attempt: Attempt) -> Length | None:
    whips = [each.reach for each in attempt.character.held_weapons if Trait.WHIP in each.traits]
    if not whips:
        return arms_length(attempt)
    return max(whips) if max(whips) > 1 else None


def _is_armed(_attempt: Attempt, target: Combatant) -> Text | None:
    if target.character.held_weapons:
        return None
    return msg("{name} holds no weapon.", name=target.label)


def _disarm_counter(attempt: Attempt) -> list[Counter]:
    actor = attempt.actor
    return [
        Counter("opportunity", Opening(each.id, actor.id, actor.tile))
        for each in attempt.targets[:1]
    ]


DISARM = special(  # 繳械
    id="disarm",
    name=msg_in("move", "Disarm"),
    summary=msg(
        "Unless the target’s opportunity attack succeeds, a physical contest knocks its weapon "
        "away, or into your empty hands."
    ),
    wields=lambda _: UNARMED,
    target_needs=(_is_armed,),
    reach=_disarm_reach,
    counters=_disarm_counter,
    foiled_by_opportunity=True,
    on_contest=(Rider(msg_in("move", "Disarm"), 1, take_weapon),),
)


KNOCK_DOWN = Rider(
    msg("Knock down"),
    1,
    lambda scene, _, who: scene.give(who, Condition.PRONE),
    lambda _, target: not target.character.is_immune(Condition.PRONE),
)


TRIP = special_attack(  # 勾倒
    id="trip",
    name=msg("Rope trip"),
    summary=msg(
        "After a thrown hit, pay to pull: winning the contest hinders the "
        "target for a round, and either side falls if it loses by {margin}.",
        margin=FLOORING_MARGIN,
    ),
    asks=(Ask.WEAPON,),
    cost=lambda attempt: Points(physical=TRIP_COST[attempt.weapon.heft]),
    pays_on_hit=True,
    arms=Arms(
        lambda weapon: Trait.ROPED in weapon.traits, msg("Needs a throwing weapon on a rope.")
    ),
    on_contest=(
        Rider(msg("Hinder"), 1, lambda scene, _, who: scene.afflict(who, Condition.TRIPPED)),
        replace(KNOCK_DOWN, margin=FLOORING_MARGIN),
        Rider(
            msg("Be pulled down yourself"),
            -FLOORING_MARGIN,
            lambda scene, attempt, _: scene.give(attempt.actor.id, Condition.PRONE),
            lambda attempt, _: not attempt.character.is_immune(Condition.PRONE),
        ),
    ),
)
