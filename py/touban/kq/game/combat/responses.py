"""How an attack is answered, and so who takes it."""

from msgspec import Struct

from touban.errors import RuleError
from touban.kq.effects import Case
from touban.kq.game.commands.paying import cannot_pay, pay_for
from touban.kq.game.commands.players import Response
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.invoking import unusable, use_plain
from touban.kq.game.world.teams import require_ally
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.costs import PRICES
from touban.kq.skills.skill import SkillTrait
from touban.kq.steps import Verb
from touban.text import msg

COVERS = (Verb.COVER_DEFEND, Verb.COVER_DODGE)


class Defence(Struct, frozen=True):
    defender: int
    cases: frozenset[Case] = frozenset()


def respond(
    draft: Draft,
    attacker: int,
    target: int,
    response: Response = "standing",
    coverer: int | None = None,
) -> Defence:
    """Pay for the target's response, and give who takes the attack and how."""
    stunned = draft.character(target).loses_response
    draft.put(target, draft.character(target), loses_response=False)
    if response == "standing":
        action = None if stunned else _follow_standing_orders(draft, target)
    else:
        action = None if response == "none" else Verb(response)
    if action is None:
        return Defence(target)
    defender = _coverer(draft, attacker, target, coverer) if action in COVERS else target
    if stunned if defender == target else draft.character(defender).loses_response:
        raise RuleError(msg("{name} is stunned and cannot respond.", name=draft.name(defender)))
    pay_for(draft, defender, action)
    if _announce(draft, attacker, defender, action):
        return Defence(defender, frozenset({Case(action.value)}))
    return Defence(target)


def _follow_standing_orders(draft: Draft, target: int) -> Verb | None:
    """Use the standing skill, and give the standing response, as far as they are affordable."""
    player = draft.player(target)
    guard = abilities(player.character).get(player.standing.guard_with)
    if guard and not (guard.aimed or unusable(draft, player, guard.key)):
        use_plain(draft, target, (guard.key,))
    action = player.standing.response
    if action not in (Verb.DODGE, Verb.DEFEND):
        return None
    return None if cannot_pay(draft.character(target), draft.settings, action) else action


def _coverer(draft: Draft, attacker: int, target: int, coverer: int | None) -> int:
    if not coverer or coverer == attacker:
        raise RuleError(msg("Choose the teammate who covers."))
    require_ally(draft, target, coverer)
    return coverer


def _announce(draft: Draft, attacker: int, defender: int, action: Verb) -> bool:
    """Make a response known, and tell whether it has any effect."""
    feints = [draft.character(each).can(SkillTrait.FEINTS) for each in (attacker, defender)]
    private = any(feints) and not all(feints)
    draft.tell(
        (defender,) if private else draft.witnesses(defender),
        msg("{name} responds: {response}.", name=who(defender), response=PRICES[action].name),
    )
    voiding = draft.character(attacker).hooks(lambda each: each.voids_response)
    return not any(voids(draft, attacker, defender) for voids in voiding)
