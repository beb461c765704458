"""What screens may ask of whatever shows them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from touban.link.live.wire import Listener

if TYPE_CHECKING:
    from touban.link.tabletop.abilities import Adapter


class Scaled(Struct, frozen=True):
    """A picture as it is stored, and its size in pixels."""

    jpeg: bytes
    width: int
    height: int


class KeptFile(Protocol):
    """A file that the user chose, rewritten after changes. The browser answers later."""

    supported: bool

    @property
    def name(self) -> str: ...

    @property
    def writing(self) -> bool: ...

    def choose(self) -> None: ...

    def resume(self) -> None: ...

    def stop(self) -> None: ...


class Host(Protocol):
    @property
    def kept_file(self) -> KeptFile: ...

    def show_address(self, fragment: str, *, replace: bool) -> None: ...

    def copy(self, text: str) -> None: ...

    def download(self, name: str, content: bytes, media_type: str) -> None: ...

    def focus(self, selector: str) -> None:
        """Focus the first match once the next redraw is done."""

    def remember(self, key: str, text: str) -> None:
        """Keep text for as long as this tab lives, through reloads."""

    def recall(self, key: str) -> str | None: ...

    def scale_picture(
        self, content: bytes, side: int, square: bool, then: Callable[[Scaled | None], object]
    ) -> None:
        """Shrink a picture to at most `side` pixels each way. None means that it is no picture."""

    def show_picture(self, id: str, address: str) -> None:
        """Make a picture what `<use href="#picture-ID">` draws, for as long as the page lives."""

    def print(self) -> None: ...

    def hosted_at(self) -> str | None:
        """The page's web address, or None for a local file, whose path is private."""

    def own_relay(self) -> str | None:
        """The relay beside the page, if it came from `touban serve`."""

    def connect(self, relay: str, listener: Listener) -> None:
        """Start connecting. The page redraws whenever the listener says that it has news."""

    def disconnect(self) -> None: ...

    def tabletop(self) -> "Adapter | None":
        """The way into the tabletop that this build runs inside, if it does."""

    def licences(self) -> str: ...
