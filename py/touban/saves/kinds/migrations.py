"""Migration steps that every kind shares."""

from typing import Any

from touban.text import KEYS, first_id, message_key

_MESSAGE_FIELDS = {"id", "values", "context", "plural"}


def give_message_ids(plain: Any) -> None:
    """Replace the English by which version 1 knew each message with the message's stable id."""
    if isinstance(plain, dict):
        parts = [plain.get("id"), plain.get("context", ""), plain.get("plural", "")]
        if plain.keys() <= _MESSAGE_FIELDS and all(isinstance(part, str) for part in parts):
            key = message_key(plain["id"], plain.pop("context", ""), plain.pop("plural", ""))
            stable = first_id(key)
            plain["id"] = stable if stable in KEYS else key
        plain = list(plain.values())
    if isinstance(plain, list):
        for inner in plain:
            if isinstance(inner, dict | list):
                give_message_ids(inner)
