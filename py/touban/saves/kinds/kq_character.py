"""A KQ player's own sheet."""

from touban.kq.sheet import Sheet, check_sheet
from touban.kq.solo.updating import replaced_by_code
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import KQ_MIGRATIONS
from touban.text import Text

KIND: Kind[Sheet, Text] = Kind(
    "kq_character",
    Sheet,
    Text,
    lambda sheet: sheet.character.name,
    check_sheet,
    merge=replaced_by_code,
    migrations=KQ_MIGRATIONS,
)
