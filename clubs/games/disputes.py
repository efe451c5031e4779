"""A game and its loaded copies may have different results for one night."""

from collections.abc import Iterable
from copy import copy
from operator import attrgetter

from clock.game.state import State
from clubs.files import records
from clubs.games import linking, results
from clubs.members import Directory
from clubs.models import Night, Result

# All but the member and the points, which the club works out by itself, and what only a
# formula reads, which an earlier release did not store.
_FIGURES = attrgetter(*records.Result.model_fields.keys() - {"member", "figures"})


def agree(night: Night, state: State) -> bool:
    """Whether the game is over, with the results that the night has."""
    return outcome(night, state) == _figures(night.results.all())


def outcome(night: Night, state: State) -> set[object] | None:
    if state.finished_at is None:
        return None
    return _figures(results.read(copy(night), state, Directory(night.club)))


def _figures(listed: Iterable[Result]) -> set[object]:
    return set(map(_FIGURES, listed))


def answer(night: Night, *, take: bool, about: str | None = None) -> None:
    """Take or leave the other copy's results. Does nothing if `about` names a different copy."""
    game = night.games.filter(code=night.disputed_by).first()
    if game is None or about not in (None, game.code):
        return
    with linking.holding(game, night.club) as latest:
        if asked := night.club.nights.disputed().filter(pk=night.pk, disputed_by=game.code).first():
            asked.disputed_by = ""
            asked.save(update_fields=["disputed_by"])
            if take:
                results.store(asked, latest)
