"""The saved KQ games."""

from msgspec.structs import replace

from touban.kq.examples import example_items
from touban.kq.game.state import Game
from touban.saves.kinds.kq_game import KIND
from touban.text import Text, msg
from touban.ui.forms.form import Form
from touban.ui.saves.listing import Listing


class LibraryScreen(Listing[Game]):
    template = "kq/table/library.html"
    kind = KIND
    opens_at = "#/kq/table/"

    def title(self) -> Text:
        return msg("KQ games")

    def blank(self) -> Game:
        translate = self.app.translate
        items = example_items(translate)
        return Game(
            translate(msg("Unnamed game")),
            templates=tuple(items.values()),
            language=self.app.language,
            kit=(items["pda"], items["collar"]),
        )

    def on_new(self, _form: Form) -> None:
        """Focus no box, so that Ctrl+V takes a map's table."""
        self.start(self.blank())

    def renamed(self, value: Game, name: str) -> Game:
        return replace(value, name=name)
