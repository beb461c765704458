"""The vitality tree (体)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from touban.kq.effects import HUNDREDTHS, Buff, Case, Clock, Effect, Power, Stat, Trigger
from touban.kq.items import Item, ItemKind
from touban.kq.settings import Attribute, Settings
from touban.kq.skills import engine
from touban.kq.skills.memos import Moment
from touban.kq.skills.skill import FROM_POWER, SAME, Hooks, Skill, arming, heading, lasting
from touban.kq.words import PARTS
from touban.text import Text, msg, msg_in

if TYPE_CHECKING:
    from touban.kq.character import Character
    from touban.kq.game.draft import Draft

_named = heading(Attribute.VITALITY)


HP_RECOVERY = Skill(
    *_named(1, "hp_recovery", "HP回复", msg_in("skill", "HP Recovery")),
    msg("Regain {hp_regen} HP as each round starts.", **FROM_POWER),
    lasting(Effect(Stat.HP_REGEN, 3)),
)


GUARD_STANCE = Skill(
    *_named(1, "guard_stance", "防御姿势", msg_in("skill", "Guard Stance")),
    msg("Defending, for yourself or as cover, gives {defence} more defence.", **FROM_POWER),
    lasting(Effect(Stat.DEFENCE, 1, (Case.DEFEND, Case.COVER_DEFEND))),
)


POISONED_MEAL_PERCENT = 50


def _stomach_poison(character: Character, meal: Item) -> Character | None:
    if meal.kind is not ItemKind.FOOD:
        return None
    satiety = engine.character.clamp_hundredths(
        character.satiety + meal.satiety * POISONED_MEAL_PERCENT // 100
    )
    return replace(character, satiety=satiety)


GLUTTON = Skill(
    *_named(1, "glutton", "吃货", msg_in("skill", "Glutton")),
    msg(
        "You hold {satiety_cap} more satiety and lose {appetite} more a round. Poisoned food "
        "still poisons you, but feeds you {percent}% and costs no HP.",
        percent=POISONED_MEAL_PERCENT,
        **FROM_POWER,
    ),
    lasting(Effect(Stat.SATIETY_CAP, 10), Effect(Stat.APPETITE, 1)),
    held=Hooks(on_poisoned_meal=_stomach_poison),
)


IRON_SKIN_HP = 2 * HUNDREDTHS


def _close_wounds(character: Character, settings: Settings) -> tuple[Character, list[Text]]:
    parts = tuple(PARTS[part] for part in character.wounds)
    if not parts:
        return character, []
    whole = engine.health.heal(replace(character, wounds=()), settings, len(parts) * IRON_SKIN_HP)
    return whole, [msg("These wounds close: {parts}.", parts=parts)]


IRON_SKIN = Skill(
    *_named(2, "iron_skin", "钢铁皮肤", msg_in("skill", "Iron Skin")),
    msg(
        "As each round starts all your wounds close, and each gives back {hp} HP.",
        hp=IRON_SKIN_HP // HUNDREDTHS,
    ),
    held=Hooks(at_dawn=_close_wounds),
    voice={
        "These wounds close: {parts}.": msg("You are no longer wounded in the {parts}.", **SAME)
    },
)


SECOND_WIND = Skill(
    *_named(2, "second_wind", "再动", msg_in("skill", "Second Wind")),
    msg("Gain {gain_ap} action points.", **FROM_POWER),
    Power(sp=3, per_round=1, gain_ap=5),
)


UNYIELDING = Skill(
    *_named(2, "unyielding", "不屈", msg_in("skill", "Unyielding")),
    msg("Meet the next attack with {defence_percent}% more defence.", **FROM_POWER),
    arming(2, Buff("unyielding", (Effect(Stat.DEFENCE_PERCENT, 40),), (Trigger.DAMAGE,))),
)


def _undo_last_blow(character: Character, settings: Settings) -> Character:
    return replace(engine.health.heal(character, settings, character.last_damage), last_damage=0)


def _unhurt(character: Character) -> Text | None:
    return None if character.last_damage else msg("There is no new damage to heal.")


REGENERATE = Skill(
    *_named(3, "regenerate", "超速再生", msg_in("skill", "Regenerate")),
    msg("Regain the HP that the last blow took from you."),
    Power(sp=5, per_round=2),
    refuses=_unhurt,
    on_use=_undo_last_blow,
)


EFFICIENT_CARE = Skill(
    *_named(3, "efficient_care", "高效医疗", msg_in("skill", "Efficient Care")),
    msg("Medicine and skills heal you {healing_percent}% more.", **FROM_POWER),
    lasting(Effect(Stat.HEALING_PERCENT, 100)),
)


IRON_WALL = Skill(
    *_named(3, "iron_wall", "铁壁", msg_in("skill", "Iron Wall")),
    msg("You have {defence_percent}% more defence against every attack this round.", **FROM_POWER),
    arming(5, Buff("iron_wall", (Effect(Stat.DEFENCE_PERCENT, 40),))),
)


# Per cent of maximum HP: without Efficient Care, and with it
GUTS_HP, SPIRIT_HP = (150, 200), (50, 100)


def _at_percent(character: Character, settings: Settings, percents: tuple[int, int]) -> Character:
    hp = (
        engine.health.max_hp(character, settings)
        * percents[character.has(EFFICIENT_CARE.id)]
        // 100
    )
    return replace(character, hp=engine.character.clamp_hundredths(hp))


def _used_last_round(character: Character) -> Text | None:
    if character.used(GUTS.id).last_round:
        return msg("This cannot be used in two rounds running.")
    return None


GUTS = Skill(
    *_named(4, "guts", "根性", msg_in("skill", "Guts")),
    msg(
        "Your HP becomes {percent}% of its maximum, or {cared}% with Efficient Care, and the "
        "excess goes at the end of the round. Never in two rounds running.",
        percent=GUTS_HP[0],
        cared=GUTS_HP[1],
    ),
    Power(sp=6, per_round=1),
    refuses=_used_last_round,
    on_use=lambda character, settings: _at_percent(character, settings, GUTS_HP),
)


def _rise(character: Character, settings: Settings) -> Character:
    if character.used(FIGHTING_SPIRIT.id).this_game:
        return character
    risen = _at_percent(
        engine.abilities.count_use(character, FIGHTING_SPIRIT.id), settings, SPIRIT_HP
    )
    return engine.abilities.grant(risen, settings, FIGHTING_SPIRIT.power)


def _claim_initiative(draft: Draft, holder: int) -> None:
    draft.going_first.append(holder)
    name, hp = draft.name(holder), engine.upkeep.shown(draft.character(holder).hp)
    draft.tell(holder, msg("Fighting Spirit brings {name} back at {hp} HP.", name=name, hp=hp))


FIGHTING_SPIRIT = Skill(
    *_named(4, "fighting_spirit", "斗志", msg_in("skill", "Fighting Spirit")),
    msg(
        "A killing blow leaves you at {percent}% of your HP, or {cared}% with Efficient Care, with "
        "{gain_ap} more action points and the next turn. Through the next round you have "
        "+{attack} attack, +{hit} to hit and {attack_percent}% more attack.",
        percent=SPIRIT_HP[0],
        cared=SPIRIT_HP[1],
        **FROM_POWER,
    ),
    Power(
        buffs=(
            Buff(
                "fighting_spirit",
                (Effect(Stat.ATTACK, 3), Effect(Stat.HIT, 30), Effect(Stat.ATTACK_PERCENT, 30)),
                clock=Clock.NEXT_ROUND,
            ),
        ),
        per_game=1,
        gain_ap=5,
    ),
    held=Hooks(at_zero_hp=_rise, at={Moment.SURVIVES: _claim_initiative}),
)
