"""Keeps everything saved to a file that the user chose, where the browser can write to one."""

from collections.abc import Callable, Coroutine
from typing import Any

from js import Promise, window
from pyodide.ffi import JsException, create_proxy, to_js

from touban.errors import ToubanError
from touban.progress import Progress
from touban.saves.library import Library
from touban.saves.storage.records import new_id
from touban.text import msg
from touban.ui.core.task import Task

# Preferences, so that all tabs share them.
_NAME = "kept-file"
_TURN = "kept-file-turn"  # New whenever a tab chooses or resumes the file.
_WRITTEN = "kept-file-changes"  # The library's count of changes when the file was last written.
# Changes come in bursts, and writing everything takes longer than a click may.
_QUIET_MILLISECONDS = 3000


class KeptFile:
    def __init__(self, library: Library, redraw: Callable[[], object]) -> None:
        self.supported = hasattr(window, "showSaveFilePicker")
        self._library = library
        self._redraw = redraw
        self._handle: Any = None
        self._allowed = False
        self._turn: str | None = None
        self._planned_for = -1
        self._timer = 0
        self._task: object = None
        self._write_later = create_proxy(lambda: self._start(self._write()))

    @property
    def name(self) -> str:
        return self._library.preference(_NAME) or ""

    @property
    def writing(self) -> bool:
        return self._allowed and bool(self.name)

    def choose(self) -> None:
        self._start(self._choose())

    def resume(self) -> None:
        self._start(self._resume())

    def stop(self) -> None:
        self._library.set_preference(_NAME, "")

    def follow(self) -> None:
        """Take up any tab's choice of a file, and plan to write any tab's changes to it."""
        turn = self._library.preference(_TURN) or ""
        if self.name and turn != self._turn:
            self._turn, self._allowed = turn, False
            self._start(self._reopen("queryPermission"))
        elif self._behind and self._planned_for != self._library.changes:
            self._planned_for = self._library.changes
            window.clearTimeout(self._timer)
            self._timer = window.setTimeout(self._write_later, _QUIET_MILLISECONDS)

    @property
    def _behind(self) -> bool:
        return self.writing and self._library.preference(_WRITTEN) != str(self._library.changes)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        import asyncio

        self._task = asyncio.ensure_future(self._reporting(work))

    async def _reporting(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except (JsException, ToubanError) as error:
            self._allowed = False
            self._library.store.notice = msg(
                "The chosen file could not be written ({detail}). Choose it again under Saves.",
                detail=error.reason if isinstance(error, ToubanError) else error.name,
            )
        self._redraw()

    async def _choose(self) -> None:
        try:
            # Not the name of a download, so that accepting it overwrites no older export.
            handle = await window.showSaveFilePicker(suggestedName="Touban autosave.json")
        except JsException as error:
            if error.name == "AbortError":
                return
            raise
        if not self._library.store.storage.warning:
            await _result((await _handles()).put(handle, _NAME))
        self._handle, self._allowed = handle, True
        await self._take_turn()

    async def _resume(self) -> None:
        await self._reopen("requestPermission")
        if self.writing:
            await self._take_turn()

    async def _take_turn(self) -> None:
        """Have the other tabs open the file too, and bring it up to date."""
        self._turn = new_id()
        with self._library.transaction():
            for name, value in {_NAME: self._handle.name, _TURN: self._turn, _WRITTEN: ""}.items():
                self._library.set_preference(name, value)
        await self._write()

    async def _reopen(self, ask: str) -> None:
        """Browsers remember the file between visits, but often not the leave to write to it."""
        self._handle = await _result((await _handles()).get(_NAME))
        if self._handle:
            self._allowed = await getattr(self._handle, ask)(mode="readwrite") == "granted"
        else:
            self.stop()

    async def _write(self) -> None:
        from asyncio import sleep

        from touban.saves.files import write_everything

        self._planned_for = -1
        if not self._behind:
            return
        pictures = self._library.pictures
        await Promise.new(lambda resolve, _reject: pictures.load(pictures.ids, resolve))
        written, changes = list[bytes](), self._library.changes

        def write() -> Progress[None]:
            written.append((yield from write_everything(self._library)))

        for _ in Task(msg("Writing the file"), write(), self._library):
            await sleep(0)
        # The browser swaps the new content in on close, so a crash leaves the old file whole.
        stream = await self._handle.createWritable()
        await stream.write(to_js(written[0]))
        await stream.close()
        with self._library.transaction():
            self._library.set_preference(_WRITTEN, str(changes))
            self._library.mark_exported(changes)


async def _handles() -> Any:
    """A file handle is no text, so it has a database of its own."""
    opening = window.indexedDB.open("touban")
    opening.onupgradeneeded = lambda _event: opening.result.createObjectStore("files")
    database = await _result(opening)
    return database.transaction("files", "readwrite").objectStore("files")


async def _result(request: Any) -> Any:
    def wait(resolve: Any, reject: Any) -> None:
        request.onsuccess = resolve
        request.onerror = lambda _event: reject(request.error)

    await Promise.new(wait)
    return request.result
