"""What holds of a game after any command."""

from collections import Counter
from dataclasses import asdict, replace
from decimal import Decimal

from clock.game.cash import standings
from clock.game.cash.accounts import cash_of, settle_up
from clock.game.cash.cash_table import cash_table
from clock.game.cash.counters import count, pool_steps
from clock.game.cash.deals import still_to_win
from clock.game.cash.expenses import house_holds
from clock.game.cash.funds import funds_of
from clock.game.cash.side_pots import side_pots
from clock.game.public_view import public_view
from clock.storage.encoding import dump_state, load_state
from clock.storage.game_files.consistency import is_consistent
from tests.clock.night import assert_fits_the_definition


def assert_every_promise(state, now):
    assert is_consistent(state)
    view = public_view(state, now)
    assert_fits_the_definition(view)
    a_fresh_fold_agrees(state)
    if state.roster:  # Until then, a guaranteed pool is nobody's.
        the_money_balances(state)
        screens_list_what_the_results_pay(state, view)
        settling_up_squares_everyone(state)
    what_was_sold_is_in_the_funds(state.books)
    everyone_in_has_a_seat_of_their_own(state)
    the_room_has_every_table(state)
    nobody_who_waits_is_in_the_pool(state)
    nothing_is_negative(state)
    places_have_no_gaps_but_after_ties(state)


def a_fresh_fold_agrees(state):
    assert load_state(dump_state(state)).books == state.books


def the_money_balances(state):
    cash, counters = cash_of(state), count(state)
    bought = sum(player.cost for player in state.roster)
    chips = sum(fact.amount for fact in state.ledger.facts if fact.kind == "cash_in")
    assert cash.paid + cash.owed - cash.overpaid + cash.settled == bought + chips
    assert cash.handovers or not cash.settled
    prizes = sum(standings.prizes(state, counters.prize_pool))
    bounties = sum(player.bounty + player.bounties_won for player in state.roster)
    assert (prizes, bounties) == (counters.prize_pool, counters.bounties)
    kept = counters.cut + counters.kept_back + counters.charges
    assert prizes + bounties + kept == bought + counters.from_house
    funds = funds_of(state)
    assert sum(fund.amount for fund in funds) == bought + counters.from_house
    assert sum(fund.amount for fund in funds if fund.to == "pool") == prizes
    assert min(fund.amount for fund in funds) >= 0
    if state.status == "finished":
        # What the house has is what it is to keep, and what it has yet to hand out or be paid.
        has = cash.in_box + cash.by_transfer.left
        season = sum(fund.amount for fund in funds if fund.to == "season")
        not_won = sum(pot.holds for pot in side_pots(state)) + cash_table(state).gap
        to_hand_out = sum(account.balance for account in cash.accounts)
        assert has + counters.from_house == house_holds(state) + season + not_won + to_hand_out


def what_was_sold_is_in_the_funds(books):
    sold = books.total(lambda item: item.price, *books.prices.items, "charge")
    assert sold == sum(player.cost for player in books.roster)
    held = sum(player.bounty + player.bounties_won for player in books.roster)
    assert books.total(lambda item: item.bounty, *books.prices.items) == held + books.forfeited


def everyone_in_has_a_seat_of_their_own(state):
    seats = [player.seat for player in state.roster if player.seat]
    assert len(set(seats)) == len(seats)
    for player in state.roster:
        assert bool(player.seat) == (player.is_in and bool(state.seating.buttons))


def the_room_has_every_table(state):
    if tables := state.settings.tables:
        assert all(player.seat.table <= len(tables) for player in state.roster if player.seat)


def nobody_who_waits_is_in_the_pool(state):
    newcomers = {one.id for one in state.waiting if one.item == "entry"}
    assert newcomers.isdisjoint(fact.player for fact in state.ledger.facts)
    assert {one.id for one in state.waiting}.isdisjoint(p.id for p in state.roster if p.is_in)


def nothing_is_negative(state):
    figures = [*asdict(count(state)).values(), *asdict(pool_steps(state)).values()]
    for one in state.roster:
        figures += [one.paid, one.bounty, one.bounties_won, one.knockouts]
    figures += [house_holds(state), *(pot.holds for pot in side_pots(state))]
    figures += [account.won for account in cash_of(state).accounts]
    assert min(figures) >= 0
    assert count(state).average_stack > 0 or not state.roster


def places_have_no_gaps_but_after_ties(state):
    places = sorted(standings.places(state).values())
    first = len(state.roster) - len(places) + 1
    for index, place in enumerate(places):
        assert place == first + index or (index and place == places[index - 1])


def screens_list_what_the_results_pay(state, view):
    listed = [Decimal(prize) for prize in view["prizes"]]
    listed += [0] * (len(state.roster) - len(listed))
    paid = standings.standings(state, count(state).prize_pool)
    open_places = sum(one.place is None for one in paid)
    assert sum(listed[: state.books.players_left]) == still_to_win(state)
    assert listed[open_places:] == [one.prize for one in paid[open_places:]]
    shown = [Decimal(result["prize"]) for result in view.get("results", ())]
    assert not shown or list(filter(None, shown)) == list(filter(None, listed))
    for result in view.get("results", ()):
        assert result["item"] in ("", *view["prize_items"][result["place"] - 1 : result["place"]])


def settling_up_squares_everyone(state):
    cash = cash_of(state)
    holder, *others = cash.accounts
    to_make, received = settle_up(cash, holder.player), Counter()
    for transfer in to_make:
        received[transfer.payee.id] += transfer.amount
        received[transfer.payer.id] -= transfer.amount
    assert len(to_make) < len(cash.accounts)
    assert all(received[account.player.id] == account.balance for account in others)


def same_night(state):
    """All but the clock, which a loaded game has stopped."""
    return replace(state, timer=None, furthest_row=0)
