"""Addresses that give a page's result again."""

from django.http import HttpRequest, HttpResponse, QueryDict


def address_of(request: HttpRequest, query: QueryDict) -> str:
    """This page's address with this query, less the parameters that are empty throughout."""
    filled = QueryDict(mutable=True)
    for name, values in query.lists():
        if any(values):
            filled.setlist(name, values)
    return f"{request.path}?{filled.urlencode()}"


def follow_in_address_bar(request: HttpRequest, response: HttpResponse, address: str) -> None:
    """After an update in place, a reload or a copied address gives the same result."""
    if "X-Requested-With" in request.headers and response.status_code == 200:
        response["Content-Location"] = address
