"""The intellect tree (智)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.errors import RuleError
from touban.kq.body import FEET, BodyPart
from touban.kq.effects import HUNDREDTHS, Buff, Clock, Effect, Power, Rank, Recipient, Stat, Trigger
from touban.kq.game.commands.players import Act, Disarm
from touban.kq.game.events import where, who
from touban.kq.items import CONSUMABLES, Item
from touban.kq.settings import Attribute
from touban.kq.skills import engine
from touban.kq.skills.skill import (
    FROM_POWER,
    USE,
    Hooks,
    Seats,
    Skill,
    SkillCommand,
    SkillId,
    Waits,
    Whom,
)
from touban.kq.words import PARTS
from touban.text import Text, msg, msg_in, verbatim

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft
    from touban.kq.game.state import Player
    from touban.kq.mechanics.abilities import Ability


TRAPPER = Skill(
    Attribute.INTELLECT,
    1,
    SkillId("trapper"),
    "陷阱精通",
    msg_in("skill", "Trapper"),
    msg(
        "Your traps deal {trap_damage} more damage and trigger {trap_set} more "
        "easily. Traps that you meet trigger {trap_met} less easily.",
        trap_damage=FROM_POWER,
        trap_set=FROM_POWER,
        trap_met=FROM_POWER,
    ),
    Power((Effect(Stat.TRAP_DAMAGE, 2), Effect(Stat.TRAP_SET, 20), Effect(Stat.TRAP_MET, -20))),
)


PORTIONS = 5
TESTS_OVER_INTELLECT = 1


class CheckPoison(Act, frozen=True):
    """验毒, on one's own items, things within reach, and what `target` holds out."""

    items: tuple[int, ...] = ()
    things: tuple[int, ...] = ()
    target: int = 0
    their_items: tuple[int, ...] = ()


def _check_poison(draft: Draft, command: CheckPoison) -> None:
    actor = command.actor
    carried = [draft.character(actor).item(each) for each in dict.fromkeys(command.items)]
    items = carried + _laid_out(draft, command)
    portions = sum(item.count if item.kind in CONSUMABLES else PORTIONS for item in items)
    if not items or (len(items) > 1 and portions > PORTIONS):
        raise RuleError(msg("One test covers one item, or up to five portions."))
    if not engine.invoking.invoke(draft, actor, TEST_POISON.id):
        return
    for item in carried:
        tested = replace(item, poison_known=item.poisoned)
        draft.put(actor, engine.gear.replace_item(draft.character(actor), tested))
    for item in items:
        if item.poisoned:
            draft.tell(actor, msg("{item} holds poison.", item=item.name))
        else:
            draft.tell(actor, msg("{item} holds no poison.", item=item.name))


def _laid_out(draft: Draft, command: CheckPoison) -> list[Item]:
    """List what is tested without being carried."""
    actor, area = command.actor, draft.player(command.actor).area
    things = [
        engine.surroundings.find_thing(draft, area, each) for each in dict.fromkeys(command.things)
    ]
    if not all(engine.inventory.within_reach(thing, actor) for thing in things):
        raise RuleError(msg("That has to be found by a search."))
    if command.their_items:
        engine.sight.require_seen(draft, actor, command.target)
    shown = (draft.character(command.target).item(e) for e in dict.fromkeys(command.their_items))
    return [*(thing.item for thing in things), *shown]


TEST_POISON = Skill(
    Attribute.INTELLECT,
    1,
    SkillId("test_poison"),
    "验毒",
    msg_in("skill", "Test for Poison"),
    msg(
        "Learn whether an item, or up to {portions} portions, is poisoned. Uses each "
        "round: your Intellect plus {more}.",
        more=TESTS_OVER_INTELLECT,
        portions=PORTIONS,
    ),
    Power(sp=0),
    on_sheet=lambda _, at: {"": (USE, CheckPoison(at.me, target=at.mate, their_items=(0,)))},
    commands=(SkillCommand(CheckPoison, _check_poison),),
    uses_a_round=lambda build: build.level(Attribute.INTELLECT) + TESTS_OVER_INTELLECT,
)


COMMAND = Skill(
    Attribute.INTELLECT,
    1,
    SkillId("command"),
    "指挥",
    msg_in("skill", "Command"),
    msg("Teammates in your area have +{hit} to search, hit and evade.", hit=FROM_POWER),
    Power(
        (
            Effect(Stat.SEARCH, 15, reach=Recipient.TEAMMATES),
            Effect(Stat.HIT, 15, reach=Recipient.TEAMMATES),
            Effect(Stat.EVADE, 15, reach=Recipient.TEAMMATES),
        )
    ),
)


FOCUS = Skill(
    Attribute.INTELLECT,
    2,
    SkillId("focus"),
    "集中",
    msg_in("skill", "Focus"),
    msg(
        "Your next three rolls to hit, search, meet someone, evade a trap or take a "
        "place in a fight gain {hit}.",
        hit=FROM_POWER,
    ),
    Power(
        sp=2,
        buffs=(
            Buff(
                "focus",
                (
                    Effect(Stat.HIT, 30),
                    Effect(Stat.SEARCH, 30),
                    Effect(Stat.ENCOUNTER, 30),
                    Effect(Stat.TRAP_EVADE, 30),
                    Effect(Stat.TURN_ORDER, 30),
                ),
                (
                    Trigger.ATTACK,
                    Trigger.SEARCH,
                    Trigger.ENCOUNTER,
                    Trigger.TRAP,
                    Trigger.TURN_ORDER,
                ),
                charges=3,
            ),
        ),
    ),
    waits=Waits.DIE,
)


SP_RECOVERY = Skill(
    Attribute.INTELLECT,
    2,
    SkillId("sp_recovery"),
    "SP回复",
    msg_in("skill", "SP Recovery"),
    msg("Regain {sp_regen} SP as each round starts.", sp_regen=FROM_POWER),
    Power((Effect(Stat.SP_REGEN, 2),)),
)


TREASURE_HUNT = Skill(
    Attribute.INTELLECT,
    2,
    SkillId("treasure_hunt"),
    "寻宝",
    msg_in("skill", "Treasure Hunt"),
    msg("Your next search in this area gains {search}.", search=FROM_POWER),
    Power(
        sp=2,
        buffs=(
            Buff("treasure_hunt", (Effect(Stat.SEARCH, 100),), (Trigger.SEARCH,), clock=Clock.AREA),
        ),
    ),
)


HEALED_HP = 4 * HUNDREDTHS


class Heal(Act, frozen=True):
    """治疗: hit points, or the wound named."""

    target: int
    part: BodyPart | None = None


def _heal(draft: Draft, command: Heal) -> None:
    actor, target, part = command.actor, command.target, command.part
    engine.sight.require_seen(draft, actor, target, or_self=True)
    if part and part not in draft.character(target).wounds:
        raise RuleError(msg("{name} has no such wound.", name=draft.name(target)))
    if (fight := draft.fight_of(actor)) and fight.begun:
        if fight.fighter(actor).healed:
            raise RuleError(msg("In a fight, Heal can be used once a turn."))
        engine.turn_order.change_fighter(draft, fight.id, actor, healed=True)
    if not engine.invoking.invoke(draft, actor, HEAL.id):
        return
    patient = draft.character(target)
    if part:
        draft.put(target, engine.health.cure(patient, part))
    else:
        draft.put(target, engine.health.heal(patient, draft.settings, HEALED_HP))
    draft.tell(
        (actor, target),
        msg(
            "{name} heals {target}: {what}.",
            name=who(actor),
            target=who(target),
            what=PARTS[part] if part else "HP",
        ),
    )


def _ways_to_heal(character: Character, at: Seats) -> dict[str, tuple[Text, Act]]:
    return {
        "": (msg("On another"), Heal(at.me, at.mate)),
        "self": (msg("On myself"), Heal(at.me, at.me)),
        **{
            part.value: (msg("Cure a wound: {part}", part=PARTS[part]), Heal(at.me, at.me, part))
            for part in character.wounds
        },
    }


HEAL = Skill(
    Attribute.INTELLECT,
    3,
    SkillId("heal"),
    "治疗",
    msg_in("skill", "Heal"),
    msg(
        "Give someone in your area {hp} HP, or cure one of their wounds. In a fight, once a turn.",
        hp=HEALED_HP // HUNDREDTHS,
    ),
    Power(sp=3),
    on_sheet=_ways_to_heal,
    commands=(SkillCommand(Heal, _heal, whom=Whom.IN_SIGHT_OR_SELF),),
)


class Analyse(Act, frozen=True):
    """分析演算"""

    target: int
    learn: Literal["abilities", "items"] = "abilities"


def _analyse(draft: Draft, command: Analyse) -> None:
    actor, target = command.actor, command.target
    engine.sight.require_seen(draft, actor, target)
    if not engine.invoking.invoke(draft, actor, ANALYSE.id):
        return
    studied = draft.character(target)
    if command.learn == "items":
        found = [verbatim(item.name) for item in studied.items]
    else:
        found = _passives(studied)
        draft.change(actor, watching=target)
    draft.tell(actor, msg("Analysis of {name}, {n} found:", name=who(target), n=len(found)))
    for line in found:
        draft.tell(actor, line)


def _passives(character: Character) -> list[Text]:
    secret = engine.invoking.secret_abilities(character)
    return [
        msg("{name}: {text}", name=ability.name, text=ability.description)
        for ability in engine.abilities.abilities(character).values()
        if ability.passive and ability.key not in secret
    ]


def _watch(draft: Draft, holder: int, user: int, ability: Ability) -> None:
    secret = engine.invoking.secret_abilities(draft.character(user))
    if draft.player(holder).watching == user and ability.key not in secret:
        draft.tell(
            holder,
            msg(
                "Analysis shows that {name} uses {skill}: {description}",
                name=who(user),
                skill=ability.name,
                description=ability.description,
            ),
        )


ANALYSE = Skill(
    Attribute.INTELLECT,
    3,
    SkillId("analyse"),
    "分析演算",
    msg_in("skill", "Analyse"),
    msg(
        "Study someone in your area: learn their passive abilities and what they use next, or"
        " else the name of all that they carry."
    ),
    Power(sp=4),
    held=Hooks(
        on_ability_nearby=_watch,
        at_nightfall=lambda draft, holder: draft.change(holder, watching=0),
    ),
    on_sheet=lambda _, at: {"": (USE, Analyse(at.me, at.foe))},
    commands=(SkillCommand(Analyse, _analyse),),
)


SENSED = -50
SENSES_UNDER_INTELLECT = 2


class SenseTraps(Act, frozen=True):
    """陷阱感知"""

    to: int


def _sense_traps(draft: Draft, command: SenseTraps) -> None:
    actor, area, here = command.actor, draft.area(command.to), draft.area_of(command.actor)
    if area.id not in (here.id, *here.exits):
        raise RuleError(msg("{area} is not next door.", area=area.name))
    if not engine.invoking.invoke(draft, actor, TRAP_SENSE.id):
        return
    draft.change(actor, sensed=engine.state.with_ids(draft.player(actor).sensed, area.id))
    draft.tell(
        actor,
        msg("{name} senses a trap in {area}.", name=who(actor), area=where(area.id))
        if area.traps
        else msg("{name} senses no trap in {area}.", name=who(actor), area=where(area.id)),
    )


def _disarm_trap(draft: Draft, command: Disarm) -> None:
    actor, found = command.actor, engine.traps.found_traps(draft, command.actor)
    if command.trap not in found:
        raise RuleError(msg("{name} has not found that trap.", name=draft.name(actor)))
    if engine.invoking.invoke(draft, actor, TRAP_SENSE.id):
        engine.traps.remove(draft, found[command.trap][0], command.trap)
        draft.tell(actor, msg("{name} disarms a trap.", name=draft.name(actor)))


def _forewarned(player: Player) -> tuple[Modifier, ...]:
    return (Modifier(TRAP_SENSE.name, SENSED),) if player.area in player.sensed else ()


TRAP_SENSE = Skill(
    Attribute.INTELLECT,
    3,
    SkillId("trap_sense"),
    "陷阱感知",
    msg_in("skill", "Trap Sense"),
    msg(
        "Learn whether a neighbouring area is trapped, and trigger its traps {rp} "
        "less easily; or disarm a trap that you have found. Uses each round: your "
        "Intellect less {fewer}.",
        rp=-SENSED,
        fewer=SENSES_UNDER_INTELLECT,
    ),
    Power(sp=0),
    held=Hooks(shifts_trigger=_forewarned),
    on_sheet=lambda _, at: {"": (USE, SenseTraps(at.me, at.next_door))},
    commands=(
        SkillCommand(SenseTraps, _sense_traps),
        SkillCommand(Disarm, _disarm_trap, msg_in("kq", "Disarm a trap")),
    ),
    uses_a_round=lambda build: build.level(Attribute.INTELLECT) - SENSES_UNDER_INTELLECT,
)


class Dispel(Act, frozen=True):
    """驱散. `cancel` is "next", or the key of an armed effect or a talent."""

    target: int
    cancel: str = "next"


def _dispel(draft: Draft, command: Dispel) -> None:
    actor, target, key = command.actor, command.target, command.cancel
    engine.sight.require_seen(draft, actor, target)
    victim = draft.character(target)
    names = engine.invoking.cancellable(victim)
    if key != engine.invoking.NEXT and key not in names:
        raise RuleError(msg("{name} has no such effect that can be dispelled.", name=victim.name))
    if not engine.invoking.invoke(draft, actor, DISPEL.id):
        return
    if key == engine.invoking.NEXT:
        draft.put(target, engine.buffs.arm(victim, Buff(DISPEL.id, clock=Clock.NEVER, secret=True)))
        return
    draft.put(target, engine.buffs.disarm(victim, key))
    if draft.fight_of(target) or not victim.is_armed(key):
        engine.invoking.lock(draft, target, _armed_by(victim, key))
    text = msg("{effect} of {name} is dispelled.", effect=names[key], name=draft.name(target))
    draft.tell(target, text)


def _armed_by(character: Character, key: str) -> str:
    """Find the ability behind an effect. Some arm those of others, so the latest use counts."""
    held = engine.abilities.abilities(character)
    used = (held[use.key] for use in reversed(character.uses) if use.key in held)
    return next((each.key for each in used if any(b.key == key for b in each.power.buffs)), key)


def _cancel(draft: Draft, user: int, ability: Ability) -> bool:
    if ability.passive or ability.rank is Rank.S:
        return False
    draft.put(user, engine.buffs.use_up(draft.character(user), DISPEL.id))
    if draft.fight_of(user):
        engine.invoking.lock(draft, user, ability.key)
    name = draft.name(user)
    draft.tell(
        user, msg("{name} uses {skill}, but it is dispelled.", name=name, skill=ability.name)
    )
    return True


DISPEL = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("dispel"),
    "驱散",
    msg_in("skill", "Dispel"),
    msg(
        "Cancel a skill, or a talent below grade S, that someone in your area uses now or "
        "next. In a fight they cannot use it on their next turn either."
    ),
    Power(sp=6),
    armed=Hooks(cancels_ability=_cancel),
    on_sheet=lambda _, at: {"": (USE, Dispel(at.me, at.foe))},
    commands=(SkillCommand(Dispel, _dispel),),
)


def _ride_the_wind(draft: Draft, actor: int) -> bool:
    character = draft.character(actor)
    if character.wounded(FEET):
        return False
    draft.put(actor, engine.buffs.use_up(character, WIND.id))
    return True


WIND = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("wind"),
    "疾如风",
    msg_in("skill", "Swift as Wind"),
    verbatim(""),
    Power(sp=0),
    armed=Hooks(pays_for_rows=_ride_the_wind),
    granted=True,
)
FOREST = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("forest"),
    "徐如林",
    msg_in("skill", "Quiet as Forest"),
    verbatim(""),
    granted=True,
)
FIRE = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("fire"),
    "侵掠如火",
    msg_in("skill", "Fierce as Fire"),
    verbatim(""),
    Power(sp=0),
    granted=True,
)
MOUNTAIN = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("mountain"),
    "不动如山",
    msg_in("skill", "Firm as Mountain"),
    verbatim(""),
    Power(sp=0),
    granted=True,
)
FOUR_BANNERS = Skill(
    Attribute.INTELLECT,
    4,
    SkillId("four_banners"),
    "风林火山",
    msg_in("skill", "Four Banners"),
    msg(
        "You and your teammates here each gain four effects, once each: one more area"
        " in a move or a free change of rows, {encounter} on an encounter, "
        "{attack_percent}% more attack and {defence_percent}% more defence.",
        encounter=FROM_POWER,
        attack_percent=FROM_POWER,
        defence_percent=FROM_POWER,
    ),
    Power(
        sp=8,
        buffs=(
            Buff("wind", (Effect(Stat.MOVE, 1),), (Trigger.MOVE,)),
            Buff("forest", (Effect(Stat.ENCOUNTER, 30),), (Trigger.ENCOUNTER,), stacks=True),
            Buff("fire", (Effect(Stat.ATTACK_PERCENT, 40),), (Trigger.ATTACK,)),
            Buff("mountain", (Effect(Stat.DEFENCE_PERCENT, 30),), (Trigger.DAMAGE,)),
        ),
    ),
    shared=True,
)
