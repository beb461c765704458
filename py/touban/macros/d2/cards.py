"""The cards of one d2 character: a roll as it stands now, or a reusable one that asks.

A table reads the move and the spending from their words: see `reading.py`.
"""

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.alone import attempt_alone, own_rolls
from touban.d2.fight.attempts import total_cost
from touban.d2.fight.edits import Make
from touban.d2.fight.move import Ask, Attempt
from touban.d2.gear import Technique, Weapon
from touban.d2.mechanics.movement import movement_roll
from touban.d2.mechanics.reserves import list_points
from touban.d2.pools import (
    BOOSTED_BY,
    advantage,
    roll_of,
    usable,
)
from touban.d2.settings import Settings
from touban.d2.stats import CHECK_NAMES, DAMAGE, NO_POINTS, STAT_NAMES, Check, Points
from touban.dice.rolls import Roll
from touban.macros.card import Card, Fact, Initiative, MacroQuery
from touban.text import Text, msg, msg_in

SPENDS = msg_in("macro", "Spends")
WEAPON = msg_in("d2", "Weapon")


def spends_on(check: Check) -> Text:
    """Label what is spent on one roll of a card whose rolls share a reserve."""
    return msg("Spends on {roll}", roll=CHECK_NAMES[check])


def spending_prompt(check: Check) -> Text:
    """Word a reusable macro's question about the points spent on a roll."""
    stats = tuple(STAT_NAMES[stat] for stat in BOOSTED_BY[check])
    return msg("{roll}: points spent ({stats})", roll=CHECK_NAMES[check], stats=stats)


def roll_card(character: Character, roll: Roll, paid: Points = NO_POINTS) -> Card:
    """Make the card of any one roll of this character."""
    return rolled_by(Card(character.label, (roll,), facts=_cost(paid)), character)


def is_initiative(roll: Roll) -> bool:
    """Say whether a roll is for initiative."""
    return roll.key.partition(".")[0] == Check.INITIATIVE


def rolled_by(card: Card, roller: Character) -> Card:
    """Fit a card to its roller: an NPC's dice are the GM's, and initiative goes to the tracker."""
    roll = next(filter(is_initiative, card.rolls), None)
    initiative = roll and Initiative(roll.key, roller.stats.speed)
    return replace(card, initiative=initiative, secret=roller.role is not Role.PLAYER)


def check_card(
    character: Character, check: Check, settings: Settings, spend: Points = NO_POINTS
) -> Card:
    """Make the card of one check and the points spent on it. Initiative has the movement die."""
    card = roll_card(character, roll_of(character, check, settings, spend), usable(spend, check))
    if check is Check.INITIATIVE and (die := movement_roll(character, settings)):
        return replace(card, rolls=(*card.rolls, die))
    return card


def attack_card(
    character: Character,
    settings: Settings,
    spend: Points = NO_POINTS,
    using: Weapon | Technique | None = None,
) -> Card:
    """Make one card of hit, damage and speed. Without `using`, the weapon in hand attacks."""
    using = using or character.weapon
    if isinstance(using, Technique):
        character, make = replace(character, techniques=(using,)), Make(using.move_id, spend)
    else:
        make = Make(spend=spend, weapon=character.unused_id)
        character = character.with_weapon(replace(using, id=character.unused_id))
    return move_card(attempt_alone(character, settings, make), using.label)


def move_card(attempt: Attempt, name: Text | str) -> Card:
    """Make the card of all that a move's maker rolls, in the pools that a table would ask for."""
    title = msg("{name} · {what}", name=attempt.actor.label, what=name)
    facts, weapon = _cost(total_cost(attempt)), attempt.weapon.label
    if Ask.WEAPON in attempt.move.asks and name != weapon and attempt.character.weapons[1:]:
        facts = (Fact(WEAPON, weapon), *facts)
    return rolled_by(Card(title, own_rolls(attempt), facts=facts), attempt.character)


def defence_card(
    character: Character,
    settings: Settings,
    against: Check,
    evasion: Points = NO_POINTS,
    defence: Points = NO_POINTS,
) -> Card:
    """Make the card of the three rolls that answer a whole attack, with the points spent."""
    spending = {Check.EVASION: evasion, against: defence, Check.SPEED: NO_POINTS}
    rolls, facts = [], list[Fact]()
    for check, spend in spending.items():
        rolls.append(roll_of(character, check, settings, spend, defending=True))
        facts += _cost(usable(spend, check), spends_on(check))
    return rolled_by(Card(character.label, tuple(rolls), facts=tuple(facts)), character)


def reusable_check_card(character: Character, check: Check, settings: Settings) -> Card:
    """Make a check's card that asks for points, extra dice and advantage as it is rolled."""
    return _with_questions(check_card(character, check, settings), character, settings)


def reusable_attack_card(
    character: Character, settings: Settings, using: Weapon | Technique | None = None
) -> Card:
    """Make an attack's card that asks for points, extra dice and advantage as it is rolled."""
    buys_damage = not isinstance(using, Technique) or using.buys_dice
    return _with_questions(
        attack_card(character, settings, using=using), character, settings, buys_damage
    )


def reusable_defence_card(character: Character, settings: Settings, against: Check) -> Card:
    """Make a defence's card that asks for points, extra dice and advantage as it is rolled."""
    return _with_questions(defence_card(character, settings, against), character, settings)


def _with_questions(
    card: Card, character: Character, settings: Settings, buys_damage: bool = True
) -> Card:
    """Add the questions that could change a card's dice: points, extra dice and advantage."""
    checks = [check for roll in card.rolls for check in Check if check == roll.key]
    # In a whole exchange, nothing adds dice to the speed check.
    boosted = [check for check in checks if check is not Check.SPEED or len(checks) == 1]
    questions = []
    for check in boosted:
        name = CHECK_NAMES[check]
        if BOOSTED_BY[check] and (buys_damage or check not in DAMAGE):
            questions.append(MacroQuery(spending_prompt(check), (check.value,)))
        questions.append(MacroQuery(msg("{roll}: extra dice", roll=name), (check.value,)))
    label = msg_in("macro", "Advantage")
    swayed = tuple(each.value for each in checks if advantage(label, 1, each, character, settings))
    if swayed:
        questions.append(MacroQuery(label, swayed, is_advantage=True))
    return replace(card, questions=tuple(questions))


def _cost(paid: Points, label: Text = SPENDS) -> tuple[Fact, ...]:
    return (Fact(label, list_points(paid)),) if paid else ()
