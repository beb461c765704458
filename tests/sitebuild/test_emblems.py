"""Everything that a screen draws an emblem for has one, and the page holds no others."""

import re
from xml.etree import ElementTree

from sitebuild import emblems
from sitebuild.files import TEMPLATES, files_in
from sitebuild.runtime import fetch
from touban.d2.statuses.states import Condition
from touban.kq.items import ItemKind
from touban.ui.kq.vitals import VITALS


def test_every_condition_kind_of_item_and_named_emblem_has_a_picture():
    source = "".join(path.read_text("utf-8") for path in files_in(TEMPLATES).values())
    named = set(re.findall(r'emblem\("(\w+-\w+)"', source))
    assert "item-shield" in named
    for group, members in (("condition", Condition), ("item", ItemKind), ("vital", VITALS)):
        named |= {f"{group}-{each}" for each in members}
    assert named - emblems.chosen().keys() == set()


def test_no_two_conditions_or_kinds_of_item_look_alike():
    for group, members in (("condition", Condition), ("item", ItemKind)):
        assert len({emblems.chosen()[f"{group}-{each}"] for each in members}) == len(members)


def test_the_sprite_is_small_and_holds_each_picture_once():
    sprite = emblems.sprite(fetch.node_modules())
    symbols = ElementTree.fromstring(sprite.replace(" hidden", "", 1))
    assert [each.get("id") for each in symbols] == [f"emblem-{name}" for name in emblems.chosen()]
    assert len(symbols.findall("*/path")) == len(set(emblems.chosen().values()))
    assert len(sprite) < 60_000
