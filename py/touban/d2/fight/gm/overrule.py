"""The GM's direct changes to a fight."""

from msgspec.structs import asdict, replace

from touban.d2.character import Character, Role
from touban.d2.fight.commands import (
    Amend,
    Configure,
    Link,
    Place,
    Reorder,
    Replace,
    SetInitiative,
    Tie,
    Update,
)
from touban.d2.fight.gm.names import is_same_name, same_character
from touban.d2.fight.knowledge.aliases import keep_aliases
from touban.d2.fight.moves.holds import hold
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import board_of, box_of, why_no_space
from touban.d2.fight.state import Phase, Side
from touban.d2.fight.turns.initiative import rank
from touban.d2.mechanics.death import collapse
from touban.d2.mechanics.movement import Pace
from touban.d2.party import place_of, players_in
from touban.d2.statuses.conditions import rule_of
from touban.d2.statuses.states import Condition
from touban.dice.rolls import Outcome
from touban.errors import RuleError
from touban.text import msg

_TIED_TO = {Tie.AIMING_AT: Condition.AIMED, Tie.FEARS: Condition.FEAR}


def _given(command: Amend | Configure) -> dict[str, object]:
    fields = asdict(command).items()
    return {name: value for name, value in fields if value is not None and name != "who"}


def amend(scene: Scene, command: Amend) -> None:
    """Set what the fight keeps about a combatant."""
    if command.hidden and scene[command.who].character.role is Role.PLAYER:
        raise RuleError(msg("A player’s own token cannot be hidden from the players."))
    if command.hidden is not None:
        keep_aliases(scene)
    scene.edit(command.who, **_given(command))


def replace_character(scene: Scene, command: Replace) -> None:
    """Put a sheet in a combatant's place. One with no movement die keeps this fight's."""
    die = command.character.move_roll or scene[command.who].character.move_roll
    _recast(scene, command.who, replace(command.character, move_roll=die))


def update(scene: Scene, command: Update) -> None:
    """Take a player's sheet, keeping the fight's holds, fear, effects and movement die."""
    seated, sent = scene[command.who], command.character
    ours = seated.character
    if not command.overrule and not same_character(ours, sent):
        raise RuleError(
            msg("This is the sheet of {sent}, not of {name}.", sent=sent.label, name=ours.label)
        )
    sent = replace(sent.without(Condition.HELD, Condition.HOLDING), own_turn=ours.own_turn)
    for status in ours.statuses:
        feared = seated.fears and status.condition is Condition.FEAR
        if feared or status.rounds or rule_of(status.condition).from_move:
            sent = sent.with_status(status)
    if sent.layers(Condition.UNCONSCIOUS):
        sent = collapse(sent)
    name = ours.name if is_same_name(ours.name, sent.name) else sent.name
    die, picture = ours.move_roll or sent.move_roll, ours.picture or sent.picture
    _recast(scene, command.who, replace(sent, name=name, move_roll=die, picture=picture))


def _recast(scene: Scene, who: int, character: Character) -> None:
    """Put a sheet in a combatant's place. Seats and cards know a player with no id by name."""
    if character.name != scene[who].character.name:
        others = [each.character for each in players_in(scene.encounter) if each.id != who]
        in_party = character.role is Role.PLAYER and scene[who].side is Side.PARTY
        if in_party and place_of(character, others) is not None:
            raise RuleError(
                msg("A player is already called {name}. Choose another name.", name=character.label)
            )
        keep_aliases(scene)
    scene.apply(who, Outcome(character))


def configure(scene: Scene, command: Configure) -> None:
    """Set the fight's own fields. Refuses a board too small for its tokens."""
    scene.set(**_given(command))
    if command.columns or command.rows:
        board = board_of(scene.encounter)
        for each in scene.encounter.combatants:
            if not board.contains(box_of(each)):
                raise RuleError(msg("{name} would be off the edge of the grid.", name=each.label))
    if command.grid is False:
        # Without the grid nothing would ever bring them into the combat zone.
        paced = (replace(each, pace=Pace.COMBAT) for each in scene.encounter.combatants)
        scene.set(combatants=tuple(paced), openings=())


def place(scene: Scene, command: Place) -> None:
    """Put a token on free tiles, outside the rules of movement."""
    box = box_of(scene[command.who]).at(command.to)
    if reason := why_no_space(scene.encounter, box, command.who):
        raise RuleError(reason)
    scene.edit(command.who, tile=command.to)


def link(scene: Scene, command: Link) -> None:
    """Set or clear whom a combatant holds, aims at or fears, along with the condition."""
    who, other = command.who, command.other and scene[command.other].id
    if who == other:
        raise RuleError(msg("Choose someone else."))
    if command.tie is not Tie.HOLDING:
        scene.edit(who, **{command.tie.value: other})
        scene.afflict(who, _TIED_TO[command.tie], 1 if other else 0)
    elif other:
        hold(scene, who, other)
    else:
        scene.release(who)


def set_initiative(scene: Scene, command: SetInitiative) -> None:
    """Set a total and move the combatant to its place. On a full tie it goes last."""
    scene.edit(command.who, initiative=command.total)
    changed = scene[command.who]
    scene.say(msg("{name} has initiative {total}.", name=changed.label, total=command.total))
    if scene.encounter.phase is Phase.ROUNDS:
        others = [each for each in scene.encounter.combatants if each is not changed]
        slower = (place for place, each in enumerate(others) if rank(each) < rank(changed))
        reorder(scene, Reorder(command.who, next(slower, len(others))))


def reorder(scene: Scene, command: Reorder) -> None:
    """Move a combatant to a place in the order. Who has acted does not change."""
    order = list(scene.encounter.combatants)
    order.insert(max(0, command.place), order.pop(scene.encounter.place_of(command.who)))
    scene.set(combatants=tuple(order))
