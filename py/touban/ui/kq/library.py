"""The saved KQ sheets."""

from msgspec.structs import replace

from touban.kq.sheet import Sheet
from touban.link.kq.pasted import with_words
from touban.saves.kinds.kq_character import KIND
from touban.text import Text, msg
from touban.ui.forms.form import Form
from touban.ui.kq.saved import SHEETS_AT
from touban.ui.kq.sheet.gm_code import read_sheet
from touban.ui.saves.listing import Listing


class LibraryScreen(Listing[Sheet]):
    template = "kq/library.html"
    kind = KIND
    opens_at = SHEETS_AT

    def title(self) -> Text:
        return msg("KQ characters")

    def renamed(self, value: Sheet, name: str) -> Sheet:
        return replace(value, character=replace(value.character, name=name))

    def on_new(self, _form: Form) -> None:
        self.app.go("#/kq/build")

    def on_paste(self, form: Form) -> None:
        text = self.app.with_earlier_parts(form.text("code"))
        sheet = read_sheet(text)
        reports = with_words(sheet.reports, text, sheet.character.name, updating=False)
        self.start(replace(sheet, reports=reports))
