"""Turning a step's names into a command, by what its player knows when its moment comes."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import NODEFAULT, ValidationError, convert, structs

from touban.errors import RuleError
from touban.kq.game.commands import players as c
from touban.kq.game.commands.choices import Asking
from touban.kq.game.draft import Draft
from touban.kq.game.knowledge.chart import chart
from touban.kq.game.knowledge.names import way_to
from touban.kq.game.state import ROW_COUNT, Player, without
from touban.kq.game.world.inventory import within_reach
from touban.kq.items import CONSUMABLES, SHOOTERS, Item
from touban.kq.orders import CHOICES, called, command_of, way_text
from touban.kq.skills import SKILL_COMMANDS
from touban.kq.skills.skill import Whom
from touban.kq.steps import OrderStep
from touban.text import Text, msg

_Named = TypeVar("_Named")


class Binding:
    """One step of one player, on its way to being a command."""

    def __init__(self, draft: Draft, player: Player, step: OrderStep, bound_for: int = 0) -> None:
        """Take a step. A move that has begun is `bound_for` the area that its words meant then."""
        self.draft, self.player, self.step, self.bound_for = draft, player, step, bound_for
        self.command = command_of(step)
        _, opened = SKILL_COMMANDS.get(self.command or c.Act, (None, None))
        self.whom, self.asks = (opened.whom, opened.asks) if opened else (Whom.IN_SIGHT, {})
        self.values: dict[str, Any] = {"actor": player.id}

    def ready(self) -> c.Act:
        """Make the command, or refuse with what is missing or unclear."""
        if self.command is None:
            raise RuleError(msg("This step is for the GM to play."))
        for field in structs.fields(self.command):
            value = self._value(field.name, needed=field.default is NODEFAULT)
            if value is not None:
                self.values[field.name] = value
        try:
            return convert(self.values, self.command, strict=False)
        except ValidationError as error:
            raise RuleError(msg("A choice in this step is missing or out of range.")) from error

    def _value(self, field: str, *, needed: bool) -> object:
        step = self.step
        if field in CHOICES:
            return self._choice(field)
        if (blank := self.asks.get(field)) and blank.chooser and blank.lack:
            found = blank.chooser(Asking(self.draft, self.player.id))
            return _only(list(found), blank.lack(self.player))
        binders: dict[str, tuple[object, Callable[[], object]]] = {
            "to": (step.to, self.area),
            "target": (step.target, self._target),
            "item": (step.item, self._item),
            "weapon": (step.item, self._item),
            "items": (True, self._items),
            "thing": (step.item, self._thing),
            "spot": (step.spot, self._spot),
            "text": (step.detail, lambda: step.detail),
            "skill": (True, lambda: step.ability),
            # An order shows its own map. The other's takes an order of theirs.
            "both_ways": (True, lambda: False),
        }
        given, bind = binders.get(field, (False, None))
        return bind() if bind and (given or needed) else None

    def area(self) -> int:
        """Find the area on the player's own map, or the exit in a direction."""
        player, step, areas = self.player, self.step, self.draft.areas
        if self.bound_for:
            return self.bound_for
        if step.to:
            known = chart(player, areas).values()
            lack = msg("{name} knows no area called {area}.", name=player.name, area=step.to)
            return _only([each.id for each in called(step.to, known)], lack)
        here = areas[player.area]
        if step.way is None:
            return _only(list(here.exits), msg("The step does not say where."))
        wanted = [way_text(step.way, step.nth)]
        if not step.nth:
            wanted += [way_text(step.way, nth) for nth in (1, 2)]
        ways = [each for each in here.exits if way_to(areas, here.id, each) in wanted]
        return _only(ways, msg("No exit leads {direction}.", direction=wanted[0]))

    def _target(self) -> int:
        name, found = self.step.target, self._candidates()
        if name:
            # Failing on one who needs no sight would tell that they are the mystery person.
            masked = () if self.whom is Whom.ANYONE else self.player.strangers
            nameable = (each for each in found if each.id not in masked)
            lack = msg("{name} has not noticed {target} here.", name=self.player.name, target=name)
            return _only([each.id for each in called(name, nameable)], lack)
        if self.whom is Whom.IN_SIGHT_OR_SELF:
            return self.player.id
        if self.whom is Whom.ANYONE:
            raise RuleError(msg("The step does not say whom."))
        ids = [each.id for each in found if each is not self.player]
        # With no name, an attack is on whoever is there.
        whoever = self.command in (c.Attack, c.Ambush, c.Assist)
        return _only(ids[:1] if whoever else ids, msg("There is nobody for this step."))

    def _candidates(self) -> list[Player]:
        draft, player = self.draft, self.player
        others = [each for each in draft.players.values() if each is not player]
        party, fight = draft.party(player.id), draft.fight_of(player.id)
        ids: Iterable[int] = (player.id, *player.sees)
        if self.whom is Whom.ANYONE:
            return others
        if self.command is c.LootBody:
            return [each for each in others if not each.alive and each.area == player.area]
        if self.whom is Whom.TEAMMATE:
            ids = player.mates
        elif self.command in (c.Carry, c.Betray):
            ids = party[1:]
        elif self.command is c.Assist and fight and fight.last and not self.step.target:
            ids = (fight.last.target,)
        elif self.command in (c.Attack, c.Ambush, c.TeamUp):
            ids = without(player.sees, *party)
        return list(map(draft.player, ids))

    def _item(self) -> int:
        theirs = self.command in (c.Rob, c.LootBody)
        holder = self.draft.player(self.values["target"]) if theirs else self.player
        items = holder.character.items
        if not self.step.item:
            fitting = [each.id for each in items if self.command is c.Reload and _shoots(each)]
            return _only(fitting, msg("The step does not say which item."))
        found = called(self.step.item, items)
        if not found and self.command is c.Rob:
            return 0  # A wrong guess is played, or guessing would search a pack for free.
        if not found:
            raise RuleError(msg("{name} has no {item}.", name=holder.name, item=self.step.item))
        # Of two stacks of one name: the one that the verb can use, and not one known for poison.
        equips = self.command is c.Equip
        return min(found, key=lambda item: (bool(item.slot) == equips, item.poison_known)).id

    def _items(self) -> list[int]:
        if self.step.item:
            return [self._item()]
        return [each.id for each in self.player.character.items if each.kind in CONSUMABLES]

    def _thing(self) -> int:
        player, name = self.player, self.step.item
        things = [
            each
            for each in self.draft.area(player.area).things
            if (
                each.thrown and each.owner == player.id
                if self.command is c.Recover
                else within_reach(each, player.id)
            )
        ]
        if name:
            things = called(name, things, lambda thing: thing.item.name)[:1]
        return _only([each.id for each in things], msg("That thing is not there."))

    def _spot(self) -> str:
        area = self.draft.area(self.player.area)
        lack = msg("{area} has no such place to search.", area=area.name)
        return _only(called(self.step.spot, area.spots, str), lack)

    def _choice(self, field: str) -> object:
        chosen, options = self.step.chosen(field), CHOICES[field].options
        if options and not all(each in options for each in chosen):
            raise RuleError(msg("A choice in this step is missing or out of range."))
        fight = self.draft.fight_of(self.player.id)
        if field == "row" and chosen and fight and fight.fighter(self.player.id).side:
            return ROW_COUNT - 1 - int(chosen[0])
        return (chosen if CHOICES[field].many else chosen[0]) if chosen else None


def _only(found: list[_Named], lack: Text) -> _Named:
    if len(found) != 1:
        raise RuleError(msg("The step could mean more than one thing.") if found else lack)
    return found[0]


def _shoots(item: Item) -> bool:
    return item.kind in SHOOTERS
