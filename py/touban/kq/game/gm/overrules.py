"""The GM's last word on a player."""

import zlib
from itertools import chain

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import BodyPart, Hunger
from touban.kq.character import Character, clamp_count, clamp_hundredths, exact
from touban.kq.effects import Buff
from touban.kq.game.combat.damage import hurt, try_luck
from touban.kq.game.combat.turn_order import current_fight, end_fight, give_turn, win_initiative
from touban.kq.game.commands import gm
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.gm.templates import find_template, stack_of
from touban.kq.game.knowledge.memory import hear_of, keep_only
from touban.kq.game.knowledge.reports import told_until
from touban.kq.game.knowledge.sight import notice, unmask
from touban.kq.game.state import with_ids, without
from touban.kq.game.world.inventory import receive, take
from touban.kq.game.world.surroundings import item_name
from touban.kq.game.world.travel import relocate
from touban.kq.mechanics.buffs import arm, disarm
from touban.kq.mechanics.health import wound
from touban.kq.skills import buff_name, buff_skill
from touban.kq.skills.memos import Moment
from touban.kq.upkeep import judge_hunger, shown
from touban.text import msg, verbatim


def overrule(draft: Draft, command: gm.Overrule) -> None:
    """Set a player's numbers, and tell them. A starved player who is fed comes back."""
    old = new = draft.character(command.player)
    for field in ("hp", "satiety", "sp", "ap", "cp"):
        if (number := getattr(command, field)) is not None:
            clamp = clamp_hundredths if field in ("hp", "satiety") else clamp_count
            new = replace(new, **{field: clamp(number)})
    if old.hunger is Hunger.STARVED:
        new = replace(new, hunger=judge_hunger(new, draft.settings))
    draft.put(command.player, new)
    text = msg(
        "The GM sets {name} to HP {hp}, SP {sp}, AP {ap}, CP {cp}, satiety {satiety}.",
        name=who(command.player),
        hp=shown(new.hp),
        sp=new.sp,
        ap=new.ap,
        cp=new.cp,
        satiety=shown(new.satiety),
    )
    draft.tell(command.player, text)


def set_states(draft: Draft, command: gm.SetStates) -> None:
    """Set a player's wounds, poison, stun, hiding and disguise."""
    character = replace(draft.character(command.player), wounds=(), poisoned=command.poisoned)
    for part in BodyPart:
        character = wound(character, part) if part in command.wounds else character
    if command.stunned != (character.loses_turn or character.loses_response):
        character = replace(character, loses_turn=command.stunned, loses_response=command.stunned)
    draft.change(
        command.player, character=character, hidden=command.hidden, disguised=command.disguised
    )
    draft.note(msg("The GM edits {name}.", name=character.name))


def place(draft: Draft, command: gm.PutInArea) -> None:
    """Put a player in an area, with no cost and no roll."""
    relocate(draft, (draft.player(command.player).id,), draft.area(command.to).id)


def grant_item(draft: Draft, command: gm.GrantItem) -> None:
    """Give a player an item made from a template."""
    item = stack_of(find_template(draft, command.template), command)
    receive(draft, command.player, item)
    text = msg("{name} receives {item}.", name=who(command.player), item=item_name(item))
    draft.tell(command.player, text)


def take_item(draft: Draft, command: gm.TakeItem) -> None:
    """Take some or all of a stack from a player."""
    item = take(draft, command.player, command.item, command.count)
    text = msg("{name} loses {item}.", name=who(command.player), item=item_name(item))
    draft.tell(command.player, text)


def grant_buff(draft: Draft, command: gm.GrantBuff) -> None:
    """Arm an effect on a player, who is told unless it is secret."""
    player = command.player
    buff = _keyed_apart(command.buff, draft.character(player))
    draft.put(player, arm(draft.character(player), buff))
    text = msg("{name} gains {skill}.", name=draft.name(player), skill=buff_name(buff))
    draft.tell(() if buff.secret else (player,), text)


def remove_buff(draft: Draft, command: gm.RemoveBuff) -> None:
    """End every effect of one key on a player."""
    draft.put(command.player, disarm(draft.character(command.player), command.buff))
    draft.note(msg("The GM edits {name}.", name=draft.name(command.player)))


def spring_trap(draft: Draft, command: gm.SpringTrap) -> Procedure[None]:
    """Hurt a player with a trap that cannot be evaded."""
    victim = command.player
    _require_living(draft, victim)
    draft.reach(Moment.GM_TRAP, victim)
    draft.show(victim, msg("{name} is caught by a trap.", name=who(victim)))
    hurt(draft, victim, (yield from try_luck(draft, victim, exact(command.damage))))


def reveal(draft: Draft, command: gm.Reveal) -> None:
    """Let a player's party notice someone in their area, with or without a name."""
    player, target = command.player, command.target
    _require_together(draft, player, target)
    if not command.masked:
        unmask(draft, target)
    notice(draft, draft.party(player), (target,), masked=command.masked)
    if command.both_ways:
        notice(draft, draft.party(target), (player,))


def set_known(draft: Draft, command: gm.SetKnown) -> None:
    """Set the areas on a player's map. New ones are added as they really are."""
    player = draft.player(command.player)
    named = (each if each in player.known else draft.area(each).id for each in command.known)
    known = with_ids(tuple(named), player.area)
    hear_of(draft, player.id, known)
    keep_only(draft, player.id, known)
    draft.note(msg("The GM edits {name}.", name=player.name))


def start_fight(draft: Draft, command: gm.StartFight) -> None:
    """Start a meeting of two parties, in which the first has the initiative."""
    _require_together(draft, command.player, command.target)
    theirs = draft.party(command.target)
    if command.player in theirs:
        raise RuleError(msg("They are teammates already."))
    win_initiative(draft, without(draft.party(command.player), *theirs), theirs)


def hand_turn(draft: Draft, command: gm.GiveTurn) -> None:
    """Make it a fighter's turn."""
    give_turn(draft, command.player)


def stop_fight(draft: Draft, command: gm.EndFight) -> None:
    """End the meeting that a player is in."""
    end_fight(draft, current_fight(draft, command.player))


def tell(draft: Draft, command: gm.Tell) -> None:
    """Put the GM's own words in the reports of some players, or of all."""
    if not command.text.strip():
        raise RuleError(msg("Write what they are to be told."))
    named = dict.fromkeys(draft.player(each).id for each in command.listeners)
    draft.tell(named or draft.players, verbatim(command.text))


def mark_sent(draft: Draft, command: gm.MarkSent) -> None:
    """Record that a player has been sent their report."""
    player = draft.player(command.player)
    draft.change(player.id, sent=command.sheet or player.sent)
    if not command.sheet_only:
        draft.change(player.id, news=0, reported=told_until(draft.game, player))


def _keyed_apart(buff: Buff, holder: Character) -> Buff:
    """Key an effect that the GM has named so that it renews one of that name, and ends no other.

    The key comes from the name, so a command for an effect that has ended reaches no other. Secret
    ones are counted apart, or a gap in the keys would tell of them.
    """
    if not buff.name or buff_skill(buff):
        return buff
    names = {each.key: each.name for each in holder.armed if each.secret == buff.secret}
    stem = f"{'secret' if buff.secret else 'granted'} {zlib.crc32(buff.name.encode()):x}"
    keys = [f"{stem} {n}" for n in range(len(names) + 1)]
    renewed = (key for key, name in names.items() if name == buff.name)
    return replace(buff, key=next(chain(renewed, (key for key in keys if key not in names))))


def _require_living(draft: Draft, player: int) -> None:
    if not draft.player(player).alive:
        raise RuleError(msg("{name} is dead.", name=draft.name(player)))


def _require_together(draft: Draft, player: int, target: int) -> None:
    _require_living(draft, player)
    _require_living(draft, target)
    if player == target or draft.player(player).area != draft.player(target).area:
        raise RuleError(msg("Choose two players in the same area."))
