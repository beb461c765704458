"""Every move that anyone can try, in the order in which they are offered."""

from functools import lru_cache

from touban.d2.character import Character
from touban.d2.fight.move import Move
from touban.d2.fight.moves import attacks, blows, declared, holds, sweeps
from touban.d2.gear import Technique

MOVES = {
    move.id: move
    for move in (
        attacks.ATTACK,
        attacks.IMPROVISED,
        holds.GRAPPLE,
        holds.STRUGGLE,
        blows.CHARGE,
        holds.DISARM,
        blows.SHIELD_BASH,
        holds.TRIP,
        sweeps.QUAKE,
        sweeps.DASH,
        sweeps.WHIRL,
        blows.UPPERCUT,
        *declared.TURN_MOVES,
        *declared.STANCE_MOVES,
        attacks.OPPORTUNITY,
        attacks.BRACED_STRIKE,
        blows.GUARDING_BASH,
        holds.RELEASE,
        *declared.OTHER_MOVES,
    )
}


def moves_of(character: Character) -> dict[str, Move]:
    """Give every move of a character by id, its techniques included."""
    return _with_techniques(character.techniques)


@lru_cache(maxsize=16)
def _with_techniques(techniques: tuple[Technique, ...]) -> dict[str, Move]:
    own = map(attacks.technique_move, techniques)
    return MOVES | {move.id: move for move in own}
