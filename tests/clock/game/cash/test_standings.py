from decimal import Decimal

from clock.game.cash.accounts import cash_of, settle_up
from clock.game.cash.deals import still_to_win
from clock.game.cash.standings import awards
from payouts.rules.prize_list import read_prize_list
from tests.clock.game.refused import refused
from tests.clock.night import Night

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def five(**settings):
    """Playing for 50, 30 and 20, unless there are bounties."""
    return Night(names=NAMES, **{"buy_in": Decimal(20), "places": 3, **settings})


def places(night):
    return {player["name"]: player["place"] for player in night.view["players"] if player["place"]}


def results(night):
    return [(row["name"], row["place"], row["prize"]) for row in night.view["results"]]


def test_places_renumber_after_a_late_entry_and_a_rebuy():
    night = five().do("eliminate", player="Ann").do("eliminate", player="Bo")
    assert places(night) == {"Ann": 5, "Bo": 4}
    assert places(night.do("enter", name="Flo")) == {"Ann": 6, "Bo": 5}
    assert places(night.do("rebuy", player="Ann")) == {"Bo": 6}


def test_the_larger_stack_finishes_higher_in_one_hand():
    assert places(five().do("eliminate", players=["Cy", "Ann"])) == {"Cy": 4, "Ann": 5}


def test_a_tie_on_the_bubble_shares_the_prize():
    night = five().do("eliminate", player="Ed").do("eliminate", players=["Cy", "Di"], tie=True)
    assert results(night.do("eliminate", player="Bo").do("finish")) == [
        ("Ann", 1, "50.00"),
        ("Bo", 2, "30.00"),
        ("Cy", 3, "10.00"),
        ("Di", 3, "10.00"),
    ]


def test_a_deal_replaces_the_remaining_prizes():
    night = five().do("eliminate", players=["Cy", "Di", "Ed"])
    with refused("deal_total"):
        night.do("deal", amounts=[50, 50])
    night.do("deal", amounts=[35, 45])
    assert night.view["prizes"] == ["45.00", "35.00", "20.00"]
    with refused("deal_recorded"):
        night.do("rebuy", player="Cy")
    assert results(night.do("finish")) == [
        ("Bo", 1, "45.00"),
        ("Ann", 2, "35.00"),
        ("Cy", 3, "20.00"),
    ]


def test_the_winner_takes_what_a_deal_left_to_play_for():
    night = five().do("eliminate", players=["Cy", "Di", "Ed"])
    night.do("deal", amounts=[30, 40], left_to_play_for=10).do("eliminate", player="Bo")
    assert results(night.do("finish"))[:2] == [("Ann", 1, "40.00"), ("Bo", 2, "40.00")]


def test_a_fixed_bounty_is_split_between_its_winners():
    night = five(bounty=Decimal("5.01")).do("eliminate", player="Ed", by=["Ann", "Bo"])
    won = [night.player(name).bounties_won for name in ("Ann", "Bo")]
    assert (won, night.counters.prize_pool) == (
        [Decimal("2.51"), Decimal("2.50")],
        Decimal("74.95"),
    )


def test_half_a_progressive_bounty_and_the_odd_cent_join_the_winners_own():
    night = five(bounty=Decimal("5.01"), bounty_kind="progressive")
    ann = night.do("rebuy", player="Ed", by="Ann").player("Ann")
    assert (ann.bounties_won, ann.bounty) == (Decimal("2.50"), Decimal("7.52"))
    assert night.player("Ed").bounty == Decimal("5.01")


def test_a_bounty_with_no_winner_is_questioned():
    with refused("bounty_unclaimed"):
        five(bounty=Decimal(5)).do("eliminate", player="Ed")


def test_settling_up_after_some_have_paid():
    night = five().do("mark_paid", player="Ed").do("eliminate", players=["Bo", "Cy", "Di", "Ed"])
    books = cash_of(night.do("finish").state)
    assert (books.in_box, books.owed) == (20, 80)
    transfers = settle_up(books, box_holder=night.player("Ann"))
    assert {(one.payer.name, one.payee.name, one.amount) for one in transfers} == {
        ("Di", "Ann", 10),
        ("Di", "Bo", 10),
    }


def test_who_has_paid_never_reaches_a_viewer():
    night = five()
    before = night.view
    assert night.do("mark_paid", player="Ann").view == before


def test_a_no_show_leaves_with_their_buy_in_and_chips():
    night = five(bonus_chips=0).do("remove", player="Ed")
    assert (night.counters.prize_pool, night.counters.chips_in_play) == (80, 80_000)
    with refused("has_played"):
        night.do("rebuy", player="Di").do("remove", player="Di")


def test_an_even_split_ties_its_players_whoever_has_the_odd_pound():
    night = five(prize_list=read_prize_list("50% + Hamper\n30%\n20%"))
    night.do("eliminate", players=["Di", "Ed"]).do("deal", amounts=[34, 33, 33]).do("finish")
    assert results(night) == [("Ann", 1, "34.00"), ("Bo", 1, "33.00"), ("Cy", 1, "33.00")]
    assert [(row["item"], row["tied_for"]) for row in night.view["results"]] == [
        ("", ["Hamper"])
    ] * 3


def test_a_deal_leaves_the_listed_prizes_to_start_another_from():
    night = five().do("eliminate", players=["Di", "Ed"]).do("deal", amounts=[40, 35, 25])
    assert awards(night.state, night.counters.prize_pool).prizes == (50, 30, 20)
    assert still_to_win(night.state) == 100
