"""Which of a club's four tabs a page belongs under."""

_PAGES = {
    "standings": "club season every-night all-time scoring adjustments pot",
    "nights": "nights night new-night edit-night",
    "members": "members new-members member edit-member merge erase",
    "settings": "settings sign-in new-key delete new-season setups import import-preview take-back"
    " copies go-back",
}
_TABS = {route: tab for tab, routes in _PAGES.items() for route in routes.split()}


def tab_of(route: str) -> str:
    """
    >>> tab_of("pot"), tab_of("tonight")
    ('standings', '')
    """
    return _TABS.get(route, "")
