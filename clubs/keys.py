"""What goes with a club's old key."""

from django.db.models import QuerySet

from clock.access import admin_codes
from clock.models import Game, Tv
from clock.phones import holders
from clock.storage import writer
from clubs.models import Club, Night


def games_of(club: Club) -> QuerySet[Game]:
    """The games of its nights, expired ones too, in the order in which to lock them."""
    return Game.objects.filter(nights__club=club).defer("opening_json").order_by("pk")


def sign_out_hosts(club: Club) -> None:
    """Whoever had the key could host the club's games, choose their codes, and add helpers and TVs.

    The secretary cannot open the game of a deleted night, so that one leaves the club instead.
    """
    links = Night.games.through.objects.filter(night__club=club)
    links.exclude(night__in=club.nights.kept()).delete()
    club.games_set_aside.clear()
    Tv.objects.filter(club_code=club.code).delete()
    for game in games_of(club).select_for_update(of=["self"]):
        sign_out_staff(game)


def sign_out_staff(game: Game) -> None:
    """Its codes, its token and its helpers' links all stop working."""
    with writer.turn(game) as stored:
        admin_codes.change_code(stored, None)
        holders.revoke(stored, holders.helpers(stored))
        writer.touch(stored)
