"""Changes to the map that a fight is on."""

from touban.d2.fight.commands import Arrange, Paint, SetBoard, SetDoor
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import board_for, board_of, box_of, field_of
from touban.d2.fight.state import Combatant
from touban.errors import RuleError
from touban.grid.terrain import Feature
from touban.grid.tiles import Box
from touban.text import msg


def paint(scene: Scene, command: Paint) -> None:
    """Paint or erase along one stroke, as far as it is on the board."""
    right, bottom = 2 * scene.encounter.columns, 2 * scene.encounter.rows
    spots = ((x, y) for x, y in command.spots if 0 <= x <= right and 0 <= y <= bottom)
    scene.set(terrain=scene.encounter.terrain.painted(command.feature, spots))


def set_door(scene: Scene, command: SetDoor) -> None:
    """Open or close the whole of a door."""
    terrain = scene.encounter.terrain
    if not (edges := terrain.door_at(command.spot)):
        raise RuleError(msg("There is no door there."))
    scene.set(terrain=terrain.painted(Feature.OPEN_DOOR if command.open else Feature.DOOR, edges))
    scene.say(msg("A door opens.") if command.open else msg("A door closes."))


def set_board(scene: Scene, command: SetBoard) -> None:
    """Replace the board, bringing any token that is now off it back on."""
    scene.set(
        grid=True,
        columns=command.columns,
        rows=command.rows,
        terrain=command.terrain,
        backdrop=command.backdrop,
    )
    for each in scene.encounter.combatants:
        if not board_of(scene.encounter).contains(box_of(each)):
            move_aside(scene, each)


def arrange(scene: Scene, command: Arrange) -> None:
    """Put tokens in their places, on a board that holds them."""
    for place in command.places:
        scene.edit(place.who, tile=place.to)
    boxes = [box_of(each) for each in scene.encounter.combatants]
    board = board_for(scene.encounter, [*boxes, Box(0, 0, command.columns, command.rows)])
    if not all(map(board.contains, boxes)):
        raise RuleError(msg("That is off the edge of the grid."))
    scene.set(grid=True, columns=board.width, rows=board.height)


def move_aside(scene: Scene, combatant: Combatant) -> None:
    """Put a token on the nearest free place that it fits, if there is one."""
    taken = (box_of(each) for each in scene.encounter.combatants if each.id != combatant.id)
    flies = combatant.character.flies
    places = field_of(scene.encounter).vacancies(box_of(combatant), taken, flies=flies)
    if place := next(places, None):
        scene.edit(combatant.id, tile=place.corner)
