"""What a game's pages ask about the visitor's rights, and of the other apps."""

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from clock import signals
from clock.access import admin_codes, passes
from clock.display.members import absent_names
from clock.display.own_games import OwnGame, own_games
from clock.forms.signing_in import NewCodeForm
from clock.game.rights import RIGHTS
from clock.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def game_additions(context: template.Context, place: str) -> SafeString:
    """What other apps show at this place of a game's page."""
    answers = signals.additions_wanted.send(
        Game, game=context["game"], request=context["request"], place=place
    )
    return format_html_join("", "{}", ((html,) for _receiver, html in answers if html))


@register.simple_tag
def suggested_names(game: Game) -> list[str]:
    """Whom other apps expect at this game, for a late entry."""
    return absent_names(game)


@register.simple_tag(takes_context=True)
def rights(context: template.Context, game: Game) -> dict[str, bool]:
    """What this browser may do, so that the page offers nothing else."""
    return dict.fromkeys(RIGHTS[passes.actor_in(context["request"], game).role], True)


@register.simple_tag(takes_context=True)
def second_code(context: template.Context, game: Game) -> str:
    """Empty for anyone but an admin, on whatever page it is asked for."""
    return admin_codes.second_code(game) if admin_codes.is_admin(context["request"], game) else ""


@register.simple_tag(takes_context=True)
def new_code_form(context: template.Context) -> NewCodeForm:
    """The page's own `code_form`, with its errors, or else a blank one."""
    return context.get("code_form") or NewCodeForm(context["game"])


@register.simple_tag(takes_context=True, name="own_games")
def games_to_continue(context: template.Context) -> list[OwnGame]:
    return own_games(context["request"])
