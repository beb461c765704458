"""What the GM would do next, so that one button can lead through a whole day."""

from msgspec import Struct

from touban.kq.game.gm.orders import tally
from touban.kq.game.running.plays import Cause, Stop
from touban.kq.game.state import Game
from touban.text import Text, msg, msg_n


class Next(Struct, frozen=True):
    """`panel` is where it is done, and `who` the player to choose there, if any."""

    text: Text
    panel: str
    who: int = 0


def next_step(game: Game, stop: Stop | None, *, running: bool) -> Next | None:
    """Find the next thing to do. `stop` is the decision that Run waits for, if any.

    Orders that are `running` are played to their end before more are awaited.
    """
    if not game.areas:
        return Next(msg("Draw the map"), "map")
    if not game.players:
        return Next(msg("Add players"), "join")
    if game.halts:
        walker = game.player(game.halts[0].walkers[0])
        return Next(msg("Ambush {name}, or let them pass", name=walker.name), "play", walker.id)
    living = {each.id for each in game.players if each.alive}
    waiting = [each.player for each in game.orders if not each.done and each.player in living]
    unsent = [each.id for each in game.players if each.news]
    ready = tally(game).ready
    if waiting and (ready or running):
        if stop and stop.cause is not Cause.WORDS:
            name = game.player(stop.player).name
            return Next(msg("Decide for {name}", name=name), "play", stop.player)
        name = game.player(waiting[0]).name
        return Next(msg("Play the orders of {name}", name=name), "play", waiting[0])
    if unsent and (not game.orders or (ready and game.fights)):
        return Next(msg_n("Send {n} report", "Send {n} reports", len(unsent)), "reports", unsent[0])
    if game.over:
        return None
    if not ready:
        return Next(msg("Take in orders"), "orders")
    if game.fights:
        fight = game.fights[0]
        text = msg("Go on with the fight in {area}", area=game.area(fight.area).name)
        return Next(text, "play", fight.turn[0])
    return Next(msg("End round {round}", round=game.round), "end")
