"""Half-filled forms, kept until they are sent: through other panels, Back and a reload."""

from typing import Any

from js import document
from msgspec import json

from touban.browser.events import data_of
from touban.ui.core.host import Host

# The app hears of every other control as it changes, and keeps what matters of it.
_FORMS = "form[data-do]:not([data-change])"
_CONTROLS = f"{_FORMS} [name]:not([data-do])"
TICKED = "[type=checkbox], [type=radio]"


class UnsentForms:
    """Those of one screen. A form is known by its `data-*` values, which say what it is about."""

    def __init__(self, host: Host, path: tuple[str, ...]) -> None:
        self._host = host
        self._key = "/".join((*path, "?forms"))
        self._forms: dict[str, dict[str, str | bool]] = json.decode(host.recall(self._key) or "{}")
        self._changed = False

    def note(self, control: Any) -> None:
        if control.matches(_CONTROLS):
            entries = self._forms.setdefault(_identity(control.form), {})
            related = control.form.elements if control.type == "radio" else [control]
            entries.update((_name(each), _entry(each)) for each in related)
            self._changed = True

    def forget(self, form: Any) -> None:
        self._changed |= self._forms.pop(_identity(form), None) is not None

    def fill(self) -> None:
        """Put what was entered back into the forms on screen."""
        for form in document.querySelectorAll(_FORMS) if self._forms else ():
            entries = self._forms.get(_identity(form), {})
            for control in form.elements if entries else ():
                entry = entries.get(_name(control))
                if entry is not None and entry != _entry(control):
                    _enter(control, entry)

    def remember(self) -> None:
        if self._changed:
            self._changed = False
            self._host.remember(self._key, json.encode(self._forms).decode())


def _identity(form: Any) -> str:
    return str(data_of(form))


def _name(control: Any) -> str:
    return f"{control.name}={control.value}" if control.matches(TICKED) else str(control.name)


def _entry(control: Any) -> str | bool:
    if control.matches(TICKED):
        return bool(control.checked)
    # Half an emoji cannot be encoded.
    return str(control.value).encode(errors="replace").decode()


def _enter(control: Any, entry: str | bool) -> None:
    if isinstance(entry, bool):
        control.checked = entry
    elif control.tagName != "SELECT" or any(each.value == entry for each in control.options):
        control.value = entry
