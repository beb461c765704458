"""A part of the console that shows one of several pages."""

from typing import ClassVar

from touban.text import Text, msg
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form


class Paged(Part):
    pages: ClassVar[dict[str, Text]]
    page: Kept[str]

    def on_page(self, form: Form) -> None:
        self.page = form.choice("value", msg("Page"), self.pages)
