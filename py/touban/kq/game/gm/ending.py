"""When a game is decided, and ending it there."""

from touban.errors import RuleError
from touban.kq.game.combat.turn_order import end_fight
from touban.kq.game.commands.setup import EndGame
from touban.kq.game.draft import Draft
from touban.kq.game.state import Game, allied
from touban.text import Text, msg


def verdict(game: Game) -> Text | None:
    """Say why the game could end now, if so: one player or team is left, or none, or no round.

    It is for the GM alone until the game is over, as it tells who has died.
    """
    living = [each for each in game.players if each.alive]
    names = tuple(each.name for each in living)
    if game.players and not living:
        return msg("Nobody is left alive.")
    if len(living) == 1 < len(game.players):
        return msg("{name} is the last one alive.", name=names[0])
    if living[1:] and all(allied(living[0], other) for other in living[1:]):
        return msg("One team is left: {names}.", names=names)
    if game.round > game.settings.rounds:
        return msg("The rounds are out. Still alive: {names}.", names=names)
    return None


def end_game(draft: Draft, _command: EndGame) -> None:
    """End the game and its fights at once, and tell everyone, the dead included."""
    if draft.game.over:
        raise RuleError(msg("The game is over."))
    for fight in list(draft.fights.values()):
        end_fight(draft, fight)
    draft.amend(ended=True, orders=())
    draft.tell(draft.players, msg("The game is over."))
