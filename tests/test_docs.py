import re
from pathlib import Path

import pytest

from sitebuild.catalogs import read_entries

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("tests/**/*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """The file and the anchor of each link within the project."""
    for target in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"\s]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_docs_page_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*-tutorial*.md")), ids=lambda p: p.name)
def test_a_tutorial_quotes_only_labels_that_the_page_has(page):
    entries = read_entries(ROOT / "assets" / "locales" / "zh_Hant")
    labels = {each.wording if ".zh" in page.name else each.key.id for each in entries}
    quoted = {" ".join(each.split()) for each in re.findall(r"\*\*([^*]+)\*\*", prose(page))}
    assert quoted
    assert quoted - labels == set()
