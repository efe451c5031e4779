from decimal import Decimal

import pytest

from tests.clock.game.refused import refused
from tests.clock.night import Night


def test_the_planned_players_and_bonuses_are_in_play_from_the_start():
    assert Night().view["counters"] == {
        "players_left": 8,
        "entries": 8,
        "people": 8,
        "rebuys": 0,
        "addons": 0,
        "bonuses": 5,
        "chips_in_play": 200_000,
        "average_stack": 25_000,
        "prize_pool": "80.00",
        "cut": "0.00",
    }


def test_five_rebuys_and_a_knock_out():
    night = Night()
    for _ in range(5):
        night.do("rebuy")
    view = night.do("eliminate").view
    assert (view["counters"]["average_stack"], view["prizes"]) == (
        42_857,
        ["60.00", "40.00", "30.00"],
    )


def test_a_rebuy_brings_a_player_back_only_when_asked():
    night = Night().do("eliminate")
    assert night.do("rebuy").counters.players_left == 7
    assert night.do("rebuy", returning=True).counters.players_left == 8
    with refused("nobody_out"):
        night.do("rebuy", returning=True)


@pytest.mark.parametrize(
    ("kind", "open_at", "closed_at", "code"),
    [
        ("rebuy", 104, 105, "rebuys_closed"),
        ("enter", 104, 105, "entry_closed"),
        ("addon", 90, 89, "addon_early"),
        ("addon", 104, 105, "addon_closed"),
    ],
)
def test_a_purchase_outside_its_window_needs_confirming(kind, open_at, closed_at, code):
    in_time = Night().do("resume").wait(minutes=open_at).do(kind)
    night = Night().do("resume").wait(minutes=closed_at)
    with refused(code):
        night.do(kind)
    assert night.do(kind, force=True).counters == in_time.counters


def test_unnamed_players_share_the_cap():
    night = Night(players=3, rebuys="capped", rebuy_cap=1).do("rebuy").do("eliminate")
    night.do("rebuy", returning=True).do("rebuy")
    with refused("rebuy_cap"):
        night.do("rebuy")


def test_named_players_have_their_own_cap_and_one_addon():
    night = Night(names=["Ann", "Bo"], rebuys="capped", rebuy_cap=1).do("resume").wait(minutes=95)
    for kind, code in [("rebuy", "rebuy_cap"), ("addon", "addon_taken")]:
        night.do(kind, player="ann").do(kind, player="2")
        with refused(code):
            night.do(kind, player="Ann")
    with refused("player_needed"):
        night.do("eliminate")


def test_the_last_player_cannot_be_knocked_out_even_by_force():
    with refused("last_player"):
        Night(players=2).do("eliminate").do("eliminate", force=True)


def test_the_numbers_can_be_corrected():
    night = Night().do("correct", entries=6, bonuses=2)
    assert (night.counters.entries, night.counters.chips_in_play) == (6, 136_000)
    assert night.do("correct", entries=9, bonuses=9).counters.chips_in_play == 252_000
    with refused("too_many_bonuses"):
        night.do("correct", bonuses=10)


def test_new_prices_apply_to_all_purchases_or_from_now():
    night = Night().do("rebuy").do("set_prices", rebuy_price="7,50")
    assert night.counters.prize_pool == Decimal("87.50")
    night.do("set_prices", rebuy_price=20, from_now=True).do("rebuy")
    assert night.counters.prize_pool == Decimal("107.50")


def test_places_and_rounding_can_change():
    night = Night().do("set_prizes", places=2, rounding=1)
    assert night.view["prizes"] == ["52.00", "28.00"]
    assert len(night.do("set_prizes", places=0).view["prizes"]) == 3
