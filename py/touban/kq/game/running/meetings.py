"""What players do about each other: by their orders, by standing orders, or as the GM is told."""

from collections.abc import Iterable, Iterator
from itertools import islice

from touban.kq.game.commands import players as c
from touban.kq.game.commands.gm import Spare
from touban.kq.game.commands.paying import cannot_pay
from touban.kq.game.draft import Draft
from touban.kq.game.knowledge.voice import ids
from touban.kq.game.perform import obstacle
from touban.kq.game.registry import ROWS
from touban.kq.game.running.plays import Cause, OrderPlay, Stop, play_of, refusal
from touban.kq.game.running.steps import others_in_sight, take_step
from touban.kq.game.state import Fight, Player, without
from touban.kq.items import Slot
from touban.kq.mechanics.describing import paragraph
from touban.kq.steps import OrderStep, Proviso, Verb
from touban.text import msg, msg_in

_MOST_TARGETS = 4  # Of a stop's buttons. The player's panel has the rest.
_HOSTILE = (Verb.ATTACK, Verb.AMBUSH, Verb.ASSIST, Verb.BETRAY, Verb.ROB)
_ABOUT_OTHERS = (
    *_HOSTILE,
    *(Verb.TALK, Verb.WAIT, Verb.FLEE, Verb.PURSUE, Verb.CHANGE_ROW),
    *(Verb.TEAM_UP, Verb.SHARE_MAP, Verb.GIVE),
)
_SIGHTED = ids(
    "{first} may ambush {second}.",
    "The move waits for an ambush by {names}, and so does the report of it.",
)


def ordered(draft: Draft, player: Player, *only: Verb) -> OrderPlay | Stop | None:
    """Find what a player's orders say of the company that they are in, if it can be done now.

    A skill goes with the step that it comes before. Any verbs given are the `only` ones wanted.
    """
    return _first_playable(draft, player, _about_others(draft, player, only))


def _about_others(draft: Draft, player: Player, only: tuple[Verb, ...] = ()) -> list[OrderStep]:
    order = draft.game.order_of(player.id)
    if order is None:
        return []
    steps = [each for each in order.on_call if each.only_if is Proviso.MET]
    steps = steps if others_in_sight(draft, player) else []
    steps = [each for each in steps if not only or each.action in only]
    deed = next((each for each in order.due if each.action), OrderStep())
    if deed.action in (only or _ABOUT_OTHERS) and not order.text:
        steps.append(order.due[0])
    return steps


def _first_playable(
    draft: Draft, player: Player, steps: list[OrderStep]
) -> OrderPlay | Stop | None:
    order = draft.game.order_of(player.id)
    taken = (take_step(draft, order, each) for each in steps if order)
    return next(
        (e for e in taken if isinstance(e, OrderPlay) or e.cause is not Cause.IMPOSSIBLE), None
    )


def in_meeting(draft: Draft, fight: Fight, *, by_standing_orders: bool) -> OrderPlay | Stop:
    """Give the next play of a meeting or a fight, or stop for whoever has the turn."""
    if found := (
        _assist(draft, fight)
        or _preparation(draft, fight)
        or _free_step(draft, fight, by_standing_orders)
    ):
        return found
    able = [each for each in fight.turn if not obstacle(draft, ROWS["Talk"], each)]
    players = [draft.player(each) for each in able or fight.turn]
    player = min(players, key=lambda each: each.id in fight.at_peace)
    if by_standing_orders and player.character.hp <= player.standing.flee_at:
        for escape in _escapes(draft, player):
            return play_of(draft.game, escape)
    for each in players:
        if found := ordered(draft, each):
            return found
    attack = _default_attack(draft, fight, player)
    talk = OrderPlay(msg_in("kq", "Talk"), (c.Talk(player.id),))
    if by_standing_orders:
        play = attack if attack and _fights_on(draft, fight, player) else talk
        return play_of(draft.game, *play.commands)
    options = ({"attack": attack} if attack else {}) | {"talk": talk}
    options |= _flights(draft, player)
    foes = without(fight.players, *draft.party(player.id))
    others = _other_targets(draft, attack.commands[0], foes) if attack else {}
    names, area = draft.gm.all(fight.players), draft.area(fight.area).name
    if fight.begun:
        text = msg("A fight in {area}: {names}.", area=area, names=names)
    else:
        text = msg("A meeting in {area}: {names}.", area=area, names=names)
    text = paragraph(text, msg("What does {name} do?", name=player.name))
    cause = Cause.FIGHT if fight.begun else Cause.MEETING
    return Stop(cause, player.id, text, options, others=others)


def on_sighting(draft: Draft, player: Player) -> OrderPlay | Stop | None:
    """Let a player who has noticed someone, and is unseen, decide once whether to ambush."""
    fresh = without(others_in_sight(draft, player), *player.spared)
    unwary = [each for each in fresh if player.id not in draft.player(each).sees]
    ambush = _first_allowed(draft, (c.Ambush(player.id, each) for each in unwary))
    if not isinstance(ambush, c.Ambush):
        return None
    target = draft.player(ambush.target).name
    options = {
        "spare": OrderPlay(
            msg_in("kq order", "No ambush"), tuple(map(Spare, draft.party(player.id)))
        ),
        "attack": _strike(draft, ambush),
    }
    text = msg("{name} has seen {target}, and is unseen.", name=player.name, target=target)
    others = _other_targets(draft, ambush, unwary)
    return Stop(Cause.SIGHTING, player.id, text, options, restates=_SIGHTED, others=others)


def on_escape(draft: Draft, player: Player, *, by_standing_orders: bool) -> OrderPlay | Stop | None:
    """Let a player from whom someone has just fled decide whether to pursue."""
    pursue = c.Pursue(player.id)
    if not player.quarry or refusal(draft.game, pursue):
        return None
    if found := ordered(draft, player):
        return found
    if player.standing.pursue:
        return play_of(draft.game, pursue)
    options = {
        "spare": OrderPlay(msg("Let them go"), (Spare(player.id),)),
        "attack": OrderPlay(msg_in("kq", "Pursue"), (pursue,)),
    }
    if by_standing_orders:
        return options["spare"]
    text = msg("{target} has fled from {name}.", target=draft.name(player.quarry), name=player.name)
    return Stop(Cause.PURSUIT, player.id, text, options)


def _assist(draft: Draft, fight: Fight) -> OrderPlay | Stop | None:
    """Find an order to assist the attack just made. It takes no turn, and the next act bars it."""
    if fight.last is None:
        return None
    mates = map(draft.player, draft.party(fight.last.attacker)[1:])
    return next(filter(None, (ordered(draft, each, Verb.ASSIST) for each in mates)), None)


def _preparation(draft: Draft, fight: Fight) -> OrderPlay | None:
    """Find a fighter whose next step needs no turn: a change of rows, or a skill for a meeting."""
    for player in map(draft.player, fight.players):
        steps = [
            each
            for each in _about_others(draft, player)[:1]
            if each.action is Verb.CHANGE_ROW or (each.ability and each.on_call)
        ]
        found = None if player.character.loses_response else _first_playable(draft, player, steps)
        if isinstance(found, OrderPlay):
            return found
    return None


def _free_step(draft: Draft, fight: Fight, by_standing_orders: bool) -> OrderPlay | Stop | None:
    """Let whoever has a free step take it, before another's turn takes it from them."""
    for player in map(draft.player, without(fight.players, *fight.turn)):
        if not player.free_step:
            continue
        if found := ordered(draft, player, Verb.FLEE):
            return found
        flights = _flights(draft, player)
        if flights and not by_standing_orders:
            stay = OrderPlay(msg("Stay and fight"), (Spare(player.id),))
            text = msg("{name} can flee for free, before anyone strikes back.", name=player.name)
            return Stop(Cause.FREE_STEP, player.id, text, {"spare": stay} | flights)
        if flights and player.character.hp <= player.standing.flee_at:
            return flights["flee"]
    return None


def _flights(draft: Draft, player: Player) -> dict[str, OrderPlay]:
    return {
        f"flee{at or ''}": OrderPlay(msg("Flee to {area}", area=draft.area(each.to).name), (each,))
        for at, each in enumerate(_escapes(draft, player))
    }


def _fights_on(draft: Draft, fight: Fight, player: Player) -> bool:
    """Tell whether a player fights on: they strike back, or their orders began the fighting."""
    order = draft.game.order_of(player.id)
    began = order and any(s.action in _HOSTILE and s.id in order.played for s in order.steps)
    return fight.begun and bool(player.standing.strike_back or began)


def _default_attack(draft: Draft, fight: Fight, player: Player) -> OrderPlay | None:
    """Attack with what is in hand, or else reload or close in so as to attack."""
    actor, foes = player.id, without(fight.players, *draft.party(player.id))
    if not foes or cannot_pay(player.character, draft.settings, Verb.ATTACK):
        return None
    plans: list[c.Command] = []
    if (declared := fight.declared) and declared.attacker == actor:
        plans.append(c.Attack(actor, declared.target, declared.parts))
    if fight.last and fight.last.attacker in foes:
        plans.append(c.Attack(actor, fight.last.attacker))
    plans += [c.Attack(actor, each) for each in foes]
    if weapon := player.character.equipped(Slot.MAIN):
        plans.append(c.Reload(actor, weapon.id))
    row = fight.fighter(actor).row
    gap = min((fight.fighter(each).row - row for each in foes), key=abs)
    if abs(gap) > 1:
        plans.append(c.ChangeRow(actor, row + gap // abs(gap)))
    plan = _first_allowed(draft, plans)
    if isinstance(plan, c.Attack):
        return _strike(draft, plan)
    return OrderPlay(ROWS[type(plan).__name__].label, (plan,)) if plan else None


def _other_targets(draft: Draft, first: c.Command, foes: Iterable[int]) -> dict[str, OrderPlay]:
    """If a command is a strike, offer one like it at each of a few other foes."""
    if not isinstance(first, c.Attack | c.Ambush):
        return {}
    strikes = (type(first)(first.actor, each) for each in foes if each != first.target)
    allowed = islice((e for e in strikes if not refusal(draft.game, e)), _MOST_TARGETS - 1)
    return {str(each.target): _strike(draft, each) for each in allowed}


def _strike(draft: Draft, strike: c.Attack | c.Ambush) -> OrderPlay:
    name = draft.player(strike.target).name
    if isinstance(strike, c.Ambush):
        return OrderPlay(msg("Ambush {name}", name=name), (strike,))
    return OrderPlay(msg("Attack {name}", name=name), (strike,))


def _escapes(draft: Draft, player: Player) -> Iterator[c.Flee]:
    """List the exits to flee by, first the one that the player learned of earliest."""
    exits = draft.area(player.area).exits
    known = [each for each in player.known if each in exits]
    ways = (c.Flee(player.id, each) for each in (*known, *sorted(without(exits, *known))))
    return (each for each in ways if not refusal(draft.game, each))


def _first_allowed(draft: Draft, commands: Iterable[c.Command]) -> c.Command | None:
    return next((each for each in commands if not refusal(draft.game, each)), None)
