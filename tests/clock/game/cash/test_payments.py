import pytest

from clock.game.cash.accounts import cash_of, debts
from tests.clock.game.cash.test_standings import five
from tests.clock.game.refused import refused


def owed(night):
    return list(debts(night.state).values())


def test_taking_a_mark_off_removes_only_the_payment_that_it_made():
    night = five().do("mark_paid", player="Bo").do("rebuy", player="Bo")
    night.do("mark_paid", player="Bo").do("mark_paid", player="Bo")
    assert owed(night.do("mark_paid", player="Bo", paid=False))[1] == 10


def test_a_mark_is_refused_if_the_debt_is_no_longer_what_was_shown():
    night = five().do("rebuy", player="Ann")
    with refused("debt_changed"):
        night.do("mark_paid", player="Ann", owed=20)
    assert night.do("mark_paid", player="Ann", owed="30.00").player("Ann").paid == 30


@pytest.mark.parametrize("refund", [-5, -5.0, "-5", "−5,00", "-€5", "€ -5"])
def test_a_part_payment_and_a_refund(refund):
    night = five().do("pay", player="Ann", amount=12).do("pay", player="Ann", amount=refund)
    assert owed(night)[0] == 13


def test_nobody_is_refunded_more_than_they_paid():
    night = five().do("pay", player="Ann", amount=12)
    with refused("above_paid"):
        night.do("pay", player="Ann", amount=-13)
    with refused("no_paid_mark"):
        night.do("mark_paid", player="Ann", paid=False)


def test_several_or_everyone_are_marked_at_once():
    night = five().do("pay", player="Ed", amount=50).do("mark_paid", players=["Ann", "Bo"])
    assert owed(night) == [0, 0, 20, 20, -30]
    assert owed(night.do("mark_paid", everyone=True, owed=40)) == [0, 0, 0, 0, -30]
    with refused("player_needed"):
        night.do("mark_paid")


def test_a_transfer_squares_its_payer_and_does_not_pass_through_the_box():
    night = five().do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    with refused("transfer_changed"):
        night.do("settle", payer="Ed", payee="Ann", amount=19)
    books = cash_of(night.do("settle", payer="Ed", payee="Ann", amount=20).state)
    assert (books.in_box, owed(night)[4]) == (0, 0)
    assert night.do("mark_paid", player="Ed").player("Ed").paid == 0


def test_whoever_has_won_just_what_they_owe_is_squared_with_the_others():
    night = five().do("set_prizes", prize_list=["80", "20"])
    night.do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    for payer in ("Cy", "Di", "Ed"):
        night.do("settle", payer=payer, payee="Ann", amount=20)
    assert owed(night) == [0] * 5


def test_one_players_overpayment_does_not_lessen_what_is_still_owed():
    cash = cash_of(five().do("pay", player="Ann", amount=50).state)
    assert (cash.in_box, cash.owed, cash.overpaid, cash.settled) == (50, 80, 30, 0)


def test_a_transfer_pays_a_debt_and_is_not_in_the_box():
    night = five().do("mark_paid", player="Ann", method="transfer").do("mark_paid", player="Bo")
    night.do("pay", player="Cy", amount=15, method="transfer").do("pay", player="Cy", amount=5)
    cash = cash_of(night.state)
    assert (cash.paid, cash.in_box, cash.owed) == (60, 25, 40)
    assert cash_of(night.do("mark_paid", player="Ann", paid=False).state).in_box == 25
