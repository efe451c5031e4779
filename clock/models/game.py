import json
from functools import lru_cache
from typing import Any, cast
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from clock.game.events import Event
from clock.game.floor.names import LONGEST_NAME
from clock.game.rights import Actor, Role
from clock.game.snapshot import NOTHING_BESIDE
from clock.game.state import State
from clock.storage import encoding, state_cache


class GameQuerySet(models.QuerySet["Game"]):
    def live(self) -> "GameQuerySet":
        """A game past its date is gone for readers, whether or not it has been purged."""
        return self.filter(expires_at__gt=timezone.now())

    def expired(self) -> "GameQuerySet":
        return self.filter(expires_at__lte=timezone.now())


class Game(models.Model):
    """The opening state and the log are the truth, and `state` is their fold."""

    code = models.CharField(max_length=6, unique=True)
    # The night's identity. It travels in the file, so a loaded game shares it with the original.
    uuid = models.UUIDField(default=uuid4, db_index=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)
    # When the server has a command of its own to send, whether or not anyone is watching.
    wake_at = models.DateTimeField(null=True, blank=True, db_index=True)

    format_version = models.PositiveSmallIntegerField(default=encoding.FORMAT_VERSION)
    version = models.PositiveIntegerField(default=0)
    # Counts the changes to what stands beside the log, which Undo leaves alone.
    side_version = models.PositiveIntegerField(default=0)
    # The part of that which everyone may know. Being here, it costs a reader no query of its own.
    side_json = models.TextField(default="{}")
    # When a restore last put it back, or 0. Versions that were seen before then come again.
    restored_at = models.PositiveBigIntegerField(default=0, db_default=0)
    # The log up to here came from a file.
    loaded_version = models.PositiveIntegerField(default=0)
    # Text, not JSONField: pydantic reads it in one pass, and nothing queries inside it.
    opening_json = models.TextField()
    log_size = models.PositiveIntegerField(default=0)

    admin_code_hash = models.CharField(max_length=256)
    # Tokens and the second code derive from this, so replacing it signs every device out.
    access_salt = models.CharField(max_length=64)
    code_tries = models.PositiveSmallIntegerField(default=0)
    locked_until = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("clock:guest", args=[self.code])

    @cached_property
    def state(self) -> State:
        return state_cache.current(self)

    @property
    def side(self) -> dict[str, Any]:
        """Those keys of the snapshot. Its values are shared: `writer.touch` replaces them."""
        return {**NOTHING_BESIDE, **_parsed(self.side_json)}

    def has_shown(self, key: str) -> bool:
        """Whether this key of `side` has ever been set."""
        return key in _parsed(self.side_json)


@lru_cache(maxsize=256)
def _parsed(side_json: str) -> dict[str, Any]:
    return dict(json.loads(side_json))


class LogEntry(models.Model):
    """One command and the event that it caused."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log", db_index=False)
    version = models.PositiveIntegerField()
    command_id = models.CharField(max_length=64)
    event_json = models.TextField()
    undoable = models.BooleanField()
    undone = models.BooleanField(default=False)
    # The version of the action that this entry takes back.
    undoes = models.PositiveIntegerField(null=True, blank=True)
    actor_role = models.CharField(max_length=16, default="host")
    actor_id = models.PositiveIntegerField(null=True, blank=True)
    actor_label = models.TextField(blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "version"], name="one_order_of_events"),
            models.UniqueConstraint(fields=["game", "command_id"], name="each_command_once"),
        ]

    def __str__(self) -> str:
        return f"event {self.version}"

    @property
    def event(self) -> Event:
        return encoding.load_event(self.event_json)

    @property
    def actor(self) -> Actor:
        return Actor(cast(Role, self.actor_role), self.actor_id, self.actor_label)


class Checkpoint(models.Model):
    """The state at a recent version, so that no reader need fold the whole night."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="checkpoints")
    version = models.PositiveIntegerField()
    state_json = models.TextField()

    def __str__(self) -> str:
        return f"state at {self.version}"
