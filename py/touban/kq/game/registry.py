"""Every command: its name, its price, when it is open, and the rule that carries it out."""

from collections.abc import Callable
from itertools import starmap
from typing import Any

from msgspec import Struct

from touban.dice.rolls import Procedure
from touban.kq.game import invoking
from touban.kq.game.combat import attacks, flee, tactics
from touban.kq.game.combat.turn_order import calm
from touban.kq.game.commands import gm, setup
from touban.kq.game.commands import players as c
from touban.kq.game.commands.preconditions import (
    Need,
    able,
    blockading,
    chasing,
    in_the_open,
    meeting,
    not_fighting,
    opening,
    teamed,
    turn,
    turn_in_fight,
    turn_or_free_step,
)
from touban.kq.game.draft import Draft
from touban.kq.game.gm import ending, map_editing, orders, overrules, roster, templates
from touban.kq.game.setup import plans, starts
from touban.kq.game.world import exploring, halts, inventory, rounds, teams, traps, travel
from touban.kq.mechanics.costs import PRICES
from touban.kq.orders import VERBS
from touban.kq.skills import SKILL_COMMANDS
from touban.kq.skills.skill import Skill, SkillCommand, SkillId
from touban.kq.steps import Verb
from touban.text import Text, msg, msg_in

CommandRule = Callable[[Draft, Any], Procedure[None] | None]


class CommandRow(Struct, frozen=True):
    """A row with a `skill` is for its holders. One that is not `listed` has no generic form."""

    command: type[c.Command]
    label: Text
    rule: CommandRule
    needs: tuple[Need, ...] = ()
    action: Verb | None = None
    skill: SkillId | None = None
    listed: bool = True


def _act(verb: Verb, rule: CommandRule, *needs: Need) -> CommandRow:
    """Make the row of a verb's command. Only an able player can take one that has a price."""
    row = VERBS[verb]
    assert row.command
    if verb in PRICES:
        return CommandRow(row.command, row.name, rule, (able, *needs), verb)
    return CommandRow(row.command, row.name, rule, needs)


def _unlisted(command: type[c.Command], label: Text, rule: CommandRule) -> CommandRow:
    return CommandRow(command, label, rule, listed=False)


def _opened_by(skill: Skill, opened: SkillCommand) -> CommandRow:
    needs = (able, calm) if opened.outside_fights else (able,)
    action = Verb.ATTACK if issubclass(opened.command, c.Strike) else None
    return CommandRow(
        opened.command, opened.label or skill.name, opened.rule, needs, action, skill.id
    )


_HANDS_FREE = (able, turn_in_fight)
GROUPS: dict[Text, tuple[CommandRow, ...]] = {
    msg_in("kq", "Exploring"): (
        CommandRow(
            gm.LetPass, msg_in("kq", "No ambush: walk on"), halts.let_pass, (halts.nobody_waits,)
        ),
        _act(Verb.MOVE, travel.move, calm),
        _act(Verb.SEARCH, exploring.search, calm),
        _act(Verb.HIDE, exploring.hide, calm, in_the_open),
        _act(Verb.CARRY, travel.move, calm),
        _act(Verb.BLOCKADE, exploring.blockade, calm),
        _act(Verb.LIFT_BLOCKADE, exploring.lift_blockade, blockading),
        _act(Verb.SET_TRAP, traps.set_trap, calm),
        CommandRow(
            c.OtherAction, msg_in("kq", "Something else"), exploring.other_action, _HANDS_FREE
        ),
    ),
    msg_in("kq", "Fighting"): (
        _act(Verb.ATTACK, attacks.attack, turn),
        CommandRow(c.Declare, msg_in("kq", "Announce an attack"), tactics.declare, (able, turn)),
        _act(Verb.ASSIST, attacks.assist, opening),
        _act(Verb.AMBUSH, attacks.ambush, calm),
        _act(Verb.BETRAY, attacks.betray, turn),
        _act(Verb.ROB, tactics.rob, not_fighting, turn),
        _act(Verb.CHANGE_ROW, tactics.change_row, meeting),
        _act(Verb.TALK, tactics.pass_turn, meeting, turn),
        _act(Verb.WAIT, tactics.pass_turn, meeting, turn),
        _act(Verb.FLEE, flee.flee, meeting, turn_or_free_step),
        _act(Verb.PURSUE, flee.pursue, chasing, turn),
    ),
    msg_in("kq", "Skills"): (
        CommandRow(c.UseSkill, msg_in("kq", "Use a skill"), invoking.use_skill, (able,)),
        *starmap(_opened_by, SKILL_COMMANDS.values()),
    ),
    msg_in("kq", "Items"): (
        CommandRow(c.Use, msg_in("kq", "Eat or use"), inventory.use, _HANDS_FREE, Verb.USE_ITEM),
        _act(Verb.EQUIP, inventory.equip, able),
        _act(Verb.UNEQUIP, inventory.equip, able),
        CommandRow(c.Reload, PRICES[Verb.RELOAD].name, inventory.reload, (able,)),
        _act(Verb.GIVE, inventory.give, able, turn_in_fight),
        CommandRow(c.Drop, PRICES[Verb.DROP].name, inventory.drop),
        _act(Verb.PICK_UP, inventory.pick_up, able, turn_in_fight),
        _act(Verb.RECOVER, exploring.recover, able, turn_in_fight),
        _act(Verb.LOOT_BODY, inventory.loot_body, able, turn_in_fight),
        _act(Verb.STASH, inventory.stash, calm),
        _act(Verb.POISON, inventory.poison, turn_in_fight),
    ),
    msg_in("kq", "Teams"): (
        _act(Verb.TEAM_UP, teams.team_up, not_fighting),
        _act(Verb.LEAVE_TEAM, teams.leave_team, teamed),
        _act(Verb.SHARE_MAP, teams.share_map, not_fighting),
    ),
    msg_in("kq", "Orders"): (
        CommandRow(gm.ReceiveOrder, msg_in("kq", "Receive orders"), orders.receive_order),
        _unlisted(gm.PostOrder, msg_in("kq", "Receive orders"), orders.post_order),
        _unlisted(gm.ConfirmSteps, msg("Confirm these steps"), orders.confirm_steps),
        _unlisted(gm.MarkStep, msg_in("kq", "Tick off a step"), orders.mark_step),
        _unlisted(gm.SetUnderway, msg("Run the orders"), orders.set_underway),
        _unlisted(gm.Spare, msg("Let them go"), orders.spare),
        CommandRow(gm.SetStanding, msg_in("kq", "Standing orders"), orders.set_standing),
        _unlisted(gm.EditOrder, msg_in("kq", "Correct orders"), orders.edit_order),
        _unlisted(gm.MoveOrder, msg_in("kq", "Reorder the queue"), orders.move_order),
        _unlisted(gm.FinishOrder, msg_in("kq", "Tick off orders"), orders.finish_order),
        _unlisted(gm.WithdrawOrder, msg_in("kq", "Withdraw orders"), orders.withdraw_order),
        _unlisted(gm.MarkSent, msg_in("kq", "Mark a report as sent"), overrules.mark_sent),
    ),
    msg_in("kq", "Overruling"): (
        CommandRow(gm.Overrule, msg_in("kq", "Set numbers"), overrules.overrule),
        CommandRow(gm.SetStates, msg_in("kq", "Set states"), overrules.set_states),
        CommandRow(gm.PutInArea, msg_in("kq", "Put in an area"), overrules.place),
        CommandRow(gm.GrantItem, msg_in("kq", "Grant an item"), overrules.grant_item),
        CommandRow(gm.TakeItem, msg_in("kq", "Take an item away"), overrules.take_item),
        CommandRow(gm.RemoveBuff, msg_in("kq", "End an effect"), overrules.remove_buff),
        CommandRow(gm.SpringTrap, msg_in("kq", "Spring a trap"), overrules.spring_trap),
        CommandRow(gm.Reveal, msg_in("kq", "Notice someone"), overrules.reveal),
        CommandRow(gm.SetKnown, msg_in("kq", "Set known areas"), overrules.set_known),
        CommandRow(gm.StartFight, msg_in("kq", "Start a meeting"), overrules.start_fight),
        CommandRow(gm.GiveTurn, msg_in("kq", "Give the turn"), overrules.hand_turn, (meeting,)),
        CommandRow(gm.EndFight, msg_in("kq", "End the fight"), overrules.stop_fight, (meeting,)),
        CommandRow(gm.RemovePlayer, msg_in("kq", "Remove the player"), roster.remove_player),
        _unlisted(gm.AddPlayer, msg_in("kq", "Add a player"), roster.add_player),
        _unlisted(gm.SetCharacter, msg_in("kq", "Edit the character"), roster.set_character),
        _unlisted(gm.ChangeCharacter, msg_in("kq", "Change character"), roster.change_character),
        _unlisted(gm.GrantTalent, msg_in("kq", "Grant a talent"), roster.grant_talent),
        _unlisted(gm.GrantBuff, msg_in("kq", "Grant an effect"), overrules.grant_buff),
    ),
    msg_in("kq", "Map"): (
        CommandRow(gm.AddArea, msg_in("kq", "Add an area"), map_editing.add_area),
        CommandRow(gm.EditArea, msg_in("kq", "Edit the area"), map_editing.edit_area),
        CommandRow(gm.AddLoot, msg_in("kq", "Add loot"), map_editing.add_loot),
        CommandRow(gm.RemoveThing, msg_in("kq", "Remove loot"), map_editing.remove_thing),
        CommandRow(gm.AddTrap, msg_in("kq", "Add a trap"), map_editing.add_trap),
        CommandRow(gm.RemoveTrap, msg_in("kq", "Remove a trap"), map_editing.remove_trap),
        CommandRow(gm.RemoveArea, msg_in("kq", "Remove the area"), map_editing.remove_area),
        _unlisted(gm.MoveArea, msg_in("kq", "Move the area"), map_editing.move_area),
    ),
    msg_in("kq", "Set-up"): (
        _unlisted(setup.SetMap, msg_in("kq", "Set up the map"), plans.set_map),
        _unlisted(setup.ScatterLoot, msg_in("kq", "Scatter loot"), starts.scatter_loot),
        _unlisted(setup.SetKit, msg_in("kq", "Give everyone this kit"), starts.set_kit),
        _unlisted(
            setup.PlacePlayers, msg_in("kq", "Place everyone at random"), starts.place_players
        ),
        _unlisted(setup.Rebuild, msg_in("kq", "Take the new build"), roster.rebuild),
    ),
    msg_in("kq", "Game"): (
        _unlisted(setup.EndGame, msg_in("kq", "End the game"), ending.end_game),
        CommandRow(gm.Tell, msg_in("kq", "Tell players"), overrules.tell),
        CommandRow(gm.RenameGame, msg_in("kq", "Rename the game"), map_editing.rename_game),
        CommandRow(gm.RemoveTemplate, msg_in("kq", "Remove a template"), templates.remove_template),
        _unlisted(gm.SaveTemplates, msg_in("kq", "Save templates"), templates.save_templates),
        _unlisted(gm.EditTemplate, msg_in("kq", "Save templates"), templates.edit_template),
        _unlisted(gm.SetSettings, msg_in("kq", "Change settings"), map_editing.set_settings),
        _unlisted(gm.SetLanguage, msg_in("kq", "Set the language"), map_editing.set_language),
        _unlisted(gm.EndRound, msg_in("kq", "End Round"), rounds.end_round),
    ),
}
ROWS = {row.command.__name__: row for rows in GROUPS.values() for row in rows}
