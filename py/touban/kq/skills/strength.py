"""The strength tree (力)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touban.errors import RuleError
from touban.kq.effects import Buff, Case, Effect, Power, Recipient, Situation, Stat, Trigger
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
    SkillId,
    SkillTrait,
)
from touban.text import msg, msg_in

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft


MELEE_EXPERT = Skill(
    Attribute.STRENGTH,
    1,
    SkillId("melee_expert"),
    "近战专家",
    msg_in("skill", "Melee Expert"),
    msg("Blunt weapons and blades have {attack} more attack.", attack=FROM_POWER),
    Power((Effect(Stat.ATTACK, 1, (Case.BLUNT, Case.BLADE)),)),
)


BORN_STRONG = Skill(
    Attribute.STRENGTH,
    1,
    SkillId("born_strong"),
    "天生神力",
    msg_in("skill", "Born Strong"),
    msg("Carry {carry} more, and hold a two-handed weapon in one hand.", carry=FROM_POWER),
    Power((Effect(Stat.CARRY, 10),)),
    held=Hooks(traits=(SkillTrait.STRONG_GRIP,)),
)


SHOCKWAVE = Skill(
    Attribute.STRENGTH,
    1,
    SkillId("shockwave"),
    "冲击震波",
    msg_in("skill", "Shockwave"),
    msg("A blunt hit is {stun} percentage points likelier to stun.", stun=FROM_POWER),
    Power((Effect(Stat.STUN, 20, (Case.BLUNT,)),)),
)


def _deflects_with(character: Character, situation: Situation) -> Item | None:
    return character.in_hand(MELEE_WEAPONS) if Case.RANGED in situation else None


DEFLECT = Skill(
    Attribute.STRENGTH,
    2,
    SkillId("deflect"),
    "剑切",
    msg_in("skill", "Deflect"),
    msg(
        "Holding a melee weapon, weaken the next ranged attack on you by "
        "{attack_percent}%, with a {negate}% chance to stop it. The weapon wears "
        "instead of your armour.",
        attack_percent=FROM_POWER,
        negate=FROM_POWER,
    ),
    Power(
        sp=2,
        buffs=(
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
    ),
    armed=Hooks(guards_with=_deflects_with),
    in_hand=InHand(MELEE_WEAPONS, msg("This needs a melee weapon in hand.")),
)


def _parries_with(character: Character, situation: Situation) -> Item | None:
    held = character.in_hand((ItemKind.SHIELD,)) or character.in_hand(MELEE_WEAPONS)
    return held if Case.MELEE in situation else None


PARRY = Skill(
    Attribute.STRENGTH,
    2,
    SkillId("parry"),
    "格挡",
    msg_in("skill", "Parry"),
    msg(
        "Holding a melee weapon or shield, meet the next melee attack with "
        "{defence_percent}% more defence and a {negate}% chance to stop it. What you "
        "hold wears instead of your armour.",
        defence_percent=FROM_POWER,
        negate=FROM_POWER,
    ),
    Power(
        sp=2,
        buffs=(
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
    ),
    armed=Hooks(guards_with=_parries_with),
    in_hand=InHand(
        (*MELEE_WEAPONS, ItemKind.SHIELD), msg("This needs a melee weapon or a shield in hand.")
    ),
)


SURE_HIT_BUFF = Buff("sure_hit", (Effect(Stat.HIT, 70),), (Trigger.ATTACK,))


SURE_HIT = Skill(
    Attribute.STRENGTH,
    2,
    SkillId("sure_hit"),
    "必中",
    msg_in("skill", "Sure Hit"),
    msg("Your next attack has +{hit} to hit. It can still graze or miss.", hit=FROM_POWER),
    Power(sp=2, buffs=(SURE_HIT_BUFF,)),
)


HOT_BLOOD_BUFF = Buff("hot_blood", (Effect(Stat.ATTACK_PERCENT, 50),), (Trigger.ATTACK,))


HOT_BLOOD = Skill(
    Attribute.STRENGTH,
    3,
    SkillId("hot_blood"),
    "热血",
    msg_in("skill", "Hot Blood"),
    msg("Your next attack is {attack_percent}% stronger.", attack_percent=FROM_POWER),
    Power(sp=3, buffs=(HOT_BLOOD_BUFF,)),
)


def _pay_with_hp(draft: Draft, actor: int, further: int) -> None:
    character = draft.character(actor)
    price = further * engine.health.max_hp(character, draft.settings) // 10
    if price >= character.hp:
        raise RuleError(msg("So many targets would kill {name}.", name=character.name))
    draft.put(actor, engine.health.lose_hp(character, price))


WILD_DANCE = Skill(
    Attribute.STRENGTH,
    3,
    SkillId("wild_dance"),
    "武舞乱舞",
    msg_in("skill", "Wild Dance"),
    msg(
        "Your next melee attack strikes several enemies in one row. Each after the first "
        "costs a tenth of your maximum HP."
    ),
    Power(sp=0, buffs=(Buff("wild_dance", spent_by=(Trigger.ATTACK,), when=(Case.MELEE,)),)),
    held=Hooks(traits=(SkillTrait.SWEEPS,)),
    armed=Hooks(pays_for_targets=_pay_with_hp),
    stated_cost=msg("costs HP"),
)


BLOOD_SLASH = Skill(
    Attribute.STRENGTH,
    3,
    SkillId("blood_slash"),
    "血剑斩",
    msg_in("skill", "Blood Slash"),
    msg("If your next attack hits, it wounds even an armoured part."),
    Power(sp=2, buffs=(Buff("blood_slash", spent_by=(Trigger.ATTACK,)),)),
    armed=Hooks(breaches_armour=lambda _initial: Breach(pierces=True)),
)


DUAL_MASTERY = Skill(
    Attribute.STRENGTH,
    4,
    SkillId("dual_mastery"),
    "双手掌握",
    msg_in("skill", "Dual Mastery"),
    msg(
        "Two weapons no longer halve your damage. The second adds its effects and half its "
        "attack, or all of it with Born Strong."
    ),
    held=Hooks(second_weapon=lambda character: 1 if character.has(BORN_STRONG.id) else 2),
)


DENT_FROM, CRACK_FROM, SHATTER_FROM = 100, 150, 195  # Initial RP
DENT, CRACK, SHATTER = Breach(4), Breach(8), Breach(DESTROYS, pierces=True)
BURSTS = ((SHATTER_FROM, SHATTER), (CRACK_FROM, CRACK), (DENT_FROM, DENT))


def _burst(initial: int) -> Breach:
    return next((breach for least, breach in BURSTS if initial >= least), Breach())


BURST_FANG = Skill(
    Attribute.STRENGTH,
    4,
    SkillId("burst_fang"),
    "爆裂连牙",
    msg_in("skill", "Burst Fang"),
    msg(
        "Your next attack is {attack_percent}% stronger. A hit takes {low_loss} "
        "durability from armour at initial RP {low}, {high_loss} at {high} and all at"
        " {whole}, and wounds where the armour falls short.",
        attack_percent=FROM_POWER,
        low_loss=DENT.loss,
        low=DENT_FROM,
        high_loss=CRACK.loss,
        high=CRACK_FROM,
        whole=SHATTER_FROM,
    ),
    Power(
        sp=7, buffs=(Buff("burst_fang", (Effect(Stat.ATTACK_PERCENT, 100),), (Trigger.ATTACK,)),)
    ),
    armed=Hooks(breaches_armour=_burst),
)
