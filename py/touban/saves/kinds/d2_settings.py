"""The readings of the d2 rules that this table plays by."""

from touban.d2.settings import Settings
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import MESSAGE_IDS
from touban.text import Text

KIND: Kind[Settings, Text] = Kind(
    "d2_settings", Settings, Text, lambda _: "", sole_id="table", migrations=(MESSAGE_IDS,)
)
