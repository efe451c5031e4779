import json

import lxml.html
import pytest

from clock.models import Ballot
from tests.clock.views.phones.table import Browser, ok, refusal

TERMS = {"amounts": [12, 10, 6], "left_to_play_for": 2}


@pytest.fixture
def final_three(new_host):
    def final_three():
        host = new_host(names=["Ann", "Bo", "Cy"], buy_in=10, shares="50 30 20", rounding=1)
        return host, *host.check_in("Ann", "Bo")

    return final_three


def test_when_all_agree_the_deal_is_recorded(final_three):
    host, ann, bo = final_three()
    for player, chips in enumerate((600, 300, 100), start=1):
        ok(host.post("/stacks", player=player, chips=chips))
    made = ok(host.post("/offer", **TERMS))
    assert host.get()["offer_details"]["icm"] == ["12.37", "10.15", "7.48"]
    assert ok(ann.post("/offer/vote", agree=True))["me"]["voted"] == made["id"]
    ok(ann.post("/offer/vote", agree=True))
    assert ok(host.post("/offer", **TERMS)) == made
    amounts = ["12.00", "10.00", "6.00"]
    assert host.get()["offer"] == {"players": [1, 2, 3], "amounts": amounts, "answered": 1}
    assert (host.get("/offer")["answer_for"], bo.me()["voted"]) == ([3], None)
    ok(host.post("/offer/vote", agree=True, player="Cy"))
    ok(bo.post("/offer/vote", agree=True))
    game = host.get()
    assert game["deal"] == {"players": [1, 2, 3], "amounts": amounts, "left_to_play_for": "2.00"}
    assert (game["offer"], game["offer_details"]["outcome"]) == (None, "deal")
    assert host.log() == [("Deal recorded", "Host")]
    assert host.do("undo")["deal"] is None


def test_the_hosts_card_has_their_own_ballot_first_and_lists_the_silent_phones(final_three):
    host, ann, bo = final_three()
    browser = Browser(host.code)
    browser.cookies.load({f"admin_{host.code}": host.token, f"player_{host.code}": bo.token})

    def ballots_and_silent():
        card = lxml.html.fromstring(browser.get(f"/g/{host.code}/admin/ballots").text)
        return card.xpath("//*[@data-voter]/p/*/text()"), card.xpath("//li//bdi/text()")

    assert ballots_and_silent() == ([], [])
    ok(host.post("/offer", **TERMS))
    assert ballots_and_silent() == (["Bo", "$10", "Cy", "$6"], ["Ann"])
    for phone in (ann, bo):
        ok(phone.post("/offer/vote", agree=True))
    assert ballots_and_silent() == (["Cy", "$6"], [])


def test_nothing_that_anyone_can_read_differs_by_who_refused(final_three):
    def all_that_is_seen(refuser):
        host, *players = final_three()
        ok(host.post("/offer", **TERMS))
        seen = []
        for number, phone in enumerate([*players, host], start=1):
            seen.append(phone.post("/offer/vote", agree=number != refuser, player=number).content)
            seen += [host.send("GET", path).content for path in ("", "/offer", "/log", "/file")]
            seen += [json.dumps(one.me()).encode() for one in (host, *players)]
        assert host.get()["offer_details"]["outcome"] == "no_deal"
        assert (host.get()["deal"], Ballot.objects.count()) == (None, 0)
        return [without_identities(json.loads(one)) for one in seen]

    assert all_that_is_seen(1) == all_that_is_seen(2) == all_that_is_seen(3)


def without_identities(seen):
    """Less what differs between any two games."""
    if isinstance(seen, list):
        return [without_identities(one) for one in seen]
    if not isinstance(seen, dict):
        return seen
    own = ("code", "uuid", "mark", "marks", *["id"] * ("kind" in seen))
    return {key: without_identities(value) for key, value in seen.items() if key not in own}


def test_each_answers_for_themselves_and_the_host_only_for_the_unclaimed(final_three):
    host, ann, _bo = final_three()
    assert refusal(ann.post("/offer/vote", agree=True)) == "no_offer"
    ok(host.post("/offer", **TERMS))
    assert host.post("/offer/vote", agree=True, player="Ann").status_code == 403
    assert ann.post("/offer/vote", agree=True, player="Cy").status_code == 403
    assert list(host.post("/offer/vote", agree=True).json()["errors"]) == ["player"]
    assert list(ann.post("/offer/vote").json()["errors"]) == ["agree"]
    assert host.get()["offer"]["answered"] == 0


def test_a_host_who_has_checked_in_votes_once_from_the_same_browser(final_three):
    host, *_others = final_three()
    browser = Browser(host.code)
    browser.cookies[f"admin_{host.code}"] = host.token
    browser.cookies[f"player_{host.code}"] = host.check_in("Cy")[0].token
    made = ok(host.post("/offer", **TERMS))
    assert ok(browser.api("GET", "/offer")) == {
        **made,
        "answer_for": [],
        "on_phones": [1, 2, 3],
        "own": 3,
    }
    ok(browser.api("POST", "/offer/vote?as=player", {"agree": True, "player": 3}))
    assert (ok(browser.api("GET", "/offer"))["own"], host.get()["offer"]["answered"]) == (None, 1)


def test_a_player_who_is_out_has_no_vote(host):
    [eve] = host.check_in("Eve")
    game = host.do("eliminate", player="Eve")
    ok(host.post("/offer", amounts=[game["counters"]["prize_pool"], 0, 0, 0]))
    assert refusal(eve.post("/offer/vote", agree=False)) == "already_out"


def test_new_terms_are_a_new_vote(final_three):
    host, ann, bo = final_three()
    old = ok(host.post("/offer", **TERMS))
    ok(ann.post("/offer/vote", agree=False))
    ok(host.post("/offer", players=["Cy", "Bo", "Ann"], amounts=[8, 10, 12], stacks=[1, 3, 6]))
    assert refusal(bo.post("/offer/vote", agree=True, offer=old["id"])) == "no_offer"
    assert host.get()["offer_details"]["icm"] == ["7.48", "10.15", "12.37"]
    for number, phone in enumerate((ann, bo, host), start=1):
        ok(phone.post("/offer/vote", agree=True, player=number))
    assert host.get()["deal"]["players"] == [3, 2, 1]


@pytest.mark.parametrize(
    ("kind", "fields", "cancels"),
    [
        ("eliminate", {"player": "Cy"}, True),
        ("set_prizes", {"shares": [60, 30, 10]}, True),
        ("rebuy", {"player": "Cy"}, True),
        ("enter", {"name": "Di"}, True),
        ("deal", TERMS, True),
        ("finish", {}, True),
        ("set_phones", {"phones": "off"}, True),
        ("resume", {}, False),
        ("mark_paid", {"player": "Cy"}, False),
        ("rename", {"player": "Cy", "name": "Cyd"}, False),
    ],
)
def test_what_the_deal_rests_on_cancels_the_offer(final_three, kind, fields, cancels):
    host, _ann, _bo = final_three()
    ok(host.post("/offer", **TERMS))
    game = host.do(kind, **fields)
    assert (game["offer"] is None, game["offer_details"]["outcome"] == "cancelled") == (
        cancels,
    ) * 2


def test_an_offer_is_checked_as_a_deal_is_and_can_be_withdrawn(final_three):
    host, _ann, _bo = final_three()
    assert refusal(host.post("/offer", amounts=[1, 1, 1])) == "deal_total"
    assert list(host.post("/offer", amounts=["x"]).json()["errors"]) == ["amounts"]
    assert list(host.post("/offer", stacks=[1], **TERMS).json()["errors"]) == ["stacks"]
    ok(host.post("/offer", **TERMS))
    assert host.get()["offer_details"]["icm"] is None
    ok(host.delete("/offer"))
    assert host.get()["offer"] is None


@pytest.mark.parametrize("phones", ["ask", "off"])
@pytest.mark.parametrize(("kind", "fields"), [("undo", {}), ("rebuy", {"player": "Cy"})])
def test_every_screen_is_told_when_a_deal_is_cancelled(new_host, phones, kind, fields):
    terms = {"buy_in": 10, "rebuy_price": 10, "shares": "50 30 20", "rounding": 1}
    host = new_host(names=["Ann", "Bo", "Cy"], phones=phones, **terms)
    host.do("deal", **TERMS)
    host.do(kind, force=True, **fields)
    game = host.viewer.get()
    assert (game["deal"], game["offer_details"]["outcome"]) == (None, "deal_cancelled")


def test_a_vote_outlives_a_dead_phone_and_only_the_host_lets_a_new_one_in(final_three):
    host, ann, _bo = final_three()
    host.do("set_phones", phones="trust")
    ok(host.post("/offer", **TERMS))
    ok(ann.post("/offer/vote", agree=True))
    assert host.get("/offer")["on_phones"] == [2]
    ok(host.delete(f"/passes/{host.get('/passes')['passes'][1]['id']}"))
    assert host.claim(name="Bo").status == "waiting"
    assert host.helper().answer(host.waiting()[0]).status_code == 403
    for player in host.get("/offer")["answer_for"]:
        ok(host.post("/offer/vote", agree=True, player=player))
    assert host.get()["offer_details"]["outcome"] == "deal"
