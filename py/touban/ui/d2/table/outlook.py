"""Can this fight kill? It is played many times between events, so that no click waits."""

from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import astuple, replace

from touban.d2.fight.commands import Start
from touban.d2.fight.state import Encounter, Phase
from touban.d2.stats import Count
from touban.errors import RuleError
from touban.fields import Field
from touban.text import Text, msg
from touban.ui.core.screen import Kept
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.d2.table.scenario import Scenario
from touban.ui.forms.fields import read_control
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.d2.fight.simulate.outlook import Outlook, Simulation

BATCH = 400
_SECONDS_A_REPORT = 0.5


class _Run(Struct, frozen=True):
    encounter: Encounter
    seed: Count
    opening: Start


class FightOutlook(FightPart):
    """The figures belong to the fight as it stood, and go when it changes."""

    seed: Kept[int] = 1
    seed_field = Field("seed", msg("Seed"))

    def __init__(self, fight: SavedFight, scenario: Scenario) -> None:
        super().__init__(fight)
        self._scenario = scenario
        self.figures: Outlook | None = None
        self.goal = 0
        self._simulation: Simulation | None = None
        self._asked: _Run | None = None

    @property
    def running(self) -> bool:
        return self in self.app.jobs

    @property
    def tactics(self) -> tuple[Text, ...]:
        from touban.d2.fight.simulate.tactics import TACTICS

        return TACTICS

    def follow(self) -> None:
        """Drop outdated figures. While the fight is being set up, a run begins again."""
        if self._asked and self._asked != self.question:
            again = self.running and self.encounter.phase is Phase.SETUP
            self._forget()
            if again:
                with suppress(RuleError):
                    self._run()

    def on_run(self, _form: Form) -> None:
        self._run()

    def on_stop(self, _form: Form) -> None:
        self.app.jobs.pop(self, None)
        if self._simulation and self._simulation.endings:
            self.figures = self._simulation.outlook()

    def on_close(self, _form: Form) -> None:
        self._forget()

    def on_seed(self, form: Form) -> None:
        self.seed = read_control(self.seed_field, _Run, form)
        self._forget()
        self._run()

    @property
    def question(self) -> _Run:
        encounter = replace(self.encounter, name="", notes="", lethal=True)
        return _Run(encounter, self.seed, self._scenario.opening)

    def _forget(self) -> None:
        self.app.jobs.pop(self, None)
        self._simulation = self._asked = self.figures = None

    def _run(self) -> None:
        # Imported here, as most visits to a table never ask.
        from touban.d2.fight.simulate.outlook import Simulation

        if self._simulation is None:
            self._simulation, self._asked = Simulation(*astuple(self.question)), self.question
        self.goal = (len(self._simulation.endings) // BATCH + 1) * BATCH
        self.app.jobs[self] = self._play(self._simulation)

    def _play(self, simulation: "Simulation") -> Iterator[bool | None]:
        due = perf_counter()
        while len(simulation.endings) < self.goal:
            yield from simulation.play_one()
            if perf_counter() >= due:
                self.figures = simulation.outlook()
                yield True
                due = perf_counter() + _SECONDS_A_REPORT
        self.figures = simulation.outlook()
