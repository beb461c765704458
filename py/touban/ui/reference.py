"""The screen that shows and searches a game's rules."""

from functools import cache
from typing import ClassVar

from touban.errors import FieldError
from touban.reference import Entry, Reference
from touban.text import Text, Translator, msg
from touban.typed import excerpt, fold
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form


class ReferenceScreen(Screen):
    """`?ruling=10` shows the entry that holds one ruling."""

    template = "reference.html"
    reference: ClassVar[Reference]
    settings_address: ClassVar[str]
    search = ""

    def title(self) -> Text:
        return self.reference.title

    def view(self) -> dict[str, object]:
        asked = self.app.address.query.get("ruling", "")
        shown = self._holding(asked) if asked else self._matching()
        chapters = [
            (chapter.title, [entry for entry in chapter.entries if entry in shown])
            for chapter in self.reference.chapters
        ]
        return {"chapters": chapters, "found": bool(shown), "narrowed": bool(asked or self.search)}

    def on_search(self, form: Form) -> None:
        self.search = form.text()
        self.app.set_query(ruling=None)

    def _holding(self, asked: str) -> set[Entry]:
        number = fold(asked).removeprefix("r")
        entries = self.reference.entries
        if found := {e for e in entries if any(str(each.number) == number for each in e.rulings)}:
            return found
        raise FieldError("ruling", msg("“{value}” is not a choice here", value=excerpt(asked)))

    def _matching(self) -> set[Entry]:
        words = fold(self.search).split()
        return {
            entry
            for entry in self.reference.entries
            if all(word in _searched_text(entry, self.app.translate) for word in words)
        }


@cache
def _searched_text(entry: Entry, translate: Translator) -> str:
    return fold(" ".join(map(translate, entry.texts())))
