"""The steps that all kinds of attack share, from the weapon in hand to the last wear roll."""

from msgspec.structs import replace

from touban.dice.pool import Modifier
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.effects import Case, Rank, Situation, Trigger
from touban.kq.game.combat.damage import Exchange, deal_damage, judge, negated
from touban.kq.game.combat.responses import COVERS, Defence, respond
from touban.kq.game.combat.wounds_and_wear import (
    guarding_with,
    spend_weapons,
    stun,
    wear_guard,
    wound_and_wear,
)
from touban.kq.game.commands.paying import pay_for
from touban.kq.game.commands.players import OpenStrike, Response, Strike
from touban.kq.game.draft import Draft
from touban.kq.game.events import Sum, who
from touban.kq.game.invoking import use_plain
from touban.kq.game.luck import retarget, roll_action
from touban.kq.game.reasons import count_passives
from touban.kq.game.state import without
from touban.kq.items import BLADE_PARTS, WEAPONS, ItemKind, Slot
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics import gear
from touban.kq.mechanics.buffs import spend
from touban.kq.mechanics.costs import PRICES
from touban.kq.mechanics.modifiers import talent_rank, weapon_situation
from touban.kq.skills import skill_with
from touban.kq.skills.memos import Moment
from touban.kq.skills.skill import SkillTrait
from touban.kq.steps import Verb
from touban.text import msg


def ready(draft: Draft, command: Strike) -> Situation:
    """Take up the weapon and use the skills named. Changing weapons is free."""
    actor = command.actor
    character = draft.character(actor)
    if character.loses_turn:
        raise RuleError(msg("{name} is stunned and cannot attack.", name=character.name))
    draft.put(actor, gear.load_bow(_take_up(character, command)))
    most = most_parts(draft.character(actor))
    if any(len(set(parts)) > most for parts in (command.parts, command.second_parts)):
        raise RuleError(msg("This attack can aim at {n} of the body’s parts at most.", n=most))
    use_plain(draft, actor, command.skills)
    return weapon_situation(draft.character(actor))


def most_parts(character: Character) -> int:
    """Count the body parts that one attack can aim at with what is in hand."""
    held = (item for item in character.items if item.slot and item.kind in WEAPONS)
    return sum(BLADE_PARTS if item.kind is ItemKind.BLADE else 1 for item in held) or 1


def strike(
    draft: Draft,
    command: Strike,
    action: Verb,
    situation: Situation,
    range_penalty: tuple[Modifier, ...] = (),
) -> Procedure[None]:
    """Pay for an attack, roll it once, land it on each target, and spend what it used."""
    actor = command.actor
    pay_for(draft, actor, action)
    defences = [_answer(draft, command, each) for each in _targets(draft, command, situation)]
    label = PRICES[action].name
    initial = yield from roll_action(draft, actor, "attack", label, situation, defences[0].defender)
    touched = False
    for defence in defences:
        if further := defence is not defences[0]:
            initial = yield from retarget(draft, actor, initial, situation, defence.defender)
        exchange = Exchange(
            command, defence.defender, situation | defence.cases, initial, range_penalty, further
        )
        touched |= yield from _land(draft, exchange)
    yield from spend_weapons(draft, actor, draft.player(command.target).area, touched=touched)
    draft.reach(Moment.HAS_ATTACKED, actor)
    spent = spend(draft.character(actor), Trigger.ATTACK, situation, rolled=initial.rolled)
    draft.change(actor, character=spent, hidden=False)
    count_passives(draft)


def feint(draft: Draft, attacker: int, target: int, shown_target: int | None) -> tuple[int, ...]:
    """List the witnesses whom a feint fools: all but teammates, and those who can feint too."""
    if shown_target is None:
        return ()
    if not draft.character(attacker).can(SkillTrait.FEINTS):
        skill = skill_with(SkillTrait.FEINTS).name
        raise RuleError(msg("Only {skill} can hide or fake a target.", skill=skill))
    if shown_target:
        draft.player(shown_target)
    others = without(draft.witnesses(attacker, target), *draft.party(attacker))
    return tuple(each for each in others if not draft.character(each).can(SkillTrait.FEINTS))


def _take_up(character: Character, command: Strike) -> Character:
    """Equip the weapons named, emptying the second hand first for a two-handed one."""
    second = command.second_weapon
    if second is not None and (held := character.equipped(Slot.OFF)):
        character = gear.equip(character, held.id, None)
    if command.weapon:
        character = gear.equip(character, command.weapon, Slot.MAIN)
    while command.weapon == 0 and (held := character.equipped(Slot.MAIN)):
        character = gear.equip(character, held.id, None)
    return gear.equip(character, second, Slot.OFF) if second else character


def _targets(draft: Draft, command: Strike, situation: Situation) -> tuple[int, ...]:
    """List all the targets, having checked and paid for those after the first."""
    actor, more = command.actor, without(tuple(dict.fromkeys(command.more_targets)), command.target)
    if not more:
        return (command.target,)
    paying = draft.character(actor).hooks(lambda each: each.pays_for_targets)
    fight = draft.fight_of(actor)
    if not paying or Case.MELEE not in situation or fight is None:
        skill = skill_with(SkillTrait.SWEEPS).name
        raise RuleError(msg("Only a melee attack with {skill} has several targets.", skill=skill))
    row, party = fight.fighter(command.target).row, draft.party(actor)
    enemies = without(fight.players, *((actor,) if command.target in party else party))
    if any(each not in enemies or fight.fighter(each).row != row for each in more):
        raise RuleError(msg("All targets must be enemies in the same row."))
    paying[0](draft, actor, len(more))
    return (command.target, *more)


def _answer(draft: Draft, command: Strike, target: int) -> Defence:
    if not isinstance(command, OpenStrike):
        if command.defender_skills:
            raise RuleError(msg("This attack allows no response. Only armed effects count."))
        return Defence(target)
    if target != command.target:
        return respond(draft, command.actor, target, _extra_response(draft, command, target))
    # Skills come first: one may be what pays for the response.
    user = command.coverer if command.coverer and command.response in COVERS else target
    if command.defender_skills and draft.character(user).loses_response:
        raise RuleError(msg("{name} is stunned and cannot respond.", name=draft.name(user)))
    use_plain(draft, user, command.defender_skills)
    return respond(draft, command.actor, target, command.response, command.coverer)


def _extra_response(draft: Draft, command: OpenStrike, target: int) -> Response:
    if target not in command.dodging:
        return "defend" if target in command.defending else "standing"
    if target in command.defending:
        raise RuleError(msg("{name} can dodge or defend, but not both.", name=draft.name(target)))
    return "dodge"


def _land(draft: Draft, exchange: Exchange) -> Procedure[bool]:
    """Settle an attack on one defender, and tell whether it touched them at all."""
    victim = exchange.defender
    if not draft.player(victim).alive:
        return False
    result, sums = judge(draft, exchange)
    audience = _announce(draft, exchange, result, sums)
    _flag_supreme_talent(draft, exchange, result)
    # Judged before the blow can break what a buff needs in hand.
    ready_for = draft.character(victim)
    guard = guarding_with(ready_for, exchange)
    touched = result is not Band.MISS
    stopped = touched and (yield from negated(draft, victim, exchange.situation, exchange.attacker))
    damages = (touched and not stopped) or exchange.command.gm_damage is not None
    if damages:
        yield from deal_damage(draft, exchange, result)
    elif stopped:
        draft.tell(audience, msg("{name} is unharmed.", name=who(victim)))
    if result.hits and not stopped and draft.player(victim).alive:
        wound_and_wear(draft, exchange, audience)
        yield from stun(draft, exchange, audience)
    if guard and result.hits:
        yield from wear_guard(draft, victim, guard)
    met = (Trigger.DEFENCE, *(Trigger.CONTACT,) * touched, *(Trigger.DAMAGE,) * damages)
    spent = spend(replace(draft.character(victim), items=ready_for.items), met, exchange.situation)
    draft.put(victim, draft.character(victim), armed=spent.armed)
    _remind(draft, victim)
    return touched


def _announce(draft: Draft, exchange: Exchange, result: Band, sums: list[Sum]) -> tuple[int, ...]:
    """Tell of the result, and list those who see what the attack really does."""
    attacker, victim, command = exchange.attacker, exchange.defender, exchange.command
    shown = command.shown_target if isinstance(command, OpenStrike) else None
    name = who(attacker)
    truth = msg(
        "{name} attacks {target}: {result}.", name=name, target=who(victim), result=BANDS[result]
    )
    pretence = msg("{name} attacks.", name=name)
    if shown:
        pretence = msg("{name} attacks {target}.", name=name, target=who(shown))
    fooled = without(feint(draft, attacker, victim, shown), victim)
    audience = without(draft.witnesses(attacker, victim), *fooled)
    draft.record(truth, draft.retell(audience, truth) + draft.retell(fooled, pretence), *sums)
    return audience


def _flag_supreme_talent(draft: Draft, exchange: Exchange, result: Band) -> None:
    """Warn the GM, who alone can judge, of a grade S talent facing an absolute result."""
    loser = {Band.MISS: exchange.attacker, Band.ABSOLUTE: exchange.defender}.get(result)
    if loser is None or exchange.command.gm_band:
        return
    if Rank.S in map(talent_rank, draft.character(loser).talents):
        text = msg(
            "{name} has a talent of grade S. If it overturns this, overrule the result.",
            name=draft.name(loser),
        )
        draft.note(text, warning=True)


def _remind(draft: Draft, victim: int) -> None:
    player = draft.player(victim)
    if player.alive and player.character.hp <= player.standing.flee_at:
        draft.note(msg("{name} has a standing order to flee now.", name=player.name), warning=True)
    elif player.alive and player.standing.strike_back:
        draft.note(msg("{name} has a standing order to strike back.", name=player.name))
