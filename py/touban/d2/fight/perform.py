"""The one way in which a fight changes."""

from collections.abc import Callable
from typing import Any

from touban.d2.fight import commands
from touban.d2.fight.act import act
from touban.d2.fight.commands import Command
from touban.d2.fight.editing import edit
from touban.d2.fight.events import Event
from touban.d2.fight.gm import map_editing, overrule, roster
from touban.d2.fight.knowledge.public import mark_unseen
from touban.d2.fight.scene import Scene
from touban.d2.fight.settle import settle
from touban.d2.fight.space.walk import walk
from touban.d2.fight.state import Encounter
from touban.d2.fight.turns import order
from touban.d2.turn import Plan
from touban.dice.rolls import Outcome, Procedure


def perform(encounter: Encounter, command: Command) -> Procedure[Outcome[Encounter, Event]]:
    """Carry out a command, yielding each roll that it needs and taking its total.

    The result is the new fight and its log lines. A refusal raises `RuleError` before any roll.
    """
    scene = Scene(encounter)
    yield from _HANDLERS[type(command)](scene, command) or ()
    outcome = settle(scene, encounter)
    for each in encounter.combatants:
        if each.hidden:
            return mark_unseen(outcome, encounter)
    return outcome


def _walk(scene: Scene, command: commands.Walk) -> Procedure[None]:
    if command.full and scene[command.actor].turn.plan is not Plan.FULL_MOVE:
        yield from act(
            scene, commands.Act(command.actor, Plan.FULL_MOVE, overrule=command.overrule)
        )
    walk(scene, command)


def _decline(scene: Scene, command: commands.Decline) -> None:
    openings = scene.encounter.openings
    scene.set(openings=tuple(o for o in openings if command.attacker not in (None, o.attacker)))


_HANDLERS: dict[type, Callable[[Scene, Any], Procedure[None] | None]] = {
    commands.Act: act,
    commands.Walk: _walk,
    commands.Decline: _decline,
    commands.Start: order.start,
    commands.NextTurn: order.next_turn,
    commands.EndFight: lambda scene, _: order.end_fight(scene),
    commands.SetTurn: order.set_turn,
    commands.Add: roster.add,
    commands.Clone: roster.clone,
    commands.Remove: lambda scene, command: roster.remove(scene, command.who),
    commands.Edit: edit,
    commands.Replace: overrule.replace_character,
    commands.Update: overrule.update,
    commands.Place: overrule.place,
    commands.Arrange: map_editing.arrange,
    commands.Amend: overrule.amend,
    commands.Link: overrule.link,
    commands.SetInitiative: overrule.set_initiative,
    commands.Reorder: overrule.reorder,
    commands.Configure: overrule.configure,
    commands.Paint: map_editing.paint,
    commands.SetDoor: map_editing.set_door,
    commands.SetBoard: map_editing.set_board,
}
