from jinja2 import Environment

from touban.ui.core.regions import Painter, Patch, Region

TEMPLATE = Environment(autoescape=True).from_string(
    '{% call region("list", "ul", data_panel=panel) %}{% for id, name in rows.items() %}'
    '{% call region(id, "li", key=name, title=name) %}{{ draw(name) }}{% endcall %}'
    "{% endfor %}{% endcall %}"
)


def paint(last, rows, draw=str, panel="names"):
    painter = Painter()
    values = {"region": painter.region, "rows": rows, "draw": draw, "panel": panel}
    return painter.paint(last, lambda: TEMPLATE.render(values))


def test_only_the_changed_row_is_drawn_and_patched():
    first = paint(Region(), {"a": "Ann", "b": "Bo"})
    drawn = []
    second = paint(first, {"a": "Ann", "b": "Cy"}, lambda name: drawn.append(name) or name)
    assert drawn == ["Cy"]
    assert list(second.changes(first, "page")) == [Patch("b", '<li id="b" title="Cy">Cy</li>')]


def test_hundreds_of_changed_rows_are_drawn_over_several_frames():
    painter, shown, frames = (
        Painter(),
        paint(Region(), dict.fromkeys(map(str, range(400)), "a")),
        [],
    )
    rows = dict.fromkeys(map(str, range(500)), "b")
    values = {"region": painter.region, "rows": rows, "draw": str, "panel": "names"}
    while not frames or painter.unfinished:
        shown = painter.paint(shown, lambda: TEMPLATE.render(values), in_steps=True)
        frames.append([shown.expanded().count(f">{text}</li>") for text in ("a", "b", "")])
    assert frames == [[300, 100, 100], [200, 200, 100], [100, 300, 100], [0, 400, 100], [0, 500, 0]]
    assert shown.expanded() == paint(Region(), rows).expanded()


def test_a_new_row_patches_its_list_and_another_panel_replaces_it():
    first = paint(Region(), {"a": "Ann"})
    second = paint(first, {"a": "Ann", "b": "Bo"})
    assert [(each.element_id, each.unrelated) for each in second.changes(first, "page")] == [
        ("list", False)
    ]
    (patch,) = paint(second, {"a": "Ann"}, panel="other").changes(second, "page")
    assert patch.unrelated


def test_a_row_that_comes_back_unchanged_is_not_drawn_again():
    rows = {"a": "Ann", "b": "Bo"}
    first = paint(Region(), rows)
    html, drawn = first.expanded(), []
    without = paint(first, {"a": "Ann"})
    assert "Bo" not in without.expanded()
    assert paint(without, rows, drawn.append).expanded() == html and not drawn


def test_a_list_that_rows_pass_through_does_not_hold_them_all():
    page = Region()
    for number in range(1000):
        page = paint(page, {f"row-{number}": "Ann"})
    assert len(page.inner["list"].known) < 100


def test_a_name_cannot_pose_as_a_region_or_an_attribute():
    html = paint(Region(), {"a": '"><!--region list-->'}).expanded()
    assert "<!--" not in html and '""' not in html
