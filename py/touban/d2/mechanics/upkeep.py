"""What happens to one character as its turn starts and ends, and between fights."""

from functools import lru_cache

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.mechanics.death import Change, death_save
from touban.d2.mechanics.harm import count_round, lose_hp, set_condition
from touban.d2.statuses.conditions import CONDITIONS, Ends, rule_of, status_name
from touban.d2.statuses.states import MAX_ROUNDS, Life, Stance, Status
from touban.d2.turn import OwnTurn
from touban.dice.pool import Dice
from touban.dice.rolls import Outcome, Procedure, Roll
from touban.text import Text, msg


def tick_rolls(character: Character) -> tuple[Roll, ...]:
    """List the rolls that a character's conditions need as its turn starts."""
    return _tick_rolls(character.statuses, character.label)


@lru_cache(maxsize=256)
def _tick_rolls(statuses: tuple[Status, ...], roller: Text | str) -> tuple[Roll, ...]:
    return tuple(
        Roll(
            str(status.condition),
            status_name(status),
            Dice(dice * status.layers),
            roller=roller,
        )
        for status in statuses
        if (dice := rule_of(status.condition).tick_dice)
    )


def expire(character: Character, ends: Ends) -> Change:
    """Remove the conditions that end in this way, or one layer of those that decay."""
    events: tuple[Text, ...] = ()
    for status in character.statuses:
        if rule_of(status.condition).ends is ends:
            left = status.layers - 1 if ends is Ends.DECAYS else 0
            change = set_condition(character, status.condition, left)
            character, events = change.state, events + change.events
    return Outcome(character, events)


def start_turn(character: Character) -> Procedure[Change]:
    """End what lasted until now, then make a death save or take bleeding and burns."""
    expired = expire(character, Ends.NEXT_TURN)
    character, events = expired.state, expired.events
    if character.fate.life is Life.DYING:
        saved = yield from death_save(character)
        return Outcome(saved.state, events + saved.events)
    for roll in tick_rolls(character):
        if character.hp and not character.gone:
            total = yield roll
            hurt = lose_hp(character, total)
            cause = msg(
                "{roll}: {dice} gives {total}.", roll=roll.label, dice=str(roll.dice), total=total
            )
            character, events = hurt.state, (*events, cause, *hurt.events)
    return Outcome(character, events)


def leave_fight(character: Character) -> Character:
    """Drop what belongs to one fight. Wounds and spent points carry over."""
    for status in character.statuses:
        if status.rounds:
            character = count_round(character, status.condition, MAX_ROUNDS).state
    passing = (condition for condition, rule in CONDITIONS.items() if rule.from_move)
    left = replace(character.without(*passing), advantage=0, advantage_also=())
    return replace(left, stance=Stance.NONE, move_roll=0, own_turn=OwnTurn())


def restored(character: Character) -> Character:
    """Give the character at full strength. Damaged gear stays damaged."""
    fresh = Character()
    return replace(
        leave_fight(character), hp_lost=0, spent=fresh.spent, statuses=(), fate=fresh.fate
    )
