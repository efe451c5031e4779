"""What the templates of the TV, the notices and the poster need beyond a snapshot."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.urls import reverse

from blindup.common.instants import SECOND_MS
from clock.display.tv import Tv
from clock.forms.pairing import TvCodeForm
from clock.forms.screen import ScreenForm
from clock.tv.settings import USUAL, USUAL_MESSAGE_MINUTES
from clock.tv.storing import screen_of

register = template.Library()
register.filter(screen_of)


@register.simple_tag(takes_context=True)
def tv_parts(context: template.Context) -> Tv:
    request = context["request"]
    turn = request.GET.get("turn", "")[:15]
    return Tv(
        request, context["game"], context["snapshot"], int(turn) if turn.isdecimal() else None
    )


@register.simple_tag
def message_form() -> ScreenForm:
    return ScreenForm(initial={"message_minutes": USUAL_MESSAGE_MINUTES}, auto_id="tv-%s")


@register.simple_tag
def tv_code_form() -> TvCodeForm:
    return TvCodeForm(auto_id="connect-%s")


@register.filter
def look_address(screen: Mapping[str, Any]) -> str:
    """The style sheet of its colours. The usual ones need none."""
    query = {name: screen[name] for name in ("theme", "accent")}
    is_usual = query == {"theme": USUAL["theme"], "accent": ""}
    return "" if is_usual else reverse("clock:look", query=query)


@register.filter
def seconds_to_act(snapshot: Mapping[str, Any]) -> int:
    """What is left of a called clock."""
    screen = snapshot["screen"]
    passed = snapshot["server_time"] - (screen["countdown_at"] or 0)
    return max(0, int(screen["countdown_seconds"] - passed // SECOND_MS))
