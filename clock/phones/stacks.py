"""Chip counts, and the leaders that every screen shows."""

from dataclasses import dataclass

from blindup.common.problems import Problem
from clock.game.cash.counters import count
from clock.game.floor.choosing import find_in_play
from clock.game.floor.roster import still_in
from clock.game.refusals import game_over
from clock.game.snapshot import Counted
from clock.game.state import State
from clock.models import ChipCount, Game
from clock.now import now
from clock.phones import changes, holders
from clock.phones.rules import counts as rules
from clock.storage import writer

LEADERS = 10


@dataclass(frozen=True, slots=True)
class Count:
    counted: Counted
    # Why it cannot be right, until staff say that it is.
    doubt: Problem | None


def all_counts(game: Game, only: int | None = None) -> list[Count]:
    """Largest first. One from before a bust or a rebuy has lapsed, unless that is undone."""
    stored = game.chip_counts.all() if only is None else game.chip_counts.filter(player=only)
    return sorted(_as_they_stand(game.state, list(stored)), key=_largest_first)


def counts(game: Game) -> list[Counted]:
    """Those that may lead, and that a deal may rest on."""
    return [one.counted for one in all_counts(game) if not one.doubt]


def preview(game: Game, who: int | str, chips: int) -> Count:
    return _as_they_stand(game.state, [_row(game, who, chips, is_checked=False)])[0]


def record(game: Game, who: int | str, chips: int, *, is_own: bool, is_checked: bool) -> Count:
    with writer.turn(game) as game:
        row = _row(game, who, chips, is_checked=is_checked)
        ChipCount.objects.bulk_create(
            [row],
            update_conflicts=True,
            unique_fields=["game", "player"],
            update_fields=["chips", "at", "rebuys", "chips_added", "is_checked"],
        )
        if not is_own:
            changes.tell(game, holders.players(game).filter(player=row.player))
        writer.touch(game, leaders=counts(game)[:LEADERS])
    return _as_they_stand(game.state, [row])[0]


def follow(game: Game, before: State) -> None:
    """After a command that may have changed the players or their chips."""
    # Undoing an entry frees its id for the next.
    if gone := {one.id for one in before.roster} - {one.id for one in game.state.roster}:
        game.chip_counts.filter(player__in=gone).delete()
    if rules.has_rewritten_the_past(before, game.state):
        _follow_a_correction(game, before)
    if (leaders := counts(game)[:LEADERS]) != game.side["leaders"]:
        writer.touch(game, leaders=leaders)


def _follow_a_correction(game: Game, before: State) -> None:
    """What was really bought before a count was in the stack, whatever the record then said."""
    rows = list(game.chip_counts.all())
    instants = {row.player: row.at for row in rows}
    old_stacks, old_chips = rules.bought_before(before, instants)
    stacks, chips = rules.bought_before(game.state, instants)
    stacks.subtract(old_stacks)
    chips.subtract(old_chips)
    for row in (row for row in rows if stacks[row.player] or chips[row.player]):
        row.rebuys = max(row.rebuys + stacks[row.player], 0)
        if row.chips_added is not None:
            row.chips_added = max(row.chips_added + chips[row.player], 0)
        row.save(update_fields=["rebuys", "chips_added"])


def _row(game: Game, who: int | str, chips: int, *, is_checked: bool) -> ChipCount:
    if game.state.finished_at is not None:
        raise game_over()
    player = find_in_play(game.state, who)
    return ChipCount(
        game=game,
        player=player.id,
        chips=chips,
        at=now(),
        rebuys=rules.stacks_bought(player),
        chips_added=rules.chips_added(game.state, player),
        is_checked=is_checked,
    )


def _as_they_stand(state: State, rows: list[ChipCount]) -> list[Count]:
    if not rows:
        return []
    left, in_play = {one.id: one for one in still_in(state.roster)}, count(state).chips_in_play
    found = []
    for row in rows:
        if (player := left.get(row.player)) and rules.stacks_bought(player) == row.rebuys:
            added = rules.chips_added(state, player)
            chips = row.chips + (0 if row.chips_added is None else max(added - row.chips_added, 0))
            doubt = None if row.is_checked else rules.doubt_about(state, chips, in_play)
            found.append(Count({"player": player.id, "chips": chips, "at": row.at}, doubt))
    return found


def _largest_first(one: Count) -> tuple[int, int]:
    return -one.counted["chips"], one.counted["player"]
