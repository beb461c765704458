"""How each field of a command is asked for. A key is `field`, or `Command.field` to be specific."""

from collections.abc import Callable, Iterator
from typing import Any

from touban.fields import Field
from touban.kq.body import BodyPart
from touban.kq.effects import HUNDREDTHS, Case
from touban.kq.game.commands import choices as ch
from touban.kq.game.commands.choices import Asking, Chooser, Options
from touban.kq.game.state import AttackRecord
from touban.kq.items import CONSUMABLES, SHOOTERS, WEAPONS
from touban.kq.ladder import BANDS
from touban.kq.skills import SKILL_COMMANDS, skill_with
from touban.kq.skills.skill import SkillTrait, Whom
from touban.kq.words import CASES, YES
from touban.text import Text, msg, msg_in
from touban.ui.kq.vitals import VITAL_FIELDS, typed_vital


class CommandField(Field, frozen=True, eq=False):
    """A command's field. The rules' `chooser` gives its options, and `blank` names none of them.

    `start` gives a first value that depends on the game. An `advanced` one is folded away.
    """

    chooser: Chooser | None = None
    blank: Text | None = None
    advanced: bool = False
    start: Callable[[Asking], object] | None = None

    def answer(self, command: type, text: str, ask: Asking) -> object:
        """Read what was typed. The only tallies are a player's vitals."""
        if self.tally:
            return typed_vital(self, text, ask.player.character, ask.draft.settings)
        return self.read(command, text)


def _ask(
    label: Text, chooser: Chooser | None = None, blank: Text | None = None, **more: Any
) -> CommandField:
    """A question, whose path is filled in from its key."""
    return CommandField("", label, chooser=chooser, blank=blank, **more)


def _fixed(options: Options) -> Chooser:
    return lambda _: options


def _declared(ask: Asking) -> AttackRecord | None:
    fight = ask.draft.fight_of(ask.subject)
    return fight.declared if fight else None


def _as_now(record: Callable[[Asking], object]) -> Callable[..., CommandField]:
    """A maker of questions that start at what a record's field holds now."""
    return lambda field, *asked, **more: _ask(
        *asked, start=lambda ask: getattr(record(ask), field, None), **more
    )


_of_player = _as_now(lambda ask: ask.player)
_of_character = _as_now(lambda ask: ask.player.character)
_standing = _as_now(lambda ask: ask.player.standing)
_of_area = _as_now(lambda ask: ask.draft.areas.get(ask.subject))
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
_WEAPONS = ch.carried(lambda item: item.kind in WEAPONS)
_REACHED = {
    Whom.IN_SIGHT: ch.noticed,
    Whom.IN_SIGHT_OR_SELF: ch.self_or_noticed,
    Whom.TEAMMATE: ch.team,
    Whom.ANYONE: ch.living,
}


def _of_skills() -> Iterator[tuple[str, CommandField]]:
    """The questions that the skills' rows hold."""
    for command, (_, opened) in SKILL_COMMANDS.items():
        yield f"{command.__name__}.target", _ask(_TARGET, _REACHED[opened.whom])
        for field, blank in opened.asks.items():
            listed = _fixed(blank.options) if blank.options not in ({}, YES) else None
            yield (
                f"{command.__name__}.{field}",
                _ask(blank.label, blank.chooser or listed, blank.unset),
            )


QUESTIONS: dict[str, CommandField] = {
    **dict(_of_skills()),
    "target": _ask(_TARGET, ch.noticed),
    "Attack.target": _ask(
        _TARGET, ch.enemies, start=lambda ask: getattr(_declared(ask), "target", None)
    ),
    **dict.fromkeys(("Declare.target", "TeamUp.target"), _ask(_TARGET, ch.enemies)),
    **dict.fromkeys(("Carry.target", "Betray.target"), _ask(_TARGET, ch.party)),
    "Use.target": _ask(_TARGET, ch.self_or_noticed),
    **dict.fromkeys(("Reveal.target", "StartFight.target"), _ask(_TARGET, ch.neighbours)),
    "Assist.target": _ask(_TARGET, ch.just_attacked),
    "Ambush.target": _ask(_TARGET, ch.unwary),
    "LootBody.target": _ask(_TARGET, ch.bodies),
    "to": _ask(_TO, ch.destinations),
    **dict.fromkeys(("Blockade.to", "Flee.to"), _ask(_TO, ch.exits)),
    "PutInArea.to": _ask(_TO, ch.areas),
    "companions": _ask(
        msg("Teammates who come along"), ch.party, start=lambda a: tuple(ch.party(a))
    ),
    "force": _ask(msg("Fight through a blockade"), advanced=True),
    "adjust": _ask(msg("GM’s modifier to the roll"), advanced=True),
    "spot": _ask(msg_in("kq", "Place in the area"), ch.spots),
    "needs": _ask(msg("Search RP to find it (0 is in plain view)")),
    "name": _ask(msg("Name")),
    "trigger": _ask(msg("Fires below")),
    "evade": _ask(msg("Evaded above")),
    "damage": _ask(msg_in("kq", "Damage"), parts=HUNDREDTHS),
    "poisons": _ask(msg("It also poisons")),
    "lasting": _ask(msg("It stays after firing")),
    "item": _ask(_ITEM, ch.carried()),
    "SetTrap.item": _ask(msg("Item used up"), ch.carried(), _NONE),
    "Equip.item": _ask(_ITEM, ch.carried(lambda item: item.slots and not item.slot)),
    "Unequip.item": _ask(_ITEM, ch.carried(lambda item: item.slot)),
    **dict.fromkeys(
        ("Use.item", "Poison.item"), _ask(_ITEM, ch.carried(lambda item: item.kind in CONSUMABLES))
    ),
    "Reload.item": _ask(
        _ITEM, ch.carried(lambda item: item.kind in SHOOTERS and item.loaded < (item.capacity or 1))
    ),
    "Rob.item": _ask(_ITEM, ch.targets_items, msg("Any, at random")),
    "LootBody.item": _ask(_ITEM, ch.targets_items),
    "using": _ask(msg("Item used up"), ch.carried(), _NONE),
    "count": _ask(msg("How many (blank for the whole stack)")),
    "off_hand": _ask(msg("As a second weapon")),
    "thing": _ask(_ITEM, ch.in_reach),
    "Recover.thing": _ask(_ITEM, ch.thrown),
    "RemoveThing.thing": _ask(_ITEM, ch.area_things),
    "template": _ask(_ITEM, ch.templates),
    "text": _ask(msg("Text"), note=True),
    "points": _ask(msg("Points it costs")),
    "secret": _ask(msg("Nobody else sees it")),
    "both_ways": _ask(msg("Both ways")),
    "with_traps": _ask(msg("With the traps that they know")),
    "parts": _ask(
        msg("Aimed at"),
        ch.parts,
        start=lambda ask: getattr(_declared(ask), "parts", None) or (BodyPart.BODY,),
    ),
    "weapon": _ask(
        msg("Weapon"),
        lambda ask: _WEAPONS(ask) and _WEAPONS(ask) | {0: msg("Bare hands")},
        msg("What is in hand"),
    ),
    "second_weapon": _ask(msg("Second weapon"), ch.second_weapons, msg("What is in hand")),
    "skills": _ask(msg("Skills used first"), ch.own_skills),
    "response": _ask(msg_in("kq", "Response"), _fixed(_RESPONSES)),
    "coverer": _ask(msg("Covered by"), ch.coverers),
    "defender_skills": _ask(msg("Defender’s skills"), ch.defenders_skills),
    "more_targets": _ask(
        msg("More targets, with {skill}", skill=skill_with(SkillTrait.SWEEPS).name),
        ch.further_targets,
    ),
    "dodging": _ask(msg("Further targets who dodge"), ch.further_targets, advanced=True),
    "defending": _ask(msg("Further targets who defend"), ch.further_targets, advanced=True),
    "second_parts": _ask(msg("Second blow aimed at"), ch.second_parts),
    "shown_target": _ask(msg("Target that others are told"), ch.feints, msg("The real one")),
    "shown_parts": _ask(msg("Parts that others are told"), ch.feigned_parts),
    "gm_initial": _ask(msg("Overrule the initial RP"), advanced=True),
    "gm_modified": _ask(msg("Overrule the modified RP"), advanced=True),
    "gm_band": _ask(msg("Overrule the result"), _fixed(BANDS), _NONE, advanced=True),
    "gm_damage": _ask(msg("Overrule the damage"), parts=HUNDREDTHS, advanced=True),
    "row": _ask(msg_in("kq", "Row"), ch.rows),
    "follow_trail": _ask(msg("Follow beyond the next area")),
    "skill": _ask(msg("Skill or talent"), ch.own_skills),
    "RemoveTrap.trap": _ask(msg_in("kq", "Trap"), ch.area_traps),
    **{
        f"Overrule.{each.path}": _of_character(each.path, each.label, parts=each.parts, tally=True)
        for each in VITAL_FIELDS
    },
    "wounds": _of_character("wounds", msg_in("kq", "Wounds"), ch.parts),
    "poisoned": _ask(msg("It holds poison")),
    "SetStates.poisoned": _of_character("poisoned", msg_in("kq", "Poisoned")),
    "stunned": _ask(
        msg_in("kq", "Stunned"),
        start=lambda ask: ask.player.character.loses_turn or ask.player.character.loses_response,
    ),
    "hidden": _of_player("hidden", msg_in("kq", "Hidden")),
    "disguised": _of_player("disguised", msg("Always met as a mystery person")),
    "masked": _ask(msg("As a mystery person")),
    "buff": _ask(msg_in("kq", "Effect"), ch.buffs),
    "known": _of_player("known", msg("Known areas"), ch.knowable),
    "standing_response": _standing("response", msg_in("kq", "Response"), _fixed(_SELF_DEFENCE)),
    "guard_with": _standing("guard_with", msg("Skill to use when attacked"), ch.guards),
    "strike_back": _standing("strike_back", msg("Strikes back")),
    "pursue": _standing("pursue", msg("Pursues")),
    "flee_at": _standing("flee_at", msg("Flees at this HP"), parts=HUNDREDTHS),
    "second_die_below": _standing(
        "second_die_below", msg("Adds a second die under this face (blank asks)")
    ),
    "listeners": _ask(msg("To whom (nobody ticked is everyone)"), ch.anyone),
    "RenameGame.name": _ask(msg("Name"), start=lambda ask: ask.draft.game.name),
    "EditArea.name": _of_area("name", msg("Name")),
    "exits": _of_area("exits", msg_in("kq", "Exits"), ch.areas),
    "description": _of_area("description", msg("What visitors see"), note=True),
    "spots": _of_area("spots", msg("Places to search, one a line")),
    "note": _of_area("note", msg("GM’s note"), note=True),
}
