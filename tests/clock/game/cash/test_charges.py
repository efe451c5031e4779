from decimal import Decimal

import pytest
from pydantic import ValidationError

from clock.game.cash.counters import count
from clock.game.cash.funds import funds_of
from clock.game.refusals import Objection, Refusal
from clock.game.timing.outlook import chips_expected
from clock.game.timing.windows import entry_rows
from payouts.rules.charge_lists import read_charges
from tests.clock.night import Night
from tests.clock.random_nights.promises import assert_every_promise

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
HALL = {"name": "Hall fee", "price": 5, "to": "house"}
LEAGUE = {"name": "League", "price": 2, "to": "season", "with": "person"}
HIGH_HAND = {"name": "High hand", "price": 3, "to": "side", "with": "person", "optional": True}
DEALERS = {"name": "Dealers", "price": 5, "to": "house", "with": "none", "chips": 2000}
CHARGES = [HALL, LEAGUE, HIGH_HAND, DEALERS]


def night_with(*charges, names=NAMES[:4], **settings):
    usual = {"buy_in": Decimal(20), "bonus_chips": 0, "reentries": 2}
    return Night(names=names, charges=read_charges(charges), **usual | settings)


def funds(night):
    assert_every_promise(night.state, night.now)
    return {fund.name or fund.kind: fund.amount for fund in funds_of(night.state)}


def last_sale(night, item):
    return [fact.id for fact in night.state.ledger.facts if getattr(fact, "item", "") == item][-1]


def refusal_of(night, kind, **fields):
    with pytest.raises(Refusal) as caught:
        night.do(kind, **fields)
    return caught.value.code, isinstance(caught.value, Objection)


@pytest.mark.parametrize(
    ("item", "change"),
    [
        ("High hand", {"charges": [HIGH_HAND | {"optional": False}]}),
        ("bounty", {"bounty_optional": False}),
    ],
)
def test_it_asks_before_it_forgets_who_chose_to_buy(item, change):
    night = night_with(HIGH_HAND, bounty=Decimal(5), bounty_optional=True)
    night.do("buy", player="Ann", item=item)
    assert refusal_of(night, "set_terms", **change) == ("charge_sold", True)


def test_the_forecast_expects_re_entries_until_they_are_made_or_closed():
    terms = {"rebuys": "none", "addon_chips": 0, "stack": 20_000}
    night = night_with(names=NAMES, **terms)

    def expected(row=0):
        return chips_expected(night.state, count(night.state), row)

    assert (expected(), expected(entry_rows(night.state).stop)) == (60_000, 0)
    night.do("eliminate", player="Jo").do("reenter", player="Jo")
    assert expected() == 40_000


def test_the_worked_night():
    night = night_with(*CHARGES, names=NAMES)
    for item, buyers in ("High hand", NAMES[:4]), ("Dealers", NAMES[4:]):
        for name in buyers:
            night.do("buy", player=name, item=item)
    for name in "Jo", "Jo", "Ann":
        night.do("eliminate", player=name).do("reenter", player=name)
    counters, view = night.counters, night.view
    assert (counters.entries, counters.people, counters.chips_in_play) == (13, 10, 272_000)
    assert (len(view["prizes"]), len(view["players"])) == (4, 10)
    assert funds(night) == {
        "pool": 260, "Hall fee": 65, "League": 20, "High hand": 12, "Dealers": 30,
    }  # fmt: skip
    assert sum(player.cost for player in night.state.roster) == 387


def test_no_more_places_are_paid_than_there_are_people():
    night = night_with(names=NAMES[:2], reentries=20, entry_minutes=600).do("enter", name="Cy")
    for _ in range(17):
        night.do("eliminate", player="Bo").do("reenter", player="Bo")
    assert len(night.view["prizes"]) == 3
    assert funds(night.do("finish")) == {"pool": 400}


def test_a_charge_for_the_pool_joins_it_uncut_and_one_with_rebuys_comes_with_each():
    charges = {"name": "Top-up", "price": 1, "to": "pool"}, HALL | {"with": "rebuy", "chips": 500}
    night = night_with(*charges, cut_percent=Decimal(10)).do("rebuy", player="Ann")
    assert funds(night) == {"pool": 81, "cut": 9, "Top-up": 4, "Hall fee": 5}
    assert (night.counters.prize_pool, night.counters.chips_in_play) == (85, 100_500)


def test_the_screens_show_each_cause_with_its_own_sum():
    cuts = {"cut_percent": Decimal(10), "extras_cut_percent": Decimal(100)}
    night = night_with(HALL | {"shown": True}, LEAGUE, extras_cut_label="Hospice", **cuts)
    assert night.do("rebuy", player="Ann").view["shown"] == [
        {"name": "Hospice", "amount": "10.00"},
        {"name": "Hall fee", "amount": "20.00"},
    ]


def test_a_free_seat_pays_its_charges_and_takes_nothing_from_the_pool():
    night = night_with(HALL, bounty=Decimal(5), cut_per_entry=Decimal(2))
    before = funds(night)
    assert funds(night.do("enter", name="Ed", price=0)) == before | {"Hall fee": 25}
    assert (night.player("Ed").cost, night.player("Ed").bounty) == (5, 0)
    night.do("set_entry", player="Ed", price=20).do("set_terms", buy_in=30)
    assert (night.player("Ed").cost, night.player("Ed").bounty) == (35, 5)


def test_an_entry_takes_its_charges_and_is_paid_at_once():
    night = night_with(*CHARGES).do("enter", name="Ed", take=["high HAND", "League"], method="cash")
    assert night.player("Ed").cost == night.player("Ed").paid == 30
    night.do("rebuy", player="Ed").do("eliminate", player="Ed")
    ed = night.do("reenter", player="Ed", take="Dealers", method="transfer").player("Ed")
    assert (ed.cost, ed.paid, ed.paid_by_transfer) == (70, 60, 30)


def test_what_is_asked_before_a_sale():
    night = night_with(*CHARGES, entry_minutes=20).do("buy", player="Ann", item="High hand")
    assert refusal_of(night, "buy", player="Ann", item="High hand") == ("item_taken", True)
    assert refusal_of(night, "buy", player="Ann", item="League") == ("not_optional", False)
    assert refusal_of(night, "enter", name="Ed", take=["Raffle"]) == ("no_such_item", False)
    assert refusal_of(night, "reenter", player="Ann") == ("still_in", False)
    night.do("resume").do("eliminate", player="Bo").wait(minutes=31)
    assert refusal_of(night, "buy", player="Bo", item="Dealers") == ("already_out", False)
    assert refusal_of(night, "reenter", player="Bo") == ("entry_closed", True)
    assert refusal_of(night, "enter", name="Ed") == ("entry_closed", True)
    night.do("rebuy", player="Ann").do("set_terms", entry_minutes="", reentries=0)
    assert refusal_of(night, "reenter", player="Bo") == ("no_reentries", True)
    night.do("set_terms", reentries=1).do("reenter", player="Bo").do("eliminate", player="Bo")
    assert refusal_of(night, "reenter", player="Bo") == ("reentry_cap", True)


class TestAChargeThatWasSold:
    @pytest.fixture
    def night(self):
        return night_with(HALL, HIGH_HAND).do("buy", player="Ann", item="High hand")

    def test_keeps_its_sales_under_a_new_name_and_price(self, night):
        night.do("set_terms", charges=[HALL, HIGH_HAND | {"name": "Best hand", "price": 4}])
        assert funds(night) == {"pool": 80, "Hall fee": 20, "Best hand": 4}

    def test_is_followed_through_a_new_order_when_the_former_names_are_given(self, night):
        charges = [HIGH_HAND | {"name": "Hall fee"}, HALL | {"name": "Room"}]
        night.do("set_terms", charges=charges, former_names=["High hand", "Hall fee"])
        assert funds(night) == {"pool": 80, "Hall fee": 3, "Room": 20}

    def test_is_removed_only_after_a_question(self, night):
        other = {"charges": [HALL, HIGH_HAND | {"name": "Last"}], "former_names": ["Hall fee", ""]}
        assert refusal_of(night, "set_terms", **other) == ("charge_sold", True)
        assert funds(night.do("set_terms", force=True, **other))["Last"] == 0
        assert funds(night.do("set_terms", charges=[HIGH_HAND])) == {"pool": 80, "High hand": 0}

    def test_is_not_paid_twice_once_everybody_pays_it(self, night):
        night.do("set_terms", charges=[HIGH_HAND | {"optional": False}], force=True)
        assert funds(night)["High hand"] == 12


class TestAReentry:
    @pytest.fixture
    def night(self):
        night = night_with(*CHARGES, bounty=Decimal(5)).do("draw_seats")
        return night.do("eliminate", player="Bo", by="Ann").do(
            "reenter", player="Bo", take="Dealers"
        )

    def test_has_a_new_bounty_and_a_seat_and_its_person_places_at_the_last_bust(self, night):
        assert night.player("Bo").seat
        night.do("eliminate", player="Cy", by="Ann").do("eliminate", player="Bo", by="Ann")
        assert [player["place"] for player in night.view["players"]] == [None, 3, 4, None]
        assert night.player("Ann").bounties_won == 15

    def test_goes_with_what_was_taken_with_it(self, night):
        night.do("strike", fact=last_sale(night, "reentry"))
        assert (funds(night)["Dealers"], night.counters.entries) == (0, 4)
        assert not night.player("Bo").is_in

    def test_is_named_when_the_bust_before_it_is_corrected(self, night):
        bust = night.player("Bo").last_bust.id
        assert refusal_of(night, "strike", fact=bust) == ("player_in", True)
        assert refusal_of(night, "amend", fact=bust, player="Cy") == ("player_in", True)
        night.do("amend", fact=bust, player="Cy", onward=True)
        assert (night.player("Cy").cost, night.player("Bo").cost) == (57, 27)


class TestAnOptionalBounty:
    @pytest.fixture
    def night(self):
        night = night_with(bounty=Decimal(5), bounty_optional=True)
        return night.do("buy", player="Ann", item="bounty").do("buy", player="Bo", item="bounty")

    def test_costs_the_others_nothing_even_on_a_rebuy(self, night):
        night.do("rebuy", player="Bo", by="Ann").do("rebuy", player="Cy", by="Ann")
        assert [player.cost for player in night.state.roster] == [20, 30, 20, 15]
        assert funds(night) == {"pool": 70, "bounties": 15}

    @pytest.mark.parametrize(("by", "won"), [(["Cy", "Ann"], [5, 0, 0]), (["Cy"], [0, 5, 0])])
    def test_goes_to_a_holder_or_back_to_its_owner(self, night, by, won):
        night.do("eliminate", player="Bo", by=by)
        assert [player.bounties_won for player in night.state.roster[:3]] == won
        assert night.player("Cy").knockouts

    def test_becomes_everybodys_only_after_a_question_once_one_is_won(self, night):
        night.do("eliminate", player="Cy", by="Di")
        assert refusal_of(night, "set_terms", bounty_optional=False) == ("bounties_reworked", True)
        night.do("set_terms", bounty_optional=False, force=True)
        assert (funds(night)["bounties"], night.player("Di").bounties_won) == (20, 5)

    def test_is_taken_anew_with_each_entry(self, night):
        night.do("eliminate", player="Bo", by="Ann").do("reenter", player="Bo")
        assert night.do("eliminate", player="Ann", by="Bo").player("Bo").bounties_won == 0


@pytest.mark.parametrize(
    ("charges", "words"),
    [
        ([HALL, {"name": " ", "price": 1}], "Charge 2, Name: Enter a name"),
        ([HALL, {"name": "hall  FEE", "price": 1}], "Charge 2, Name: Another charge is called"),
        ([HALL | {"name": f"Fee {number}"} for number in range(13)], "at most 12 charges"),
        ([{"name": "Hall"}], "Enter a price"),
        ([HALL | {"price": -1}], "Charge 1"),
        ([HALL | {"to": "me"}], "Choose one of: pool"),
        ([HALL | {"optinal": True}], "no field “optinal”"),
        (["Hall 5"], "Charges are a list"),
    ],
)
def test_impossible_charges_are_refused(charges, words):
    with pytest.raises(ValidationError, match=words):
        night_with().do("set_terms", charges=charges)
