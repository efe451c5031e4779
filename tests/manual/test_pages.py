"""The manual's links lead on, and the host's pages speak as the screens do."""

import re

import pytest
from django.utils.text import slugify

from tests.manual.pages import HOSTING, README, REFERENCE, ROOT, prose_of, text_of

APPS = ("clock", "clubs", "computer", "payouts", "structure")
MARKED = r'(?:translate |(?:\b_|gettext\w*)\(\s*(?:"[^"]*", (?="))?)"([^"]+)"'
# Of Windows, and not of Blind Up.
OTHER_SCREENS = {"Extract All"}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def links_on(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        yield (page.parent / file).resolve() if file else page, anchor


def sources(*more_packages):
    yield from ROOT.glob("templates/**/*.html")
    yield from ROOT.glob("static/js/**/*.js")
    for package in (*APPS, *more_packages):
        yield from ROOT.glob(f"{package}/**/*.py")


@pytest.fixture(scope="module")
def screen_words():
    return set(re.findall(MARKED, text_of(*sources())))


@each([README, *HOSTING, *REFERENCE])
def test_links_lead_to_a_page_and_a_heading(page):
    for target, anchor in links_on(page):
        assert target.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose_of(target), re.M)
            assert anchor in map(slugify, headings), (target, anchor)


def test_the_readme_links_to_every_page():
    linked = {target for target, _anchor in links_on(README)}
    assert {*HOSTING, *REFERENCE} - linked == set()


@each([README, *HOSTING])
def test_what_a_host_is_told_to_press_is_on_a_screen(page, screen_words):
    """Bold is kept for the screens' words."""
    bold = {" ".join(words.split()) for words in re.findall(r"\*\*(.+?)\*\*", prose_of(page), re.S)}
    assert bold - screen_words - OTHER_SCREENS == set()


@each(HOSTING)
def test_a_hosts_page_has_no_route_parameter_or_key(page):
    spans = re.findall(r"`([^`]+)`", prose_of(page))
    assert [span for span in spans if re.search(r"^/|^--|[=_{]", span)] == []


def test_the_pages_that_comments_name_exist():
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text_of(*sources("benchmarks", "blindup"))))
    assert named
    assert {path for path in named if not (ROOT / path).exists()} == set()


def test_no_page_stands_outside_the_two_parts():
    assert set(ROOT.glob("docs/**/*.md")) == {*HOSTING, *REFERENCE}
