"""`python -m sitebuild.message_ids`: give an id to each new message that a save may hold.

No id is ever changed or removed, as users' logs hold it.
"""

import json

from sitebuild.catalogs import Key
from sitebuild.extract import uses_in
from sitebuild.files import PACKAGE, files_in
from touban.text import KEYS, first_id, message_key

# The rules write logs, and screens name the steps that undo takes back.
_STORED = ("d2/", "kq/", "dice/", "grid/", "link/", "saves/importing", "ui/")


def new_ids() -> dict[str, str]:
    """Find the messages that may be stored and have no id yet."""
    keys = {
        message_key(*use.key)
        for name, path in files_in(PACKAGE, "*.py").items()
        if name.startswith(_STORED) and "/rulebook/" not in name
        for use in uses_in(path)
        if use.key
    }
    return {first_id(key): key for key in keys.difference(KEYS.values())}


def stored_keys() -> set[Key]:
    """List every message with an id. Each needs a translation, in use or not."""
    parts = (key.rpartition("§") for key in KEYS.values())
    return {
        Key(wording.partition("¶")[0], context, wording.partition("¶")[2])
        for context, _, wording in parts
    }


if __name__ == "__main__":
    # An id that is taken keeps its message, and the test of new ids then goes on failing.
    table = json.dumps(new_ids() | KEYS, ensure_ascii=False, indent=0, sort_keys=True)
    (PACKAGE / "message_ids.json").write_text(table + "\n", "utf-8")
