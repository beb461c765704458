"""A number's reasons from everyone who has a say in it: its owner, bystanders and the foe."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.kq.character import Character
from touban.kq.effects import Recipient, Situation, Stat
from touban.kq.game.draft import GM, Draft
from touban.kq.game.events import Sum
from touban.kq.game.state import Player, allied
from touban.kq.mechanics.abilities import abilities, count_use
from touban.kq.mechanics.modifiers import (
    ANY,
    OWN,
    SourcedEffect,
    exact_total,
    settle,
    sources,
    whole,
)
from touban.text import Text, msg, msg_in, verbatim
from touban.typed import write_number

DIE_FACE = msg_in("kq", "Die")
_FROM_ALLY = (Recipient.PARTY, Recipient.TEAMMATES, Recipient.OTHERS)


def gather(
    draft: Draft,
    owner: int,
    stat: Stat,
    situation: Situation = ANY,
    *,
    attacker: int = 0,
    target: int = 0,
) -> list[SourcedEffect]:
    """Collect the effects on a player's number from everyone who has a say in it.

    Name the `attacker` for a defender's number, and the `target` for an attacker's.
    """
    player = draft.player(owner)
    holders: list[tuple[Player, tuple[Recipient, ...]]] = [(player, OWN)]
    holders += [
        (other, _FROM_ALLY if allied(player, other) else (Recipient.OTHERS,))
        for other in draft.living_in(player.area)
        if other.id != owner
    ]
    for foe, reach in ((attacker, Recipient.TARGET), (target, Recipient.ATTACKER)):
        if foe:
            holders.append((draft.player(foe), (reach,)))
    found, counted = [], dict[object, int]()
    for holder, reaches in holders:
        for source in sources(_in_force(holder), draft.settings, stat, situation, reaches):
            # Of effects that do not stack, only the first uses up its holder's passive.
            if source.key and counted.setdefault(source.kind, holder.id) == holder.id:
                draft.passives.add((holder.id, source.key))
            own = reaches is OWN
            found.append(source if own else replace(source, name=held_by(source.name, holder)))
    return found


def reasons(
    draft: Draft, owner: int, stat: Stat, situation: Situation = ANY, **foes: int
) -> tuple[Modifier, ...]:
    """List the modifiers of what `gather` collects, after priority and stacking."""
    return settle(gather(draft, owner, stat, situation, **foes))


def held_by(name: Text, holder: Player) -> Text:
    """Name an effect together with its holder."""
    return msg("{effect} of {name}", effect=name, name=holder.name)


def against(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Reverse modifiers, to count them for the other side."""
    return tuple(replace(each, amount=-each.amount) for each in modifiers)


def by_gm(amount: int) -> tuple[Modifier, ...]:
    """List the GM's own change to a number, if there is one."""
    return (Modifier(GM, amount),) if amount else ()


def overruled(modifiers: tuple[Modifier, ...], value: int | None) -> tuple[Modifier, ...]:
    """Add the change that brings modifiers to the GM's `value`, if one is set."""
    return modifiers if value is None else modifiers + by_gm(value - whole(modifiers))


def summed(label: Text, modifiers: tuple[Modifier, ...], value: Fraction | None = None) -> Sum:
    """Make the log's sum of some modifiers."""
    total = exact_total(modifiers) if value is None else value
    return Sum(label, modifiers, verbatim(write_number(total)))


def count_passives(draft: Draft) -> None:
    """Take a use from each limited passive that has just counted."""
    for holder, key in sorted(draft.passives):
        character = draft.character(holder)
        ability = abilities(character).get(key)
        if ability and ability.power.sp is None and ability.power.per_round:
            draft.put(holder, count_use(character, key))
    draft.passives.clear()


def _in_force(player: Player) -> Character:
    """Give the character without their locked talents."""
    if not player.locked:
        return player.character
    talents = tuple(each for each in player.character.talents if each.key not in player.locked)
    return replace(player.character, talents=talents)
