"""A d2 fight, with its log."""

from typing import Any

from touban.d2.fight.events import Event
from touban.d2.fight.state import Encounter, TurnStage, check_encounter
from touban.saves.kind import Kind, Migration
from touban.saves.kinds.migrations import DROP_OWN_TURNS, give_message_ids


def _from_version_1(fight: Any) -> None:
    """Version 1 knew who had acted only by their place, and kept who had entered the zone."""
    give_message_ids(fight)
    listed = fight.get("combatants") if isinstance(fight, dict) else None
    if not isinstance(listed, list):
        return
    active = fight.get("active")
    stage = TurnStage.TO_COME if active is None else TurnStage.OVER
    for each in listed:
        if isinstance(each, dict):
            each.pop("entered_zone", None)
            if active is not None and each.get("id") == active:
                each["stage"], stage = TurnStage.BEGUN, TurnStage.TO_COME
            else:
                each["stage"] = stage


KIND: Kind[Encounter, Event] = Kind(
    "d2_encounter",
    Encounter,
    Event,
    lambda each: each.name,
    check_encounter,
    migrations=(Migration(_from_version_1, give_message_ids), DROP_OWN_TURNS),
)
