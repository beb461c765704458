"""A rendered page as a tree of regions, so that a redraw touches only what changed."""

import re
from collections.abc import Callable, Iterator

from markupsafe import Markup
from msgspec import Struct

from touban.templating import escaped

# Escaped user text can never hold a comment.
_MARK = re.compile(r"<!--region (.+?)-->")


class Region(Struct):
    """One element's HTML, with a mark in place of each region inside it."""

    key: object = None
    html: str = ""
    inner: "dict[str, Region]" = {}

    def expanded(self) -> str:
        if not self.inner:
            return self.html
        return _MARK.sub(lambda mark: self.inner[mark[1]].expanded(), self.html)

    def changes(self, shown: "Region | None", element_id: str) -> Iterator[tuple[str, str]]:
        """The smallest elements, by id, that turn `shown` into this."""
        if shown is None or shown.html != self.html:
            yield element_id, self.expanded()
        elif shown is not self:
            for inner_id, region in self.inner.items():
                yield from region.changes(shown.inner.get(inner_id), inner_id)


class Painter:
    """Collects one render's regions, reusing those of the last whose key is unchanged."""

    def __init__(self, last: Region) -> None:
        self.page = Region()
        self._open = [(self.page, last)]

    def region(
        self,
        element_id: str,
        tag: str = "div",
        key: object = None,
        *,
        caller: Callable[[], str],
        **attributes: object,
    ) -> Markup:
        parent, last_parent = self._open[-1]
        region = last_parent.inner.get(element_id, Region())
        key = None if key is None else (key, attributes)
        if key is None or key != region.key:
            last, region = region, Region(key)
            self._open.append((region, last))
            start = _attributes({"id": element_id, **attributes})
            region.html = f"<{tag}{start}>{caller()!s}</{tag}>"
            self._open.pop()
        parent.inner[element_id] = region
        return Markup(f"<!--region {element_id}-->")


def attributes_of(attributes: dict[str, object]) -> Markup:
    """`data_id=3` reads ` data-id="3"`; True is a bare attribute; None and False are left out."""
    return Markup(_attributes(attributes))


def _attributes(attributes: dict[str, object]) -> str:
    written = [
        f' {name.replace("_", "-")}="{"" if value is True else escaped(value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    ]
    return "".join(written)
