"""The one module that writes games: a command, a transaction, then the news."""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from uuid import uuid4

from django.db import IntegrityError, transaction
from pydantic import ValidationError

from blindup.common.instants import to_datetime
from blindup.common.problems import gettext_noop as _
from clock import signals
from clock.access import admin_codes
from clock.game import rights
from clock.game.cash.counters import check_sums
from clock.game.codes import ALPHABET, CODE_LENGTH
from clock.game.command import Command
from clock.game.corrections.undo import Undo
from clock.game.decisions import decide
from clock.game.events import Action, Event
from clock.game.events.night import Recorded
from clock.game.floor.entries import AddNames
from clock.game.floor.seating import with_door
from clock.game.previews import check_as_previewed
from clock.game.refusals import Refusal
from clock.game.rights import BLIND_UP, HOST, Actor
from clock.game.state import Final, Phones, opening_state
from clock.game.timing.ending import steering_due_at
from clock.models import Game, LogEntry
from clock.now import now
from clock.storage import encoding, expiry, state_cache, statements, undoing
from clock.storage.game_files.loading import SavedGame
from structure.planning.plan import Plan

MOST_COMMANDS = 50_000
# In characters. One seat draw for a full field is half a million.
LARGEST_LOG = 100_000_000
CHECKPOINT_EVERY = 50
CHECKPOINTS_KEPT = 3

_chance = secrets.SystemRandom()


def find(code: str) -> Game | None:
    """The game with its state at hand, so that using it asks no more of the database.

    Raises `Unreadable`.
    """
    if (game := statements.live_game(code)) is None:
        return None
    try:
        if game.format_version == encoding.FORMAT_VERSION:
            game.state = state_cache.current(game)
            return game
    except Game.DoesNotExist:
        return None
    except ValidationError:
        pass
    text = _("This game was stored by another version of Blind Up. Open it with the newest one.")
    raise encoding.Unreadable("other_format", text)


def create(
    plan: Plan,
    *,
    admin_code: str | None,
    name: str = "",
    names: Sequence[str] = (),
    phones: Phones = "off",
    door: bool = False,
    guests: Sequence[str] = (),
    final: Final | None = None,
) -> Game:
    """`guests` are those of the names that start with the tick."""
    chip_values = tuple(chips.value for chips in plan.chips)
    state = opening_state(
        plan.settings, plan.structure, own_rows=plan.own_rows, chip_values=chip_values, final=final
    )
    state = replace(state, phones=phones)
    if door:
        state = with_door(state, _chance)
    if names:
        naming = AddNames(id="names", type="add_names", names=tuple(names), force=True)
        state = decide(state, naming, now(), _chance, HOST).apply(state)
    if guests:
        ticked = (replace(one.person, is_guest=True) for one in state.roster if one.name in guests)
        state = Recorded(at=now(), cause="entry_set", people=tuple(ticked)).apply(state)
    game = Game(name=name, opening_json=encoding.dump_state(state))
    game.state = state
    admin_codes.set_code(game, admin_code)
    with transaction.atomic():
        _insert(game)
        signals.game_changed.send(Game, game=game, before=None, event=None, actor=HOST)
    return game


def restore(saved: SavedGame, *, admin_code: str | None) -> Game:
    """A new game with the history of a saved one."""
    undone = set(saved.undoes.values())
    entries = [
        _entry(at, f"loaded {at}", event, saved.undoes.get(at), saved.actors.get(at, HOST))
        for at, event in enumerate(saved.events, start=1)
    ]
    game = Game(uuid=saved.uuid, name=saved.name, opening_json=encoding.dump_state(saved.opening))
    game.state = saved.state
    game.version = game.loaded_version = len(entries)
    game.log_size = sum(len(entry.event_json) for entry in entries)
    admin_codes.set_code(game, admin_code)
    with transaction.atomic():
        _insert(game)
        for entry in entries:
            entry.game, entry.undone = game, entry.version in undone
        LogEntry.objects.bulk_create(entries, batch_size=500)
        game.checkpoints.create(version=game.version, state_json=encoding.dump_state(saved.state))
        signals.game_changed.send(Game, game=game, before=None, event=None, actor=HOST)
    undoing.prepare(game)
    return game


def execute(game: Game, command: Command, actor: Actor) -> Game:
    """The game after a command.

    Raises `NotAllowed`, `Refusal`, or `Game.DoesNotExist` if it has just gone.
    """
    rights.require(actor, command.right)
    return carry_out(game, command, actor)


def carry_out(game: Game, command: Command, actor: Actor) -> Game:
    """As `execute`, for a command that needs no right of the actor's: a trusted player's, say.

    Inside a `turn`, carry out only one, and go on with the game that this returns.
    """
    if isinstance(command, Undo):
        undoing.prepare(game)
    with turn(game) as game:
        if statements.is_logged(game, command.id):
            return game
        _check_log_limits(game)
        before, undoes = game.state, None
        if isinstance(command, Undo):
            event, undoes, game.state = undoing.undo(game, latest_action(game), command, actor)
        else:
            event = decide(game.state, command, now(), _chance, actor)
            game.state = event.apply(game.state)
        check_sums(game.state, before)
        check_as_previewed(command, before, game.state, event.at, actor)
        if not command.preview:
            if actor != BLIND_UP:  # Steering alone must not keep a forgotten game.
                game.expires_at = expiry.renewed(game, before)
            _append(game, _entry(game.version + 1, command.id, event, undoes, actor))
            signals.game_changed.send(Game, game=game, before=before, event=event, actor=actor)
    return game


@transaction.atomic
def record(game: Game, event: Event) -> None:
    """Store an event that no command asked for."""
    if stored := statements.writers_turn(game):
        before = stored.state
        stored.state = event.apply(before)
        stored.expires_at = expiry.renewed(stored, before)
        _append(stored, _entry(stored.version + 1, uuid4().hex, event, None, BLIND_UP))
        signals.game_changed.send(Game, game=stored, before=before, event=event, actor=BLIND_UP)


@contextmanager
def turn(game: Game) -> Iterator[Game]:
    """A transaction, and the game as it is stored, which no other writer can change meanwhile."""
    with transaction.atomic():
        if (stored := statements.writers_turn(game)) is None:
            raise Game.DoesNotExist
        yield stored


def touch(game: Game, **shown: object) -> None:
    """Tell the screens of a change beside the log. Call it in that change's transaction.

    What is `shown` goes into every snapshot under those keys, so it must be nobody's secret.
    """
    with transaction.atomic(savepoint=False):
        if stored := statements.writers_turn(game):
            game.side_version = stored.side_version + 1
            game.side_json = json.dumps(json.loads(stored.side_json) | shown)
            statements.update(game, "side_version", "side_json")
            signals.game_touched.send(Game, game=game)


def rename(game: Game, name: str) -> Game:
    with turn(game) as stored:
        stored.name = name
        statements.update(stored, "name")
        touch(stored)
    return stored


def delete(game: Game) -> None:
    with transaction.atomic():
        if latest := statements.writers_turn(game):
            signals.game_leaving.send(Game, game=latest)
            game.delete()


def latest_action(game: Game) -> LogEntry | None:
    """What an undo would take back."""
    return game.log.filter(undoable=True, undone=False).order_by("-version").first()


def _check_log_limits(game: Game) -> None:
    if game.version >= MOST_COMMANDS:
        text = _("This game has reached its limit of %(most)s actions.")
        raise Refusal("log_full", text, most=MOST_COMMANDS)
    if game.log_size >= LARGEST_LOG:
        raise Refusal("log_full", _("This game's log is full. Save the game, and load it again."))


def _insert(game: Game) -> None:
    game.expires_at = expiry.from_now(game.state)
    while game.pk is None:
        game.code = "".join(secrets.choice(ALPHABET) for _place in range(CODE_LENGTH))
        try:
            with transaction.atomic():
                game.save()
        except IntegrityError:
            if not Game.objects.filter(code=game.code).exists():
                raise


def _entry(
    version: int, command_id: str, event: Event, undoes: int | None, actor: Actor
) -> LogEntry:
    return LogEntry(
        version=version,
        command_id=command_id,
        event_json=encoding.dump_event(event),
        undoable=isinstance(event, Action),
        undoes=undoes,
        actor_role=actor.role,
        actor_id=actor.id,
        actor_label=actor.label,
    )


def _append(game: Game, entry: LogEntry) -> None:
    entry.game = game
    statements.insert(entry)
    game.version = entry.version
    game.log_size += len(entry.event_json)
    due_at = steering_due_at(game.state, now())
    game.wake_at = None if due_at is None else to_datetime(due_at)
    statements.update(game, "version", "log_size", "expires_at", "wake_at")
    if entry.undoes:
        game.log.filter(version=entry.undoes).update(undone=True)
    if game.version % CHECKPOINT_EVERY == 0:
        game.checkpoints.create(version=game.version, state_json=encoding.dump_state(game.state))
        oldest_kept = game.version - (CHECKPOINTS_KEPT - 1) * CHECKPOINT_EVERY
        game.checkpoints.filter(version__lt=oldest_kept).delete()
    transaction.on_commit(partial(state_cache.memory.keep, game, game.version, game.state))
