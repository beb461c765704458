"""Every number of a character, with its reasons."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.kq.character import Character
from touban.kq.effects import Case, Effect, Power, Rank, Recipient, Situation, Stat, Talent, applies
from touban.kq.items import EMPTY_GUN_ATTACK, SHOOTERS, UNTRAINED_PERCENT, Item, ItemKind, Slot
from touban.kq.mechanics import base_effects
from touban.kq.mechanics.buffs import lacks_gear, waits_for
from touban.kq.settings import MAX_LEVEL, MAX_PLAYERS, Settings
from touban.kq.skills import SKILLS, buff_name, buff_rank
from touban.kq.skills.skill import Waits
from touban.kq.words import ATTRIBUTES
from touban.text import Text, msg, verbatim

OWN = (Recipient.SELF, Recipient.PARTY)
ANY: Situation = frozenset()

_WEAPON_CASES: dict[ItemKind, tuple[Case, ...]] = {
    ItemKind.BLUNT: (Case.MELEE, Case.BLUNT),
    ItemKind.BLADE: (Case.MELEE, Case.BLADE),
    ItemKind.THROWN: (Case.RANGED, Case.THROWN),
    ItemKind.GUN: (Case.RANGED, Case.GUN),
    ItemKind.BOW: (Case.RANGED, Case.GUN),
}


class SourcedEffect(Struct, frozen=True):
    """An effect and where it comes from. Sources that share a `key` do not stack."""

    name: Text
    effect: Effect
    rank: Rank = Rank.RULE
    key: str = ""
    per: int = 1
    waits: Waits | None = None

    @property
    def kind(self) -> tuple[str, Effect] | None:
        """Give what it has in common with the sources that it does not stack with."""
        return (self.key, replace(self.effect, id=0)) if self.key else None


def sources(
    character: Character,
    settings: Settings,
    stat: Stat,
    situation: Situation = ANY,
    reaches: tuple[Recipient, ...] = OWN,
) -> list[SourcedEffect]:
    """List what a character contributes to a number: their own, or by `reaches` another's."""
    # No effect depends on these, and they change with every action.
    lasting = replace(character, hp=0, sp=0, ap=0, cp=0, satiety=0, last_damage=0)
    return [
        source
        for source in _by_stat(lasting, settings).get(stat, ())
        if source.effect.reach in reaches and applies(source.effect.when, situation)
    ]


def settle(found: Iterable[SourcedEffect]) -> tuple[Modifier, ...]:
    """Apply priority and the rule against stacking to the sources of one number."""
    found = list(found)
    cancellers = [source for source in found if source.effect.cancels]
    strongest = max(cancellers, key=lambda source: source.rank, default=None)
    seen = set()
    modifiers = []
    for source in found:
        suppressed, kind = None, source.kind
        if strongest and source.rank < strongest.rank:
            suppressed = msg("{name} has priority", name=strongest.name)
        elif kind and kind in seen:
            suppressed = msg("does not stack")
        seen.add(kind)
        if source.effect.amount:
            amount = source.effect.amount
            modifiers.append(Modifier(source.name, amount, per=source.per, suppressed=suppressed))
    return tuple(modifiers)


def own(
    character: Character, settings: Settings, stat: Stat, situation: Situation = ANY
) -> tuple[Modifier, ...]:
    """List a character's own modifiers to a number."""
    return settle(sources(character, settings, stat, situation))


def exact_total(modifiers: Iterable[Modifier]) -> Fraction:
    """Add up modifiers without rounding. A second weapon can add half a point."""
    counted = (Fraction(each.amount, each.per) for each in modifiers if not each.suppressed)
    return sum(counted, Fraction())


def whole(modifiers: Iterable[Modifier]) -> int:
    """Add up modifiers, each rounded down."""
    return sum(each.amount // each.per for each in modifiers if not each.suppressed)


def value(character: Character, settings: Settings, stat: Stat, situation: Situation = ANY) -> int:
    """Give one of a character's numbers, from their own modifiers alone."""
    return whole(own(character, settings, stat, situation))


def is_empty(weapon: Item) -> bool:
    """Tell whether a weapon is a gun or bow with nothing loaded."""
    return weapon.kind in SHOOTERS and not weapon.loaded


def weapon_situation(character: Character) -> Situation:
    """Give the cases of an attack with what is in hand. Fists and an empty gun are melee."""
    main, off = character.equipped(Slot.MAIN), character.equipped(Slot.OFF)
    cases = (Case.MELEE,) if main is None or is_empty(main) else _WEAPON_CASES[main.kind]
    if off and second_weapon_share(character) and not is_empty(off):
        # It brings the effects of its kind. The main weapon alone says melee or ranged.
        cases += _WEAPON_CASES[off.kind][1:]
    return frozenset(cases)


def second_weapon_share(character: Character) -> int:
    """Give the number by which a second weapon's attack is divided, or 0 if it does not count."""
    shares = character.hooks(lambda each: each.second_weapon)
    return min((share(character) for share in shares), default=0)


def talent_rank(talent: Talent) -> Rank:
    """Give a talent's priority: its grade's, or that of the skill it is written for."""
    return SKILLS[talent.skill].rank if talent.skill else talent.grade.rank


@lru_cache(maxsize=2 * MAX_PLAYERS)
def _by_stat(character: Character, settings: Settings) -> dict[Stat, list[SourcedEffect]]:
    index: dict[Stat, list[SourcedEffect]] = {}
    for group in (
        (SourcedEffect(name, effect) for name, effect in base_effects.rules(character, settings)),
        _attribute_sources(character, settings),
        _gear_sources(character),
        _ability_sources(character),
    ):
        for source in group:
            index.setdefault(source.effect.stat, []).append(source)
    return index


def _attribute_sources(character: Character, settings: Settings) -> Iterator[SourcedEffect]:
    for bonus in settings.attribute_bonuses:
        level = character.build.level(bonus.attribute)
        if max(0, min(MAX_LEVEL, level)) == bonus.level:
            name = msg("{attribute} {level}", attribute=ATTRIBUTES[bonus.attribute], level=level)
            yield from (SourcedEffect(name, effect) for effect in bonus.effects)


def _gear_sources(character: Character) -> Iterator[SourcedEffect]:
    for item in character.items:
        if item.slot is None and item.kind is not ItemKind.OTHER:
            continue
        name = verbatim(item.name)
        attack = Effect(Stat.ATTACK, EMPTY_GUN_ATTACK if is_empty(item) else item.attack)
        if item.slot is Slot.OFF and not second_weapon_share(character):
            yield SourcedEffect(
                msg("Two weapons, untrained"), Effect(Stat.DAMAGE_PERCENT, UNTRAINED_PERCENT)
            )
            continue
        if item.slot is Slot.OFF:
            yield SourcedEffect(name, attack, per=second_weapon_share(character))
        elif item.slot is Slot.MAIN:
            yield SourcedEffect(name, attack)
        if item.slot:
            yield SourcedEffect(name, Effect(Stat.ARMOUR, item.defence), Rank.GEAR)
        yield from (SourcedEffect(name, effect, Rank.GEAR) for effect in item.effects)


def _ability_sources(character: Character) -> Iterator[SourcedEffect]:
    for skill in map(SKILLS.__getitem__, character.build.skills):
        for effect in _passive_effects(character, skill.id, skill.power):
            yield SourcedEffect(skill.name, effect, skill.rank, skill.id, waits=skill.waits)
    for talent in character.talents:
        for effect in _passive_effects(character, talent.key, talent.power):
            yield SourcedEffect(verbatim(talent.name), effect, talent_rank(talent), talent.key)
    for buff in character.armed:
        key = "" if buff.stacks else f"+{buff.key}"
        for effect in () if not buff.live or lacks_gear(character, buff) else buff.effects:
            yield SourcedEffect(
                buff_name(buff), effect, buff_rank(buff), key, waits=waits_for(buff)
            )


def _passive_effects(character: Character, key: str, power: Power) -> tuple[Effect, ...]:
    """List a power's lasting effects. A passive with a limit stops once the limit is reached."""
    limited = power.sp is None and power.per_round
    return () if limited and character.used(key).this_round >= power.per_round else power.effects
