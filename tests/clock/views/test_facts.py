"""Putting a fact right, as scripts and the host's sheets see it."""

import html
import json
import re
from unittest.mock import ANY

import pytest

from tests.clock.views.phones.table import Browser, Host, ok, refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]

ANN, BO, CY, DI, EVE = range(1, 6)


@pytest.fixture
def host():
    return Host(buy_in=20, bounty=10, bonus_chips=0, addon_price=5, currency="EUR")


def facts(phone, kind=None):
    return [fact for fact in phone.get("/facts")["facts"] if kind in (None, fact["kind"])]


def page(phone, path, cookie="admin"):
    browser = Browser(phone.code)
    browser.cookies[f"{cookie}_{phone.code}"] = phone.token
    return browser.get(f"/g/{phone.code}/admin{path}")


def sheet(host, query):
    return page(host, f"/facts?{query}").text


def choices(text):
    found = re.findall(r'data-fields="([^"]*)" data-finds="([^"]*)"', text)
    return {name: json.loads(html.unescape(fields)) for fields, name in found}


def effects(answer):
    return [(e["name"], e["figure"], e["before"], e["after"]) for e in answer.get("effects", ())]


def test_the_facts_are_listed_in_order_and_payments_only_with_the_cash_right(host):
    host.do("rebuy", player="Ann", by=["Bo", "Cy"])
    host.do("pay", player="Bo", amount=4)
    entry, *_entries, bust, rebuy, payment = facts(host)
    assert entry == {
        "id": 1,
        "kind": "sale",
        "player": ANN,
        "at": ANY,
        "item": "entry",
        "amount": "20.00",
    }
    assert bust == {"id": 6, "kind": "bust", "player": ANN, "at": ANY, "by": [BO, CY]}
    assert (rebuy["item"], payment["kind"], payment["amount"]) == ("rebuy", "payment", "4.00")
    assert facts(host.helper(cash=True)) == facts(host)
    assert facts(host.helper()) == facts(host)[:-1]


def test_a_fact_that_would_not_fit_is_named_and_then_marked(host):
    host.do("eliminate", player="Ann", by="Bo")
    host.do("eliminate", player="Cy", by="Di")
    first, second = (fact["id"] for fact in facts(host, "bust"))
    refused = host.command("amend", fact=first, player="Di").json()
    assert (refused["fact"], refused["confirmable"]) == (second, True)
    assert "fact" not in host.command("reinstate", player="Eve").json()

    host.do("amend", fact=first, player="Di", force=True)
    assert [fact.get("doubt") for fact in facts(host, "bust")] == [None, refused["reason"]]
    for path in ("/log", f"/facts?fact={second}", f"/facts?player={CY}"):
        assert refused["reason"] in page(host, path).text


def test_a_preview_lists_whose_money_and_place_change(host):
    host.do("eliminate", player="Ann", by="Bo")
    [bust] = facts(host, "bust")
    assert effects(host.do("amend", fact=bust["id"], player="Cy", preview=True)) == [
        ("Ann", "place", 5, None),
        ("Ann", "bounty", "0.00", "10.00"),
        ("Cy", "place", None, 5),
        ("Cy", "bounty", "10.00", "0.00"),
    ]
    assert effects(host.do("set_knockout", player="Ann", by="Di", preview=True)) == [
        ("Bo", "bounties", "10.00", "0.00"),
        ("Bo", "knockouts", 1, 0),
        ("Di", "bounties", "0.00", "10.00"),
        ("Di", "knockouts", 0, 1),
    ]


def test_those_who_only_shift_by_a_place_come_last_in_a_preview(host):
    for name in ("Ann", "Bo", "Cy"):
        host.do("eliminate", player=name, by="Eve")
    shown = effects(host.do("set_place", player="Cy", place=5, preview=True))
    assert next(one for one in shown if one[1] == "place") == ("Cy", "place", 3, 5)


def test_a_preview_shows_no_payment_to_a_helper_without_the_cash_right(host):
    helper = host.helper()
    shown = helper.do("enter", name="Flo", preview=True)
    assert {one[1] for one in effects(shown)}.isdisjoint({"paid", "settled"})
    assert ("Bo", "paid", "0.00", "4.00") in effects(
        host.do("pay", player=BO, amount=4, preview=True)
    )


def test_a_preview_is_stale_once_other_money_would_move(host):
    host.do("eliminate", player="Ann", by="Bo")
    key = host.do("set_knockout", player="Ann", by="Di", preview=True)["preview_key"]
    host.do("set_knockout", player="Ann", by="Cy")
    assert (
        refusal(host.command("set_knockout", player=ANN, by=DI, preview_key=key))
        == "not_as_previewed"
    )
    key = host.do("set_knockout", player="Ann", by="Di", preview=True)["preview_key"]
    host.do("pay", player="Eve", amount=1)
    host.do("set_knockout", player="Ann", by="Di", preview_key=key)


def test_onward_is_chosen_where_the_right_loser_played_on(host):
    host.do("eliminate", player="Eve", by="Bo")
    host.do("addon", player="Ann", force=True)
    line = host.do("eliminate", player="Ann", by="Bo")["version"]
    host.do("eliminate", player="Cy", by="Bo")

    def onward(query):
        return {name: one.get("onward") for name, one in choices(sheet(host, query)).items()}

    assert onward(f"line={line}") == {"Bo": True, "Cy": True, "Di": None, "Eve": None}
    assert set(onward(f"line={line - 1}").values()) == {None}
    host.do("finish")
    assert onward(f"line={line}") == {"Bo": True, "Cy": True, "Di": True, "Eve": False}


def test_a_right_loser_who_has_rebought_keeps_that_rebuy(host):
    line = host.do("eliminate", player="Eve", by="Bo")["version"]
    host.do("rebuy", player="Ann", by="Cy")
    offered = choices(sheet(host, f"line={line}"))
    assert [offered[name]["onward"] for name in ("Ann", "Cy")] == [False, True]
    host.do("amend", **offered["Ann"], force=True)
    assert (facts(host)[-1]["player"], host.places()) == (ANN, {})


def take_back_on(text):
    [(kind, fields)] = re.findall(r"""command="(\w+)"[^>]*fields='([^']*)'>Take back""", text)
    return {"kind": kind, **json.loads(fields)}


def test_take_back_on_a_sheet_left_open_means_its_own_knock_out(host):
    line = host.do("eliminate", player="Eve", by="Ann")["version"]
    left_open = take_back_on(sheet(host, f"line={line}"))
    host.do("rebuy", player="Eve")
    host.do("eliminate", player="Eve", by="Cy")
    host.do(**left_open)
    assert [bust["by"] for bust in facts(host, "bust")] == [[CY]]


def test_take_back_of_a_knock_out_that_stands_twice_leaves_the_other(host):
    host.do("eliminate", player="Di", by="Ann")
    line = host.do("eliminate", player="Eve", by="Ann")["version"]
    host.do("eliminate", player="Eve", by="Bo", before=facts(host, "bust")[0]["id"], force=True)
    host.do("finish")
    assert host.do(**take_back_on(sheet(host, f"line={line}")))["status"] == "finished"
    assert (host.places()["Eve"], host.places()["Di"]) == (5, 4)
    assert host.do(**take_back_on(sheet(host, f"line={line - 1}")))["status"] != "finished"


def test_a_line_of_several_facts_asks_which_and_a_rebuy_is_one(host):
    lines = [
        host.do("addon", everyone=True, force=True),
        host.do("rebuy", player="Ann", by="Bo"),
        host.do("eliminate", players=["Cy", "Di"], by="Bo"),
    ]
    everyone, rebuy, hand = (sheet(host, f"line={line['version']}") for line in lines)
    assert [one.count("data-facts=") for one in (everyone, rebuy, hand)] == [5, 0, 2]
    assert "Rebuy: Ann · chips to Bo (€10)" in rebuy
    assert "Change who won" in rebuy
    assert sheet(host, f"player={ANN}").count("data-facts=") == 3


def test_a_sheet_that_is_out_of_date_says_so(host):
    line = host.do("addon", player="Ann", force=True)["version"]
    host.do("undo")
    assert "no longer part of the game" in sheet(host, f"line={line}")
    assert [page(host, f"/facts?{one}").status_code for one in ("line=99", "fact=x")] == [404, 404]


def test_a_game_with_no_names_offers_nobody_to_choose():
    host = Host(names=[], bounty=2)
    text = sheet(host, f"line={host.do('eliminate')['version']}")
    assert 'data-command="strike"' in text
    assert not re.search('data-finds|name="player"|name="by"', text)


@pytest.mark.parametrize("kind", ["addon", "rebuy", "pay", "bonus", "eliminate"])
def test_each_forgotten_thing_is_taken_as_the_sheet_sends_it(kind):
    host = Host(bounty=2, bonus_players=0)
    host.do("eliminate", player="Ann", by="Bo")
    host.do("finish")
    before = str(facts(host, "bust")[0]["id"])
    assert f'value="{kind}"' in sheet(host, f"fact={before}")
    who = str(CY if kind == "eliminate" else ANN)
    host.do(kind, before=before, player=who, by=str(BO), amount="3", force=True)
    assert facts(host)[-2]["player"] == int(who)
    assert host.places()["Ann"] == (4 if kind == "eliminate" else 5)


def test_a_players_sheet_offers_only_what_applies_and_a_helper_no_correction(host):
    host.do("eliminate", player="Eve", by="Bo")
    helper = host.helper(cash=True)

    def offered(*reader):
        [books] = re.findall(r"<script[^>]*>(.*)</script>", page(*reader).text)
        return [json.loads(books)["accounts"][str(one)]["corrections"] for one in (ANN, BO, EVE)]

    assert offered(host, "/floor") == [
        ["disqualify", "remove"],
        ["disqualify"],
        ["disqualify", "set_place"],
    ]
    assert offered(helper, "/floor", "helper") == [["remove"], [], []]
    marks = re.compile('data-facts=|id="fact"|id="effects"')
    assert len(marks.findall(page(host, "").text)) == 3
    assert not marks.search(page(helper, "", "helper").text)


def test_an_overpayment_stands_beside_what_is_still_owed(host):
    assert 'id="overpaid"' not in page(host, "/cash").text
    host.do("pay", player="Ann", amount=25)
    text = page(host, "/cash").text
    assert re.findall(r'id="(owed|overpaid)">([^<]*)', text) == [
        ("owed", "€80"),
        ("overpaid", "€5"),
    ]


class TestDeals:
    @pytest.fixture
    def host(self):
        host = Host(names=["Ann", "Bo", "Cy"], buy_in=100, rebuys="none")
        host.do("set_prizes", prize_list=["160", "100", "40"])
        return host

    def test_a_new_one_starts_from_the_listed_prizes(self, host):
        assert "prizes_to_share" not in host.get()
        dealt = host.do("deal", amounts=[100, 100, 100])
        assert dealt["prizes_to_share"] == ["160.00", "100.00", "40.00"]

    def test_a_new_one_can_be_recorded_after_a_dealt_player_has_gone_out(self, host):
        host.do("deal", amounts=[90, 90, 90], left_to_play_for=30)
        prizes = host.do("eliminate", player="Cy")["prizes_to_share"]
        assert prizes == ["129.24", "80.76"]
        assert host.do("deal", amounts=prizes)["deal"]["amounts"] == [*prizes, "90.00"]

    @pytest.mark.parametrize("stacks", [(), (3, 2, 1)])
    def test_one_that_a_correction_cancels_after_the_end_can_be_recorded_again(self, host, stacks):
        host.do("deal", amounts=[110, 100, 90])
        counted = [{"player": one, "chips": chips} for one, chips in enumerate(stacks, start=1)]
        host.do("finish", stacks=counted, split="icm" if stacks else "places", force=True)
        ended = host.do("set_prizes", prize_list=["200", "70", "30"], force=True)
        assert (ended["deal"], ended["prizes_to_share"]) == (None, ["200.00", "70.00", "30.00"])
        assert refusal(host.post("/offer", amounts=[120, 100, 80])) == "finished"
        assert refusal(host.command("deal", amounts=[120, 100, 90])) == "deal_total"
        results = host.do("deal", amounts=[120, 100, 80])["results"]
        assert [(one["place"], one["prize"]) for one in results] == [
            (1, "120.00"),
            (2, "100.00"),
            (3, "80.00"),
        ]

    @pytest.mark.parametrize(("even", "places"), [(True, [1, 1, 1]), (None, [1, 2, 2])])
    def test_a_vote_keeps_an_even_split_even(self, host, even, places):
        ok(host.post("/offer", amounts=[120, 90, 90], even=None if even else True))
        ok(host.post("/offer", amounts=[120, 90, 90], even=even))
        for player in (ANN, BO, CY):
            ok(host.post("/offer/vote", player=player, agree=True))
        assert [one["place"] for one in host.do("finish")["results"]] == places

    @pytest.mark.parametrize(
        ("stacks", "agreed", "even"),
        [
            ((5, 3, 1), (50, 30, 20), ["even"]),
            ((5, 3, 1), (30, 40, 30), ["even", "agreed"]),
            ((3, 3, 3), (50, 30, 20), ["icm", "chip_chop", "even"]),
        ],
    )
    def test_the_calculator_says_which_splits_are_even(self, client, stacks, agreed, even):
        query = {"stack": stacks, "agreed": agreed, "prize": [60, 40], "rounding": 10}
        text = client.get("/deal/", query | {"embed": 1, "record": 1}).text
        marked = re.findall(r'id="record_(\w+)_button"[^>]*data-even', text)
        assert sorted(marked) == sorted(even)


def test_the_log_tells_of_a_disqualification_that_is_taken_back(host):
    host.do("eliminate", player="Eve", by="Ann")
    line = host.do("disqualify", player="Eve", chips=0)["version"]
    host.do(**take_back_on(sheet(host, f"line={line}")))
    assert host.log()[0][0] == "Disqualification taken back: Eve · chips to Ann"
    assert (host.places(), facts(host, "bust")[0]["by"]) == ({"Eve": 5}, [ANN])
