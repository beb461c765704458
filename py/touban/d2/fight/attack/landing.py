"""What damage does to a combatant once its amount is known, whether rolled for or typed in."""

from touban.d2.fight.scene import Scene
from touban.d2.gear import Edge
from touban.d2.mechanics.harm import WOUNDS, take_hit
from touban.d2.statuses.states import Condition, Stance


def hurt(
    scene: Scene,
    who: int,
    damage: int,
    edge: Edge = Edge.NONE,
    wounds: tuple[Condition, ...] = WOUNDS,
) -> None:
    """Deal a blow's damage, with its wounds and the stance or grip that it breaks."""
    before = scene[who].character
    scene.apply(who, take_hit(before, damage, scene.encounter.settings, edge, wounds))
    if before.stance is not Stance.NONE and scene[who].character.stance is Stance.NONE:
        scene.restart_timer(who, Condition.OFF_BALANCE)


def land(
    scene: Scene, who: int, damage: int, edge: Edge, wounds: tuple[Condition, ...], *, beaten: bool
) -> None:
    """Deal an attack's damage. A defence that was `beaten` also ends a brace and an aim."""
    scene.relieve(who, Condition.EXPOSED)
    hurt(scene, who, damage, edge, wounds)
    if beaten:
        scene.relieve(who, Condition.BRACED, Condition.AIMING, Condition.AIMED)
