"""A KQ round for eight, from the chat that holds their orders to the last report."""

from msgspec.structs import replace

from tests.bench.effort import Job
from tests.kq.game.simulation import new_game
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.sheet import Orders
from touban.kq.steps import Compass, OrderStep, Verb
from touban.saves.kinds.kq_game import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.ui.kq.sheet.gm_code import order_code

PLAYERS = 8
# On a map of five by five. The first two are face to face.
STARTS = (1, 1, 4, 6, 9, 11, 14, 21)
# What the GM answers at each kind of stop. In the fight, they make every attack that can be made.
KEYS = {
    "fight": "p",
    "meeting": "t",
    "sighting": "y",
    "pursuit": "y",
    "choice": "1",
    "impossible": "s",
}


def staged():
    game = new_game(PLAYERS, seed=1)
    first, second = (each.id for each in game.players[:2])
    sees = {first: (second,), second: (first,)}
    players = (
        replace(each, area=area, known=(area,), sees=sees.get(each.id, ()), strangers=(), news=0)
        for each, area in zip(game.players, STARTS, strict=True)
    )
    return replace(game, players=tuple(players), fights=())


def a_round(open_page):
    """Everyone searches, moves and searches again, and the first begins by attacking."""
    game, storage = staged(), MemoryStorage()
    Library(storage).create(KIND, game, id="bench")
    day = (OrderStep(Verb.SEARCH), OrderStep(Verb.MOVE, way=Compass.EAST), OrderStep(Verb.SEARCH))
    chat = ""
    for player in game.players:
        opening = (OrderStep(Verb.ATTACK),) if player is game.players[0] else ()
        orders = Orders((*opening, *day), response=Verb.DODGE)
        code = order_code(replace(sheet_for(game, player.id), orders=orders))
        chat += f"{player.name} 21:00\n{code}\n"

    gm, blows = open_page("#/kq/table/bench", storage), 0
    gm.paste(chat)
    gm.press("r")
    while gm.has("[data-job=run-orders]"):
        # In a browser, Run takes a few frames to reach its next stop.
        if gm.has("[data-stop]"):
            strikes = gm.has("[data-stop=fight] #decide-attack")
            blows += strikes
            gm.press("a" if strikes else KEYS[gm.attribute("[data-stop]", "data-stop")])
    gm.press("n")
    gm.click("#apply")
    reports = set()
    for _ in range(PLAYERS):
        gm.press("c")
        reports.add(gm.clipboard())
    assert blows
    assert len(reports) == PLAYERS
    assert gm.attribute("[data-round]", "data-round") == "2"
    return gm


JOBS = [Job("KQ: a round for eight with one fight", a_round, 40, 1, (168, None))]
