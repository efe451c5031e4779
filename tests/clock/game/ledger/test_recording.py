"""Forgotten facts, recorded with `before`."""

from decimal import Decimal

import pytest

from tests.clock.game.cash.test_standings import five, places
from tests.clock.game.facts import bounties_won, fact_of, knock_out
from tests.clock.game.refused import refused
from tests.clock.night import Night


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize(("item", "price"), [("addon", 15), ("rebuy", 10)])
def test_a_forgotten_purchase_does_not_bring_its_buyer_back(item, price, is_over):
    night = knock_out(five(), "Ed", "Di")
    if is_over:
        knock_out(night, "Cy", "Bo").do("finish")
    before = places(night)
    night.do(item, player="Ed", before=fact_of(night, "Ed"))
    assert (night.player("Ed").cost, night.counters.prize_pool) == (20 + price, 100 + price)
    assert places(night) == before


def test_a_forgotten_purchase_has_the_terms_and_the_time_of_its_moment():
    night = five(bounty=Decimal(4), bonus_chips=0).do("resume")
    knock_out(night.wait(minutes=20), "Ed Ann")
    night.do("set_prices", rebuy_price=25, from_now=True)
    night.do("set_terms", rebuy_chips=5_000, rebuy_bounty=False)
    knock_out(night, "Di Ann").wait(minutes=200)
    night.do("rebuy", player="Bo", by="Ann", before=fact_of(night, "Ed"))
    night.do("rebuy", player="Cy", by="Ann", before=fact_of(night, "Di"))
    bo, cy = night.player("Bo"), night.player("Cy")
    assert [(one.cost, one.bounty) for one in (bo, cy)] == [(30, 4), (45, 0)]
    assert (night.counters.chips_in_play, bo.last_bust.level) == (125_000, 2)
    assert night.do("set_prices", rebuy_price=12).player("Bo").cost == 32


def test_a_purchase_cannot_be_put_after_its_buyer_went_out():
    night = knock_out(five(), "Ed", "Di")
    with refused("player_out"):
        night.do("addon", player="Ed", before=fact_of(night, "Di"))


def test_a_forgotten_rebuy_after_a_knock_out_brings_them_back_unless_they_were_disqualified():
    night = knock_out(five().do("disqualify", player="Cy", chips=0), "Ed", "Di")
    night.do("rebuy", player="Ed", before=fact_of(night, "Di"))
    assert places(night) == {"Di": 4, "Cy": 5}
    with refused("player_out"):
        night.do("rebuy", player="Cy", before=fact_of(night, "Di"))


def test_a_purchase_does_not_split_a_hand():
    night = five(bounty=Decimal("1.01")).do("eliminate", players=["Di", "Ed"], by=["Ann", "Bo"])
    night.do("addon", player="Ed", before=fact_of(night, "Di"))
    assert bounties_won(night) == {"Ann": Decimal("1.01"), "Bo": Decimal("1.01")}


def test_a_forgotten_add_on_for_everyone_goes_to_those_who_were_in():
    night = knock_out(five(), "Ed", "Di").do("enter", name="Flo")
    night.do("addon", everyone=True, before=fact_of(night, "Di"))
    assert [player.addons for player in night.state.roster] == [1, 1, 1, 1, 0, 0]


def test_a_forgotten_knock_out_with_no_name_is_not_of_somebody_who_played_on():
    night = Night(players=5).do("rebuy")
    night.do("eliminate", before=night.state.ledger.last_fact_id)
    assert night.counters.players_left == 4


def test_a_forgotten_fact_before_a_late_entry_asks_and_then_lets_them_in_earlier():
    night = knock_out(five(bounty=Decimal(5)), "Ed Ann").do("enter", name="Flo")
    forgotten = {"player": "Di", "by": "Flo", "before": fact_of(night, "Ed")}
    with refused("winner_out"):
        night.do("eliminate", **forgotten)
    night.do("eliminate", **forgotten, force=True)
    assert (bounties_won(night), night.state.books.doubts) == ({"Ann": 5, "Flo": 5}, ())
