"""Turns the running page into HTML, and into the least that must change on screen."""

from functools import cache, partial
from types import SimpleNamespace

from jinja2 import Template

from touban.templating import environment
from touban.text import LANGUAGES, Language
from touban.ui.core.app import Notice, explain
from touban.ui.core.regions import Painter, Patch, Region, attributes_of
from touban.ui.core.routes import TABS
from touban.ui.core.shell import Shell

ROOT_ID = "page"

# Imported components see only globals, so the page being drawn is named in one.
_drawing = SimpleNamespace()
_painter = Painter()


class Renderer:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.title = ""
        self._shown: Region | None = None
        self._look: object = None
        self._good_value: tuple[object, object] = (None, None)

    def changes(self) -> list[Patch]:
        """Render, and give the new HTML of each element that differs."""
        page = self._render()
        self.app.keep_work()
        shown, self._shown = self._shown, page
        return list(page.inner[ROOT_ID].changes(shown and shown.inner[ROOT_ID], ROOT_ID))

    def shown_html(self) -> str:
        """The whole page, as last rendered."""
        return self._shown.expanded() if self._shown else ""

    def _render(self) -> Region:
        app = self.app
        screen = None if app.obstacle else app.screen
        document = screen.document if screen else None
        try:
            page = self._paint()
        except Exception as error:
            reason = explain(error)
            good_document, good_value = self._good_value
            self._good_value = (None, None)
            if document and document is good_document and document.value is not good_value:
                # A change that cannot be shown would lock the user out of the document.
                document.undo()
                app.notice = Notice(reason, "alert")
            elif screen:
                app.obstacle = reason
            else:
                raise
            return self._render()
        self._good_value = (document, document and document.value)
        return page

    def _paint(self) -> Region:
        app = self.app
        screen = None if app.obstacle else app.screen
        look = (app.language, screen, app.frame.look())
        last = self._shown if self._shown and look == self._look else Region()
        self._look, _drawing.app = look, app
        view = screen.view() if screen else {}
        self.title = app.translate(screen.title()) if screen else ""
        frame = _frame(app.language)
        render = partial(frame.render, view, app=app, screen=screen)
        # Start-up is one wait already, and must end with the whole screen.
        page = _painter.paint(last, render, in_steps=self._shown is not None)
        if _painter.unfinished:
            app.jobs[Painter] = iter(())
        return page


@cache
def _frame(language: Language) -> Template:
    templates = environment(language)
    templates.globals.update(drawing=_drawing, region=_painter.region, attrs=attributes_of)
    templates.globals.update(frame_tabs=TABS, frame_languages=LANGUAGES)
    return templates.get_template("frame.html")
