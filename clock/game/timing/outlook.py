"""What is still to come in a game: the chips to be bought, and the finish."""

from dataclasses import replace
from decimal import Decimal

from blindup.common.instants import MINUTE_MS
from clock.game.cash.counters import Counters
from clock.game.state import State
from clock.game.timing import windows
from clock.game.timing.timer import Position
from structure.planning.estimates import rebuys_per_player, reentries_per_player
from structure.planning.forecast import Forecast, forecast_finish


def with_those_to_come(state: State, counters: Counters, row: int) -> Counters:
    """As if those who wait had entered, and while entries are open those who are expected."""
    settings, waiting = state.settings, len(state.waiting)
    newcomers = sum(one.item == "entry" for one in state.waiting)
    expected = settings.players if state.door and row in windows.entry_rows(state) else 2
    absent = max(expected - counters.people - newcomers, 0)
    if not (more := waiting + absent):
        return counters
    bonuses = min(absent, max(settings.bonus_players - counters.bonuses, 0))
    chips = more * settings.stack + bonuses * settings.bonus_chips
    return replace(
        counters,
        players_left=counters.players_left + more,
        entries=counters.entries + more,
        people=counters.people + newcomers + absent,
        chips_in_play=counters.chips_in_play + chips,
    )


def chips_expected(state: State, counters: Counters, row: int) -> int:
    """The chips of the planned purchases not yet made, while their windows are still to close."""
    settings, chips = state.settings, Decimal(0)
    if row < windows.rebuy_rows(state).stop:
        rebuys = counters.people * rebuys_per_player(settings) - counters.rebuys
        chips += max(rebuys, Decimal(0)) * settings.chips_per_rebuy
    if row < _reentries_close(state):
        entries = counters.people * (1 + reentries_per_player(settings)) - counters.entries
        chips += max(entries, Decimal(0)) * settings.stack
    if row < windows.addon_rows(state).stop:
        addons = counters.players_left * settings.addon_share / 100 - counters.addons
        chips += max(addons, Decimal(0)) * settings.addon_chips
    return round(chips)


def _reentries_close(state: State) -> int:
    return windows.entry_rows(state).stop if state.settings.reentries else 0


def wait_for_start(state: State, now: int) -> int:
    """Until the planned start. A game that ends with its rows, or before then, waits for none."""
    starts_at = state.settings.starts_at
    is_waiting = state.status == "ready" and (state.end_time or state.stop_at) is not None
    return max(0, starts_at - now) if is_waiting and starts_at < state.target(now) else 0


def is_running_late(state: State, forecast: Forecast, now: int) -> bool:
    # A slow plan leaves more chips at its end on purpose, and a re-fit would not change that.
    grace = state.settings.level_minutes * MINUTE_MS if state.settings.speed == "slow" else 0
    return now + forecast.likely > state.target(now) + grace


def time_to_finish(state: State, counters: Counters, position: Position) -> Forecast:
    counters = with_those_to_come(state, counters, position.row)
    closed_from = max(
        windows.rebuy_rows(state).stop, windows.addon_rows(state).stop, _reentries_close(state)
    )
    return forecast_finish(
        state.rows,
        row=position.row,
        remaining_ms=position.remaining_ms,
        players_left=counters.players_left,
        chips_in_play=counters.chips_in_play,
        purchases_close_row=closed_from - 1 if position.row < closed_from else None,
        chips_expected=chips_expected(state, counters, position.row),
    )
