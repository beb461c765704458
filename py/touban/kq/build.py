"""A character's attributes and skills, and what the rules have against them."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.kq.effects import MAX_NAME, Grade
from touban.kq.settings import MAX_LEVEL, Attribute, Settings
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import Skill, SkillId
from touban.kq.words import ATTRIBUTES, TREES
from touban.text import Text, msg, msg_n

POINTS = 13
MAX_SKILLS = 8
GENERAL_CEILING = 3
LOWEST_LEVEL, HIGHEST_LEVEL = -5, 10  # Play can push a level past what creation allows.
SLOTS = {1: 2, 2: 2, 3: 1, 4: 1}  # By tier
DISCOUNT, LOWEST_SP = 1, 1  # What a level 5 takes off one skill, and the least that is left

Level: TypeAlias = Annotated[int, Meta(ge=LOWEST_LEVEL, le=HIGHEST_LEVEL)]
SkillIds: TypeAlias = Annotated[
    tuple[Annotated[SkillId, Meta(max_length=MAX_NAME)], ...], Meta(max_length=len(SKILLS))
]


class Build(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`discounts` are the skills made 1 SP cheaper. A `grade` of None is left to a d5."""

    attributes: Annotated[tuple[Level, ...], Meta(min_length=5, max_length=5)] = (0, 0, 0, 0, 0)
    skills: SkillIds = ()
    discounts: SkillIds = ()
    grade: Grade | None = Grade.B

    def level(self, attribute: Attribute) -> int:
        """Give the level of one attribute."""
        return self.attributes[list(Attribute).index(attribute)]

    def mastered(self, tree: Attribute | None) -> bool:
        """Tell whether a tree's attribute is at the top level."""
        return tree is not None and self.level(tree) >= MAX_LEVEL

    @property
    def points(self) -> int:
        """Count the points that the attributes cost."""
        return sum(level + (level >= MAX_LEVEL) for level in self.attributes)

    @property
    def skill_limit(self) -> int:
        """Count the skills that these attributes allow."""
        return MAX_SKILLS - sum(level >= MAX_LEVEL for level in self.attributes)


def faults(build: Build, settings: Settings) -> list[Text]:
    """List every reason why a build is not legal."""
    found = list(_attribute_faults(build))
    for index, skill in enumerate(build.skills):
        fault = obstacle(build, build.skills[:index], SKILLS[skill], settings)
        if fault:
            found.append(msg("{skill}: {fault}", skill=SKILLS[skill].name, fault=fault))
    return found + list(_discount_faults(build))


def obstacle(build: Build, taken: tuple[str, ...], skill: Skill, settings: Settings) -> Text | None:
    """Say why `skill` cannot join the skills `taken`, if it cannot."""
    if skill.tree is None and max(build.attributes) > GENERAL_CEILING:
        return msg("General skills need every attribute at {n} or less.", n=GENERAL_CEILING)
    if skill.tree is not None and build.level(skill.tree) <= skill.tier:
        return msg(
            "Needs {attribute} {level}.", attribute=ATTRIBUTES[skill.tree], level=skill.tier + 1
        )
    for other in map(SKILLS.__getitem__, taken):
        if other.rival is skill or skill.rival is other:
            return msg("Cannot be taken with {skill}.", skill=other.name)
    limit = slots(build, skill.tree, skill.tier)
    if limit is not None and slots_used(build, taken, skill, settings) >= limit:
        if settings.slots_per_character:
            return msg("A character takes at most {n} of tier {tier}.", n=limit, tier=skill.tier)
        return msg(
            "{tree} takes at most {n} of tier {tier}.",
            tree=TREES[skill.tree],
            n=limit,
            tier=skill.tier,
        )
    if len(taken) >= build.skill_limit:
        return msg("These attributes allow only {n} skills.", n=build.skill_limit)
    return None


def slots(build: Build, tree: Attribute | None, tier: int) -> int | None:
    """Count the slots of one tier of a tree, or give None where a level 5 lifts the limit."""
    return None if tier < 4 and build.mastered(tree) else SLOTS[tier]


def slots_used(build: Build, taken: tuple[str, ...], skill: Skill, settings: Settings) -> int:
    """Count how many of `taken` compete with `skill` for its slots."""
    return sum(
        other.tier == skill.tier
        and (other.tree is skill.tree or settings.slots_per_character)
        and slots(build, other.tree, other.tier) is not None
        for other in map(SKILLS.__getitem__, taken)
    )


def discountable(build: Build, tree: Attribute | None) -> list[Skill]:
    """List the chosen skills of a tree that its level 5 could make 1 SP cheaper."""
    if not build.mastered(tree):
        return []
    skills = map(SKILLS.__getitem__, build.skills)
    return [skill for skill in skills if skill.tree is tree and (skill.power.sp or 0) > LOWEST_SP]


def advice(build: Build) -> list[Text]:
    """List what a legal build leaves unused."""
    found = []
    if (points := POINTS - build.points) > 0:
        found.append(msg_n("{n} point is unspent.", "{n} points are unspent.", points))
    if (free := build.skill_limit - len(build.skills)) > 0:
        found.append(msg_n("You may take {n} more skill.", "You may take {n} more skills.", free))
    for tree in Attribute:
        choices = discountable(build, tree)
        if choices and not any(skill.id in build.discounts for skill in choices):
            found.append(
                msg("Choose one {tree} skill to cost {sp} SP less.", sp=DISCOUNT, tree=TREES[tree])
            )
    return found


def _attribute_faults(build: Build) -> Iterator[Text]:
    for attribute, level in zip(Attribute, build.attributes, strict=True):
        if not 0 <= level <= MAX_LEVEL:
            yield msg(
                "{attribute} must start between 0 and {top}.",
                top=MAX_LEVEL,
                attribute=ATTRIBUTES[attribute],
            )
    if build.points > POINTS:
        yield msg(
            "The attributes cost {n} points, and you have {points}. Level {top} costs {price} in "
            "all.",
            points=POINTS,
            top=MAX_LEVEL,
            price=Build((MAX_LEVEL,)).points,
            n=build.points,
        )


def _discount_faults(build: Build) -> Iterator[Text]:
    trees = set()
    for skill in map(SKILLS.__getitem__, build.discounts):
        if skill not in discountable(build, skill.tree):
            yield msg(
                "{skill} cannot be discounted: that takes a chosen skill of {sp} SP or more, and "
                "its attribute at {top}.",
                sp=LOWEST_SP + 1,
                top=MAX_LEVEL,
                skill=skill.name,
            )
        elif skill.tree in trees:
            yield msg("Only one {tree} skill can be discounted.", tree=TREES[skill.tree])
        trees.add(skill.tree)
