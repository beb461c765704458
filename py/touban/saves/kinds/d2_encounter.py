"""A d2 fight, with its log."""

from touban.d2.fight.events import Event
from touban.d2.fight.state import Encounter, check_encounter
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import give_message_ids

KIND: Kind[Encounter, Event] = Kind(
    "d2_encounter",
    Encounter,
    Event,
    lambda each: each.name,
    check_encounter,
    migrations=(give_message_ids,),
)
