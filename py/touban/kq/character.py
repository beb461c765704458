"""One character's state. It holds no derived number."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from touban.errors import InputError, RuleError
from touban.kq.body import BodyPart, Hunger
from touban.kq.build import Build
from touban.kq.effects import HUNDREDTHS, MAX_AMOUNT, Buffs, Count, Hundredths, Name, Talent
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.skills import SKILLS, hooks_of
from touban.kq.skills.skill import Hooks, SkillId, SkillTrait
from touban.kq.steps import numbered
from touban.text import msg

MAX_ITEMS = 200
MAX_TALENTS = 10
STARTING_SATIETY = 10
DYING_BELOW, BADLY_HURT_UP_TO = 1, 4  # HP

Hook = TypeVar("Hook")


class Usage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How often a skill or talent has been used."""

    key: Name
    this_round: Count = 0
    last_round: Count = 0
    this_game: Count = 0


class Character(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    build: Build = Build()
    talents: Annotated[tuple[Talent, ...], Meta(max_length=MAX_TALENTS)] = ()
    hp: Hundredths = 10 * HUNDREDTHS
    sp: Count = 8
    ap: Count = 8
    cp: Count = 6
    satiety: Hundredths = STARTING_SATIETY * HUNDREDTHS  # 饱食度
    hunger: Hunger = Hunger.FED
    wounds: Annotated[tuple[BodyPart, ...], Meta(max_length=len(BodyPart))] = ()
    poisoned: bool = False  # 中毒
    loses_turn: bool = False  # 击晕 takes one turn
    loses_response: bool = False  # and one response.
    last_damage: Hundredths = 0
    items: Annotated[tuple[Item, ...], Meta(max_length=MAX_ITEMS)] = ()
    armed: Buffs = ()
    uses: Annotated[tuple[Usage, ...], Meta(max_length=200)] = ()
    retired: Count = 0  # The highest id of an item or talent that has gone. New ones go above it.

    @property
    def dead(self) -> bool:
        """Tell whether they have died, of harm or of hunger."""
        return self.hp <= 0 or self.hunger is Hunger.STARVED

    @property
    def dying(self) -> bool:
        """Tell whether they are dying (濒死)."""
        return 0 < self.hp < DYING_BELOW * HUNDREDTHS

    @property
    def badly_hurt(self) -> bool:
        """Tell whether they are badly hurt (重伤)."""
        return DYING_BELOW * HUNDREDTHS <= self.hp <= BADLY_HURT_UP_TO * HUNDREDTHS

    @property
    def load(self) -> int:
        """Add up the weight carried (负重), in hundredths."""
        return sum(item.weight * item.count for item in self.items)

    def has(self, skill: SkillId) -> bool:
        """Tell whether the build holds a skill. An id that is no skill's fails."""
        return SKILLS[skill].id in self.build.skills

    def opens(self, skill: SkillId) -> bool:
        """Tell whether a skill's commands are open: it is held, or another skill has armed it."""
        return self.has(skill) or self.has_ready(skill)

    def has_ready(self, skill: SkillId) -> bool:
        """Tell whether a skill is armed, so that its command needs no further use of it."""
        return not SKILLS[skill].aimed and self.is_armed(skill)

    def hooks(self, pick: Callable[[Hooks], Hook | None]) -> list[Hook]:
        """List one kind of hook, from each skill held or armed that has it."""
        found = hooks_of(self.build.skills, tuple(buff.key for buff in self.armed if buff.live))
        return [hook for each in found if (hook := pick(each))]

    def can(self, trait: SkillTrait) -> bool:
        """Tell whether a skill held or armed gives a trait."""
        return any(self.hooks(lambda each: trait in each.traits))

    def in_hand(self, kinds: tuple[ItemKind, ...]) -> Item | None:
        """Find an equipped item of one of these kinds."""
        return next((item for item in self.items if item.slot and item.kind in kinds), None)

    def is_armed(self, key: str) -> bool:
        """Tell whether a buff of this key has a real charge left."""
        return any(buff.key == key and buff.live for buff in self.armed)

    def wounded(self, parts: tuple[BodyPart, ...]) -> int:
        """Count the wounds among these parts."""
        return sum(part in self.wounds for part in parts)

    def equipped(self, slot: Slot) -> Item | None:
        """Find the item in a slot."""
        return next((item for item in self.items if item.slot is slot), None)

    def item(self, item_id: int) -> Item:
        """Find a carried item by its id, or refuse."""
        for item in self.items:
            if item.id == item_id:
                return item
        raise RuleError(msg("{name} does not carry that item.", name=self.name))

    def used(self, key: str) -> Usage:
        """Give the counted uses of a skill or talent."""
        return next((use for use in self.uses if use.key == key), Usage(key))


def fill_main_hand(character: Character) -> Character:
    """Move a lone weapon from the off hand to the main one."""
    off = character.equipped(Slot.OFF)
    if off is None or character.equipped(Slot.MAIN):
        return character
    items = (replace(item, slot=Slot.MAIN) if item is off else item for item in character.items)
    return replace(character, items=tuple(items))


def following(old: Character, new: Character) -> Character:
    """Give an edit of a character, in which no new item or talent has the id of a former one.

    A row is the former one if it has kept its id, and either its name or all else.
    """
    retired = old.retired
    for field in ("items", "talents"):
        had = {each.id: each for each in numbered(getattr(old, field))}
        rows = numbered(getattr(new, field))
        kept = {
            each.id
            for each in rows
            if (was := had.get(each.id))
            and (was.name == each.name or replace(was, name=each.name) == each)
        }
        if reused := {e.id for e in rows if e.id in had or e.id <= old.retired} - kept:
            unnumbered = (replace(each, id=0) if each.id in reused else each for each in rows)
            new = replace(new, **{field: numbered(unnumbered, above=max((old.retired, *had)))})
        retired = max((retired, *(had.keys() - kept)))
    return replace(new, retired=retired)


def exact(hundredths: int) -> Fraction:
    """Turn stored hundredths into an exact number."""
    return Fraction(hundredths, HUNDREDTHS)


def to_hundredths(number: int | Fraction) -> int:
    """Round half up, within what can be stored."""
    return clamp_hundredths((2 * number * HUNDREDTHS + 1) // 2)


def clamp_hundredths(hundredths: int) -> int:
    """Keep hundredths within what can be stored."""
    return max(-MAX_AMOUNT * HUNDREDTHS, min(MAX_AMOUNT * HUNDREDTHS, hundredths))


def clamp_count(count: int) -> int:
    """Keep a count between 0 and the most that can be stored."""
    return max(0, min(MAX_AMOUNT, count))


def check_character(character: Character) -> None:
    """Refuse what the types let through but the rules could not work with."""
    build = character.build
    written = tuple(talent.skill for talent in character.talents if talent.skill)
    for skill in build.skills + build.discounts + written:
        if skill not in SKILLS:
            raise InputError(msg("“{name}” is not a KQ skill.", name=skill))
    for item in character.items:
        if item.slot and item.slot not in item.slots:
            raise InputError(msg("{item} cannot be equipped there.", item=item.name))
    for entries in (
        build.skills,
        character.wounds,
        [talent.key for talent in character.talents],
        [item.id for item in character.items],
        [item.slot for item in character.items if item.slot],
    ):
        if len(set(entries)) < len(entries):
            raise InputError(
                msg(
                    "{name} has the same skill, talent, wound, item or slot twice.",
                    name=character.name,
                )
            )
