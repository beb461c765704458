"""The skills of intellect and the general tree that take a target or a choice."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq import health
from touban.kq.abilities import abilities
from touban.kq.buffs import arm, disarm
from touban.kq.character import Character, clamp_count
from touban.kq.effects import HUNDREDTHS, Buff, Clock, Rank
from touban.kq.game.combat.turn_order import change_fighter
from touban.kq.game.commands.players import Analyse, Channel, CheckPoison, Dispel, Heal
from touban.kq.game.draft import Draft
from touban.kq.game.invoking import invoke, lock, secret_abilities
from touban.kq.game.knowledge.sight import require_seen
from touban.kq.game.world.inventory import within_reach
from touban.kq.game.world.surroundings import find_thing
from touban.kq.gear import replace_item
from touban.kq.items import CONSUMABLES, Item
from touban.kq.modifiers import talent_rank
from touban.kq.skills import SKILLS, buff_name, buff_rank, buff_skill
from touban.kq.words import PARTS
from touban.text import Text, msg, verbatim

HEALED_HP = 4 * HUNDREDTHS
PORTIONS = 5
NEXT = "next"


def heal(draft: Draft, command: Heal) -> None:
    actor, target, part = command.actor, command.target, command.part
    require_seen(draft, actor, target, or_self=True)
    if part and part not in draft.character(target).wounds:
        raise RuleError(msg("{name} has no such wound.", name=draft.name(target)))
    if (fight := draft.fight_of(actor)) and fight.begun:
        if fight.fighter(actor).healed:
            raise RuleError(msg("In a fight, Heal can be used once a turn."))
        change_fighter(draft, fight.id, actor, healed=True)
    if not invoke(draft, actor, "heal"):
        return
    patient = draft.character(target)
    if part:
        draft.put(target, health.cure(patient, part))
    else:
        draft.put(target, health.heal(patient, draft.settings, HEALED_HP))
    draft.show(
        lambda view: msg(
            "{name} heals {target}: {what}.",
            name=view.who(actor),
            target=view.who(target),
            what=PARTS[part] if part else "HP",
        ),
        (actor, target),
    )


def check_poison(draft: Draft, command: CheckPoison) -> None:
    actor = command.actor
    carried = [draft.character(actor).item(each) for each in dict.fromkeys(command.items)]
    items = carried + _laid_out(draft, command)
    portions = sum(item.count if item.kind in CONSUMABLES else PORTIONS for item in items)
    if not items or (len(items) > 1 and portions > PORTIONS):
        raise RuleError(msg("One test covers one item, or up to five portions."))
    if not invoke(draft, actor, "test_poison"):
        return
    for item in carried:
        tested = replace(item, poison_known=item.poisoned)
        draft.put(actor, replace_item(draft.character(actor), tested))
    for item in items:
        if item.poisoned:
            draft.tell(actor, msg("{item} holds poison.", item=item.name))
        else:
            draft.tell(actor, msg("{item} holds no poison.", item=item.name))


def analyse(draft: Draft, command: Analyse) -> None:
    actor, target = command.actor, command.target
    require_seen(draft, actor, target)
    if not invoke(draft, actor, "analyse"):
        return
    studied = draft.character(target)
    if command.learn == "items":
        found = [verbatim(item.name) for item in studied.items]
    else:
        found = _passives(studied)
        draft.change(actor, watching=target)
    draft.show(
        lambda view: msg("Analysis of {name}, {n} found:", name=view.who(target), n=len(found)),
        (actor,),
    )
    for line in found:
        draft.tell(actor, line)


def dispellable(character: Character) -> dict[str, Text]:
    """The active skills that are armed, and the talents that 驱散 outranks."""
    found = {
        buff.key: buff_name(buff)
        for buff in character.armed
        if not buff.secret and Rank.GEAR < buff_rank(buff) < Rank.S and not _is_passive(buff)
    }
    talents = (each for each in character.talents if not each.skill and talent_rank(each) < Rank.S)
    return found | {talent.key: verbatim(talent.name) for talent in talents}


def dispel(draft: Draft, command: Dispel) -> None:
    actor, target, key = command.actor, command.target, command.cancel
    require_seen(draft, actor, target)
    victim = draft.character(target)
    names = dispellable(victim)
    if key != NEXT and key not in names:
        raise RuleError(msg("{name} has no such effect that can be dispelled.", name=victim.name))
    if not invoke(draft, actor, "dispel"):
        return
    if key == NEXT:
        draft.put(target, arm(victim, Buff("dispel", clock=Clock.NEVER, secret=True)))
        return
    draft.put(target, disarm(victim, key))
    if draft.fight_of(target) or not victim.is_armed(key):
        lock(draft, target, _armed_by(victim, key))
    text = msg("{effect} of {name} is dispelled.", effect=names[key], name=draft.name(target))
    draft.tell(target, text)


def _armed_by(character: Character, key: str) -> str:
    """The skill behind an effect. 爱 and 勇气 arm those of other skills: the latest use counts."""
    for use in reversed(character.uses):
        if use.key in SKILLS and any(buff.key == key for buff in SKILLS[use.key].power.buffs):
            return use.key
    skill = next((buff_skill(buff) for buff in character.armed if buff.key == key), None)
    return skill.id if skill else key


def channel(draft: Draft, command: Channel) -> None:
    actor, target, sp, ap = command.actor, command.target, command.sp, command.ap
    require_seen(draft, actor, target)
    giver = draft.character(actor)
    if not (0 <= sp <= giver.sp and 0 <= ap <= giver.ap and sp + ap):
        raise RuleError(
            msg(
                "Give at least 1 point, from the {sp} SP and {ap} action points left.",
                sp=giver.sp,
                ap=giver.ap,
            )
        )
    if not invoke(draft, actor, "channel"):
        return
    draft.put(actor, draft.character(actor), sp=giver.sp - sp, ap=giver.ap - ap)
    taker = health.change_sp(draft.character(target), draft.settings, sp)
    draft.put(target, taker, ap=clamp_count(taker.ap + ap))
    draft.show(
        lambda view: msg(
            "{name} gives {target} {sp} SP and {ap} action points.",
            name=view.who(actor),
            target=view.who(target),
            sp=sp,
            ap=ap,
        ),
        (actor, target),
    )


def _laid_out(draft: Draft, command: CheckPoison) -> list[Item]:
    """What is tested without being carried."""
    actor, area = command.actor, draft.player(command.actor).area
    things = [find_thing(draft, area, each) for each in dict.fromkeys(command.things)]
    if not all(within_reach(thing, actor) for thing in things):
        raise RuleError(msg("That has to be found by a search."))
    if command.their_items:
        require_seen(draft, actor, command.target)
    shown = (draft.character(command.target).item(e) for e in dict.fromkeys(command.their_items))
    return [*(thing.item for thing in things), *shown]


def _is_passive(buff: Buff) -> bool:
    skill = buff_skill(buff)
    return skill is not None and skill.power.sp is None


def _passives(character: Character) -> list[Text]:
    """希望 and 魔王 stay secret even from this."""
    secret = secret_abilities(character)
    return [
        msg("{name}: {text}", name=ability.name, text=ability.description)
        for ability in abilities(character).values()
        if ability.power.sp is None and ability.key not in secret
    ]
