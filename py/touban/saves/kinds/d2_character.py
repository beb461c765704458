"""A d2 player character or NPC."""

from touban.d2.character import Character
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import COUNT_OWN_TURN, MESSAGE_IDS
from touban.text import Text

KIND: Kind[Character, Text] = Kind(
    "d2_character",
    Character,
    Text,
    lambda each: each.name,
    migrations=(MESSAGE_IDS, COUNT_OWN_TURN),
)
