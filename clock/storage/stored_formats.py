"""Stored games of another format: the older are upgraded by `migrate`, and the newer refused."""

import json
import logging
from typing import Any

from django.apps import apps as present_apps
from django.db import transaction

from clock.storage import encoding
from clock.storage.upgrades import upgraded_event, upgraded_state

logger = logging.getLogger(__name__)


def upgrade_games(apps: Any = present_apps, **kwargs: object) -> None:
    """Receives `post_migrate`. A game that cannot be upgraded must not keep the others shut."""
    try:
        games = apps.get_model("clock", "Game").objects
    except LookupError:
        return
    older = games.filter(format_version__lt=encoding.FORMAT_VERSION)
    for pk in list(older.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                _upgrade(games.get(pk=pk))
        except encoding.FAULTS:
            logger.exception("Could not upgrade the game with the id %d", pk)


def _upgrade(game: Any) -> None:
    version, entries = game.format_version, list(game.log.all())
    for entry in entries:
        event = upgraded_event(json.loads(entry.event_json), version)
        entry.event_json = encoding.dump_event(encoding.load_event(json.dumps(event)))
    game.log.bulk_update(entries, ["event_json"], batch_size=100)
    # Checkpoints are folded from the log, so the upgrade may have made them wrong.
    game.checkpoints.all().delete()
    opening = upgraded_state(json.loads(game.opening_json), version)
    game.opening_json = encoding.dump_state(encoding.load_state(json.dumps(opening)))
    game.log_size = sum(len(entry.event_json) for entry in entries)
    game.format_version = encoding.FORMAT_VERSION
    game.save()
