"""Downloading a club's file and loading one, by page and by JSON."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from blindup.common.answers import download
from blindup.common.fields import as_validation_error
from blindup.common.forms import PlainForm
from blindup.common.json_bodies import Invalid
from blindup.common.problems import Problem
from blindup.hosting.operations import ANYONE, Fields, operation
from blindup.hosting.view_limits import limited
from clock.views.json_guards import Created
from clubs.files import loading, records
from clubs.files.reading import MOST_MEGABYTES
from clubs.files.writing import write_club
from clubs.limits import NEW_CLUBS
from clubs.models import Club
from clubs.views.guards import SECRETARY, new_club, new_key_page, secretary_page

_takes_a_file = limited(body_mb=MOST_MEGABYTES, makes=NEW_CLUBS)


class _LoadForm(PlainForm):
    file = forms.FileField(
        label=_("The club’s file"),
        error_messages={"required": _("Choose the file of a club.")},
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

    def save(self) -> tuple[Club, str] | None:
        """The new club and its key, unless the form has errors."""
        try:
            return loading.load_club(self.cleaned_data["file"].read()) if self.is_valid() else None
        except Problem as problem:
            self.add_error("file", as_validation_error(problem))
            return None


def _as_file(club: Club) -> HttpResponse:
    name = f"blindup-{slugify(club.name) or 'club'}-{timezone.now():%Y-%m-%d}.json"
    return download(write_club(club.pk), name, "application/json")


@limited(costly=True)
@secretary_page
@require_safe
def save(request: HttpRequest, club: Club) -> HttpResponse:
    return _as_file(club)


@_takes_a_file
def load(request: HttpRequest) -> HttpResponse:
    form = _LoadForm(request.POST, request.FILES) if request.method == "POST" else _LoadForm()
    if loaded := form.save():
        return new_key_page(request, *loaded)
    return render(request, "clubs/load.html", {"form": form}, status=400 if form.errors else 200)


@operation("GET /api/clubs/<club_code>/file", SECRETARY, answers={200: records.Club})
@limited(costly=True)
def save_club(request: HttpRequest, club: Club) -> HttpResponse:
    """Download the club's file."""
    return _as_file(club)


@operation("POST /api/saved-clubs", ANYONE, 201, multipart=Fields(_LoadForm.base_fields, "file"))
@_takes_a_file
def load_club(request: HttpRequest) -> Created:
    """Make a new club from a club's file."""
    form = _LoadForm(request.POST, request.FILES)
    if (loaded := form.save()) is None:
        raise Invalid(form)
    return new_club(request, *loaded)
