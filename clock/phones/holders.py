"""Who holds a pass to a game: making a helper, and taking any pass away."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from blindup.common.problems import gettext_noop as _
from clock.access import passes
from clock.game.refusals import Refusal
from clock.game.rights import REQUEST, NotAllowed
from clock.models import Game, Pass, Request
from clock.phones import changes
from clock.storage import writer

MOST_HELPERS = 50


def helpers(game: Game) -> QuerySet[Pass]:
    return game.passes.exclude(role="player")


def players(game: Game) -> QuerySet[Pass]:
    """Those who have been granted a name."""
    return game.passes.filter(player__isnull=False)


def claimed(game: Game) -> set[int | None]:
    return set(players(game).values_list("player", flat=True))


def add_helper(game: Game, label: str, *, cash: bool) -> tuple[Pass, str]:
    with writer.turn(game) as game:
        if helpers(game).count() >= MOST_HELPERS:
            text = _("A game has at most %(most)s helpers. Remove one first.")
            raise Refusal("too_many_helpers", text, most=MOST_HELPERS)
        writer.touch(game)
        return passes.issue(game, "cashier" if cash else "helper", label)


def revoke(game: Game, holders: Iterable[Pass]) -> None:
    """A player's requests stay. Call it in the writer's turn."""
    leaving = list(holders)
    changes.tell(game, leaving)
    forget(game, [held.pk for held in leaving])


def forget(game: Game, ids: Collection[int]) -> None:
    game.requests.filter(holder__in=ids, kind__in=Request.OF_THE_PHONE).delete()
    game.passes.filter(pk__in=ids).delete()


def still_held(game: Game, held: Pass | None) -> Pass:
    """A player's pass as it stands in the writer's turn, which it may not have lasted until."""
    latest = held and players(game).filter(pk=held.pk).first()
    if latest is None or game.state.phones == "off":
        raise NotAllowed(REQUEST)
    return latest
