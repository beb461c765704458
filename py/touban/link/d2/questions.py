"""What a table asks of a player: a defence, or dice such as a death save."""

from collections.abc import Iterable

from msgspec import Struct

from touban.d2.fight.attack.pools import Exchange, defence_check
from touban.d2.fight.attack.spin import why_cannot_spin
from touban.d2.fight.move import Attempt
from touban.d2.stats import Check
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.text import Text, msg


class Question(Struct, frozen=True):
    """`rolls` are the player's own. `raises` lists those that spent points can add dice to."""

    title: Text
    rolls: tuple[tuple[Text, Dice], ...]
    defends: bool = False
    raises: tuple[Check, ...] = ()
    may_spin: bool = False
    may_counter: bool = False


def dice_question(rolls: Iterable[Roll]) -> Question:
    """Ask for rolls that leave nothing to decide."""
    return Question(msg("Your roll"), tuple((each.label, each.dice) for each in rolls))


def guard_checks(met: Attempt, exchange: Exchange) -> tuple[Check, ...]:
    """List the rolls of a defender's that points can raise."""
    stages = (exchange.hit, Check.EVASION), (exchange.damage, defence_check(met, exchange.guard))
    return tuple(check for duel, check in stages if duel)


def defence_question(met: Attempt, exchange: Exchange, *, may_counter: bool) -> Question | None:
    """Ask how one meets a move, unless that takes no dice.

    It lists every roll that may be needed. Which of them will be rests on the attacker's numbers.
    """
    duels = (exchange.hit, exchange.damage, exchange.speed, exchange.contest)
    rolls = tuple((duel.theirs.label, duel.theirs.dice) for duel in duels if duel)
    if not rolls:
        return None
    attack = msg("{name}: {move}", name=met.actor.label, move=met.move.name)
    return Question(
        msg("You are attacked") if met.actor.hidden else attack,
        rolls,
        defends=True,
        raises=guard_checks(met, exchange) if exchange.target.standing else (),
        may_spin=bool(exchange.damage) and not why_cannot_spin(exchange.target, met),
        may_counter=may_counter,
    )
