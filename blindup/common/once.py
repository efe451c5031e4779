"""Sending a form again does nothing. `EditForm` has the other half of the rule for forms.

Django masks its CSRF token afresh for each page, so the token and the fields together name one
sending. One that wrote to the database and was answered with a `Location` leaves a receipt, and
its view is not run for it again. A view need only answer a change with a `Location`, as a
redirect does.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from hashlib import file_digest
from http import HTTPStatus
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from blindup.common.models import Receipt

KEPT_FOR = timedelta(days=30)
MOST_KEPT = 50_000
# A second press waits this long for the first one's answer.
PATIENCE_SECONDS = 20
# By then, the process that was carrying it out has died.
ABANDONED_AFTER = timedelta(minutes=5)

# A page's own script sends many things under one token, and no reload repeats them.
_FROM_A_SCRIPT = ("X-In-Background", "X-Requested-With")


class Once:
    """Middleware. It stands after the check of the CSRF token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if sending := vars(request).pop("sending", None):
            sending.finish(response)
        return response

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if not _is_a_form(request):
            return None
        sending, give_up_at = _Sending(request), time.monotonic() + PATIENCE_SECONDS
        while earlier := sending.begin():
            if earlier.location:
                return sending.answer_again(earlier)
            if time.monotonic() >= give_up_at:
                return _still_busy(request)
            time.sleep(0.1)
        vars(request)["sending"] = sending
        return None


def note_change(request: HttpRequest) -> None:
    """For a view whose change is not in the database."""
    if sending := vars(request).get("sending"):
        sending.has_written = True


def _is_a_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and getattr(request, "csrf_processing_done", False)
        and not any(header in request.headers for header in _FROM_A_SCRIPT)
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


class _Sending:
    def __init__(self, request: HttpRequest) -> None:
        sent = [request.get_full_path(), sorted(request.POST.lists()), _digests_of_files(request)]
        self._digest = _keyed("receipt", sent).hex()
        # A browser whose cookies are as they were has not had the answer, and needs all of it: a
        # new key, or the cookie that signs it in. Any other may have been signed out since.
        self._seal = Fernet(urlsafe_b64encode(_keyed("seal", [sent, request.COOKIES])))
        self.has_written = False

    def begin(self) -> Receipt | None:
        """The receipt of an earlier sending, or None if this one is to be carried out."""
        receipt, is_first = Receipt.objects.get_or_create(digest=self._digest)
        if not is_first:
            before = timezone.now() - ABANDONED_AFTER
            is_abandoned = not receipt.location and receipt.sent_at < before
            row = Receipt.objects.filter(pk=receipt.pk, sent_at=receipt.sent_at)
            if not (is_abandoned and row.update(sent_at=timezone.now())):
                return receipt
        connection.execute_wrappers.append(self._note_writes)
        return None

    def _note_writes(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.has_written |= sql.startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)

    def finish(self, response: HttpResponse) -> None:
        """What was refused, or only sent on to sign in, may be sent again."""
        connection.execute_wrappers.remove(self._note_writes)
        if not (self.has_written and "Location" in response):
            Receipt.objects.filter(digest=self._digest).delete()
            return
        cookies = response.cookies.output(header="", sep="\n")
        answer = json.dumps([response.status_code, dict(response.headers), cookies, response.text])
        done = {
            "location": response["Location"],
            "sealed_answer": self._seal.encrypt(answer.encode()),
        }
        receipt, _is_new = Receipt.objects.update_or_create(done, digest=self._digest)
        is_old = Q(sent_at__lt=timezone.now() - KEPT_FOR) | Q(pk__lte=receipt.pk - MOST_KEPT)
        Receipt.objects.filter(is_old).delete()

    def answer_again(self, receipt: Receipt) -> HttpResponse:
        try:
            answer = self._seal.decrypt(bytes(receipt.sealed_answer))
        except InvalidToken:
            return HttpResponseRedirect(receipt.location)
        status, headers, cookies, text = json.loads(answer)
        response = HttpResponse(text, status=status, headers=headers)
        for cookie in cookies.splitlines():
            response.cookies.load(cookie)
        return response


def _digests_of_files(request: HttpRequest) -> list[tuple[str, str]]:
    digests = []
    for name in request.FILES:
        for upload in request.FILES.getlist(name):
            file: Any = upload.file
            digests.append((name, file_digest(file, "sha256").hexdigest()))
            file.seek(0)
    return digests


def _keyed(purpose: str, value: object) -> bytes:
    text = json.dumps(value, sort_keys=True)
    return salted_hmac(f"blindup {purpose}", text, algorithm="sha256").digest()


def _still_busy(request: HttpRequest) -> HttpResponse:
    context = {
        "heading": _("Please wait a little"),
        "text": _("You have sent this already, and it is still being done. Reload in a minute."),
    }
    return render(request, "refused.html", context, status=HTTPStatus.CONFLICT)
