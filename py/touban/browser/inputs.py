"""Turns clicks, typing, keys, pastes and files into actions."""

from collections.abc import Iterable
from typing import Any, Literal

from js import FileReader, FormData, document
from pyodide.ffi import create_once_callable

from touban.browser.events import OnEvent, data_of, listen
from touban.browser.view import View
from touban.saves.limits import MAX_FILE_BYTES
from touban.ui.forms.form import LONGEST_SHOWN, Form, Upload

_CLICKABLE = "[data-do]:not(input, select, textarea, form)"
_TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=file])"
_NUMBER_BOX = "[inputmode=numeric], [inputmode=decimal]"
_LONGEST_NUMBER = 12
_LONGEST_TITLE = 100
_HAS_OWN_ENTER = "a, button, summary, input, select, [role=button]"


class Inputs:
    def __init__(self, view: View, act: OnEvent) -> None:
        self._view = view
        self._act = act
        self._pressed: Any = None
        self._pressed_action = ""
        self._left_field: Literal["taken", "refused", ""] = ""
        # Enter belongs to the control in focus only if the keyboard chose that control.
        self._stray_focus: Any = None
        listen(document, "mousedown", self._mouse_down)
        listen(document, "pointerup", self.note_stray_focus)
        listen(document, "click", self._click)
        listen(document, "input", self._input)
        listen(document, "change", self._change)
        listen(document, "submit", self._submit)
        listen(document, "keydown", self._key)
        listen(document, "paste", self._paste)
        listen(document, "dragover", self._drag_over)
        listen(document, "drop", self._drop)

    def _mouse_down(self, event: Any) -> None:
        self._pressed, self._left_field = event.target.closest(_CLICKABLE), ""
        self._pressed_action = self._pressed and self._pressed.getAttribute("data-do")

    def note_stray_focus(self, _event: Any = None) -> None:
        self._stray_focus = document.activeElement

    def _click(self, event: Any) -> None:
        element = event.target.closest(_CLICKABLE)
        pressed, self._pressed = self._pressed, None
        # Pressing a button first sends the field that was being typed in. A refusal of that
        # stops the click; otherwise its redraw may have moved the button from under the pointer.
        if pressed and event.detail and self._left_field:
            same = pressed.isConnected and pressed.getAttribute("data-do") == self._pressed_action
            event.preventDefault()
            element = pressed if same and self._left_field == "taken" else None
            if element and element.matches(":disabled"):
                return
        if element:
            event.preventDefault()
            self._press(element)

    def _press(self, element: Any) -> None:
        form = element.closest("form")
        self._act(
            element.getAttribute("data-do"),
            Form(data_of(element) + _fields(form)),
            form if element.matches("[type=submit]") else None,
        )

    def _input(self, event: Any) -> None:
        control = event.target
        if control.type != "file":
            self._view.note_draft(control)
            if control.hasAttribute("data-live") and not self._view.composing:
                self._send(control, settle=False)
            elif control.hasAttribute("data-on-paste") and _is_paste(event):
                self._send(control, settle=True)

    def _change(self, event: Any) -> None:
        control = event.target
        if control.type == "file":
            self._read(control.files, control.getAttribute("data-do"), data_of(control))
            control.value = ""
        else:
            self._send(control, settle=True)

    def _send(self, control: Any, *, settle: bool) -> None:
        form = control.closest("form")
        action = control.getAttribute("data-do") or (form and form.getAttribute("data-change"))
        if action:
            value = "" if control.type == "checkbox" and not control.checked else control.value
            values = [("value", value), *data_of(control), *_fields(form)]
            taken = self._act(action, Form(values), control if settle else None)
            self._left_field = "taken" if taken else "refused"

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        form = event.target
        if action := form.getAttribute("data-do"):
            self._act(action, Form(_fields(form)), form)

    def _key(self, event: Any) -> None:
        # Autofill sends a keydown with no key.
        key, target = getattr(event, "key", "").lower(), event.target
        if key in ("z", "y") and (event.ctrlKey or event.metaKey):
            if not (target.matches(_TEXT_BOX) and self._view.is_draft(target)):
                event.preventDefault()
                self._act("frame.redo" if key == "y" or event.shiftKey else "frame.undo", Form())
        elif button := self._shortcut(event, key):
            event.preventDefault()
            if not event.repeat:
                self._press(button)
        elif key == "tab" or key.startswith("arrow"):
            self._stray_focus = None
        elif key in ("enter", " ") and target.matches("[role=button][data-do]"):
            event.preventDefault()
            self._press(target)

    def _shortcut(self, event: Any, key: str) -> Any:
        """Find the button whose `data-shortcut` is this key, unless the key has another use."""
        target = event.target
        if not (key.isascii() and key.isalnum()) or event.ctrlKey or event.metaKey or event.altKey:
            return None
        if target.matches(_TEXT_BOX):
            # The page puts the focus in the box for the next total, which takes no letters.
            idle = "[data-waiting], [data-on-paste]" if key == "enter" else "[data-waiting]"
            taken = target.value or self._view.is_draft(target) or not target.matches(idle)
        elif key != "enter":
            taken = target.matches("select")
        else:
            taken = target.matches(_HAS_OWN_ENTER) and target != self._stray_focus
        return None if taken else document.querySelector(f'[data-shortcut="{key}" i]:enabled')

    def _paste(self, event: Any) -> None:
        text = event.clipboardData.getData("text/plain")
        box = document.activeElement
        # A screen can claim any text that holds a word, whichever box it was pasted into.
        claim = document.querySelector("[data-claims]")
        claimed = claim and claim.dataset.claims in text
        if claimed or not _belongs_in(box, text.strip()):
            event.preventDefault()
            self.note_stray_focus()
            self._act("frame.pasted", Form([("value", text)]))
        elif len(text) > LONGEST_SHOWN and (sender := box.closest("[data-do]")):
            # It is sent as if it had been put in the box, and its form submitted.
            event.preventDefault()
            values = [("value", text), (box.name, text), *data_of(box), *_fields(box.form)]
            self._act(sender.getAttribute("data-do"), Form(values))

    def _drag_over(self, event: Any) -> None:
        if "Files" in event.dataTransfer.types:
            event.preventDefault()

    def _drop(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            self._read(event.dataTransfer.files, "frame.receive")

    def _read(self, files: Any, action: str, values: Iterable[tuple[str, str]] = ()) -> None:
        # Not promises, which would load asyncio.
        readers, drawn_by = [(file.name, FileReader.new()) for file in files], self._view.drawn_by
        unread = len(readers)

        def deliver(_event: Any) -> None:
            nonlocal unread
            unread -= 1
            if unread or drawn_by != self._view.drawn_by:
                return
            read = [
                Upload(name, each.result.to_bytes()) for name, each in readers if not each.error
            ]
            if read:
                self._act(action, Form(values, read))
            if failed := [name for name, each in readers if each.error]:
                self._act("frame.unreadable", Form([("value", ", ".join(failed))]))

        for file, (_, reader) in zip(files, readers, strict=True):
            reader.onloadend = create_once_callable(deliver)
            # One byte past the limit is enough for the reader to refuse it.
            reader.readAsArrayBuffer(file.slice(0, MAX_FILE_BYTES + 1))


def _belongs_in(box: Any, text: str) -> bool:
    """Tell whether pasted text is meant for the element in focus, and not for the screen."""
    if box.matches(_NUMBER_BOX):
        return len(text) <= _LONGEST_NUMBER
    if box.hasAttribute("data-title"):
        return len(text) <= _LONGEST_TITLE and "\n" not in text
    return not text or bool(box.matches(_TEXT_BOX))


def _fields(form: Any) -> list[tuple[str, str]]:
    if not form:
        return []
    entries = FormData.new(form).entries()
    return data_of(form) + [(name, value) for name, value in entries if isinstance(value, str)]


def _is_paste(event: Any) -> bool:
    return getattr(event, "inputType", "") in ("insertFromPaste", "insertFromDrop")
