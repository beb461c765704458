"""A screen whose whole state is in its address, so that a link shows the same thing."""

from touban.errors import InputError
from touban.text import Text
from touban.typed import read_dice, read_int
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form


class AddressedScreen(Screen):
    """A value that cannot be used leaves the form in place, with the reason and no result."""

    def result(self) -> object:
        raise NotImplementedError

    def view(self) -> dict[str, object]:
        query = self.app.address.query
        try:
            return {"query": query, "result": self.result(), "problem": None}
        except InputError as error:
            return {"query": query, "result": None, "problem": error.reason}

    def whole(self, name: str, label: Text, low: int, high: int, default: int) -> int:
        typed = self.app.address.query.get(name, "")
        return read_int(typed, label, low, high) if typed.strip() else default

    def dice(self, name: str, label: Text, most: int, default: int) -> int:
        typed = self.app.address.query.get(name, "")
        return read_dice(typed, label, 0, most) if typed.strip() else default

    def on_set(self, form: Form) -> None:
        self.app.set_query(**{form.text("key"): form.text().strip() or None})
