"""The base of every screen, and of the parts that a large one is split into."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from touban.text import Text
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.saves.document import Document
    from touban.ui.core.app import App


class Part:
    """Handles actions: `data-do="heal"` calls `on_heal`; `"editor.set"` goes to `self.editor`."""

    def __init__(self, app: "App") -> None:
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
    document: "Document[Any, Any] | None" = None

    def title(self) -> Text | str:
        raise NotImplementedError

    def view(self) -> dict[str, object]:
        return {}
