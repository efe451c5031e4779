"""A game as JSON: how it opened and all that has happened since. No code or token is in it."""

import json
from collections.abc import Mapping
from dataclasses import asdict

from clock.game.rights import HOST
from clock.models import Game, LogEntry
from clock.now import now
from clock.storage import encoding, state_cache
from clock.storage.game_files.loading import FORMAT_NAME, MOST_BYTES, MOST_EVENTS

# This leaves room for the opening state in the file.
MOST_LOG_BYTES = 8 * 1024 * 1024


def write_game(game: Game, screen: Mapping[str, object] | None = None) -> bytes:
    """`screen` is the TV's look, which stands beside the log."""
    log_bytes = MOST_LOG_BYTES
    # The events that are left out make the opening state larger.
    while len(content := _written(game, log_bytes, screen)) > MOST_BYTES and log_bytes:
        log_bytes //= 2
    return content


def _written(game: Game, log_bytes: int, screen: Mapping[str, object] | None) -> bytes:
    start, events = _latest_events(game, log_bytes)
    opening = encoding.dump_state(state_cache.folded(game, start))
    heading = {"format": FORMAT_NAME, "version": encoding.FORMAT_VERSION, "saved_at": now()}
    heading |= {"uuid": str(game.uuid), "name": game.name}
    heading |= {"screen": screen} if screen else {}
    # The events are JSON already, and read well one to a line.
    top = json.dumps(heading, ensure_ascii=False).removesuffix("}")
    log = ",\n".join(events)
    return f'{top},\n"opening": {opening},\n"log": [\n{log}\n]}}\n'.encode()


def _latest_events(game: Game, log_bytes: int) -> tuple[int, list[str]]:
    """As many as a file holds, and the version that they follow on from."""
    newest_first = game.log.filter(version__lte=game.version).order_by("-version")
    events: list[str] = []
    size, start, earliest_undone = 0, game.version, game.version + 1
    for entry in newest_first[:MOST_EVENTS].iterator(chunk_size=50):
        line = _line(entry)
        size += len(line.encode()) + len(",\n")
        if size > log_bytes:
            break
        events.append(line)
        earliest_undone = min(earliest_undone, entry.undoes or earliest_undone)
        # An undo is never parted from the action that it takes back.
        if entry.version <= earliest_undone:
            start = entry.version - 1
    return start, events[: game.version - start][::-1]


def _line(entry: LogEntry) -> str:
    """The event, and who caused it unless that was the host."""
    if entry.actor == HOST:
        return entry.event_json
    actor = json.dumps(asdict(entry.actor), ensure_ascii=False)
    return f'{entry.event_json.removesuffix("}")},"actor":{actor}}}'
