"""Giving and reading chip counts."""

from typing import NotRequired

from django.http import HttpRequest
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.json_bodies import Rejected, missing
from blindup.hosting.operations import operation
from blindup.hosting.view_limits import limited
from clock.access.passes import Visitor
from clock.forms.phones import NewCount
from clock.game.cash.counters import count
from clock.game.floor.roster import still_in
from clock.game.rights import COUNT, COUNT_ANY
from clock.game.snapshot import Counted
from clock.game.state import State
from clock.models import Game
from clock.phones import stacks
from clock.views.json_guards import ANY_VIEWER, holder_of
from clock.views.phones.me import DoubtedCount, OwnCount, in_big_blinds, with_doubt
from clock.views.phones.subjects import subject_of
from structure.planning.rows import LARGEST_FIGURE


class Counts(TypedDict):
    stacks: list[Counted]
    doubtful: NotRequired[list[DoubtedCount]]
    uncounted: list[int]
    total: int
    chips_in_play: int


@operation("GET /api/games/<code>/stacks", ANY_VIEWER)
def list_counts(request: HttpRequest, game: Game) -> Counts:
    """List the chip counts."""
    every = stacks.all_counts(game)
    counts = [one.counted for one in every if not one.doubt]
    counted = {one["player"] for one in counts}
    listed: Counts = {
        "stacks": counts,
        "uncounted": [one.id for one in still_in(game.state.roster) if one.id not in counted],
        "total": sum(one["chips"] for one in counts),
        "chips_in_play": count(game.state).chips_in_play,
    }
    if doubtful := [with_doubt(one) for one in every if one.doubt]:
        listed["doubtful"] = doubtful
    return listed


@operation("POST /api/games/<code>/stacks", holder_of(COUNT, COUNT_ANY))
@limited(crowd=True)
def count_chips(request: HttpRequest, game: Game, visitor: Visitor, body: NewCount) -> OwnCount:
    """Give a count."""
    is_own = visitor.actor.role == "player"
    who = subject_of(game, visitor.actor, body.player)
    chips, is_checked = _chips(game.state, body), body.force and not is_own
    if body.preview:
        counted = stacks.preview(game, who, chips)
    else:
        counted = stacks.record(game, who, chips, is_own=is_own, is_checked=is_checked)
    return in_big_blinds(game.state, counted)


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
