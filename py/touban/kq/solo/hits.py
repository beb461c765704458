"""A hit that the character takes, as the attack or the trap of a stand-in."""

from msgspec.structs import replace

from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, MAX_AMOUNT, Buff, Case, Effect, Rank, Stat
from touban.kq.game.commands.players import Ambush, Attack, Strike
from touban.kq.game.state import Game, Trap
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.ladder import Band
from touban.kq.mechanics.modifiers import value
from touban.kq.sheet import Sheet
from touban.kq.skills import SHOTS
from touban.kq.skills.skill import FOE, MATE, ME
from touban.kq.solo.commands import SHOT_COMMANDS, SHOT_THREATS, TakeHit, Threat
from touban.kq.solo.table import STAND_IN, changed, in_fight, seated, sent_away

_WEAPONS: dict[str, ItemKind] = {
    Threat.BLUNT: ItemKind.BLUNT,
    Threat.BLADE: ItemKind.BLADE,
    Threat.THROWN: ItemKind.THROWN,
    Threat.GUN: ItemKind.GUN,
    **{shot.threat: shot.weapon for shot in SHOTS.values()},
}


def attack_on(sheet: Sheet, hit: TakeHit) -> tuple[Game, Strike]:
    """Set up the game in which the foe makes this attack, and give the foe's command."""
    game = seated(sheet, _attacker(hit))
    strike: Strike
    if skill := SHOT_THREATS.get(hit.threat):
        game, strike = sent_away(game, FOE), SHOT_COMMANDS[skill](FOE, ME)
    elif hit.answer == "surprised":
        # A betrayal has the same modifiers, but would lend the foe what is meant for teammates.
        game = changed(changed(game, ME, sees=(MATE,), strangers=(MATE,)), MATE, sees=(ME,))
        game, strike = in_fight(game, MATE, ME) if sheet.fighting else game, Ambush(FOE, ME)
    else:
        # The teammate goes next, so that a stun waits on the sheet for the turn that it takes.
        # Joining a fight that has its order, the character makes no roll for a place.
        game = in_fight(game, FOE, MATE, *(ME,) * sheet.fighting)
        if hit.answer in ("cover_dodge", "cover_defend"):
            strike = Attack(FOE, MATE, response=hit.answer, coverer=ME)
        else:
            strike = Attack(FOE, ME, response=hit.answer)
    return game, replace(strike, parts=hit.parts, gm_band=hit.result, gm_damage=hit.damage)


def trapped(sheet: Sheet, hit: TakeHit) -> Game:
    """Set up the game in which this trap is sure to fire."""
    damage = hit.power * HUNDREDTHS
    if hit.damage is not None:
        added = value(sheet.character, sheet.settings, Stat.DAMAGE_TAKEN, frozenset({Case.TRAP}))
        damage = hit.damage - added * HUNDREDTHS
    evade = -MAX_AMOUNT if hit.result is Band.MISS else MAX_AMOUNT
    game = seated(sheet)
    here = replace(game.areas[0], traps=(Trap(0, "", MAX_AMOUNT, evade, damage),))
    game = replace(game, areas=(here, *game.areas[1:]))
    return in_fight(game, FOE, MATE, ME) if sheet.fighting else sent_away(game, FOE)


def _attacker(hit: TakeHit) -> Character:
    # What answers damage must see some exactly when the GM gave some.
    power = hit.power if hit.damage is None else MAX_AMOUNT if hit.damage else 0
    effects = (Effect(Stat.ATTACK, power - 1), Effect(Stat.STUN, 100 if hit.stuns else -100))
    kind = _WEAPONS.get(hit.threat)
    return replace(
        STAND_IN,
        build=Build(skills=tuple(SHOTS)),
        items=(Item("", kind, slot=Slot.MAIN, loaded=1),) if kind else (),
        armed=(Buff("attack", effects, rank=Rank.RULE),),
    )
