"""A build as the builder's address holds it."""

import re
from collections.abc import Mapping

from touban.errors import FieldError
from touban.fields import Field
from touban.kq.build import Build
from touban.kq.effects import Grade
from touban.kq.settings import Attribute, Settings
from touban.kq.skills import read_skills
from touban.text import Text, msg, msg_in
from touban.typed import fold
from touban.ui.forms.form import Form

RANDOM_GRADE = "random"
_LEVEL = Field("attributes.0", msg_in("address", "attributes"))
_SEPARATORS = re.compile(r"[\s,;/|、]+")
_SIGN_GAP = re.compile(r"(?<=[+-])\s+")


def read_build(query: Mapping[str, str]) -> Build:
    grade = _choice(query, "grade", msg_in("address", "grade"), (Grade.B, *Grade, RANDOM_GRADE))
    return Build(
        _read_attributes(query.get("attributes", "")),
        read_skills(query.get("skills", ""), msg_in("address", "skills")),
        read_skills(query.get("discounts", ""), msg_in("address", "discounts")),
        None if grade == RANDOM_GRADE else Grade(grade),
    )


def read_settings(query: Mapping[str, str]) -> Settings:
    slots = _choice(query, "slots", msg_in("address", "slots"), ("tree", "character"))
    return Settings(slots_per_character=slots == "character")


def build_query(build: Build, settings: Settings) -> dict[str, str | None]:
    """Skills go by their ids, which chat programs do not cut a link at."""
    return {
        "attributes": ",".join(map(str, build.attributes)),
        "skills": ",".join(build.skills) or None,
        "discounts": ",".join(build.discounts) or None,
        "grade": None if build.grade is Grade.B else build.grade or RANDOM_GRADE,
        "slots": "character" if settings.slots_per_character else None,
    }


def _choice(query: Mapping[str, str], name: str, label: Text, options: tuple[str, ...]) -> str:
    """The first option is the default."""
    if not query.get(name, "").strip():
        return options[0]
    return Form(query.items()).choice(name, label, options)


def _read_attributes(text: str) -> tuple[int, ...]:
    levels = [level for level in _SEPARATORS.split(_SIGN_GAP.sub("", fold(text))) if level]
    if not levels:
        return Build().attributes
    if len(levels) != len(Attribute):
        raise FieldError(
            _LEVEL.label, msg("give five numbers: Strength, Agility, Intellect, Vitality and Luck")
        )
    return tuple(_LEVEL.read(Build, level) for level in levels)
