"""Builds fights and commands from the short form that the cases are written in."""

import msgspec
from msgspec.structs import replace

from tests.d2.casebook import character_of, settings_of
from touban.d2.fight.commands import Command
from touban.d2.fight.knowledge.public import retold
from touban.d2.fight.state import Combatant, Encounter, Side
from touban.d2.stats import Stat
from touban.d2.turn import Turn

NAMING = {"actor", "who", "other", "attacker", "target", "targets", "ambushers", "surprised"}


def encounter_of(case):
    begun = case.get("begun", True)
    combatants = []
    for who, (name, written) in enumerate(case["cast"].items(), 1):
        fields = {"name": name, "move_roll": 1 if begun else 0, **written}
        fields["stats"] = dict.fromkeys(map(str, Stat), 20) | written.get("stats", {})
        fields["weapons"] = [{"held": True, **each} for each in written.get("weapons", ())]
        side = Side(fields.pop("side", "party" if who == 1 else "enemies"))
        tile = tuple(fields.pop("tile", (who, 0)))
        combatant = Combatant(who, character_of(fields), side, tile)
        if begun:
            combatant = replace(combatant, initiative=36 - 2 * who, turn=Turn(open=who == 1))
        combatants.append(combatant)
    return Encounter(
        settings=settings_of(case),
        lethal=case.get("lethal", False),
        grid=any("tile" in each for each in case["cast"].values()),
        columns=80,
        combatants=tuple(combatants),
        next_id=len(combatants) + 1,
        round=int(begun),
        active=1 if begun else None,
    )


def command_of(fields, encounter):
    """An `Act` unless it says otherwise, by the one whose turn it is, naming combatants by name."""
    ids = {each.character.name: each.id for each in encounter.combatants}

    def numbered(value, key=None):
        if isinstance(value, dict):
            return {key: numbered(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [numbered(each, key) for each in value]
        return ids[value] if key in NAMING else value

    fields = {"do": "Act", **numbered(fields)}
    if fields["do"] in ("Act", "Walk"):
        fields.setdefault("actor", encounter.active)
    return msgspec.convert(fields, Command)


OF_NOBODY = ("Ambush", "Round", "The fight is over", "A door", "Warning")


def check_named(before, outcome):
    """Every line for the players has the ids of exactly those whom it names.

    One that names nobody has ids too, or it would be told of the hidden.
    """
    labels = {each.id: each.label for each in before.combatants + outcome.state.combatants}
    for event in outcome.events:
        for by_name in retold([replace(event, who=())]):
            assert not by_name.who or by_name.who == tuple(map(labels.get, event.who)), event
            assert event.who or str(by_name.line).startswith(OF_NOBODY), event
