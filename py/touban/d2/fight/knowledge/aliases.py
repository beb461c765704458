"""The numbers by which players know combatants. A gap in the real ids would tell of the hidden."""

from msgspec.structs import replace

from touban.d2.fight.scene import Scene
from touban.d2.fight.state import Encounter
from touban.d2.heard import mark
from touban.d2.stats import MAX_COUNT


def aliases(encounter: Encounter, who: int = 0) -> dict[int, int]:
    """Give a number to each combatant that the player of `who` can see.

    It is the one that the combatant has kept, or else one made from its name.
    """
    taken: dict[int, int] = {}
    for each in sorted(encounter.combatants, key=lambda e: (e.hidden, not e.alias, e.id)):
        if each.id == who or not each.hidden:
            alias = each.alias or mark(each.character.name) % MAX_COUNT + 1
            while alias in taken:
                alias = alias % MAX_COUNT + 1
            taken[alias] = each.id
    return {id: alias for alias, id in taken.items()}


def keep_aliases(scene: Scene) -> None:
    """Have those in sight keep their numbers, before anyone is renamed, hidden, shown or removed.

    The hidden give theirs up.
    """
    everyone = scene.encounter.combatants
    if any(each.hidden == bool(each.alias) for each in everyone):
        given = aliases(scene.encounter)
        kept = (
            each if each.alias == (alias := given.get(each.id, 0)) else replace(each, alias=alias)
            for each in everyone
        )
        scene.set(combatants=tuple(kept))
