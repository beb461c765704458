"""The actions that work on every screen: preferences, undo, folds, copying and local rolls."""

from collections.abc import Callable

from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE, Dice
from touban.errors import InputError
from touban.macros.platforms import PLATFORMS
from touban.progress import Progress, finish
from touban.text import LANGUAGES, Text, msg
from touban.ui.core.app import App
from touban.ui.core.frame import GAMES
from touban.ui.core.screen import Part, Screen
from touban.ui.forms.form import Form

_DOWNLOADS_ARRIVE = "downloads-arrive"


class FrameActions(Part):
    def __init__(self, app: App, screen: Callable[[], Screen | None]) -> None:
        super().__init__(app)
        self._screen = screen

    def on_fold(self, form: Form) -> None:
        self.app.frame.toggle(form.text("fold"))

    def on_roll(self, form: Form) -> None:
        label = msg("Dice")
        dice = Dice(
            form.whole("count", label, 0, 10 * MAX_DICE),
            int(form.text("sides")),
            int(form.text("bonus")),
            form.whole("advantage", label, -MAX_ADVANTAGE, MAX_ADVANTAGE),
        )
        total = self.app.dice.total(dice)
        self.app.frame.note_roll(form.text("key"), dice, total)
        self.app.tell(
            msg(
                "{roll}: {dice} rolled {total}",
                roll=form.text("label"),
                dice=str(dice),
                total=total,
            )
        )

    def on_language(self, form: Form) -> None:
        self.app.frame.language = form.choice("value", msg("Language"), LANGUAGES)
        self.app.library.set_preference("language", self.app.language)
        if "lang" in self.app.address.query:
            self.app.set_query(lang=None)
        self.app.visit(str(self.app.address))

    def on_platform(self, form: Form) -> None:
        self.app.frame.platform = form.choice("value", msg("Macros for"), PLATFORMS)
        self.app.library.set_preference("platform", self.app.frame.platform)

    def on_private(self, form: Form) -> None:
        game = form.choice("of", msg("GM only"), GAMES)
        self.app.library.set_preference(f"private-{game}", "yes" if form.flag() else "no")

    def on_undo(self, _form: Form) -> None:
        document = (screen := self._screen()) and screen.document
        if screen and document and (label := document.undo_label):
            screen.check_undo(label)
            done = msg("Undone: {step}", step=label)
            self._step(msg("Undo"), document.undoing(), done, long=document.body.large)

    def on_redo(self, _form: Form) -> None:
        document = (screen := self._screen()) and screen.document
        if document and (label := document.redo_label):
            done = msg("Redone: {step}", step=label)
            self._step(msg("Redo"), document.redoing(), done, long=document.body.large)

    def _step(self, what: Text, work: Progress[None], done: Text, *, long: bool) -> None:
        def steps() -> Progress[None]:
            yield from work
            self.app.tell(done)

        if long:
            self.app.begin(what, steps())
        else:
            finish(steps())

    def on_copy(self, form: Form) -> None:
        self.app.copy(form.text())

    def on_copy_message(self, form: Form) -> None:
        if outgoing := self.app.outgoing:
            self.app.copy_message(form.whole("value", msg("Copy"), 0, len(outgoing.messages) - 1))

    def on_copy_whole(self, _form: Form) -> None:
        if outgoing := self.app.outgoing:
            self.app.outgoing = None
            self.app.host.copy(outgoing.whole)
            self.app.tell(outgoing.notice or msg("Copied."))

    def on_close_outgoing(self, _form: Form) -> None:
        self.app.outgoing = None

    def on_copy_by_hand(self, form: Form) -> None:
        self.app.frame.uncopied = form.text()
        self.app.host.focus("#uncopied")

    def on_dismiss(self, _form: Form) -> None:
        self.app.frame.uncopied = ""

    def on_dismiss_trouble(self, _form: Form) -> None:
        self.app.library.dismiss()

    def on_stop(self, _form: Form) -> None:
        self.app.stop_task()

    def on_print(self, _form: Form) -> None:
        self.app.host.print()

    def on_dismiss_advice(self, _form: Form) -> None:
        self.app.host.remember("advised", "yes")

    def on_retry_saving(self, _form: Form) -> None:
        self.app.library.refresh()

    def on_save_everything(self, _form: Form) -> None:
        self.app.with_pictures(
            self.app.library.pictures.ids,
            lambda: self.app.begin(msg("Writing the file"), self._save_everything()),
        )

    def _save_everything(self) -> Progress[None]:
        """Download everything. A page cannot tell whether a download arrived, so it asks once."""
        from touban.saves.files import file_name, write_parts

        library, changes = self.app.library, self.app.library.changes
        for files, part in enumerate((yield from write_parts(library)), 1):
            name = file_name(f"Touban {files}" if files > 1 else "Touban")
            self.app.host.download(name, part, "application/json")
        # Browsers that take one download may still block the next.
        if files == 1 and library.preference(_DOWNLOADS_ARRIVE):
            library.mark_exported(changes)
            self.app.tell(msg("Everything was saved to a file in your downloads."))
            return
        question = msg("Is the file in your downloads? Browsers inside chat apps often block it.")
        if files > 1:
            question = msg(
                "Are all {n} files in your downloads? "
                "If not, allow several downloads and try again.",
                n=files,
            )
        self.app.tell(question, msg("It is there"), "frame.confirm_download", str(changes))

    def on_confirm_download(self, form: Form) -> None:
        self.app.library.set_preference(_DOWNLOADS_ARRIVE, "yes")
        self.app.library.mark_exported(int(form.text()))

    def on_restore_preview(self, _form: Form) -> None:
        from touban.ui.saves.screen import restore_preview

        if document := (screen := self._screen()) and screen.document:
            restore_preview(self.app, document)

    def on_pasted(self, form: Form) -> None:
        """Take text that was pasted outside any box, or into a screen's paste box."""
        if screen := self._screen():
            screen.on_pasted(form)

    def on_receive(self, form: Form) -> None:
        """Take a file that was dropped anywhere on the page."""
        if (shown := self._screen()) and shown.take_files(form):
            return
        self.app.go("#/data")
        if screen := self._screen():
            screen.act("upload", form)

    def on_unreadable(self, form: Form) -> None:
        raise InputError(msg("The browser could not read “{name}”.", name=form.text()))
