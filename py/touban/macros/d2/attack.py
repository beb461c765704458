"""A Foundry script that rolls both sides of a plain attack and says what it deals."""

from touban.d2.fight.attack import damage
from touban.d2.settings import Settings
from touban.d2.stats import Check
from touban.macros.d2.script_pools import TARGET, pool_row
from touban.macros.scripts import script
from touban.text import Text, Translator, msg, msg_in
from touban.typed import write_number

_ATTACKER = msg_in("macro", "Attacker")
_POOLS: tuple[tuple[str, Text, Check | Text], ...] = (
    ("hit.attacker", _ATTACKER, Check.HIT),
    ("evasion.target", TARGET, Check.EVASION),
    ("damage.attacker", _ATTACKER, msg_in("macro", "Damage")),
    ("defence.target", TARGET, msg_in("macro", "Defence")),
    ("speed.attacker", _ATTACKER, Check.SPEED),
    ("speed.target", TARGET, Check.SPEED),
)


def foundry_script(settings: Settings, translate: Translator, private: bool = False) -> str:
    """Write the script, with the damage rules of these settings as its data."""
    words = {
        "title": msg_in("macro", "d2 attack"),
        "misses": msg("The attack misses."),
        "blocked": msg("The defence holds, and nothing gets through."),
        "chips": msg("The defence holds. Chip damage: {damage}", damage="{damage}"),
        "deals": msg(
            "The attack wins by {margin}. Damage: {damage}", margin="{margin}", damage="{damage}"
        ),
        "faster": msg(
            "The attacker is faster: ×{factor}", factor=write_number(settings.speed_bonus)
        ),
        "slower": msg("The attacker is slower: ×{factor}", factor=write_number(damage.SLOWED)),
    }
    data = {
        "pools": [pool_row(key, side, what, translate) for key, side, what in _POOLS],
        "chipRatio": damage.CHIP_RATIO.as_integer_ratio(),
        "fasterRatio": damage.FASTER_RATIO.as_integer_ratio(),
        "slowerRatio": damage.SLOWER_RATIO.as_integer_ratio(),
        "fasterFactor": settings.speed_bonus.as_integer_ratio(),
        "slowerFactor": damage.SLOWED.as_integer_ratio(),
        "chips": [
            damage.chip_damage(attack, damage.UNCHANGED)
            for attack in range(damage.FULL_CHIP_ATTACK + 1)
        ],
        "neverBelowChip": settings.never_below_chip,
        "words": {key: translate(text) for key, text in words.items()},
    }
    return script("foundry_attack", data, translate, private)
