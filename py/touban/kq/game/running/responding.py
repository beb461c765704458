"""Announcing an attack on a player who can be asked, and waiting for their response."""

from collections.abc import Container

from msgspec.structs import replace

from touban.kq.game.commands.players import Attack, Declare, Response
from touban.kq.game.running.plays import Cause, OrderPlay, Stop, play_of, refusal
from touban.kq.game.state import Game
from touban.text import Text, msg

RESPONSES: dict[Response, Text] = {
    "standing": msg("By standing orders"),
    "dodge": msg("Dodge the blow"),
    "defend": msg("Defend against it"),
    "none": msg("Take the blow"),
}


def with_responses(game: Game, found: OrderPlay | Stop, asked: Container[int]) -> OrderPlay | Stop:
    """Put an announcement before an attack on one of the `asked`, and then stop for them."""
    plays = [found] if isinstance(found, OrderPlay) else found.options.values()
    for play in plays:
        attack = _answerable(game, play, asked)
        if attack and _is_announced(game, attack):
            return _stop(game, play, attack)
    if isinstance(found, OrderPlay):
        return announced(game, found, asked)
    options = {name: announced(game, play, asked) for name, play in found.options.items()}
    return replace(found, options=options)


def announced(game: Game, play: OrderPlay, asked: Container[int]) -> OrderPlay:
    """Give the announcement of a play's attack, or the play itself if nobody is to be asked."""
    attack = _answerable(game, play, asked)
    if attack is None:
        return play
    declare = Declare(attack.actor, attack.target, attack.parts, attack.shown_target)
    return play if refusal(game, declare) else replace(play_of(game, declare), title=play.title)


def _answerable(game: Game, play: OrderPlay, asked: Container[int]) -> Attack | None:
    """Find an attack whose target has left no standing response. A feint must not be asked of."""
    attack = next((each for each in play.commands if isinstance(each, Attack)), None)
    if not attack or attack.target not in asked or attack.shown_target is not None:
        return None
    target = game.player(attack.target)
    settled = attack.response != "standing" or target.standing.response
    return None if settled or target.character.loses_response else attack


def _is_announced(game: Game, attack: Attack) -> bool:
    fight = game.fight_of(attack.actor)
    blow = fight.declared if fight else None
    return blow is not None and (blow.attacker, blow.target) == (attack.actor, attack.target)


def _stop(game: Game, play: OrderPlay, attack: Attack) -> Stop:
    options: dict[str, OrderPlay] = {}
    for response, title in RESPONSES.items():
        answered = replace(attack, response=response)
        if response == "standing" or not refusal(game, answered):
            options[response] = OrderPlay(
                title, tuple(answered if each is attack else each for each in play.commands)
            )
    name, target = game.player(attack.actor).name, game.player(attack.target).name
    text = msg("{name} attacks {target}, who may respond.", name=name, target=target)
    return Stop(Cause.RESPONSE, attack.target, text, options)
