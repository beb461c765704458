"""Turns the running page into HTML, and into the least that must change on screen."""

from functools import cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from touban.templating import environment
from touban.text import Language
from touban.ui.core.app import Notice, explain
from touban.ui.core.languages import NAMES
from touban.ui.core.regions import Painter, Region, attributes_of
from touban.ui.core.routes import TABS
from touban.ui.core.shell import Shell

ROOT_ID = "page"

# Imported components see only globals, so the page being drawn is named in one.
_drawing: dict[str, Any] = {}


class Renderer:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.title = ""
        self._shown: Region | None = None
        self._look: object = None
        self._good_value: tuple[object, object] = (None, None)

    def changes(self) -> list[tuple[str, str]]:
        """Render, and return (element id, new HTML) for each element that differs."""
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
        painter = Painter(self._shown if self._shown and look == self._look else Region())
        self._look = look
        templates = _templates(app.language)
        _drawing.update(app=app, painter=painter)
        view = screen.view() if screen else {}
        self.title = app.translate(screen.title()) if screen else ""
        painter.page.html = templates.get_template("frame.html").render(
            view, app=app, screen=screen, frame_tabs=TABS, frame_languages=NAMES
        )
        return painter.page


def _region(*arguments: Any, **options: Any) -> Markup:
    painter: Painter = _drawing["painter"]
    return painter.region(*arguments, **options)


@cache
def _templates(language: Language) -> Environment:
    templates = environment(language)
    templates.globals.update(drawing=_drawing, region=_region, attrs=attributes_of)
    return templates
