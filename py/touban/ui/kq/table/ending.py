"""The end of a game, and its recap."""

from functools import reduce

from touban.kq.game.commands.setup import EndGame
from touban.kq.game.gm.ending import verdict
from touban.saves.files import file_name
from touban.text import Text, msg
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.table.table import SavedGame, TablePart


class Ending(TablePart):
    """`chapter` is the one that is open on screen, from 1."""

    brief: Kept[bool] = False
    chapter: Kept[int] = 0

    def __init__(self, table: SavedGame) -> None:
        super().__init__(table)
        self._written = Latest[list[tuple[str, list[str]]]]()

    @property
    def verdict(self) -> Text | None:
        return verdict(self._table.game)

    def chapters(self) -> list[tuple[str, list[str]]]:
        """Word the recap in the players' language: each title, with its paragraphs."""
        inputs = (self._table.document.revision, self.brief, self._table.translate)
        return self._written.of(inputs, self._write)

    def on_end(self, _form: Form) -> None:
        self._table.do(EndGame())
        self.app.tell(msg("The game is over."), msg("Undo"), "frame.undo")
        self.app.host.focus("#ending")

    def on_brief(self, form: Form) -> None:
        self.brief = form.flag()

    def on_read(self, form: Form) -> None:
        self.chapter = int(form.text())

    def on_copy(self, _form: Form) -> None:
        self.app.copy(self._text(), for_chat=True)

    def on_download(self, _form: Form) -> None:
        name = file_name(self._title(), "txt")
        self.app.host.download(name, f"{self._text()}\n".encode(), "text/plain")

    def _write(self) -> list[tuple[str, list[str]]]:
        from touban.kq.game.knowledge.recap import recap

        document, word = self._table.document, self._table.translate

        def joined(so_far: str, sentence: str) -> str:
            return word(msg("{sentence} {next}", sentence=so_far, next=sentence))

        return [
            (word(each.title), [reduce(joined, map(word, run)) for run in each.paragraphs])
            for each in recap(document.value, document.log(document.log_length), brief=self.brief)
        ]

    def _title(self) -> str:
        return self._table.translate(msg("{game}: the whole story", game=self._table.game.name))

    def _text(self) -> str:
        chapters = ("\n".join((f"【{title}】", *runs)) for title, runs in self.chapters())
        return "\n\n".join((self._title(), *chapters))
