"""陷阱: setting and springing them."""

from fractions import Fraction

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.effects import HUNDREDTHS, Case, Stat, Trigger
from touban.kq.game.combat.damage import hurt, negated, try_luck
from touban.kq.game.commands.paying import pay_for
from touban.kq.game.commands.players import SetTrap
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.luck import roll_trap
from touban.kq.game.reasons import DIE_FACE, count_passives, reasons, summed
from touban.kq.game.state import MAX_TRAPS, Trap, with_ids
from touban.kq.game.world.inventory import take
from touban.kq.mechanics.buffs import keep_showing, spend
from touban.kq.mechanics.modifiers import exact_total, own, whole
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.kq.words import STATS
from touban.text import Text, msg, msg_in, verbatim

TRAP = msg_in("kq", "Trap")
_SITUATION = frozenset({Case.TRAP})


def trap_name(trap: Trap) -> Text:
    """Name a trap, which may have no name of its own."""
    return verbatim(trap.name) if trap.name else TRAP


def lay(draft: Draft, area: int, trap: Trap) -> None:
    """Add a trap to an area, under a new id."""
    traps = draft.area(area).traps
    if len(traps) >= MAX_TRAPS:
        raise RuleError(msg("An area holds at most {n} traps.", n=MAX_TRAPS))
    draft.change_area(area, traps=(*traps, replace(trap, id=draft.new_id())))


def remove(draft: Draft, area: int, trap: int) -> None:
    """Take a trap out of an area, or refuse."""
    traps = draft.area(area).traps
    if all(each.id != trap for each in traps):
        raise RuleError(msg("That trap is not there."))
    draft.change_area(area, traps=tuple(each for each in traps if each.id != trap))


def set_trap(draft: Draft, command: SetTrap) -> None:
    """Lay a trap that the actor owns, using up an item if they name one."""
    actor, area = command.actor, draft.area_of(command.actor)
    pay_for(draft, actor, Verb.SET_TRAP)
    if command.item is not None:
        take(draft, actor, command.item, 1)
    trap = Trap(0, command.name, command.trigger, command.evade, command.damage, actor)
    lay(draft, area.id, replace(trap, known_to=(actor,)))
    draft.tell(actor, msg("{name} sets a trap in {area}.", name=who(actor), area=area.name))


def roll_traps(draft: Draft, victim: int) -> Procedure[None]:
    """Roll for each trap in a player's area that they do not know how to avoid."""
    for trap in draft.area_of(victim).traps:
        at_risk = victim not in trap.known_to and draft.player(victim).alive
        if at_risk and (yield from _triggers(draft, victim, trap)):
            _retire_fired(draft, victim, trap)
            yield from _spring(draft, victim, trap)


def _triggers(draft: Draft, victim: int, trap: Trap) -> Procedure[bool]:
    before, label = draft.player(victim), msg_in("kq", "Trap trigger")
    threshold = (
        Modifier(trap_name(trap), trap.trigger),
        *_from_owner(draft, trap, Stat.TRAP_SET),
        *reasons(draft, victim, Stat.TRAP_MET, _SITUATION),
    )
    for shifts in before.character.hooks(lambda each: each.shifts_trigger):
        threshold += shifts(before)
    initial = yield from roll_trap(draft, victim, label, _SITUATION)
    sums = (summed(STATS[Stat.INITIAL], initial.reasons), summed(msg("Fires below"), threshold))
    if initial.total < whole(threshold):
        draft.note(
            msg("{name} steps on a trap that {owner} set.", name=who(victim), owner=who(trap.owner))
            if trap.owner
            else msg("{name} steps on a trap.", name=who(victim)),
            *sums,
        )
        for sprung in draft.character(victim).hooks(lambda each: each.on_trap_sprung):
            sprung(draft, victim, initial.reasons)
        return True
    count_passives(draft)
    draft.put(victim, keep_showing(before.character, draft.character(victim)))
    draft.note(msg("{name} passes a trap unawares.", name=draft.name(victim)), *sums)
    return False


def _spring(draft: Draft, victim: int, trap: Trap) -> Procedure[None]:
    label = STATS[Stat.TRAP_EVADE]
    die = yield from draft.secret_roll("trap_evade", label, victim, resists=True)
    evasion = (Modifier(DIE_FACE, die), *reasons(draft, victim, Stat.TRAP_EVADE, _SITUATION))
    evaded = whole(evasion) > trap.evade
    draft.show(
        victim,
        msg("{name} sets off a trap, and evades it.", name=who(victim))
        if evaded
        else msg("{name} is caught by a trap.", name=who(victim)),
        summed(label, evasion),
        summed(msg("Evaded above"), (Modifier(trap_name(trap), trap.evade),)),
    )
    if not evaded:
        yield from _catch(draft, victim, trap)
    draft.put(victim, spend(draft.character(victim), Trigger.TRAP, _SITUATION))
    count_passives(draft)


def _catch(draft: Draft, victim: int, trap: Trap) -> Procedure[None]:
    if (yield from negated(draft, victim, _SITUATION)) or draft.reach(Moment.TRAPPED, victim):
        hurt(draft, victim, Fraction())
        return
    parts = (
        Modifier(trap_name(trap), trap.damage, per=HUNDREDTHS),
        *_from_owner(draft, trap, Stat.TRAP_DAMAGE),
        *reasons(draft, victim, Stat.DAMAGE_TAKEN, _SITUATION),
    )
    damage = yield from try_luck(draft, victim, exact_total(parts))
    hurt(draft, victim, damage, summed(msg_in("kq", "Damage"), parts))
    if trap.poisons:
        draft.put(victim, draft.character(victim), poisoned=True)
        draft.tell(victim, msg("{name} is poisoned.", name=who(victim)))


def _retire_fired(draft: Draft, victim: int, trap: Trap) -> None:
    """Remove a trap that has fired, or make a lasting one known to all who saw it."""
    area = draft.area_of(victim)
    if not trap.lasting:
        remove(draft, area.id, trap.id)
        return
    seen = replace(trap, known_to=with_ids(trap.known_to, *draft.witnesses(victim)))
    traps = tuple(seen if each.id == trap.id else each for each in area.traps)
    draft.change_area(area.id, traps=traps)


def _from_owner(draft: Draft, trap: Trap, stat: Stat) -> tuple[Modifier, ...]:
    return own(draft.character(trap.owner), draft.settings, stat) if trap.owner else ()
