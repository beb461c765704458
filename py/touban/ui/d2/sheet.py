"""One character's sheet: played on its first tab, edited on its second."""

from typing import TYPE_CHECKING

from touban.text import Text
from touban.ui.core.screen import Screen
from touban.ui.d2.editor import Editor
from touban.ui.d2.play import Play
from touban.ui.d2.saved import house_rules, open_character
from touban.ui.d2.sheet_view import SheetView
from touban.ui.forms.form import Form
from touban.ui.saves.sharing import Sharing

if TYPE_CHECKING:
    from touban.ui.core.app import App
    from touban.ui.d2.offers import Offer


class SheetScreen(Screen):
    template = "d2/sheet.html"

    def __init__(self, app: "App", character_id: str) -> None:
        super().__init__(app)
        self.document = document = open_character(app, character_id)
        self.play = Play(app, document)
        self.sharing = Sharing(app, document, lambda: house_rules(app))
        self.editor = Editor(app, lambda: document.value, document.commit)
        self.editing = False

    def title(self) -> Text | str:
        return self.play.character.label

    def view(self) -> dict[str, object]:
        play = self.play
        character = play.character
        return {"character": character, "sheet": SheetView(character, play.settings, play.declared)}

    def moves(self) -> dict[Text, list["Offer"]]:
        # The rules of a whole fight are loaded only once the list is opened.
        from touban.ui.d2.offers import offers

        return offers(self.play.character, self.play.settings)

    def on_pay_move(self, form: Form) -> None:
        offers = (offer for group in self.moves().values() for offer in group)
        offer = next(each for each in offers if each.id == form.text())
        self.play.pay_for(offer.name, offer.cost)

    def on_tab(self, form: Form) -> None:
        self.editing = form.text() == "edit"
