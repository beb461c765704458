"""The adapter that a build for a tabletop puts in the page."""

from collections.abc import Callable

from js import boot, window
from pyodide.ffi import create_once_callable, create_proxy

from touban.browser.events import OnNews


class PageAdapter:
    """The `Adapter` of a tabletop. Handlers run after the action that asked has ended."""

    def __init__(self, run: OnNews) -> None:
        self.platform = str(window.toubanTabletop.platform)
        self._run = run

    def listen(self, handler: Callable[[str], bool]) -> None:
        boot.hearTabletop(create_proxy(lambda news: self._run(lambda: handler(news))))

    def ask(self, method: str, argument: str, handler: Callable[[str], bool]) -> None:
        then = create_once_callable(lambda answer: self._run(lambda: handler(answer)))
        boot.askTabletop(method, argument, then)
