"""The command behind a request or a claim: trying it out, and carrying it out."""

from collections.abc import Callable
from random import Random
from uuid import uuid4

from django.db import transaction

from clock.game.command import Command
from clock.game.decisions import consider
from clock.game.events import Event
from clock.game.refusals import Objection, Refusal
from clock.game.rights import Actor, NotAllowed
from clock.game.state import State
from clock.models import Game, Request
from clock.now import now
from clock.phones import changes
from clock.storage import writer


def forced(state: State, command: Command) -> tuple[Event, Objection | None]:
    """What would come of it, and what staff would have to overrule. Raises any other `Refusal`."""
    return consider(state, command, now(), Random(0))


def grant(
    game: Game, request: Request, command: Command | None, actor: Actor, *, force: bool
) -> Game:
    """Call it in the writer's turn, which a `Refusal` must then end."""
    # First, or the command would count as recording its own request.
    request.version = game.version + 1 if command else None
    close(game, request, Request.Status.DONE)
    if command is None:
        return game
    sent = command.model_copy(update={"id": uuid4().hex, "force": force})
    return writer.carry_out(game, sent, actor)


def if_unquestioned(
    game: Game, request: Request, give: Callable[[Game, Request, Actor], None], actor: Actor
) -> None:
    """Grant it at once. If that needs overruling, the host or an earlier answer, it waits."""
    try:
        with transaction.atomic():
            give(game, request, actor)
    except (Refusal, NotAllowed):
        request.refresh_from_db()


def close(game: Game, request: Request, status: Request.Status) -> None:
    request.status = status
    request.save(update_fields=["status", "version"])
    changes.tell_of(game, [request])
