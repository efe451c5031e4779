"""Each device's choice of language, which outranks its browser's."""

import re
from contextlib import suppress
from functools import reduce
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.utils import timezone
from django.views.i18n import set_language

from blindup.common.formats import accepted_languages, typed_thousands_marks
from blindup.common.problems import Problem
from blindup.common.typed_input import read_zone

# Parameters that hold text, or a figure so small that "1.125" has decimals in every language.
_NEVER_THOUSANDS = re.compile("factor|ratio|percent|share|expected|name|label")


class LanguageAndRegion(LocaleMiddleware):
    """Django keeps only the language. Dates and typed amounts go by the region too, and "today"
    by the time zone that static/js/clubs/page.js leaves in a cookie.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        accepted_languages.set(request.headers.get("Accept-Language", ""))
        if zone := request.COOKIES.get("zone"):
            with suppress(Problem):
                timezone.activate(read_zone(zone))

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        accepted_languages.set("")
        timezone.deactivate()
        return super().process_response(request, response)


def choose_language(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        # Django keeps the choice in a cookie, and follows `next` only within this site.
        response = set_language(request)
        if "Location" in response:
            response["Location"] = _for_any_language(response["Location"])
        return response
    back = request.GET.get("next") or request.headers.get("Referer") or "/"
    return render(request, "language.html", {"next": back})


def _for_any_language(address: str) -> str:
    """A page's address holds what was typed, and "1.500" is a sum only in the language left."""
    parts, marks = urlsplit(address), typed_thousands_marks()
    typed = parse_qsl(parts.query, keep_blank_values=True)
    plain = [
        (name, value if _NEVER_THOUSANDS.search(name) else reduce(_ungrouped, marks, value))
        for name, value in typed
    ]
    return address if plain == typed else parts._replace(query=urlencode(plain)).geturl()


def _ungrouped(text: str, mark: str) -> str:
    """Text whose grouped figures mean the same to a reader with another thousands mark.

    >>> _ungrouped("1.500 €, 7.50, 12.500%", ".")
    '1500 €, 7.50, 12.500%'
    """
    grouped = rf"[1-9]\d{{0,2}}(?:{re.escape(mark)}\d{{3}})+"
    before, after = r"(?:^|, |;)[^\d\n,;]{0,5}", r"(?! ?(?:%|[km]\b))(?=[^\d\n]*(?:$|, |;))"
    alone = re.compile(f"({before})({grouped}){after}", re.MULTILINE | re.IGNORECASE)
    return alone.sub(lambda match: match[1] + match[2].replace(mark, ""), text)
