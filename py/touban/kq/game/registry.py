"""Every command: its name, its price, when it is open, and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from touban.dice.rolls import Procedure
from touban.kq.costs import PRICES, Action
from touban.kq.game import invoking
from touban.kq.game.combat import attacks, flee, tactics
from touban.kq.game.combat.turn_order import calm
from touban.kq.game.commands import gm as e
from touban.kq.game.commands import players as c
from touban.kq.game.commands import preconditions
from touban.kq.game.commands.preconditions import Need, able, meeting, turn, turn_in_fight
from touban.kq.game.draft import Draft
from touban.kq.game.gm import map_editing, orders, overrules, roster
from touban.kq.game.world import exploring, halts, inventory, rounds, teams, traps, travel
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import Skill, SkillCommand
from touban.text import Text, msg_in

Rule = Callable[[Draft, Any], Procedure[None] | None]


class Row(Struct, frozen=True):
    """A row with a `skill` is for its holders. One that is not `listed` has no generic form."""

    command: type[c.Command]
    label: Text
    rule: Rule
    needs: tuple[Need, ...] = ()
    action: Action | None = None
    skill: str = ""
    listed: bool = True


def _priced(command: type[c.Command], action: Action, rule: Rule, *wanted: Need) -> Row:
    return Row(command, PRICES[action].name, rule, (able, *wanted), action)


def _opened_by(skill: Skill, opened: SkillCommand) -> Row:
    needs = (able, calm) if opened.outside_fights else (able,)
    action = Action.ATTACK if opened.is_attack else None
    return Row(opened.command, opened.label or skill.name, opened.rule, needs, action, skill.id)


_HANDS_FREE = (able, turn_in_fight)
GROUPS: dict[Text, tuple[Row, ...]] = {
    msg_in("kq", "Exploring"): (
        Row(e.LetPass, msg_in("kq", "No ambush: walk on"), halts.let_pass, (halts.nobody_waits,)),
        _priced(c.Move, Action.MOVE, travel.move, calm),
        _priced(c.Search, Action.SEARCH, exploring.search, calm),
        _priced(c.Hide, Action.HIDE, exploring.hide, calm, preconditions.in_the_open),
        _priced(c.Carry, Action.CARRY, travel.move, calm),
        _priced(c.Blockade, Action.BLOCKADE, exploring.blockade, calm),
        Row(
            c.LiftBlockade,
            msg_in("kq", "Lift the blockade"),
            exploring.lift_blockade,
            (preconditions.blockading,),
        ),
        _priced(c.SetTrap, Action.SET_TRAP, traps.set_trap, calm),
        Row(c.OtherAction, msg_in("kq", "Something else"), exploring.other_action, _HANDS_FREE),
    ),
    msg_in("kq", "Fighting"): (
        _priced(c.Attack, Action.ATTACK, attacks.attack, turn),
        Row(c.Declare, msg_in("kq", "Announce an attack"), tactics.declare, (able, turn)),
        _priced(c.Assist, Action.ASSIST, attacks.assist, preconditions.opening),
        _priced(c.Ambush, Action.AMBUSH, attacks.ambush, calm),
        _priced(c.Betray, Action.BETRAY, attacks.betray, turn),
        _priced(c.Rob, Action.ROB, tactics.rob, preconditions.not_fighting, turn),
        _priced(c.ChangeRow, Action.CHANGE_ROW, tactics.change_row, meeting),
        Row(c.Talk, msg_in("kq", "Talk"), tactics.pass_turn, (meeting, turn)),
        Row(c.Wait, msg_in("kq", "Wait"), tactics.pass_turn, (meeting, turn)),
        _priced(c.Flee, Action.FLEE, flee.flee, meeting, preconditions.turn_or_free_step),
        _priced(c.Pursue, Action.PURSUE, flee.pursue, preconditions.chasing, turn),
    ),
    msg_in("kq", "Skills"): (
        Row(c.UseSkill, msg_in("kq", "Use a skill"), invoking.use_skill, (able,)),
        *(_opened_by(skill, each) for skill in SKILLS.values() for each in skill.commands),
    ),
    msg_in("kq", "Items"): (
        Row(c.Use, msg_in("kq", "Eat or use"), inventory.use, _HANDS_FREE, Action.USE_ITEM),
        Row(c.Equip, msg_in("kq", "Equip"), inventory.equip, (able,)),
        Row(c.Unequip, msg_in("kq", "Put away"), inventory.equip, (able,)),
        Row(c.Reload, PRICES[Action.RELOAD].name, inventory.reload, (able,)),
        Row(c.Give, msg_in("kq", "Give"), inventory.give, _HANDS_FREE),
        Row(c.Drop, PRICES[Action.DROP].name, inventory.drop),
        Row(c.PickUp, msg_in("kq", "Pick up"), inventory.pick_up, _HANDS_FREE),
        Row(c.Recover, msg_in("kq", "Recover a thrown weapon"), exploring.recover, _HANDS_FREE),
        Row(c.LootBody, msg_in("kq", "Take from a body"), inventory.loot_body, _HANDS_FREE),
        _priced(c.Stash, Action.STASH, inventory.stash, calm),
        _priced(c.Poison, Action.POISON, inventory.poison, turn_in_fight),
    ),
    msg_in("kq", "Teams"): (
        Row(c.TeamUp, msg_in("kq", "Team up"), teams.team_up, (preconditions.not_fighting,)),
        Row(c.LeaveTeam, msg_in("kq", "Leave the team"), teams.leave_team, (preconditions.teamed,)),
        Row(c.ShareMap, msg_in("kq", "Share maps"), teams.share_map, (preconditions.not_fighting,)),
    ),
    msg_in("kq", "Orders"): (
        Row(e.ReceiveOrder, msg_in("kq", "Receive orders"), orders.receive_order),
        Row(e.SetStanding, msg_in("kq", "Standing orders"), orders.set_standing),
        Row(e.EditOrder, msg_in("kq", "Correct orders"), orders.edit_order, listed=False),
        Row(e.MoveOrder, msg_in("kq", "Reorder the queue"), orders.move_order, listed=False),
        Row(e.FinishOrder, msg_in("kq", "Tick off orders"), orders.finish_order, listed=False),
        Row(e.WithdrawOrder, msg_in("kq", "Withdraw orders"), orders.withdraw_order, listed=False),
        Row(e.MarkSent, msg_in("kq", "Mark a report as sent"), overrules.mark_sent, listed=False),
    ),
    msg_in("kq", "Overruling"): (
        Row(e.Overrule, msg_in("kq", "Set numbers"), overrules.overrule),
        Row(e.SetStates, msg_in("kq", "Set states"), overrules.set_states),
        Row(e.Place, msg_in("kq", "Put in an area"), overrules.place),
        Row(e.GrantItem, msg_in("kq", "Grant an item"), overrules.grant_item),
        Row(e.TakeItem, msg_in("kq", "Take an item away"), overrules.take_item),
        Row(e.RemoveBuff, msg_in("kq", "End an effect"), overrules.remove_buff),
        Row(e.SpringTrap, msg_in("kq", "Spring a trap"), overrules.spring_trap),
        Row(e.Reveal, msg_in("kq", "Notice someone"), overrules.reveal),
        Row(e.SetKnown, msg_in("kq", "Set known areas"), overrules.set_known),
        Row(e.StartFight, msg_in("kq", "Start a meeting"), overrules.start_fight),
        Row(e.GiveTurn, msg_in("kq", "Give the turn"), overrules.hand_turn, (meeting,)),
        Row(e.EndFight, msg_in("kq", "End the fight"), overrules.stop_fight, (meeting,)),
        Row(e.RemovePlayer, msg_in("kq", "Remove the player"), roster.remove_player),
        Row(e.AddPlayer, msg_in("kq", "Add a player"), roster.add_player, listed=False),
        Row(e.SetCharacter, msg_in("kq", "Edit the character"), roster.set_character, listed=False),
        Row(
            e.ChangeCharacter,
            msg_in("kq", "Change character"),
            roster.change_character,
            listed=False,
        ),
        Row(e.GrantTalent, msg_in("kq", "Grant a talent"), roster.grant_talent, listed=False),
        Row(e.GrantBuff, msg_in("kq", "Grant an effect"), overrules.grant_buff, listed=False),
    ),
    msg_in("kq", "Map"): (
        Row(e.AddArea, msg_in("kq", "Add an area"), map_editing.add_area),
        Row(e.EditArea, msg_in("kq", "Edit the area"), map_editing.edit_area),
        Row(e.AddLoot, msg_in("kq", "Add loot"), map_editing.add_loot),
        Row(e.RemoveThing, msg_in("kq", "Remove loot"), map_editing.remove_thing),
        Row(e.AddTrap, msg_in("kq", "Add a trap"), map_editing.add_trap),
        Row(e.RemoveTrap, msg_in("kq", "Remove a trap"), map_editing.remove_trap),
        Row(e.RemoveArea, msg_in("kq", "Remove the area"), map_editing.remove_area),
        Row(e.MoveArea, msg_in("kq", "Move the area"), map_editing.move_area, listed=False),
    ),
    msg_in("kq", "Game"): (
        Row(e.Tell, msg_in("kq", "Tell players"), overrules.tell),
        Row(e.RenameGame, msg_in("kq", "Rename the game"), map_editing.rename_game),
        Row(e.RemoveTemplate, msg_in("kq", "Remove a template"), map_editing.remove_template),
        Row(
            e.SaveTemplates,
            msg_in("kq", "Save templates"),
            map_editing.save_templates,
            listed=False,
        ),
        Row(e.SetSettings, msg_in("kq", "Change settings"), map_editing.set_settings, listed=False),
        Row(
            e.SetLanguage, msg_in("kq", "Set the language"), map_editing.set_language, listed=False
        ),
        Row(e.EndRound, msg_in("kq", "End Round"), rounds.end_round, listed=False),
    ),
}
ROWS = {row.command.__name__: row for rows in GROUPS.values() for row in rows}
