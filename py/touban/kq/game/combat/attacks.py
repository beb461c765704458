"""The kinds of attack: who may make each, and what it does to the fight."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.effects import Case, Situation
from touban.kq.game.combat.sequence import ready, strike
from touban.kq.game.combat.turn_order import change_fighter, end_turn, engage, give_turn, roll_order
from touban.kq.game.commands.players import Ambush, Assist, Attack, Betray, Strike
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.sight import mask, require_seen, see, unmask
from touban.kq.game.state import AttackRecord, Fight, without
from touban.kq.game.world.teams import require_ally
from touban.kq.steps import Verb
from touban.text import msg


def open_fight(draft: Draft, actor: int, target: int) -> Fight:
    """Begin or join a fight for an open attack, which brings in both teams and a name."""
    require_seen(draft, actor, target)
    if target in draft.party(actor):
        raise RuleError(msg("Attacking a teammate is a betrayal: use that command."))
    ours = draft.party(actor)
    unmask(draft, actor)
    fight = engage(draft, ours, without(draft.party(target), *ours))
    for player in fight.players:
        draft.change(player, free_step=False)
    return draft.change_fight(fight.id, begun=True, at_peace=())


def attack(draft: Draft, command: Attack) -> Procedure[None]:
    """Make an open attack, end the turn, and roll the fight's order if it has none."""
    actor = command.actor
    fight = open_fight(draft, actor, command.target)
    situation = ready(draft, command)
    _require_reach(draft, fight, command, situation)
    yield from strike(draft, command, Verb.ATTACK, situation)
    last = AttackRecord(actor, command.target, ranged=Case.RANGED in situation)
    draft.change_fight(fight.id, last=last, declared=None)
    end_turn(draft, actor)
    yield from roll_order(draft, actor)


def assist(draft: Draft, command: Assist) -> Procedure[None]:
    """Follow a teammate's attack with a weaker one on the same target."""
    actor, fight = command.actor, fight_to_assist(draft, command.actor)
    if fight is None or fight.last is None or fight.last.target != command.target:
        raise RuleError(msg("An assist follows a teammate’s attack on the same target, once."))
    last = replace(fight.last, assisted_by=(*fight.last.assisted_by, actor))
    unmask(draft, actor)
    fight = engage(draft, (actor, last.attacker), (last.target,))
    situation = ready(draft, command) | {Case.ASSIST}
    _require_reach(draft, fight, command, situation)
    yield from strike(draft, command, Verb.ASSIST, situation)
    draft.change_fight(fight.id, last=last)


def fight_to_assist(draft: Draft, actor: int) -> Fight | None:
    """Find the fight in which a teammate has just attacked, unless the player has assisted."""
    party = draft.party(actor)
    for fight in filter(None, map(draft.fight_of, party[1:])):
        last = fight.last
        fresh = last and last.target not in party and actor not in last.assisted_by
        if last and fresh and last.attacker in party[1:]:
            return fight
    return None


def ambush(draft: Draft, command: Ambush) -> Procedure[None]:
    """Attack someone who has not noticed the attacker, who stays a mystery person."""
    actor, target = command.actor, command.target
    require_seen(draft, actor, target)
    if actor in draft.player(target).sees:
        raise RuleError(
            msg(
                "{target} has noticed {name}, so there can be no ambush.",
                target=draft.name(target),
                name=draft.name(actor),
            )
        )
    fight = draft.fight_of(target)
    for surprised in draft.party(target) + (fight.players if fight else ()):
        if surprised != actor and actor not in draft.player(surprised).sees:
            see(draft, surprised, (actor,), masked=True)
    yield from _surprise(draft, command, Verb.AMBUSH)


def betray(draft: Draft, command: Betray) -> Procedure[None]:
    """Attack a teammate as in an ambush, and then leave the team."""
    actor = command.actor
    require_ally(draft, actor, command.target)
    draft.note(msg("{name} betrays {target}.", name=who(actor), target=who(command.target)))
    mask(draft, actor)
    yield from _surprise(draft, command, Verb.BETRAY)
    # Only now: the team's effects count for both sides of the blow.
    draft.change(actor, mates=(), apart=())


def _surprise(draft: Draft, command: Strike, action: Verb) -> Procedure[None]:
    """Strike with both in front and no response. The attacker keeps the initiative."""
    actor, target = command.actor, command.target
    fight = engage(draft, (actor,), without(draft.party(target), actor))
    side = fight.fighter(target).side
    change_fighter(draft, fight.id, target, row=1 + side)
    change_fighter(draft, fight.id, actor, side=1 - side, row=2 - side)
    situation = ready(draft, command) | {Case.SURPRISE}
    yield from strike(draft, command, action, situation)
    last = AttackRecord(actor, target, ranged=Case.RANGED in situation)
    draft.change_fight(fight.id, begun=True, at_peace=(), last=last, declared=None)
    give_turn(draft, actor)


def _require_reach(draft: Draft, fight: Fight, command: Strike, situation: Situation) -> None:
    gap = abs(fight.fighter(command.actor).row - fight.fighter(command.target).row)
    if Case.MELEE in situation and gap > 1:
        raise RuleError(
            msg("{name} is out of reach: melee crosses one row.", name=draft.name(command.target))
        )
