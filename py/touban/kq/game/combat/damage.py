"""An attack's result and damage against one defender, and any damage on its way to a player."""

from fractions import Fraction

from msgspec import Struct

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.kq.character import exact, to_hundredths
from touban.kq.effects import Case, Situation, Stat
from touban.kq.game.commands.players import Strike
from touban.kq.game.draft import GM, Draft
from touban.kq.game.events import Sum, who
from touban.kq.game.luck import Initial
from touban.kq.game.reasons import against, overruled, reasons, summed
from touban.kq.items import Slot
from touban.kq.ladder import BAND_PERCENT, BANDS, Band, band, multiplier
from touban.kq.mechanics.abilities import take_damage
from touban.kq.mechanics.base_effects import COVER_DODGE_FAILED_PERCENT
from touban.kq.mechanics.modifiers import exact_total, whole
from touban.kq.skills.memos import Moment
from touban.kq.upkeep import shown
from touban.kq.words import CASES, STATS
from touban.text import msg, msg_in, verbatim
from touban.typed import write_number

COVER_DODGE_FAILED = Modifier(CASES[Case.COVER_DODGE], COVER_DODGE_FAILED_PERCENT)


class Exchange(Struct, frozen=True):
    command: Strike
    defender: int
    situation: Situation
    initial: Initial
    range_penalty: tuple[Modifier, ...] = ()
    further: bool = False  # The defender is one of the attack's further targets.

    @property
    def attacker(self) -> int:
        """Give the attacker's id."""
        return self.command.actor

    def attacking(self, draft: Draft, stat: Stat) -> tuple[Modifier, ...]:
        """List the modifiers of one of the attacker's numbers."""
        return reasons(draft, self.attacker, stat, self.situation, target=self.defender)

    def defending(self, draft: Draft, stat: Stat) -> tuple[Modifier, ...]:
        """List the modifiers of one of the defender's numbers."""
        return reasons(draft, self.defender, stat, self.situation, attacker=self.attacker)


def judge(draft: Draft, exchange: Exchange) -> tuple[Band, list[Sum]]:
    """Decide an attack's result, and list the sums that led to it."""
    initial, command = exchange.initial, exchange.command
    start = overruled(initial.reasons, command.gm_initial)
    modified = overruled(
        (
            Modifier(STATS[Stat.INITIAL], whole(start)),
            *exchange.attacking(draft, Stat.HIT),
            *exchange.range_penalty,
            *against(exchange.defending(draft, Stat.EVADE)),
        ),
        command.gm_modified,
    )
    crit = exchange.attacking(draft, Stat.CRIT)
    sums = [summed(STATS[Stat.INITIAL], start), summed(msg_in("kq", "Modified RP"), modified)]
    if crit:
        sums.append(summed(STATS[Stat.CRIT], crit))
    if command.gm_band:
        return command.gm_band, [*sums, Sum(GM, (), BANDS[command.gm_band])]
    defender = draft.character(exchange.defender)
    for forces_miss in defender.hooks(lambda each: each.forces_miss):
        if cause := forces_miss(defender):
            return Band.MISS, [*sums, Sum(cause, (), BANDS[Band.MISS])]
    forced = Case.COVER_DEFEND in exchange.situation
    return band(initial.die, whole(start), whole(modified), whole(crit), forced=forced), sums


def second_blows(draft: Draft, exchange: Exchange) -> list[Modifier]:
    """List what weakens each blow after the first. They take a weapon, and the chosen target."""
    attacker = draft.character(exchange.attacker)
    if exchange.further or attacker.equipped(Slot.MAIN) is None:
        return []
    return attacker.hooks(lambda each: each.second_blow)


def deal_damage(draft: Draft, exchange: Exchange, result: Band) -> Procedure[None]:
    """Deal every blow's damage. All are worked out first, so each has the first one's effects."""
    overrule, victim = exchange.command.gm_damage, exchange.defender
    blows = [_damage(draft, exchange, result, ())]
    if overrule is None:
        blows += (_damage(draft, exchange, result, (e,)) for e in second_blows(draft, exchange))
    for damage, sums in blows:
        if draft.player(victim).alive:
            lucky = yield from try_luck(draft, victim, damage)
            hurt(draft, victim, lucky if overrule is None else exact(overrule), *sums)


def _damage(
    draft: Draft, exchange: Exchange, result: Band, extra: tuple[Modifier, ...]
) -> tuple[Fraction, list[Sum]]:
    power = exchange.attacking(draft, Stat.ATTACK)
    percent = exchange.attacking(draft, Stat.ATTACK_PERCENT) + extra
    if result.hits and Case.COVER_DODGE in exchange.situation:
        percent += (COVER_DODGE_FAILED,)
    scale = multiplier(result, whole(percent), draft.settings)
    if BAND_PERCENT[result]:
        percent += (Modifier(BANDS[result], int(scale * 100) - whole(percent)),)
    attack = max(Fraction(), exact_total(power)) * scale
    defence, defence_sums = _defence(draft, exchange)
    final = exchange.attacking(draft, Stat.DAMAGE_PERCENT)
    added = exchange.attacking(draft, Stat.DAMAGE_DEALT)
    added += exchange.defending(draft, Stat.DAMAGE_TAKEN)
    damage = max(Fraction(), attack - defence) * max(0, whole(final)) / 100 + whole(added)
    damage = max(Fraction(), damage)
    sums = [
        summed(STATS[Stat.ATTACK], power),
        summed(STATS[Stat.ATTACK_PERCENT], percent, scale * 100),
        *defence_sums,
    ]
    if len(final) > 1:
        sums.append(summed(STATS[Stat.DAMAGE_PERCENT], final))
    working = msg(
        "Damage: attack {attack} less defence {defence}",
        attack=write_number(attack),
        defence=write_number(defence),
    )
    return damage, [*sums, Sum(working, added, verbatim(write_number(damage)))]


def _defence(draft: Draft, exchange: Exchange) -> tuple[Fraction, list[Sum]]:
    armour, base = exchange.defending(draft, Stat.ARMOUR), exchange.defending(draft, Stat.DEFENCE)
    percent = exchange.defending(draft, Stat.DEFENCE_PERCENT)
    everything = whole(armour + base)
    scaled = max(0, whole(base) if draft.settings.multiply_base_defence_only else everything)
    defence = everything + scaled * Fraction(max(0, whole(percent)) - 100, 100)
    sums = [summed(msg_in("kq", "Defence"), armour + base)] if armour or base else []
    if len(percent) > 1:
        sums.append(summed(STATS[Stat.DEFENCE_PERCENT], percent))
    return max(Fraction(), defence), sums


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
        name=who(victim),
        damage=shown(hundredths),
        hp=shown(0 if risen else after.hp),
    )
    draft.tell(victim, text if hundredths else msg("{name} loses no HP.", name=who(victim)), *sums)
    if risen:
        draft.reach(Moment.SURVIVES, victim)
