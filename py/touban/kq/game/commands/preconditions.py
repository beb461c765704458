"""What must be true of a player before a command is open to them at all."""

from collections.abc import Callable
from typing import TypeAlias

from touban.kq.game.combat.attacks import fight_to_assist
from touban.kq.game.combat.turn_order import not_their_turn
from touban.kq.game.draft import Draft
from touban.kq.game.state import Player
from touban.kq.mechanics.costs import inability
from touban.text import Text, msg

Need: TypeAlias = Callable[[Draft, Player], Text | None]


def able(draft: Draft, player: Player) -> Text | None:
    """Refuse a player who can take no action."""
    return inability(player.character, draft.settings)


def not_fighting(draft: Draft, player: Player) -> Text | None:
    """Refuse a player in a fight that has begun."""
    fight = draft.fight_of(player.id)
    return msg("{name} is in a fight.", name=player.name) if fight and fight.begun else None


def meeting(draft: Draft, player: Player) -> Text | None:
    """Refuse a player who is in no meeting."""
    return None if draft.fight_of(player.id) else msg("{name} is not in a fight.", name=player.name)


def turn(draft: Draft, player: Player) -> Text | None:
    """Refuse a player in a meeting who does not have the turn."""
    fight = draft.fight_of(player.id)
    if fight and player.id in fight.turn and player.character.loses_turn:
        return msg("{name} is stunned and loses the turn.", name=player.name)
    return not_their_turn(fight, player.id, player.name) if fight else None


def turn_in_fight(draft: Draft, player: Player) -> Text | None:
    """Refuse a player without the turn, once their fight has begun."""
    return not_fighting(draft, player) and turn(draft, player)


def turn_or_free_step(draft: Draft, player: Player) -> Text | None:
    """Refuse a player with neither the turn nor a free step."""
    return None if player.free_step else turn(draft, player)


def teamed(_draft: Draft, player: Player) -> Text | None:
    """Refuse a player with no team."""
    return None if player.mates else msg("{name} has no team.", name=player.name)


def in_the_open(_draft: Draft, player: Player) -> Text | None:
    """Refuse a player who is hidden already."""
    return msg("{name} is hidden already.", name=player.name) if player.hidden else None


def blockading(_draft: Draft, player: Player) -> Text | None:
    """Refuse a player who blockades nothing."""
    return None if player.blocking else msg("{name} blockades nothing.", name=player.name)


def chasing(_draft: Draft, player: Player) -> Text | None:
    """Refuse a player who has nobody to pursue, or is stunned."""
    if player.quarry and player.character.loses_turn:
        return msg("{name} is stunned and cannot pursue.", name=player.name)
    return None if player.quarry else msg("Nobody has just fled from {name}.", name=player.name)


def opening(draft: Draft, player: Player) -> Text | None:
    """Refuse a player who has no attack to assist."""
    if fight_to_assist(draft, player.id):
        return None
    return msg("An assist follows a teammate’s attack on the same target, once.")
