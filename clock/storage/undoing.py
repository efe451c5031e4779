"""Taking an action back: the game is folded again without it."""

from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game.corrections.undo import Undo, objection_to_undo, undoing
from clock.game.events import Event, fold
from clock.game.events.night import Finished
from clock.game.events.timing import Noted
from clock.game.refusals import Refusal, object_unless
from clock.game.rights import HOST, UNDO_ANY, Actor, NotAllowed, may
from clock.game.state import State
from clock.models import Game, LogEntry
from clock.now import now
from clock.storage import encoding, state_cache
from clock.storage.game_files.consistency import is_consistent

# An undo that would fold more actions than this gets a nearer checkpoint first.
REACH = 50


def undo(
    game: Game, latest: LogEntry | None, command: Undo, actor: Actor
) -> tuple[Event, int | None, State]:
    """The event, the version that it takes back, and the state after it."""
    at = now()
    if command.version is not None and (latest is None or latest.version != command.version):
        return Noted(at=at), None, game.state
    if command.command_id and (latest is None or latest.command_id != command.command_id):
        if game.log.filter(command_id=command.command_id, undoable=True, undone=False).exists():
            text = _("Something else has been recorded since, so that was not undone. See the log.")
            raise Refusal("not_the_latest", text)
        return Noted(at=at), None, game.state
    if latest is None:
        raise Refusal("nothing_to_undo", _("There is nothing to undo."))
    if not may_undo(game, latest, actor):
        raise NotAllowed(UNDO_ANY)
    action = latest.event
    if isinstance(action, Finished):  # The machine's clock may have been set since.
        action = replace(action, at=game.state.finished_at or action.at)
    is_loaded = latest.version <= game.loaded_version
    event = undoing(game.state, action, at, is_loaded=is_loaded)
    after = event.apply(_state_without(game, latest))
    object_unless(command.force, objection_to_undo(game.state, after, action, at))
    return event, latest.version, after


def may_undo(game: Game, action: LogEntry, actor: Actor) -> bool:
    return may(actor, UNDO_ANY) or (may(actor, "undo") and is_own(game, action, actor))


def is_own(game: Game, entry: LogEntry, actor: Actor) -> bool:
    # The ids in a file are those of another server's passes.
    is_from_here = actor == HOST or entry.version > game.loaded_version
    return is_from_here and (entry.actor_role, entry.actor_id) == (actor.role, actor.id)


def _state_without(game: Game, action: LogEntry) -> State:
    """The present state, had the latest action that still stands never happened."""
    before = state_cache.folded(game, action.version - 1)
    # Loading checks how a file starts and ends. The states between are checked on the way back.
    if action.version <= game.loaded_version and not is_consistent(before, proven=game.state):
        raise Refusal("damaged_log", _("The file that this game came from is damaged before here."))
    # Every later action has been undone already, which leaves the pauses and their like.
    since = game.log.filter(version__gt=action.version, undoable=False).order_by("version")
    return fold(before, map(encoding.load_event, since.values_list("event_json", flat=True)))


def prepare(game: Game) -> None:
    """See that a checkpoint lies a little before the latest action.

    Making one may fold the whole night, so this comes before the transaction, where other games
    would wait for it.
    """
    standing = game.log.filter(undoable=True, undone=False).order_by("-version")
    versions = list(standing.values_list("version", flat=True)[: REACH + 1])
    if len(versions) <= REACH:
        return
    latest, *_between, earliest = versions
    if not game.checkpoints.filter(version__gte=earliest, version__lt=latest).exists():
        state = state_cache.folded(game, earliest)
        game.checkpoints.create(version=earliest, state_json=encoding.dump_state(state))
        state_cache.memory.keep(game, earliest, state)
