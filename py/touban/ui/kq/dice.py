"""The shared resolver, with macros that give nothing away to whoever sees them rolled."""

from touban.dice.progress import AskedRoll
from touban.dice.rolls import Event, Roll, State
from touban.kq.game.draft import GM
from touban.macros.card import Card
from touban.macros.kq.table import table_card
from touban.text import Text
from touban.ui.dispatch.dispatcher import Command
from touban.ui.dispatch.resolver import Resolver


class DiscreetResolver(Resolver[State, Command, Event]):
    def is_gms(self, roll: Roll) -> bool:
        return roll.roller == GM

    def shown(self) -> tuple[AskedRoll, ...]:
        """Looking ahead assumes equal dice, so it foresees rerolls that will hardly ever come."""
        steps: dict[object, AskedRoll] = {}
        for step in self.progress().steps:
            roll = step.roll
            repeatable = step.total is None and roll.roller != GM
            steps.setdefault((roll.roller, roll.label) if repeatable else roll.key, step)
        return tuple(steps.values())

    def cards(self) -> list[tuple[Text | str, Card]]:
        """A card names only its roller: the action's title may name a mystery person.

        The GM gets none. A chat can show that a private roll was made, and a roll after a move
        would tell of a trap or a hidden player whatever it was called.
        """
        return [
            (roller, table_card(roller, card.rolls))
            for roller, card in super().cards()
            if roller != GM
        ]
