"""The agility tree (敏)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import FEET
from touban.kq.effects import Buff, Case, Clock, Effect, Power, Situation, Stat, Trigger
from touban.kq.game.commands.players import Act, Strike
from touban.kq.game.events import where
from touban.kq.items import SHOOTERS, ItemKind, Slot
from touban.kq.settings import DIE, Attribute
from touban.kq.skills import engine
from touban.kq.skills.memos import MemoKind, Moment
from touban.kq.skills.skill import (
    FROM_POWER,
    GRANTED,
    Blank,
    Hooks,
    InHand,
    Shot,
    Skill,
    SkillCommand,
    SkillTrait,
    Whom,
    arming,
    heading,
    lasting,
)
from touban.kq.steps import Verb
from touban.kq.words import YES
from touban.text import Text, msg, msg_in

if TYPE_CHECKING:
    from collections.abc import Mapping

    from touban.kq.character import Character
    from touban.kq.game.commands.choices import Asking, Options
    from touban.kq.game.draft import Draft
    from touban.kq.game.state import Area, Player

_named = heading(Attribute.AGILITY)


MARKSMAN = Skill(
    *_named(1, "marksman", "远程精通", msg_in("skill", "Marksman")),
    msg("Ranged attacks have +{hit} to hit.", **FROM_POWER),
    lasting(Effect(Stat.HIT, 20, (Case.RANGED,))),
)


MINDS_EYE = Skill(
    *_named(1, "minds_eye", "心眼", msg_in("skill", "Mind’s Eye")),
    msg("You have +{evade} to evade attacks and traps.", **FROM_POWER),
    lasting(Effect(Stat.EVADE, 20), Effect(Stat.TRAP_EVADE, 20)),
)


def _lame(character: Character) -> Text | None:
    if character.wounded(FEET):
        return msg("A wounded foot rules out skills that add movement.")
    return None


HASTE = Skill(
    *_named(1, "haste", "加速", msg_in("skill", "Haste")),
    msg("Your next move goes one area further. Several uses add up."),
    arming(
        1, Buff("haste", (Effect(Stat.MOVE, 1),), (Trigger.MOVE,), clock=Clock.NEVER, stacks=True)
    ),
    refuses=_lame,
)


def _void_response(draft: Draft, _attacker: int, defender: int) -> bool:
    if draft.character(defender).has(PHANTOM.id):
        return False
    draft.note(msg("Phantom makes the response useless."))
    return True


PHANTOM = Skill(
    *_named(2, "phantom", "幻鬼重影", msg_in("skill", "Phantom")),
    msg(
        "You may hide or fake whom and where you strike. Dodging, defending and covering do "
        "nothing against you, unless the defender has this skill too. Your own dodges gain "
        "{evade}.",
        **FROM_POWER,
    ),
    lasting(Effect(Stat.EVADE, 20, (Case.DODGE, Case.COVER_DODGE))),
    held=Hooks(traits=(SkillTrait.FEINTS,), voids_response=_void_response),
)


SURE_DODGE = Skill(
    *_named(2, "sure_dodge", "必闪", msg_in("skill", "Sure Dodge")),
    msg("You have +{evade} to evade the next attack or trap.", **FROM_POWER),
    arming(
        2,
        Buff(
            "sure_dodge",
            (Effect(Stat.EVADE, 50), Effect(Stat.TRAP_EVADE, 50)),
            (Trigger.CONTACT, Trigger.TRAP),
        ),
    ),
)


def _in_company(_draft: Draft, player: Player) -> Text | None:
    # Only company that they know of counts: a refusal would give away anyone else.
    return msg("{skill} can only be used alone.", skill=HAZY_MOON.name) if player.sees else None


HAZY_MOON = Skill(
    *_named(2, "hazy_moon", "朦胧幻月", msg_in("skill", "Hazy Moon")),
    msg(
        "Use it while alone. Your next encounter roll moves {encounter} your way, and you appear "
        "without a name.",
        **FROM_POWER,
    ),
    arming(2, Buff("hazy_moon", (Effect(Stat.ENCOUNTER, 50),), (Trigger.ENCOUNTER,))),
    armed=Hooks(traits=(SkillTrait.VEILED,)),
    barred=_in_company,
)


SNIPE_PER_AREA = -40
SNIPED = MemoKind("sniped", ends=(Moment.ACTS,))


class Snipe(Strike, frozen=True):
    """狙击. `clear_line` is the GM's word that the line is straight, however the map is drawn."""

    clear_line: bool = False


def _snipe(draft: Draft, command: Snipe) -> Procedure[None]:
    actor, target = command.actor, draft.player(command.target)
    distance = _range(draft, command)
    if not target.alive:
        raise RuleError(msg("{name} is dead.", name=target.name))
    if SNIPED.on(target):
        raise RuleError(msg("{name} must act before being sniped again.", name=target.name))
    situation = engine.sequence.ready(draft, command) | {Case.AFAR}
    weapon = draft.character(actor).equipped(Slot.MAIN)
    if weapon is None or weapon.kind not in SHOOTERS or not weapon.loaded:
        raise RuleError(msg("Sniping takes a loaded gun or bow."))
    if engine.invoking.ensure_armed(draft, actor, SNIPE.id):
        penalty = Modifier(msg_in("kq", "Distance"), SNIPE_PER_AREA * (distance - 1))
        yield from engine.sequence.strike(
            draft, command, Verb.ATTACK, situation, (penalty,) * (distance > 1)
        )
        SNIPED.add(draft, target.id)
        _tell_of_shot(draft, actor, target.id)


def _range(draft: Draft, command: Snipe) -> int:
    start, area = draft.player(command.actor).area, draft.area_of(command.target)
    distance = lines_of_fire(draft.areas, start).get(area.id, 0)
    if not distance and command.clear_line:
        distance = len(engine.chart.routes(draft.areas, start, draft.areas).get(area.id, ()))
    if not distance:
        raise RuleError(msg("No straight line of exits leads to {area}.", area=area.name))
    return distance


def lines_of_fire(areas: Mapping[int, Area], start: int) -> dict[int, int]:
    """Count the steps to each area that lies along one straight run of exits."""
    found = {}
    for first in areas[start].exits:
        here, distance = areas[first], 1
        dx, dy = here.x - areas[start].x, here.y - areas[start].y
        found[first] = distance
        while ahead := [each for each in here.exits if _continues(here, areas[each], dx, dy)]:
            here, distance = areas[ahead[0]], distance + 1
            found.setdefault(here.id, distance)
    return found


def _continues(here: Area, there: Area, dx: int, dy: int) -> bool:
    x, y = there.x - here.x, there.y - here.y
    return x * dy == y * dx and x * dx + y * dy > 0


def _targets_afar(ask: Asking) -> Options:
    """Offer those in other areas, first the ones in a line of fire."""
    lines = lines_of_fire(ask.draft.areas, ask.player.area)
    others = [e for e in ask.draft.players.values() if e.alive and e.area != ask.player.area]
    return {
        each.id: msg("{roll} ({name})", roll=each.name, name=ask.draft.area(each.area).name)
        for each in sorted(others, key=lambda each: lines.get(each.area, len(ask.draft.areas)))
    }


def _tell_of_shot(draft: Draft, sniper: int, target: int) -> None:
    """Tell the target that the shot came from afar, and the sniper if the target falls."""
    draft.show(target, msg("The shot came from another area."))
    if not draft.player(target).alive:
        area = draft.player(target).area
        draft.tell(sniper, msg("The target in {area} falls dead.", area=where(area)))


SNIPE = Skill(
    *_named(3, "snipe", "狙击", msg_in("skill", "Snipe")),
    msg(
        "Outside a fight, shoot along a straight line into another area, with +{hit} to hit and "
        "to crit and no response. Each area past the first is −{per_area} to hit. The same target "
        "must act before you snipe them again.",
        per_area=-SNIPE_PER_AREA,
        **FROM_POWER,
    ),
    arming(
        2,
        Buff(
            "snipe",
            (Effect(Stat.HIT, 20, (Case.AFAR,)), Effect(Stat.CRIT, 20, (Case.AFAR,))),
            (Trigger.ATTACK,),
            when=(Case.AFAR,),
            clock=Clock.NEVER,
        ),
    ),
    shot=Shot(msg_in("kq", "Sniping"), "sniper", ItemKind.GUN),
    commands=(
        SkillCommand(
            Snipe,
            _snipe,
            outside_fights=True,
            whom=Whom.ANYONE,
            asks={
                "target": Blank(msg("Target"), chooser=_targets_afar),
                "clear_line": Blank(msg("Count the line as straight"), gm_only=True),
            },
        ),
    ),
    in_hand=InHand(SHOOTERS, msg("This needs a gun or a bow in hand.")),
)


HIT_AND_RUN = Skill(
    *_named(3, "hit_and_run", "一击脱离", msg_in("skill", "Hit and Run")),
    msg("After your next attack, change rows or escape for free, before anyone strikes back."),
    arming(3, Buff("hit_and_run", spent_by=(Trigger.ATTACK,), clock=Clock.NEVER)),
    armed=Hooks(
        at={Moment.HAS_ATTACKED: lambda draft, me: engine.paying.grant_free_step(draft, me)}
    ),
)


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
        trip = engine.state.Trip((actor,), (area,), paid=1, force=True)
        if engine.travel.finds_closed(draft, trip) or not engine.travel.can_go_on(draft, trip):
            return
        goes_on = yield from engine.travel.step(draft, trip, rolls_encounters=False)
        raider, party = draft.player(actor), draft.party(actor)
        foes = tuple(each.id for each in draft.living_in(raider.area) if each.id not in party)
        if foes and raider.alive and (area == command.to or not command.run_past):
            engine.turn_order.engage(draft, (actor,), foes)
            engine.turn_order.give_turn(draft, actor)
            return
        if not goes_on:
            return


def _in_a_fight(draft: Draft, player: Player) -> Text | None:
    if draft.fight_of(player.id):
        return msg("{skill} cannot be used in a fight.", skill=RAID.name)
    return None


RAID = Skill(
    *_named(3, "raid", "突袭", msg_in("skill", "Raid")),
    msg(
        "Outside a fight, cross up to {areas} areas and attack someone on the way. You go first, "
        "with no encounter roll.",
        areas=RAID_RANGE,
    ),
    arming(5, Buff("raid")),
    commands=(
        SkillCommand(
            Raid,
            _raid,
            outside_fights=True,
            asks={"run_past": Blank(msg("Run past anyone on the way"), YES)},
        ),
    ),
    refuses=_lame,
    barred=_in_a_fight,
)


SECOND_BLOW_PERCENT = -70


DOUBLE_STRIKE = Skill(
    *_named(4, "double_strike", "连击", msg_in("skill", "Double Strike")),
    msg(
        "A weapon attack strikes its target twice. The second blow is {percent}% weaker and keeps "
        "the first one’s effects.",
        percent=-SECOND_BLOW_PERCENT,
    ),
    held=Hooks(second_blow=Modifier(msg_in("skill", "Double Strike"), SECOND_BLOW_PERCENT)),
)


INSTANT_KILL_EVASION = Skill(
    *_named(4, "instant_kill_evasion", "瞬狱杀", msg_in("skill", "Instant Kill (evasion)")),
    GRANTED,
    Power(sp=0),
)


def _skip_the_die(
    _draft: Draft, _actor: int, situation: Situation, _target: int
) -> tuple[Modifier, ...]:
    return (Modifier(INSTANT_KILL.name, DIE),) if situation else ()


INSTANT_KILL = Skill(
    *_named(4, "instant_kill", "瞬狱杀", msg_in("skill", "Instant Kill")),
    msg(
        "Your next attack is an absolute crit without a roll, and you have +{evade} to evade the "
        "next attack on you.",
        **FROM_POWER,
    ),
    arming(
        7,
        Buff("instant_kill", spent_by=(Trigger.ATTACK,)),
        Buff("instant_kill_evasion", (Effect(Stat.EVADE, 100),), (Trigger.DEFENCE,)),
    ),
    armed=Hooks(fixes_roll=_skip_the_die),
)
