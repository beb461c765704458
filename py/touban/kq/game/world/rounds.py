"""End Round: one night's upkeep for everyone."""

from touban.errors import RuleError
from touban.kq import upkeep
from touban.kq.character import Character
from touban.kq.game.commands.gm import EndRound
from touban.kq.game.draft import Draft
from touban.kq.game.knowledge.names import person, with_people
from touban.kq.game.state import Player
from touban.kq.game.world.teams import drift_apart
from touban.kq.mechanics.describing import paragraph
from touban.kq.skills.memos import Moment
from touban.text import Text, msg


def end_round(draft: Draft, command: EndRound) -> None:
    """Give every living player their night, and start the next round or end the game."""
    game = draft.game
    if game.over or command.round != game.round:
        raise RuleError(msg("Round {round} has already ended.", round=command.round))
    if game.just_ended and not command.again:
        raise RuleError(
            msg(
                "Nothing has been played in round {round}. Confirm that it should end too.",
                round=game.round,
            )
        )
    _warn_of_unfinished(draft)
    last = game.round >= draft.settings.rounds
    living = [player for player in draft.players.values() if player.alive]
    draft.tell((each.id for each in living), msg("Round {round} ends.", round=game.round))
    for player in living:
        _rest(draft, player, last)
    drift_apart(draft)
    survivors = [player for player in draft.players.values() if player.alive]
    if last:
        draft.tell(draft.players, msg("The game is over."))
        draft.note(msg("Survivors: {names}.", names=tuple(each.name for each in survivors)))
    else:
        _open_round(draft)
    draft.amend(round=game.round + 1, orders=(), just_ended=True)


def follow_round_limit(draft: Draft) -> None:
    """Bring the dawn that the last round went without, if new settings let the game go on."""
    was_over, game = draft.before.over, draft.game
    if game.over:
        draft.amend(cut_short=game.cut_short or not was_over)
        return
    if was_over and not game.cut_short:
        for player in [each for each in draft.players.values() if each.alive]:
            _tell_of_upkeep(draft, player, *upkeep.start_round(player.character, draft.settings))
        _open_round(draft)
    draft.amend(cut_short=False)


def _open_round(draft: Draft) -> None:
    for player in [each for each in draft.players.values() if each.alive]:
        draft.reach(Moment.NEW_ROUND, player.id)


def _warn_of_unfinished(draft: Draft) -> None:
    """Warn the GM of what they may have meant to finish first."""
    if waiting := draft.gm.all(each.player for each in draft.game.orders if not each.done):
        draft.note(msg("Orders not marked as done: {names}.", names=waiting), warning=True)
    for fight in draft.fights.values():
        area = draft.area(fight.area).name
        text = msg("A meeting in {area} carries over.", area=area)
        if fight.begun:
            text = msg("A fight in {area} carries over.", area=area)
        draft.note(text, warning=True)


def _rest(draft: Draft, player: Player, last: bool) -> None:
    night = upkeep.end_round if last else upkeep.upkeep
    _tell_of_upkeep(draft, player, *night(player.character, draft.settings))
    draft.reach(Moment.NIGHTFALL, player.id)
    if not draft.fight_of(player.id):
        # These count turns, so a fight that carries over keeps them.
        draft.put(player.id, draft.character(player.id), loses_turn=False, loses_response=False)
        draft.change(player.id, quarry=0, free_step=False, locked=())


def _tell_of_upkeep(draft: Draft, player: Player, character: Character, lines: list[Text]) -> None:
    draft.put(player.id, character)
    text = with_people(paragraph(*lines), lambda _: person(player), player.name)
    draft.confide(player.id, text, warning=character.dead)
