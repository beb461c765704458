"""The intellect tree (智)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.errors import RuleError
from touban.kq import skills
from touban.kq.body import FEET, BodyPart
from touban.kq.effects import HUNDREDTHS, Buff, Clock, Effect, Power, Rank, Recipient, Stat, Trigger
from touban.kq.game.commands.players import Act
from touban.kq.game.events import where, who
from touban.kq.items import CONSUMABLES, Item
from touban.kq.settings import Attribute
from touban.kq.skills import engine
from touban.kq.skills.memos import MemoKind, Moment
from touban.kq.skills.skill import (
    FOE,
    FROM_POWER,
    GRANTED,
    MATE,
    ME,
    NEXT_DOOR,
    SAME,
    USE,
    Blank,
    Hooks,
    Skill,
    SkillCommand,
    Waits,
    Whom,
    arming,
    heading,
    lasting,
)
from touban.kq.steps import Verb
from touban.kq.words import PART_OPTIONS, PARTS
from touban.text import Text, msg, msg_in, verbatim

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.commands.choices import Asking, Options
    from touban.kq.game.draft import Draft
    from touban.kq.game.state import Player, Trap
    from touban.kq.mechanics.abilities import Ability

_named = heading(Attribute.INTELLECT)


TRAPPER = Skill(
    *_named(1, "trapper", "陷阱精通", msg_in("skill", "Trapper")),
    msg(
        "Your traps deal {trap_damage} more damage and trigger {trap_set} more easily. Traps that "
        "you meet trigger {trap_met} less easily.",
        **FROM_POWER,
    ),
    lasting(Effect(Stat.TRAP_DAMAGE, 2), Effect(Stat.TRAP_SET, 20), Effect(Stat.TRAP_MET, -20)),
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


_TESTED = {
    "items": Blank(msg_in("kq", "Items"), chooser=lambda ask: engine.choices.carried()(ask)),
    "things": Blank(msg("Things lying here"), chooser=lambda ask: engine.choices.in_reach(ask)),
    "target": Blank(
        msg("Someone who shows their items"), chooser=lambda ask: engine.choices.noticed(ask)
    ),
    "their_items": Blank(
        msg("Items that they show"), chooser=lambda ask: engine.choices.targets_items(ask)
    ),
}
TEST_POISON = Skill(
    *_named(1, "test_poison", "验毒", msg_in("skill", "Test for Poison")),
    msg(
        "Learn whether an item, or up to {portions} portions, is poisoned. Uses each round: your "
        "Intellect plus {more}.",
        more=TESTS_OVER_INTELLECT,
        portions=PORTIONS,
    ),
    Power(sp=0),
    on_sheet=lambda _: {"": (USE, CheckPoison(ME, target=MATE, their_items=(0,)))},
    commands=(SkillCommand(CheckPoison, _check_poison, asks=_TESTED),),
    clues=("{item} holds poison.", "{item} holds no poison."),
    uses_a_round=lambda build: build.level(Attribute.INTELLECT) + TESTS_OVER_INTELLECT,
)


COMMAND = Skill(
    *_named(1, "command", "指挥", msg_in("skill", "Command")),
    msg("Teammates in your area have +{hit} to search, hit and evade.", **FROM_POWER),
    lasting(
        Effect(Stat.SEARCH, 15, reach=Recipient.TEAMMATES),
        Effect(Stat.HIT, 15, reach=Recipient.TEAMMATES),
        Effect(Stat.EVADE, 15, reach=Recipient.TEAMMATES),
    ),
)


FOCUSED_ROLLS = 3
FOCUS = Skill(
    *_named(2, "focus", "集中", msg_in("skill", "Focus")),
    msg(
        "Your next {rolls} rolls to hit, search, meet someone, evade a trap or take a place in a "
        "fight gain {hit}.",
        rolls=FOCUSED_ROLLS,
        **FROM_POWER,
    ),
    arming(
        2,
        Buff(
            "focus",
            (
                Effect(Stat.HIT, 30),
                Effect(Stat.SEARCH, 30),
                Effect(Stat.ENCOUNTER, 30),
                Effect(Stat.TRAP_EVADE, 30),
                Effect(Stat.TURN_ORDER, 30),
            ),
            (Trigger.ATTACK, Trigger.SEARCH, Trigger.ENCOUNTER, Trigger.TRAP, Trigger.TURN_ORDER),
            charges=FOCUSED_ROLLS,
        ),
    ),
    waits=Waits.DIE,
)


SP_RECOVERY = Skill(
    *_named(2, "sp_recovery", "SP回复", msg_in("skill", "SP Recovery")),
    msg("Regain {sp_regen} SP as each round starts.", **FROM_POWER),
    lasting(Effect(Stat.SP_REGEN, 2)),
)


TREASURE_HUNT = Skill(
    *_named(2, "treasure_hunt", "寻宝", msg_in("skill", "Treasure Hunt")),
    msg("Your next search in this area gains {search}.", **FROM_POWER),
    arming(
        2, Buff("treasure_hunt", (Effect(Stat.SEARCH, 100),), (Trigger.SEARCH,), clock=Clock.AREA)
    ),
)


HEALED_HP = 4 * HUNDREDTHS
HEALED = MemoKind("healed", ends=(Moment.TURN_ENDS,), on_sheet=msg("Heal: used this turn"))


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
        if HEALED.on(draft.player(actor)):
            raise RuleError(msg("In a fight, Heal can be used once a turn."))
        HEALED.add(draft, actor)
    if not engine.invoking.invoke(draft, actor, HEAL.id):
        return
    patient, name = draft.character(target), who(target)
    if target != actor:
        draft.tell((actor, target), msg("{name} heals {target}.", name=who(actor), target=name))
    if part:
        draft.put(target, engine.health.cure(patient, part))
        engine.inventory.tell_of_cure(draft, actor, target, (part,))
    else:
        patient = engine.health.heal(patient, draft.settings, HEALED_HP)
        draft.put(target, patient)
        hp = engine.upkeep.shown(patient.hp)
        draft.tell(target, msg("{name} is healed to {hp} HP.", name=name, hp=hp))


def _ways_to_heal(character: Character) -> dict[str, tuple[Text, Act]]:
    return {
        "": (msg("On another"), Heal(ME, MATE)),
        "self": (msg("On myself"), Heal(ME, ME)),
        **{
            part.value: (msg("Cure a wound: {part}", part=PARTS[part]), Heal(ME, ME, part))
            for part in character.wounds
        },
    }


def _wounds(ask: Asking) -> Options:
    return {part: PARTS[part] for part in ask.target.character.wounds} if ask.target else {}


_WOUND = Blank(
    msg("What to heal"),
    PART_OPTIONS,
    chooser=_wounds,
    unset=msg("{hp} HP", hp=HEALED_HP // HUNDREDTHS),
)
HEAL = Skill(
    *_named(3, "heal", "治疗", msg_in("skill", "Heal")),
    msg(
        "Give someone in your area {hp} HP, or cure one of their wounds. In a fight, once a turn.",
        hp=HEALED_HP // HUNDREDTHS,
    ),
    Power(sp=3),
    on_sheet=_ways_to_heal,
    commands=(SkillCommand(Heal, _heal, whom=Whom.IN_SIGHT_OR_SELF, asks={"part": _WOUND}),),
    voice={
        "{name} heals {target}.": msg("You heal {target}.", **SAME),
        "{name} heals {target}: {what}.": msg("You heal {target}: {what}.", **SAME),  # Version 1's
        "{name} is healed to {hp} HP.": msg("You are healed to {hp} HP.", **SAME),
    },
)


WATCHING = MemoKind("watching", ends=(Moment.SUBJECT_ACTS, Moment.LEAVES_AREA, Moment.NIGHTFALL))
_STUDIES = {"abilities": msg("Skills and talents"), "items": msg_in("kq", "Items")}


class Analyse(Act, frozen=True):
    """分析演算"""

    target: int
    learn: Literal["abilities", "items"] = "abilities"


def _analyse(draft: Draft, command: Analyse) -> None:
    actor, target = command.actor, command.target
    engine.sight.require_seen(draft, actor, target)
    if not engine.invoking.invoke(draft, actor, ANALYSE.id):
        return
    studied, name = draft.character(target), who(target)
    if command.learn == "abilities":
        found = [
            msg(
                "Analysis shows that {name} has {skill}: {description}",
                name=name,
                skill=each.name,
                description=each.description,
            )
            for each in _revealable(studied)
            if each.passive
        ]
        WATCHING.clear(draft, actor)
        WATCHING.add(draft, actor, target)
    elif items := tuple(dict.fromkeys(item.name for item in studied.items)):
        found = [msg("Analysis shows that {name} carries {items}.", name=name, items=items)]
    else:
        found = []
    for line in found or [msg("Analysis of {name} shows nothing.", name=name)]:
        draft.tell(actor, line)


def _revealable(character: Character) -> list[Ability]:
    """List a character's abilities, less the secret skills and what the GM wrote for them."""
    hidden = {t.key for t in character.talents if t.skill in skills.SECRET_SKILLS}
    held = engine.abilities.abilities(character)
    return [each for key, each in held.items() if key not in (*skills.SECRET_SKILLS, *hidden)]


def _watch(draft: Draft, holder: int, user: int, ability: Ability) -> None:
    watched = user in WATCHING.about(draft.player(holder))
    if watched and ability in _revealable(draft.character(user)):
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
    *_named(3, "analyse", "分析演算", msg_in("skill", "Analyse")),
    msg(
        "Study someone in your area: learn their passive abilities and what they use next, or "
        "else the name of all that they carry."
    ),
    Power(sp=4),
    held=Hooks(on_ability_nearby=_watch),
    on_sheet=lambda _: {"": (USE, Analyse(ME, FOE))},
    commands=(
        SkillCommand(Analyse, _analyse, asks={"learn": Blank(msg("What to learn"), _STUDIES)}),
    ),
    clues=(
        "Analysis shows that {name} has {skill}: {description}",
        "Analysis shows that {name} uses {skill}: {description}",
        "Analysis shows that {name} carries {items}.",
        "Analysis of {name} shows nothing.",
    ),
)


SENSED = -50
SENSES_UNDER_INTELLECT = 2
SENSED_AREA = MemoKind("sensed")  # With the id of the newest trap that was there


class SenseTraps(Act, frozen=True):
    """陷阱感知"""

    to: int


class Disarm(Act, frozen=True):
    """Take apart a trap that has been found."""

    trap: int


def _sense_traps(draft: Draft, command: SenseTraps) -> None:
    actor, area, here = command.actor, draft.area(command.to), draft.area_of(command.actor)
    if area.id not in (here.id, *here.exits):
        raise RuleError(msg("{area} is not next door.", area=area.name))
    if not engine.invoking.invoke(draft, actor, TRAP_SENSE.id):
        return
    draft.forget(actor, lambda memo: (memo.key, memo.about) == (SENSED_AREA.key, area.id))
    SENSED_AREA.add(draft, actor, area.id, max((trap.id for trap in area.traps), default=0))
    draft.tell(
        actor,
        msg("{name} senses a trap in {area}.", name=who(actor), area=where(area.id))
        if area.traps
        else msg("{name} senses no trap in {area}.", name=who(actor), area=where(area.id)),
    )


def _disarm_trap(draft: Draft, command: Disarm) -> None:
    actor, found = command.actor, _found_traps(draft, command.actor)
    if command.trap not in found:
        raise RuleError(msg("{name} has not found that trap.", name=draft.name(actor)))
    if engine.invoking.invoke(draft, actor, TRAP_SENSE.id):
        engine.traps.remove(draft, found[command.trap][0], command.trap)
        draft.tell(actor, msg("{name} disarms a trap.", name=who(actor)))


def _found_traps(draft: Draft, actor: int) -> dict[int, tuple[int, Trap]]:
    """List the traps in and beside a player's area that they have found, each with its area."""
    here = draft.area_of(actor)
    newest = {memo.about: memo.amount for memo in SENSED_AREA.on(draft.player(actor))}
    return {
        trap.id: (area, trap)
        for area in (here.id, *here.exits)
        for trap in draft.area(area).traps
        if trap.id <= newest.get(area, 0) or actor in trap.known_to
    }


def _disarmable(ask: Asking) -> Options:
    return {
        trap.id: msg(
            "{roll} ({name})", roll=engine.traps.trap_name(trap), name=ask.draft.area(area).name
        )
        for area, trap in _found_traps(ask.draft, ask.subject).values()
    }


def _forewarned(player: Player) -> tuple[Modifier, ...]:
    return (Modifier(TRAP_SENSE.name, SENSED),) if player.area in SENSED_AREA.about(player) else ()


_NEARBY = Blank(
    msg_in("kq", "Area"),
    chooser=lambda ask: engine.choices.exits(ask) | ask.places((ask.player.area,)),
)
_FOUND = Blank(
    msg_in("kq", "Trap"),
    chooser=_disarmable,
    lack=lambda player: msg("{name} has found no trap here.", name=player.name),
)
TRAP_SENSE = Skill(
    *_named(3, "trap_sense", "陷阱感知", msg_in("skill", "Trap Sense")),
    msg(
        "Learn whether a neighbouring area is trapped, and trigger its traps {rp} less easily; or "
        "disarm a trap that you have found. Uses each round: your Intellect less {fewer}.",
        rp=-SENSED,
        fewer=SENSES_UNDER_INTELLECT,
    ),
    Power(sp=0),
    held=Hooks(shifts_trigger=_forewarned),
    on_sheet=lambda _: {"": (USE, SenseTraps(ME, NEXT_DOOR))},
    commands=(
        SkillCommand(SenseTraps, _sense_traps, asks={"to": _NEARBY}),
        SkillCommand(
            Disarm,
            _disarm_trap,
            msg_in("kq", "Disarm a trap"),
            verb=Verb.DISARM,
            asks={"trap": _FOUND},
        ),
    ),
    uses_a_round=lambda build: build.level(Attribute.INTELLECT) - SENSES_UNDER_INTELLECT,
    voice={
        "{name} disarms a trap.": msg("You disarm a trap."),
        "{name} senses a trap in {area}.": msg("You sense a trap in {area}.", **SAME),
        "{name} senses no trap in {area}.": msg("You sense no trap in {area}.", **SAME),
    },
    clues=("{name} senses a trap in {area}.", "{name} senses no trap in {area}."),
)


_NEXT = "next"  # In place of an effect to cancel: whatever its holder uses next


class Dispel(Act, frozen=True):
    """驱散. `cancel` is "next", or the key of an armed effect or a talent."""

    target: int
    cancel: str = _NEXT


def _dispel(draft: Draft, command: Dispel) -> None:
    actor, target, key = command.actor, command.target, command.cancel
    engine.sight.require_seen(draft, actor, target)
    victim = draft.character(target)
    names = _cancellable(victim)
    if key != _NEXT and key not in names:
        raise RuleError(msg("{name} has no such effect that can be dispelled.", name=victim.name))
    if not engine.invoking.invoke(draft, actor, DISPEL.id):
        return
    if key == _NEXT:
        draft.put(target, engine.buffs.arm(victim, Buff(DISPEL.id, clock=Clock.NEVER, secret=True)))
        return
    draft.put(target, engine.buffs.disarm(victim, key))
    if draft.fight_of(target) or not victim.is_armed(key):
        _lock(draft, target, _armed_by(victim, key))
    text = msg("{effect} of {name} is dispelled.", effect=names[key], name=who(target))
    draft.tell(target, text)


def _cancellable(character: Character) -> dict[str, Text]:
    """Name, by key, the armed effects of active abilities and the talents, all below grade S."""
    found = {
        buff.key: skills.buff_name(buff)
        for buff in character.armed
        if not buff.secret
        and Rank.GEAR < skills.buff_rank(buff) < Rank.S
        and not ((skill := skills.buff_skill(buff)) and skill.passive)
    }
    talents = (each for each in character.talents if not each.skill and each.grade.rank < Rank.S)
    return found | {talent.key: verbatim(talent.name) for talent in talents}


def _lock(draft: Draft, player: int, key: str) -> None:
    """Bar an ability through its holder's next turn. Each turn that ends takes off one entry."""
    fight = draft.fight_of(player)
    turns = 2 if fight and player in fight.turn else 1
    others = tuple(each for each in draft.player(player).locked if each != key)
    draft.change(player, locked=others + (key,) * turns)


def _to_cancel(ask: Asking) -> Options:
    now = _cancellable(ask.target.character) if ask.target else {}
    return {_NEXT: msg("Whatever they use next")} | now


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
        _lock(draft, user, ability.key)
    name = draft.name(user)
    draft.tell(
        user, msg("{name} uses {skill}, but it is dispelled.", name=name, skill=ability.name)
    )
    return True


DISPEL = Skill(
    *_named(4, "dispel", "驱散", msg_in("skill", "Dispel")),
    msg(
        "Cancel a skill, or a talent below grade S, that someone in your area uses now or next. "
        "In a fight they cannot use it on their next turn either."
    ),
    Power(sp=6),
    armed=Hooks(cancels_ability=_cancel),
    on_sheet=lambda _: {"": (USE, Dispel(ME, FOE))},
    commands=(
        SkillCommand(
            Dispel, _dispel, asks={"cancel": Blank(msg("What to cancel"), chooser=_to_cancel)}
        ),
    ),
    voice={
        "{name} uses {skill}, but it is dispelled.": msg(
            "You use {skill}, but it is dispelled.", **SAME
        ),
        "{effect} of {name} is dispelled.": msg("Your {effect} is dispelled.", **SAME),
    },
)


def _ride_the_wind(draft: Draft, actor: int) -> bool:
    character = draft.character(actor)
    if character.wounded(FEET):
        return False
    draft.put(actor, engine.buffs.use_up(character, WIND.id))
    return True


WIND = Skill(
    *_named(4, "wind", "疾如风", msg_in("skill", "Swift as Wind")),
    GRANTED,
    Power(sp=0),
    armed=Hooks(at={Moment.CHANGES_ROW: _ride_the_wind}),
)
FOREST = Skill(*_named(4, "forest", "徐如林", msg_in("skill", "Quiet as Forest")), GRANTED)
FIRE = Skill(
    *_named(4, "fire", "侵掠如火", msg_in("skill", "Fierce as Fire")), GRANTED, Power(sp=0)
)
MOUNTAIN = Skill(
    *_named(4, "mountain", "不动如山", msg_in("skill", "Firm as Mountain")), GRANTED, Power(sp=0)
)
FOUR_BANNERS = Skill(
    *_named(4, "four_banners", "风林火山", msg_in("skill", "Four Banners")),
    msg(
        "You and your teammates here each gain four effects, once each: one more area in a move "
        "or a free change of rows, {encounter} on an encounter, {attack_percent}% more attack and "
        "{defence_percent}% more defence.",
        **FROM_POWER,
    ),
    arming(
        8,
        Buff("wind", (Effect(Stat.MOVE, 1),), (Trigger.MOVE,)),
        Buff("forest", (Effect(Stat.ENCOUNTER, 30),), (Trigger.ENCOUNTER,), stacks=True),
        Buff("fire", (Effect(Stat.ATTACK_PERCENT, 40),), (Trigger.ATTACK,)),
        Buff("mountain", (Effect(Stat.DEFENCE_PERCENT, 30),), (Trigger.DAMAGE,)),
    ),
    shared=True,
)
