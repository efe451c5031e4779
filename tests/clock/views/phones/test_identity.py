"""Whose phone it is: who sees money, changing phones and names, and staff who play."""

import pytest

from tests.clock.views.phones.table import Browser, Phone, ok, refusal

TERMS = {"buy_in": 20, "rebuy_price": 10, "bonus_players": 0, "players": 5}
MONEY = ("cost", "paid", "owes", "won", "rebuys", "addons", "bonuses", "bounty", "bounties_won")
SECRET = "s" * 16


def names(host):
    return [player["name"] for player in host.get()["players"]]


def pool(host):
    return host.get()["counters"]["prize_pool"]


def test_a_trusted_phone_that_steps_through_the_names_sees_no_money(new_host):
    host = new_host(phones="trust", **TERMS)
    bo = host.claim(name="Bo")
    bo.ask("rebuy")
    ok(bo.delete("/me"))
    for name in ("Ann", "Bo", "Cy"):
        phone = host.claim(name=name, secret=SECRET)
        ok(host.post("/claims/approve"))
        me = phone.me()
        assert (me["label"], me["confirmed"], {me[key] for key in MONEY}) == (name, False, {None})
        assert phone.statuses() == [("claim", "done")]


@pytest.mark.parametrize(("approve", "owes"), [(True, "20.00"), (False, None)])
def test_staff_confirm_one_phone_as_one_player(new_host, approve, owes):
    host = new_host(phones="trust", **TERMS)
    ann, cy = host.claim(name="Ann", secret=SECRET), host.claim(name="Cy")
    assert "confirm" in ann.me()["can"]
    asked = ann.ask("confirm")
    assert (asked["status"], asked["me"]["owes"]) == ("waiting", None)
    ok(host.helper(cash=True).answer(asked, approve))
    assert (ann.me()["owes"], cy.me()["owes"]) == (owes, None)
    assert host.claim(name="Bo", secret=SECRET).me()["owes"] is None


@pytest.mark.parametrize("is_own_browser", [False, True])
def test_a_helper_who_may_not_see_cash_lets_a_phone_in_but_shows_it_no_money(
    new_host, is_own_browser
):
    host = new_host(**TERMS)
    mia, browser = host.helper(), Browser(host.code)
    if is_own_browser:
        browser.cookies[f"helper_{host.code}"] = mia.token
    ok(browser.api("POST", "/claims?as=player", {"name": "Ann"}))
    ok(mia.post("/claims/approve"))
    asked = ok(browser.api("POST", "/requests?as=player", {"id": "1", "kind": "confirm"}))
    assert (asked["status"], asked["me"]["player"], asked["me"]["owes"]) == ("waiting", 1, None)
    assert (mia.get("/requests")["requests"], mia.answer(asked).status_code) == ([], 403)
    ok(host.answer(host.waiting()[0]))
    assert ok(browser.api("GET", "/me?as=player"))["owes"] == "20.00"


def test_a_late_yes_confirms_no_other_phone_and_no_other_name(new_host):
    host = new_host(phones="trust", **TERMS)
    asked = host.claim(name="Ann", secret=SECRET).ask("confirm")
    moved_on, ann = host.claim(name="Bo", secret=SECRET), host.claim(name="Ann")
    assert refusal(host.answer(asked)) == "already_answered"
    assert (moved_on.me()["owes"], ann.me()["owes"]) == (None, None)


def test_a_free_game_offers_nothing_to_confirm(new_host):
    host = new_host(phones="trust", buy_in=0, rebuy_price=0, addon_price=0)
    assert "confirm" not in host.claim(name="Ann").me()["can"]


@pytest.mark.parametrize("how", ["freed", "checked out", "not you"])
def test_a_request_outlasts_its_phone_and_the_next_phone_has_it(host, how):
    bo = host.claim(name="Bo", secret=SECRET)
    ok(host.answer(host.waiting()[0]))
    rebuy, out = bo.ask("rebuy", id="tap"), bo.ask("out")
    if how == "not you":
        host.claim(name="Cy", secret=SECRET)
    elif how == "freed":
        ok(host.delete(f"/passes/{host.get('/passes')['passes'][0]['id']}"))
    else:
        ok(bo.delete("/me"))
    assert [card["kind"] for card in host.waiting()][:2] == ["rebuy", "out"]
    ok(host.answer(rebuy))
    [again] = host.check_in("Bo")
    assert again.ask("rebuy", id="tap")["id"] == rebuy["id"]
    ok(again.delete(f"/requests/{out['id']}"))
    assert again.statuses() == [("rebuy", "done"), ("out", "withdrawn"), ("claim", "done")]


@pytest.mark.parametrize("phones", ["ask", "trust"])
def test_a_taken_name_moves_to_another_phone_only_by_a_yes_of_its_own(new_host, phones):
    host = new_host(phones=phones, **TERMS)
    [old] = host.check_in("Ann")
    old.ask("call")
    assert refusal(host.viewer.post("/claims", name="Ann")) == "name_taken"
    new = host.claim(name="Ann", takes_over=True)
    assert ok(host.post("/claims/approve")) == {"done": 0, "waiting": 1}
    card = host.waiting()[-1]
    assert card["title"] == "Ann wants to check in on another phone"
    assert (old.me()["player"], new.me()["player"]) == (1, None)
    ok(host.answer(card))
    assert old.send("GET", "/me").status_code == 403
    assert (new.me()["owes"], new.statuses()[0]) == ("20.00", ("call", "waiting"))


@pytest.mark.parametrize("phones", ["ask", "trust"])
@pytest.mark.parametrize("planned", [5, 6])
@pytest.mark.parametrize("meant", ["Fay", "Bo"])
def test_correcting_a_mistyped_name_leaves_no_ghost(new_host, phones, planned, meant):
    def check_in(host, name):
        phone = host.claim(name=name, secret=SECRET)
        for card in host.waiting():
            ok(host.answer(card))
        return phone

    careful, hasty = (new_host(phones=phones, **TERMS | {"players": planned}) for _game in "12")
    check_in(careful, meant)
    assert check_in(hasty, "Fya").me()["typed_name"]
    assert check_in(hasty, meant).me()["label"] == meant
    assert (names(hasty), pool(hasty)) == (names(careful), pool(careful))


def test_an_entry_that_has_played_or_was_checked_out_is_no_slip(new_host):
    host = new_host(phones="trust", **TERMS | {"players": 8})
    ok(host.claim(name="Fay", secret=SECRET).delete("/me"))
    host.claim(name="Gus", secret=SECRET).ask("rebuy")
    assert host.claim(name="Hal", secret=SECRET).status == "waiting"
    assert host.waiting()[0]["detail"] == "This phone had typed Gus. Yes renames that entry."
    assert names(host)[5:] == ["Fay", "Gus", ""]


@pytest.mark.parametrize("is_the_hosts", [False, True])
@pytest.mark.parametrize("borrower", ["Bo", "Zed"])
def test_a_borrowed_phone_takes_its_owner_off_the_list_only_by_a_yes(
    new_host, is_the_hosts, borrower
):
    host = new_host(phones="trust", **TERMS | {"players": 7})
    browser = Browser(host.code)
    if is_the_hosts:
        browser.cookies[f"admin_{host.code}"] = host.token
    ok(browser.api("POST", "/claims?as=player", {"name": "Fay"}))
    host.do("resume")
    ok(browser.api("POST", "/claims?as=player", {"name": borrower}))
    assert "Fay" in names(host)
    [card] = host.waiting()
    assert card["detail"].startswith("This phone had typed Fay.")
    ok(host.answer(card, approve=False))
    assert ok(browser.api("POST", "/claims?as=player", {"name": borrower}))["status"] == "done"
    assert {"Fay", borrower} <= set(names(host))


@pytest.mark.parametrize(
    ("cookie", "by", "owes"), [("admin", "Host", "30.00"), ("helper", "Mia", None)]
)
def test_staff_who_play_need_no_yes_from_themselves(new_host, cookie, by, owes):
    host = new_host(**TERMS)
    browser = Browser(host.code)
    browser.cookies[f"{cookie}_{host.code}"] = (host if by == "Host" else host.helper()).token
    claim = ok(browser.api("POST", "/claims?as=player", {"name": "Ann"}))
    asked = ok(browser.api("POST", "/requests?as=player", {"id": "1", "kind": "rebuy"}))
    assert (claim["status"], asked["status"], asked["me"]["owes"]) == ("done", "done", owes)
    assert host.log() == [("Rebuy recorded: Ann", by)]
    assert Phone(host.code, claim["token"]).ask("call")["status"] == "waiting"
    assert 'id="vote"' in browser.get(f"/g/{host.code}/admin").text


def test_staff_who_do_not_play_get_no_card(host):
    browser = Browser(host.code)
    browser.cookies[f"admin_{host.code}"] = host.token
    pages = [browser.get(f"/g/{host.code}/admin{query}").text for query in ("", "?play")]
    assert ['id="night"' in page for page in pages] == [False, True]


@pytest.mark.parametrize("page", ["", "/results", "/admin/cash", "/admin/levels"])
def test_only_staff_are_told_of_requests_on_other_pages(new_host, page):
    def is_told(host, cookie, phone):
        browser = Browser(host.code)
        browser.cookies[f"{cookie}_{host.code}"] = phone.token
        return "waiting-line" in browser.get(f"/g/{host.code}{page}").text

    host, without_phones = new_host(), new_host(phones="off")
    assert is_told(host, "admin", host)
    assert not is_told(host, "player", host.check_in("Ann")[0])
    assert not is_told(without_phones, "admin", without_phones)
