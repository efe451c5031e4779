"""Becoming an admin, and what only an admin may do to a game as a whole."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters

from clock.access import admin_codes
from clock.forms.signing_in import NewCodeForm, SignInForm
from clock.models import Game
from clock.phones import holders
from clock.storage import writer
from clock.tv import pairing
from clock.views.guards import admin_page, enter_as_admin, game_page


@sensitive_post_parameters()
@game_page
def login(request: HttpRequest, game: Game) -> HttpResponse:
    if admin_codes.is_admin(request, game):
        return redirect("clock:admin", game.code)
    if request.method != "POST":
        return _login_page(request, game, SignInForm(), status=200)
    form = SignInForm(request.POST)
    if not form.is_valid():
        return _login_page(request, game, form, status=400)
    try:
        admin_codes.check_code(game, form.cleaned_data["admin_code"])
    except admin_codes.WrongCode as wrong:
        form.add_error("admin_code", _wrong_code_message(wrong.tries_left))
        return _login_page(request, game, form, status=403)
    except admin_codes.Locked as lock:
        response = _login_page(request, game, SignInForm(), status=429)
        response["Retry-After"] = str(lock.seconds)
        return response
    return enter_as_admin(game)


@sensitive_post_parameters()
@admin_page
def change_code(request: HttpRequest, game: Game) -> HttpResponse:
    form = NewCodeForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        code = form.cleaned_data["new_code"]
        if admin_codes.choose_first_code(game, code):
            return redirect(reverse("clock:access", args=[game.code], query={"chosen": "yes"}))
        if "is_first" in request.POST:
            # That page gave no warning that everybody else would be signed out.
            game.refresh_from_db(fields=["admin_code_hash"])
            form = NewCodeForm(game, request.POST)
            form.add_error(
                "new_code", _("An admin code has been chosen since you opened the page.")
            )
    if form.is_valid():
        admin_codes.change_code(game, code)
        pairing.disconnect_others(game, pairing.sender_of(request))
        with writer.turn(game) as stored:
            # Whoever knew the old code could have made any of them.
            holders.revoke(stored, holders.helpers(stored))
            writer.touch(stored)  # So that the other devices look, and find themselves signed out.
        response = redirect(reverse("clock:access", args=[game.code], query={"changed": "yes"}))
        admin_codes.sign_in(response, game)
        return response
    context = {"game": game, "code_form": form}
    return render(request, "clock/access.html", context, status=400 if form.errors else 200)


@admin_page
def delete(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        return render(request, "clock/delete.html", {"game": game})
    writer.delete(game)
    return render(request, "clock/deleted.html", {"code": game.code})


def _login_page(request: HttpRequest, game: Game, form: SignInForm, status: int) -> HttpResponse:
    seconds = admin_codes.seconds_locked(game)
    wait = f"{seconds // 60}:{seconds % 60:02}"
    context = {"game": game, "form": form, "seconds_locked": seconds, "wait": wait}
    return render(request, "clock/login.html", context, status=status)


def _wrong_code_message(tries_left: int) -> str:
    if not tries_left:
        return _("That is not the admin code.")
    return ngettext(
        "That is not the admin code. %(count)d try is left.",
        "That is not the admin code. %(count)d tries are left.",
        tries_left,
    ) % {"count": tries_left}
