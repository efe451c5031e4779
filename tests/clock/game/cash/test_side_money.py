"""Paying out, side pots, expenses and the cash table."""

from decimal import Decimal

import pytest

from clock.game.cash.accounts import cash_of, settle_up
from clock.game.cash.cash_table import cash_table
from clock.game.cash.expenses import house_holds
from clock.game.cash.side_pots import side_pots
from clock.game.public_view import public_view
from clock.storage.expiry import has_open_money
from payouts.rules.charges import Charge
from tests.clock.game.refused import refused
from tests.clock.night import Night

CHARGES = (Charge("Hall", Decimal(5)), Charge("High hand", Decimal(3), "side"))


@pytest.fixture
def night():
    """Four have paid 28 each. The prizes are 60 and 20, the hall has 20 and the high hand 12."""
    terms = {"buy_in": Decimal(20), "shares": (Decimal(75), Decimal(25)), "charges": CHARGES}
    return Night(names=["Ann", "Bo", "Cy", "Di"], **terms).do("mark_paid", everyone=True)


def figures(night, name):
    accounts = sorted(cash_of(night.state).accounts, key=lambda one: one.player.id)
    return [getattr(account, name) for account in accounts]


def latest(night, kind):
    return [fact.id for fact in night.state.ledger.facts if fact.kind == kind][-1]


def entry_of(night, name):
    return next(f.id for f in night.state.ledger.facts if f.player == night.player(name).id)


def test_a_prize_is_paid_out_once_and_leaves_the_box(night):
    night.do("eliminate", players=["Bo", "Cy", "Di"])
    with refused("due_changed"):
        night.do("pay_out", player="Bo", due=25)
    assert cash_of(night.do("pay_out", player="Bo", due=20).state).in_box == 92
    for name in ("Bo", "Cy"):
        with refused("nothing_due"):
            night.do("pay_out", player=name)
    cash = cash_of(night.do("finish").do("pay_out", player="Ann", method="transfer").state)
    assert (cash.in_box, cash.by_transfer.paid_out, settle_up(cash)) == (92, 60, [])


def test_paying_out_leaves_a_debt_standing(night):
    night.do("mark_paid", player="Bo", paid=False).do("eliminate", players=["Bo", "Cy", "Di"])
    night.do("pay_out", player="Bo")
    assert (figures(night, "owes"), night.player("Bo").paid_out) == ([0, 28, 0, 0], 20)


def test_what_was_settled_up_is_not_paid_out_again(night):
    night.do("eliminate", players=["Bo", "Cy", "Di"]).do("finish")
    night.do("settle", payee="Ann", amount=60)
    assert (figures(night, "due"), cash_of(night.state).in_box) == ([0, 20, 0, 0], 52)
    night.do("pay_out", player="Bo").do("settle", payee="Bo", amount=20, done=False)
    assert figures(night, "due") == [0] * 4


def test_a_payout_before_a_correction_is_too_much_and_can_be_taken_back(night):
    night.do("eliminate", players=["Bo", "Cy", "Di"]).do("pay_out", player="Bo")
    night.do("set_place", player="Cy", place=2)
    assert figures(night, "due") == [0, -20, 20, 0]
    assert [(one.payer.name, one.payee.name) for one in settle_up(cash_of(night.state))] == [
        ("Bo", "Cy")
    ]
    with refused("nothing_due"):
        night.do("pay_out", player="Bo")
    assert cash_of(night.do("pay_out", player="Bo", due=-20).state).in_box == 112


def test_a_side_pot_is_shared_evenly_or_as_told_and_only_once(night):
    with refused("above_fund"):
        night.do("award", pot="High hand", players=["Ann"], amounts=[13])
    night.do("award", pot="high HAND", players=["Ann"], amounts=["1.99"])
    with refused("pot_changed"):
        night.do("award", pot="High hand", players=["Ann"], amounts=["1.99"], holds=12)
    night.do("award", pot="High hand", players=["Bo", "Cy"])
    assert list(map(str, figures(night, "won"))) == ["1.99", "5.01", "5.00", "0.00"]
    for pot, code in (("High hand", "pot_empty"), ("Hall", "no_such_pot")):
        with refused(code):
            night.do("award", pot=pot, players=["Di"])


def test_even_shares_follow_a_correction_and_a_later_sale_fills_the_pot_again(night):
    night.do("mark_paid", player="Di", paid=False).do("award", pot="High hand", players=[1, 2])
    assert figures(night.do("strike", fact=entry_of(night, "Di")), "won") == [4.5, 4.5, 0]
    night.do("enter", name="Ed").do("strike", fact=latest(night, "award"))
    assert (figures(night, "won"), side_pots(night.state)[0].holds) == ([9, 0, 0, 0], 3)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("spend", {"name": "Pizza", "amount": 20}),
        ("award", {"pot": "High hand", "players": ["Ann"], "amounts": [12]}),
    ],
)
def test_no_correction_takes_a_fund_below_nothing(night, kind, fields):
    night.do("mark_paid", player="Di", paid=False).do(kind, **fields)
    taken = night.state.ledger.facts[-1].id
    with refused("above_fund"):
        night.do("remove", player="Di", force=True)
    with refused("above_fund"):
        night.do("amend", fact=taken, amount=21)
    assert len(night.do("amend", fact=taken, amount=9).do("remove", player="Di").state.roster) == 3


def test_an_award_follows_its_pots_new_name_and_keeps_the_pot_from_going(night):
    hall, pot = {"name": "Hall", "price": 5}, {"name": "Best hand", "price": 4, "to": "side"}
    night.do("award", pot="High hand", players=["Ann"]).do("set_terms", charges=[hall, pot])
    assert figures(night, "won") == [16, 0, 0, 0]
    for charges in [hall], [hall, pot | {"to": "pool"}]:
        with refused("above_fund"):
            night.do("set_terms", charges=charges, force=True)


def test_an_expense_comes_out_of_the_houses_money_and_the_box(night):
    with refused("above_fund"):
        night.do("spend", name="Pizza", amount="20.01")
    night.do("set_terms", kept_back=10).do("spend", name="Pizza", amount=25)
    assert (house_holds(night.state), cash_of(night.state).in_box) == (5, 87)
    with refused("above_fund"):
        night.do("set_terms", kept_back=4)
    night.do("amend", fact=latest(night, "expense"), method="transfer")
    assert cash_of(night.state).in_box == 112
    assert house_holds(night.do("strike", fact=latest(night, "expense")).state) == 30


def test_the_cash_table_is_netted_with_the_tournament(night):
    night.do("eliminate", players=["Bo", "Cy", "Di"]).do("finish")
    night.do("cash_in", player="Bo", amount=50).do("cash_in", player="Cy", amount=20, method="cash")
    night.do("cash_out", player="Cy", amount=70).do("cash_out", player="Bo", amount=0)
    assert (figures(night, "owes"), figures(night, "balance")) == ([0, 50, 0, 0], [60, -30, 70, 0])
    assert night.counters.prize_pool == 80


def test_a_gap_is_shared_by_chips_and_goes_when_the_miscount_is_corrected(night):
    night.do("cash_in", player="Bo", amount=50).do("cash_in", player="Cy", amount=40)
    with refused("nobody_cashed_out"):
        night.do("share_gap")
    night.do("cash_out", player="Bo", amount=25).do("cash_out", player="Cy", amount=75)
    assert cash_table(night.state).gap == -10
    assert figures(night.do("share_gap", gap=-10), "won") == [0, 22.5, 67.5, 0]
    with refused("no_gap"):
        night.do("share_gap")
    night.do("amend", fact=latest(night, "cash_out"), amount=65)
    assert figures(night, "won") == [0, 25, 65, 0]


def test_money_is_open_until_the_side_pots_and_the_cash_table_are_paid_too(night):
    night.do("eliminate", players=["Bo", "Cy", "Di"]).do("finish")
    night.do("pay_out", player="Ann").do("pay_out", player="Bo")
    assert has_open_money(night.state)
    assert has_open_money(night.do("award", pot="High hand", players=["Di"]).state)
    assert not has_open_money(night.do("pay_out", player="Di").state)
    assert has_open_money(night.do("cash_in", player="Di", amount=5, method="cash").state)


def test_it_asks_before_a_side_pot_goes_to_somebody_who_is_not_in_it():
    pot = Charge("High hand", Decimal(3), "side", optional=True)
    night = Night(names=["Ann", "Bo", "Cy"], charges=(pot,))
    night.do("buy", players=["Ann", "Bo"], item="High hand")
    with refused("not_in_pot"):
        night.do("award", pot="High hand", players=["Ann", "Cy"])
    won = latest(night.do("award", pot="High hand", players=["Ann"]), "award")
    with refused("not_in_pot"):
        night.do("amend", fact=won, player="Cy")
    assert figures(night.do("amend", fact=won, player="Cy", force=True), "won") == [0, 0, 6]


@pytest.mark.parametrize(
    ("command", "kind", "cost"), [("reenter", "sale", 28), ("cash_in", "cash_in", 50)]
)
class TestWhatWasPaidAtOnce:
    @pytest.fixture
    def bought(self, night, command, kind, cost):
        night.do("set_terms", reentries=1).do("eliminate", players=["Bo", "Cy"])
        amount = {"amount": cost} if command == "cash_in" else {}
        return latest(night.do(command, player="Bo", method="cash", **amount), kind)

    def test_follows_the_purchase_to_who_really_made_it(self, night, bought, cost):
        night.do("amend", fact=bought, player="Cy")
        assert (figures(night, "owes"), night.player("Cy").paid) == ([0] * 4, 28 + cost)
        assert cash_of(night.state).in_box == 112 + cost

    def test_stays_once_it_has_been_refunded(self, night, bought, cost):
        night.do("pay", player="Bo", amount=-cost).do("amend", fact=bought, player="Cy")
        assert figures(night, "owes") == [0, 0, cost, 0]

    def test_is_to_be_handed_back_when_the_purchase_is_struck(self, night, bought, cost):
        cash = cash_of(night.do("strike", fact=bought).state)
        assert (figures(night, "owes"), cash.overpaid) == ([0, -cost, 0, 0], cost)
        assert cash.in_box == 112 + cost


def test_expected_re_entries_are_in_no_real_pool_or_prize():
    night = Night(names=list("ABCDEFGHIJ"), buy_in=Decimal(20), reentries=2)
    view = public_view(night.state, 0)
    assert view["counters"]["prize_pool"] == "200.00"
    assert view["prizes"] == ["100.00", "60.00", "40.00"]
