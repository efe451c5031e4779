import pytest

from tests.clock.game.cash.test_standings import five, places
from tests.clock.game.refused import refused


def test_a_late_entry_may_have_a_smaller_stack():
    night = five(bonus_chips=0).do("enter", name="Flo", chips="12k")
    assert night.counters.chips_in_play == 112_000


def test_a_nameless_entry_and_a_removal_in_play_always_ask():
    night = five().do("remove", player="Ed").do("resume")
    with refused("no_name"):
        night.do("enter")
    with refused("game_started"):
        night.do("remove", player="Di", ask=False)
    night.do("enter", force=True).do("remove", player="Di", force=True)
    assert night.counters.entries == 4


def test_bringing_back_the_latest_out_passes_over_a_disqualified_player():
    night = five().do("eliminate", player="Ed").do("disqualify", player="Di", chips=0)
    assert places(night.do("rebuy", returning=True)) == {"Di": 5}


@pytest.mark.parametrize("chosen", [["Bo", "Ed"], ["Ann", "Bo"], []])
def test_the_host_says_who_gets_the_bonus(chosen):
    night = five(bonus_players=2).do("correct", bonus_for=chosen * 2)
    assert {one.name: one.bonuses for one in night.state.roster if one.bonuses} == dict.fromkeys(
        chosen, 1
    )


def test_correcting_the_bonuses_moves_no_more_of_them_than_it_must():
    night = five(bonus_players=0).do("bonus", player="Ed").do("bonus", player="Cy")
    had = [
        [
            player.name
            for player in night.do("correct", bonuses=count).state.roster
            if player.bonuses
        ]
        for count in (2, 3, 2)
    ]
    assert had == [["Cy", "Ed"], ["Ann", "Cy", "Ed"], ["Ann", "Cy"]]
