from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.models import Request
from clock.phones import requests
from clock.storage import writer
from tests.clock.views.phones.table import ok, refusal
from tests.support.server import ADMIN_CODE

BOUNTIES = {"buy_in": 10, "rebuy_price": 10, "bounty": 2, "currency": "EUR", "stack": 20_000}


def test_yes_runs_the_command_once_and_undo_takes_it_back(new_host):
    host = new_host(**BOUNTIES)
    host.do("draw_seats")
    mia, [ann] = host.helper(), host.check_in("Ann")
    asked = ann.ask("rebuy", id="tap", by="Bo")
    assert ann.ask("rebuy", id="tap")["id"] == asked["id"]
    [card] = host.waiting()
    assert (card["title"], card["table"], host.get()["version"]) == ("Ann wants a rebuy", 1, 1)
    assert card["detail"] == "€10 for 20,000 chips. Bo took the chips and wins €2."
    assert [one.answer(asked).status_code for one in (mia, host)] == [200, 200]
    assert (ann.me()["rebuys"], ann.statuses()[-1]) == (1, ("rebuy", "done"))
    assert host.log()[0] == ("Rebuy recorded: Ann · chips to Bo (€2)", "Mia")
    mia.do("undo")
    assert (ann.me()["rebuys"], ann.statuses()[-1]) == (0, ("rebuy", "declined"))
    assert refusal(host.answer(asked)) == "already_answered"


def test_a_request_can_be_declined_or_withdrawn_but_only_by_its_maker(host):
    ann, bo = host.check_in("Ann", "Bo")
    first, second = ann.ask("out"), ann.ask("call")
    assert bo.delete(f"/requests/{first['id']}").status_code == 403
    ok(ann.delete(f"/requests/{first['id']}"))
    ok(host.answer(second, approve=False))
    assert refusal(host.answer(first)) == "already_answered"
    assert refusal(ann.delete(f"/requests/{second['id']}")) == "already_answered"
    assert (ann.statuses()[1:], host.places()) == ([("out", "withdrawn"), ("call", "declined")], {})


def test_another_games_staff_cannot_answer(host, new_host):
    asked = host.check_in("Ann")[0].ask("out")
    assert refusal(new_host().answer(asked)) == "already_answered"


def test_a_refused_yes_leaves_it_waiting_until_it_is_overruled(host):
    [ann] = host.check_in("Ann")
    host.do("jump", level=12)
    asked = ann.ask("rebuy")
    assert refusal(host.answer(asked)) == "rebuys_closed"
    assert ann.statuses()[-1] == ("rebuy", "waiting")
    ok(host.answer(asked, force=True))
    assert ann.me()["rebuys"] == 1


def test_what_nobody_could_grant_is_refused_at_once(host):
    [ann] = host.check_in("Ann")
    assert refusal(ann.post("/requests", id="1", kind="out", by="Ann")) == "own_bounty"
    assert refusal(ann.post("/requests", id="1", kind="out", by="Zed")) == "no_such_player"
    assert list(ann.post("/requests", kind="claim").json()["errors"]) == ["id", "kind"]
    host.do("eliminate", player="Ann")
    assert refusal(ann.post("/requests", id="1", kind="out")) == "already_out"
    assert (ann.me()["can"], host.waiting()) == (["rebuy", "call"], [])


@pytest.mark.parametrize(
    ("kind", "fields", "left"),
    [
        ("eliminate", {"player": "Ann"}, ["rebuy", "addon", "call"]),
        ("rebuy", {"player": "Ann"}, ["addon", "call"]),
        ("addon", {"player": "Ann", "force": True}, ["out", "rebuy", "call"]),
        ("disqualify", {"player": "Ann", "chips": 0}, ["rebuy", "addon", "call"]),
        ("remove", {"player": "Ann"}, []),
        ("finish", {}, ["out", "rebuy", "addon", "call"]),
        ("set_phones", {"phones": "off"}, ["out", "rebuy", "addon", "call"]),
        ("rebuy", {"player": "Bo"}, ["out", "rebuy", "addon", "call"]),
    ],
)
def test_a_command_ends_only_the_requests_that_it_records(host, kind, fields, left):
    [ann] = host.check_in("Ann")
    for wish in ("out", "rebuy", "addon", "call"):
        ann.ask(wish)
    host.do(kind, **fields)
    assert [card["kind"] for card in host.waiting()] == left


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_busts_count_in_the_order_in_which_they_were_reported(host, order, client):
    ann, bo, cy = host.check_in("Ann", "Bo", "Cy")
    reports = [ann.ask("out"), bo.ask("out")]
    host.do("eliminate", player="Di")
    reports.append(cy.ask("out"))
    for index in order:
        ok(host.answer(reports[index]))
    assert host.places() == {"Ann": 5, "Bo": 4, "Di": 3, "Cy": 2}
    host.do("set_place", player="Cy", place=4)
    assert host.places() == {"Ann": 5, "Cy": 4, "Bo": 3, "Di": 2}
    file = SimpleUploadedFile("game.json", host.send("GET", "/file").content)
    ok(client.post("/api/saved-games", {"file": file, "admin_code": ADMIN_CODE}))


def test_an_undo_keeps_a_waiting_bust_in_its_place(host):
    [ann] = host.check_in("Ann")
    host.do("rebuy", player="Eve")
    asked = ann.ask("out")
    host.do("undo")
    host.do("eliminate", player="Bo")
    ok(host.answer(asked))
    assert host.places() == {"Ann": 5, "Bo": 4}


def test_no_script_can_say_when_a_bust_was(host):
    host.do("eliminate", player="Ann")
    host.do("eliminate", player="Bo", rank=[0, 0])
    assert host.places() == {"Ann": 5, "Bo": 4}


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_bounties_are_won_as_reported_in_whatever_order_staff_answer(new_host, order):
    host = new_host(**BOUNTIES, bounty_kind="progressive")
    ann, bo, cy = host.check_in("Ann", "Bo", "Cy")
    asked = ann.ask("out", by="Bo"), cy.ask("rebuy", by="Bo"), bo.ask("out", by="Cy")
    for index in order:
        ok(host.answer(asked[index]))
    assert (host.places(), bo.me()["won"]) == ({"Ann": 5, "Bo": 4}, "2.00")
    assert (cy.me()["won"], cy.me()["bounty"]) == ("2.00", "4.00")


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (2, 1)])
def test_what_a_player_wins_after_coming_back_is_not_on_the_head_that_they_lost(new_host, order):
    host = new_host(**BOUNTIES, bounty_kind="progressive")
    ann, bo, cy = host.check_in("Ann", "Bo", "Cy")
    asked = bo.ask("out", by="Ann"), bo.ask("rebuy"), cy.ask("out", by="Bo")
    for index in order:
        ok(host.answer(asked[index]))
    assert (ann.me()["won"], bo.me()["bounty"], host.places()) == ("1.00", "3.00", {"Cy": 5})
    assert not writer.find(host.code).state.books.doubts


def test_a_winner_who_is_recorded_as_out_before_the_answer_still_gets_the_bounty(new_host):
    host = new_host(**BOUNTIES)
    ann, bo = host.check_in("Ann", "Bo")
    asked = ann.ask("out", by="Bo")
    host.do("eliminate", player="Bo", by="Cy")
    ok(host.answer(asked))
    assert (host.places(), bo.me()["won"]) == ({"Ann": 5, "Bo": 4}, "2.00")


@pytest.mark.parametrize("kind", ["out", "rebuy"])
def test_a_winner_who_was_out_at_the_time_is_questioned(new_host, kind):
    host = new_host(**BOUNTIES)
    [ann] = host.check_in("Ann")
    host.do("eliminate", player="Bo", by="Cy")
    asked = ann.ask(kind, by="Bo")
    host.do("rebuy", player="Bo")
    assert "Bo was not in the game then" in host.waiting()[0]["detail"]
    assert refusal(host.answer(asked)) == "winner_out"


def test_a_rebuy_costs_what_its_player_confirmed_although_they_have_played_on(new_host):
    host = new_host(**BOUNTIES, bounty_kind="progressive")
    [ann] = host.check_in("Ann")
    asked = ann.ask("rebuy", by="Bo")
    host.do("set_prices", rebuy_price=15, from_now=True)
    host.do("eliminate", player="Cy", by="Ann")
    assert host.waiting()[0]["detail"] == "€10 for 20,000 chips. Bo took the chips and wins €1."
    ok(host.answer(asked))
    assert (ann.me()["cost"], ann.me()["bounty"]) == ("20.00", "3.00")


def test_a_rebuy_that_had_been_forgotten_is_not_the_one_that_is_asked_for(host):
    [ann] = host.check_in("Ann")
    host.do("eliminate", player="Bo")
    earlier = writer.find(host.code).state.ledger.last_fact_id
    ann.ask("out"), ann.ask("rebuy")
    host.do("rebuy", player="Ann", before=earlier)
    assert [card["kind"] for card in host.waiting()] == ["out", "rebuy"]


def test_a_rebuy_given_to_the_wrong_player_ends_the_request_once_it_is_put_right(host):
    [ann] = host.check_in("Ann")
    ann.ask("rebuy")
    host.do("rebuy", player="Bo")
    host.do("amend", fact=writer.find(host.code).state.ledger.last_fact_id, player="Ann")
    assert ann.statuses()[-1] == ("rebuy", "recorded")
    host.do("undo")
    assert ann.statuses()[-1] == ("rebuy", "waiting")


def test_a_reported_bust_keeps_its_place_through_a_correction(host):
    [ann] = host.check_in("Ann")
    host.do("eliminate", player="Bo")
    first = writer.find(host.code).state.ledger.last_fact_id
    asked = ann.ask("out")
    host.do("eliminate", player="Cy")
    host.do("eliminate", player="Di", before=first)
    host.do("strike", fact=first)
    ok(host.answer(asked))
    assert host.places() == {"Di": 5, "Ann": 4, "Cy": 3}


@pytest.mark.parametrize("answered", [(0, 1), (1,)])
def test_out_and_then_a_rebuy_pays_the_bounty_once(new_host, answered):
    host = new_host(**BOUNTIES)
    ann, bo = host.check_in("Ann", "Bo")
    asked = ann.ask("out", by="Bo"), ann.ask("rebuy")
    for index in answered:
        ok(host.answer(asked[index]))
    assert (bo.me()["won"], ann.me()["rebuys"], host.places(), host.waiting()) == (
        "2.00", 1, {}, [],
    )  # fmt: skip


def test_trust_counts_at_once_what_needs_no_overruling(new_host):
    host = new_host(phones="trust", **BOUNTIES)
    ann, bo = host.check_in("Ann", "Bo")
    assert [ann.ask("rebuy", id="tap", by="Cy")["status"] for _twice in "12"] == ["done"] * 2
    assert [ann.ask(kind)["status"] for kind in ("addon", "out", "call")] == ["waiting"] * 3
    assert bo.ask("out", by="Cy")["me"]["can"] == ["rebuy", "call", "confirm"]
    assert [by for _text, by in host.log()] == ["Bo", "Ann"]
    assert host.get("/log")["undo"]["own"] is False


def test_a_player_has_at_most_five_waiting_and_old_ones_do_not_pile_up(host, monkeypatch):
    monkeypatch.setattr(requests, "MOST_KEPT", 3)
    ann, bo = host.check_in("Ann", "Bo")
    for _round in range(3):
        asked = [ann.ask("call") for _ in range(5)]
        assert refusal(ann.post("/requests", id="more", kind="call")) == "too_many_requests"
        for one in asked:
            ok(host.answer(one))
    assert bo.ask("call")["status"] == "waiting"
    assert Request.objects.filter(kind="call", player=1).count() == 8


def test_my_night(new_host):
    host = new_host(places=2, addon_price=5, addon_chips=10_000, **BOUNTIES)
    [ann] = host.check_in("Ann")
    host.do("draw_seats")
    host.do("rebuy", player="Ann", by="Bo")
    host.do("eliminate", player="Cy", by="Ann")
    host.do("pay", player="Ann", amount=15)
    me = ann.me()
    wanted = {"cost": "20.00", "paid": "15.00", "owes": "5.00", "won": "2.00", "bounty": "2.00"}
    wanted |= {"table": 1, "rebuys": 1, "to_money": 2, "asks_by": True, "season": None}
    assert {key: me[key] for key in wanted} == wanted
    assert me["prices"] == {
        "rebuy": "10.00", "rebuy_chips": 20_000, "addon": "5.00", "addon_chips": 10_000,
        "reenter": "10.00", "reenter_chips": 20_000,
    }  # fmt: skip
    assert host.me().keys() == me.keys()


@pytest.mark.parametrize("is_recorded_by_hand", [False, True])
def test_a_rebuy_never_erases_the_bust_that_followed_it(host, is_recorded_by_hand):
    [bo] = host.check_in("Bo")
    rebuy, out = bo.ask("rebuy"), bo.ask("out")
    assert refusal(host.answer(out, force=True)) == "earlier_request"
    ok(host.command("rebuy", player="Bo") if is_recorded_by_hand else host.answer(rebuy))
    ended = "recorded" if is_recorded_by_hand else "done"
    assert bo.statuses()[1:] == [("rebuy", ended), ("out", "waiting")]
    ok(host.answer(out))
    assert (bo.me()["rebuys"], host.places()) == (1, {"Bo": 5})


def test_a_second_rebuy_can_be_reported_while_one_waits(host):
    [bo] = host.check_in("Bo")
    first = bo.ask("rebuy")
    assert {"rebuy", "out"} <= set(first["me"]["can"])
    second = bo.ask("rebuy")
    ok(host.answer(first))
    assert bo.statuses()[1:] == [("rebuy", "done"), ("rebuy", "waiting")]
    ok(host.answer(second))
    assert bo.me()["rebuys"] == 2


def test_undoing_what_the_host_recorded_lets_the_request_wait_again(host):
    [bo] = host.check_in("Bo")
    bo.ask("out")
    host.do("eliminate", player="Bo")
    assert bo.statuses()[1:] == [("out", "recorded")]
    host.do("undo")
    assert bo.statuses()[1:] == [("out", "waiting")]


def test_it_is_too_late_to_withdraw_what_the_host_has_recorded(host):
    [bo] = host.check_in("Bo")
    asked = bo.ask("rebuy")
    host.do("rebuy", player="Bo")
    assert refusal(bo.delete(f"/requests/{asked['id']}")) == "already_answered"


@pytest.mark.parametrize("was_out", [False, True])
def test_an_add_on_counts_before_the_knock_out_that_came_while_it_waited(new_host, was_out):
    host = new_host(addon_chips=10_000, addon_price=5)
    [ann] = host.check_in("Ann")
    if was_out:
        host.do("eliminate", player="Ann")
        ann.ask("rebuy")
    asked = ann.ask("addon")
    if was_out:
        host.do("rebuy", player="Ann")
    host.do("eliminate", player="Ann")
    assert refusal(ann.post("/requests", id="late", kind="addon")) == "already_out"
    ok(host.answer(asked, force=True))
    assert [one.get("item") for one in host.get("/facts")["facts"][-2:]] == ["addon", None]
    assert (host.places(), writer.find(host.code).state.books.doubts) == ({"Ann": 5}, ())
    host.do("undo")
    assert writer.find(host.code).state.books.count("addon") == 0


def test_a_report_between_two_rebuys_comes_after_the_first_that_staff_record(host):
    [ann] = host.check_in("Ann")
    host.do("eliminate", player="Ann")
    _first, out, second = (ann.ask(kind) for kind in ("rebuy", "out", "rebuy"))
    host.do("rebuy", player="Ann")
    ok(host.answer(out))
    assert host.places() == {"Ann": 5}
    ok(host.answer(second))
    books = writer.find(host.code).state.books
    assert (host.places(), books.count("rebuy"), books.doubts) == ({}, 2, ())
