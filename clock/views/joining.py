"""Into a game by its code, its link or its QR code."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from blindup.common import pictures
from blindup.common.answers import wanted_format
from blindup.common.fields import TypedField, problems_as_errors
from blindup.common.forms import PlainForm
from blindup.hosting.bodies import MEGABYTE
from blindup.hosting.view_limits import limited
from clock import signals
from clock.access import passes
from clock.game.codes import read_game_code
from clock.game.rights import STAFF, may
from clock.joining import photos
from clock.models import Game
from clock.views.guards import game_page


class _GameCodeField(TypedField):
    read = staticmethod(read_game_code)


class _CodeForm(PlainForm):
    code = _GameCodeField(
        label=_("Game code"),
        help_text=_("It is on the TV. A pasted link works too, as does a club’s code."),
        error_messages={"required": _("Enter the game code.")},
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocorrect": "off", "spellcheck": "false"}
        ),
    )


class _PhotoForm(PlainForm):
    photo = forms.FileField(
        label=_("Picture of the QR code"),
        error_messages={"required": _("Choose a picture first.")},
        widget=forms.FileInput({"accept": "image/*"}),
    )

    def clean_photo(self) -> str:
        with problems_as_errors():
            return photos.read_photo(self.cleaned_data["photo"].read(pictures.MOST_BYTES + 1))


@limited(body_mb=pictures.MOST_BYTES // MEGABYTE)
@csrf_exempt  # Reading a photo changes nothing, and uses no cookie.
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    """Only reads the code. Whether there is such a game is for the game's own page to say."""
    if request.method == "POST":
        return _answer(request, _PhotoForm(request.POST, request.FILES), "photo")
    if request.GET.keys() & {"code", "format"}:
        for _receiver, place in signals.code_typed.send(Game, typed=request.GET.get("code", "")):
            if place:
                return _lead_to(request, *place)
        return _answer(request, _CodeForm(request.GET), "code")
    return render(request, "clock/join.html", _blank_fields())


@game_page
def share(request: HttpRequest, game: Game) -> HttpResponse:
    screen = "clock:admin" if may(passes.actor_in(request, game), STAFF) else "clock:guest"
    context = {"game": game, "clock_url": reverse(screen, args=[game.code])}
    return render(request, "clock/share.html", context)


def _answer(request: HttpRequest, form: forms.Form, field: str) -> HttpResponse:
    if form.is_valid():
        code = form.cleaned_data[field]
        return _lead_to(request, code, reverse("clock:guest", args=[code]))
    if wanted_format(request) == "json":
        # The camera's script tells "nothing seen yet" from "not a game" by the problem's code.
        problem = form.errors[field].as_data()[0].code
        return JsonResponse({"errors": form.errors, "problem": problem}, status=400)
    return render(request, "clock/join.html", {**_blank_fields(), field: form[field]}, status=400)


def _lead_to(request: HttpRequest, code: str, url: str) -> HttpResponse:
    as_json = wanted_format(request) == "json"
    return JsonResponse({"code": code, "url": url}) if as_json else redirect(url)


def _blank_fields() -> dict[str, forms.BoundField]:
    return {"code": _CodeForm()["code"], "photo": _PhotoForm()["photo"]}
