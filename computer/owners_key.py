from django.db import transaction

from blindup.hosting import owner
from clock.models import Game
from clubs.keys import sign_out_staff


def replace() -> None:
    """Whoever had the old one could read any game's second code, change it and make helpers."""
    owner.replace_key()
    with transaction.atomic():
        for game in Game.objects.all():
            sign_out_staff(game)
