"""The operations of the JSON interface, each declared once, on its view.

The routes and the OpenAPI description are both made from that.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import wraps
from http import HTTPStatus
from types import ModuleType
from typing import Annotated, Any, Literal, NamedTuple

from django import forms
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    JsonResponse,
)
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from pydantic import Field
from typing_extensions import TypedDict

from blindup.common.json_bodies import Rejected, read_body
from blindup.hosting.view_limits import limited, limits_of

View = Callable[..., Any]
Token = Literal["needed", "optional"] | None
Shape = Any
"""A type that pydantic can describe, `Fields`, or None for no content."""

BYTES = "application/octet-stream"
File = Annotated[str, Field(json_schema_extra={"contentMediaType": BYTES})]


class Errors(TypedDict):
    """Messages by field. One about no single field is under `__all__`."""

    errors: dict[str, list[str]]


class Numbered(TypedDict):
    id: int


class Fields:
    """A form's fields. `others` adds to them, or gives those that take more than they show."""

    def __init__(self, of_form: Mapping[str, forms.Field], *required: str, **others: Shape) -> None:
        self.of_form, self.required, self.others = of_form, required, others


class Guard(NamedTuple):
    """Who may ask. Operations are exempt from CSRF, so a guard that trusts a cookie checks it."""

    wrap: Callable[[View], View]
    token: Token = None
    answers: Mapping[int, Shape] = {}


ANYONE = Guard(lambda view: view)


@dataclass(frozen=True, slots=True)
class Operation:
    """Any status that is not among `answers` gives `Errors`."""

    name: str
    method: str
    route: str
    summary: str
    answers: Mapping[int, Shape]
    subject: str = ""
    token: Token = None
    query: Fields = field(default_factory=lambda: Fields({}))
    body: Shape = None
    multipart: Fields | None = None
    # Only for a view that reads no cookie.
    open_to_other_sites: bool = False


class Served(NamedTuple):
    operation: Operation
    view: View


def operation(
    request_line: str,
    guard: Guard,
    status: int = 200,
    answers: Mapping[int, Shape] | None = None,
    **more: Any,
) -> Callable[[View], Served]:
    """Serve a view at a method and a route. It stands above every other decorator.

    The view's name and the first line of its docstring name the operation. A parameter called
    `body` is read as its pydantic model, once the guard has passed. What the view returns is sent
    with `status`, or with 204 if it is None, and the annotation describes it. Where that says
    too little, as for a response, give `answers`. `more` sets the other fields of `Operation`.
    """

    def declare(view: View) -> Served:
        model, answer = view.__annotations__.get("body"), view.__annotations__["return"]
        own = answers or {status if answer else HTTPStatus.NO_CONTENT: answer}
        success = min(own)

        @wraps(view)
        def answering(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponseBase:
            if model:
                kwargs["body"] = read_body(request, model)
            given = view(request, *args, **kwargs)
            if given is None:
                return HttpResponse(status=success)
            return JsonResponse(given, status=success) if isinstance(given, dict) else given

        method, route = request_line.split()
        summary = (view.__doc__ or "").partition("\n")[0].rstrip(".")
        every = {**own, **guard.answers}
        declared = Operation(view.__name__, method, route, summary, every, body=model)
        return Served(replace(declared, token=guard.token, **more), guard.wrap(answering))

    return declare


def routes(subject: str, *modules: ModuleType) -> list[URLPattern]:
    """A pattern for each route in these modules, named after its first operation."""
    by_route = defaultdict(list)
    for module in modules:
        for one in vars(module).values():
            if isinstance(one, Served):
                by_route[one.operation.route].append(one)
    return [
        path(route.lstrip("/"), _by_method(subject, served), name=served[0].operation.name)
        for route, served in by_route.items()
    ]


def _by_method(subject: str, served: list[Served]) -> View:
    views = {
        method: view
        for one, view in served
        for method in (("GET", "HEAD") if one.method == "GET" else (one.method,))
    }

    @csrf_exempt
    @never_cache
    def dispatch(request: HttpRequest, **kwargs: object) -> Any:
        if request.method not in views:
            return HttpResponseNotAllowed(views)
        try:
            return views[request.method](request, **kwargs)
        except Rejected as rejection:
            return rejection.response

    # Limits are looked up by the address alone, so it has those of all its methods.
    for limits in map(limits_of, views.values()):
        limited(**{one.name: getattr(limits, one.name) for one in fields(limits)})(dispatch)
    operations = [replace(one, subject=one.subject or subject) for one, _view in served]
    vars(dispatch)["operations"] = operations
    return _opened(dispatch) if all(one.open_to_other_sites for one in operations) else dispatch


def _opened(view: View) -> View:
    """With "*", browsers refuse a request that sent a cookie."""

    @wraps(view)
    def opened(request: HttpRequest, **kwargs: object) -> HttpResponse:
        if request.method == "OPTIONS":
            allowed = {"Access-Control-Allow-Methods": "GET", "Access-Control-Allow-Headers": "*"}
            response = HttpResponse(status=204, headers=allowed)
        else:
            response = view(request, **kwargs)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return opened
