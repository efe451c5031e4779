from decimal import Decimal

import pytest
from pydantic import ValidationError

from tests.clock.game.cash.test_standings import five, results
from tests.clock.game.refused import refused
from tests.clock.night import Night


def test_the_worked_case_of_a_charity_night():
    night = Night(players=20, buy_in=Decimal(25), bounty=Decimal(5), rebuy_price=Decimal(20))
    night.do("set_terms", cut_per_entry=2, cut_percent="10 %", rebuy_bounty="off")
    for _ in range(6):
        night.do("rebuy")
    night.do("set_terms", extras_cut_percent=100, added_money="50")
    assert (night.counters.prize_pool, night.view["counters"]["cut"]) == (374, "196.00")
    night.do("set_terms", guarantee=400)
    assert (night.counters.prize_pool, night.counters.from_house) == (400, 50 + 26)


def test_rebuy_chips_and_bounty_apply_only_from_now_and_the_buy_in_to_everyone():
    night = five(bounty=Decimal(5), bonus_chips=0).do("rebuy", player="Ann", by="Bo")
    night.do("set_terms", rebuy_chips="5k", rebuy_bounty=False, buy_in=30)
    night.do("rebuy", player="Cy", by="Bo")
    assert (night.counters.chips_in_play, night.counters.bounties) == (125_000, 30)
    assert (night.counters.prize_pool, night.player("Cy").bounty) == (140, 0)


def test_an_empty_string_clears_a_term_and_null_leaves_it():
    terms = {"rebuy_chips": 500, "extras_cut_percent": "12.5", "cut_label": "Season pot"}
    night = five().do("set_terms", **terms).do("set_terms", **dict.fromkeys(terms))
    assert {name: night.view["terms"][name] for name in terms} == terms
    assert night.do("set_terms", **dict.fromkeys(terms, "")).view == five().view


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"cut_per_entry": 6}, "cut_above_buy_in", "cut_per_entry"),
        ({"buy_in": 14}, "buy_in_below_bounty", "buy_in"),
        ({"rebuy_bounty": True}, "below_bounty", "rebuy_bounty"),
    ],
)
def test_impossible_terms_name_their_field(fields, code, field):
    with refused(code) as refusal:
        five(bounty=Decimal(15), rebuy_bounty=False).do("set_terms", **fields)
    assert refusal.value.field == field


@pytest.mark.parametrize("fields", [{"shares": [50, 30]}, {"prize_list": ["60%", "30%"]}])
def test_shares_must_add_up_to_100(fields):
    with pytest.raises(ValidationError, match="add up to 100"):
        five().do("set_prizes", **fields)


def test_a_rebuy_that_was_not_priced_costs_the_buy_in():
    night = Night(players=2, rebuys="none", buy_in=Decimal(50), bounty=Decimal(40))
    night.do("set_prices", addon_price=5).do("rebuy", force=True)
    assert (night.counters.prize_pool, night.counters.kept_back) == (30, 0)
    assert night.do("set_prices", rebuy_price=45).counters.prize_pool == 25


def test_a_rebuy_that_was_not_priced_changes_with_the_buy_in():
    night = Night(names=["Ann", "Bo"], rebuys="none", buy_in=Decimal(50))
    night.do("rebuy", player="Ann", force=True).do("set_terms", buy_in=60)
    assert night.counters.prize_pool == 180
    assert night.do("take_back", player="Ann", what="rebuy").counters.prize_pool == 120


def test_a_satellite_pays_its_seats_and_the_rest_to_the_next_place():
    night = Night(players=20, buy_in=Decimal(20)).do("set_prizes", prize_list="110, 110, 110")
    assert night.view["prizes"] == ["110.00", "110.00", "110.00", "70.00"]
    assert night.do("set_terms", buy_in=10).view["prize_warnings"] == ["prizes_short"]
    assert night.do("set_prizes", shares="70 30").view["prizes"] == ["140.00", "60.00"]


def test_things_follow_the_places_through_a_deal_and_wait_for_the_host_in_a_tie():
    def things():
        return [(one["name"], one["item"], one["tied_for"]) for one in night.view["results"]]

    night = five().do("set_prizes", prize_list=["100% + cup", "Wine", "2 tickets"])
    night.do("eliminate", player="Ed").do("eliminate", players=["Cy", "Di"], tie=True)
    night.do("deal", amounts=[40, 60]).do("finish")
    assert night.view["prize_items"] == ["cup", "Wine", "2 tickets"]
    tied = [("Cy", "", ["2 tickets"]), ("Di", "", ["2 tickets"])]
    assert things() == [("Bo", "cup", []), ("Ann", "Wine", []), *tied]
    night.do("set_place", player="Di", place=3)
    assert things()[2:] == [("Di", "2 tickets", [])]


def test_after_a_deal_a_decided_place_lists_what_its_player_gets():
    night = five(buy_in=Decimal(100)).do("eliminate", players=["Di", "Ed"])
    night.do("deal", players=["Cy", "Ann", "Bo"], amounts=[150, 121, 179], left_to_play_for=50)
    assert night.do("eliminate", player="Bo").view["prizes"] == ["200.00", "121.00", "179.00"]
    night.do("eliminate", player="Cy").do("finish")
    assert night.view["prizes"] == [row[2] for row in results(night)]
    assert night.view["prizes"] == ["171.00", "150.00", "179.00"]


def test_a_change_of_the_pool_asks_and_then_cancels_the_deal():
    night = five().do("deal", amounts=[20] * 5).do("set_terms", cut_label="Hospice")
    with refused("deal_recorded"):
        night.do("set_terms", added_money=10)
    assert night.do("set_terms", added_money=10, force=True).view["deal"] is None


def test_overruling_a_closed_window_does_not_cancel_the_deal_unasked():
    night = five(rebuys="none").do("deal", amounts=[20] * 5)
    with refused("no_rebuys") as refusal:
        night.do("rebuy", player="Ann")
    assert str(refusal.value).endswith("so it cancels the recorded deal.")


def test_knock_outs_are_counted_without_a_bounty_and_shared_ones_are_split():
    night = five().do("rebuy", player="Ed", by=["Ann", "Bo"]).do("eliminate", player="Ed", by="Ann")
    assert [one["knockouts"] for one in night.view["players"]] == [1.5, 0.5, 0, 0, 0]
    assert "bounty" not in night.view["players"][0]
    assert five(bounty=Decimal(5)).view["players"][0]["bounty"] == "5.00"


def test_several_or_everyone_take_the_addon_at_once():
    night = five().do("resume").wait(minutes=95).do("eliminate", player="Ed")
    night.do("addon", players=["Ann", "Bo"])
    with refused("addon_taken"):
        night.do("addon", players=["Cy", "Bo"])
    night.do("addon", everyone=True)
    assert [player.addons for player in night.state.roster] == [1, 1, 1, 1, 0]


def test_house_rules_can_be_corrected_after_the_end():
    night = five().do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    night.do("set_terms", kept_back=20).do("set_prizes", rounding=1)
    assert results(night) == [("Ann", 1, "40.00"), ("Bo", 2, "24.00"), ("Cy", 3, "16.00")]
