"""逃跑 and 追击."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.effects import Stat, Trigger
from touban.kq.game.combat.turn_order import current_fight, end_turn, forgo_attack
from touban.kq.game.commands.paying import cannot_pay, pay_for
from touban.kq.game.commands.players import Flee, Pursue
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.chart import routes
from touban.kq.game.luck import roll_action
from touban.kq.game.reasons import by_gm, summed
from touban.kq.game.state import Trip, without
from touban.kq.game.world.exploring import require_next_door
from touban.kq.game.world.travel import await_ambush, blockader, point_to_trail, step, walk
from touban.kq.mechanics.buffs import keep_showing, spend
from touban.kq.mechanics.checks import PURSUE_ABOVE
from touban.kq.mechanics.costs import PRICES
from touban.kq.mechanics.modifiers import whole
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.kq.words import STATS
from touban.text import msg


def flee(draft: Draft, command: Flee) -> Procedure[None]:
    """Leave a fight for the next area. Unless the escape is certain, enemies may pursue."""
    actor, fight = command.actor, current_fight(draft, command.actor)
    require_next_door(draft, actor, command.to)
    if blockader(draft, actor, command.to):
        raise RuleError(msg("The way to {area} is blockaded.", area=draft.area(command.to).name))
    sure = _pay_escape(draft, actor)
    if not sure and not (yield from _gets_away(draft, command)):
        forgo_attack(draft, fight, actor)
        return
    draft.show(
        actor,
        msg("{name} flees, too fast to be pursued.", name=who(actor))
        if sure
        else msg("{name} flees.", name=who(actor)),
    )
    for foe in () if sure else without(fight.players, *draft.party(actor)):
        draft.change(foe, quarry=actor)
        if draft.player(foe).standing.pursue:
            draft.note(msg("{name} has a standing order to pursue.", name=draft.name(foe)))
    yield from step(draft, Trip((actor,), (command.to,), paid=1))


def pursue(draft: Draft, command: Pursue) -> Procedure[None]:
    """Roll to follow whoever has just fled, and go after them on a success."""
    actor, name = command.actor, draft.name(command.actor)
    player = draft.player(actor)
    trail = routes(draft.areas, player.area, draft.areas).get(draft.player(player.quarry).area, ())
    pay_for(draft, actor, Verb.PURSUE)
    quarry, label = draft.character(player.quarry), PRICES[Verb.PURSUE].name
    initial = yield from roll_action(draft, actor, "pursue", label, target=player.quarry)
    # The one who fled is not told of the pursuit.
    draft.put(player.quarry, keep_showing(quarry, draft.character(player.quarry)))
    rp = initial.reasons + by_gm(command.adjust)
    working = summed(STATS[Stat.INITIAL], rp)
    if whole(rp) <= PURSUE_ABOVE or not trail:
        draft.tell(actor, msg("{name} loses the trail.", name=name), working)
        end_turn(draft, actor)
        return
    draft.tell(actor, msg("{name} follows the trail.", name=name), working)
    trip = Trip((actor,), trail, paid=1, quarry=player.quarry)
    if not (yield from step(draft, trip)) or not trail[1:]:
        return
    # Past the first area a pursuer pays for moves, and learns the direction if they must stop.
    trip = replace(trip, route=trail[1:], paid=0)
    if not command.follow_trail or cannot_pay(draft.character(actor), draft.settings, Verb.MOVE):
        point_to_trail(draft, actor, trip.route)
    elif not await_ambush(draft, trip):
        yield from walk(draft, trip)


def _pay_escape(draft: Draft, actor: int) -> bool:
    """Pay for fleeing, and tell whether a free step or a skill makes it certain."""
    player = draft.player(actor)
    if player.free_step:
        draft.change(actor, free_step=False)
        return True
    pay_for(draft, actor, Verb.FLEE)
    sure = draft.reach(Moment.FLEES, actor)
    draft.put(actor, spend(draft.character(actor), Trigger.FLEE))
    return sure


def _gets_away(draft: Draft, command: Flee) -> Procedure[bool]:
    actor, needed = command.actor, draft.settings.flee_threshold
    if not needed:
        return True
    initial = yield from roll_action(draft, actor, "flee", PRICES[Verb.FLEE].name)
    rp = initial.reasons + by_gm(command.adjust)
    escapes = whole(rp) >= needed
    draft.show(
        actor,
        msg("{name} breaks away.", name=who(actor))
        if escapes
        else msg("{name} fails to get away.", name=who(actor)),
        summed(STATS[Stat.INITIAL], rp),
    )
    return escapes
