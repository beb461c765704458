"""The agility tree (敏)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import FEET
from touban.kq.effects import Buff, Case, Clock, Effect, Power, Situation, Stat, Trigger
from touban.kq.game.commands.players import Act, Snipe
from touban.kq.game.events import where
from touban.kq.items import SHOOTERS, Slot
from touban.kq.settings import DIE, Attribute
from touban.kq.skills import engine
from touban.kq.skills.skill import (
    FROM_POWER,
    Hooks,
    InHand,
    Skill,
    SkillCommand,
    SkillId,
    SkillTrait,
)
from touban.text import Text, msg, msg_in, verbatim

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft
    from touban.kq.game.state import Player


MARKSMAN = Skill(
    Attribute.AGILITY,
    1,
    SkillId("marksman"),
    "远程精通",
    msg_in("skill", "Marksman"),
    msg("Ranged attacks have +{hit} to hit.", hit=FROM_POWER),
    Power((Effect(Stat.HIT, 20, (Case.RANGED,)),)),
)


MINDS_EYE = Skill(
    Attribute.AGILITY,
    1,
    SkillId("minds_eye"),
    "心眼",
    msg_in("skill", "Mind’s Eye"),
    msg("You have +{evade} to evade attacks and traps.", evade=FROM_POWER),
    Power((Effect(Stat.EVADE, 20), Effect(Stat.TRAP_EVADE, 20))),
)


def _lame(character: Character) -> Text | None:
    if character.wounded(FEET):
        return msg("A wounded foot rules out skills that add movement.")
    return None


HASTE = Skill(
    Attribute.AGILITY,
    1,
    SkillId("haste"),
    "加速",
    msg_in("skill", "Haste"),
    msg("Your next move goes one area further. Several uses add up."),
    Power(
        sp=1,
        buffs=(
            Buff("haste", (Effect(Stat.MOVE, 1),), (Trigger.MOVE,), clock=Clock.NEVER, stacks=True),
        ),
    ),
    refuses=_lame,
)


def _void_response(draft: Draft, _attacker: int, defender: int) -> bool:
    if draft.character(defender).has(PHANTOM.id):
        return False
    draft.note(msg("Phantom makes the response useless."))
    return True


PHANTOM = Skill(
    Attribute.AGILITY,
    2,
    SkillId("phantom"),
    "幻鬼重影",
    msg_in("skill", "Phantom"),
    msg(
        "You may hide or fake whom and where you strike. Dodging, defending and "
        "covering do nothing against you, unless the defender has this skill too. "
        "Your own dodges gain {evade}.",
        evade=FROM_POWER,
    ),
    Power((Effect(Stat.EVADE, 20, (Case.DODGE, Case.COVER_DODGE)),)),
    held=Hooks(traits=(SkillTrait.FEINTS,), voids_response=_void_response),
)


SURE_DODGE_BUFF = Buff(
    "sure_dodge",
    (Effect(Stat.EVADE, 50), Effect(Stat.TRAP_EVADE, 50)),
    (Trigger.CONTACT, Trigger.TRAP),
)


SURE_DODGE = Skill(
    Attribute.AGILITY,
    2,
    SkillId("sure_dodge"),
    "必闪",
    msg_in("skill", "Sure Dodge"),
    msg("You have +{evade} to evade the next attack or trap.", evade=FROM_POWER),
    Power(sp=2, buffs=(SURE_DODGE_BUFF,)),
)


def _in_company(_draft: Draft, player: Player) -> Text | None:
    # Only company that they know of counts: a refusal would give away anyone else.
    return msg("{skill} can only be used alone.", skill=HAZY_MOON.name) if player.sees else None


HAZY_MOON = Skill(
    Attribute.AGILITY,
    2,
    SkillId("hazy_moon"),
    "朦胧幻月",
    msg_in("skill", "Hazy Moon"),
    msg(
        "Use it while alone. Your next encounter roll moves {encounter} your way, and"
        " you appear without a name.",
        encounter=FROM_POWER,
    ),
    Power(sp=2, buffs=(Buff("hazy_moon", (Effect(Stat.ENCOUNTER, 50),), (Trigger.ENCOUNTER,)),)),
    armed=Hooks(traits=(SkillTrait.VEILED,)),
    barred=_in_company,
)


SNIPE_BUFF = Buff(
    "snipe",
    (Effect(Stat.HIT, 20, (Case.SNIPE,)), Effect(Stat.CRIT, 20, (Case.SNIPE,))),
    (Trigger.ATTACK,),
    when=(Case.SNIPE,),
    clock=Clock.NEVER,
)


SNIPE_PER_AREA = -40


def _snipe(draft: Draft, command: Snipe) -> Procedure[None]:
    actor, target = command.actor, draft.player(command.target)
    distance = _range(draft, command)
    if not target.alive:
        raise RuleError(msg("{name} is dead.", name=target.name))
    if target.sniped:
        raise RuleError(msg("{name} must act before being sniped again.", name=target.name))
    situation = engine.sequence.ready(draft, command) | {Case.SNIPE}
    weapon = draft.character(actor).equipped(Slot.MAIN)
    if weapon is None or weapon.kind not in SHOOTERS or not weapon.loaded:
        raise RuleError(msg("Sniping takes a loaded gun or bow."))
    if engine.invoking.ensure_armed(draft, actor, SNIPE.id):
        penalty = Modifier(msg_in("kq", "Distance"), SNIPE_PER_AREA * (distance - 1))
        yield from engine.sequence.strike(
            draft, command, engine.costs.Action.ATTACK, situation, (penalty,) * (distance > 1)
        )
        draft.change(target.id, sniped=True)
        _tell_of_shot(draft, actor, target.id)


def _range(draft: Draft, command: Snipe) -> int:
    start, area = draft.player(command.actor).area, draft.area_of(command.target)
    distance = engine.routes.lines_of_fire(draft.areas, start).get(area.id, 0)
    if not distance and command.clear_line:
        distance = len(engine.routes.routes(draft.areas, start, draft.areas).get(area.id, ()))
    if not distance:
        raise RuleError(msg("No straight line of exits leads to {area}.", area=area.name))
    return distance


def _tell_of_shot(draft: Draft, sniper: int, target: int) -> None:
    """Neither end sees the other's face, but the sniper does see the target fall."""
    draft.tell(draft.witnesses(target), msg("The shot came from another area."))
    if not draft.player(target).alive:
        area = draft.player(target).area
        draft.tell(sniper, msg("The target in {area} falls dead.", area=where(area)))


SNIPE = Skill(
    Attribute.AGILITY,
    3,
    SkillId("snipe"),
    "狙击",
    msg_in("skill", "Snipe"),
    msg(
        "Outside a fight, shoot along a straight line into another area, with +{hit} "
        "to hit and to crit and no response. Each area past the first is −{per_area} "
        "to hit. The same target must act before you snipe them again.",
        hit=FROM_POWER,
        per_area=-SNIPE_PER_AREA,
    ),
    Power(sp=2, buffs=(SNIPE_BUFF,)),
    held=Hooks(traits=(SkillTrait.SNIPES,)),
    armed=Hooks(traits=(SkillTrait.SNIPES,)),
    commands=(SkillCommand(Snipe, _snipe, outside_fights=True, is_attack=True),),
    in_hand=InHand(SHOOTERS, msg("This needs a gun or a bow in hand.")),
)


HIT_AND_RUN_BUFF = Buff("hit_and_run", spent_by=(Trigger.ATTACK,), clock=Clock.NEVER)


def _grant_free_step(draft: Draft, actor: int) -> None:
    draft.change(actor, free_step=True)
    draft.tell(actor, msg("{name} may now move or flee for free.", name=draft.name(actor)))


HIT_AND_RUN = Skill(
    Attribute.AGILITY,
    3,
    SkillId("hit_and_run"),
    "一击脱离",
    msg_in("skill", "Hit and Run"),
    msg("After your next attack, change rows or escape for free, before anyone strikes back."),
    Power(sp=3, buffs=(HIT_AND_RUN_BUFF,)),
    armed=Hooks(after_attack=_grant_free_step),
)


RAID_BUFF = Buff("raid")


RAID_RANGE = 4


class Raid(Act, frozen=True):
    """突袭. It ends at the first players on the way, unless it is to `run_past` them."""

    to: int
    run_past: bool = False


def _raid(draft: Draft, command: Raid) -> Procedure[None]:
    actor, route = command.actor, engine.travel.route_to(draft, command.actor, command.to)
    if len(route) > RAID_RANGE:
        raise RuleError(msg("A raid crosses at most {n} areas.", n=RAID_RANGE))
    if reason := _lame(draft.character(actor)):
        raise RuleError(reason)
    if not engine.invoking.ensure_armed(draft, actor, RAID.id):
        return
    draft.put(actor, engine.buffs.use_up(draft.character(actor), RAID.id))
    engine.paying.pay(draft, actor, 0)  # It is free, yet ends all that any other move does.
    for area in route:
        passing = command.run_past and area != command.to
        trip = engine.travel.Trip((actor,), force=True, raiding=True, passing=passing)
        if engine.travel.finds_closed(draft, trip, area):
            return
        if not (yield from engine.travel.step(draft, trip, area)):
            return


def _in_a_fight(draft: Draft, player: Player) -> Text | None:
    if draft.fight_of(player.id):
        return msg("{skill} cannot be used in a fight.", skill=RAID.name)
    return None


RAID = Skill(
    Attribute.AGILITY,
    3,
    SkillId("raid"),
    "突袭",
    msg_in("skill", "Raid"),
    msg(
        "Outside a fight, cross up to {areas} areas and attack someone on the way. "
        "You go first, with no encounter roll.",
        areas=RAID_RANGE,
    ),
    Power(sp=5, buffs=(RAID_BUFF,)),
    commands=(SkillCommand(Raid, _raid, outside_fights=True),),
    refuses=_lame,
    barred=_in_a_fight,
)


SECOND_BLOW_PERCENT = -70


def _weaken() -> Modifier:
    return Modifier(DOUBLE_STRIKE.name, SECOND_BLOW_PERCENT)


DOUBLE_STRIKE = Skill(
    Attribute.AGILITY,
    4,
    SkillId("double_strike"),
    "连击",
    msg_in("skill", "Double Strike"),
    msg(
        "A weapon attack strikes its target twice. The second blow is {percent}% "
        "weaker and keeps the first one’s effects.",
        percent=-SECOND_BLOW_PERCENT,
    ),
    held=Hooks(second_blow=_weaken),
)


INSTANT_KILL_EVASION = Skill(
    Attribute.AGILITY,
    4,
    SkillId("instant_kill_evasion"),
    "瞬狱杀",
    msg_in("skill", "Instant Kill (evasion)"),
    verbatim(""),
    Power(sp=0),
    granted=True,
)


def _skip_the_die(
    _draft: Draft, _actor: int, situation: Situation, _target: int
) -> tuple[Modifier, ...]:
    return (Modifier(INSTANT_KILL.name, DIE),) if situation else ()


INSTANT_KILL = Skill(
    Attribute.AGILITY,
    4,
    SkillId("instant_kill"),
    "瞬狱杀",
    msg_in("skill", "Instant Kill"),
    msg(
        "Your next attack is an absolute crit without a roll, and you have +{evade} "
        "to evade the next attack on you.",
        evade=FROM_POWER,
    ),
    Power(
        sp=7,
        buffs=(
            Buff("instant_kill", spent_by=(Trigger.ATTACK,)),
            Buff("instant_kill_evasion", (Effect(Stat.EVADE, 100),), (Trigger.DEFENCE,)),
        ),
    ),
    armed=Hooks(fixes_roll=_skip_the_die),
)
