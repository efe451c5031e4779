"""Set-ups and the chip case, kept on the server for the pages' scripts.

Safari clears what a script stores after seven days away, but not a cookie that a server sets.
"""

import json
import secrets
from datetime import timedelta
from hashlib import sha256
from http import HTTPStatus
from typing import Annotated

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from pydantic import BaseModel, Field, ValidationError

from blindup.hosting import owner
from blindup.hosting.view_limits import limited
from structure.models import Shelf

# The longest that browsers keep a cookie. Each visit begins it again.
KEPT_FOR = timedelta(days=400)
MOST_SETUPS = 1_000
# As much as a browser stores for a site.
MOST_MB = 5

_COOKIE = "shelf"
# PostgreSQL cannot store a NUL.
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
_Short = Annotated[_Text, Field(max_length=1_000)]


class SetUp(BaseModel):
    name: Annotated[_Short, Field(min_length=1)]
    query: _Text


class Change(BaseModel):
    """Each part touches only what it names, so a page left open undoes nothing."""

    add: Annotated[list[SetUp], Field(max_length=MOST_SETUPS, fail_fast=True)] = []
    put: SetUp | None = None
    delete: str = ""
    case: _Short = ""
    # A case that the host did not type. It is kept only if the shelf has none.
    spare_case: _Short = ""

    def apply(self, shelf: Shelf) -> None:
        for setup in self.add:
            shelf.add(setup.name, setup.query)
        if self.put:
            shelf.setups[self.put.name] = self.put.query
        shelf.setups.pop(self.delete, None)
        shelf.case = self.case or shelf.case or self.spare_case
        shelf.revision += 1


@limited(body_mb=MOST_MB, stores=True)
@never_cache
@require_http_methods(["GET", "POST"])
def shelf_of_browser(request: HttpRequest) -> HttpResponse:
    key = request.COOKIES.get(_COOKIE) or secrets.token_urlsafe()
    holder = Shelf.OWNER if owner.is_owner(request) else sha256(key.encode()).hexdigest()
    try:
        shelf = _visited(holder) if request.method == "GET" else _changed(holder, request.body)
    except ValidationError:
        return HttpResponse(status=HTTPStatus.BAD_REQUEST)
    except _Full:
        return HttpResponse(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    response = JsonResponse(_as_json(shelf) | {"csrf_token": get_token(request)})
    if shelf and holder != Shelf.OWNER:
        secure = settings.CSRF_COOKIE_SECURE
        response.set_cookie(_COOKIE, key, KEPT_FOR, httponly=True, samesite="Lax", secure=secure)
    return response


class _Full(Exception):
    pass


def _visited(holder: str) -> Shelf | None:
    shelves, today = Shelf.objects.filter(holder=holder), timezone.now().date()
    if (shelf := shelves.first()) and shelf.seen_on < today:
        shelves.update(seen_on=today)
    return shelf


def _changed(holder: str, body: bytes) -> Shelf:
    change, today = Change.model_validate_json(body), timezone.now().date()
    with transaction.atomic():
        shelf, is_new = Shelf.objects.select_for_update().get_or_create(
            holder=holder, defaults={"seen_on": today}
        )
        change.apply(shelf)
        if len(shelf.setups) > MOST_SETUPS or len(json.dumps(shelf.setups)) > MOST_MB * 2**20:
            raise _Full
        shelf.save()
    if is_new:
        Shelf.objects.filter(seen_on__lt=today - KEPT_FOR).exclude(holder=Shelf.OWNER).delete()
    return shelf


def _as_json(shelf: Shelf | None) -> dict[str, object]:
    if shelf is None:
        return {"id": None, "revision": 0, "case": "", "setups": []}
    setups = [{"name": name, "query": query} for name, query in shelf.setups.items()]
    return {"id": shelf.id, "revision": shelf.revision, "case": shelf.case, "setups": setups}
