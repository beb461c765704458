"""What the night does to one character."""

from msgspec.structs import replace

from touban.kq.body import Hunger
from touban.kq.build import Build
from touban.kq.character import Character, Usage, clamp_count, clamp_hundredths, exact
from touban.kq.effects import HUNDREDTHS, Clock, Stat, Talent
from touban.kq.mechanics.buffs import lapse
from touban.kq.mechanics.health import change_sp, heal, lose_hp, max_hp, max_sp, restore_hp
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.kq.skills import buff_name
from touban.kq.words import HUNGERS
from touban.text import Text, msg
from touban.typed import write_number

POISON_HP = 2 * HUNDREDTHS
POISON_SP = 1
STARVED_BELOW, WEAK_BELOW, HUNGRY_BELOW = -20, -10, 0  # Satiety
STUFFED_OVER_CAP = 10


def new_character(
    name: str, build: Build, settings: Settings, talents: tuple[Talent, ...] = ()
) -> Character:
    """Make a character from a build, with full HP, SP and points."""
    character = Character(name, build, talents)
    hp, sp = max_hp(character, settings), max_sp(character, settings)
    return _refill(replace(character, hp=hp, sp=sp), settings)


def upkeep(character: Character, settings: Settings) -> tuple[Character, list[Text]]:
    """End one round and start the next. The lines tell only what the player may know."""
    character, evening = end_round(character, settings)
    character, morning = start_round(character, settings)
    return character, evening + morning


def end_round(character: Character, settings: Settings) -> tuple[Character, list[Text]]:
    """Apply a round's end: poison, excess HP, hunger and lapsing effects."""
    if character.dead:
        return character, []
    lines = []
    if character.poisoned:
        character = change_sp(lose_hp(character, POISON_HP), settings, -POISON_SP)
        if character.dead:
            return character, [msg("{name} dies of poison.", name=character.name)]
        lines.append(
            msg("Poison leaves {hp} HP and {sp} SP.", hp=shown(character.hp), sp=character.sp)
        )
    if character.hp > (ceiling := max_hp(character, settings)):
        character = replace(character, hp=ceiling)
        lines.append(msg("HP falls back to its maximum of {hp}.", hp=shown(ceiling)))
    appetite = value(character, settings, Stat.APPETITE) * HUNDREDTHS
    satiety = clamp_hundredths(character.satiety - appetite)
    lines.append(
        msg("Satiety goes from {old} to {new}.", old=shown(character.satiety), new=shown(satiety))
    )
    if lapsing := tuple(
        buff_name(buff)
        for buff in character.armed
        if buff.clock in (Clock.ROUND, Clock.AREA) and not buff.secret
    ):
        lines.append(msg("These effects lapse: {effects}.", effects=lapsing))
    uses = tuple(Usage(use.key, 0, use.this_round, use.this_game) for use in character.uses)
    return replace(lapse(character), satiety=satiety, uses=uses), lines


def start_round(character: Character, settings: Settings) -> tuple[Character, list[Text]]:
    """Apply a round's start: the hunger state, recovery and fresh points."""
    if character.dead:
        return character, []
    lines = []
    hunger = judge_hunger(character, settings)
    if hunger is Hunger.STARVED:
        return replace(character, hunger=hunger), [msg("{name} starves.", name=character.name)]
    if hunger is not Hunger.FED or character.hunger is not Hunger.FED:
        lines.append(msg("State for the new round: {state}.", state=HUNGERS[hunger]))
    rested = replace(character, hunger=hunger)
    for at_dawn in rested.hooks(lambda each: each.at_dawn):
        rested, news = at_dawn(rested, settings)
        lines += news
    rested = _regenerate(rested, settings)
    if rested.hp != character.hp:
        lines.append(
            msg("HP goes from {old} to {new}.", old=shown(character.hp), new=shown(rested.hp))
        )
    if rested.sp != character.sp:
        lines.append(msg("SP goes from {old} to {new}.", old=character.sp, new=rested.sp))
    rested = _refill(rested, settings)
    lines.append(
        msg(
            "The new round gives {ap} action points and {cp} combat points.",
            ap=rested.ap,
            cp=rested.cp,
        )
    )
    return rested, lines


def judge_hunger(character: Character, settings: Settings) -> Hunger:
    """Give the hunger state that a character's satiety calls for."""
    satiety, cap = exact(character.satiety), value(character, settings, Stat.SATIETY_CAP)
    if satiety < STARVED_BELOW:
        return Hunger.STARVED
    if satiety < WEAK_BELOW:
        return Hunger.WEAK
    if satiety < HUNGRY_BELOW:
        return Hunger.HUNGRY
    if satiety >= cap + STUFFED_OVER_CAP:
        return Hunger.STUFFED
    return Hunger.SLUGGISH if satiety > cap else Hunger.FED


def shown(hundredths: int) -> str:
    """Write hundredths as a decimal number."""
    return write_number(exact(hundredths))


def _regenerate(character: Character, settings: Settings) -> Character:
    # Natural recovery is neither a skill nor medicine, so no bonus to healing counts.
    from_abilities = value(character, settings, Stat.HP_REGEN) - settings.hp_recovery
    character = restore_hp(character, settings, settings.hp_recovery * HUNDREDTHS)
    if from_abilities < 0:
        character = lose_hp(character, -from_abilities * HUNDREDTHS)
    else:
        character = heal(character, settings, from_abilities * HUNDREDTHS)
    return change_sp(character, settings, value(character, settings, Stat.SP_REGEN))


def _refill(character: Character, settings: Settings) -> Character:
    return replace(
        character,
        ap=clamp_count(value(character, settings, Stat.AP)),
        cp=clamp_count(value(character, settings, Stat.CP)),
    )
