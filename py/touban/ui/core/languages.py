"""Choosing the page's language."""

from collections.abc import Iterable

from touban.text import Language

NAMES: dict[Language, str] = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}


def match_language(tags: Iterable[str]) -> Language | None:
    """The first of some language tags, such as `zh-TW`, that the page can show."""
    for tag in tags:
        primary, *rest = tag.strip().lower().replace("_", "-").split("-")
        if primary == "en":
            return "en"
        if primary == "zh":
            traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"}.intersection(rest)
            return "zh-Hant" if traditional else "zh-Hans"
    return None
