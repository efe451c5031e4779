"""What goes with a club's old key."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from clock.access import admin_codes
from clock.models import Game
from clock.phones import holders
from clock.storage import writer
from clubs.files.notes import note_key
from clubs.models import Club, Night


@contextmanager
def replacing(club: Club) -> Iterator[None]:
    """Enter it before `changing`, since a game is held before its club, and save the key inside."""
    with transaction.atomic():
        sign_out_hosts(club)
        yield
        Club.objects.filter(pk=club.pk).update(key_number=F("key_number") + 1)
        club.refresh_from_db(fields=["key_hash", "key_number"])
        transaction.on_commit(lambda: note_key(club), robust=True)


def games_of(club: Club) -> QuerySet[Game]:
    """Those that may write its nights, or could once a restore has renewed them.

    They come in the order in which to hold them.
    """
    return Game.objects.filter(nights__club=club).defer("opening_json").order_by("pk")


def sign_out_hosts(club: Club) -> None:
    """Whoever had the key could host any of the club's games, choose its code and make helpers.

    The secretary cannot open the game of a deleted night, so that one leaves the club instead.
    """
    links = Night.games.through.objects.filter(night__club=club)
    links.exclude(night__in=club.nights.kept()).delete()
    club.games_set_aside.clear()
    for game in games_of(club).select_for_update(of=["self"]):
        sign_out_staff(game)


def sign_out_staff(game: Game) -> None:
    """Its codes, its token and its helpers' links all stop working."""
    with writer.turn(game) as stored:
        admin_codes.change_code(stored, None)
        holders.revoke(stored, holders.helpers(stored))
        writer.touch(stored)
