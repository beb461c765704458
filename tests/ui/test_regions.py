from jinja2 import Environment

from touban.ui.core.regions import Painter, Patch, Region

TEMPLATE = Environment(autoescape=True).from_string(
    '{% call region("list", "ul") %}{% for id, name in rows.items() %}'
    '{% call region(id, "li", key=name, title=name) %}{{ draw(name) }}{% endcall %}'
    "{% endfor %}{% endcall %}"
)


def paint(last, rows, draw=str):
    painter = Painter()
    return painter.paint(last, lambda: TEMPLATE.render(region=painter.region, rows=rows, draw=draw))


def test_only_the_changed_row_is_drawn_and_patched():
    first = paint(Region(), {"a": "Ann", "b": "Bo"})
    drawn = []
    second = paint(first, {"a": "Ann", "b": "Cy"}, lambda name: drawn.append(name) or name)
    assert drawn == ["Cy"]
    assert list(second.changes(first, "page")) == [Patch("b", '<li id="b" title="Cy">Cy</li>')]


def test_a_new_row_patches_its_list():
    first = paint(Region(), {"a": "Ann"})
    second = paint(first, {"a": "Ann", "b": "Bo"})
    assert [patch.element_id for patch in second.changes(first, "page")] == ["list"]


def test_a_row_that_comes_back_unchanged_is_not_drawn_again():
    rows = {"a": "Ann", "b": "Bo"}
    first = paint(Region(), rows)
    html, drawn = first.expanded(), []
    without = paint(first, {"a": "Ann"})
    assert "Bo" not in without.expanded()
    assert paint(without, rows, drawn.append).expanded() == html and not drawn


def test_a_name_cannot_pose_as_a_region_or_an_attribute():
    html = paint(Region(), {"a": '"><!--region list-->'}).expanded()
    assert "<!--" not in html and '""' not in html
