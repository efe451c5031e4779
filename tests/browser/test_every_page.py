"""WCAG 2.2 AA on a small phone, for each page in tests/support/site.py."""

import pytest
from django.urls import URLResolver, get_resolver
from django.views.generic import RedirectView

from tests.browser.conftest import devices
from tests.support.pages import (
    SMALL_PHONE,
    assert_accessible,
    assert_colours_accessible,
    assert_no_sideways_scroll,
)
from tests.support.site import NOT_PAGES, PAGES


def route_names(patterns, namespace=""):
    for entry in patterns:
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from route_names(entry.url_patterns, inner)
        elif not (str(entry.pattern).startswith("api/") or only_redirects(entry.callback)):
            yield f"{namespace}{entry.name or entry.pattern}"


def only_redirects(view):
    return getattr(view, "view_class", None) is RedirectView


def test_no_route_is_left_out():
    assert set(route_names(get_resolver().url_patterns)) == {*PAGES, *NOT_PAGES} - {"no route"}


@pytest.fixture(scope="module")
def page(browser):
    """One for all: the browser then compiles axe once."""
    with devices(browser) as device:
        yield device(SMALL_PHONE)


def test_a_fault_is_noticed(page):
    page.set_content("<button></button><p style='color: #ddd'>Pale</p>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(page)
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_colours_accessible(page)


@pytest.mark.parametrize("route", PAGES)
def test_the_page_is_accessible_in_light_and_dark(site, page, route):
    for visit in PAGES[route]:
        page.emulate_media(color_scheme="light")
        site.open(page, visit)
        assert_no_sideways_scroll(page)
        if route == "clock:admin":
            # Where nothing lies half under a bar, which axe would take for too small a target.
            page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert_accessible(page)
        page.emulate_media(color_scheme="dark")
        assert_colours_accessible(page)
