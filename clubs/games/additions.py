"""What a club adds to the pages of a game."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from clock.access import admin_codes
from clock.display.members import Expected
from clock.display.summary import Summary
from clock.models import Game
from clubs import access, members
from clubs.dates import replies, schedule, words
from clubs.display.summary import summary_of
from clubs.games import disputes, results
from clubs.games.linking import identity_of, night_of
from clubs.models import Night


def addition(game: Game, request: HttpRequest, place: str, **_signal: object) -> str | None:
    """The club's address is unlisted and a game's code is short, so only a host is led there."""
    if place not in ("admin", "more", "results"):
        return None
    night, is_host = night_of(game), admin_codes.is_admin(request, game)
    knows_club = night is not None and night.club.code in access.known_codes(request)
    if place == "admin":
        reason = _why_not_counted(game, night)
        context = {"game": game, "reason": reason}
        return render_to_string("clubs/game/warning.html", context) if reason else None
    if not (is_host or knows_club):
        return None
    return render_to_string("clubs/game/link.html", {"game": game, "night": night})


def _why_not_counted(game: Game, night: Night | None) -> str | None:
    """For a host who would think that the game's results reach its club."""
    if night is None:
        is_copy = Night.objects.kept().filter(identity=identity_of(game)).exists()
        return "copy" if is_copy else None
    if night.edited or night.is_deleted:
        return "cut off"
    is_another = night.finished and night.game_code != game.code
    if is_another and game.state.finished_at and not disputes.agree(night, game.state):
        return "disputed"
    return None


def summary(game: Game, request: HttpRequest, **_signal: object) -> Summary | None:
    """It tells the next night's place, so it is only for those who are led to the club."""
    night = night_of(game)
    if night is None or night.is_deleted or not night.finished or night.game_code != game.code:
        return None
    is_led_there = admin_codes.is_admin(request, game) or night.club.code in access.known_codes(
        request
    )
    return summary_of(night) if is_led_there else None


def expected_members(game: Game, **_signal: object) -> list[Expected] | None:
    night = night_of(game)
    if night is None:
        return None
    date, coming = schedule.next_date(night.club), _("is coming")
    if date and date.is_on_a_later_day:
        coming = _("is coming on %(when)s") % {"when": words.when(date)}
    notes = dict.fromkeys(replies.seated(date), coming)
    usual = _("member")
    return [
        Expected(name=member.name, spellings=member.spellings, note=notes.get(member, usual))
        for member in dict.fromkeys([*members.by_name(notes), *members.regulars_first(night.club)])
    ]


def guests(game: Game, **_signal: object) -> set[int] | None:
    night = night_of(game)
    return None if night is None or night.is_deleted else results.guests_of(night, game.state)
