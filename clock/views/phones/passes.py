"""The host's list of passes, and the link that signs a helper's browser in."""

from typing import Literal

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from blindup.common.json_bodies import missing
from blindup.hosting.operations import Numbered, operation
from blindup.hosting.refusals import refusal
from blindup.hosting.view_limits import limited
from clock import models
from clock.access import passes
from clock.access.passes import Visitor
from clock.forms.phones import NewHelper
from clock.game.floor.roster import with_id
from clock.game.rights import MANAGE
from clock.joining import links
from clock.joining.qr import qr_svg
from clock.models import Game
from clock.phones import holders
from clock.storage import writer
from clock.views.guards import game_page, page_for
from clock.views.json_guards import holder_of


class NewPass(Numbered):
    token: str
    url: str
    qr: str


class Pass(Numbered):
    role: Literal["helper", "player"]
    label: str
    cash: bool
    player: int | None
    confirmed: bool
    at: int


class Passes(TypedDict):
    passes: list[Pass]


@operation("GET /api/games/<code>/passes", holder_of(MANAGE))
@limited(urgent=True)
def list_passes(request: HttpRequest, game: Game, visitor: Visitor) -> Passes:
    """List helpers and checked-in players."""
    return {"passes": listed(game, holders.helpers(game)) + listed(game, holders.players(game))}


@require_safe
@page_for(MANAGE)
def pass_lists(request: HttpRequest, game: Game) -> HttpResponse:
    helpers, players = listed(game, holders.helpers(game)), listed(game, holders.players(game))
    return render(request, "clock/phones/passes.html", {"helpers": helpers, "players": players})


@operation("POST /api/games/<code>/passes", holder_of(MANAGE), 201)
def create_pass(request: HttpRequest, game: Game, visitor: Visitor, body: NewHelper) -> NewPass:
    """Let a helper in."""
    if not body.label:
        raise missing("label")
    made, token = holders.add_helper(game, body.label, cash=body.cash)
    # In the query, which no log keeps.
    path = reverse("clock:helper", args=[game.code], query={"pass": token})
    origins = links.origins(request)
    url = next((one for one in origins if one.endswith(f"//{body.address}")), origins[0]) + path
    return {"id": made.pk, "token": token, "url": url, "qr": qr_svg(url)}


@operation("DELETE /api/games/<code>/passes/<int:number>", holder_of(MANAGE))
def revoke_pass(request: HttpRequest, game: Game, visitor: Visitor, number: int) -> None:
    """Revoke a pass."""
    with writer.turn(game) as game:
        holders.revoke(game, game.passes.filter(pk=number))


@require_safe
@game_page
def helper_link(request: HttpRequest, game: Game) -> HttpResponse:
    """It works until the pass is revoked, since a chat's preview may open it first."""
    token = request.GET.get("pass", "").strip()
    visitor = passes.by_token(game, token)
    if not (visitor and visitor.held and visitor.held.is_helpers):
        text = _("Ask the host for a new link.")
        return refusal(request, 403, _("This helper’s link no longer works"), text)
    response = redirect("clock:admin", game.code)
    passes.hand_over(response, game, visitor.held, token)
    return response


def listed(game: Game, held: QuerySet[models.Pass]) -> list[Pass]:
    return [_described(game, one) for one in held.order_by("player", "pk")]


def _described(game: Game, held: models.Pass) -> Pass:
    player = with_id(game.state.listed, held.player or 0)
    return {
        "id": held.pk,
        "role": "helper" if held.is_helpers else "player",
        "label": player.name if player else held.label,
        "cash": held.role == "cashier",
        "player": held.player,
        "confirmed": held.is_helpers or held.is_confirmed,
        "at": held.at,
    }
