"""The pieces of dice notation that several platforms share."""

from touban.dice.pool import MAX_DICE, Dice
from touban.errors import InputError
from touban.text import msg

TABLETOP_TERM_LIMIT = 999


def signed(bonus: int) -> str:
    """Write a bonus with its sign, or nothing for zero."""
    return f"{bonus:+}" if bonus else ""


def constant(number: int) -> str:
    """Write a number as a formula. A negative one follows a zero, which every engine reads."""
    return f"0{number}" if number < 0 else str(number)


def one_throw(dice: Dice, term_limit: int, die: str) -> str:
    """Write all the dice once, as a sum of terms that each stay within the platform's limit."""
    if dice.count > MAX_DICE:
        raise InputError(
            msg("A macro holds at most {most} dice, not {count}.", most=MAX_DICE, count=dice.count)
        )
    full_terms, rest = divmod(dice.count, term_limit)
    counts = [term_limit] * full_terms + ([rest] if rest else [])
    return "+".join(f"{count}{die}" for count in counts)


def keep(dice: Dice) -> str:
    """Give the modifier that keeps the highest or the lowest throw."""
    return "kh" if dice.advantage > 0 else "kl"


def kept_throw(throw: str, dice: Dice) -> str:
    """Repeat a throw for its advantage, and keep the best or the worst.

    A lone throw gets no braces, or Roll20 would keep one die of it.
    """
    return f"{{{','.join([throw] * dice.throws)}}}{keep(dice)}1" if dice.advantage else throw


def tabletop_formula(dice: Dice, die_options: str = "") -> str:
    """Write dice for Roll20 or Foundry, which agree on sums and on groups of whole throws."""
    if not dice.count:
        return constant(dice.bonus)
    throw = one_throw(dice, TABLETOP_TERM_LIMIT, f"d{dice.sides}{die_options}")
    return kept_throw(throw, dice) + signed(dice.bonus)
