"""Reading the control that `components/fields.html` draws for a field."""

from collections.abc import Iterable, Mapping
from typing import Any

from touban.fields import Field, Record
from touban.ui.forms.form import Form


def named_field(fields: Iterable[Field], form: Form) -> Field:
    """The one of some fields whose control sent a form."""
    return next(each for each in fields if each.path == form.text("field"))


def read_control(
    field: Field, owner: type, form: Form, name: str = "value", now: Any = None
) -> Any:
    """Read what a field's control sent under a name. `now` is the value that it showed."""
    options = {str(option): option for option in field.options or ()}
    match field.control(owner):
        case "flag":
            return form.flag(name)
        case "choice":
            return options[form.choice(name, field.label, options)]
        case "choices":
            ticked = form.choice("option", field.label, options)
            return tuple(
                option
                for key, option in options.items()
                if (form.flag(name) if key == ticked else option in now)
            )
    return field.read_over(owner, form.text(name), now)


def applied(field: Field, record: Record, form: Form) -> Record:
    """A copy of a record with the value that a field's control sent."""
    return field.put(record, read_control(field, type(record), form, now=field.get(record)))


def filled(boxes: Mapping[str, Field], record: Record, form: Form) -> Record:
    """A copy of a record with what a form's boxes sent under their names, unless that is blank."""
    for name, field in boxes.items():
        if form.text(name).strip():
            record = field.put(record, read_control(field, type(record), form, name))
    return record
