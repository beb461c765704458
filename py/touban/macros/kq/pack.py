"""Every roll that one KQ character may be asked for."""

from touban.kq.character import Character
from touban.kq.disclosure import disclosed
from touban.kq.mechanics.checks import CHECK_NAMES, checks
from touban.kq.settings import Settings
from touban.macros.kq.cards import check_card, reusable_check_card
from touban.macros.packs import Group, PackedRoll


def character_group(character: Character, settings: Settings) -> Group:
    """Gather the cards of every roll that the player knows they can make."""
    entries = tuple(
        PackedRoll(
            CHECK_NAMES[check],
            check_card(character, settings, check),
            reusable_check_card(character, settings, check),
        )
        for check in checks(disclosed(character))
    )
    return Group(character.name, entries)
