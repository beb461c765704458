"""The base of every screen, and of the parts that a large one is split into."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, TypeVar

from touban.saves.document import Document
from touban.text import Text
from touban.ui.core.app import App
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage

T = TypeVar("T")

KEPT = object()
# Marks an attribute of a part, in its class body, as work in progress: see `work.py`.
Kept: TypeAlias = Annotated[T, KEPT]


class Part:
    """Handles actions: `data-do="heal"` calls `on_heal`; `"editor.set"` goes to `self.editor`."""

    def __init__(self, app: App) -> None:
        self.app = app

    def act(self, action: str, form: Form) -> None:
        name, _, rest = action.partition(".")
        if rest:
            part: Part = getattr(self, name)
            part.act(rest, form)
        else:
            handler: Callable[[Form], None] = getattr(self, f"on_{name}")
            handler(form)


class Screen(Part):
    """Lives while the address keeps its path. Its template sees `screen`, `app` and `view()`."""

    template: ClassVar[str]
    # Modules to load ahead that no import statement names
    imports_by_name: ClassVar[tuple[str, ...]] = ()
    # Whether a tabletop's chat from before the screen was first opened is of use to it
    hears_earlier_chat: ClassVar[bool] = False
    document: Document[Any, Any] | None = None

    def title(self) -> Text | str:
        raise NotImplementedError

    def view(self) -> dict[str, object]:
        return {}

    def own_records(self) -> tuple[str, ...]:
        """Give the storage keys of what is shown, if it is a player's own: see `stills.py`."""
        return ()

    def check_undo(self, step: Text) -> None:
        """Refuse to undo the step with this title, if it is not the user's to take back."""

    def take_files(self, form: Form) -> bool:
        """Take dropped files that are this screen's own, and tell whether they were."""
        return False

    def on_pasted(self, form: Form) -> None:
        """Take the text of Ctrl+V outside any box. A screen that has no use for it ignores it."""

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        """Take a tabletop's new messages, which anyone may have written. Post nothing in reply."""

    def follow_tabletop(self) -> None:
        """Catch up with a tabletop that was just linked, or whose tokens or tracker changed."""
