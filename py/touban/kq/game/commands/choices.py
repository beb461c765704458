"""What each field of a command may be set to, given the fields before it."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from touban.kq.game.combat.attacks import fight_to_assist
from touban.kq.game.combat.tactics import row_name
from touban.kq.game.draft import Draft
from touban.kq.game.invoking import unusable
from touban.kq.game.knowledge.chart import chart, known_routes
from touban.kq.game.state import ROW_COUNT, Player, Thing, without
from touban.kq.game.world.inventory import within_reach
from touban.kq.game.world.surroundings import item_name
from touban.kq.game.world.teams import allies
from touban.kq.game.world.traps import trap_name
from touban.kq.items import WEAPONS, Item, Slot
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.modifiers import second_weapon_share
from touban.kq.skills import buff_name
from touban.kq.skills.skill import SkillTrait
from touban.kq.steps import numbered
from touban.kq.words import PARTS
from touban.text import Text, msg, verbatim

Options: TypeAlias = dict[Any, Text]


class Asking:
    """A form being filled in: its subject, and the values of the fields read so far."""

    def __init__(self, draft: Draft, subject: int) -> None:
        self.draft, self.subject = draft, subject
        self.values: dict[str, Any] = {}

    @property
    def player(self) -> Player:
        """Give the player whom the form is about."""
        return self.draft.player(self.subject)

    @property
    def target(self) -> Player | None:
        """Give the player chosen as its target so far, if any."""
        return self.draft.players.get(self.values.get("target") or 0)

    def people(self, players: Iterable[int]) -> Options:
        """Offer these players by name."""
        return {each: verbatim(self.draft.player(each).name) for each in players}

    def places(self, areas: Iterable[int]) -> Options:
        """Offer these areas by name."""
        return {each: verbatim(self.draft.area(each).name) for each in areas}


Chooser: TypeAlias = Callable[[Asking], Options]


def noticed(ask: Asking) -> Options:
    """Offer those whom the player has noticed."""
    return ask.people(ask.player.sees)


def self_or_noticed(ask: Asking) -> Options:
    """Offer the player, and those whom they have noticed."""
    return ask.people((ask.subject, *ask.player.sees))


def enemies(ask: Asking) -> Options:
    """Offer those noticed who are not teammates."""
    return ask.people(without(ask.player.sees, *ask.draft.party(ask.subject)))


def unwary(ask: Asking) -> Options:
    """Offer those noticed who have not noticed the player."""
    seen = map(ask.draft.player, ask.player.sees)
    return ask.people(each.id for each in seen if ask.subject not in each.sees)


def party(ask: Asking) -> Options:
    """Offer the teammates here, apart from the target."""
    return ask.people(without(ask.draft.party(ask.subject)[1:], ask.values.get("target", 0)))


def team(ask: Asking) -> Options:
    """Offer all teammates, wherever they are."""
    return ask.people(allies(ask.draft, ask.subject))


def anyone(ask: Asking) -> Options:
    """Offer every other player."""
    return ask.people(each.id for each in ask.draft.players.values() if each.id != ask.subject)


def living(ask: Asking) -> Options:
    """Offer every other living player."""
    return {each: name for each, name in anyone(ask).items() if ask.draft.player(each).alive}


def neighbours(ask: Asking) -> Options:
    """Offer the others in the area, noticed or not."""
    here = ask.draft.living_in(ask.player.area)
    return ask.people(each.id for each in here if each.id != ask.subject)


def bodies(ask: Asking) -> Options:
    """Offer the dead here who still carry something."""
    here = (each for each in ask.draft.players.values() if each.area == ask.player.area)
    return ask.people(each.id for each in here if not each.alive and each.character.items)


def just_attacked(ask: Asking) -> Options:
    """Offer whoever a teammate has just attacked."""
    fight = fight_to_assist(ask.draft, ask.subject)
    return ask.people((fight.last.target,)) if fight and fight.last else {}


def coverers(ask: Asking) -> Options:
    """Offer the target's teammates, if the response is to cover."""
    covered = ask.target and ask.values["response"] in ("cover_defend", "cover_dodge")
    return ask.people(ask.draft.party(ask.target.id)[1:]) if ask.target and covered else {}


def further_targets(ask: Asking) -> Options:
    """Offer further targets, to an attacker who may have them."""
    if not ask.player.character.can(SkillTrait.SWEEPS) or not ask.target:
        return {}
    others = (*ask.player.sees, *ask.draft.party(ask.target.id))
    return ask.people(without(others, ask.target.id, *ask.draft.party(ask.subject)))


def feints(ask: Asking) -> Options:
    """Offer the targets that a feint can pretend, or none at all."""
    return (
        {0: msg("Nobody named")} | enemies(ask)
        if ask.player.character.can(SkillTrait.FEINTS)
        else {}
    )


def destinations(ask: Asking) -> Options:
    """Offer the areas that the player knows a way to."""
    return _as_charted(ask, known_routes(ask.player, ask.draft.areas))


def knowable(ask: Asking) -> Options:
    """Offer the areas that a player's map can hold."""
    return _as_charted(ask, (*ask.draft.areas, *ask.player.known))


def _as_charted(ask: Asking, places: Iterable[int]) -> Options:
    """Name areas for the GM, with the name that the player's orders will use if it differs."""
    real, theirs = ask.draft.areas, chart(ask.player, ask.draft.areas)

    def name(area: int) -> Text:
        if area not in real:
            old = theirs[area].name if area in theirs else msg("An unexplored area")
            return msg("{area} (removed)", area=old)
        if area in theirs and theirs[area].name != real[area].name:
            return msg("{area} (known as {name})", area=real[area].name, name=theirs[area].name)
        return verbatim(real[area].name)

    return {each: name(each) for each in places}


def exits(ask: Asking) -> Options:
    """Offer the areas next door."""
    return ask.places(ask.draft.area_of(ask.subject).exits)


def areas(ask: Asking) -> Options:
    """Offer every area but the subject."""
    return ask.places(each for each in ask.draft.areas if each != ask.subject)


def spots(ask: Asking) -> Options:
    """Offer the area's places to search."""
    area = ask.draft.areas.get(ask.subject) or ask.draft.area_of(ask.subject)
    named = {spot: verbatim(spot) for spot in area.spots}
    return {"": msg("No place in particular")} | named if named else {}


def carried(wanted: Callable[[Item], object] = lambda _: True) -> Chooser:
    """Make a chooser of the player's items that are `wanted`."""
    return lambda ask: _items(filter(wanted, ask.player.character.items))


def second_weapons(ask: Asking) -> Options:
    """Offer weapons for the off hand, where one counts or is held."""
    character, chosen = ask.player.character, ask.values.get("weapon")
    main = character.item(chosen) if chosen else character.equipped(Slot.MAIN)
    if chosen == 0 or not (second_weapon_share(character) or character.equipped(Slot.OFF)):
        return {}
    others = _items(item for item in character.items if item.kind in WEAPONS and item is not main)
    return others and others | {0: msg("None")}


def targets_items(ask: Asking) -> Options:
    """Offer the items that can be taken from the target."""
    items = ask.target.character.items if ask.target else ()
    return _items(item for item in items if not (item.bound and ask.target and ask.target.alive))


def in_reach(ask: Asking) -> Options:
    """Offer the things here that need no search."""
    things = ask.draft.area_of(ask.subject).things
    return _things(each for each in things if within_reach(each, ask.subject))


def thrown(ask: Asking) -> Options:
    """Offer the weapons that the player has thrown here."""
    things = ask.draft.area_of(ask.subject).things
    return _things(each for each in things if each.thrown and each.owner == ask.subject)


def area_things(ask: Asking) -> Options:
    """Offer all that lies in the area."""
    return _things(ask.draft.area(ask.subject).things)


def area_traps(ask: Asking) -> Options:
    """Offer all the area's traps."""
    return {trap.id: trap_name(trap) for trap in ask.draft.area(ask.subject).traps}


def templates(ask: Asking) -> Options:
    """Offer the game's item templates."""
    return {item.id: verbatim(item.name) for item in numbered(ask.draft.game.templates)}


def own_skills(ask: Asking) -> Options:
    """Offer the player's abilities that can be used now without a choice."""
    return _usable(ask.draft, ask.player)


def defenders_skills(ask: Asking) -> Options:
    """Offer those abilities of whoever takes the attack."""
    defender = ask.draft.players.get(ask.values.get("coverer") or 0) or ask.target
    return _usable(ask.draft, defender) if defender and "response" in ask.values else {}


def guards(ask: Asking) -> Options:
    """Offer the abilities that a standing order can use."""
    found = abilities(ask.player.character).values()
    named = {each.key: each.name for each in found if each.power.sp is not None and not each.aimed}
    return {"": msg("None")} | named if named else {}


def buffs(ask: Asking) -> Options:
    """Offer the player's armed effects."""
    return {buff.key: buff_name(buff) for buff in ask.player.character.armed}


def parts(_ask: Asking) -> Options:
    """Offer the body parts."""
    return dict(PARTS)


def second_parts(ask: Asking) -> Options:
    """Offer the body parts, to an attacker with a second blow."""
    return parts(ask) if ask.player.character.hooks(lambda each: each.second_blow) else {}


def feigned_parts(ask: Asking) -> Options:
    """Offer the body parts, to an attacker who can feint."""
    return parts(ask) if ask.player.character.can(SkillTrait.FEINTS) else {}


def rows(ask: Asking) -> Options:
    """Offer the other rows, from the player's own side."""
    fight = ask.draft.fight_of(ask.subject)
    if fight is None:
        return {}
    fighter = fight.fighter(ask.subject)
    others = sorted(without(tuple(range(ROW_COUNT)), fighter.row), reverse=bool(fighter.side))
    return {row: row_name(row, fighter.side) for row in others}


def _usable(draft: Draft, player: Player) -> Options:
    return {
        each.key: msg("{effect} ({details})", effect=each.name, details=each.cost)
        for each in abilities(player.character).values()
        if each.power.sp is not None and not each.aimed and not unusable(draft, player, each.key)
    }


def _items(items: Iterable[Item]) -> Options:
    return {item.id: item_name(item) for item in items}


def _things(things: Iterable[Thing]) -> Options:
    return {thing.id: item_name(thing.item) for thing in things}
