"""A game gives a formula what a save of the same night would."""

from datetime import UTC, datetime

from clubs.models import Night, Result
from tests.clock.game.cash.test_charges import CHARGES


def values_of(secretary, formula):
    assert secretary.change_season(method="formula", formula=formula).status_code == 200
    points = secretary.points()
    return [points[name] for name in ("Ann", "Bo", "Cy", "Di")]


def bounty_night(secretary, **plan):
    game = secretary.start(buy_in=25, bounty=5, reentries=1, **plan)
    game.knock_out("Di", by=["Ann"]).do("reenter", player="Di")
    return game.knock_out("Di", by=["Ann", "Bo"]).knock_out("Cy").knock_out("Bo", by=["Ann"])


def test_fees_leave_out_bounties_and_charges(secretary):
    bounty_night(secretary, charges=CHARGES, cut_percent=10, cut_to="house", guarantee=100)
    expected = {
        "buyinCost": [20, 20, 20, 20],
        "rebuyCost": [0, 0, 0, 20],
        "defaultBuyinFee + entryPrice": [45] * 4,
        "bountyChipCost": [5, 5, 5, 10],
        "numberOfBountiesWon": [2.5, 0.5, 0, 0],
        "bountyWinnings": [12.5, 2.5, 0, 0],
        "bountyMoneyKept": [5, 0, 5, 0],
        "totalRake": [2, 2, 2, 4],
        "guaranteedPot + finalTable": [101] * 4,
    }
    assert {formula: values_of(secretary, formula) for formula in expected} == expected


def test_playing_time_ends_with_the_bust(secretary, time_machine):
    time_machine.move_to(datetime(2025, 3, 6, 20, tzinfo=UTC), tick=False)
    game = secretary.start()
    game.do("resume")
    for name in ("Di", "Cy", "Bo"):
        time_machine.shift(600)
        game.knock_out(name)
    assert values_of(secretary, "playingTime / 60") == [30, 30, 20, 10]


def test_a_fee_follows_a_corrected_buy_in(secretary):
    game = bounty_night(secretary)
    assert secretary.submit("edit-night", game.night_id, buy_in="35").status_code == 302
    assert values_of(secretary, "buyinCost + defaultBuyinFee") == [60] * 4


def test_a_night_from_an_earlier_release_keeps_its_points(secretary):
    game = bounty_night(secretary)
    Night.objects.update(figures=None)
    Result.objects.update(figures=None)
    before = values_of(secretary, "buyinCost + bountyWinnings")
    game.do("rename", player="Cy", name="CY")
    assert values_of(secretary, "bountyWinnings + buyinCost") == before == [42.5, 27.5, 30, 50]
