"""The base of an editor, which changes a copy of a record and sends the result as a command."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from touban.errors import InputError, RuleError
from touban.fields import Field, put, shape_at, value_at
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.fields import applied, named_field
from touban.ui.forms.form import Form

Record = TypeVar("Record")


class RecordEditor(Part, Generic[Record]):
    """Each control names what it edits by a dotted path, `at`, from the record.

    In a path, `#7` is the row whose key is 7. No row goes by its place, which can change.
    `read` gives the record. `send` is given the edited copy with a title for the step, and
    dispatches the command that stands for it. `name` is the editor's path from its screen.
    """

    forms: ClassVar[Mapping[str, tuple[Field, ...]]]
    opened: Kept[str] = ""

    def __init__(
        self,
        app: App,
        read: Callable[[], Record],
        send: Callable[[Record, Text], object],
        name: str = "editor",
    ) -> None:
        super().__init__(app)
        self.read, self.name = read, name
        self._send = send

    def tidied(self, edited: Any) -> Any:
        """Mend what a change to one field has left inconsistent in the row that holds it."""
        return edited

    def at(self, path: str) -> Any:
        return value_at(self.read(), self._by_place(path))

    def keys(self, rows: tuple[Any, ...]) -> Iterable[object]:
        """Give what each of a list's rows is known by: its id, if it has one."""
        raise NotImplementedError

    def steps(self, rows: tuple[Any, ...]) -> list[str]:
        """Give the step that names each row in a path. Rows that share a key are counted."""
        seen: Counter[object] = Counter()
        steps = []
        for key in self.keys(rows):
            steps.append(f"#{key}-{seen[key]}" if seen[key] else f"#{key}")
            seen[key] += 1
        return steps

    def rows(self, path: str) -> list[tuple[str, Any]]:
        """List the rows at a path, each with its step."""
        rows = self.at(path)
        return list(zip(self.steps(rows), rows, strict=True))

    def fields_at(self, form: str, _path: str) -> tuple[Field, ...]:
        """The fields of a form, for the row at a path."""
        return self.forms[form]

    def is_open(self, path: str) -> bool:
        """One row is open at a time, with the rows that hold it."""
        return f"{self.opened}.".startswith(f"{path}.")

    def changed(self, path: str, value: object) -> Record:
        """Copy the record with another value at a path. A list must fit its type."""
        if isinstance(value, tuple):
            holder, _, name = path.rpartition(".")
            owner: type = type(self.at(holder))
            most = shape_at(owner, name).longest
            if most is not None and len(value) > most:
                raise InputError(msg("A list holds at most {n} rows.", n=most))
        record: Record = put(self.read(), self._by_place(path), value)
        return record

    def put(self, path: str, value: object, title: Text) -> None:
        self._send(self.changed(path, value), title)

    def on_open(self, form: Form) -> None:
        at = form.text("at")
        self.opened = at.rpartition(".")[0] if self.is_open(at) else at

    def on_set(self, form: Form) -> None:
        at = form.text("at")
        field = named_field(self.fields_at(form.text("form"), at), form)
        edited = self.tidied(applied(field, self.at(at), form))
        self.put(at, edited, msg("Edit: {field}", field=field.label))

    def on_remove(self, form: Form) -> None:
        """Remove the row whose step is `index` from the list `at`."""
        at = form.text("at")
        place = int(self._by_place(f"{at}.{form.text('index')}").rpartition(".")[2])
        rows = self.at(at)
        self.put(at, rows[:place] + rows[place + 1 :], msg("Remove a row"))
        self.opened = at

    def _by_place(self, path: str) -> str:
        steps: list[str] = []
        for step in filter(None, path.split(".")):
            if isinstance(rows := value_at(self.read(), ".".join(steps)), tuple):
                ids = self.steps(rows)
                if step not in ids:
                    raise RuleError(msg("That row is no longer there."))
                steps.append(str(ids.index(step)))
            else:
                steps.append(step)
        return ".".join(steps)
