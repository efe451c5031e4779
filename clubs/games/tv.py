"""A club and its TVs: the games that they follow, the live standings, and a set-up's look."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length
from django.http import HttpRequest
from django.template.loader import render_to_string

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.display.panels import MOST_LINES, Line
from clock.models import Game, Tv
from clock.tv import looks
from clock.views.rematch import rematch_of
from clubs import access, setups
from clubs.display import words
from clubs.games.linking import night_of
from clubs.games.live import live_standings
from clubs.models import Club, Night, SetUp
from clubs.rules.points import decimals_needed

# Of all a club's looks together, so that its file stays small enough to load.
MOST_CHARACTERS = 10_000_000


def addition(game: Game, request: HttpRequest, place: str, **_signal: object) -> str | None:
    if place == "standings":
        return _standings(game)
    return _offer_to_keep(game, request) if place == "screen" else None


def club_code_of(game: Game, **_signal: object) -> str | None:
    night = night_of(game)
    return None if night is None or night.is_deleted else night.club.code


def games_followed(club_code: str, **_signal: object) -> QuerySet[Night, Any]:
    return Night.objects.kept().filter(club__code=club_code).values("games")


def after_deleting(instance: Club, **_signal: object) -> None:
    Tv.objects.filter(club_code=instance.code).delete()


def keep_look(setup: SetUp, game: Game) -> None:
    """Call it inside `changing`. A message belongs to one evening."""
    record = looks.as_json(looks.look_of(game))
    setup.look = {name: value for name, value in record.items() if name not in looks.MESSAGE_FIELDS}
    setup.save(update_fields=["look"])
    kept = setup.club.setups.aggregate(size=Sum(Length(Cast("look", TextField()))))
    if kept["size"] > MOST_CHARACTERS:
        text = _("The club’s set-ups hold too many pictures. Delete a set-up that you do not use.")
        raise Problem("club_full", text)


def keep_as_setup(club: Club, game: Game) -> None:
    """The game's plan and its look. Call it inside `changing`."""
    again = rematch_of(game)
    rows = {"rows": again.rows_left_out} if again.rows_left_out else {}
    fields = setups.fields_of(again.query) | rows
    keep_look(setups.keep(club, game.name or club.name, fields), game)


def apply_look(setup: SetUp | None, game: Game) -> None:
    """A club's file may have brought anything, and a night is not held up for its TV."""
    if setup and setup.look and not looks.has_own_look(game):
        with suppress(Problem):
            looks.apply(game, looks.from_json(setup.look))


def _standings(game: Game) -> str | None:
    table = live_standings(game)
    if table is None or not (rows := table.rows[:MOST_LINES]):
        return None
    decimals = decimals_needed([row.points for row in rows])
    lines = [
        Line(one.name, words.points(one.points, decimals), str(one.rank or "–")) for one in rows
    ]
    return render_to_string("clock/tv/lines.html", {"title": table.season, "lines": lines})


def _offer_to_keep(game: Game, request: HttpRequest) -> str | None:
    night = night_of(game)
    if night is None or not access.is_secretary(request, night.club):
        return None
    context = {"game": game, "club": night.club, "setups": setups.latest_first(night.club)}
    return render_to_string("clubs/game/look.html", context, request)
