"""All 62 skills, by id and by the names that people type."""

import re
from functools import cache, lru_cache

from touban.errors import FieldError
from touban.kq.effects import Buff, Rank
from touban.kq.settings import MAX_PLAYERS
from touban.kq.skills import agility, general, intellect, luck, strength, vitality
from touban.kq.skills.memos import MemoKind
from touban.kq.skills.skill import GRANTED, Hooks, Skill, SkillId, SkillTrait
from touban.text import Text, msg, translator, verbatim
from touban.typed import excerpt, fold

_WRITTEN = [
    each
    for tree in (strength, agility, intellect, vitality, luck, general)
    for each in vars(tree).values()
]
# Every row of a tree's module, in the order written. A buff's key is the id of one of these.
_ROWS: dict[str, Skill] = {row.id: row for row in _WRITTEN if isinstance(row, Skill)}
MEMO_KINDS = {kind.key: kind for kind in _WRITTEN if isinstance(kind, MemoKind)}
SKILLS = {key: skill for key, skill in _ROWS.items() if skill.summary is not GRANTED}
SKILL_COMMANDS = {
    each.command: (skill, each) for skill in SKILLS.values() for each in skill.commands
}
SHOTS = {skill.id: skill.shot for skill in SKILLS.values() if skill.shot}
GM_WRITTEN = tuple(skill.id for skill in SKILLS.values() if skill.gm_written)
SECRET_SKILLS = tuple(skill.id for skill in SKILLS.values() if skill.secret)

_NOT_LETTERS = re.compile(r"[\W_]+")


def buff_skill(buff: Buff) -> Skill | None:
    """Find the skill whose buff this is. A talent's or an item's has none."""
    return _ROWS.get(buff.key)


def buff_name(buff: Buff) -> Text:
    """Name a buff, by its skill if it has one."""
    skill = buff_skill(buff)
    return skill.name if skill else verbatim(buff.name or buff.key)


def buff_rank(buff: Buff) -> Rank:
    """Give a buff's priority, which is its skill's if it has one."""
    skill = buff_skill(buff)
    return skill.rank if skill else buff.rank


def skill_with(trait: SkillTrait) -> Skill:
    """Find the skill that gives its holder a trait, so that a refusal can name it."""
    return next(skill for skill in SKILLS.values() if trait in skill.held.traits)


@lru_cache(maxsize=2 * MAX_PLAYERS)
def hooks_of(held: tuple[str, ...], armed: tuple[str, ...]) -> tuple[Hooks, ...]:
    """List the hooks of these skills, highest tier first, and then those of these buffs' keys."""
    skills = sorted(map(SKILLS.__getitem__, held), key=lambda skill: -skill.tier)
    buffs = (_ROWS[key] for key in dict.fromkeys(armed) if key in _ROWS)
    found = (*(skill.held for skill in skills), *(skill.armed for skill in buffs))
    return tuple(hooks for hooks in found if hooks != Hooks())


def read_skills(text: str, field: Text) -> tuple[SkillId, ...]:
    """Read skill ids from names in any of the three languages, with any separator or none."""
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
def _spellings() -> tuple[dict[str, SkillId], re.Pattern[str]]:
    traditional = translator("zh-Hant")
    ids = {
        _NOT_LETTERS.sub("", fold(spelling)): skill.id
        for skill in SKILLS.values()
        for spelling in (skill.id, str(skill.name), skill.term, traditional(skill.name))
    }
    return ids, re.compile("|".join(sorted(ids, key=len, reverse=True)))
