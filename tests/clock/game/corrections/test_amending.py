from decimal import Decimal

import pytest

from clock.game.cash.accounts import cash_of
from clock.storage import writer
from tests.clock.game.cash.test_standings import NAMES, five, places, results
from tests.clock.game.facts import bounties_won, fact_of, knock_out
from tests.clock.game.refused import refused
from tests.clock.night import Night, plan_of
from tests.clock.storage.game_files.nights import do

TWELVE = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]


def test_a_wrong_loser_in_a_night_of_progressive_bounties():
    night = Night(names=TWELVE, buy_in=Decimal(20), bounty=Decimal(10), bounty_kind="progressive")
    knock_out(night, "Jo Ann", "Ivy Bob Cy", "Gus Di", "Di Ed", "Flo Ann", "Kit Bob", "Lou Cy")
    knock_out(night, "Ed Ann").do("amend", fact=fact_of(night, "Gus"), player="Hal")
    knock_out(night, "Gus Bob", "Cy Ann", "Bob Ann").do("finish")
    assert bounties_won(night) == {"Ann": 87.5, "Bob": 12.5, "Cy": 7.5, "Ed": 7.5, "Di": 5}
    assert (places(night)["Hal"], places(night)["Gus"]) == (10, 4)


def test_correcting_a_first_bust_leaves_the_second():
    night = knock_out(five(bounty=Decimal(5)), "Ed Ann").do("rebuy", player="Ed")
    knock_out(night, "Ed Cy").do("amend", fact=fact_of(night, "Ed"), by="Bo")
    assert bounties_won(night) == {"Bo": 5, "Cy": 5}


def test_a_correction_that_a_later_fact_cannot_follow_names_it_and_can_be_overruled():
    night = knock_out(five(bounty=Decimal(5)), "Ed Ann", "Di Bo")
    with refused("winner_out") as refusal:
        night.do("amend", fact=fact_of(night, "Ed"), player="Bo")
    assert refusal.value.fact == fact_of(night, "Di")
    night.do("amend", fact=fact_of(night, "Ed"), player="Bo", force=True)
    assert (places(night), bounties_won(night)) == ({"Di": 4, "Bo": 5}, {"Ann": 5, "Bo": 5})
    # What has been overruled is not asked about again.
    night.do("amend", fact=fact_of(night, "Bo"), by="Cy")
    assert not night.do("amend", fact=fact_of(night, "Di"), by="Cy").state.books.doubts


def ended_by(ending, *hands):
    night = knock_out(five(bounty=Decimal(4), bounty_kind="progressive"), *hands)
    left = [player.name for player in night.state.roster if player.is_in]
    if ending == "deal":
        night.do("deal", players=left, amounts=[sum(map(Decimal, night.view["prizes"][:2])) - 9, 9])
    stacks = [{"player": one, "chips": chips} for one, chips in zip(left, (1, 3), strict=True)]
    count = {"stacks": stacks, "split": ending} if ending in ("places", "icm") else {}
    return night.do("finish", force=True, **count)


ENDINGS = ["tie", "places", "deal", "icm"]
AS_IT_HAPPENED = ("Ed Ann", "Cy Di", "Di Bo")
TAKEN_FOR_EACH_OTHER = ("Di Ann", "Cy Ed", "Ed Bo")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_wrong_loser_who_went_out_later_is_put_right_in_one_step(ending):
    night = ended_by(ending, *TAKEN_FOR_EACH_OTHER)
    night.do("amend", fact=fact_of(night, "Di"), player="Ed", onward=True)
    assert night.view == ended_by(ending, *AS_IT_HAPPENED).view


@pytest.mark.parametrize("ending", ENDINGS)
def test_or_fact_by_fact(ending):
    night = ended_by(ending, *TAKEN_FOR_EACH_OTHER)
    first, second, third = (fact_of(night, name) for name in ("Di", "Cy", "Ed"))
    with refused("winner_out"):
        night.do("amend", fact=first, player="Ed")
    night.do("amend", fact=first, player="Ed", force=True)
    night.do("amend", fact=second, by="Di").do("amend", fact=third, player="Di")
    assert night.view == ended_by(ending, *AS_IT_HAPPENED).view


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_share_or_a_stack_passes_to_whoever_really_played_on(ending):
    night = ended_by(ending, "Bo Ann", "Ed Ann", "Di Ann")
    night.do("amend", fact=fact_of(night, "Bo"), player="Cy")
    assert night.view == ended_by(ending, "Cy Ann", "Ed Ann", "Di Ann").view


def test_the_wrong_loser_has_their_seat_back_and_the_right_one_leaves_theirs():
    night = five().do("draw_seats")
    seat = night.player("Ed").seat
    knock_out(night, "Ed").do("amend", fact=fact_of(night, "Ed"), player="Di")
    assert (night.player("Ed").seat, night.player("Di").seat) == (seat, None)
    assert night.view["seating"]["moves"][-1]["player"] == 5


def test_the_wrong_loser_whose_seat_is_taken_gets_the_one_that_comes_free():
    night = knock_out(five().do("draw_seats", table_size=5), "Ed").do("enter", name="Flo")
    seat = night.player("Di").seat
    assert night.do("amend", fact=fact_of(night, "Ed"), player="Di").player("Ed").seat == seat


def test_a_correction_after_the_end_calls_nobody_to_a_table():
    night = knock_out(five().do("draw_seats"), "Ed", "Di", "Cy", "Bo").do("finish")
    night.do("amend", fact=fact_of(night, "Bo"), player="Ann")
    assert night.view["seating"]["moves"] == []
    night.do("reinstate", player="Ann")
    assert [move["player"] for move in night.view["seating"]["moves"]] == [1]


def test_a_rebuy_and_its_bust_are_amended_and_struck_together():
    night = five(bounty=Decimal(4)).do("rebuy", player="Ed", by="Ann")
    night.do("amend", fact=fact_of(night, "Ed", "rebuy"), player="Di", by="Bo", amount=7)
    assert [night.player(name).cost for name in ("Di", "Ed")] == [27, 20]
    assert (bounties_won(night), night.player("Ed").last_bust) == ({"Bo": 4}, None)
    night.do("strike", fact=fact_of(night, "Di", "rebuy"))
    assert night.view == five(bounty=Decimal(4)).view


def test_a_rebuy_given_to_somebody_who_was_out_brings_them_back_with_no_second_bust():
    night = knock_out(five(bounty=Decimal(4)), "Ed Ann").do("rebuy", player="Di", by="Bo")
    night.do("amend", fact=fact_of(night, "Di", "rebuy"), player="Ed")
    assert (places(night), bounties_won(night)) == ({}, {"Ann": 4})


def test_a_payment_is_amended_but_nobody_is_left_having_paid_less_than_nothing():
    night = five().do("pay", player="Ann", amount=20).do("pay", player="Ann", amount=-5)
    payment = fact_of(night, "Ann", "payment")
    for kind, fields in (("strike", {}), ("amend", {"amount": 4}), ("amend", {"player": "Bo"})):
        with refused("above_paid"):
            night.do(kind, fact=payment, force=True, **fields)
    assert cash_of(night.do("amend", fact=payment, amount=25).state).in_box == 20


@pytest.mark.parametrize(
    ("what", "fields", "code"),
    [
        ("entry", {"player": "Bo"}, "not_amendable"),
        ("entry", {"by": "Bo"}, "not_amendable"),
        ("entry", {"amount": 3}, "below_bounty"),
        ("bust", {"amount": 3}, "not_amendable"),
        ("bust", {"by": "Ed"}, "own_bounty"),
    ],
)
def test_what_cannot_be_amended(what, fields, code):
    night = knock_out(five(bounty=Decimal(4)), "Ed Ann")
    with refused(code):
        night.do("amend", fact=fact_of(night, "Ed", what), force=True, **fields)


def test_striking_a_bust_leaves_an_ended_game_ended():
    night = knock_out(five(), "Ed", "Di", "Cy", "Bo").do("finish")
    night.do("strike", fact=fact_of(night, "Bo"))
    assert results(night) == [("Ann", 1, "40.00"), ("Bo", 1, "40.00"), ("Cy", 3, "20.00")]


@pytest.fixture
def game(db):
    game = writer.create(plan_of(players=5, bounty=Decimal(4)), admin_code="river7", names=NAMES)
    for loser in NAMES[:0:-1]:
        game = do(game, "eliminate", player=loser, by="Ann")
    return game


def test_each_correction_after_the_end_can_be_undone(game):
    ended = do(game, "finish")
    first, second = (fact.id for fact in ended.state.ledger.facts[-4:-2])
    for kind, fields in (
        ("amend", {"fact": first, "player": "Ann", "onward": True}),
        ("strike", {"fact": second}),
        ("rebuy", {"player": "Ed", "by": "Bo", "before": first}),
        ("set_place", {"player": "Ann", "place": 3}),
        ("set_terms", {"kept_back": 5}),
    ):
        before = ended.state
        corrected = do(ended, kind, **fields)
        assert corrected.state.finished_at == before.finished_at
        assert corrected.state.roster != before.roster or kind == "set_terms"
        ended = do(corrected, "undo")
        assert (ended.state.books, ended.state.settings) == (before.books, before.settings)


def test_a_page_left_open_never_means_a_newer_fact_by_an_old_id(game):
    stale = game.state.ledger.last_fact_id
    game = do(do(game, "undo"), "eliminate", player="Ann", by="Bo")
    for kind, fields in (
        ("amend", {"fact": stale, "by": "Cy"}),
        ("strike", {"fact": stale}),
        ("bonus", {"player": "Bo", "before": stale}),
    ):
        with refused("no_such_fact"):
            do(game, kind, force=True, **fields)
