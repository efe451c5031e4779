from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import format_html

from blindup.common import formats
from clubs.display import words
from clubs.models import Night
from clubs.rules.points import decimals_needed

_PAGES = {
    "standings": "club season every-night all-time scoring adjustments pot final final-rules",
    "nights": "nights night new-night edit-night"
    " dates date new-date edit-date reply paste share-night",
    "members": "members new-members member edit-member merge erase",
    "settings": "settings sign-in new-key delete new-season setups import import-preview take-back"
    " copies go-back save-setup",
}
_TABS = {route: tab for tab, routes in _PAGES.items() for route in routes.split()}

register = template.Library()
register.filter(words.points)
register.filter(words.signed)
register.filter(words.knockouts)
register.filter("day", formats.day, expects_localtime=True)


@register.simple_tag
def decimals_for(rows: Iterable[Any]) -> int:
    """So that the `points` of these rows line up in a column."""
    return decimals_needed(row.points for row in rows)


@register.filter
def when(night: Night, skeleton: str = "yMMMd") -> str:
    """Its date, or its name if it has none."""
    return formats.day(night.date, skeleton) if night.date else night.name


@register.filter
def tab_of(route: str) -> str:
    """Which of a club's four tabs a page belongs under.

    >>> tab_of("pot"), tab_of("tonight")
    ('standings', '')
    """
    return _TABS.get(route, "")


@register.simple_tag
def figure_heading(text: str) -> str:
    """The heading of a column of figures."""
    return format_html('<th class="numeric" scope="col"><span class="upright">{}</span></th>', text)
