"""What else can be done in a meeting: announce, change rows, talk, wait and rob."""

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.effects import Stat
from touban.kq.game.combat.attacks import open_fight
from touban.kq.game.combat.sequence import feint
from touban.kq.game.combat.turn_order import (
    change_fighter,
    current_fight,
    engage,
    forgo_attack,
    give_turn,
    require_turn,
)
from touban.kq.game.commands.paying import pay
from touban.kq.game.commands.players import ChangeRow, Declare, Rob, Talk, Wait
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.sight import require_seen
from touban.kq.game.luck import roll_bare
from touban.kq.game.reasons import summed
from touban.kq.game.state import ROW_COUNT, AttackRecord, Fight, with_ids, without
from touban.kq.game.world.inventory import receive, take
from touban.kq.game.world.teams import quit_team
from touban.kq.mechanics.checks import ROB_FROM, ROB_TEAMMATE_FROM
from touban.kq.mechanics.costs import PRICES
from touban.kq.skills.memos import Moment
from touban.kq.steps import Verb
from touban.kq.words import FIGHT_ROWS, PARTS, STATS
from touban.text import Text, msg

# A fight has two sides however many teams are in it, and fighters cross over.
_OUT_OF_PLACE = (
    msg("Rivals in the near back row"),
    msg("Rivals in the near front row"),
    msg("Own team in the far front row"),
    msg("Own team in the far back row"),
)


def row_name(row: int, side: int) -> Text:
    """Name a row as a fighter of that side sees it."""
    return FIGHT_ROWS[ROW_COUNT - 1 - row if side else row]


def row_heading(row: int, side: int, *, allies: bool) -> Text:
    """Name the allies or the rivals in a row, as a fighter of that side sees them."""
    names = FIGHT_ROWS if allies == (row // 2 == side) else _OUT_OF_PLACE
    return names[ROW_COUNT - 1 - row if side else row]


def declare(draft: Draft, command: Declare) -> None:
    """Announce an attack, so that the fight waits for the defender's answer."""
    actor, target, parts = command.actor, command.target, tuple(dict.fromkeys(command.parts))
    fight = open_fight(draft, actor, target)
    give_turn(draft, actor)
    draft.change_fight(fight.id, declared=AttackRecord(actor, target, parts), last=None)
    fooled = feint(draft, actor, target, command.shown_target)
    truth = _threat(actor, target, parts)
    pretence = _threat(actor, command.shown_target or 0, command.shown_parts)
    audience = without(draft.witnesses(actor, target), *fooled)
    draft.record(truth, draft.retell(audience, truth) + draft.retell(fooled, pretence))


def change_row(draft: Draft, command: ChangeRow) -> None:
    """Move to another row that no enemy holds or bars. Taking up a place is free."""
    actor, row, fight = command.actor, command.row, current_fight(draft, command.actor)
    fighter = fight.fighter(actor)
    if not 0 <= row < ROW_COUNT or row == fighter.row:
        raise RuleError(msg("Choose another row."))
    enemies = map(fight.fighter, without(fight.players, *draft.party(actor)))
    held = {each.row for each in enemies if each.side != fighter.side}
    step = 1 if row > fighter.row else -1
    if not held.isdisjoint(range(fighter.row + step, row + step, step)):
        raise RuleError(msg("An enemy still holds that row, or one on the way."))
    if fight.begun or row // 2 != fighter.side:
        _pay_rows(draft, fight, actor, abs(row - fighter.row))
    change_fighter(draft, fight.id, actor, row=row)
    draft.tell(
        fight.players,
        msg("{name} changes rows: {row}.", name=who(actor), row=row_name(row, fighter.side)),
    )


def pass_turn(draft: Draft, command: Talk | Wait) -> None:
    """Give up the turn, by talking or waiting. Before any blow, one talks for the team."""
    actor, fight = command.actor, current_fight(draft, command.actor)
    talks = isinstance(command, Talk)
    if talks:
        peaceful = (actor,) if fight.begun else draft.party(actor)
        at_peace = with_ids(fight.at_peace, *(each for each in peaceful if each in fight.players))
        draft.change_fight(fight.id, at_peace=at_peace)
    draft.tell(
        fight.players,
        msg("{name} offers to talk.", name=who(actor))
        if talks
        else msg("{name} waits.", name=who(actor)),
    )
    forgo_attack(draft, fight, actor)


def rob(draft: Draft, command: Rob) -> Procedure[None]:
    """Roll to snatch an item, and start a fight in which the victim goes first."""
    actor, target, label = command.actor, command.target, PRICES[Verb.ROB].name
    require_seen(draft, actor, target)
    if command.item and (named := draft.character(target).item(command.item)).bound:
        raise RuleError(msg("{item} cannot be robbed.", item=named.name))
    pay(draft, actor, PRICES[Verb.ROB].points)
    teammate = target in draft.party(actor)
    if teammate:
        quit_team(draft, actor)
    fight = engage(draft, draft.party(target), without(draft.party(actor), *draft.party(target)))
    initial = yield from roll_bare(draft, actor, "rob", label)
    draft.tell(
        draft.witnesses(actor, target),
        msg("{name} tries to rob {target}.", name=who(actor), target=who(target)),
        summed(STATS[Stat.INITIAL], initial.reasons),
    )
    succeeds = initial.total >= (ROB_TEAMMATE_FROM if teammate else ROB_FROM)
    loot = [item.id for item in draft.character(target).items if not item.bound]
    if succeeds and loot and command.item != 0:
        yield from _snatch(draft, command, loot)
    else:
        draft.tell((actor, target), msg("Nothing is taken."))
    draft.change_fight(fight.id, begun=True, at_peace=())
    give_turn(draft, target)


def _snatch(draft: Draft, command: Rob, loot: list[int]) -> Procedure[None]:
    actor, target, wanted = command.actor, command.target, command.item
    if wanted is None:
        wanted = loot[(yield from draft.secret_roll("loot", msg("Item"), target, len(loot))) - 1]
    item = take(draft, target, wanted, 1)
    receive(draft, actor, item)
    draft.tell((actor, target), msg("{name} snatches {item}.", name=who(actor), item=item.name))


def _pay_rows(draft: Draft, fight: Fight, actor: int, rows: int) -> None:
    """Pay to change rows: on one's turn, which goes on, or just after a ranged attack."""
    player, last = draft.player(actor), fight.last
    if not (player.free_step or (last and last.attacker == actor and last.ranged)):
        require_turn(draft, fight, actor)
    if player.free_step:
        draft.change(actor, free_step=False)
        rows -= 1
    elif draft.reach(Moment.CHANGES_ROW, actor):
        rows = 0
    pay(draft, actor, rows * PRICES[Verb.CHANGE_ROW].points, combat=True)


def _threat(actor: int, target: int, parts: tuple[BodyPart, ...]) -> Text:
    if not target:
        return msg("{name} is about to attack. How do you respond?", name=who(actor))
    return msg(
        "{name} is about to attack {target}, aiming at: {parts}. How do you respond?",
        name=who(actor),
        target=who(target),
        parts=tuple(PARTS[part] for part in parts or (BodyPart.BODY,)),
    )
