"""Reading a request's JSON and its token, and turning a bad request away."""

import json
from collections import defaultdict
from typing import Any, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS, RequestDataTooBig
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from blindup.common import formats
from blindup.common.answers import errors_answer, form_errors_answer
from blindup.common.problems import Problem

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


def bearer(request: HttpRequest) -> str | None:
    scheme, _space, offered = request.headers.get("Authorization", "").partition(" ")
    return offered.strip() if scheme.lower() == "bearer" else None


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
