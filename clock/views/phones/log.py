"""The log for scripts, with who did each thing."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common.json_bodies import Rejected
from blindup.hosting.operations import Fields, operation
from blindup.hosting.view_limits import limited
from clock.access.passes import Visitor
from clock.display import log_lines
from clock.game.rights import STAFF
from clock.models import Game
from clock.storage.writer import MOST_COMMANDS
from clock.views.json_guards import holder_of

PAGE = 200


class Action(TypedDict):
    version: int
    at: int
    text: str
    by: str


class LogLine(Action):
    undone: bool
    facts: list[int]


class NextUndo(Action):
    own: bool


class Log(TypedDict):
    log: list[LogLine]
    undo: NextUndo | None


@operation("GET /api/games/<code>/log", holder_of(STAFF), query=Fields({}, before=int))
@limited(urgent=True)
def get_log(request: HttpRequest, game: Game, visitor: Visitor) -> Log:
    """Read the log."""
    lines = log_lines.log_lines(game, visitor.actor, PAGE, _before(request))
    latest = log_lines.next_undo(game, visitor.actor)
    return {
        "log": [
            {**_line(line), "undone": line.undone, "facts": list(line.facts)} for line in lines
        ],
        "undo": {**_line(latest), "own": latest.is_own} if latest else None,
    }


def _line(line: log_lines.LogLine) -> Action:
    return {"version": line.version, "at": line.at, "text": line.text, "by": line.by or _("Host")}


def _before(request: HttpRequest) -> int | None:
    typed = request.GET.get("before", "")
    if typed and not (typed.isdecimal() and len(typed) <= len(str(MOST_COMMANDS))):
        raise Rejected(400, _("Enter a valid value."), field="before")
    return int(typed) if typed else None
