"""Reading the control that `components/fields.html` draws for a field."""

from collections.abc import Iterable

from touban.fields import Field, Record
from touban.ui.forms.form import Form


def named_field(fields: Iterable[Field], form: Form) -> Field:
    """The one of some fields whose control sent a form."""
    return next(each for each in fields if each.path == form.text("field"))


def applied(field: Field, record: Record, form: Form) -> Record:
    """A copy of a record with the value that a field's control sent."""
    options = {str(option): option for option in field.options or ()}
    value: object
    match field.control(type(record)):
        case "flag":
            value = form.flag()
        case "choice":
            value = options[form.choice("value", field.label, options)]
        case "choices":
            ticked, current = form.choice("option", field.label, options), field.get(record)
            value = tuple(
                option
                for name, option in options.items()
                if (form.flag() if name == ticked else option in current)
            )
        case _:
            value = field.read(type(record), form.text())
    return field.put(record, value)
