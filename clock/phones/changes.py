"""Telling a phone that its private view has changed, through the snapshot that everyone gets.

The snapshot lists a mark for each of the latest changes. Only the phone knows its own mark, and
each is used once, so the list says nothing of who is meant.
"""

from collections.abc import Iterable
from hashlib import sha256

from django.db.models import Q

from clock.models import Game, Pass, Request
from clock.storage import writer

MARKS_KEPT = 16


def count(game: Game) -> int:
    return int(game.side["changes"]["count"])


def mark_of(held: Pass) -> str:
    return sha256(f"{held.token_hash} {held.changed_at}".encode()).hexdigest()[:8]


def tell(game: Game, holders: Iterable[Pass]) -> None:
    """Call it in the writer's turn. Staff look again at any change, so need no telling."""
    told = {held.pk: mark_of(held) for held in holders}
    if not told:
        return
    total = count(game) + len(told)
    # In order of mark, since the order of the passes is that of checking in.
    marks = [*game.side["changes"]["marks"], *sorted(told.values())]
    game.passes.filter(pk__in=told).update(changed_at=total)
    # Past the length of the list every phone finds that it has missed some, and looks.
    kept = marks[-MARKS_KEPT:] if len(told) <= MARKS_KEPT else []
    writer.touch(game, changes={"count": total, "marks": kept})


def tell_of(game: Game, requests: Iterable[Request]) -> None:
    """Tell the phones that these requests have changed. Some may have none."""
    changed = list(requests)
    phones = {one.holder_id for one in changed if one.holder_id}
    players = {one.player for one in changed if one.player and one.kind not in one.OF_THE_PHONE}
    if told := list(game.passes.filter(Q(pk__in=phones) | Q(player__in=players))):
        tell(game, told)
    elif changed:
        writer.touch(game)
