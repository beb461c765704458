"""Damage on its way to a player, from an attack or a trap."""

from fractions import Fraction

from touban.dice.rolls import Procedure
from touban.kq.character import to_hundredths
from touban.kq.effects import Situation, Stat
from touban.kq.game.draft import Draft
from touban.kq.game.events import Sum
from touban.kq.game.reasons import reasons
from touban.kq.mechanics.abilities import take_damage
from touban.kq.skills.memos import Moment
from touban.kq.upkeep import shown
from touban.text import msg


def negated(draft: Draft, victim: int, situation: Situation, attacker: int = 0) -> Procedure[bool]:
    """Roll each of the victim's chances to be unharmed, and tell whether one comes up."""
    for each in reasons(draft, victim, Stat.NEGATE, situation, attacker=attacker):
        if not each.suppressed and (
            yield from draft.chance("negate", each.source, victim, each.amount)
        ):
            draft.note(msg("{effect} stops all harm.", effect=each.source))
            return True
    return False


def try_luck(draft: Draft, victim: int, damage: Fraction) -> Procedure[Fraction]:
    """Let the victim's skills change any damage that they are about to take."""
    for hook in draft.character(victim).hooks(lambda each: each.changes_damage):
        if damage > 0:
            damage = yield from hook(draft, victim, damage)
    return damage


def hurt(draft: Draft, victim: int, damage: Fraction, *sums: Sum) -> None:
    """Take damage from a player's HP. Only they learn the amount."""
    hundredths = max(0, to_hundredths(damage))
    before = draft.character(victim)
    after = take_damage(before, draft.settings, hundredths)
    draft.put(victim, after)
    risen = hundredths >= before.hp and after.hp > 0
    text = msg(
        "{name} takes {damage} damage, and is at {hp} HP.",
        name=draft.name(victim),
        damage=shown(hundredths),
        hp=shown(0 if risen else after.hp),
    )
    draft.tell(victim, text, *sums)
    if risen:
        draft.reach(Moment.SURVIVES, victim)
