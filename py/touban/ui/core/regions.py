"""A rendered page as a tree of regions, so that a redraw touches only what changed."""

import re
from collections.abc import Callable, Iterator

from markupsafe import Markup
from msgspec import Struct

from touban.templating import html_writer, markup

# Escaped user text can never hold a comment.
_MARK = re.compile(r"<!--region (.+?)-->")
_MOST_HIDDEN = 50  # In one region. A log would otherwise hold every line that it ever showed.
_ROWS_A_STEP = 100
_html = html_writer("en")


class Patch(Struct, frozen=True):
    element_id: str
    html: str
    # Its `data-panel` is another, so making it anew is quicker than comparing the two.
    unrelated: bool = False


class Region(Struct):
    """One element's HTML, with a mark in place of each region inside it."""

    key: object = None
    panel: object = None
    html: str = ""
    inner: "dict[str, Region]" = {}
    # Those that are or were inside, so that going back to a tab draws only what changed
    known: "dict[str, Region]" = {}
    drawn: int = 0  # How many of those inside had a new key

    def expanded(self) -> str:
        if not self.inner:
            return self.html
        return _MARK.sub(lambda mark: self.inner[mark[1]].expanded(), self.html)

    def changes(self, shown: "Region | None", element_id: str) -> Iterator[Patch]:
        """The smallest elements, by id, that turn `shown` into this."""
        if shown is None or shown.html != self.html:
            yield Patch(element_id, self.expanded(), bool(shown and shown.panel != self.panel))
            return
        for inner_id, region in self.inner.items():
            if (last := shown.inner.get(inner_id)) is not region:
                yield from region.changes(last, inner_id)


class Painter:
    """Collects a render's regions, reusing those whose key is as it was when last drawn.

    With `in_steps` it draws only so many rows of a list anew. The others stay as they were, or
    empty, and `unfinished` says that another render is due.
    """

    def paint(self, last: Region, render: Callable[[], str], *, in_steps: bool = False) -> Region:
        self.unfinished, self._in_steps = False, in_steps
        page = self._open = Region(known=last.known)
        page.html = render()
        return page

    def region(
        self,
        element_id: str,
        tag: str = "div",
        key: object = None,
        *,
        caller: Callable[[], str],
        **attributes: object,
    ) -> Markup:
        parent = self._open
        region = parent.known.get(element_id) or Region()
        key = None if key is None else (key, attributes)
        if key is None or key != region.key:
            start = f'<{tag} id="{_html(element_id)}"{attributes_of(attributes)}>'
            parent.drawn += key is not None
            if key is not None and self._in_steps and parent.drawn > _ROWS_A_STEP:
                self.unfinished, region.html = True, region.html or f"{start}</{tag}>"
            else:
                region = self._open = Region(key, attributes.get("data_panel"), known=region.known)
                region.html = f"{start}{caller()!s}</{tag}>"
                self._open = parent
                if self.unfinished:
                    region.key = None
                if len(region.known) > len(region.inner) + _MOST_HIDDEN:
                    region.known = dict(region.inner)
        parent.inner[element_id] = parent.known[element_id] = region
        return markup(f"<!--region {element_id}-->")


def attributes_of(attributes: dict[str, object]) -> Markup:
    """`data_id=3` reads ` data-id="3"`; True is a bare attribute; None and False are left out."""
    written = ""
    for name, value in attributes.items():
        if value is not None and value is not False:
            written += f' {name.replace("_", "-")}="{"" if value is True else _html(value)}"'
    return markup(written)
