"""What the views of the JSON interface share: reading a request, and turning a bad one away."""

import json
from collections import defaultdict
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS, RequestDataTooBig
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from blindup.common import formats
from blindup.common.answers import errors_answer, form_errors_answer
from blindup.common.problems import Problem
from blindup.hosting.view_limits import limited
from clock.access import admin_codes, passes, unknown_codes
from clock.game.refusals import Refusal
from clock.game.rights import MANAGE, STAFF, Actor, NotAllowed, may, require
from clock.joining import links
from clock.models import Game
from clock.storage import expiry
from clock.storage.encoding import Unreadable
from clock.views.guards import View, find_game
from clock.views.refusals import refusal_answer

Body = TypeVar("Body", bound=BaseModel)


class Rejected(Exception):
    """Ends a JSON view with this status and message."""

    def __init__(
        self,
        status: int,
        message: str,
        headers: dict[str, str] | None = None,
        *,
        field: str = NON_FIELD_ERRORS,
    ) -> None:
        super().__init__(message)
        self.response = errors_answer({field: [message]}, status)
        for name, value in (headers or {}).items():
            self.response[name] = value


class Invalid(Rejected):
    """Ends a JSON view with the errors of these forms."""

    def __init__(self, *forms: BaseForm) -> None:
        self.response = form_errors_answer(*forms)


class Malformed(Rejected):
    """Ends a JSON view with what is wrong in its body."""

    def __init__(self, errors: dict[str, list[str]]) -> None:
        self.response = errors_answer(errors)


def missing(field: str) -> Rejected:
    return Malformed({field: [_("This field is required.")]})


def json_view(view: View) -> View:
    """A view for scripts. It is exempt from CSRF, so one that trusts a cookie checks for itself."""

    @wraps(view)
    def answering(request: HttpRequest, **kwargs: object) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except Rejected as rejection:
            return rejection.response
        except Refusal as refusal:
            return refusal_answer(refusal)
        except Game.DoesNotExist:
            text = _("There is no game with this code. It may have expired.")
            return Rejected(404, text).response
        except Unreadable as reason:
            return Rejected(409, formats.explain(reason)).response
        except NotAllowed as denial:
            return Rejected(403, _(denial.text)).response

    return csrf_exempt(never_cache(answering))


def game_json_view(view: View) -> View:
    """A `json_view` with a game's code in its address."""
    return limited(code_gate=unknown_codes.gate)(json_view(view))


def game_with(code: str) -> Game:
    if game := find_game(code):
        return game
    raise Game.DoesNotExist


def require_admin(request: HttpRequest, game: Game) -> None:
    actor_with(request, game, MANAGE)


def actor_with(request: HttpRequest, game: Game, right: str) -> Actor:
    require(actor := visitor_of(request, game).actor, right)
    if request.method == "GET" and may(actor, STAFF):
        expiry.note_visit(game)
    return actor


def visitor_of(request: HttpRequest, game: Game) -> passes.Visitor:
    """Whose token or cookie the request carries. One with neither is rejected."""
    scheme, _space, offered = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if (visitor := passes.by_token(game, offered.strip())) is None:
            raise Rejected(403, _("That token is not valid for this game."))
    elif (visitor := passes.by_cookies(request, game)) is None:
        raise Rejected(401, _("Sign in with the admin code."), {"WWW-Authenticate": "Bearer"})
    elif not passes_csrf_check(request):
        raise Rejected(403, _("This page is out of date. Reload it."))
    return visitor


def passes_csrf_check(request: HttpRequest) -> bool:
    protected: View = csrf_protect(lambda request: HttpResponse())
    return protected(request).status_code == 200


def new_game_answer(request: HttpRequest, game: Game) -> HttpResponse:
    url = links.links(request, game.code)[0]
    return JsonResponse(
        {"code": game.code, "token": admin_codes.token(game), "url": url}, status=201
    )


def json_body(request: HttpRequest) -> dict[str, Any]:
    try:
        body = json.loads(request.body)
        # Half a surrogate pair is valid JSON, but no text that can be stored or sent back.
        json.dumps(body, ensure_ascii=False).encode()
    except RequestDataTooBig as error:
        raise Rejected(413, _("The request is larger than 1 MB.")) from error
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise Rejected(400, _("Send a JSON object."))
    return body


def read_body(request: HttpRequest, shape: type[Body], **fixed: object) -> Body:
    context = {"thousands_mark": formats.typed_thousands_marks()}
    try:
        return shape.model_validate(json_body(request) | fixed, context=context)
    except ValidationError as error:
        raise Malformed(field_errors(error, depth=0)) from error


def field_errors(error: ValidationError, depth: int = 1) -> dict[str, list[str]]:
    """Pydantic's complaints, by field and in the reader's language."""
    errors: dict[str, list[str]] = defaultdict(list)
    for details in error.errors():
        # In a command's path, its type comes before the field.
        field = str(details["loc"][depth]) if len(details["loc"]) > depth else "type"
        if (message := _message(details)) not in errors[field]:
            errors[field].append(message)
    return errors


def _message(details: ErrorDetails) -> str:
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, Problem):
        return formats.explain(cause)
    if details["type"] in ("missing", "union_tag_not_found"):
        return _("This field is required.")
    if details["type"] == "union_tag_invalid":
        return _("There is no such command.")
    if details["type"] in ("less_than_equal", "greater_than_equal", "too_long"):
        return _("That is beyond the limit.")
    return _("Enter a valid value.")
