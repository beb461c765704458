"""How each field of a command is asked for. A key is `field`, or `Command.field` to be specific."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from touban.kq.body import BodyPart
from touban.kq.effects import MAX_AMOUNT, Case
from touban.kq.game.commands import choices as ch
from touban.kq.game.commands.choices import Asking, Chooser, Options
from touban.kq.game.state import Blow
from touban.kq.items import CONSUMABLES, SHOOTERS, WEAPONS
from touban.kq.ladder import BANDS
from touban.kq.words import CASES
from touban.text import Text, msg, msg_in

Kind: TypeAlias = Literal["choice", "choices", "whole", "decimal", "text", "note", "lines", "flag"]


class Spec(Struct, frozen=True):
    """`blank` names the choice of nothing. `start` gives a first value that depends on the game."""

    label: Text
    kind: Kind
    options: Chooser | None = None
    blank: Text | None = None
    low: int = 0
    high: int = MAX_AMOUNT
    advanced: bool = False
    start: Callable[[Asking], object] | None = None


def _one(label: Text, options: Chooser, blank: Text | None = None) -> Spec:
    return Spec(label, "choice", options, blank)


def _fixed(options: Options) -> Chooser:
    return lambda _: options


def _overrule(label: Text) -> Spec:
    return Spec(label, "whole", low=-MAX_AMOUNT, advanced=True)


def _declared(ask: Asking) -> Blow | None:
    fight = ask.draft.fight_of(ask.subject)
    return fight.declared if fight else None


def _of_character(field: str, label: Text, kind: Kind, low: int = 0) -> Spec:
    return Spec(label, kind, low=low, start=lambda ask: getattr(ask.player.character, field))


def _of_area(field: str, label: Text, kind: Kind, options: Chooser | None = None) -> Spec:
    def start(ask: Asking) -> object:
        return getattr(ask.draft.areas.get(ask.subject), field, None)

    return Spec(label, kind, options, start=start)


def _standing(field: str, label: Text, kind: Kind, options: Chooser | None = None) -> Spec:
    return Spec(label, kind, options, start=lambda ask: getattr(ask.player.standing, field))


_TARGET, _TO, _ITEM, _NONE = msg("Target"), msg_in("kq", "Area"), msg("Item"), msg("None")
_SELF_DEFENCE = {
    "none": msg("No response"),
    "dodge": CASES[Case.DODGE],
    "defend": CASES[Case.DEFEND],
}
_RESPONSES = {
    "standing": msg_in("kq", "Standing orders"),
    **_SELF_DEFENCE,
    "cover_defend": CASES[Case.COVER_DEFEND],
    "cover_dodge": CASES[Case.COVER_DODGE],
}
_GIFTS = {
    "hp": msg("6 HP (costs 10 if the bond breaks)"),
    "sp": msg("3 SP (costs 8 if the bond breaks)"),
    "luck": msg("One luck skill cannot backfire (costs two rolls of 1)"),
    "trap": msg("One harmless trap (costs a trap of the GM’s)"),
}
_FAVOURS = {
    "boon": msg("A stroke of luck, as the GM describes it"),
    "strike": msg("The next attack has initial RP 200"),
    "miss": msg("The next attack on them misses"),
}
_STUDIES = {"abilities": msg("Skills and talents"), "items": msg_in("kq", "Items")}
_WEAPONS = ch.carried(lambda item: item.kind in WEAPONS)

SPECS: dict[str, Spec] = {
    "target": _one(_TARGET, ch.noticed),
    "Attack.target": Spec(
        _TARGET, "choice", ch.enemies, start=lambda ask: getattr(_declared(ask), "target", None)
    ),
    **dict.fromkeys(("Declare.target", "TeamUp.target"), _one(_TARGET, ch.enemies)),
    **dict.fromkeys(("Carry.target", "Betray.target"), _one(_TARGET, ch.party)),
    **dict.fromkeys(("Use.target", "Heal.target"), _one(_TARGET, ch.self_or_noticed)),
    **dict.fromkeys(("Reveal.target", "StartFight.target"), _one(_TARGET, ch.neighbours)),
    "Assist.target": _one(_TARGET, ch.just_attacked),
    "Ambush.target": _one(_TARGET, ch.unwary),
    "Snipe.target": _one(_TARGET, ch.snipeable),
    "Doom.target": _one(_TARGET, ch.living),
    "LuckyStar.target": _one(_TARGET, ch.team),
    "LootBody.target": _one(_TARGET, ch.bodies),
    "to": _one(_TO, ch.destinations),
    **dict.fromkeys(("Blockade.to", "Flee.to"), _one(_TO, ch.exits)),
    "SenseTraps.to": _one(_TO, ch.exits_or_here),
    "Place.to": _one(_TO, ch.areas),
    "companions": Spec(
        msg("Teammates who come along"), "choices", ch.party, start=lambda a: tuple(ch.party(a))
    ),
    "force": Spec(msg("Fight through a blockade"), "flag", advanced=True),
    "run_past": Spec(msg("Run past anyone on the way"), "flag"),
    "adjust": _overrule(msg("GM’s modifier to the roll")),
    "spot": _one(msg_in("kq", "Place in the area"), ch.spots),
    "needs": Spec(msg("Search RP to find it (0 is in plain view)"), "whole"),
    "name": Spec(msg("Name"), "text"),
    "trigger": Spec(msg("Fires below"), "whole"),
    "evade": Spec(msg("Evaded above"), "whole"),
    "damage": Spec(msg_in("kq", "Damage"), "decimal"),
    "poisons": Spec(msg("It also poisons"), "flag"),
    "lasting": Spec(msg("It stays after firing"), "flag"),
    "item": _one(_ITEM, ch.carried()),
    "SetTrap.item": _one(msg("Item used up"), ch.carried(), _NONE),
    "Equip.item": _one(_ITEM, ch.carried(lambda item: item.slots and not item.slot)),
    "Unequip.item": _one(_ITEM, ch.carried(lambda item: item.slot)),
    **dict.fromkeys(
        ("Use.item", "Poison.item"), _one(_ITEM, ch.carried(lambda item: item.kind in CONSUMABLES))
    ),
    "Reload.item": _one(
        _ITEM, ch.carried(lambda item: item.kind in SHOOTERS and item.loaded < (item.capacity or 1))
    ),
    "Rob.item": _one(_ITEM, ch.targets_items, msg("Any, at random")),
    "LootBody.item": _one(_ITEM, ch.targets_items),
    "items": Spec(msg_in("kq", "Items"), "choices", ch.carried()),
    "things": Spec(msg("Things lying here"), "choices", ch.in_reach),
    "CheckPoison.target": _one(msg("Someone who shows their items"), ch.noticed),
    "their_items": Spec(msg("Items that they show"), "choices", ch.targets_items),
    "using": _one(msg("Item used up"), ch.carried(), _NONE),
    "count": Spec(msg("How many (blank for the whole stack)"), "whole", low=1),
    "off_hand": Spec(msg("As a second weapon"), "flag"),
    "thing": _one(_ITEM, ch.in_reach),
    "Recover.thing": _one(_ITEM, ch.thrown),
    "RemoveThing.thing": _one(_ITEM, ch.area_things),
    "template": _one(_ITEM, ch.templates),
    "text": Spec(msg("Text"), "note"),
    "points": Spec(msg("Points it costs"), "whole"),
    "secret": Spec(msg("Nobody else sees it"), "flag"),
    "both_ways": Spec(msg("Both ways"), "flag"),
    "with_traps": Spec(msg("With the traps that they know"), "flag"),
    "parts": Spec(
        msg("Aimed at"),
        "choices",
        ch.parts,
        start=lambda ask: getattr(_declared(ask), "parts", None) or (BodyPart.BODY,),
    ),
    "weapon": _one(
        msg("Weapon"),
        lambda ask: _WEAPONS(ask) and _WEAPONS(ask) | {0: msg("Bare hands")},
        msg("What is in hand"),
    ),
    "second_weapon": _one(msg("Second weapon"), ch.second_weapons, msg("What is in hand")),
    "skills": Spec(msg("Skills used first"), "choices", ch.own_skills),
    "response": _one(msg_in("kq", "Response"), _fixed(_RESPONSES)),
    "coverer": _one(msg("Covered by"), ch.coverers),
    "defender_skills": Spec(msg("Defender’s skills"), "choices", ch.defenders_skills),
    "more_targets": Spec(msg("More targets, with Wild Dance"), "choices", ch.dance_targets),
    "dodging": Spec(msg("Further targets who dodge"), "choices", ch.dance_targets, advanced=True),
    "defending": Spec(
        msg("Further targets who defend"), "choices", ch.dance_targets, advanced=True
    ),
    "second_parts": Spec(msg("Second blow aimed at"), "choices", ch.second_parts),
    "shown_target": _one(msg("Target that others are told"), ch.feints, msg("The real one")),
    "shown_parts": Spec(msg("Parts that others are told"), "choices", ch.feigned_parts),
    "gm_initial": _overrule(msg("Overrule the initial RP")),
    "gm_modified": _overrule(msg("Overrule the modified RP")),
    "gm_band": Spec(msg("Overrule the result"), "choice", _fixed(BANDS), _NONE, advanced=True),
    "gm_damage": Spec(msg("Overrule the damage"), "decimal", advanced=True),
    "clear_line": Spec(msg("Count the line as straight"), "flag"),
    "row": _one(msg_in("kq", "Row"), ch.rows),
    "follow_trail": Spec(msg("Follow beyond the next area"), "flag"),
    "skill": _one(msg("Skill or talent"), ch.own_skills),
    "part": _one(msg("What to heal"), ch.targets_wounds, msg("4 HP")),
    "learn": _one(msg("What to learn"), _fixed(_STUDIES)),
    "trap": _one(msg_in("kq", "Trap"), ch.disarmable),
    "RemoveTrap.trap": _one(msg_in("kq", "Trap"), ch.area_traps),
    "cancel": _one(msg("What to cancel"), ch.dispels),
    "percent": Spec(msg("Share, in per cent"), "whole", low=1, high=100),
    "gifts": Spec(msg("Gifts (one or two)"), "choices", _fixed(_GIFTS)),
    "use": _one(msg_in("kq", "Effect"), _fixed(_FAVOURS)),
    "sp": Spec(msg("SP"), "whole"),
    "ap": Spec(msg_in("kq", "Action points"), "whole"),
    "hp": _of_character("hp", msg("HP"), "decimal"),
    "Overrule.sp": _of_character("sp", msg("SP"), "whole"),
    "Overrule.ap": _of_character("ap", msg_in("kq", "Action points"), "whole"),
    "cp": _of_character("cp", msg_in("kq", "Combat points"), "whole"),
    "satiety": _of_character("satiety", msg_in("kq", "Satiety"), "decimal", -MAX_AMOUNT),
    "wounds": Spec(
        msg_in("kq", "Wounds"), "choices", ch.parts, start=lambda ask: ask.player.character.wounds
    ),
    "poisoned": Spec(msg("It holds poison"), "flag"),
    "SetStates.poisoned": _of_character("poisoned", msg_in("kq", "Poisoned"), "flag"),
    "stunned": Spec(
        msg_in("kq", "Stunned"),
        "flag",
        start=lambda ask: ask.player.character.loses_turn or ask.player.character.loses_response,
    ),
    "hidden": Spec(msg_in("kq", "Hidden"), "flag", start=lambda ask: ask.player.hidden),
    "disguised": Spec(
        msg("Always met as a mystery person"), "flag", start=lambda ask: ask.player.disguised
    ),
    "masked": Spec(msg("As a mystery person"), "flag"),
    "buff": _one(msg_in("kq", "Effect"), ch.buffs),
    "known": Spec(msg("Known areas"), "choices", ch.knowable, start=lambda ask: ask.player.known),
    "standing_response": _standing(
        "response", msg_in("kq", "Response"), "choice", _fixed(_SELF_DEFENCE)
    ),
    "guard_with": _standing("guard_with", msg("Skill to use when attacked"), "choice", ch.guards),
    "strike_back": _standing("strike_back", msg("Strikes back"), "flag"),
    "pursue": _standing("pursue", msg("Pursues"), "flag"),
    "flee_at": _standing("flee_at", msg("Flees at this HP"), "decimal"),
    "second_die_below": _standing(
        "second_die_below", msg("Adds a second die under this face (blank asks)"), "whole"
    ),
    "listeners": Spec(msg("To whom (nobody ticked is everyone)"), "choices", ch.anyone),
    "RenameGame.name": Spec(msg("Name"), "text", start=lambda ask: ask.draft.game.name),
    "EditArea.name": _of_area("name", msg("Name"), "text"),
    "exits": _of_area("exits", msg_in("kq", "Exits"), "choices", ch.areas),
    "description": _of_area("description", msg("What visitors see"), "note"),
    "spots": _of_area("spots", msg("Places to search, one a line"), "lines"),
    "note": _of_area("note", msg("GM’s note"), "note"),
}
