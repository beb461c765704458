"""A player's seat in a live room: the GM's report, what is asked of them, and their orders."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec import json
from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.game.knowledge.reports import Report
from touban.kq.settings import Settings
from touban.kq.sheet import KEPT_REPORTS, MAX_NOTES, Sheet
from touban.kq.solo.commands import KeepReports, SetOrders, SheetCommand, TakeUpdate
from touban.link.kq.orders import posted
from touban.link.kq.recap import gathered
from touban.link.kq.seats import Answer, ReadOn, RecapPiece, SeatView, SendBuild, SendOrders
from touban.saves.kinds.kq_character import KIND
from touban.saves.library import kept_with
from touban.text import Text, msg, msg_in
from touban.ui.core.app import App
from touban.ui.core.screen import Part
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form
from touban.ui.kq.builder import BuilderScreen
from touban.ui.kq.saved import ENGINE
from touban.ui.kq.sheet.screen import TABS, SheetScreen
from touban.ui.live.visiting import Visiting

_TABS = {name: TABS[name] for name in ("play", "orders", "pack", "map")} | {
    "play": msg_in("kq seat", "Today"),
    "pack": msg_in("kq seat", "Character"),
}
_UPDATE = msg("Update from the GM")
_CHAPTER = re.compile(r"\n\n【(.+)】\n")


class SeatScreen(SheetScreen):
    """What is released updates a saved sheet with the seat's id, as a pasted code would."""

    template = "kq/seat.html"
    tabs = _TABS

    def __init__(self, app: App, id: str) -> None:
        self.visiting = Visiting(app, id, self._take_view)
        self._recap_key = kept_with(KIND.id, id, "recap")
        app.library.open(KIND, id, lambda: Sheet(Character("")))
        super().__init__(app, id)
        self.builder = SeatBuilder(app, self.visiting)
        news = self.seen.news
        if news and news.sheet.round >= self.document.value.round:
            self._take_news()

    @property
    def seen(self) -> SeatView:
        return _seen(self.visiting)

    @property
    def orders_in(self) -> bool:
        """Whether the GM's page has the orders just as they stand here."""
        return self.seen.orders_in == posted(self.document.value).mark

    def own_records(self) -> tuple[str, ...]:
        return (*super().own_records(), self.visiting.record)

    def title(self) -> Text | str:
        return self.seen.name or msg("Your seat")

    def view(self) -> dict[str, object]:
        seen = self.seen
        if seen.build_for:
            return self.builder.view() | {"seen": seen}
        return (super().view() if seen.news else {}) | {"seen": seen}

    def act(self, action: str, form: Form) -> None:
        building = self.seen.build_for and hasattr(self.builder, f"on_{action}")
        Part.act(self.builder if building else self, action, form)

    def reports(self) -> list[str]:
        """Write the released reports, newest first."""
        news = self.seen.news
        return [self._written(each) for each in news.reports] if news else []

    def recap(self) -> RecapPiece | None:
        """Give as much of a released recap as has come."""
        piece, had = self.seen.recap, self.app.library.preference(self._recap_key)
        return piece and gathered(json.decode(had or "null", type=RecapPiece | None), piece)

    def chapters(self, recap: RecapPiece) -> list[tuple[str, list[str]]]:
        """Cut a recap's text into each chapter's title and paragraphs."""
        _, *parts = _CHAPTER.split(recap.text)
        return list(zip(parts[::2], map(str.splitlines, parts[1::2]), strict=True))

    def check_undo(self, step: Text) -> None:
        # The seat would show an earlier day, and write orders for it.
        if step == _UPDATE:
            raise RuleError(msg("What the GM has sent cannot be undone."))

    def on_pasted(self, form: Form) -> None:
        if self.seen.news:
            super().on_pasted(form)

    def on_send(self, _form: Form) -> None:
        self.visiting.ask(SendOrders(posted(self.document.value)))
        self.tab = "play"
        self.app.host.focus("#kq-plan")

    def on_answer(self, form: Form) -> None:
        asking = self.seen.asking
        if asking is None or str(asking.mark) != form.text("mark"):
            raise RuleError(msg("That answer came too late: things have moved on."))
        option = form.whole("value", asking.question.text, 0, len(asking.question.options) - 1)
        self.visiting.ask(Answer(asking.mark, option))

    def _written(self, report: Report | str) -> str:
        if isinstance(report, str):
            return report
        heading = msg("[Round {round}, for {name}]", round=report.round, name=self.seen.name)
        return "\n".join(map(self.app.translate, (heading, *report.lines())))

    def _take_view(self) -> None:
        self._take_news()
        if recap := self.recap():
            self.app.library.set_preference(self._recap_key, json.encode(recap).decode())
            if not recap.last:
                with suppress(RuleError):  # Too much waits already. The next view asks again.
                    self.visiting.ask(ReadOn(len(recap.text)))

    def _take_news(self) -> None:
        sheet, news = self.document.value, self.seen.news
        if news is None:
            return
        reports = tuple(each[:MAX_NOTES] for each in self.reports()[:KEPT_REPORTS])
        commands: list[SheetCommand] = [
            TakeUpdate(replace(news.sheet, serial=sheet.serial)),
            KeepReports(reports),
        ]
        if news.sheet.round > sheet.round and self.orders_in:
            commands.append(SetOrders(replace(sheet.orders, steps=(), public="", private="")))
        Dispatcher(self.document, ENGINE).do(_UPDATE, *commands)


class SeatBuilder(BuilderScreen):
    """The builder, under the table's rules. It hands the build in rather than making a sheet."""

    def __init__(self, app: App, visiting: Visiting) -> None:
        super().__init__(app)
        self._visiting = visiting

    @property
    def settings(self) -> Settings:
        return _seen(self._visiting).build_for or Settings()

    def view(self) -> dict[str, object]:
        return super().view() | {"given_name": _seen(self._visiting).name}

    def on_create(self, _form: Form) -> None:
        self._visiting.ask(SendBuild(self._name(), self.build))
        self.app.host.focus("#kq-link")

    def _name(self) -> str:
        return _seen(self._visiting).name or super()._name()


def _seen(visiting: Visiting) -> SeatView:
    return _decoded(bytes(visiting.visit.latest.view))


@lru_cache(maxsize=1)
def _decoded(view: bytes) -> SeatView:
    seen: SeatView | None = KIND.read_holder(view, SeatView | None, "news", "sheet")
    return seen or SeatView()
