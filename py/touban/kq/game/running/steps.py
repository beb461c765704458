"""Playing one step of an order."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.commands import players as c
from touban.kq.game.commands.gm import FinishOrder, MarkStep
from touban.kq.game.draft import Draft
from touban.kq.game.running.binding import Binding
from touban.kq.game.running.plays import Cause, OrderPlay, Stop, refusal
from touban.kq.game.running.wording import with_detail_read
from touban.kq.game.state import Order, Player, without
from touban.kq.mechanics.costs import carry_limit
from touban.kq.orders import ANSWERS, called, command_of, step_text
from touban.kq.steps import OrderStep, Proviso, Verb
from touban.text import Text, msg


def take_step(draft: Draft, order: Order, step: OrderStep) -> OrderPlay | Stop:
    """Give the play for a step, or the decision that it needs first."""
    player = draft.player(order.player)
    played = MarkStep(player.id, step.id)
    title = msg("{name}: {text}", name=player.name, text=step_text(player.character, step))
    if not holds(draft, player, step.only_if):
        return OrderPlay(title, (replace(played, progress="skipped"),))
    if step.action in ANSWERS and not step.detail:
        return OrderPlay(title, (played,))
    step = with_detail_read(draft.game, player, step)
    try:
        commands = _commands(draft, order, step)
    except RuleError as error:
        if step.detail or command_of(step) is None:
            return _stop(Cause.WORDS, order, step, title)
        return _stop(Cause.IMPOSSIBLE, order, step, _because(title, error.reason))
    first = commands[0]
    if step.detail:
        plainly = OrderPlay(msg("Play it without the words"), commands)
        return _stop(Cause.WORDS, order, step, title, play=plainly)
    if order.begun == step.id and first != played and not _goes_on(order, player):
        text = _because(title, msg("{name} did not get there.", name=player.name))
        return _stop(Cause.IMPOSSIBLE, order, step, text, play=OrderPlay(msg("Walk on"), commands))
    if isinstance(first, c.TeamUp | c.Give) and commands[1:] == (played,) and _asks(draft, first):
        question = msg("Does {name} agree?", name=draft.player(first.target).name)
        agreed = OrderPlay(msg("They agree"), commands)
        return _stop(Cause.CONSENT, order, step, _because(title, question), play=agreed)
    return OrderPlay(title, commands)


def holds(draft: Draft, player: Player, proviso: Proviso | None) -> bool:
    """Judge a condition by what the player knows."""
    if proviso is Proviso.HURT:
        return player.character.badly_hurt
    return proviso is None or bool(others_in_sight(draft, player)) == (proviso is Proviso.MET)


def others_in_sight(draft: Draft, player: Player) -> tuple[int, ...]:
    """List those whom a player has noticed, apart from teammates."""
    return without(player.sees, *draft.party(player.id))


def arrival_marks(draft: Draft, walkers: tuple[int, ...]) -> tuple[MarkStep, ...]:
    """Give the marks that bring these walkers' unfinished moves up to date."""
    orders = filter(None, map(draft.game.order_of, walkers))
    here = draft.player(walkers[0]).area
    return tuple(
        MarkStep(e.player, e.begun, "played", e.bound_for, here) for e in orders if e.begun
    )


def _commands(draft: Draft, order: Order, step: OrderStep) -> tuple[c.Command, ...]:
    player = draft.player(order.player)
    command, marks = _binding(draft, order, step).ready(), [MarkStep(player.id, step.id)]
    if isinstance(command, c.Move | c.Carry):
        if command.to == player.area:
            return tuple(marks)
        along = _companions(draft, player, command.to)
        marks += [MarkStep(mate, each.id) for mate, each in along.items() if not each.on_call]
        marks = [replace(each, bound_for=command.to, set_out=player.area) for each in marks]
        command = replace(command, companions=tuple(along))
    elif isinstance(command, c.TeamUp):
        marks += _agreement(draft, player, command.target)
    if reason := refusal(draft.game, command):
        raise RuleError(reason)
    return (command, *marks)


def _companions(draft: Draft, leader: Player, to: int) -> dict[int, OrderStep]:
    """Find the teammates here whose own orders take them along, with the step that says so."""
    found = {}
    for order in filter(None, map(draft.game.order_of, draft.party(leader.id)[1:])):
        step = order.next_step
        walks = step and step.action is Verb.MOVE and not step.only_if and not step.detail
        if step and walks and _destination(draft, order, step) == to:
            found[order.player] = step
        for each in order.on_call:
            if each.action is Verb.FOLLOW and _may_mean(each, leader):
                found.setdefault(order.player, each)
    return found


def _destination(draft: Draft, order: Order, step: OrderStep) -> int:
    try:
        return _binding(draft, order, step).area()
    except RuleError:
        return 0


def _binding(draft: Draft, order: Order, step: OrderStep) -> Binding:
    bound_for = order.bound_for if order.begun == step.id else 0
    return Binding(draft, draft.player(order.player), step, bound_for)


def _asks(draft: Draft, offer: c.TeamUp | c.Give) -> bool:
    """Tell whether an offer needs an answer. A teammate takes any gift that they can carry."""
    if isinstance(offer, c.TeamUp) or offer.target not in draft.party(offer.actor):
        return True
    gift, taker = draft.character(offer.actor).item(offer.item), draft.character(offer.target)
    weight = gift.weight * (offer.count or gift.count)
    return bool(weight) and taker.load + weight > carry_limit(taker, draft.settings)


def _agreement(draft: Draft, asker: Player, asked: int) -> list[MarkStep]:
    """Find the step in which a player has asked for the same team."""
    order = draft.game.order_of(asked)
    return [
        MarkStep(asked, step.id)
        for step in (order.open_steps if order else ())
        if step.action is Verb.TEAM_UP and _may_mean(step, asker)
    ][:1]


def _may_mean(step: OrderStep, player: Player) -> bool:
    return not step.target or bool(called(step.target, (player,)))


def _goes_on(order: Order, player: Player) -> bool:
    """Tell whether a move resumes: where a meeting broke into it, unless its walker hid."""
    return order.interrupted_in == player.area and not player.hidden


def _because(title: Text, reason: Text) -> Text:
    return msg("{step} — {reason}", step=title, reason=reason)


def _stop(cause: Cause, order: Order, step: OrderStep, text: Text, **options: OrderPlay) -> Stop:
    player = order.player
    if cause is Cause.WORDS:
        options["done"] = OrderPlay(msg("I have dealt with it"), (MarkStep(player, step.id),))
    options["skip"] = OrderPlay(msg("Skip this step"), (MarkStep(player, step.id, "skipped"),))
    options["finish"] = OrderPlay(msg("Skip the rest of their orders"), (FinishOrder(player),))
    return Stop(cause, player, text, options, step.id)
