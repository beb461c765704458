"""Scripts for the tabletops. A template holds the steps; every number and word is its `DATA`."""

from collections.abc import Mapping
from functools import cache

from markupsafe import Markup
from msgspec import json

from touban.dice.pool import MAX_ADVANTAGE, MAX_DICE
from touban.macros.card import Card
from touban.macros.formulas import TABLETOP_TERM_LIMIT
from touban.macros.safe import SWAPS
from touban.macros.stacking import ADVANTAGE_CHOICES, advantage_name, stacking
from touban.macros.tags import tag_words
from touban.templating import environment
from touban.text import Translator, msg, msg_in

# Foundry migrates an imported document from the version that it names.
_OLDEST_FOUNDRY = "12.331"


def script(name: str, data: Mapping[str, object], translate: Translator, private: bool) -> str:
    """Fill a template of `templates/scripts` with its data."""
    before, after = _around_data(name, translate, private)
    return before + _entries(data) + after


@cache
def _around_data(name: str, translate: Translator, private: bool) -> list[str]:
    """Render the text before and after a script's own data, once for the hundreds in a pack."""
    shared = {
        "private": private,
        "roll": translate(msg_in("macro", "Roll")),
        "fixedPoints": translate(msg_in("macro", "Fixed points")),
        "mostDice": MAX_DICE,
        "mostAdvantage": MAX_ADVANTAGE,
        "termLimit": TABLETOP_TERM_LIMIT,
        "swaps": SWAPS,
        "tagWords": tag_words(translate),
        "advantages": [
            {"layers": layers, "label": translate(advantage_name(layers))}
            for layers in ADVANTAGE_CHOICES
        ],
    }
    # JSON is already quoted for JavaScript. The page escapes the whole script when it shows it.
    literal = Markup("{\n\0\n" + _entries(shared) + "}")
    template = environment(translate.language).get_template(f"scripts/{name}.js")
    return template.render(data=literal).split("\0")


def _entries(data: Mapping[str, object]) -> str:
    return "".join(f"  {key}: {json.encode(value).decode()},\n" for key, value in data.items())


def foundry_reusable(card: Card, translate: Translator, private: bool) -> str:
    """Write a card with questions as a Foundry script that asks them in a form."""
    rolls = [
        {
            "key": roll.key,
            "label": card.label(roll, translate),
            "sides": roll.dice.sides,
            "bonus": roll.dice.bonus,
            "stacking": stacking(roll),
            "tracked": bool(initiative := card.tracks(roll)),
            "tieBreak": initiative.thousandths / 1000 if initiative else 0,
        }
        for roll in card.rolls
    ]
    data = {
        "title": translate(card.title),
        "rolls": rolls,
        "questions": [
            {
                "prompt": translate(each.prompt),
                "rolls": each.rolls,
                "thresholds": each.thresholds,
                "isAdvantage": each.is_advantage,
            }
            for each in card.questions
        ],
        "thresholds": [
            {
                "key": each.key,
                "result": translate(each.result),
                "face": each.face,
                "upwards": each.upwards,
            }
            for each in card.thresholds
        ],
        "remarks": [translate(remark) for remark in card.remarks],
        "notInCombat": translate(
            msg("Select a token that is in the encounter to put its initiative in the tracker.")
        ),
    }
    return script("foundry_reusable", data, translate, private)


def foundry_document(name: str, command: str, is_script: bool) -> str:
    """Write one macro as a file for Foundry's Import Data."""
    document = {
        "name": name,
        "type": "script" if is_script else "chat",
        "scope": "global",
        "command": command,
        "img": "icons/svg/dice-target.svg",
        "_stats": {"coreVersion": _OLDEST_FOUNDRY},
    }
    return json.format(json.encode(document).decode(), indent=2)
