"""The one way in which a sheet changes."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from touban.dice.rolls import Outcome, Procedure
from touban.kq.character import following
from touban.kq.game import perform as game_rules
from touban.kq.game.aftermath import settle
from touban.kq.game.combat.turn_order import calm
from touban.kq.game.commands import gm, preconditions
from touban.kq.game.commands import players as c
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.knowledge.names import MYSTERY
from touban.kq.game.knowledge.voice import on_own_sheet
from touban.kq.game.registry import ROWS
from touban.kq.game.state import AttackRecord, Game
from touban.kq.game.world.encounters import roll_encounters
from touban.kq.game.world.traps import roll_traps
from touban.kq.items import Item
from touban.kq.mechanics import gear
from touban.kq.mechanics.renaming import Renaming
from touban.kq.sheet import Sheet, facts, renamed_in, updated, within_known_turn
from touban.kq.skills.skill import FOE, MATE, ME
from touban.kq.solo import commands as own
from touban.kq.solo.commands import GameCommand, MakeAttack, SheetCommand, TakeHit, Threat
from touban.kq.solo.hits import attack_on, trapped
from touban.kq.solo.table import STAND_IN, changed, evading, in_fight, seated, sent_away, unseated
from touban.text import Text

_Played = Procedure[Outcome[Game, Event]]

_PEACEFUL = {calm, preconditions.not_fighting, preconditions.chasing}


def perform(sheet: Sheet, command: SheetCommand) -> Procedure[Outcome[Sheet, Text]]:
    """Carry out a command on a sheet, by the game's own rules wherever it has one.

    Only dice that can change the sheet are asked for, and an attack's own die. The events are
    what a report would tell of an attack or a hit.
    """
    character = sheet.character
    if sheet.serial and not sheet.given:  # Opened from the GM's code, and as yet unchanged
        sheet = replace(sheet, given=(facts(sheet),))
    match command:
        case own.Rewrite(sheet=edited):
            renaming = Renaming(character, edited.character)
            character = following(character, renaming.character(edited.character))
            orders = renamed_in(edited.orders, renaming)
            return Outcome(replace(edited, character=character, orders=orders, given=sheet.given))
        case own.KeepReports():
            return Outcome(replace(sheet, reports=command.reports))
        case own.SetOrders():
            return Outcome(replace(sheet, orders=command.orders))
        case own.SetBuild():
            rebuilt = replace(character, name=command.name, build=command.build)
            return Outcome(replace(sheet, character=rebuilt))
        case own.TakeUpdate():
            return Outcome(updated(sheet, command.update))
        case own.ForgetMemo():
            memos = tuple(each for each in sheet.memos if each.key != command.key)
            return Outcome(replace(sheet, memos=memos))
        case own.WearItem():
            return Outcome(replace(sheet, character=gear.wear(character, command.item)))
        case own.FireOnce():
            item = character.item(command.item)
            fired = replace(item, loaded=max(0, item.loaded - 1))
            return Outcome(replace(sheet, character=gear.replace_item(character, fired)))
        case own.EndTurn():
            sheet = replace(sheet, marks_turns=True)
    if not isinstance(command, MakeAttack):
        outcomes = _on_extreme_dice(lambda: _play(sheet, command))
        first = next(outcomes)
        if all(each.state == first.state for each in outcomes):
            return first
    return (yield from _play(sheet, command))


def _play(sheet: Sheet, command: SheetCommand) -> Procedure[Outcome[Sheet, Text]]:
    told = isinstance(command, own.Meet) or (
        isinstance(command, TakeHit) and command.damage is not None
    )
    outcome = yield from _own_dice(_procedure(within_known_turn(sheet), command), told=told)
    after = unseated(sheet, outcome.state)
    if isinstance(command, TakeHit) and command.threat in own.SHOT_THREATS:
        # The shooter is in no fight, so this game did not hold the character's own.
        after = replace(after, fighting=sheet.fighting and not after.character.dead)
    lines = _report(outcome) if isinstance(command, MakeAttack | TakeHit) else ()
    attacking = isinstance(command, MakeAttack)
    said = tuple(on_own_sheet(each, attacking=attacking) for each in lines)
    return Outcome(within_known_turn(after), said)


def _procedure(sheet: Sheet, command: SheetCommand) -> _Played:
    game = seated(sheet)
    match command:
        case MakeAttack(strike=strike):
            game = changed(game, strike.target, character=evading(command.evasion, sheet.settings))
            return game_rules.perform(_arranged(game, strike, fighting=sheet.fighting), strike)
        case TakeHit(threat=Threat.TRAP):
            return _befall(trapped(sheet, command), lambda draft: roll_traps(draft, ME))
        case TakeHit():
            return game_rules.perform(*attack_on(sheet, command))
        case own.Meet():
            game = changed(sent_away(game, MATE), ME, sees=(), strangers=())
            return _befall(changed(game, FOE, sees=()), lambda draft: roll_encounters(draft, (ME,)))
        case own.LoseTurn():
            return game_rules.perform(in_fight(game, FOE, ME, MATE), c.Wait(FOE))
        case own.EndTurn():
            return game_rules.perform(in_fight(game, ME, FOE, MATE), c.Wait(ME))
        case own.SetFighting(fighting=True):
            # Announcing an attack begins a fight, and costs nothing.
            game = in_fight(game, FOE, MATE, ME) if sheet.fighting else game
            return game_rules.perform(game, c.Declare(FOE, ME))
        case own.SetFighting():
            return game_rules.perform(in_fight(game, FOE, MATE, ME), gm.EndFight(ME))
    assert isinstance(command, GameCommand)
    return game_rules.perform(_arranged(game, command, fighting=sheet.fighting), command)


def _arranged(game: Game, command: c.Command, *, fighting: bool) -> Game:
    """Arrange the stand-ins so that only the character's own state can refuse the command.

    A command that no fight allows shows that the fight is over, and one that needs a fight that
    there is one.
    """
    needs = ROWS[type(command).__name__].needs
    fighting = fighting and _PEACEFUL.isdisjoint(needs)
    match command:
        case c.Ambush():
            return changed(game, FOE, sees=())
        case c.Strike() if ROWS[type(command).__name__].skill:
            return sent_away(game, FOE)
        case c.Pursue():
            return changed(sent_away(game, FOE), ME, quarry=FOE)
        case c.Assist():
            game = in_fight(game, FOE, ME, MATE)
            return replace(game, fights=(replace(game.fights[0], last=AttackRecord(MATE, FOE)),))
        case c.UseSkill() if not fighting:
            return sent_away(sent_away(game, FOE), MATE)
        case c.Act() if ROWS[type(command).__name__].skill:
            # A skill may need something of the teammate's to work on.
            game = changed(game, MATE, character=replace(STAND_IN, items=(Item(""),)))
            fighting = fighting or command.needs_fight
        case gm.PlayerEdit() if fighting:
            return in_fight(game, FOE, MATE, ME)  # On their own turn, a stun would pass at once.
    return in_fight(game, ME, FOE, MATE) if fighting or preconditions.meeting in needs else game


def _befall(game: Game, rule: Callable[[Draft], Procedure[object]]) -> _Played:
    """Apply a rule that is only part of a command in the game."""
    draft = Draft(game)
    yield from rule(draft)
    settle(draft)
    return draft.finish()


def _own_dice(played: _Played, *, told: bool) -> _Played:
    """Pass on the dice that concern the character, and settle the rest so that nothing follows.

    Once the GM has `told` the outcome, only wear is left to roll.
    """
    try:
        roll = next(played)
        while True:
            name, whose = roll.key.split(".")[:2]
            if name == "order" and whose == f"p{ME}":
                # Behind the stand-ins, but not so low that luck is offered.
                total = roll.dice.highest // 2
            elif whose != f"p{ME}" or (told and name != "wear"):
                total = roll.dice.highest
            else:
                total = yield roll
            roll = played.send(total)
    except StopIteration as finished:
        outcome: Outcome[Game, Event] = finished.value
        return outcome


def _on_extreme_dice(
    begin: Callable[[], Procedure[Outcome[Sheet, Text]]], faces: tuple[int, ...] = ()
) -> Iterator[Outcome[Sheet, Text]]:
    """Yield the outcome of each way in which every die shows its highest or its lowest face."""
    procedure = begin()
    try:
        roll = next(procedure)
        for face in faces:
            roll = procedure.send(face)
    except StopIteration as finished:
        yield finished.value
        return
    for face in (roll.dice.highest, roll.dice.lowest):
        yield from _on_extreme_dice(begin, (*faces, face))


def _report(outcome: Outcome[Game, Event]) -> tuple[Text, ...]:
    """Give the lines told to the character, less those about the stand-ins and their turns."""
    told = (line.text for event in outcome.events for line in event.tellings if ME in line.to)
    return tuple(
        line
        for line in told
        if "names" not in (about := dict(line.values)) and about.get("name") != MYSTERY
    )
