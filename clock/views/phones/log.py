"""The log for scripts, with who did each thing."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.hosting.view_limits import limited
from clock.display.log_lines import LogLine, log_lines, next_undo
from clock.game.public_view import Json
from clock.game.rights import STAFF
from clock.storage.writer import MOST_COMMANDS
from clock.views.json_requests import Rejected, actor_with, game_json_view, game_with

PAGE = 200


@limited(urgent=True)
@game_json_view
@require_safe
def log(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    reader = actor_with(request, game, STAFF)
    lines, latest = log_lines(game, reader, PAGE, _before(request)), next_undo(game, reader)
    return JsonResponse(
        {
            "log": [_line(line) | {"undone": line.undone} for line in lines],
            "undo": latest and _line(latest) | {"own": latest.is_own},
        }
    )


def _line(line: LogLine) -> Json:
    return {"version": line.version, "at": line.at, "text": line.text, "by": line.by or _("Host")}


def _before(request: HttpRequest) -> int | None:
    typed = request.GET.get("before", "")
    if typed and not (typed.isdecimal() and len(typed) <= len(str(MOST_COMMANDS))):
        raise Rejected(400, _("Enter a valid value."), field="before")
    return int(typed) if typed else None
