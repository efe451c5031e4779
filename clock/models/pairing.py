from django.db import models
from django.utils import timezone

from clock.models.game import Game


class Tv(models.Model):
    """A browser that has opened /tv. It names games and clubs by code, since it outlives them."""

    # A restore must neither bring back a TV that was disconnected, nor lose one.
    outlives_restore = True

    token_hash = models.CharField(max_length=64, unique=True)
    # What it shows while it has no game, and since when.
    code = models.CharField(max_length=5, unique=True, null=True, blank=True)
    code_at = models.DateTimeField(default=timezone.now)
    # To the day, once it is connected.
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    # The game whose host connected it, and when. Empty and None until then.
    connected_in = models.CharField(max_length=6, blank=True)
    connected_at = models.DateTimeField(null=True, blank=True)
    # It follows this club's games. Without one, those that this browser or the owner starts.
    club_code = models.CharField(max_length=12, blank=True)
    browser_hash = models.CharField(max_length=64, blank=True)
    follows_owner = models.BooleanField(default=False)

    # The game that it showed last, and since when.
    game_code = models.CharField(max_length=6, blank=True)
    game_since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"TV {self.pk}"


class Starter(models.Model):
    """Who started a game, if that is somebody whom a TV can follow."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="starter")
    browser_hash = models.CharField(max_length=64, blank=True, db_index=True)
    is_owner = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"starter of game {self.game_id}"
