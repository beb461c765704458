"""Every command: its name, its price, when it is open, and the rule that carries it out."""

from collections.abc import Callable
from itertools import starmap
from typing import Any

from msgspec import Struct

from touban.dice.rolls import Procedure
from touban.kq.game import invoking
from touban.kq.game.combat import attacks, flee, tactics
from touban.kq.game.combat.turn_order import calm
from touban.kq.game.commands import gm, preconditions, setup
from touban.kq.game.commands import players as c
from touban.kq.game.commands.preconditions import Need, able, meeting, turn, turn_in_fight
from touban.kq.game.draft import Draft
from touban.kq.game.gm import ending, map_editing, orders, overrules, roster
from touban.kq.game.setup import plans, starts
from touban.kq.game.world import exploring, halts, inventory, rounds, teams, traps, travel
from touban.kq.mechanics.costs import PRICES, Action
from touban.kq.skills import SKILL_COMMANDS
from touban.kq.skills.skill import Skill, SkillCommand, SkillId
from touban.text import Text, msg, msg_in

Rule = Callable[[Draft, Any], Procedure[None] | None]


class CommandRow(Struct, frozen=True):
    """A row with a `skill` is for its holders. One that is not `listed` has no generic form."""

    command: type[c.Command]
    label: Text
    rule: Rule
    needs: tuple[Need, ...] = ()
    action: Action | None = None
    skill: SkillId | None = None
    listed: bool = True


def _priced(command: type[c.Command], action: Action, rule: Rule, *wanted: Need) -> CommandRow:
    return CommandRow(command, PRICES[action].name, rule, (able, *wanted), action)


def _opened_by(skill: Skill, opened: SkillCommand) -> CommandRow:
    needs = (able, calm) if opened.outside_fights else (able,)
    action = Action.ATTACK if issubclass(opened.command, c.Strike) else None
    return CommandRow(
        opened.command, opened.label or skill.name, opened.rule, needs, action, skill.id
    )


_HANDS_FREE = (able, turn_in_fight)
GROUPS: dict[Text, tuple[CommandRow, ...]] = {
    msg_in("kq", "Exploring"): (
        CommandRow(
            gm.LetPass, msg_in("kq", "No ambush: walk on"), halts.let_pass, (halts.nobody_waits,)
        ),
        _priced(c.Move, Action.MOVE, travel.move, calm),
        _priced(c.Search, Action.SEARCH, exploring.search, calm),
        _priced(c.Hide, Action.HIDE, exploring.hide, calm, preconditions.in_the_open),
        _priced(c.Carry, Action.CARRY, travel.move, calm),
        _priced(c.Blockade, Action.BLOCKADE, exploring.blockade, calm),
        CommandRow(
            c.LiftBlockade,
            msg_in("kq", "Lift the blockade"),
            exploring.lift_blockade,
            (preconditions.blockading,),
        ),
        _priced(c.SetTrap, Action.SET_TRAP, traps.set_trap, calm),
        CommandRow(
            c.OtherAction, msg_in("kq", "Something else"), exploring.other_action, _HANDS_FREE
        ),
    ),
    msg_in("kq", "Fighting"): (
        _priced(c.Attack, Action.ATTACK, attacks.attack, turn),
        CommandRow(c.Declare, msg_in("kq", "Announce an attack"), tactics.declare, (able, turn)),
        _priced(c.Assist, Action.ASSIST, attacks.assist, preconditions.opening),
        _priced(c.Ambush, Action.AMBUSH, attacks.ambush, calm),
        _priced(c.Betray, Action.BETRAY, attacks.betray, turn),
        _priced(c.Rob, Action.ROB, tactics.rob, preconditions.not_fighting, turn),
        _priced(c.ChangeRow, Action.CHANGE_ROW, tactics.change_row, meeting),
        CommandRow(c.Talk, msg_in("kq", "Talk"), tactics.pass_turn, (meeting, turn)),
        CommandRow(c.Wait, msg_in("kq", "Wait"), tactics.pass_turn, (meeting, turn)),
        _priced(c.Flee, Action.FLEE, flee.flee, meeting, preconditions.turn_or_free_step),
        _priced(c.Pursue, Action.PURSUE, flee.pursue, preconditions.chasing, turn),
    ),
    msg_in("kq", "Skills"): (
        CommandRow(c.UseSkill, msg_in("kq", "Use a skill"), invoking.use_skill, (able,)),
        *starmap(_opened_by, SKILL_COMMANDS.values()),
    ),
    msg_in("kq", "Items"): (
        CommandRow(c.Use, msg_in("kq", "Eat or use"), inventory.use, _HANDS_FREE, Action.USE_ITEM),
        CommandRow(c.Equip, msg_in("kq", "Equip"), inventory.equip, (able,)),
        CommandRow(c.Unequip, msg_in("kq", "Put away"), inventory.equip, (able,)),
        CommandRow(c.Reload, PRICES[Action.RELOAD].name, inventory.reload, (able,)),
        CommandRow(c.Give, msg_in("kq", "Give"), inventory.give, _HANDS_FREE),
        CommandRow(c.Drop, PRICES[Action.DROP].name, inventory.drop),
        CommandRow(c.PickUp, msg_in("kq", "Pick up"), inventory.pick_up, _HANDS_FREE),
        CommandRow(
            c.Recover, msg_in("kq", "Recover a thrown weapon"), exploring.recover, _HANDS_FREE
        ),
        CommandRow(c.LootBody, msg_in("kq", "Take from a body"), inventory.loot_body, _HANDS_FREE),
        _priced(c.Stash, Action.STASH, inventory.stash, calm),
        _priced(c.Poison, Action.POISON, inventory.poison, turn_in_fight),
    ),
    msg_in("kq", "Teams"): (
        CommandRow(c.TeamUp, msg_in("kq", "Team up"), teams.team_up, (preconditions.not_fighting,)),
        CommandRow(
            c.LeaveTeam, msg_in("kq", "Leave the team"), teams.leave_team, (preconditions.teamed,)
        ),
        CommandRow(
            c.ShareMap, msg_in("kq", "Share maps"), teams.share_map, (preconditions.not_fighting,)
        ),
    ),
    msg_in("kq", "Orders"): (
        CommandRow(gm.ReceiveOrder, msg_in("kq", "Receive orders"), orders.receive_order),
        CommandRow(gm.PostOrder, msg_in("kq", "Receive orders"), orders.post_order, listed=False),
        CommandRow(gm.ConfirmSteps, msg("Confirm these steps"), orders.confirm_steps, listed=False),
        CommandRow(gm.MarkStep, msg_in("kq", "Tick off a step"), orders.mark_step, listed=False),
        CommandRow(gm.SetUnderway, msg("Run the orders"), orders.set_underway, listed=False),
        CommandRow(gm.Spare, msg("Let them go"), orders.spare, listed=False),
        CommandRow(gm.SetStanding, msg_in("kq", "Standing orders"), orders.set_standing),
        CommandRow(gm.EditOrder, msg_in("kq", "Correct orders"), orders.edit_order, listed=False),
        CommandRow(
            gm.MoveOrder, msg_in("kq", "Reorder the queue"), orders.move_order, listed=False
        ),
        CommandRow(
            gm.FinishOrder, msg_in("kq", "Tick off orders"), orders.finish_order, listed=False
        ),
        CommandRow(
            gm.WithdrawOrder, msg_in("kq", "Withdraw orders"), orders.withdraw_order, listed=False
        ),
        CommandRow(
            gm.MarkSent, msg_in("kq", "Mark a report as sent"), overrules.mark_sent, listed=False
        ),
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
        CommandRow(gm.AddPlayer, msg_in("kq", "Add a player"), roster.add_player, listed=False),
        CommandRow(
            gm.SetCharacter, msg_in("kq", "Edit the character"), roster.set_character, listed=False
        ),
        CommandRow(
            gm.ChangeCharacter,
            msg_in("kq", "Change character"),
            roster.change_character,
            listed=False,
        ),
        CommandRow(
            gm.GrantTalent, msg_in("kq", "Grant a talent"), roster.grant_talent, listed=False
        ),
        CommandRow(
            gm.GrantBuff, msg_in("kq", "Grant an effect"), overrules.grant_buff, listed=False
        ),
    ),
    msg_in("kq", "Map"): (
        CommandRow(gm.AddArea, msg_in("kq", "Add an area"), map_editing.add_area),
        CommandRow(gm.EditArea, msg_in("kq", "Edit the area"), map_editing.edit_area),
        CommandRow(gm.AddLoot, msg_in("kq", "Add loot"), map_editing.add_loot),
        CommandRow(gm.RemoveThing, msg_in("kq", "Remove loot"), map_editing.remove_thing),
        CommandRow(gm.AddTrap, msg_in("kq", "Add a trap"), map_editing.add_trap),
        CommandRow(gm.RemoveTrap, msg_in("kq", "Remove a trap"), map_editing.remove_trap),
        CommandRow(gm.RemoveArea, msg_in("kq", "Remove the area"), map_editing.remove_area),
        CommandRow(gm.MoveArea, msg_in("kq", "Move the area"), map_editing.move_area, listed=False),
    ),
    msg_in("kq", "Set-up"): tuple(
        CommandRow(command, label, rule, listed=False)
        for command, label, rule in (
            (setup.SetMap, msg_in("kq", "Set up the map"), plans.set_map),
            (setup.ScatterLoot, msg_in("kq", "Scatter loot"), starts.scatter_loot),
            (setup.SetKit, msg_in("kq", "Give everyone this kit"), starts.set_kit),
            (setup.PlacePlayers, msg_in("kq", "Place everyone at random"), starts.place_players),
            (setup.Rebuild, msg_in("kq", "Take the new build"), roster.rebuild),
        )
    ),
    msg_in("kq", "Game"): (
        CommandRow(setup.EndGame, msg_in("kq", "End the game"), ending.end_game, listed=False),
        CommandRow(gm.Tell, msg_in("kq", "Tell players"), overrules.tell),
        CommandRow(gm.RenameGame, msg_in("kq", "Rename the game"), map_editing.rename_game),
        CommandRow(
            gm.RemoveTemplate, msg_in("kq", "Remove a template"), map_editing.remove_template
        ),
        CommandRow(
            gm.SaveTemplates,
            msg_in("kq", "Save templates"),
            map_editing.save_templates,
            listed=False,
        ),
        CommandRow(
            gm.SetSettings, msg_in("kq", "Change settings"), map_editing.set_settings, listed=False
        ),
        CommandRow(
            gm.SetLanguage, msg_in("kq", "Set the language"), map_editing.set_language, listed=False
        ),
        CommandRow(gm.EndRound, msg_in("kq", "End Round"), rounds.end_round, listed=False),
    ),
}
ROWS = {row.command.__name__: row for rows in GROUPS.values() for row in rows}
