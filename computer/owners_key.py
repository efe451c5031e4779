from django.db import transaction

from blindup.hosting import owner
from clock.models import Game, Tv
from clubs.keys import sign_out_staff


def replace() -> None:
    """Whoever had the old one could read or change any game's codes, and add helpers and TVs."""
    owner.replace_key()
    with transaction.atomic():
        Tv.objects.all().delete()
        for game in Game.objects.all():
            sign_out_staff(game)
