"""Damage on its way to a player, from an attack or a trap."""

from fractions import Fraction

from touban.dice.rolls import Procedure
from touban.kq.abilities import take_damage
from touban.kq.character import exact, to_hundredths
from touban.kq.effects import Situation, Stat
from touban.kq.game.draft import Draft
from touban.kq.game.events import Sum
from touban.kq.game.luck import gamble
from touban.kq.game.reasons import reasons
from touban.kq.upkeep import shown
from touban.text import msg

_LUCKY_BREAK = (Fraction(1), Fraction(1, 2), Fraction(3, 2))


def negated(draft: Draft, victim: int, situation: Situation, attacker: int = 0) -> Procedure[bool]:
    """Each chance to be unharmed is rolled apart."""
    for each in reasons(draft, victim, Stat.NEGATE, situation, attacker=attacker):
        if not each.suppressed and (
            yield from draft.chance("negate", each.source, victim, each.amount)
        ):
            draft.note(msg("{effect} stops all harm.", effect=each.source))
            return True
    return False


def try_luck(draft: Draft, victim: int, damage: Fraction) -> Procedure[Fraction]:
    """幸运机会"""
    if damage <= 0 or not draft.character(victim).is_armed("lucky_break"):
        return damage
    scale = _LUCKY_BREAK[(yield from gamble(draft, victim, "lucky_break"))]
    draft.note(msg("Lucky Break leaves {n}% of the damage.", n=int(scale * 100)))
    return damage * scale


def hurt(draft: Draft, victim: int, damage: Fraction, *sums: Sum) -> None:
    """Only the victim learns the amount."""
    hundredths = max(0, to_hundredths(damage))
    before = draft.character(victim)
    after = take_damage(before, draft.settings, hundredths)
    draft.put(victim, after)
    risen = after.used("fighting_spirit") != before.used("fighting_spirit")
    text = msg(
        "{name} takes {damage} damage, and is at {hp} HP.",
        name=draft.name(victim),
        damage=shown(hundredths),
        hp=shown(0 if risen else after.hp),
    )
    draft.tell(victim, text, *sums)
    if risen:
        draft.risen.append(victim)
        text = msg(
            "Fighting Spirit brings {name} back at {hp} HP.",
            name=draft.name(victim),
            hp=shown(after.hp),
        )
        draft.tell(victim, text)


def gm_damage(hundredths: int | None, computed: Fraction) -> Fraction:
    return computed if hundredths is None else exact(hundredths)
