"""Giving and reading chip counts."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from blindup.common import formats
from blindup.hosting.view_limits import limited
from clock.forms.phones import NewCount
from clock.game.cash.counters import count
from clock.game.floor.roster import still_in
from clock.game.public_view import Json
from clock.game.rights import COUNT, COUNT_ANY
from clock.game.state import State
from clock.models import Game
from clock.phones import stacks
from clock.views.json_requests import Rejected, game_json_view, game_with, missing, read_body
from clock.views.phones.me import in_big_blinds, with_doubt
from clock.views.phones.subjects import subject_of, visitor_with
from structure.planning.rows import LARGEST_FIGURE


@limited(crowd=True)
@game_json_view
@require_http_methods(["GET", "HEAD", "POST"])
def all_stacks(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    if request.method != "POST":
        return JsonResponse(_counted(game))
    visitor = visitor_with(request, game, own=COUNT, anyones=COUNT_ANY)
    body, is_own = read_body(request, NewCount), visitor.actor.role == "player"
    who = subject_of(game, visitor.actor, body.player)
    chips, is_checked = _chips(game.state, body), body.force and not is_own
    if body.preview:
        counted = stacks.preview(game, who, chips)
    else:
        counted = stacks.record(game, who, chips, is_own=is_own, is_checked=is_checked)
    return JsonResponse(in_big_blinds(game.state, counted))


def _chips(state: State, body: NewCount) -> int:
    if body.chips is not None:
        return body.chips
    if not body.colours:
        raise missing("chips")
    for value in body.colours.keys() - state.chip_values:
        text = _("This game has no chip worth %(value)s.") % {"value": formats.number(value)}
        raise Rejected(400, text, field="colours")
    if (total := sum(value * many for value, many in body.colours.items())) > LARGEST_FIGURE:
        raise Rejected(400, _("That is beyond the limit."), field="colours")
    return total


def _counted(game: Game) -> Json:
    every = stacks.all_counts(game)
    counts = [one.counted for one in every if not one.doubt]
    counted = {one["player"] for one in counts}
    return {
        "stacks": counts,
        "doubtful": [with_doubt(one) for one in every if one.doubt],
        "uncounted": [one.id for one in still_in(game.state.roster) if one.id not in counted],
        "total": sum(one["chips"] for one in counts),
        "chips_in_play": count(game.state).chips_in_play,
    }
