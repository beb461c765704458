"""The card with which a player rolls the dice that the GM's game asks of them."""

from collections.abc import Iterable

from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.kq.mechanics.costs import PRICES
from touban.kq.steps import Verb
from touban.macros.card import Card
from touban.text import Text, msg_in

# What anyone watching may read, by the start of a roll's key. An ambush is an attack here.
_LABELS = {
    "attack": PRICES[Verb.ATTACK].name,
    "search": PRICES[Verb.SEARCH].name,
    "flee": PRICES[Verb.FLEE].name,
    "pursue": PRICES[Verb.PURSUE].name,
    "rob": PRICES[Verb.ROB].name,
    "order": msg_in("kq", "Turn order"),
}
_UNLISTED = msg_in("kq", "Die")


def table_card(roller: Text | str, rolls: Iterable[Roll]) -> Card:
    """Build a card of bare dice under the roller's name, with no modifier and no reason."""
    return Card(roller, tuple(_bare(roll, roller) for roll in rolls))


def _bare(roll: Roll, roller: Text | str) -> Roll:
    label = _LABELS.get(roll.key.partition(".")[0], _UNLISTED)
    return Roll(roll.key, label, Dice(roll.dice.count, roll.dice.sides), roller=roller)
