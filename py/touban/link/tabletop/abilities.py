"""The six things that Touban can do in any tabletop, over an adapter that only carries JSON."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from msgspec import DecodeError, Struct, convert, json

from touban.link.tabletop.messages import (
    Failure,
    TabletopAbility,
    TabletopNews,
    TabletopToken,
    TrackerRow,
    Unlinked,
)

T = TypeVar("T")
# Takes an answer, which comes later: the value, or why there is none.
Then: TypeAlias = Callable[[T | Failure], None]


class Adapter(Protocol):
    """The script inside a tabletop. A handler returns whether the page is to be drawn again."""

    @property
    def platform(self) -> str:
        """The id of the platform whose macros this tabletop takes."""

    def listen(self, handler: Callable[[str], bool]) -> None: ...

    def ask(self, method: str, argument: str, handler: Callable[[str], bool]) -> None:
        """Call a method once. The handler gets `{"value": …}` or `{"failure": …}`, once."""


class _Answer(Struct, frozen=True):
    value: Any = None
    failure: Failure | None = None


class Tabletop:
    """A tabletop's abilities. No request is ever repeated, so nothing can happen twice."""

    def __init__(self, adapter: Adapter) -> None:
        self.platform = adapter.platform
        self._adapter = adapter

    def listen(self, hear: Callable[[TabletopNews], bool]) -> None:
        """Hear the chat and all other news. `hear` says whether the page is to be drawn again."""

        def handler(text: str) -> bool:
            try:
                news: TabletopNews = json.decode(text, type=TabletopNews)
            except DecodeError as error:
                news = Unlinked(Failure("missing", str(error)))
            return hear(news)

        self._adapter.listen(handler)

    def send(self, text: str, then: Then[None]) -> None:
        """Post a macro in the chat, as if the user had pasted it there."""
        self._ask("send", {"text": text}, None, then)

    def whisper(self, account: str, text: str, then: Then[None]) -> None:
        """Post a message that only one of the presence's `users` is shown."""
        self._ask("send", {"text": text, "to": account}, None, then)

    def tokens(self, then: Then[tuple[TabletopToken, ...]]) -> None:
        """List the tokens of the page in view that this user can see."""
        self._ask("tokens", {}, tuple[TabletopToken, ...], then)

    def set_bar(self, token: str, value: int, most: int, then: Then[None]) -> None:
        """Set a token's first bar. Who may see that bar is left as it is."""
        self._ask("setBar", {"token": token, "value": value, "most": most}, None, then)

    def turn_order(self, then: Then[tuple[TrackerRow, ...]]) -> None:
        self._ask("turnOrder", {}, tuple[TrackerRow, ...], then)

    def set_turn_order(self, turns: Sequence[TrackerRow], then: Then[None]) -> None:
        self._ask("setTurnOrder", {"turns": turns}, None, then)

    def check(self, ability: TabletopAbility, then: Then[None]) -> None:
        """Find out whether an ability would work, without posting or changing anything."""
        self._ask("check", {"ability": ability}, None, then)

    def _ask(self, method: str, argument: object, expected: Any, then: Then[Any]) -> None:
        def handler(text: str) -> bool:
            try:
                answer = json.decode(text, type=_Answer)
                outcome = answer.failure or (expected and convert(answer.value, expected))
            except DecodeError as error:
                outcome = Failure("missing", str(error))
            then(outcome)
            return True

        self._adapter.ask(method, json.encode(argument).decode(), handler)
