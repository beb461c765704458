"""Effects that come from the rules themselves: base numbers, commands, wounds and hunger."""

from collections.abc import Iterator

from touban.kq.body import FEET, HANDS, BodyPart, Hunger
from touban.kq.character import Character
from touban.kq.effects import Case, Effect, Stat
from touban.kq.settings import Settings
from touban.kq.skills.skill import SkillTrait
from touban.kq.words import CASES, HUNGERS
from touban.text import Text, msg, msg_in

BASE = {
    Stat.MAX_HP: 10,
    Stat.MAX_SP: 8,
    Stat.AP: 8,
    Stat.CP: 6,
    Stat.CARRY: 10,
    Stat.SATIETY_CAP: 10,
    Stat.APPETITE: 3,
    Stat.ATTACK: 1,
    Stat.ATTACK_PERCENT: 100,
    Stat.DEFENCE_PERCENT: 100,
    Stat.DAMAGE_PERCENT: 100,
    Stat.HEALING_PERCENT: 100,
}
BY_CASE = (
    Effect(Stat.STUN, 10, (Case.BLUNT,)),
    Effect(Stat.HIT, 30, (Case.THROWN,)),
    Effect(Stat.INITIAL, 70, (Case.SURPRISE,)),
    Effect(Stat.ATTACK_PERCENT, -70, (Case.ASSIST,)),
    Effect(Stat.EVADE, 20, (Case.DODGE,)),
    Effect(Stat.DEFENCE, 1, (Case.DEFEND,)),
    Effect(Stat.EVADE, 40, (Case.COVER_DODGE,)),
    Effect(Stat.DEFENCE, 2, (Case.COVER_DEFEND,)),
)
_ALWAYS = (
    *((msg_in("kq", "Base"), Effect(stat, amount)) for stat, amount in BASE.items()),
    *((CASES[effect.when[0]], effect) for effect in BY_CASE),
)
COVER_DODGE_FAILED_PERCENT = 30  # Added to an attack that hits the coverer all the same
HEAD_WOUND = {Stat.HIT: -40, Stat.SEARCH: -40}
BODY_WOUND = {Stat.DEFENCE: -3}
HAND_WOUND = {Stat.ATTACK_PERCENT: -20, Stat.CARRY: -5}
FOOT_WOUND = {Stat.EVADE: -20, Stat.TRAP_EVADE: -20}
# A second wounded hand or foot does not repeat these.
_WOUNDS: tuple[tuple[tuple[BodyPart, ...], Text, dict[Stat, int]], ...] = (
    ((BodyPart.HEAD,), msg("Head wound"), HEAD_WOUND),
    ((BodyPart.BODY,), msg("Body wound"), BODY_WOUND),
    (HANDS, msg("Hand wound"), HAND_WOUND),
    (FEET, msg("Foot wound"), FOOT_WOUND),
)
HUNGER = {
    Hunger.WEAK: {Stat.AP: -4, Stat.HIT: -30, Stat.EVADE: -30, Stat.ATTACK_PERCENT: -50},
    Hunger.HUNGRY: {Stat.AP: -2, Stat.HIT: -20, Stat.EVADE: -20, Stat.ATTACK_PERCENT: -30},
    Hunger.SLUGGISH: {Stat.AP: -2, Stat.HIT: -20, Stat.EVADE: -20},
}


def rules(character: Character, settings: Settings) -> Iterator[tuple[Text, Effect]]:
    """List the effects that the rules themselves put on a character, each with its name."""
    yield from _ALWAYS
    yield msg("Natural recovery"), Effect(Stat.HP_REGEN, settings.hp_recovery)
    yield msg("Natural recovery"), Effect(Stat.SP_REGEN, settings.sp_recovery)
    for parts, name, amounts in _WOUNDS:
        if character.wounded(parts):
            yield from ((name, Effect(stat, amount)) for stat, amount in amounts.items())
    if not (character.hunger is Hunger.HUNGRY and character.can(SkillTrait.UNHINDERED)):
        for stat, amount in HUNGER.get(character.hunger, {}).items():
            yield HUNGERS[character.hunger], Effect(stat, amount)
