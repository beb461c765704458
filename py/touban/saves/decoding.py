"""JSON, written and strictly read, with refusals that name the field and can be translated."""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec import DecodeError, Raw, ValidationError, json

from touban.errors import FieldError, InputError
from touban.text import Text, msg
from touban.typed import excerpt


@cache
def _decoder(shape: Any) -> json.Decoder[Any]:
    return json.Decoder(shape)


def decode(data: bytes | Raw, shape: Any, root: str = "") -> Any:
    """`root` is the path of `data` within its file."""
    try:
        return _decoder(shape).decode(data)
    except ValidationError as error:
        raise _refusal(error, root) from error
    except (DecodeError, UnicodeError) as error:
        raise InputError(
            msg("This is not valid JSON: it was cut off or changed ({detail}).", detail=str(error))
        ) from error


def convert(plain: object, shape: Any, root: str = "") -> Any:
    """Do what `decode` does to plain data, in which structs may stand for themselves."""
    try:
        return msgspec.convert(plain, shape)
    except ValidationError as error:
        raise _refusal(error, root) from error


def encode(value: object) -> bytes:
    try:
        return json.encode(value)
    except UnicodeEncodeError as error:
        raise InputError(
            msg("This text holds half of an emoji or rare character. Type it again.")
        ) from error


def _refusal(error: ValidationError, root: str) -> FieldError:
    complaint, _, path = str(error).partition(" - at `")
    field = (root + path.rpartition("$")[2].rstrip("`")).lstrip(".")
    return FieldError(field or "JSON", _problem(complaint))


def _problem(complaint: str) -> Text:
    if found := re.fullmatch(r"Object missing required field `(.*)`", complaint):
        return msg("“{name}” is missing", name=found[1])
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", complaint, re.DOTALL):
        return msg("“{name}” is not a known field", name=excerpt(found[1]))
    if found := re.fullmatch(r"Invalid (?:enum )?value '?(.*?)'?", complaint):
        return msg("“{value}” is not one of the choices", value=excerpt(found[1]))
    if found := re.fullmatch(r"Expected `\w+` of length <= (\d+)", complaint):
        return msg("the greatest length is {limit}", limit=found[1])
    if found := re.fullmatch(r"Expected `\w+` ([<>]=? \S+)", complaint):
        return msg("the value must be {bound}", bound=found[1])
    if found := re.fullmatch(r"Expected `(.*)`, got `(.*)`", complaint):
        return msg("expected {expected}, found {found}", expected=found[1], found=found[2])
    return msg("the value cannot be used ({detail})", detail=complaint[:200])
