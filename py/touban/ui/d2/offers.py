"""The rulebook's moves as a sheet lists them: each with its cost, or why it cannot be made."""

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.fight.attack import spin
from touban.d2.fight.attempts import menu_alone
from touban.d2.fight.move import GROUP_NAMES, Group
from touban.d2.reserves import why_cannot_pay
from touban.d2.settings import Settings
from touban.d2.stats import NO_POINTS, Points
from touban.text import Text

# The sheet has controls of its own for the other groups.
_LISTED = (Group.SPECIAL, Group.TURNS, Group.REACTIONS)


class Offer(Struct, frozen=True):
    id: str
    name: Text
    summary: Text
    cost: Points
    why_not: Text | None


def offers(character: Character, settings: Settings) -> dict[Text, list[Offer]]:
    groups: dict[Group, list[Offer]] = {group: [] for group in _LISTED}
    for move, cost, why_not in menu_alone(character, settings):
        if move.group in groups:
            groups[move.group].append(Offer(move.id, move.name, move.summary, cost, why_not))
    groups[Group.REACTIONS].append(_spin(character))
    return {
        GROUP_NAMES[group]: sorted(listed, key=lambda offer: offer.why_not is not None)
        for group, listed in groups.items()
    }


def _spin(character: Character) -> Offer:
    unable = spin.why_cannot_spin(character)
    cost = NO_POINTS if unable else spin.spin_cost(character)
    why_not = unable or why_cannot_pay(character, cost)
    return Offer("spin", spin.SPIN_NAME, spin.SPIN_SUMMARY, cost, why_not)
