"""The strength tree (力)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touban.errors import RuleError
from touban.kq.effects import Buff, Case, Effect, Recipient, Situation, Stat, Trigger
from touban.kq.items import MELEE_WEAPONS, Item, ItemKind
from touban.kq.settings import Attribute
from touban.kq.skills import engine
from touban.kq.skills.skill import (
    DESTROYS,
    FROM_POWER,
    Breach,
    Hooks,
    InHand,
    Skill,
    SkillTrait,
    arming,
    heading,
    lasting,
)
from touban.text import msg, msg_in

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft

_named = heading(Attribute.STRENGTH)


MELEE_EXPERT = Skill(
    *_named(1, "melee_expert", "近战专家", msg_in("skill", "Melee Expert")),
    msg("Blunt weapons and blades have {attack} more attack.", **FROM_POWER),
    lasting(Effect(Stat.ATTACK, 1, (Case.BLUNT, Case.BLADE))),
)


BORN_STRONG = Skill(
    *_named(1, "born_strong", "天生神力", msg_in("skill", "Born Strong")),
    msg("Carry {carry} more, and hold a two-handed weapon in one hand.", **FROM_POWER),
    lasting(Effect(Stat.CARRY, 10)),
    held=Hooks(traits=(SkillTrait.STRONG_GRIP,)),
)


SHOCKWAVE = Skill(
    *_named(1, "shockwave", "冲击震波", msg_in("skill", "Shockwave")),
    msg("A blunt hit is {stun} percentage points likelier to stun.", **FROM_POWER),
    lasting(Effect(Stat.STUN, 20, (Case.BLUNT,))),
)


def _deflects_with(character: Character, situation: Situation) -> Item | None:
    return character.in_hand(MELEE_WEAPONS) if Case.RANGED in situation else None


DEFLECT = Skill(
    *_named(2, "deflect", "剑切", msg_in("skill", "Deflect")),
    msg(
        "Holding a melee weapon, weaken the next ranged attack on you by {attack_percent}%, with "
        "a {negate}% chance to stop it. The weapon wears instead of your armour.",
        **FROM_POWER,
    ),
    arming(
        2,
        Buff(
            "deflect",
            (
                Effect(Stat.ATTACK_PERCENT, -40, (Case.RANGED,), reach=Recipient.ATTACKER),
                Effect(Stat.NEGATE, 10, (Case.RANGED,)),
            ),
            (Trigger.CONTACT,),
            when=(Case.RANGED,),
        ),
    ),
    armed=Hooks(guards_with=_deflects_with),
    in_hand=InHand(MELEE_WEAPONS, msg("This needs a melee weapon in hand.")),
)


def _parries_with(character: Character, situation: Situation) -> Item | None:
    held = character.in_hand((ItemKind.SHIELD,)) or character.in_hand(MELEE_WEAPONS)
    return held if Case.MELEE in situation else None


PARRY = Skill(
    *_named(2, "parry", "格挡", msg_in("skill", "Parry")),
    msg(
        "Holding a melee weapon or shield, meet the next melee attack with {defence_percent}% "
        "more defence and a {negate}% chance to stop it. What you hold wears instead of your "
        "armour.",
        **FROM_POWER,
    ),
    arming(
        2,
        Buff(
            "parry",
            (
                Effect(Stat.DEFENCE_PERCENT, 60, (Case.MELEE,)),
                Effect(Stat.NEGATE, 10, (Case.MELEE,)),
            ),
            (Trigger.CONTACT,),
            when=(Case.MELEE,),
        ),
    ),
    armed=Hooks(guards_with=_parries_with),
    in_hand=InHand(
        (*MELEE_WEAPONS, ItemKind.SHIELD), msg("This needs a melee weapon or a shield in hand.")
    ),
)


SURE_HIT = Skill(
    *_named(2, "sure_hit", "必中", msg_in("skill", "Sure Hit")),
    msg("Your next attack has +{hit} to hit. It can still graze or miss.", **FROM_POWER),
    arming(2, Buff("sure_hit", (Effect(Stat.HIT, 70),), (Trigger.ATTACK,))),
)


HOT_BLOOD = Skill(
    *_named(3, "hot_blood", "热血", msg_in("skill", "Hot Blood")),
    msg("Your next attack is {attack_percent}% stronger.", **FROM_POWER),
    arming(3, Buff("hot_blood", (Effect(Stat.ATTACK_PERCENT, 50),), (Trigger.ATTACK,))),
)


DANCE_HP_PERCENT = 10


def _pay_with_hp(draft: Draft, actor: int, further: int) -> None:
    character = draft.character(actor)
    price = further * engine.health.max_hp(character, draft.settings) * DANCE_HP_PERCENT // 100
    if price >= character.hp:
        raise RuleError(msg("So many targets would kill {name}.", name=character.name))
    draft.put(actor, engine.health.lose_hp(character, price))


WILD_DANCE = Skill(
    *_named(3, "wild_dance", "武舞乱舞", msg_in("skill", "Wild Dance")),
    msg(
        "Your next melee attack strikes several enemies in one row. Each after the first costs "
        "{percent}% of your maximum HP.",
        percent=DANCE_HP_PERCENT,
    ),
    arming(0, Buff("wild_dance", spent_by=(Trigger.ATTACK,), when=(Case.MELEE,))),
    held=Hooks(traits=(SkillTrait.SWEEPS,)),
    armed=Hooks(pays_for_targets=_pay_with_hp),
    stated_cost=msg("costs HP"),
)


BLOOD_SLASH = Skill(
    *_named(3, "blood_slash", "血剑斩", msg_in("skill", "Blood Slash")),
    msg("If your next attack hits, it wounds even an armoured part."),
    arming(2, Buff("blood_slash", spent_by=(Trigger.ATTACK,))),
    armed=Hooks(breaches=(Breach(pierces=True),)),
)


OFF_HAND_DIVISOR = 2

DUAL_MASTERY = Skill(
    *_named(4, "dual_mastery", "双手掌握", msg_in("skill", "Dual Mastery")),
    msg(
        "Two weapons no longer halve your damage. The second adds its effects and {percent}% of "
        "its attack, or all of it with Born Strong.",
        percent=100 // OFF_HAND_DIVISOR,
    ),
    held=Hooks(
        second_weapon=lambda character: 1 if character.has(BORN_STRONG.id) else OFF_HAND_DIVISOR
    ),
)


DENT, CRACK = Breach(4, least=100), Breach(8, least=150)
SHATTER = Breach(DESTROYS, pierces=True, least=195)


BURST_FANG = Skill(
    *_named(4, "burst_fang", "爆裂连牙", msg_in("skill", "Burst Fang")),
    msg(
        "Your next attack is {attack_percent}% stronger. A hit takes {low_loss} durability from "
        "armour at initial RP {low}, {high_loss} at {high} and all at {whole}, and wounds where "
        "the armour falls short.",
        low_loss=DENT.loss,
        low=DENT.least,
        high_loss=CRACK.loss,
        high=CRACK.least,
        whole=SHATTER.least,
        **FROM_POWER,
    ),
    arming(7, Buff("burst_fang", (Effect(Stat.ATTACK_PERCENT, 100),), (Trigger.ATTACK,))),
    armed=Hooks(breaches=(SHATTER, CRACK, DENT)),
)
