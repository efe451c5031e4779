"""What a command does to the things beside the log. It runs in that command's transaction."""

from django.db.models import Q

from clock.game.events import Event
from clock.game.events.timing import Noted
from clock.game.state import State
from clock.models import Game, Request
from clock.phones import accounts, changes, holders, offers, requests, stacks
from clock.phones.rules.accounts import only_the_clock_differs


def after_a_command(game: Game, before: State | None, event: Event | None, **_rest: object) -> None:
    """In a game that has never used phones or counted chips, it asks nothing of the database."""
    if before is None or only_the_clock_differs(before, game.state):
        return
    if game.has_shown("leaders"):
        stacks.follow(game, before)
    offers.follow(game, before)
    if game.state.phones == before.phones == "off" and not game.has_shown("changes"):
        return
    if game.state.phones != before.phones:
        changes.tell_of(game, game.requests.waiting())
    if gone := _named(before) - _named(game.state):
        _part_with(game, gone)
    if isinstance(event, Noted):
        _follow_an_undo(game)
    else:
        requests.end_recorded(game, before)
    changes.tell(
        game, holders.players(game).filter(player__in=accounts.changed_since(game, before))
    )


def _named(state: State) -> set[int]:
    return {player.id for player in state.listed if player.name}


def _part_with(game: Game, gone: set[int]) -> None:
    """Taking an entry or its name away is a No to all that it asks. Its id may be given again."""
    theirs = game.requests.filter(player__in=gone)
    changes.tell_of(game, theirs.waiting())
    theirs.waiting().update(status=Request.Status.DECLINED)
    theirs.update(player=None)
    for request in game.requests.waiting():
        if gone.intersection(request.by):
            request.by = [winner for winner in request.by if winner not in gone]
            request.save(update_fields=["by"])
    game.passes.filter(typed_entry__in=gone).update(typed_entry=None)
    holders.revoke(game, game.passes.filter(player__in=gone))


def _follow_an_undo(game: Game) -> None:
    """An undone Yes is a No. A request that had ended with no answer waits for one again."""
    undone = game.log.filter(version=game.version).values_list("undoes", flat=True).first()
    if undone is None:
        return
    granted = Q(status=Request.Status.DONE, version=undone)
    recorded = Q(status=Request.Status.RECORDED, version__gte=undone, player__isnull=False)
    changes.tell_of(game, game.requests.filter(granted | recorded))
    game.requests.filter(granted).update(status=Request.Status.DECLINED)
    game.requests.filter(recorded).update(status=Request.Status.WAITING, version=None)
    requests.end_recorded(game, game.state)
