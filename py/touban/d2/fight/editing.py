"""Carrying out an edit of one combatant."""

from typing import assert_never

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight import edits
from touban.d2.fight.act import act
from touban.d2.fight.attack.resolve import hurt, land
from touban.d2.fight.commands import Act, Edit
from touban.d2.fight.scene import Scene, keyed
from touban.d2.mechanics import death, harm, reserves
from touban.d2.mechanics.death import Change
from touban.d2.mechanics.movement import roll_movement
from touban.d2.mechanics.upkeep import restored
from touban.d2.statuses.states import Condition
from touban.d2.turn import Turn
from touban.dice.rolls import Outcome, Procedure
from touban.errors import RuleError
from touban.text import msg, msg_in


def edit(scene: Scene, command: Edit) -> Procedure[None]:
    """Change one combatant, with all that the rules attach to the change."""
    who, settings = command.who, scene.encounter.settings
    character = scene[who].character
    match command.command:
        case edits.TakeHit(damage, edge, wounds, chip):
            land(scene, who, damage, edge, wounds, beaten=bool(damage) and not chip)
        case edits.LoseHp(amount):
            scene.apply(who, harm.lose_hp(character, amount))
        case edits.Fall(metres, kilograms):
            hurt(scene, who, (yield harm.fall_roll(metres, kilograms).by(who)))
        case edits.Heal(amount):
            scene.apply(who, harm.heal(character, amount))
        case edits.SetHp(hp):
            scene.apply(who, harm.set_hp(character, hp))
        case edits.Spend(cost):
            scene.apply(who, reserves.spend(character, cost))
        case edits.SetReserve(stat, left):
            scene.apply(who, Outcome(reserves.set_reserve(character, stat, left)))
        case edits.Make(move, spend, weapon, on_self, metres):
            targets = (who,) if on_self else ()
            made = Act(who, move, targets, spend, weapon=weapon, metres=metres)
            yield from _out_of_time(scene, made)
        case edits.SetCondition(condition, layers):
            if condition is Condition.UNCONSCIOUS and not layers and death.fallen(character):
                raise RuleError(
                    msg("{name} cannot wake before being healed.", name=character.label)
                )
            spared = harm.why_spared(character, condition)
            if spared and layers > character.layers(condition):
                raise RuleError(spared)
            scene.afflict(who, condition, layers)
        case edits.SetRounds(condition, rounds):
            if status := character.status(condition):
                scene.edit(who, character=character.with_status(replace(status, rounds=rounds)))
        case edits.Qualify(condition, waived, note):
            if status := character.status(condition):
                qualified = replace(status, waived=waived, note=note)
                scene.edit(who, character=character.with_status(qualified))
        case edits.SetAdvantage(layers, also):
            scene.edit(who, character=replace(character, advantage=layers, advantage_also=also))
        case edits.HoldWeapon() | edits.HoldShield() as grip:
            scene.apply(who, _regripped(character, grip))
        case edits.Bandage():
            scene.apply(who, harm.bandage(character))
        case edits.Stabilise():
            scene.apply(who, death.stabilise(character))
        case edits.DeathSave():
            if scene.encounter.begun:
                raise RuleError(msg("A death save is made once a turn, as the turn starts."))
            scene.apply(who, (yield from keyed(death.death_save(character), who)))
        case edits.SetCountdown(rounds_left):
            scene.apply(who, death.set_countdown(character, rounds_left))
        case edits.RollMovement():
            rolled = yield from keyed(roll_movement(replace(character, move_roll=0), settings), who)
            line = msg(
                "{name} rolls {total} for movement.", name=character.label, total=rolled.move_roll
            )
            scene.apply(who, Outcome(rolled, (line,)))
        case edits.RecoverFully():
            line = msg("{name} is back at full strength.", name=character.label)
            scene.apply(who, Outcome(restored(character), (line,)))
        case unknown:
            assert_never(unknown)


def _out_of_time(scene: Scene, command: Act) -> Procedure[None]:
    """Lend the actor a whole turn for one move, then give it back the turn that it had."""
    before, openings = scene[command.actor], scene.encounter.openings
    scene.edit(before.id, turn=Turn(open=True), reacted=False)
    yield from act(scene, command)
    scene.edit(before.id, turn=before.turn, reacted=before.reacted)
    scene.set(openings=openings)


def _regripped(character: Character, grip: edits.HoldWeapon | edits.HoldShield) -> Change:
    """Take gear in hand or put it away. Refuses if no hand is free."""
    name, shield = character.label, character.shield
    if isinstance(grip, edits.HoldWeapon) and (weapon := character.find_weapon(grip.weapon)):
        changed, gear = character.with_weapon(replace(weapon, held=grip.held)), weapon.label
    elif isinstance(grip, edits.HoldShield) and shield:
        changed = replace(character, shield=replace(shield, held=grip.held))
        gear = shield.name or msg_in("d2", "Shield")
    else:
        raise RuleError(msg("{name} has no such gear.", name=name))
    if not grip.held:
        return Outcome(changed, (msg("{name} puts away {gear}.", name=name, gear=gear),))
    if changed.hands_used > changed.hands:
        raise RuleError(msg("No hand is free for {gear}. Put something away first.", gear=gear))
    return Outcome(changed, (msg("{name} takes {gear} in hand.", name=name, gear=gear),))
