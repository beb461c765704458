"""What actions cost a character now, and paying for them."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import Modifier, total
from touban.errors import RuleError
from touban.kq.body import FEET, BodyPart, Hunger
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, Stat
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.kq.skills.skill import SkillTrait
from touban.kq.steps import Verb
from touban.text import Text, msg, msg_in

SURCHARGE = 1  # Points, for each thing that hinders an action
IMMOBILE_PERCENT = 150  # Of the carrying limit
BLEED_HP = 1 * HUNDREDTHS
BLED_OUT_HP = 10  # Hundredths: a body wound stops at dying.
BADLY_HURT = msg_in("kq", "Badly hurt")
OVERLOADED = msg_in("kq", "Overloaded")  # 超重


class Price(Struct, frozen=True):
    """A `combat` action is paid in combat points first, then in action points."""

    name: Text
    points: int
    combat: bool = False


PRICES = {
    Verb.MOVE: Price(msg_in("kq", "Move"), 1),
    Verb.CARRY: Price(msg_in("kq", "Carry a teammate"), 2),
    Verb.SEARCH: Price(msg_in("kq", "Search"), 2),
    Verb.HIDE: Price(msg_in("kq", "Hide"), 1),
    Verb.BLOCKADE: Price(msg_in("kq", "Blockade"), 1),
    Verb.ROB: Price(msg_in("kq", "Rob"), 2),
    Verb.SET_TRAP: Price(msg_in("kq", "Set a trap"), 1),
    Verb.POISON: Price(msg_in("kq", "Poison an item"), 1),
    Verb.STASH: Price(msg_in("kq", "Stash an item"), 1),
    Verb.DROP: Price(msg_in("kq", "Drop an item"), 0),
    Verb.ATTACK: Price(msg_in("kq", "Attack"), 2, combat=True),
    Verb.AMBUSH: Price(msg_in("kq", "Ambush"), 2, combat=True),
    Verb.BETRAY: Price(msg_in("kq", "Betray"), 2, combat=True),
    Verb.ASSIST: Price(msg_in("kq", "Assist"), 1, combat=True),
    Verb.DODGE: Price(msg_in("kq", "Dodge"), 1, combat=True),
    Verb.DEFEND: Price(msg_in("kq", "Defend"), 1, combat=True),
    Verb.COVER_DODGE: Price(msg_in("kq", "Cover by dodging"), 1, combat=True),
    Verb.COVER_DEFEND: Price(msg_in("kq", "Cover by defending"), 2, combat=True),
    Verb.FLEE: Price(msg_in("kq", "Flee"), 1, combat=True),
    Verb.PURSUE: Price(msg_in("kq", "Pursue"), 1, combat=True),
    Verb.USE_ITEM: Price(msg_in("kq", "Use an item"), 1, combat=True),
    Verb.RELOAD: Price(msg_in("kq", "Reload"), 1, combat=True),
    Verb.CHANGE_ROW: Price(msg_in("kq", "Change rows"), 1, combat=True),
}


@lru_cache(maxsize=8)  # A menu asks for it with every price.
def carry_limit(character: Character, settings: Settings) -> int:
    """Give the load that a character carries freely, in hundredths."""
    return max(0, value(character, settings, Stat.CARRY)) * HUNDREDTHS


def inability(character: Character, settings: Settings) -> Text | None:
    """Say why a character can take no action, if so. Dropping things stays possible."""
    if character.dead:
        return msg("{name} is dead.", name=character.name)
    if character.dying and not character.can(SkillTrait.UNHINDERED):
        return msg("{name} is dying and cannot act.", name=character.name)
    if character.hunger is Hunger.STUFFED:
        return msg("{name} is too full to act.", name=character.name)
    if 100 * character.load > IMMOBILE_PERCENT * carry_limit(character, settings):
        return msg("{name} carries too much to act.", name=character.name)
    return None


def require_able(character: Character, settings: Settings) -> None:
    """Refuse a character who can take no action."""
    if reason := inability(character, settings):
        raise RuleError(reason)


def cost(
    character: Character, settings: Settings, points: int, *, moving: bool = False
) -> tuple[Modifier, ...]:
    """List a price with its surcharges. What is free stays free."""
    if not points:
        return ()
    reasons = [Modifier(msg_in("kq", "Base"), points)]
    if character.badly_hurt and not character.can(SkillTrait.UNHINDERED):
        reasons.append(Modifier(BADLY_HURT, SURCHARGE))
    if character.load > carry_limit(character, settings):
        reasons.append(Modifier(OVERLOADED, SURCHARGE))
    if moving and character.wounded(FEET) == len(FEET):
        reasons.append(Modifier(msg("Both feet wounded"), SURCHARGE))
    return tuple(reasons)


def action_cost(character: Character, settings: Settings, action: Verb) -> tuple[Modifier, ...]:
    """List what an action would cost a character now."""
    moving = action in (Verb.MOVE, Verb.CARRY)
    return cost(character, settings, PRICES[action].points, moving=moving)


def pay(
    character: Character,
    settings: Settings,
    points: int,
    *,
    combat: bool = False,
    moving: bool = False,
) -> Character:
    """Pay for one command. A body wound then bleeds."""
    due = total(cost(character, settings, points, moving=moving))
    if not due:
        return character
    require_able(character, settings)
    from_cp = min(due, character.cp) if combat else 0
    if due - from_cp > character.ap:
        raise RuleError(
            msg(
                "Not enough points: this costs {due}, and {name} has {left}.",
                due=due,
                name=character.name,
                left=character.ap + from_cp,
            )
        )
    hp = character.hp
    if BodyPart.BODY in character.wounds:
        hp = hp - BLEED_HP if hp > BLEED_HP else min(hp, BLED_OUT_HP)
    return replace(character, hp=hp, cp=character.cp - from_cp, ap=character.ap - due + from_cp)


def pay_for(character: Character, settings: Settings, action: Verb) -> Character:
    """Pay for an action at its listed price."""
    price = PRICES[action]
    moving = action in (Verb.MOVE, Verb.CARRY)
    return pay(character, settings, price.points, combat=price.combat, moving=moving)
