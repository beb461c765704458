"""The fields of riders and custom conditions, and which of them a row has a use for."""

from touban.d2.riders import Does, OwnRider, When
from touban.d2.stats import CHECK_NAMES, RESERVES, STAT_NAMES, Check
from touban.d2.statuses.conditions import AILMENTS, BAR_NAMES, CONDITIONS, rule_of
from touban.d2.statuses.states import Condition, OwnCondition, PoolChange
from touban.fields import Field
from touban.text import msg, msg_in

_GIVEN = (*AILMENTS, Condition.OFF_BALANCE, Condition.DAZED, Condition.TRIPPED)

DOES = Field(
    "does",
    msg_in("rider", "Effect"),
    {
        Does.GIVE: msg("Give a condition"),
        Does.REMOVE: msg("Remove a condition"),
        Does.HEAL: msg_in("d2", "Heal"),
        Does.RESTORE: msg("Restore a reserve"),
        Does.PUSH: msg("Push back"),
        Does.GRANT: msg("Grant dice or advantage"),
    },
)
_WHEN = Field(
    "when",
    msg_in("rider", "When"),
    {
        When.HIT: msg("On a hit"),
        When.MARGIN: msg("Defence beaten"),
        When.CONTEST: msg("Contest won"),
    },
)
_MARGIN = Field("margin", msg("By at least"))
_ON_SELF = Field("on_self", msg("On the user"))
_GAIN = (Field("dice", msg("Dice"), dice=True), Field("amount", msg("Plus a fixed amount")))


def _change_fields(prefix: str = "") -> tuple[Field, ...]:
    return (
        Field(f"{prefix}dice", msg("Dice (− to take)"), dice=True),
        Field(f"{prefix}percent", msg("Percent of the dice")),
        Field(f"{prefix}advantage", msg_in("d2", "Advantage")),
        Field(f"{prefix}checks", msg("Pools (none ticked: every pool)"), CHECK_NAMES),
    )


_BY_KIND = {
    Does.GIVE: (
        Field("layers", msg("Layers, if over one")),
        Field("rounds", msg("Rounds, if timed")),
    ),
    Does.REMOVE: (Field("layers", msg("Layers, if not all")),),
    Does.HEAL: _GAIN,
    Does.RESTORE: (
        Field("stat", msg_in("rider", "Reserve"), {stat: STAT_NAMES[stat] for stat in RESERVES}),
        *_GAIN,
    ),
    Does.PUSH: (Field("metres", msg("Metres")),),
    Does.GRANT: (Field("rounds", msg_in("rider", "Rounds")), *_change_fields("change.")),
}

NEW_RIDERS = {
    Does.GIVE: OwnRider(Does.GIVE),
    Does.REMOVE: OwnRider(Does.REMOVE),
    Does.HEAL: OwnRider(Does.HEAL, dice=10),
    Does.RESTORE: OwnRider(Does.RESTORE, amount=3),
    Does.PUSH: OwnRider(Does.PUSH),
    Does.GRANT: OwnRider(Does.GRANT, rounds=2, change=PoolChange((Check.HIT,), dice=3)),
}

CHANGE_FIELDS = _change_fields()
CONDITION_FIELDS = (
    Field("name", msg("Name")),
    Field("most_layers", msg("Most layers")),
    Field("rounds", msg("Rounds, if timed")),
    Field("tick_dice", msg("Damage dice a turn"), dice=True),
    Field("fades", msg("Fades by a layer a turn")),
    Field("bars", msg("What it forbids"), BAR_NAMES),
    Field("notes", msg("What its bearer is told"), note=True),
)
IMMUNITY_FIELDS = (
    Field("immune_to", msg("Immune to"), {each: CONDITIONS[each].name for each in AILMENTS}),
    Field("immune_to_own", msg("Custom conditions, one name a line")),
)


def rider_fields(
    rider: OwnRider, known: tuple[OwnCondition, ...], *, friendly: bool
) -> tuple[Field, ...]:
    """List the fields that a rider reads. Nothing sets off one of a friendly technique."""
    fields = [DOES]
    if not friendly:
        fields += (_WHEN,) if rider.when is When.HIT else (_WHEN, _MARGIN)
    if rider.does in (Does.GIVE, Does.REMOVE):
        listed = {str(each): each for each in (*_GIVEN, rider.condition, *known)}.values()
        options = {each: rule_of(each).name for each in listed}
        fields.append(Field("condition", msg_in("rider", "Condition"), options))
    return (*fields, *_BY_KIND[rider.does], _ON_SELF)
