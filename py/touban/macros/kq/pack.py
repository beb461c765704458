"""Every roll that one KQ character may be asked for."""

from touban.kq.disclosure import disclosed
from touban.kq.mechanics.checks import CHECK_NAMES, checks
from touban.kq.sheet import Sheet
from touban.macros.kq.cards import check_card, reusable_check_card
from touban.macros.packs import Group, PackedRoll


def character_group(sheet: Sheet) -> Group:
    """Gather the cards of every roll that the player knows they can make."""
    entries = tuple(
        PackedRoll(
            CHECK_NAMES[check],
            check_card(sheet, check),
            reusable_check_card(sheet, check),
        )
        for check in checks(disclosed(sheet.character))
    )
    return Group(sheet.character.name, entries)
