"""初始RP: the die, and all that luck does to it."""

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.kq.effects import Recipient, Situation, Stat
from touban.kq.game.draft import Draft
from touban.kq.game.reasons import DIE_FACE, against, gather
from touban.kq.mechanics.buffs import spend_on_roll, use_up
from touban.kq.mechanics.modifiers import ANY, settle, whole
from touban.kq.skills import buff_skill
from touban.kq.skills.skill import Waits
from touban.text import Text


class Initial(Struct, frozen=True):
    """An initial RP. `targets_luck` is what its target adds to `reasons`."""

    die: int
    reasons: tuple[Modifier, ...]
    targets_luck: tuple[Modifier, ...] = ()
    rolled: bool = True  # If a skill set it instead, luck has no say.

    @property
    def total(self) -> int:
        """Add up the reasons."""
        return whole(self.reasons)


def roll_action(
    draft: Draft, actor: int, key: str, label: Text, situation: Situation = ANY, target: int = 0
) -> Procedure[Initial]:
    """Roll an action's initial RP, with the luck of its actor, of bystanders and of any `target`.

    Only an attack has a `situation`.
    """
    if fixed := fixed_roll(draft, actor, situation, target):
        return fixed
    die = yield from draft.roll(key, label, actor)
    found = settle(gather(draft, actor, Stat.INITIAL, situation, target=target))
    initial = yield from _with_own_luck(draft, actor, die, found)
    if target:
        swayed = against((yield from sway(draft, target)))
        theirs = _resistance(draft, actor, target, situation) + swayed
        initial = replace(initial, reasons=initial.reasons + swayed, targets_luck=theirs)
    draft.put(actor, spend_on_roll(draft.character(actor), Waits.ACTION))
    for holder in draft.living_in(draft.player(actor).area):
        for hook in holder.character.hooks(lambda each: each.after_action_roll):
            initial = hook(draft, holder.id, actor, initial)
    return initial


def retarget(
    draft: Draft, actor: int, initial: Initial, situation: Situation, target: int
) -> Procedure[Initial]:
    """Turn a roll on another target, whose luck takes the place of the last one's."""
    if not initial.rolled:
        return initial
    last = {each.source for each in initial.targets_luck}
    ours = tuple(each for each in initial.reasons if each.source not in last)
    theirs = _resistance(draft, actor, target, situation)
    theirs += against((yield from sway(draft, target)))
    return Initial(initial.die, ours + theirs, theirs)


def roll_trap(draft: Draft, victim: int, label: Text, situation: Situation) -> Procedure[Initial]:
    """Roll the initial RP that decides whether a trap fires. Stepping on one is not an action."""
    die = yield from draft.secret_roll("trap", label, victim, resists=True)
    found = gather(draft, victim, Stat.INITIAL, situation)
    felt = settle(each for each in found if each.waits is not Waits.ACTION)
    return (yield from _with_own_luck(draft, victim, die, felt, trap=True))


def roll_bare(draft: Draft, actor: int, key: str, label: Text) -> Procedure[Initial]:
    """Roll for an action that takes no modifier."""
    if fixed := fixed_roll(draft, actor, ANY, 0):
        return fixed
    die = yield from draft.roll(key, label, actor)
    return Initial(die, (Modifier(DIE_FACE, die),))


def sway(draft: Draft, holder: int) -> Procedure[tuple[Modifier, ...]]:
    """Let a player's luck move an RP that concerns them, and count it in their favour."""
    for buff in draft.character(holder).armed:
        # A charge that went unseen leaves the sheet now, as a real one would.
        if not buff.live and (skill := buff_skill(buff)) and skill.armed.sways_roll:
            draft.put(holder, use_up(draft.character(holder), buff.key))
    found: tuple[Modifier, ...] = ()
    for hook in draft.character(holder).hooks(lambda each: each.sways_roll):
        found += yield from hook(draft, holder)
    return found


def _resistance(
    draft: Draft, actor: int, target: int, situation: Situation
) -> tuple[Modifier, ...]:
    found = gather(draft, actor, Stat.INITIAL, situation, target=target)
    return settle(source for source in found if source.effect.reach is Recipient.ATTACKER)


def fixed_roll(draft: Draft, actor: int, situation: Situation, target: int) -> Initial | None:
    """Give the initial RP that a skill puts in the place of an action's die, if any does."""
    for hook in draft.character(actor).hooks(lambda each: each.fixes_roll):
        if reasons := hook(draft, actor, situation, target):
            return Initial(reasons[0].amount, reasons, rolled=False)
    return None


def _with_own_luck(
    draft: Draft, roller: int, die: int, found: tuple[Modifier, ...], *, trap: bool = False
) -> Procedure[Initial]:
    faces: tuple[Modifier, ...] = (Modifier(DIE_FACE, die),)
    for hook in draft.character(roller).hooks(
        lambda each: each.after_trap_die if trap else each.after_die
    ):
        faces += yield from hook(draft, roller, die)
    swayed = yield from sway(draft, roller)
    draft.put(roller, spend_on_roll(draft.character(roller), Waits.INITIAL_RP))
    return Initial(whole(faces), faces + found + swayed)
