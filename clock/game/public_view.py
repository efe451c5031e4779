"""What every screen may know about a game, ready for JSON. Who has paid is not in it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, cast

from clock.game import snapshot
from clock.game.cash import standings
from clock.game.cash.counters import Counters, count
from clock.game.cash.deals import prizes_to_share
from clock.game.cash.funds import funds_of
from clock.game.floor.roster import has_names
from clock.game.floor.seating import first_buttons
from clock.game.ledger.facts import Sale
from clock.game.state import State
from clock.game.timing import windows
from clock.game.timing.outlook import is_running_late, time_to_finish, wait_for_start
from structure.planning.chips import colour_of
from structure.planning.rows import rows_as_json

Json = dict[str, Any]


def public_view(state: State, now: int) -> Json:
    counters = count(state)
    return {**steady_view(state, counters), **timed_view(state, counters, now)}


def timed_view(state: State, counters: Counters, now: int) -> snapshot.Timed:
    """The part that time changes. It costs the same however many players there are."""
    position = state.position(now)
    return {
        "server_time": now,
        "row": position.row,
        "remaining_ms": position.remaining_ms,
        "planned_end": state.planned_end(now),
        "forecast": _forecast(state, counters, now),
    }


def steady_view(state: State, counters: Counters) -> snapshot.Steady:
    """The part that holds until the next event."""
    structure, listed = state.structure, standings.awards(state, counters.prize_pool)
    prizes = standings.prizes(state, counters.prize_pool)
    view: snapshot.Steady = {
        "status": state.status,
        "rows": cast(list[snapshot.Row], rows_as_json(state.rows)),
        "own_rows": state.own_rows,
        "steerable": state.is_steerable,
        "last_rebuy_level": structure.last_rebuy_level,
        "addon_level": structure.addon_level,
        "windows": _windows(state),
        "ending": {"keep_time": state.settings.keep_time, "hard_stop": state.settings.hard_stop},
        "stop": _stop(state),
        "colour_ups": [{"value": one.value, "row": one.row} for one in structure.colour_ups],
        "chips": _chips(state),
        "finished_at": state.finished_at,
        "currency": state.settings.currency,
        "counters": _counters(counters),
        "shown": _shown(state),
        "terms": _terms(state, listed.places),
        "prizes": _amounts(prizes),
        "prize_items": [*listed.things, *[""] * (len(prizes) - len(listed.things))],
        "prize_warnings": [warning.code for warning in listed.warnings],
        "deal": _deal(state),
        "to_money": standings.to_money(counters.players_left, prizes),
        "closed_from_row": windows.closed_from_row(state),
        "hand": state.hand.number if state.hand else None,
        "phones": state.phones,
        "door": state.door,
        "waiting": _waiting(state),
        "seats_free": state.seats_free and max(state.seats_free, 0),
    }
    if state.deal or (state.finished_at is not None and state.books.players_left > 1):
        view["prizes_to_share"] = _amounts(prizes_to_share(state))
    if lists_players(state):
        view["players"] = _players(state)
    if state.seating.buttons:
        view["seating"] = _seating(state)
    if state.finished_at is not None:
        view["results"] = _results(state, counters, listed.places)
    if state.is_final and state.status == "ready":
        view["starting_stacks"] = _starting_stacks(state)
    return view


def _starting_stacks(state: State) -> list[snapshot.StartingStack]:
    entries = (one for one in state.ledger.facts if isinstance(one, Sale) and one.item == "entry")
    return [
        {"player": entry.player, "chips": state.books.prices.sold_in(entry).chips}
        for entry in entries
    ]


def as_amount(amount: Decimal) -> str:
    return f"{amount:.2f}"


def _amounts(amounts: Iterable[Decimal]) -> list[str]:
    return list(map(as_amount, amounts))


def _windows(state: State) -> snapshot.Windows:
    def ends(rows: range) -> snapshot.Window:
        return [rows[0], rows[-1]] if rows else None

    return {
        "rebuys": ends(windows.rebuy_rows(state)),
        "entry": ends(windows.entry_rows(state)),
        "addon": ends(windows.addon_rows(state)),
    }


def _stop(state: State) -> snapshot.Stop | None:
    if not state.settings.hard_stop or state.finished_at is not None:
        return None
    # Once the game has begun, neither depends on the time.
    begun = state.started_at or 0
    return {"row": state.row_at_stop(begun), "stands_ms": state.stop_stands_ms(begun)}


def _chips(state: State) -> list[snapshot.Chip]:
    case = state.settings.case
    return [{"value": value, "colour": colour_of(value, case)} for value in state.chip_values]


def _forecast(state: State, counters: Counters, now: int) -> snapshot.Forecast:
    if (end := state.finished_at) is not None:
        return {
            "early": end,
            "likely": end,
            "late": end,
            "wait_ms": 0,
            "rough": False,
            "running_late": False,
        }
    ahead, wait = time_to_finish(state, counters, state.position(now)), wait_for_start(state, now)
    return {
        "early": now + ahead.early,
        "likely": now + ahead.likely,
        "late": now + ahead.late,
        "wait_ms": wait,
        "rough": ahead.rough,
        "running_late": is_running_late(state, ahead, now + wait),
    }


def _counters(counters: Counters) -> snapshot.Counters:
    return {
        "players_left": counters.players_left,
        "entries": counters.entries,
        "people": counters.people,
        "rebuys": counters.rebuys,
        "addons": counters.addons,
        "bonuses": counters.bonuses,
        "chips_in_play": counters.chips_in_play,
        "average_stack": counters.average_stack,
        "prize_pool": as_amount(counters.prize_pool),
        "cut": as_amount(counters.cut),
    }


def _shown(state: State) -> list[snapshot.ShownFund]:
    funds = (fund for fund in funds_of(state) if fund.shown)
    return [{"name": fund.name, "amount": as_amount(fund.amount)} for fund in funds]


def _terms(state: State, places: int) -> snapshot.Terms:
    declared = snapshot.IN_TERMS.items()
    terms = {name: setting.as_json(getattr(state.settings, name)) for name, setting in declared}
    return terms | {"rebuy_price": as_amount(state.rebuy_price), "places": places}


def _deal(state: State) -> snapshot.RecordedDeal | None:
    if state.deal is None:
        return None
    return {
        "players": [share.player for share in state.deal.shares],
        "amounts": _amounts(share.amount for share in state.deal.shares),
        "left_to_play_for": as_amount(state.deal.left_to_play_for),
    }


def _players(state: State) -> list[snapshot.Player]:
    places = standings.places(state)
    players: list[snapshot.Player] = [
        {
            "id": player.id,
            "name": player.name,
            "table": player.seat.table if player.seat else None,
            "seat": player.seat.seat if player.seat else None,
            "place": places.get(player.id),
            "knockouts": player.knockout_count,
        }
        for player in state.roster
    ]
    for shown, player in zip(players, state.roster, strict=True):
        if state.settings.bounty:
            shown["bounty"] = as_amount(player.bounty)
        if player.person.is_fixed:
            shown["fixed"] = True
    return players


def _waiting(state: State) -> list[snapshot.Waiting]:
    people = map(state.person_of, state.waiting if state.finished_at is None else ())
    return [{"id": person.id, "name": person.name} for person in people]


def _seating(state: State) -> snapshot.Seating:
    seating = state.seating
    return {
        "table_size": seating.table_size,
        "final_table_size": seating.final_table_size or seating.table_size,
        "drawn_at": seating.drawn_at,
        "buttons": [{"table": one.table, "seat": one.seat} for one in first_buttons(state)],
        "moves": [
            {"player": move.player, "table": move.to.table, "seat": move.to.seat, "at": move.at}
            for move in seating.latest_changes
        ],
        "last_moved": list(seating.last_moved),
    }


def called_by(state: State) -> dict[int, int]:
    """By id, the N of "Player N". With no list of players, a count or a deal counts them off."""
    if lists_players(state):
        return {player.id: player.id for player in state.roster}
    counted = (
        sorted(stack.player for stack in state.final_count.stacks) if state.final_count else ()
    )
    return {player: number for number, player in enumerate(counted or state.dealt, start=1)}


def lists_players(state: State) -> bool:
    return has_names(state.roster) or bool(state.seating.buttons or state.waiting)


def _results(state: State, counters: Counters, last_place: int) -> list[snapshot.Result]:
    numbers = called_by(state)
    return [
        {
            "id": standing.player.id,
            "name": standing.player.name,
            "number": numbers.get(standing.player.id),
            "place": standing.place or 0,
            "prize": as_amount(standing.prize),
            "bounties": as_amount(standing.bounties),
            "item": standing.item,
            "tied_for": list(standing.tied_for),
            "knockouts": standing.player.knockout_count,
        }
        for standing in standings.standings(state, counters.prize_pool)
        if standing.prize or (standing.place or 0) <= last_place
    ]
