"""A KQ player's own sheet."""

from touban.kq.sheet import Sheet, check_sheet, updated
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import upgrade_kq
from touban.text import Text

KIND: Kind[Sheet, Text] = Kind(
    "kq_character",
    Sheet,
    Text,
    lambda sheet: sheet.character.name,
    check_sheet,
    merge=updated,
    migrations=(upgrade_kq,),
)
