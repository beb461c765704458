"""The tokens of the tabletop's page in view, for a screen that uses them."""

from collections.abc import Callable

from touban.link.tabletop.messages import Failure, TabletopToken
from touban.text import Text, msg
from touban.ui.core.app import App


class TokenList:
    """`after` is called with the list as it was, each time a new one has come."""

    def __init__(self, app: App, after: Callable[[dict[str, TabletopToken]], None]) -> None:
        self._app, self._after = app, after
        self._screen = app.address.path
        self._listed: dict[str, TabletopToken] = {}
        self.problem: Text | None = None

    @property
    def by_id(self) -> dict[str, TabletopToken]:
        """Nothing while no game is linked, or its tokens cannot be read."""
        link = self._app.tabletop
        return self._listed if link and link.presence else {}

    def refresh(self) -> None:
        link = self._app.tabletop
        if not (link and link.presence):
            return

        def take(answer: tuple[TabletopToken, ...] | Failure) -> None:
            if self._app.address.path != self._screen:
                return
            before = self._listed
            if isinstance(answer, Failure):
                self._listed, self.problem = {}, link.explain(answer)
            else:
                self._listed, self.problem = {token.id: token for token in answer}, None
                self._after(before)

        link.abilities.tokens(take)


def token_label(token: TabletopToken) -> Text:
    """Name a token with its place, which tells it from others of that name."""
    return msg(
        "{name}, column {x}, row {y}",
        name=token.name or msg("Unnamed token"),
        x=round(token.x) + 1,
        y=round(token.y) + 1,
    )
