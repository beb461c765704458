"""Listeners that last as long as the page, so no proxy is made for each action."""

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from pyodide.ffi import create_proxy

from touban.ui.forms.form import Form


class OnEvent(Protocol):
    def __call__(self, action: str, form: Form, control: Any = None) -> bool:
        """Run an action and redraw. Says whether the action was taken."""


# Runs a handler of news from outside the page, and redraws if it returns True.
OnNews: TypeAlias = Callable[[Callable[[], bool]], None]


def listen(target: Any, event: str, handler: Callable[[Any], object], first: bool = False) -> None:
    """With `first`, hear the event on its way down, before anything inside the target does."""
    target.addEventListener(event, create_proxy(handler), first)


def data_of(element: Any) -> list[tuple[str, str]]:
    """An element's `data-*` values, named as a template's keyword arguments name them.

    `data-about` is inherited, so that a panel can say whom all of its controls were drawn for.
    """
    panel = element.closest("[data-about]")
    inherited = [("about", panel.getAttribute("data-about"))] if panel else []
    return inherited + [
        (name.removeprefix("data-").replace("-", "_"), element.getAttribute(name))
        for name in element.getAttributeNames()
        if name.startswith("data-")
    ]
