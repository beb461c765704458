"""Every roll that one d2 character may be asked for."""

from touban.d2.character import Character, Role
from touban.d2.gear import UNARMED, Technique, Weapon
from touban.d2.mechanics.death import death_save_roll
from touban.d2.mechanics.movement import movement_roll
from touban.d2.mechanics.upkeep import tick_rolls
from touban.d2.settings import Settings
from touban.d2.stats import CHECK_NAMES, DEFENCE, RESERVES, STAT_NAMES, Check
from touban.d2.statuses.conditions import sense_rolls
from touban.macros.ccfolia import Piece, PieceBar
from touban.macros.d2 import cards
from touban.macros.packs import Group, PackedRoll
from touban.text import Text, msg


def character_group(character: Character, settings: Settings) -> Group:
    """List a character's attacks, defences, checks and other rolls for a pack."""
    means: tuple[Weapon | Technique, ...] = (
        *(character.weapons or [UNARMED]),
        *character.techniques,
    )
    attacks = [
        PackedRoll(
            _entry_name(using),
            cards.attack_card(character, settings, using=using),
            cards.reusable_attack_card(character, settings, using),
        )
        for using in means
    ]
    defences = [
        PackedRoll(
            msg("Defend: {what}", what=CHECK_NAMES[check]),
            cards.defence_card(character, settings, check),
            cards.reusable_defence_card(character, settings, check),
        )
        for check in DEFENCE
    ]
    checks = [
        PackedRoll(
            CHECK_NAMES[check],
            cards.check_card(character, check, settings),
            cards.reusable_check_card(character, check, settings),
        )
        for check in Check
    ]
    rolls = (
        movement_roll(character, settings),
        *tick_rolls(character),
        *sense_rolls(character),
        death_save_roll(character),
    )
    others = [PackedRoll(roll.label, cards.roll_card(character, roll)) for roll in rolls if roll]
    return Group(character.label, (*attacks, *defences, *checks, *others))


def _entry_name(using: Weapon | Technique) -> Text:
    if isinstance(using, Technique) and using.friendly:
        return msg("{label}: {value}", label=msg("Technique"), value=using.label)
    return msg("Attack: {what}", what=using.label)


def character_piece(character: Character, settings: Settings) -> Piece:
    """Make a character's CCFOLIA piece. It holds no notes, and an NPC's is secret."""
    stats, size = character.stats, character.footprint
    reserves = (
        PieceBar(STAT_NAMES[each], character.reserve(each), stats[each]) for each in RESERVES
    )
    return Piece(
        character_group(character, settings),
        (PieceBar(msg("HP"), character.hp, character.max_hp), *reserves),
        {label: stats[stat] for stat, label in STAT_NAMES.items()},
        (size.columns, size.rows),
        secret=character.role is not Role.PLAYER,
    )
