"""The part of a tabletop's chat that holds rolls, as the text that a user would have pasted."""

from collections.abc import Iterable

from touban.link.tabletop.messages import ChatMessage
from touban.macros.tags import TAG

# It is all read again with each new roll.
_LONGEST_CHAT = 30_000


def rolls_in(messages: Iterable[ChatMessage]) -> str:
    """Join the messages that hold a roll made with one of Touban's macros."""
    return "".join(f"{each.text}\n" for each in messages if TAG.search(each.text))


def with_rolls(chat: str, rolls: str) -> str:
    """Add rolls to a chat, and let its oldest part go."""
    return f"{chat}\n{rolls}"[-_LONGEST_CHAT:]
