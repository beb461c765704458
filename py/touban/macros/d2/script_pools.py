"""The pools that a generated script asks its user for."""

from touban.d2.stats import CHECK_NAMES, Check, Stats
from touban.text import Text, Translator, msg, msg_in

ORDINARY_DICE = Stats().physical
TARGET = msg_in("macro", "Target")


def pool_label(side: Text, what: Check | Text) -> Text:
    """Name a pool by its side and what it is for."""
    return msg(
        "{name} · {what}", name=side, what=CHECK_NAMES[what] if isinstance(what, Check) else what
    )


def pool_row(key: str, side: Text, what: Check | Text, translate: Translator) -> dict[str, object]:
    """Describe one row of a script's form, starting at an ordinary person's dice."""
    return {"key": key, "label": translate(pool_label(side, what)), "count": ORDINARY_DICE}
