"""The game screens. Each holds the clock as it stands, and a snapshot to run on from."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from clock.access import passes
from clock.display import log_lines
from clock.display.checklist import checklist_of
from clock.display.face import Face
from clock.forms.fields import PHONES_CHOICES
from clock.forms.game_settings import SettingsForm
from clock.forms.new_game import NameForm
from clock.forms.player import DisqualifyForm, EntryForm, PaymentForm
from clock.game.rights import RIGHTS, STAFF, Actor
from clock.live.snapshots import stamped
from clock.models import Game
from clock.views.floor import staff_details_html
from clock.views.guards import game_page, page_for

_LOG_LINES = 200


@require_safe
@game_page
def guest(request: HttpRequest, game: Game) -> HttpResponse:
    has_pass = bool(passes.player_token(request, game))
    return _screen(request, game, "guest", has_pass=has_pass)


@require_safe
@game_page
def tv(request: HttpRequest, game: Game) -> HttpResponse:
    return _screen(request, game, "tv")


@require_safe
@page_for(STAFF)
def admin(request: HttpRequest, game: Game) -> HttpResponse:
    has_pass = bool(passes.player_token(request, game))
    return staff_screen(
        request,
        game,
        "admin",
        settings_form=SettingsForm(auto_id="set-%s"),
        name_form=NameForm(auto_id="game-%s"),
        phones_choices=PHONES_CHOICES,
        checklist=checklist_of(game.state),
        has_pass=has_pass,
        plays=has_pass or "play" in request.GET,
    )


def staff_screen(request: HttpRequest, game: Game, screen: str, **extra: Any) -> HttpResponse:
    forms = {
        "entry_form": EntryForm(auto_id="entry-%s"),
        "own_entry_form": EntryForm(auto_id="own-entry-%s"),
        "payment_form": PaymentForm(auto_id="payment-%s"),
        "disqualify_form": DisqualifyForm(auto_id="disqualify-%s"),
    }
    actor = passes.actor_in(request, game)
    # What the screen would otherwise fetch as it starts.
    answers = {
        reverse("clock:log", args=[game.code]): _log_html(request, game),
        reverse("clock:floor", args=[game.code]): staff_details_html(request, game),
    }
    shown = {"may": _rights(actor), "answers": answers, "helper": actor.label}
    return _screen(request, game, screen, **shown, **forms, **extra)


@require_safe
@page_for(STAFF)
def log(request: HttpRequest, game: Game) -> HttpResponse:
    return HttpResponse(_log_html(request, game))


def _log_html(request: HttpRequest, game: Game) -> str:
    reader = passes.actor_in(request, game)
    lines = log_lines.log_lines(game, reader, _LOG_LINES)
    context = {
        "lines": lines,
        "latest": log_lines.next_undo(game, reader),
        "may": _rights(reader),
        # A host who does it all alone needs no telling who it was.
        "names_host": reader.label or any(line.by for line in lines),
    }
    return render_to_string("clock/admin/log.html", context, request)


def _rights(actor: Actor) -> dict[str, bool]:
    return dict.fromkeys(sorted(RIGHTS[actor.role]), True)


def _screen(request: HttpRequest, game: Game, screen: str, **extra: Any) -> HttpResponse:
    sent = stamped(game)
    snapshot = sent.as_dict()
    context = {
        "screen": screen,
        "game": game,
        "snapshot": snapshot,
        # Every "<" in it is escaped.
        "snapshot_json": mark_safe(sent.as_bytes().decode()),
        "face": Face(snapshot, game.state.settings.zone),
        **extra,
    }
    return render(request, f"clock/{screen}.html", context)
