"""The players' characters that a d2 GM keeps between fights."""

from touban.d2.party import Party
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import DROP_OWN_TURNS
from touban.text import Text

KIND: Kind[Party, Text] = Kind(
    "d2_party", Party, Text, lambda _: "", sole_id="party", migrations=(DROP_OWN_TURNS,)
)
