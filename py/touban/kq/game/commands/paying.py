"""Paying for a command, and what merely acting brings to an end."""

from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.mechanics import costs
from touban.kq.mechanics.costs import PRICES
from touban.kq.settings import Settings
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.kq.upkeep import shown
from touban.text import Text, msg


def pay_for(draft: Draft, actor: int, action: Verb) -> None:
    """Pay for an action at its listed price."""
    _acted(draft, actor, costs.pay_for(draft.character(actor), draft.settings, action))


def pay(draft: Draft, actor: int, points: int, *, combat: bool = False) -> None:
    """Pay points for an act. Even a free one needs its actor to be able."""
    costs.require_able(draft.character(actor), draft.settings)
    _acted(draft, actor, costs.pay(draft.character(actor), draft.settings, points, combat=combat))


def cannot_pay(character: Character, settings: Settings, action: Verb) -> Text | None:
    """Say why a character cannot pay for an action, if so."""
    try:
        costs.pay_for(character, settings, action)
    except RuleError as error:
        return error.reason
    return None


def price(character: Character, settings: Settings, action: Verb) -> Text:
    """Say what an action would cost a character now."""
    points = sum(each.amount for each in costs.action_cost(character, settings, action))
    return msg("{n} CP", n=points) if PRICES[action].combat else msg("{n} AP", n=points)


def grant_free_step(draft: Draft, player: int) -> None:
    """Make a player's next step, escape or change of rows free, unless they first do more."""
    draft.change(player, free_step=True)
    draft.tell(player, msg("{name} may now move or flee for free.", name=who(player)))


def _acted(draft: Draft, actor: int, paid: Character) -> None:
    if paid.hp < draft.character(actor).hp:
        text = msg("The body wound leaves {name} at {hp} HP.", name=who(actor), hp=shown(paid.hp))
        draft.tell(actor, text)
    draft.change(actor, character=paid, quarry=0, free_step=False)
    draft.reach(Moment.ACTS, actor)
    for other in draft.living_in(draft.player(actor).area):
        draft.reach(Moment.SUBJECT_ACTS, other.id, actor)
