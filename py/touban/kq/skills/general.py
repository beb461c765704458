"""The general tree (综合)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touban.errors import RuleError
from touban.kq.effects import Buff, Clock, Count, Effect, Power, Stat, Trigger
from touban.kq.game.commands.players import Act
from touban.kq.game.events import who
from touban.kq.skills import agility, engine, strength, vitality
from touban.kq.skills.memos import Moment
from touban.kq.skills.skill import (
    MATE,
    ME,
    SAME,
    Blank,
    Hooks,
    Skill,
    SkillCommand,
    SkillTrait,
    arming,
    heading,
)
from touban.text import msg, msg_in

if TYPE_CHECKING:
    from touban.kq.game.draft import Draft

_named = heading(None)


BOLT_EXTRA_AREAS = 2


def _bolt(draft: Draft, actor: int) -> bool:
    """Make the escape certain, and arm the run that may follow. That run ensures no escape."""
    character = draft.character(actor)
    if not any(b.key == BOLT.id and Trigger.FLEE in b.spent_by for b in character.armed):
        return False
    run = Buff(BOLT.id, (Effect(Stat.MOVE, BOLT_EXTRA_AREAS),), (Trigger.MOVE,), stacks=True)
    draft.put(actor, engine.buffs.arm(character, run))
    return True


BOLT = Skill(
    *_named(1, "bolt", "脱兔", msg_in("skill", "Bolt")),
    msg(
        "Your next escape is certain, and 1 action point then takes you up to {areas} areas "
        "further.",
        areas=BOLT_EXTRA_AREAS + 1,
    ),
    arming(3, Buff("bolt", spent_by=(Trigger.FLEE,), clock=Clock.NEVER)),
    armed=Hooks(at={Moment.FLEES: _bolt}),
)


TENACITY = Skill(
    *_named(1, "tenacity", "顽强", msg_in("skill", "Tenacity")),
    msg("Being hungry, badly hurt or dying does not hinder you."),
    held=Hooks(traits=(SkillTrait.UNHINDERED,)),
)


class Channel(Act, frozen=True):
    """魔力分流"""

    target: int
    sp: Count = 0
    ap: Count = 0


def _channel(draft: Draft, command: Channel) -> None:
    actor, target, sp, ap = command.actor, command.target, command.sp, command.ap
    engine.sight.require_seen(draft, actor, target)
    giver = draft.character(actor)
    if not (0 <= sp <= giver.sp and 0 <= ap <= giver.ap and sp + ap):
        raise RuleError(
            msg(
                "Give at least 1 point, from the {sp} SP and {ap} action points left.",
                sp=giver.sp,
                ap=giver.ap,
            )
        )
    if not engine.invoking.invoke(draft, actor, CHANNEL.id):
        return
    draft.put(actor, draft.character(actor), sp=giver.sp - sp, ap=giver.ap - ap)
    taker = engine.health.change_sp(draft.character(target), draft.settings, sp)
    draft.put(target, taker, ap=engine.character.clamp_count(taker.ap + ap))
    draft.tell(
        (actor, target),
        msg(
            "{name} gives {target} {sp} SP and {ap} action points.",
            name=who(actor),
            target=who(target),
            sp=sp,
            ap=ap,
        ),
    )


CHANNEL = Skill(
    *_named(1, "channel", "魔力分流", msg_in("skill", "Channel")),
    msg("Give any of your SP or action points to someone in your area."),
    Power(sp=0),
    on_sheet=lambda _: {
        "": (msg("Give 1 SP"), Channel(ME, MATE, sp=1)),
        "ap": (msg("Give 1 action point"), Channel(ME, MATE, ap=1)),
    },
    commands=(
        SkillCommand(
            Channel,
            _channel,
            asks={"sp": Blank(msg("SP")), "ap": Blank(msg_in("kq", "Action points"))},
        ),
    ),
    voice={
        "{name} gives {target} {sp} SP and {ap} action points.": msg(
            "You give {target} {sp} SP and {ap} action points.", **SAME
        )
    },
)


def _all_of(*skills: Skill) -> Power:
    return arming(7, *(buff for skill in skills for buff in skill.power.buffs), per_round=2)


LOVE = Skill(
    *_named(2, "love", "爱", msg_in("skill", "Love")),
    msg("Arms Hit and Run, Raid and Snipe together. Cannot be taken with Courage."),
    _all_of(agility.HIT_AND_RUN, agility.RAID, agility.SNIPE),
)


COURAGE = Skill(
    *_named(2, "courage", "勇气", msg_in("skill", "Courage")),
    msg("Arms Sure Hit, Hot Blood, Unyielding and Sure Dodge together. Cannot be taken with Love."),
    _all_of(strength.SURE_HIT, strength.HOT_BLOOD, vitality.UNYIELDING, agility.SURE_DODGE),
    rival=LOVE,
)


HOPE = Skill(
    *_named(2, "hope", "希望", msg_in("skill", "Hope")),
    msg(
        "The GM tells its one holder what it does. Cannot be taken with Demon King, and bars a "
        "change of character."
    ),
    gm_written=True,
    secret=True,
)


DEMON_KING = Skill(
    *_named(2, "demon_king", "魔王", msg_in("skill", "Demon King")),
    msg(
        "The GM tells its one holder what it does. Cannot be taken with Hope, bars a change of "
        "character, and is not for casual players."
    ),
    rival=HOPE,
    gm_written=True,
    secret=True,
)
