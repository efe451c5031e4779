"""A game's links and QR codes.

Each is drawn once for every address of the server. The best one shows, until share.js shows the
one chosen on this device.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from blindup.addresses import is_local
from clock.joining import links
from clock.joining.qr import qr_svg
from clock.models import Game

register = template.Library()


@dataclass(frozen=True, slots=True)
class _WayIn:
    origin: str
    code: str

    @property
    def address(self) -> str:
        return self.origin.partition("://")[2]

    @property
    def path(self) -> str:
        return reverse("clock:guest", args=[self.code])

    @property
    def tv_path(self) -> str:
        return reverse("clock:tv", args=[self.code])

    @property
    def is_local(self) -> bool:
        return is_local(urlsplit(self.origin).hostname or "")


@register.simple_tag(takes_context=True)
def ways_in(context: template.Context, game: Game) -> list[_WayIn]:
    request: HttpRequest = context["request"]
    return [_WayIn(origin, game.code) for origin in links.origins(request)]


register.filter(links.listens_only_here)


@register.simple_tag(takes_context=True)
def join_qr(context: template.Context, game: Game) -> SafeString:
    """The QR code of the guests' link."""
    return _one_of((way, qr_svg(way.origin + way.path)) for way in ways_in(context, game))


@register.simple_tag(takes_context=True)
def join_address(context: template.Context, game: Game) -> SafeString:
    """Where to type the game's code: "192.168.1.20:8000/join"."""
    page = reverse("clock:join").rstrip("/")
    return _one_of((way, way.address + page) for way in ways_in(context, game))


@register.simple_tag(takes_context=True)
def tv_address(context: template.Context, game: Game) -> SafeString:
    """What to type into a TV, once: "192.168.1.20:8000/tv"."""
    return _one_of((way, way.address + reverse("clock:any-tv")) for way in ways_in(context, game))


def _one_of(choices: Iterable[tuple[_WayIn, str]]) -> SafeString:
    return format_html_join(
        "",
        '<span data-address="{}"{}>{}</span>',
        (
            (way.address, " hidden" if index else "", content)
            for index, (way, content) in enumerate(choices)
        ),
    )
