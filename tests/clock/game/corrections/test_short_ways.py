from decimal import Decimal

import pytest

from clock.game.commands import read_command
from clock.game.decisions import decide
from clock.game.rights import HOST
from clock.storage.encoding import dump_event
from tests.clock.game.cash.test_standings import five, places
from tests.clock.game.refused import refused
from tests.clock.night import Night


def bounties(night):
    return [(player.bounty, player.bounties_won) for player in night.state.roster]


def test_reinstating_returns_the_bounty_and_the_old_seat_if_it_is_free():
    night = five(bounty=Decimal(4), bounty_kind="progressive").do("draw_seats")
    before = night.state.roster
    night.do("eliminate", player="Ed", by="Ann")
    assert night.do("reinstate", player="Ed").state.roster == before
    seat = night.player("Ed").seat
    night.do("eliminate", player="Ed", by="Ann").do("move", player="Bo", table=1, seat=seat.seat)
    assert night.do("reinstate", player="Ed").player("Ed").seat not in (None, seat)
    with refused("still_in"):
        night.do("reinstate", player="Ed")


def test_reinstating_after_the_end_reopens_the_game_paused():
    night = five().do("resume").do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    view = night.wait(minutes=30).do("reinstate", player="Bo").view
    assert (view["status"], view["row"], "results" in view) == ("paused", 0, False)


def test_a_corrected_winner_moves_progressive_bounties_down_the_line():
    night = five(bounty=Decimal(8), bounty_kind="progressive")
    night.do("eliminate", player="Ed", by="Di").do("eliminate", player="Cy", by="Ann")
    night.do("set_knockout", player="Ed", by="Cy")
    assert bounties(night) == [(14, 6), (8, 0), (0, 4), (8, 0), (0, 0)]
    with refused("winner_out"):
        night.do("set_knockout", player="Cy", by="Ed")


def test_a_purchase_is_taken_back_at_the_price_that_it_had():
    night = five().do("rebuy", player="Ann").do("set_prices", rebuy_price=12)
    night.do("set_prices", rebuy_price=15, from_now=True).do("rebuy", player="Ann")
    pools = [night.do("take_back", player="Ann", what="rebuy").counters.prize_pool for _ in "12"]
    assert pools == [112, 100]
    with refused("not_bought"):
        night.do("take_back", player="Ann", what="rebuy")


def test_without_the_rebuy_that_brought_them_back_they_are_out_again_where_they_were():
    night = five().do("eliminate", player="Ed").do("rebuy", player="Ed")
    night.do("eliminate", player="Di", by="Ed")
    with refused("winner_out"):
        night.do("take_back", player="Ed", what="rebuy")
    night.do("set_knockout", player="Di", by="").do("take_back", player="Ed", what="rebuy")
    assert places(night) == {"Di": 4, "Ed": 5}


def test_a_deal_outlives_a_correction_among_its_players_but_not_one_that_adds_to_them():
    night = five().do("eliminate", players=["Di", "Ed"]).do("deal", amounts=[30, 30, 40])
    assert night.do("eliminate", player="Cy").do("reinstate", player="Cy").state.deal
    with refused("deal_recorded"):
        night.do("reinstate", player="Di")


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "set_place", "player": 3, "place": 3},
        {"type": "set_knockout", "player": 3, "by": 2},
        {"type": "reinstate", "player": 3},
    ],
)
def test_a_correction_of_the_first_knock_out_does_not_store_the_others(fields):
    night = Night(players=100, bounty=Decimal(5))
    for loser in range(3, 101):
        night.do("eliminate", player=loser, by=1)
    event = decide(
        night.state, read_command({"id": "any", **fields}), night.now, night.chance, HOST
    )
    assert len(dump_event(event)) < 2_000
