"""Letting another site's script read an answer that is the same for everyone."""

from functools import wraps

from django.http import HttpRequest, HttpResponse

from clock.views.guards import View


def open_to_other_sites(view: View) -> View:
    """Only for a view that reads no cookie. With "*", browsers refuse a request that sent one."""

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
