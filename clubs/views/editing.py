"""What the secretary's pages with a form share."""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django.forms import BaseForm
from django.http import HttpRequest, QueryDict

from blindup.common.fields import as_validation_error
from blindup.common.problems import Problem
from clubs.changes import changing, work_first
from clubs.models import Club

Form = TypeVar("Form", bound=BaseForm)
Saved = TypeVar("Saved")


def submit(
    request: HttpRequest,
    club: Club,
    build: Callable[[QueryDict | None], Form],
    save: Callable[[Form], Saved],
    work: Callable[[Form], None] = lambda _form: None,
) -> tuple[Form, Saved | None]:
    """The form, and what saving it gave. Only `save` runs while the club is held."""
    if request.method != "POST":
        return build(None), None

    def attempt(revision: UUID) -> tuple[Form, Saved | None]:
        form = build(request.POST)
        try:
            if form.is_valid():
                work(form)
                with changing(club, since=revision):
                    return form, save(form)
        except Problem as problem:
            form.add_error(None, as_validation_error(problem))
        return form, None

    return work_first(club, attempt)


def number_in(request: HttpRequest, name: str) -> int:
    """A whole number from the address, or else 0."""
    text = request.GET.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0
