"""The tag that follows a roll's label, such as `‹hit.c3 24d2+5 ↑1›`.

It tells the table what was thrown, and tells the chat reader which roll a total answers.
A key is written in the card's language, and is read in any.
"""

import re
from functools import cache, lru_cache
from zlib import crc32

from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.text import LANGUAGES, Translator, msg_in, translator

# Gaps are allowed where a reusable macro prints a number as an inline roll of its own.
TAG = re.compile(
    r"‹(?P<key>[^\s‹›]{1,80})\s{1,9}(?P<count>\d{1,6})\s{0,9}[dD](?P<sides>\d{1,6})"
    r"(?P<bonus>[+-]\d{1,9})?(?:\s{0,9}(?P<arrow>[↑↓])\s{0,9}(?P<layers>-?\d))?\s{0,9}›"
)

# Saved macros hold these words, so no translation of them may change.
_WORDS = {
    "roll": msg_in("tag", "roll"),
    "hit": msg_in("tag", "hit"),
    "damage": msg_in("tag", "damage"),
    "evasion": msg_in("tag", "evasion"),
    "defence": msg_in("tag", "defence"),
    "speed": msg_in("tag", "speed"),
    "contest": msg_in("tag", "contest"),
    "initiative": msg_in("tag", "initiative"),
    "move": msg_in("tag", "move"),
    "bleeding": msg_in("tag", "bleeding"),
    "burning": msg_in("tag", "burning"),
    "blind": msg_in("tag", "blind"),
    "deaf": msg_in("tag", "deaf"),
    "death": msg_in("tag", "death"),
    "fall": msg_in("tag", "fall"),
    "balance": msg_in("tag", "balance"),
    "heal": msg_in("tag", "heal"),
    "restore": msg_in("tag", "restore"),
    "tie": msg_in("tag", "tie"),
    "counter": msg_in("tag", "counter"),
    "attacker": msg_in("tag", "attacker"),
    "target": msg_in("tag", "target"),
    "attack": msg_in("tag", "attack"),
    "search": msg_in("tag", "search"),
    "encounter": msg_in("tag", "encounter"),
    "trap": msg_in("tag", "trap"),
    "evade": msg_in("tag", "evade"),
    "pursue": msg_in("tag", "pursue"),
    "flee": msg_in("tag", "flee"),
    "rob": msg_in("tag", "rob"),
    "order": msg_in("tag", "order"),
}
_PART = re.compile(r"[^\d.]+")
_SHORT = {
    f"{force}_{kind}": kind for force in ("physical", "magic") for kind in ("damage", "defence")
} | {"trap_evade": "evade"}


@cache
def tag_words(translate: Translator) -> dict[str, str]:
    """Give the word for each part of a key that is not written as it is."""
    words = {part: translate(_WORDS[_SHORT.get(part, part)]) for part in (*_WORDS, *_SHORT)}
    return {part: word for part, word in words.items() if word != part}


def written_key(key: str, translate: Translator) -> str:
    """Word a key for a tag: `magic_damage.c1` is `damage.c1`, or in Chinese `傷害.c1`."""
    words = tag_words(translate)
    return _PART.sub(lambda part: words.get(part[0], part[0]), key)


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """Bring a roll's key, or a tag's in any language, to the form in which they are compared."""
    parts = _SHORT if key.isascii() else _parts_by_word()
    return _PART.sub(lambda word: parts.get(word[0], word[0]), key)


@cache
def _parts_by_word() -> dict[str, str]:
    return {translator(each)(word): part for each in LANGUAGES for part, word in _WORDS.items()}


def tag(roll: Roll, translate: Translator, *, masked: bool = False) -> str:
    """Write a roll's tag. A masked one hides what the roll is for, behind a code."""
    key = written_key(roll.key, translate)
    if masked:
        key = mask(roll.key if "." in roll.key else kind_of(roll.key), roll)
    advantage = roll.dice.advantage
    layers = f" {'↑' if advantage > 0 else '↓'}{abs(advantage)}" if advantage else ""
    return f"‹{key} {roll.dice}{layers}›"


@lru_cache(maxsize=4096)
def kind_of(key: str) -> str:
    """Reduce a key to what a sheet, a script and a table all call the roll.

    A sheet's `magic_defence` and a script's `defence.target` are both of the kind `defence`.
    """
    return key.partition(".")[0].rpartition("_")[2]


def mask(key: str, roll: Roll) -> str:
    """Make the code that stands for a key.

    It differs from roller to roller, so a player's own sheet does not teach them another's codes.
    """
    return f"x{crc32(f'{key} {roll.roller}'.encode(errors='replace')):08x}"


def tagged_dice(found: re.Match[str]) -> Dice:
    """Read the dice from a match of `TAG`."""
    layers = int(found["layers"] or 0)
    return Dice(
        count=int(found["count"]),
        sides=int(found["sides"]),
        bonus=int(found["bonus"] or 0),
        advantage=-layers if found["arrow"] == "↓" else layers,
    )
