"""A finished fight in a few lines for the players, told from what they may know of its log."""

from collections import Counter
from collections.abc import Iterator, Sequence

from touban.d2.character import Character
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.knowledge.public import retold
from touban.d2.fight.knowledge.result import AIMED, DAMAGED, FALLS
from touban.d2.fight.state import Encounter
from touban.d2.mechanics.death import LIFE_NAMES
from touban.d2.party import players_in
from touban.d2.statuses.conditions import status_name
from touban.d2.statuses.states import Life
from touban.text import Text, Value, msg, msg_n

_ = ""  # Stands for a value of the line that is looked for

OVER = msg("The fight is over.")
_ROUND = msg("Round {round}", round=_)


class _Scores:
    """Counts for each combatant, known as the log knows it: by id or else by name."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.rounds = 0
        self.dealt: Counter[Value] = Counter()
        self.taken: Counter[Value] = Counter()
        self.fallen: dict[Value, Value] = {}
        self._strikers: dict[Value, Value] = {}
        for event in events:
            if event.tone in (Tone.MOVE, Tone.TURN):
                self._strikers = {}
            for told in retold([event]):
                self._count(told.line.id, dict(told.line.values), *told.who)

    def _count(self, line: str, values: dict[str, Value], who: Value = "", *targets: Value) -> None:
        if line == _ROUND.id and isinstance(number := values.get("round"), int):
            self.rounds = number
        elif line == AIMED.id:
            self._strikers |= dict.fromkeys(targets, who)
        elif line == DAMAGED.id and isinstance(amount := values.get("amount"), int):
            self.taken[who] += amount
            if who in self._strikers:
                self.dealt[self._strikers[who]] += amount
        elif line in FALLS:
            self.fallen[who] = values.get("name", "")


def recap(encounter: Encounter, events: Sequence[Event]) -> list[Text]:
    """Tell how long a fight took, who fell, and how each player fared. The first is the title.

    Of anyone but a player it gives only the name, and only if the public log does.
    """
    scores = _Scores(events)
    rounds = max(1, scores.rounds)
    lines = [
        msg_n("The fight is over after {n} round.", "The fight is over after {n} rounds.", rounds)
    ]
    now: dict[Value, Value] = {e.id: e.label for e in encounter.combatants if not e.hidden}
    names = (now.get(who, then) for who, then in scores.fallen.items())
    if fallen := tuple(name for name in names if not isinstance(name, tuple)):
        lines.append(msg("Went down: {names}.", names=fallen))
    for each in players_in(encounter):
        line = msg(
            "{name} dealt {dealt} damage and took {taken}. Now: {state}.",
            name=each.label,
            dealt=scores.dealt[each.id] + scores.dealt[each.label],
            taken=scores.taken[each.id] + scores.taken[each.label],
            state=tuple(_state(each.character)),
        )
        lines.append(line)
    return lines


def _state(character: Character) -> Iterator[Text]:
    yield msg("{hp}/{most} HP", hp=character.hp, most=character.max_hp)
    if character.fate.life is not Life.ALIVE:
        yield LIFE_NAMES[character.fate.life]
    if not character.gone:
        yield from map(status_name, character.statuses)
