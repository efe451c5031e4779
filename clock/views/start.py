"""From a plan to a game. The plan stays in the address, so the way back loses nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from blindup.common import formats
from blindup.common.fields import as_validation_error
from blindup.common.problems import Problem
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock import signals
from clock.forms.new_game import StartForm
from clock.game.floor.entries import Correct
from clock.game.floor.names import same_name_key
from clock.game.rights import HOST
from clock.game.state import Phones
from clock.models import Game
from clock.storage import expiry, writer
from clock.tv import pairing
from clock.views import names_read, rematch
from clock.views.guards import enter_as_admin
from structure.display.changes import message_of
from structure.display.summary import ending
from structure.page_form import PagePlanForm
from structure.planning.plan import Plan
from structure.planning.rows import planned_levels
from structure.sheets.packing import LONGEST_IN_AN_ADDRESS

_POSTED_BY_THE_PLANNER = {*PagePlanForm.base_fields, "filled", "look", "again"}


@limited(costly=True, makes=NEW_GAMES)
@sensitive_post_parameters()
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    # The planner posts its fields, and the editor own rows that are too long for an address.
    asked = request.GET.copy()
    for name in request.POST.keys() & _POSTED_BY_THE_PLANNER:
        asked.setlist(name, request.POST.getlist(name))
    posted_rows = {"rows": request.POST["rows"]} if request.POST.get("rows") else {}
    plan_form = PagePlanForm(asked, currency=formats.usual_currency(request))
    if len(asked.get("rows", "")) > LONGEST_IN_AN_ADDRESS:
        del asked["rows"]
    planner_url = reverse("structure:structure", query=asked)
    if not plan_form.is_valid():
        return redirect(planner_url)
    plan = plan_form.plan()
    form = _start_form(request, plan.settings.players)
    earlier = rematch.earlier_game(asked.get("again", ""))
    if form.is_valid():
        game = _create(plan, earlier, **form.cleaned_data)
        rematch.take_over_look(game, asked.get("look", ""))
        try:
            if earlier:
                signals.game_repeated.send(Game, game=game, earlier=earlier, request=request)
            pairing.note_start(request, game)
            return enter_as_admin(game)
        except Problem as problem:
            writer.delete(game)
            form.add_error(None, as_validation_error(problem))
    context = {"form": form, "planner_url": planner_url, **posted_rows, **_summary(plan)}
    context |= {"earlier": earlier, "query": asked.urlencode()}
    return render(request, "clock/start.html", context, status=400 if form.errors else 200)


@require_POST
def names(request: HttpRequest, players: int) -> HttpResponse:
    return names_read.reading(request, unnamed=players)


def _create(
    plan: Plan,
    earlier: Game | None,
    *,
    name: str,
    admin_code: str | None,
    names: tuple[str, ...],
    only_named: bool,
    phones: Phones,
) -> Game:
    played = earlier.state.roster if earlier else ()
    guests = {same_name_key(one.name) for one in played if one.person.is_guest}
    had_door = earlier is not None and earlier.state.door and not (only_named and names)
    game = writer.create(
        plan,
        name=name,
        admin_code=admin_code,
        names=names,
        guests=[one for one in names if same_name_key(one) in guests],
        phones=phones,
        door=had_door or (phones != "off" and not names),
    )
    if only_named and names_read.FEWEST_ENTRIES <= len(names) < plan.settings.players:
        return writer.execute(
            game, Correct(id="only named", type="correct", entries=len(names)), HOST
        )
    return game


def _start_form(request: HttpRequest, players: int) -> StartForm:
    """The address may suggest a name and the players, but never the admin code."""
    names = request.POST.getlist("names") or rematch.names_meant(request.GET.getlist("names"))
    given = {"name": request.GET.get("name", ""), "names": "\n".join(names)}
    given["phones"] = request.GET.get("phones", "off")
    # Long rows come by POST, but the names of an earlier game are still there to be checked.
    has_unseen_names = "rows" in request.POST and names and "admin_code" not in request.POST
    if request.method != "POST" or has_unseen_names:
        # Whoever deletes a name from a full list means that this player is not coming.
        is_full = len(given["names"].splitlines()) >= players
        return StartForm(initial={**given, "only_named": is_full})
    return StartForm({**given, **request.POST.dict(), "names": given["names"]})


def _summary(plan: Plan) -> dict[str, object]:
    return {
        "plan": plan,
        "levels": planned_levels(plan.structure.rows),
        "ending": ending(plan),
        "warnings": [message_of(warning) for warning in plan.warnings if not warning.hint],
        "deleted_on": expiry.date_for(plan.settings.starts_at),
    }
