"""Stored games of another format: the older are upgraded by `migrate`, and the newer refused."""

import json
import logging
from typing import Any

from django.apps import apps as present_apps
from django.db import transaction

from clock.game.events import fold
from clock.storage import encoding
from clock.storage.upgrades import upgraded
from clock.storage.upgrades.old_rosters import last_fact_then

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
    entries = list(game.log.order_by("version"))
    log = [json.loads(entry.event_json) for entry in entries]
    opening, events, fact_ids = upgraded(
        json.loads(game.opening_json), log, game.format_version, encoding.from_database
    )
    for entry, event in zip(entries, events, strict=True):
        entry.event_json = encoding.dump_event(event)
    game.log.bulk_update(entries, ["event_json"], batch_size=100)
    state = fold(
        opening, (event for entry, event in zip(entries, events, strict=True) if not entry.undone)
    )
    game.checkpoints.all().delete()
    game.checkpoints.create(version=game.version, state_json=encoding.dump_state(state))
    for request in game.requests.all():  # One that waits keeps its place among the facts.
        request.last_fact = last_fact_then(fact_ids, request.last_fact, state.ledger.last_fact_id)
        request.save(update_fields=["last_fact"])
    game.opening_json = encoding.dump_state(opening)
    game.log_size = sum(len(entry.event_json) for entry in entries)
    game.format_version = encoding.FORMAT_VERSION
    game.save()
