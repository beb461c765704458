"""The luck skills that take a target or a choice."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.buffs import arm
from touban.kq.effects import HUNDREDTHS, Buff, Clock, Trigger
from touban.kq.game.combat.turn_order import current_fight
from touban.kq.game.commands.players import Bequeath, Devour, Doom, Favour, LuckyStar
from touban.kq.game.draft import Draft
from touban.kq.game.invoking import invoke
from touban.kq.game.knowledge.sight import require_seen
from touban.kq.game.luck import shift
from touban.kq.game.state import Player, Star, allied
from touban.kq.game.world.teams import allies
from touban.kq.health import change_sp, heal, lose_hp
from touban.kq.upkeep import shown
from touban.text import msg

DEVOURED, DOOMED = 30, -100
STAR_HP, STAR_SP = 6 * HUNDREDTHS, 3
DEBT_HP, DEBT_SP, DEBT_ROLLS = 10 * HUNDREDTHS, 8, 2


def devour(draft: Draft, command: Devour) -> None:
    actor, target = command.actor, command.target
    require_seen(draft, actor, target)
    if invoke(draft, actor, "devour_fate"):
        draft.put(actor, arm(draft.character(actor), shift("devour_fate", DEVOURED, secret=False)))
        draft.put(target, arm(draft.character(target), shift("devour_fate", -DEVOURED)))
        _note_shift(draft, target, -DEVOURED)


def bequeath(draft: Draft, command: Bequeath) -> None:
    require_seen(draft, command.actor, command.target)
    if not 1 <= command.percent <= 100:
        raise RuleError(msg("The share must be from 1% to 100%."))
    if invoke(draft, command.actor, "bequeath_fate"):
        draft.change(command.actor, heir=command.target, heir_percent=command.percent)


def doom(draft: Draft, command: Doom) -> None:
    """Curses do not stack: a second waits for the roll after."""
    target = draft.player(command.target).id
    if invoke(draft, command.actor, "doom"):
        victim = draft.character(target)
        waiting = sum(buff.charges for buff in victim.armed if buff.key == "doom")
        curse = replace(shift("doom", DOOMED, Clock.NEVER), charges=waiting + 1)
        draft.put(target, arm(victim, curse))
        _note_shift(draft, target, DOOMED)


def lucky_star(draft: Draft, command: LuckyStar) -> None:
    actor, gifts = command.actor, tuple(dict.fromkeys(command.gifts))
    star = draft.player(actor).star or Star(command.target)
    if command.target not in allies(draft, actor) or not draft.player(command.target).alive:
        raise RuleError(msg("Lucky Star needs a living teammate."))
    if star.mate != command.target:
        raise RuleError(msg("Lucky Star is bound to {name} already.", name=draft.name(star.mate)))
    if not 1 <= len(gifts) <= 2:
        raise RuleError(msg("Choose one or two gifts."))
    if not invoke(draft, actor, "lucky_star"):
        return
    if "hp" in gifts:
        draft.put(actor, heal(draft.character(actor), draft.settings, STAR_HP))
    if "sp" in gifts:
        draft.put(actor, change_sp(draft.character(actor), draft.settings, STAR_SP))
    unused = tuple(gift for gift in gifts if gift in ("luck", "trap"))
    draft.change(actor, star=Star(star.mate, tuple(dict.fromkeys(star.owed + gifts)), unused))


def collect_debts(draft: Draft, player: Player) -> None:
    """幸运星 is paid for once its teammate is dead or gone."""
    star, name = player.star, draft.name(player.id)
    if star is None or not player.alive:
        return
    mate = draft.players.get(star.mate)
    if mate and mate.alive and allied(player, mate):
        return
    character = lose_hp(player.character, DEBT_HP if "hp" in star.owed else 0)
    character = change_sp(character, draft.settings, -DEBT_SP if "sp" in star.owed else 0)
    draft.change(player.id, character=character, star=None)
    text = msg(
        "Lucky Star is broken, and leaves {name} at {hp} HP and {sp} SP.",
        name=name,
        hp=shown(character.hp),
        sp=character.sp,
    )
    draft.tell(player.id, text)
    if "luck" in star.owed:
        draft.change(player.id, forced_ones=DEBT_ROLLS)
        draft.tell(player.id, msg("The next two action rolls of {name} count as 1.", name=name))
    if "trap" in star.owed:
        draft.change(player.id, owes_trap=True)
        draft.note(msg("{name} must suffer a trap of the GM’s.", name=name), warning=True)


def favour(draft: Draft, command: Favour) -> None:
    actor = command.actor
    if command.use == "boon" and not command.text:
        raise RuleError(msg("Describe the stroke of luck."))
    if command.use != "boon":
        current_fight(draft, actor)
    if not invoke(draft, actor, "divine_favour"):
        return
    if command.use == "boon":
        draft.tell(actor, msg("A stroke of luck: {text}", text=command.text))
    else:
        trigger = Trigger.ATTACK if command.use == "strike" else Trigger.DEFENCE
        draft.put(actor, arm(draft.character(actor), Buff("divine_favour", spent_by=(trigger,))))


def _note_shift(draft: Draft, target: int, amount: int) -> None:
    text = msg(
        "Unknown to {name}, their next initial RP loses {n}.", name=draft.name(target), n=-amount
    )
    draft.note(text)
