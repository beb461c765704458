"""All 62 skills, by id and by the names that people type."""

import re
from functools import cache

from touban.errors import FieldError
from touban.kq.effects import Buff, Rank
from touban.kq.skills import agility, general, intellect, luck, strength, vitality
from touban.kq.skills.skill import Skill
from touban.text import Text, msg, msg_in, translator, verbatim
from touban.typed import excerpt, fold

SKILLS: dict[str, Skill] = {
    skill.id: skill
    for tree in (strength, agility, intellect, vitality, luck, general)
    for skill in tree.SKILLS
}
GM_WRITTEN = ("divine_favour", "hope", "demon_king")

# Buffs that are one of several from a skill: the skill, and their own name.
_PARTS = {
    "wind": ("four_banners", msg_in("skill", "Swift as Wind")),  # 疾如风
    "forest": ("four_banners", msg_in("skill", "Quiet as Forest")),  # 徐如林
    "fire": ("four_banners", msg_in("skill", "Fierce as Fire")),  # 侵掠如火
    "mountain": ("four_banners", msg_in("skill", "Firm as Mountain")),  # 不动如山
    "instant_kill_evasion": ("instant_kill", msg_in("skill", "Instant Kill (evasion)")),
}
_NOT_LETTERS = re.compile(r"[\W_]+")


def buff_name(buff: Buff) -> Text:
    if buff.key in _PARTS:
        return _PARTS[buff.key][1]
    return SKILLS[buff.key].name if buff.key in SKILLS else verbatim(buff.name or buff.key)


def buff_skill(buff: Buff) -> Skill | None:
    return SKILLS.get(_PARTS[buff.key][0] if buff.key in _PARTS else buff.key)


def buff_rank(buff: Buff) -> Rank:
    skill = buff_skill(buff)
    return skill.rank if skill else buff.rank


def read_skills(text: str, field: Text) -> tuple[str, ...]:
    """Skill ids from names in any of the three languages, with any separator or none."""
    words = _NOT_LETTERS.split(fold(text))
    letters = "".join(words)
    ids, pattern = _spellings()
    found, position = [], 0
    while position < len(letters):
        match = pattern.match(letters, position)
        if not match:
            unknown = excerpt(_word_at(words, position))
            raise FieldError(field, msg("there is no skill called “{name}”", name=unknown))
        found.append(ids[match[0]])
        position = match.end()
    return tuple(dict.fromkeys(found))


def _word_at(words: list[str], position: int) -> str:
    for word in words:
        position -= len(word)
        if position < 0:
            break
    return word


@cache
def _spellings() -> tuple[dict[str, str], re.Pattern[str]]:
    traditional = translator("zh-Hant")
    ids = {
        _NOT_LETTERS.sub("", fold(spelling)): skill.id
        for skill in SKILLS.values()
        for spelling in (skill.id, str(skill.name), skill.term, traditional(skill.name))
    }
    return ids, re.compile("|".join(sorted(ids, key=len, reverse=True)))
