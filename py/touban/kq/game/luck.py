"""初始RP: the die, and all that luck does to it."""

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.kq.buffs import arm, disarm, use_up
from touban.kq.effects import MAX_AMOUNT, Buff, Clock, Effect, Rank, Reach, Situation, Stat, Trigger
from touban.kq.game.draft import Draft
from touban.kq.game.reasons import DIE_FACE, against, gather, held_by, whole
from touban.kq.game.state import StarGift
from touban.kq.modifiers import ANY, settle
from touban.kq.settings import DIE
from touban.kq.skills import SKILLS
from touban.text import Text, msg

BEYOND_BELOW = 50
FORK_GAIN, FORK_LOSS = 100, -200
GOOD_UP_TO, BAD_UP_TO = 50, 70  # One d100 settles 命运分岔 and 幸运机会.
# These wait for an action, which stepping on a trap is not.
_FOR_ACTIONS = ("lucky_aura", "devour_fate", "bequeath_fate")


class Initial(Struct, frozen=True):
    """`targets_luck` is what the target adds to `reasons`, or None where luck has no say."""

    die: int
    reasons: tuple[Modifier, ...]
    targets_luck: tuple[Modifier, ...] | None = None

    @property
    def total(self) -> int:
        return whole(self.reasons)


def shift(key: str, amount: int, clock: Clock = Clock.ROUND, *, secret: bool = True) -> Buff:
    """A change to someone's next initial RP, which most often they must not know of."""
    effect = Effect(Stat.INITIAL, max(-MAX_AMOUNT, min(MAX_AMOUNT, amount)))
    return Buff(key, (effect,), clock=clock, stacks=key == "devour_fate", secret=secret)


def roll_action(
    draft: Draft, actor: int, key: str, label: Text, situation: Situation = ANY, target: int = 0
) -> Procedure[Initial]:
    if fixed := _fixed(draft, actor, situation, target):
        return fixed
    die = yield from draft.roll(key, label, actor)
    found = settle(gather(draft, actor, Stat.INITIAL, situation, target=target))
    initial = yield from _twist(draft, actor, die, found)
    if target:
        forked = against((yield from fork(draft, target)))
        theirs = resistance(draft, actor, target, situation) + forked
        initial = replace(initial, reasons=initial.reasons + forked, targets_luck=theirs)
    for spent in _FOR_ACTIONS:
        draft.put(actor, disarm(draft.character(actor), spent))
    _bank(draft, actor, found)
    return _bequeath(draft, actor, initial)


def retarget(
    draft: Draft, actor: int, initial: Initial, situation: Situation, target: int
) -> Procedure[Initial]:
    """The same roll against another target, whose luck takes the place of the last one's."""
    if initial.targets_luck is None:
        return initial
    last = {each.source for each in initial.targets_luck}
    ours = tuple(each for each in initial.reasons if each.source not in last)
    theirs = resistance(draft, actor, target, situation) + against((yield from fork(draft, target)))
    return Initial(initial.die, ours + theirs, theirs)


def resistance(
    draft: Draft, actor: int, target: int, situation: Situation = ANY
) -> tuple[Modifier, ...]:
    """What 幸运加护 and its like take from a roll against their holder."""
    found = gather(draft, actor, Stat.INITIAL, situation, target=target)
    return settle(source for source in found if source.effect.reach is Reach.ATTACKER)


def roll_trap(draft: Draft, victim: int, label: Text, situation: Situation) -> Procedure[Initial]:
    die = yield from draft.secret_roll("trap", label, victim, resists=True)
    found = gather(draft, victim, Stat.INITIAL, situation)
    felt = (each for each in found if each.key.removeprefix("+") not in _FOR_ACTIONS)
    devoured = SKILLS["devour_fate"].name
    modifiers = settle(each for each in felt if each.name != devoured)
    return (yield from _twist(draft, victim, die, modifiers))


def roll_bare(draft: Draft, actor: int, key: str, label: Text) -> Procedure[Initial]:
    """An action that takes no modifier."""
    if forced := _forced_one(draft, actor, ANY, 0):
        return forced
    die = yield from draft.roll(key, label, actor)
    return Initial(die, (Modifier(DIE_FACE, die),))


def fork(draft: Draft, holder: int) -> Procedure[tuple[Modifier, ...]]:
    """命运分岔, as a change in its holder's favour."""
    if not draft.character(holder).is_armed("fork_of_fate"):
        # A charge that went unseen leaves the sheet now, as a real one would.
        draft.put(holder, use_up(draft.character(holder), "fork_of_fate"))
        return ()
    amount = (0, FORK_GAIN, FORK_LOSS)[(yield from gamble(draft, holder, "fork_of_fate"))]
    return (Modifier(held_by(SKILLS["fork_of_fate"].name, draft.player(holder)), amount),)


def gamble(draft: Draft, holder: int, skill: str) -> Procedure[int]:
    """Use up an armed gamble: 1 if it pays, −1 if it backfires, else 0."""
    face = yield from draft.secret_roll(skill, SKILLS[skill].name, holder, 100)
    draft.put(holder, use_up(draft.character(holder), skill))
    if face <= GOOD_UP_TO:
        return 1
    return -1 if face <= BAD_UP_TO and not take_gift(draft, holder, "luck") else 0


def take_gift(draft: Draft, holder: int, gift: StarGift) -> bool:
    """Use this round's gift of 幸运星, if there is one."""
    star = draft.player(holder).star
    if star is None or gift not in star.unused:
        return False
    draft.change(holder, star=replace(star, unused=tuple(g for g in star.unused if g != gift)))
    draft.note(msg("Lucky Star spares {name}.", name=draft.name(holder)))
    return True


def favoured(draft: Draft, holder: int, trigger: Trigger) -> bool:
    """Whether 神之眷顾 waits for this."""
    armed = draft.character(holder).armed
    return any(buff.key == "divine_favour" and trigger in buff.spent_by for buff in armed)


def _fixed(draft: Draft, actor: int, situation: Situation, target: int) -> Initial | None:
    if target and favoured(draft, actor, Trigger.ATTACK):
        return Initial(DIE, (Modifier(SKILLS["divine_favour"].name, DIE),))
    if forced := _forced_one(draft, actor, situation, target):
        return forced
    if target and draft.character(actor).is_armed("instant_kill"):
        return Initial(DIE, (Modifier(SKILLS["instant_kill"].name, DIE),))
    return None


def _forced_one(draft: Draft, actor: int, situation: Situation, target: int) -> Initial | None:
    owed = draft.player(actor).forced_ones
    if not owed:
        return None
    draft.change(actor, forced_ones=owed - 1)
    found = gather(draft, actor, Stat.INITIAL, situation, target=target)
    supreme = settle(source for source in found if source.rank is Rank.S)
    return Initial(1, (Modifier(SKILLS["lucky_star"].name, 1), *supreme))


def _twist(draft: Draft, roller: int, die: int, found: tuple[Modifier, ...]) -> Procedure[Initial]:
    base = [Modifier(DIE_FACE, die)]
    if die < BEYOND_BELOW and draft.character(roller).is_armed("beyond_fate"):
        name = SKILLS["beyond_fate"].name
        more = yield from draft.secret_roll("beyond_fate", name, roller)
        draft.put(roller, use_up(draft.character(roller), "beyond_fate"))
        if die + more > DIE:
            more = DIE - die if take_gift(draft, roller, "luck") else 1 - die
        base.append(Modifier(name, more))
    forked = yield from fork(draft, roller)
    draft.put(roller, use_up(draft.character(roller), "doom"))
    return Initial(whole(base), (*base, *found, *forked))


def _bank(draft: Draft, actor: int, found: tuple[Modifier, ...]) -> None:
    """祥瑞体质 keeps what it took."""
    for holder in draft.living_in(draft.player(actor).area):
        name = held_by(SKILLS["lucky_aura"].name, holder)
        if taken := -whole(each for each in found if each.source == name):
            banks = (buff for buff in holder.character.armed if buff.key == "lucky_aura")
            kept = sum(effect.amount for buff in banks for effect in buff.effects)
            bank = shift("lucky_aura", kept + taken, Clock.NEVER)
            draft.put(holder.id, arm(holder.character, bank))


def _bequeath(draft: Draft, actor: int, initial: Initial) -> Initial:
    giver = draft.player(actor)
    if not giver.heir:
        return initial
    share = max(0, initial.total) * giver.heir_percent // 100
    draft.change(actor, heir=0, heir_percent=0)
    draft.put(giver.heir, arm(draft.character(giver.heir), shift("bequeath_fate", share)))
    given = Modifier(SKILLS["bequeath_fate"].name, -share)
    return replace(initial, reasons=(*initial.reasons, given))
