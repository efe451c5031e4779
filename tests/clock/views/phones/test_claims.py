from urllib.parse import parse_qs, urlsplit

import pytest

from clock.models import Game, Pass
from clock.phones import claims
from tests.clock.views.phones.table import Browser, ok, refusal
from tests.support.server import ADMIN_CODE


def names(host):
    return [player["name"] for player in host.get()["players"]]


def test_phones_are_off_unless_the_host_says_otherwise(new_host, client):
    host = new_host(phones=None)
    assert host.get()["phones"] == "off"
    assert refusal(host.viewer.post("/claims", player=1)) == "phones_off"
    assert host.command("set_phones", phones="on").status_code == 400
    assert host.do("set_phones", phones="trust")["phones"] == "trust"
    assert host.log() == [("Players’ phones switched on: they are trusted", "Host")]
    bad = client.post("/api/games", {"admin_code": ADMIN_CODE, "phones": "on"}, "application/json")
    assert list(bad.json()["errors"]) == ["phones"]


def test_play_again_and_the_start_page_carry_the_setting(host, client):
    query = urlsplit(client.get(f"/g/{host.code}/again").url).query
    assert parse_qs(query)["phones"] == ["ask"]
    assert client.get(f"/start/?{query}").context["form"]["phones"].value() == "ask"
    client.post(f"/start/?{query}", {"admin_code": ADMIN_CODE, "phones": "trust"})
    assert Game.objects.latest("pk").state.phones == "trust"


def test_a_claim_waits_for_staff(host):
    ann = host.claim(player=1)
    assert (ann.status, ann.me()["role"], ann.me()["owes"]) == ("waiting", "viewer", None)
    assert ann.post("/requests", id="1", kind="call").status_code == 403
    [card] = host.waiting()
    assert (card["kind"], card["player"], card["name"]) == ("claim", 1, "Ann")
    ok(host.helper().answer(card))
    assert (ann.me()["role"], ann.me()["player"], host.get()["version"]) == ("player", 1, 0)


def test_a_name_is_taken_until_it_is_declined_withdrawn_or_freed(host):
    first = host.claim(player=1)
    assert refusal(host.viewer.post("/claims", name=" ANN ")) == "name_taken"
    host.answer(host.waiting()[0], approve=False)
    assert first.statuses() == [("claim", "declined")]
    ok(host.claim(player=1).delete(f"/requests/{host.waiting()[0]['id']}"))
    host.check_in("Ann")
    assert [one["name"] for one in host.viewer.get("/claims")["free"]] == ["Bo", "Cy", "Di", "Eve"]
    host.delete(f"/passes/{host.get('/passes')['passes'][0]['id']}")
    assert host.check_in("Ann")[0].me()["player"] == 1


def test_a_room_fills_in_an_empty_list_with_one_tap(new_host):
    host = new_host(names=None, players=3, bonus_players=0)
    guests = [host.claim(name=name) for name in ("Zoë", "42", "Li, Bo", "Late")]
    assert refusal(host.viewer.post("/claims", name="zoë")) == "name_taken"
    assert ok(host.post("/claims/approve")) == {"done": 4, "waiting": 0}
    assert names(host) == ["Zoë", "42", "Li, Bo", "Late"]
    assert [guest.me()["player"] for guest in guests] == [1, 2, 3, 4]


def test_one_tap_grants_only_what_was_seen_and_overrules_nothing(host):
    host.do("jump", level=12)
    for name in ("Late", "Ann", "Bo"):
        host.claim(name=name)
    late, ann, _bo = host.waiting()
    assert "Late entry closed" in late["detail"]
    assert ok(host.post("/claims/approve", ids=[late["id"], ann["id"]])) == {
        "done": 1,
        "waiting": 2,
    }
    assert refusal(host.answer(late)) == "entry_closed"
    ok(host.answer(late, force=True))
    assert names(host)[-1] == "Late"


def test_trust_gives_a_free_name_at_once_but_never_a_late_entry(new_host):
    host = new_host(phones="trust", names=["Ann"], players=2, bonus_players=0)
    assert refusal(host.viewer.post("/claims", player=2)) == "no_name"
    statuses = [host.claim(name=name).status for name in ("Ann", "Bo", "Cy")]
    assert (statuses, names(host)) == (["done", "done", "waiting"], ["Ann", "Bo"])
    assert host.log() == [("Name changed: Bo", "Bo")]


def test_a_typed_name_that_the_host_lists_meanwhile_is_entered_once(host):
    fay = host.claim(name="Fay")
    host.do("enter", name="fay")
    ok(host.answer(host.waiting()[0]))
    assert (fay.me()["player"], len(names(host))) == (6, 6)


@pytest.mark.parametrize("planned", [5, 6])
def test_undoing_an_entry_or_its_name_never_hands_the_phone_to_the_next(new_host, planned):
    host = new_host(players=planned)
    [fay] = host.check_in("Fay")
    ok(fay.post("/stacks", chips=100))
    host.do("undo")
    host.do("add_names", names=["Gus"])
    assert fay.send("GET", "/me").status_code == 403
    assert host.check_in("Gus")[0].me()["player"] == 6


def test_switching_phones_off_rests_the_passes_and_keeps_what_waits(host):
    [ann] = host.check_in("Ann")
    ann.ask("call")
    host.claim(name="Bo")
    host.do("set_phones", phones="off")
    assert (ann.me()["role"], ann.me()["owes"], len(host.waiting())) == ("viewer", None, 2)
    assert ann.post("/stacks", chips=1).status_code == 403
    host.do("undo")
    assert ann.me()["role"] == "player"


def test_only_so_many_claims_wait_and_refused_ones_do_not_pile_up(host, monkeypatch):
    monkeypatch.setattr(claims, "MOST_WAITING", 2)
    for _round in range(4):
        host.claim(name="Fay"), host.claim(name="Gus")
        assert refusal(host.viewer.post("/claims", name="Hal")) == "too_many_claims"
        for card in host.waiting():
            host.answer(card, approve=False)
    assert Pass.objects.count() <= 4


@pytest.mark.parametrize("body", [{}, {"name": "\u200b"}, {"name": "x" * 61}, {"name": ["Ann"]}])
def test_a_claim_needs_a_name(host, body):
    assert list(host.viewer.post("/claims", **body).json()["errors"]) == ["name"]


def test_a_browser_holds_one_name_and_keeps_it_if_the_next_is_taken(new_host):
    host = new_host(phones="trust")
    browser = Browser(host.code)
    first, again = (ok(browser.api("POST", "/claims", {"player": 1})) for _twice in "12")
    assert first == again
    host.claim(player=2)
    assert refusal(browser.api("POST", "/claims", {"player": 2})) == "name_taken"
    assert ok(browser.api("GET", "/me"))["player"] == 1
    ok(browser.api("POST", "/claims", {"player": 3}))
    assert [one["player"] for one in host.get("/passes")["passes"]] == [2, 3]
    assert browser.api("POST", "/stacks", {"chips": 1}, csrf=False).status_code == 403


def test_another_sites_page_cannot_change_who_a_browser_is(new_host):
    browser = Browser(new_host(phones="trust").code)
    ok(browser.api("POST", "/claims", {"player": 1}))
    ok(browser.api("POST", "/claims", {"player": 2}, csrf=False))
    assert ok(browser.api("GET", "/me"))["player"] == 1


def test_the_hosts_browser_can_be_a_player_too(new_host):
    host = new_host(phones="trust")
    browser = Browser(host.code)
    browser.cookies[f"admin_{host.code}"] = host.token
    assert browser.api("GET", "/me?as=player").status_code == 401
    ok(browser.api("POST", "/claims?as=player", {"player": 1}))
    roles = [ok(browser.api("GET", f"/me{query}"))["role"] for query in ("", "?as=player")]
    assert roles == ["host", "player"]


@pytest.mark.parametrize("phones", ["ask", "trust"])
@pytest.mark.parametrize("who", [{"player": 1}, {"name": "Fay"}])
def test_a_claim_whose_answer_was_lost_is_given_to_the_same_phone_alone(new_host, phones, who):
    host = new_host(phones=phones, players=6)
    lost = host.claim(**who, secret="s" * 16)
    assert refusal(host.viewer.post("/claims", **who, secret="t" * 16)) == "name_taken"
    again = host.claim(**who, secret="s" * 16)
    assert (again.token, again.status, Pass.objects.count()) == (lost.token, lost.status, 1)


def test_a_phone_that_tries_another_name_after_a_lost_answer_frees_the_first(host):
    for name in ("Ann", "Bo"):
        host.claim(name=name, secret="s" * 16)
    assert [card["name"] for card in host.waiting()] == ["Bo"]
    assert list(host.viewer.post("/claims", name="Cy", secret="1").json()["errors"]) == ["secret"]


@pytest.mark.parametrize(
    ("bonuses", "is_started", "gets", "detail"),
    [
        (5, False, 1, "This is one more entry, with the bonus. €10 for 28,000 chips."),
        (2, False, 0, "This is one more entry. €10 for 20,000 chips."),
        (5, True, 0, "This is a late entry. €10 for 20,000 chips."),
    ],
)
def test_who_comes_on_time_is_not_late_and_gets_the_bonus_that_all_have(
    new_host, bonuses, is_started, gets, detail
):
    host = new_host(players=5, bonus_players=bonuses, currency="EUR")
    if is_started:
        host.do("resume")
    fay = host.claim(name="Fay")
    [card] = host.waiting()
    ok(host.answer(card))
    assert (card["detail"], fay.me()["bonuses"]) == (detail, gets)
