"""Meetings and fights: who is in one, and whose turn it is."""

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.character import clamp_count
from touban.kq.effects import Stat, Trigger
from touban.kq.game.commands.paying import cannot_pay, pay
from touban.kq.game.draft import Draft
from touban.kq.game.events import all_of, who
from touban.kq.game.knowledge.sight import notice
from touban.kq.game.luck import sway
from touban.kq.game.reasons import DIE_FACE, reasons, summed
from touban.kq.game.state import Fight, Fighter, Player, allied, without
from touban.kq.mechanics.buffs import spend
from touban.kq.mechanics.checks import ORDER_REROLLS
from touban.kq.mechanics.costs import inability
from touban.kq.mechanics.modifiers import value, whole
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.text import Text, msg, msg_in, verbatim

TURN_ORDER = msg_in("kq", "Turn order")


def engage(draft: Draft, first: tuple[int, ...], second: tuple[int, ...]) -> Fight:
    """Bring two groups into one meeting. If it is new, `first` has the initiative."""
    fight = _merge(draft, first + second)
    if fight is None:
        fighters = (Fighter(first[0], 0, 1),)
        fight = Fight(draft.new_id(), draft.player(first[0]).area, fighters, first)
        draft.fights[fight.id] = fight
        _refresh(draft, first[0])
    for group, foes in ((first, second), (second, first)):
        for newcomer in without(group, *fight.players):
            fighter = _place(fight, newcomer, group, foes)
            fight = draft.change_fight(fight.id, fighters=(*fight.fighters, fighter))
            _refresh(draft, newcomer)
    notice(draft, fight.players, fight.players)
    return fight


def win_initiative(draft: Draft, first: tuple[int, ...], second: tuple[int, ...]) -> None:
    """Bring two groups into a meeting. Newcomers act next, even in a running fight."""
    newcomers = not any(map(draft.fight_of, first))
    fight = engage(draft, first, second)
    if newcomers:
        fighters = tuple(map(fight.fighter, (*first, *without(fight.players, *first))))
        draft.change_fight(fight.id, fighters=fighters, turn=first[:1] if fight.ordered else first)


def change_fighter(draft: Draft, fight: int, player: int, **changes: object) -> None:
    """Set fields of one player's place in a fight."""
    fighters = tuple(
        replace(each, **changes) if each.player == player else each
        for each in draft.fights[fight].fighters
    )
    draft.change_fight(fight, fighters=fighters)


def leave_fight(draft: Draft, player: int) -> None:
    """Take a player out of any fight, and out of all that it holds of them."""
    fight = draft.fight_of(player)
    if fight is None:
        return
    draft.reach(Moment.TURN_ENDS, player)
    fighters = tuple(each for each in fight.fighters if each.player != player)
    if not fighters:
        del draft.fights[fight.id]
        return
    rest = without(fight.players, player)
    declared, last = (
        None if blow and player in (blow.attacker, blow.target) else blow
        for blow in (fight.declared, fight.last)
    )
    draft.change_fight(
        fight.id,
        fighters=fighters,
        turn=rest[:1] if fight.ordered else without(fight.turn, player) or rest,
        at_peace=without(fight.at_peace, player),
        declared=declared,
        last=last and replace(last, assisted_by=without(last.assisted_by, player)),
    )


def current_fight(draft: Draft, player: int) -> Fight:
    """Give a player's meeting or fight, and refuse if they are in none."""
    fight = draft.fight_of(player)
    if fight is None:
        raise RuleError(msg("{name} is not in a fight.", name=draft.name(player)))
    return fight


def calm(draft: Draft, player: Player) -> Text | None:
    """Say why a player is not free to go about their business, if so."""
    if draft.fight_of(player.id):
        return msg("{name} must first fight, talk or flee.", name=player.name)
    return None


def require_calm(draft: Draft, player: int) -> None:
    """Refuse a player who is in a meeting."""
    if reason := calm(draft, draft.player(player)):
        raise RuleError(reason)


def not_their_turn(fight: Fight, player: int, name: str) -> Text | None:
    """Say that it is not a player's turn, if so."""
    return None if player in fight.turn else msg("It is not the turn of {name}.", name=name)


def require_turn(draft: Draft, fight: Fight, player: int) -> None:
    """Refuse a player whose turn it is not."""
    if reason := not_their_turn(fight, player, draft.player(player).name):
        raise RuleError(reason)


def end_turn(draft: Draft, player: int) -> None:
    """End a player's turn, if it is theirs, and pass it to whoever is next."""
    fight = draft.fight_of(player)
    if fight is None or player not in fight.turn:
        return
    locked = list(draft.player(player).locked)
    for key in set(locked):
        locked.remove(key)
    draft.change(player, locked=tuple(locked))
    draft.reach(Moment.TURN_ENDS, player)
    others = tuple(each for each in fight.fighters if each.player != player)
    fighters = (*others, fight.fighter(player))
    if fight.ordered:
        turn: tuple[int, ...] = (fighters[0].player,)
    else:
        turn = without(fight.players, *draft.party(player)) or fight.players
    draft.change_fight(fight.id, fighters=fighters, turn=turn, declared=None)


def give_turn(draft: Draft, player: int) -> None:
    """Put a player first in their fight, and give them the turn."""
    if fight := draft.fight_of(player):
        fighters = tuple(sorted(fight.fighters, key=lambda each: each.player != player))
        draft.change_fight(fight.id, fighters=fighters, turn=(player,))


def pay_errand(draft: Draft, actor: int, points: int = 0, *, combat: bool = False) -> None:
    """Pay for something done with the hands. A fight takes at least a point, and the turn."""
    fight = draft.fight_of(actor)
    if fight is None or not fight.begun:
        pay(draft, actor, points, combat=combat)
        return
    require_turn(draft, fight, actor)
    pay(draft, actor, max(1, points), combat=True)
    forgo_attack(draft, fight, actor)


def forgo_attack(draft: Draft, fight: Fight, actor: int) -> None:
    """End a turn that made no attack. In a fight that has begun, that also ends a blockade."""
    if fight.begun:
        end_blockade(draft, actor)
    draft.change_fight(fight.id, last=None)
    end_turn(draft, actor)


def end_blockade(draft: Draft, guard: int) -> None:
    """End a player's blockade, if they hold one, and tell them."""
    if draft.player(guard).blocking:
        draft.change(guard, blocking=0)
        draft.tell(guard, msg("The blockade of {name} ends.", name=who(guard)))


def roll_order(draft: Draft, opener: int) -> Procedure[None]:
    """Roll for places after the first open attack. Its maker goes last."""
    fight = draft.fight_of(opener)
    if fight is None or fight.ordered:
        return
    living = [each for each in without(fight.players, opener) if draft.player(each).alive]
    rolled: dict[int, list[int]] = {player: [] for player in living}
    sums = []
    for _ in range(ORDER_REROLLS + 1):
        faces = list(rolled.values())
        for player in [each for each in living if faces.count(rolled[each]) > 1]:
            found = yield from _order_roll(draft, player)
            rolled[player].append(whole(found))
            sums.append(summed(verbatim(draft.player(player).name), found))
    order = (*sorted(living, key=rolled.__getitem__, reverse=True), opener)
    fighters = tuple(map(fight.fighter, (*order, *without(fight.players, *order))))
    draft.change_fight(fight.id, fighters=fighters, turn=order[:1], ordered=True)
    if len(living) > 1:
        draft.tell(order, msg("Turn order: {names}.", names=all_of(order)), *sums)


def settle_fight(draft: Draft, fight_id: int) -> None:
    """End a fight that cannot go on, or pass over those who cannot take their turn."""
    fight = draft.fights[fight_id]
    if _is_over(draft, fight):
        end_fight(draft, fight)
        return
    while not any(_can_take_turn(draft, each) for each in fight.turn):
        passed = fight.turn
        for player in passed:
            _shake_off_stun(draft, player)
        end_turn(draft, passed[0])
        fight = draft.fights[fight_id]
        if not fight.ordered and all(_unable(draft, each) for each in fight.turn):
            fight = draft.change_fight(fight_id, turn=fight.players)
    earlier = next((each for each in draft.before.fights if each.id == fight_id), None)
    if earlier is None or (earlier.turn, earlier.last) != (fight.turn, fight.last):
        draft.tell(fight.players, msg("Next to act: {names}.", names=all_of(fight.turn)))


def end_fight(draft: Draft, fight: Fight) -> None:
    """End a meeting or a fight, and unlock its players' abilities."""
    del draft.fights[fight.id]
    for player in fight.players:
        draft.change(player, locked=())
        draft.reach(Moment.TURN_ENDS, player)
    text = msg("The fight is over.") if fight.begun else msg("The meeting ends without a fight.")
    draft.tell(fight.players, text)


def _order_roll(draft: Draft, player: int) -> Procedure[tuple[Modifier, ...]]:
    die = yield from draft.roll("order", TURN_ORDER, player)
    found = reasons(draft, player, Stat.TURN_ORDER) + (yield from sway(draft, player))
    draft.put(player, spend(draft.character(player), Trigger.TURN_ORDER))
    return (Modifier(DIE_FACE, die), *found)


def _is_over(draft: Draft, fight: Fight) -> bool:
    players = [draft.player(each) for each in fight.players]
    hostile = any(not allied(a, b) for at, a in enumerate(players) for b in players[:at])
    # A dodge is the cheapest thing that a fighter can pay for.
    spent = all(cannot_pay(each.character, draft.settings, Verb.DODGE) for each in players)
    waiting = [each for each in fight.players if not _unable(draft, each)]
    return not hostile or spent or set(waiting) <= set(fight.at_peace)


def _unable(draft: Draft, player: int) -> bool:
    return inability(draft.character(player), draft.settings) is not None


def _can_take_turn(draft: Draft, player: int) -> bool:
    return not (draft.character(player).loses_turn or _unable(draft, player))


def _shake_off_stun(draft: Draft, player: int) -> None:
    if draft.character(player).loses_turn:
        draft.put(player, draft.character(player), loses_turn=False)
        draft.show(player, msg("{name} is stunned and loses the turn.", name=who(player)))


def _merge(draft: Draft, players: tuple[int, ...]) -> Fight | None:
    found = {fight.id: fight for fight in map(draft.fight_of, players) if fight}
    if not found:
        return None
    kept, *others = sorted(found.values(), key=lambda fight: not fight.begun)
    for other in others:
        del draft.fights[other.id]
        kept = draft.change_fight(kept.id, fighters=kept.fighters + other.fighters)
    return kept


def _place(fight: Fight, player: int, group: tuple[int, ...], foes: tuple[int, ...]) -> Fighter:
    """Place a newcomer in a front row: beside a friend if one is there, else facing a foe."""
    friend = next((each for each in fight.fighters if each.player in group), None)
    foe = next((each for each in fight.fighters if each.player in foes), None)
    far = friend.side == 1 if friend else foe is not None and foe.side == 0
    return Fighter(player, 1, 2) if far else Fighter(player, 0, 1)


def _refresh(draft: Draft, player: int) -> None:
    if draft.settings.cp_per_fight:
        character = draft.character(player)
        draft.put(player, character, cp=clamp_count(value(character, draft.settings, Stat.CP)))
