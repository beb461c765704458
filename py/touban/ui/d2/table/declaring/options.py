"""The fields with which a move is declared, and which of them a move has a use for."""

from collections.abc import Iterable, Iterator

from touban.d2.fight.attack.pools import Exchange
from touban.d2.fight.attack.spin import SPIN_NAME
from touban.d2.fight.commands import BARE_HANDS
from touban.d2.fight.move import Ask, Attempt
from touban.d2.fight.moves.sweeps import FACINGS
from touban.d2.gear import FORCE_NAMES, UNARMED
from touban.d2.mechanics.harm import WOUNDS
from touban.d2.pools import BOOSTED_BY
from touban.d2.stats import CHECK_NAMES, SPENDABLE, STAT_NAMES, Check, Stat
from touban.d2.statuses.conditions import CONDITIONS
from touban.fields import Field
from touban.text import Text, msg, msg_in, verbatim
from touban.ui.d2.editor import FORMS

_BY_DICE = msg("As the dice fall")
_ARROWS = dict(zip(FACINGS, "→↓←↑↘↙↖↗", strict=True))


def _points(path: str) -> dict[Stat, Field]:
    return {stat: Field(f"{path}.{stat}", STAT_NAMES[stat]) for stat in SPENDABLE}


SPEND, EVASION, DEFENCE = map(_points, ("spend", "evasion", "defence"))
PENALTY = Field("called.penalty", msg("Hit dice lost"), dice=True)
CALLED = (
    Field("called.part", msg("Body part")),
    PENALTY,
    Field("called.limit", msg("Destroyed at damage")),
)
# An attack made up on the spot has no riders, and the GM judges its range by eye.
_KEPT_ONLY = ("notes", "affects", "harms", "range_cm", "most_targets")
IMPROVISED = tuple(each for each in FORMS["techniques"] if each.path not in _KEPT_ONLY)
ADVANTAGE = Field("advantage", msg_in("d2", "Advantage"))
TWEAKS = (Field("dice", msg("Dice"), dice=True), ADVANTAGE)
FLANKING = Field(
    "flanking",
    msg("Flanking"),
    {None: msg("As the grid shows"), True: msg("Flanking"), False: msg("Not flanking")},
)
SPINS = Field("spins", SPIN_NAME)
COUNTERS = Field("counters", msg("Opportunity attack"))

_FACING = Field(
    "facing",
    msg("Direction"),
    {None: msg("Towards most foes"), **{way: verbatim(arrow) for way, arrow in _ARROWS.items()}},
)
_METRES = Field("metres", msg("Metres run"))
_NOTE = Field("note", msg("What or when?"))
OVERRULE = Field("overrule", msg("Set aside turn, reach and gear"))
_HITS = Field("hits", msg("Hit or miss"), {None: _BY_DICE, True: msg("Hits"), False: msg("Misses")})
_DAMAGE = Field("damage", msg("Damage, in place of the dice"))
_RESISTS = Field(
    "resists", msg("Defends as against"), {None: msg("The damage type"), **FORCE_NAMES}
)
_CONTEST = Field(
    "loses_contest",
    CHECK_NAMES[Check.CONTEST],
    {None: _BY_DICE, True: msg("The target loses"), False: msg("The target holds")},
)
_RIDERS = Field("riders", msg("Its effects apply"))
_WOUNDS = Field("wounds", msg("May cause"), {each: CONDITIONS[each].name for each in WOUNDS})

GUARD_FIELDS: tuple[Field, ...] = (
    *EVASION.values(),
    *DEFENCE.values(),
    *(SPINS, COUNTERS, ADVANTAGE, _HITS, _DAMAGE, _RESISTS, _CONTEST, _WOUNDS, _RIDERS),
)


def act_fields(attempt: Attempt) -> tuple[Field, ...]:
    return (*asked(attempt), *SPEND.values(), *CALLED, ADVANTAGE, FLANKING, OVERRULE)


def asked(attempt: Attempt) -> Iterator[Field]:
    """What the move itself wants to know."""
    asks, weapons = attempt.move.asks, attempt.character.weapons
    if Ask.WEAPON in asks and weapons:
        labels: dict[int | None, Text] = {None: msg("The one in hand")}
        for id, weapon in (*((each.id, each) for each in weapons), (BARE_HANDS, UNARMED)):
            labels[id] = verbatim(weapon.label) if isinstance(weapon.label, str) else weapon.label
        yield Field("weapon", msg_in("d2", "Weapon"), labels)
    if Ask.FACING in asks and attempt.encounter.grid:
        yield _FACING
    if Ask.METRES in asks:
        yield _METRES
    if Ask.NOTE in asks:
        yield _NOTE


def rulings(attempt: Attempt, exchange: Exchange) -> Iterator[Field]:
    """What the GM may decide about one target, in place of the dice."""
    if attempt.move.hit(attempt, exchange.target) or exchange.damage:
        yield _HITS
    if attempt.move.on_contest:
        yield _CONTEST
    if exchange.damage:
        yield from (_DAMAGE, _RESISTS, _WOUNDS) if attempt.move.harms else (_RESISTS,)
    if attempt.weapon.riders or (attempt.technique and attempt.technique.riders):
        yield _RIDERS


def attack_spending(attempt: Attempt, exchanges: list[Exchange]) -> Iterator[tuple[Check, Stat]]:
    """Each roll of the attacker's that points can raise, with a reserve that can pay."""
    checks = [Check.HIT] if any(each.hit for each in exchanges) else []
    if attempt.direct:
        checks.append(attempt.rolls.damage)
    return ((check, stat) for check in checks for stat in BOOSTED_BY[check])


def guard_spending(checks: Iterable[Check]) -> Iterator[tuple[Check, Stat, Field]]:
    """Each of a defender's rolls, with a reserve that can raise it and the field for that."""
    for check in checks:
        fields = EVASION if check is Check.EVASION else DEFENCE
        yield from ((check, stat, fields[stat]) for stat in BOOSTED_BY[check])
