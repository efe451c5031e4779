"""What was typed comes back after a change of language.

static/js/language_change.js posts the forms to their page, and names in `typed` the fields that
were changed. The view sees a plain GET, so nothing is carried out. Each `PlainForm` that it leaves
unbound shows those fields as they were typed, and all others afresh.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.datastructures import MultiValueDict

_SECRETS = ("admin_code", "key")


class Typing(NamedTuple):
    sent: QueryDict
    changed: frozenset[str]
    # What the page first showed in those, by which an `EditForm` sees a clash.
    as_shown: MultiValueDict[str, str]


_NONE = Typing(QueryDict(), frozenset(), MultiValueDict())
current = ContextVar("current", default=_NONE)


class Redrawing:
    """Middleware. It stands after the check of the CSRF token, and before `Once`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            return self._get_response(request)
        finally:
            current.set(_NONE)

    def process_view(self, request: HttpRequest, *_view: object) -> None:
        if not (getattr(request, "csrf_processing_done", False) and "typed" in request.POST):
            return
        sent = request.POST.copy()
        for name in _SECRETS:
            sent.pop(name, None)
        changed = frozenset(str(sent["typed"]).split())
        guards = {f"initial-{name}" for name in changed} & sent.keys()
        as_shown = MultiValueDict({name: sent.getlist(name) for name in guards})
        current.set(Typing(sent, changed, as_shown))
        # Templates read `request.redrawn`, for a field that belongs to no form.
        vars(request)["redrawn"] = dict(sent.lists())
        request.method, request.POST = "GET", QueryDict()


def post_again(request: HttpRequest, **button: str) -> None:
    """For a page that is drawn from all that is posted. `button` is one that changes nothing."""
    sent: Any = current.get().sent.copy()
    if sent:
        sent.update(button)
        request.method, request.POST = "POST", sent
