"""What was said in a game since it was linked, so that each reader gets each message once."""

from collections import deque
from collections.abc import Hashable, Iterable

from touban.link.tabletop.messages import ChatMessage

_MOST_MESSAGES = 300
_LONGEST_MESSAGE = 100_000


class ChatLog:
    def __init__(self) -> None:
        self._game = ""
        self._ids: set[str] = set()
        self._latest: deque[tuple[ChatMessage, set[Hashable]]] = deque(maxlen=_MOST_MESSAGES)

    def follow(self, game: str) -> None:
        """Forget the chat of any other game."""
        if game != self._game:
            self._game = game
            self._latest.clear()

    def add(self, messages: Iterable[ChatMessage]) -> None:
        for message in messages:
            if message.id not in self._ids and len(message.text) <= _LONGEST_MESSAGE:
                self._ids.add(message.id)
                self._latest.append((message, set()))

    def unread_by(self, reader: Hashable) -> list[ChatMessage]:
        """Hand over the messages that a reader has not had, oldest first."""
        unread = [(message, readers) for message, readers in self._latest if reader not in readers]
        for _, readers in unread:
            readers.add(reader)
        return [message for message, _ in unread]
