"""Shows a fight's HP on the tabletop's token bars, and its order in the tracker."""

from touban.d2.fight.state import Encounter
from touban.link.d2.tokens import Matched, merged_turns, shown_bars, shown_turns
from touban.link.tabletop.messages import Failure, TrackerRow
from touban.text import Text
from touban.ui.core.app import App


class Showing:
    """Writes each change once. Opening a fight writes nothing, and a failure is not retried."""

    def __init__(self, app: App) -> None:
        self._link = app.tabletop
        self._bars: dict[str, tuple[int, int]] | None = None
        self._turns: tuple[TrackerRow, ...] | None = None
        self.problems: dict[str, Text] = {}

    def start(self, switch: str) -> None:
        """Write all the bars, or the whole tracker, at the next `follow`."""
        self.problems.pop(switch, None)
        if switch == "bars":
            self._bars = {}
        else:
            self._turns = ()

    def follow(self, encounter: Encounter, matched: Matched, bars: bool, tracker: bool) -> None:
        if bars:
            self._write_bars(shown_bars(encounter, matched))
        if tracker:
            self._write_turns(shown_turns(encounter, matched))

    def _write_bars(self, bars: dict[str, tuple[int, int]]) -> None:
        before, self._bars = self._bars, bars
        if self._link is None or before is None:
            return
        for token, bar in bars.items():
            if bar != before.get(token):
                self._link.abilities.set_bar(token, *bar, lambda done: self._note("bars", done))

    def _write_turns(self, turns: tuple[TrackerRow, ...]) -> None:
        before, self._turns, link = self._turns, turns, self._link
        if link is None or before is None or before == turns:
            return

        def write(there: tuple[TrackerRow, ...] | Failure) -> None:
            if isinstance(there, Failure):
                self._note("tracker", there)
            else:
                merged = merged_turns(self._turns or (), (*before, *turns), there)
                link.abilities.set_turn_order(merged, lambda done: self._note("tracker", done))

        link.abilities.turn_order(write)

    def _note(self, switch: str, failure: Failure | None) -> None:
        if failure and self._link:
            self.problems[switch] = self._link.explain(failure)
        else:
            self.problems.pop(switch, None)
