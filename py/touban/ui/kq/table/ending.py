"""The end of a game, and its recap."""

from collections.abc import Iterator
from functools import reduce
from typing import TypeAlias

from touban.kq.game.commands.setup import EndGame
from touban.kq.game.gm.ending import verdict
from touban.progress import Progress
from touban.saves.files import file_name
from touban.text import Text, msg
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.table.live.releasing import Releasing
from touban.ui.kq.table.table import SavedGame, TablePart

_Chapter: TypeAlias = tuple[str, list[str]]


class Ending(TablePart):
    """`chapter` is the one that is open on screen, from 1."""

    brief: Kept[bool] = False
    chapter: Kept[int] = 0

    def __init__(self, table: SavedGame, releasing: Releasing) -> None:
        super().__init__(table)
        self._releasing = releasing
        self._written = Latest[tuple[list[_Chapter], Iterator[None]]]()

    @property
    def verdict(self) -> Text | None:
        return verdict(self._table.game)

    def prepare(self) -> tuple[list[_Chapter], Iterator[None]]:
        """Have the recap written between events. Give the chapters so far, and the work left."""

        def begin() -> tuple[list[_Chapter], Iterator[None]]:
            chapters: list[_Chapter] = []
            work = map(chapters.append, self._write())
            self.app.jobs[self] = work
            return chapters, work

        inputs = (self._table.document.revision, self.brief, self._table.translate)
        return self._written.of(inputs, begin)

    def chapters(self) -> list[_Chapter]:
        """Word the recap in the players' language: each title, with its paragraphs."""
        chapters, work = self.prepare()
        for _ in work:
            pass
        return chapters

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
        self.app.begin(msg("Writing the file"), self._download())

    def on_release(self, _form: Form) -> None:
        self.app.begin(msg("Writing the recap"), self._release())

    def _finish(self) -> Progress[None]:
        for _ in self.prepare()[1]:
            yield None

    def _release(self) -> Progress[None]:
        yield from self._finish()
        self._releasing.release_recap(self._text())

    def _download(self) -> Progress[None]:
        yield from self._finish()
        name = file_name(self._title(), "txt")
        self.app.host.download(name, f"{self._text()}\n".encode(), "text/plain")

    def _write(self) -> Iterator[_Chapter]:
        from touban.kq.game.knowledge.recap import recap

        document, word = self._table.document, self._table.translate

        def joined(so_far: str, sentence: str) -> str:
            return word(msg("{sentence} {next}", sentence=so_far, next=sentence))

        return (
            (word(each.title), [reduce(joined, map(word, run)) for run in each.paragraphs])
            for each in recap(document.value, document.events(), brief=self.brief)
        )

    def _title(self) -> str:
        return self._table.translate(msg("{game}: the whole story", game=self._table.game.name))

    def _text(self) -> str:
        chapters = ("\n".join((f"【{title}】", *runs)) for title, runs in self.chapters())
        return "\n\n".join((self._title(), *chapters))
