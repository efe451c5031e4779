"""What a view declares about its own limits. The middleware in `limits` keeps them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

from blindup.hosting.rates import Allowance

View = TypeVar("View", bound=Callable[..., object])

Gate = Callable[[str, str], str]
"""From the payer and a code as typed to that code in its plain form, or to "" if it is none.

It raises `Exhausted` at an address that has tried too many.
"""


@dataclass(frozen=True, slots=True)
class ViewLimits:
    body_mb: int | None = None
    only_for: Callable[[HttpRequest], bool] | None = None
    stores: bool = False
    costly: bool = False
    makes: Allowance | None = None
    code_gate: Gate | None = None
    urgent: bool = False
    crowd: bool = False


def limited(
    *,
    body_mb: int | None = None,
    only_for: Callable[[HttpRequest], bool] | None = None,
    stores: bool = False,
    costly: bool = False,
    makes: Allowance | None = None,
    code_gate: Gate | None = None,
    urgent: bool = False,
    crowd: bool = False,
) -> Callable[[View], View]:
    """Declare a view's limits. It may stand anywhere among the decorators, and more than once.

    `body_mb`: a body may be this large, where the usual megabyte is too little.
    `only_for`: `body_mb` holds only where this says yes, and such a request draws on no allowance.
    It is asked on the event loop before the body comes, so it has only the headers and cookies.
    `stores`: a POST may store much, so it needs room on the disk and in its address's allowance of
    bytes. It goes without saying where a view `makes` a club, and for a game's large files.
    `costly`: a GET computes, so it takes turns and is charged to its address, as every POST is.
    `makes`: a POST that answers 201 or a redirect draws one from this allowance.
    `code_gate`: the `code` in the address could be guessed, and this counts the guesses. Requests
    under a code have an allowance of their own, and a POST under one is urgent.
    `urgent`: it waits behind neither readers nor calculations, so it must be quick or guarded.
    `crowd`: a whole room may POST to it at once. That counts as reading, which gives way to
    commands and draws on no allowance, so it must be quick.
    """

    def declare(view: View) -> View:
        before = limits_of(view)
        vars(view)["limits"] = replace(
            before,
            body_mb=body_mb or before.body_mb,
            only_for=only_for or before.only_for,
            stores=stores or before.stores,
            costly=costly or before.costly,
            makes=makes or before.makes,
            code_gate=code_gate or before.code_gate,
            urgent=urgent or before.urgent,
            crowd=crowd or before.crowd,
        )
        return view

    return declare


def limits_of(view: object) -> ViewLimits:
    return getattr(view, "limits", ViewLimits())


def limits_at(path: str) -> ViewLimits:
    match = match_at(path)
    return limits_of(match and match.func)


def is_vouched_for(request: HttpRequest) -> bool:
    only_for = limits_at(request.path_info).only_for
    return bool(only_for and only_for(request))


def match_at(path: str) -> ResolverMatch | None:
    return _match(settings.ROOT_URLCONF, path)


# A game's few addresses are asked for all night, and each request looks its own up twice.
@lru_cache(maxsize=256)
def _match(urlconf: str, path: str) -> ResolverMatch | None:
    try:
        return resolve(path, urlconf)
    except Resolver404:
        return None
