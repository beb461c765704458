"""What every screen shares: preferences, undo, folds, copying and local rolls."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE, Dice
from touban.errors import InputError, ToubanError
from touban.macros.card import Card
from touban.macros.platforms import DEFAULT_PLATFORM, PLATFORMS, Platform, how_to_use, write
from touban.text import LANGUAGES, Language, Text, msg, translator
from touban.ui.core.routes import TABS
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App


class Macro(Struct, frozen=True):
    """A card written for one platform, or the reason why it cannot be."""

    id: str
    platform: Platform
    text: str = ""
    how_to_use: Text | None = None
    refusal: Text | None = None


class Frame(Part):
    platforms = PLATFORMS

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        chosen = app.library.preference("platform") or ""
        self.platform = chosen if chosen in PLATFORMS else DEFAULT_PLATFORM
        self.uncopied = ""
        self.throws = 0
        self._toggled_folds: set[str] = set()
        self._rolled: dict[str, tuple[Dice, int]] = {}

    def forget_screen(self) -> None:
        self._toggled_folds.clear()
        self._rolled.clear()

    def look(self) -> object:
        """All that components read from here; no region is reused once it changes."""
        return self.platform, self.private, frozenset(self._toggled_folds), self.throws

    @property
    def game(self) -> str:
        return next((part for part in self.app.address.path[:2] if part in TABS), "")

    @property
    def private(self) -> bool:
        """Kept for each game, as KQ's rolls are secret unless the user says otherwise."""
        chosen = self.app.library.preference(f"private-{self.game}")
        return self.game == "kq" if chosen is None else chosen == "yes"

    def macro(self, card: Card) -> Macro:
        return _macro(card, self.platform, self.app.language, self.private)

    def macros(self, card: Card) -> list[Macro]:
        """For every platform, the chosen one first."""
        private, language = self.private, self.app.language
        order = sorted(PLATFORMS, key=lambda each: each != self.platform)
        return [_macro(card, each, language, private) for each in order]

    def is_open(self, fold: str, at_first: bool = False) -> bool:
        return (fold in self._toggled_folds) != at_first

    def rolled(self, key: str, dice: Dice) -> int | None:
        """The last local roll of a pool, unless the pool has changed since."""
        thrown, total = self._rolled.get(key, (None, None))
        return total if thrown == dice else None

    def on_fold(self, form: Form) -> None:
        self._toggled_folds ^= {form.text("fold")}

    def on_roll(self, form: Form) -> None:
        label = msg("Dice")
        dice = Dice(
            form.whole("count", label, 0, 10 * MAX_DICE),
            int(form.text("sides")),
            int(form.text("bonus")),
            form.whole("advantage", label, -MAX_ADVANTAGE, MAX_ADVANTAGE),
        )
        total = self.app.dice.total(dice)
        self._rolled[form.text("key")] = dice, total
        self.throws += 1
        self.app.tell(
            msg(
                "{roll}: {dice} rolled {total}",
                roll=form.text("label"),
                dice=str(dice),
                total=total,
            )
        )

    def on_language(self, form: Form) -> None:
        self.app.language = form.choice("value", msg("Language"), LANGUAGES)
        self.app.library.set_preference("language", self.app.language)
        if "lang" in self.app.address.query:
            self.app.set_query(lang=None)
            self.app.visit(str(self.app.address))

    def on_platform(self, form: Form) -> None:
        self.platform = form.choice("value", msg("Macros for"), PLATFORMS)
        self.app.library.set_preference("platform", self.platform)

    def on_private(self, form: Form) -> None:
        self.app.library.set_preference(f"private-{self.game}", "yes" if form.flag() else "no")

    def on_undo(self, _form: Form) -> None:
        document = self.app.screen and self.app.screen.document
        if document and (label := document.undo_label):
            document.undo()
            self.app.tell(msg("Undone: {step}", step=label))

    def on_redo(self, _form: Form) -> None:
        document = self.app.screen and self.app.screen.document
        if document and (label := document.redo_label):
            document.redo()
            self.app.tell(msg("Redone: {step}", step=label))

    def on_copy(self, form: Form) -> None:
        self.app.copy(form.text())

    def on_copy_by_hand(self, form: Form) -> None:
        self.uncopied = form.text()
        self.app.host.focus("#uncopied")

    def on_dismiss(self, _form: Form) -> None:
        self.uncopied = ""

    def on_dismiss_trouble(self, _form: Form) -> None:
        self.app.library.dismiss()

    def on_print(self, _form: Form) -> None:
        self.app.host.print()

    def on_save_everything(self, _form: Form) -> None:
        from touban.saves.files import file_name, write_everything

        content = write_everything(self.app.library).encode()
        self.app.host.download(file_name("Touban"), content, "application/json")
        self.app.library.mark_exported()
        self.app.tell(msg("Everything was saved to a file in your downloads."))

    def on_receive(self, form: Form) -> None:
        """Take a file that was dropped anywhere on the page."""
        self.app.go("#/data")
        if self.app.screen:
            self.app.screen.act("upload", form)

    def on_unreadable(self, form: Form) -> None:
        raise InputError(msg("The browser could not read “{name}”.", name=form.text()))


@lru_cache(maxsize=512)
def _macro(card: Card, platform_id: str, language: Language, private: bool) -> Macro:
    platform = PLATFORMS[platform_id]
    try:
        text = write(card, platform_id, translator(language), private)
    except ToubanError as error:
        return Macro(platform_id, platform, refusal=error.reason)
    return Macro(platform_id, platform, text, how_to_use(card, platform_id))
