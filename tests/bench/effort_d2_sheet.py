"""A d2 player's sheet is kept in step with the table. The GM's table is a tab with no browser."""

from random import Random

from tests.bench.effort import Job
from tests.bench.effort_d2_round import in_roll20
from tests.ui.conftest import Tab


def keep_in_step(open_page):
    """The GM posts two wounds, and the player pastes the chat once."""
    gm, chat = Tab("#/d2/table/example").click("#row-1 .fight-name"), ""
    for amount in ("11", "5"):
        gm.click("[data-do='play.damage']", amount=amount, blow="sharp")
        posted = gm.click("[data-do='log.post']").host.clipboard
        chat += f"GM:\n{in_roll20(posted, Random(1))}"
    player = open_page("#/d2/example")
    player.paste(chat)
    assert player.attribute("#hp", "data-hp") == str(120 - 11 - 5)
    assert player.has("li[data-condition=bleeding]")
    return player


JOBS = [Job("d2: a sheet kept in step with the table", keep_in_step, 0, 1)]
