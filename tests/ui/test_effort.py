"""The jobs of the effort benchmark stay within their counts."""

from functools import partial
from random import Random

import pytest

from tests.bench.effort import Hands, TabSurface, all_jobs
from tests.bench.effort_d2_round import in_roll20
from tests.link.relay import Relay
from tests.link.tabletop import Game
from touban.dice.sources import LocalDice


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("job", all_jobs(), ids=lambda job: job.what)
def test_a_job_takes_no_more_than_its_limits(open_tab, job, seed):
    relay, tabs = Relay(), []
    game = Game(show=partial(in_roll20, random=Random(seed)))

    def open_hands(address, storage=None):
        tab = open_tab(
            address,
            storage,
            relay=relay if job.live else None,
            tabletop=game.seat() if job.linked else None,
        )
        tabs.append(tab)
        tab.app.dice = LocalDice(Random(seed))
        return Hands(TabSurface(tab, lambda: relay.beat(*tabs)))

    hands = job.play(open_hands)
    assert hands.presses <= job.most_presses
    assert hands.pastes <= job.most_pastes
