"""What any command may bring about: deaths, debts, lapsed blockades and finished fights."""

from touban.kq.game.combat.turn_order import (
    end_blockade,
    engage,
    give_turn,
    leave_fight,
    settle_fight,
)
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.sight import lose_sight
from touban.kq.game.reasons import count_passives
from touban.kq.game.state import Player, allied, without
from touban.kq.game.world.surroundings import list_remains
from touban.kq.game.world.teams import forget_mate, part_with
from touban.kq.game.world.travel import relocate
from touban.kq.mechanics.costs import inability
from touban.kq.skills.memos import Moment
from touban.text import msg


def settle(draft: Draft) -> None:
    """Apply all that follows from a command once its own rule is done."""
    count_passives(draft)
    _bury_the_dead(draft)
    for was in draft.before.players:
        if not was.alive and (now := draft.players.get(was.id)) and now.alive:
            # Brought back by the GM, and so new to their surroundings.
            relocate(draft, (now.id,), now.area)
    for player in list(draft.players.values()):
        guard = player.character
        if player.blocking and (not guard.ap or inability(guard, draft.settings)):
            end_blockade(draft, player.id)
        if player.mates and player.sees:
            _recognise_deserters(draft, player)
    for first in draft.going_first:
        _seize_initiative(draft, first)
    earlier = {fight.id: fight for fight in draft.before.fights}
    changed = {each.id for each in draft.before.players if draft.players.get(each.id) is not each}
    for fight in list(draft.fights.values()):
        if fight is not earlier.get(fight.id) or not changed.isdisjoint(fight.players):
            settle_fight(draft, fight.id)


def _bury_the_dead(draft: Draft) -> None:
    """Bury all who have died. Through a skill, one death can cause the next."""
    living = [each.id for each in draft.before.players if each.alive and each.id in draft.players]
    while True:
        for player in list(draft.players):
            draft.reach(Moment.COMMAND_ENDS, player)
        dead = [each for each in living if not draft.players[each].alive]
        if not dead:
            return
        for each in dead:
            living.remove(each)
            _bury(draft, each)


def _bury(draft: Draft, dead: int) -> None:
    witnesses = draft.witnesses(dead)
    draft.tell(witnesses, msg("{name} dies.", name=who(dead)), warning=True)
    list_remains(draft, [each for each in witnesses if draft.player(each).alive], dead)
    for witness in witnesses:
        if dead not in draft.player(witness).strangers:
            forget_mate(draft, witness, dead)
    leave_fight(draft, dead)
    lose_sight(draft, dead)
    draft.change(dead, blocking=0, hidden=False, quarry=0, free_step=False)
    draft.reach(Moment.DIES, dead)


def _seize_initiative(draft: Draft, player: int) -> None:
    """Give a player the turn, in a fight or against whoever is in sight."""
    party = draft.party(player)
    if not draft.fight_of(player) and (foes := without(draft.player(player).sees, *party)):
        engage(draft, party, foes)
    give_turn(draft, player)


def _recognise_deserters(draft: Draft, player: Player) -> None:
    """End the bond with each supposed teammate who, face to face, is one no longer."""
    for mate in player.mates:
        named = mate in player.sees and mate not in player.strangers
        if named and not allied(player, draft.player(mate)):
            part_with(draft, player.id, mate)
