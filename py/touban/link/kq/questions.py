"""A decision at which Run has stopped, worded as the player who must make it knows things."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.game.commands import players as c
from touban.kq.game.commands.paying import cannot_pay
from touban.kq.game.knowledge.names import Viewpoint
from touban.kq.game.running.plays import Cause, OrderPlay, Stop, play_of, refusal
from touban.kq.game.running.responding import announced
from touban.kq.game.state import Game, Player
from touban.kq.game.world.surroundings import item_name
from touban.kq.steps import Verb
from touban.text import Text, msg


class Question(Struct, frozen=True):
    text: Text
    options: tuple[Text, ...]


class Decision(Struct, frozen=True):
    """Only `question` leaves the GM's page. Each of its options stands for one of `plays`."""

    player: int
    question: Question
    plays: tuple[OrderPlay, ...]


def decision_at(game: Game, stop: Stop, asked: Container[int] = ()) -> Decision | None:
    """Word a stop for its player. One about a step's words or its obstacle is the GM's own."""
    player = game.player(stop.player)
    plays = list(stop.options.values())
    if stop.cause is Cause.CONSENT:
        offer = stop.options["play"].commands[0]
        if not isinstance(offer, c.TeamUp | c.Give):
            return None
        name = _viewpoint(game, game.player(offer.target)).who(player.id)
        text = msg("{name} asks you to team up.", name=name)
        if isinstance(offer, c.Give):
            gift = player.character.item(offer.item)
            stack = item_name(replace(gift, count=offer.count or gift.count))
            text = msg("{name} offers you {item}.", name=name, item=stack)
        question = Question(text, (msg("Agree to it"), msg("Turn them down")))
        return Decision(offer.target, question, (stop.options["play"], stop.options["skip"]))
    view = _viewpoint(game, player)
    match stop.cause:
        case Cause.RESPONSE:
            text = msg("The blow is coming. Do you dodge, defend, or take it?")
            plays = [*plays[1:], *plays[: bool(player.standing.guard_with)]]
            options = [(each.title, each) for each in plays]
            if len(options) == 1:
                text = msg("The blow is coming, and you can neither dodge nor defend.")
        case Cause.MEETING | Cause.FIGHT:
            text = msg("It is your move. Do you fight, talk or flee?")
            options = list(_moves(game, player, stop, asked))
        case Cause.SIGHTING:
            text = msg("Do you strike from ambush, or leave them be?")
            unwary = (each for each in player.sees if player.id not in game.player(each).sees)
            ambushes = _allowed(game, view, (c.Ambush(player.id, each) for each in unwary))
            options = [(plays[0].title, plays[0]), *ambushes]
        case Cause.PURSUIT:
            text = msg("They have fled. Do you pursue?")
            options = [(each.title, each) for each in plays]
        case Cause.FREE_STEP:
            text = msg("You can flee for free, before anyone strikes back. Do you?")
            options = [(plays[0].title, plays[0]), *_flights(game, player)]
        case _:
            return None
    titles, plays = [each[0] for each in options], [each[1] for each in options]
    return Decision(player.id, Question(text, tuple(titles)), tuple(plays))


def _moves(
    game: Game, player: Player, stop: Stop, asked: Container[int]
) -> Iterator[tuple[Text, OrderPlay]]:
    view, fight = _viewpoint(game, player), game.fight_of(player.id)
    present = (each for each in player.sees if fight and each in fight.players)
    blows = _allowed(game, view, (c.Attack(player.id, each) for each in present))
    yield from ((title, announced(game, play, asked)) for title, play in blows)
    # With nobody in reach, the stop's own way to attack is to reload or to close in.
    for name in ("talk",) if blows else ("attack", "talk"):
        if play := stop.options.get(name):
            yield _title(view, play), play
    if "flee" in stop.options or not cannot_pay(player.character, game.settings, Verb.FLEE):
        yield from _flights(game, player)


def _flights(game: Game, player: Player) -> list[tuple[Text, OrderPlay]]:
    """Offer every exit, as one left out would tell of a blockade that the player has not met."""
    ways = (c.Flee(player.id, each) for each in game.area(player.area).exits)
    return _listed(game, _viewpoint(game, player), ways)


def _allowed(game: Game, view: Viewpoint, acts: Iterable[c.Act]) -> list[tuple[Text, OrderPlay]]:
    return _listed(game, view, (each for each in acts if not refusal(game, each)))


def _listed(game: Game, view: Viewpoint, acts: Iterable[c.Act]) -> list[tuple[Text, OrderPlay]]:
    """Sort acts by their words, as the GM's order of players or exits would tell something."""
    plays = (play_of(game, each) for each in acts)
    return sorted(((_title(view, each), each) for each in plays), key=lambda each: str(each[0]))


def _title(view: Viewpoint, play: OrderPlay) -> Text:
    match play.commands[0]:
        case c.Attack(target=target) | c.Declare(target=target):
            return msg("Attack {name}", name=view.who(target))
        case c.Ambush(target=target):
            return msg("Ambush {name}", name=view.who(target))
        case c.Flee(to=to):
            return msg("Flee to {area}", area=view.where(to))
        case _:
            return play.title


def _viewpoint(game: Game, player: Player) -> Viewpoint:
    players, areas = {each.id: each for each in game.players}, {e.id: e for e in game.areas}
    return Viewpoint(players, areas, player)
