"""Every reference to the manual leads somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    assert set(pages) <= {ROOT / path for path, _ in links(readme)}


def test_the_pages_that_the_source_names_exist():
    files = [*ROOT.glob("[a-z]*/**/*.py"), *ROOT.glob("deploy/*.yaml"), *ROOT.glob("deploy/*.service")]
    named = {path for file in files for path in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))}
    assert named
    assert {path for path in named if not (ROOT / path).exists()} == set()
