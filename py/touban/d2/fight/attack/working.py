"""A blow's damage, with the lines of the log that show how it was worked out."""

from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from touban.d2.fight.attack import damage as rules
from touban.d2.fight.attack.damage import Share
from touban.d2.fight.events import Event, Tone
from touban.d2.rulebook.rulings import Ruled
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.text import msg
from touban.typed import write_number

Working: TypeAlias = tuple[int, tuple[Event, ...]]


@lru_cache(maxsize=4096)
def after_win(
    attack: int, defence: int, factor: Share, share: Share, settings: Settings
) -> Working:
    """Work out the damage of an attack that beat the defence. `factor` is the speed check's."""
    lines: list[Event] = []
    if factor > 1:
        faster = msg(
            "At least {share} faster: damage × {factor}.",
            share=in_words(rules.FASTER_RATIO - 1),
            factor=write_number(factor),
        )
        lines.append(Event(faster, Tone.REASON, Ruled.SPEED_BONUS.value))
    elif factor < 1:
        slower = msg(
            "At least {share} slower: damage is halved.", share=in_words(1 - rules.SLOWER_RATIO)
        )
        lines.append(Event(slower, Tone.REASON, Ruled.THRESHOLDS.value))
    exact = (attack - defence) * share * factor
    damage = rules.won_damage(attack - defence, factor * share)
    times = "".join(f" × {write_number(each)}" for each in (factor, share) if each != 1)
    working = f"({attack} − {defence}){times}" if times else f"{attack} − {defence}"
    lines.append(_sum(working, exact, damage))
    least = rules.least_damage(attack, share, settings)
    if damage < least:
        raised = msg("At this table a win never deals less than chip damage: {chip}.", chip=least)
        lines.append(Event(raised, Tone.REASON, Ruled.NARROW_WIN.value))
    elif damage < (chip := rules.chip_damage(attack, share)):
        odd = msg(
            "As the rules are written, this narrow win deals less than the {chip} that a narrow "
            "loss would have chipped.",
            chip=chip,
        )
        lines.append(Event(odd, Tone.REASON, Ruled.NARROW_WIN.value))
    return max(damage, least), tuple(lines)


@lru_cache(maxsize=4096)
def after_hold(attack: int, defence: int, share: Share) -> Working:
    """Work out what gets through a defence that held."""
    damage = rules.held_damage(attack, defence, share)
    limit = write_number(attack * rules.CHIP_RATIO)
    if defence >= rules.blocking((attack,))[0]:
        stops = msg("The defence is above {limit} and stops everything.", limit=limit)
        return damage, (Event(stops),)
    chips = msg(
        "The defence holds but is not above {limit} ({ratio} × {attack}), so {share} of the "
        "attack, at most {cap}, chips through.",
        share=in_words(Fraction(1, rules.CHIP_DIVISOR)),
        limit=limit,
        attack=attack,
        ratio=write_number(rules.CHIP_RATIO),
        cap=rules.CHIP_CAP,
    )
    tenth = Fraction(min(attack, rules.FULL_CHIP_ATTACK), rules.CHIP_DIVISOR)
    working = (
        f"{attack} ÷ {rules.CHIP_DIVISOR}"
        if attack <= rules.FULL_CHIP_ATTACK
        else str(rules.CHIP_CAP)
    )
    working += "" if share == 1 else f" × {write_number(share)}"
    why = Event(chips, Tone.REASON, Ruled.CHIP_FROM_TOTAL.value)
    return damage, (why, _sum(working, tenth * share, damage))


def _sum(working: str, exact: Fraction | int, damage: int) -> Event:
    if working != str(exact):
        working += f" = {write_number(exact)}"
    if exact == damage:
        return Event(msg("Damage: {working}.", working=working))
    line = msg("Damage: {working}, rounded down to {damage}.", working=working, damage=damage)
    return Event(line, Tone.RESULT, Ruled.ROUNDING.value)
