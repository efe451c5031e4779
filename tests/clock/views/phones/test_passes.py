import lxml.html
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.models import Pass
from clock.phones import holders
from tests.clock.views.phones.table import Browser, Phone, ok, refusal
from tests.support.server import ADMIN_CODE


def test_a_pass_is_stored_hashed_and_opens_one_game(host, new_host):
    mia = host.helper()
    assert mia.token not in str(list(Pass.objects.values()))
    assert (mia.me()["role"], mia.me()["label"]) == ("helper", "Mia")
    assert Phone(new_host().code, mia.token).send("GET", "/me").status_code == 403


def test_the_host_sees_who_holds_one_and_revokes_it(host):
    mia, [ann] = host.helper(cash=True), host.check_in("Ann")
    host.claim(name="Bo")
    listed = host.get("/passes")["passes"]
    assert [(one["role"], one["label"], one["cash"]) for one in listed] == [
        ("helper", "Mia", True),
        ("player", "Ann", False),
    ]
    for held, phone in zip(listed, (mia, ann), strict=True):
        before = host.get()["side_version"]
        assert [host.delete(f"/passes/{held['id']}").status_code for _twice in "12"] == [204, 204]
        assert host.get()["side_version"] > before
        assert phone.send("GET", "/me").status_code == 403


def test_the_hosts_lists_keep_a_name_as_text(host):
    mia, browser = host.helper('"<i>&', cash=True), Browser(host.code)
    host.check_in("Ann")
    browser.cookies[f"admin_{host.code}"] = host.token
    lists = lxml.html.fromstring(browser.get(f"/g/{host.code}/admin/passes").text)
    ann, helper = lists.iter("button")
    assert ann.get("aria-label") == "Free the name: Ann"
    assert helper.get("aria-label") == 'Revoke: "<i>&'
    assert helper.get("data-question").startswith('"<i>& can no longer help')
    assert helper.get("data-revoke") == str(mia.id)
    assert lists.xpath("//*[@id='helpers']//p//text()") == ['"<i>&', " ", "Takes cash"]


def test_another_games_host_cannot_revoke_it(host, new_host):
    mia = host.helper()
    new_host().delete(f"/passes/{mia.id}")
    assert mia.me()["role"] == "helper"


def test_a_helper_needs_a_name_and_a_game_has_only_so_many(host, monkeypatch):
    monkeypatch.setattr(holders, "MOST_HELPERS", 1)
    for label in (" ", "x" * 61, None):
        assert list(host.post("/passes", label=label).json()["errors"]) == ["label"]
    host.helper()
    assert refusal(host.post("/passes", label="Max")) == "too_many_helpers"


def test_the_link_signs_a_browser_in_as_that_helper_and_never_as_the_host(host):
    mia, browser = host.helper(), Browser(host.code)
    assert browser.get(mia.url).url == f"/g/{host.code}/admin"
    assert browser.cookies[f"helper_{host.code}"]["httponly"]
    assert browser.get(f"/g/{host.code}/admin/floor").status_code == 200
    assert f"admin_{host.code}" not in browser.cookies
    pause = {"id": "1", "type": "resume"}
    assert browser.api("POST", "/commands", pause, csrf=False).status_code == 403
    assert browser.api("POST", "/commands", pause).status_code == 200
    host.delete(f"/passes/{mia.id}")
    assert browser.api("GET", "/me").status_code == 401
    assert b"Ask the host for a new link" in browser.get(mia.url).content


def test_only_a_helpers_token_makes_a_link(host):
    for token in (host.token, host.check_in("Ann")[0].token, "", "é"):
        answer = Browser(host.code).get(f"/g/{host.code}/helper", {"pass": token})
        assert (answer.status_code, set(answer.cookies) - {"csrftoken"}) == (403, set())


def test_a_new_admin_code_signs_helpers_out_and_leaves_the_players(host):
    mia, [ann], browser = host.helper(), host.check_in("Ann"), Browser(host.code)
    browser.cookies[f"admin_{host.code}"], before = host.token, host.get()["side_version"]
    changing = {"new_code": "turn99", "csrfmiddlewaretoken": browser.csrf}
    assert browser.post(f"/g/{host.code}/admin/access", changing).status_code == 302
    assert ann.get()["side_version"] > before
    assert [one.send("GET", "/me").status_code for one in (host, mia, ann)] == [403, 403, 200]


def test_the_log_says_who_did_each_thing_and_undo_whose_it_is(host):
    mia = host.helper()
    host.do("resume")
    mia.do("eliminate", player="Bo")
    assert host.log() == [("Knock-out recorded: Bo", "Mia"), ("Clock started", "Host")]
    seen = [one.get("/log")["undo"] for one in (host, mia)]
    assert [(one["by"], one["own"]) for one in seen] == [("Mia", False), ("Mia", True)]
    assert [line["version"] for line in host.get("/log?before=2")["log"]] == [1]
    assert host.send("GET", "/log?before=x").status_code == 400


def test_a_helper_undoes_only_their_own_action_while_it_is_the_latest(host):
    mia, namesake = host.helper(), host.helper()
    mia.do("eliminate", player="Bo")
    assert namesake.command("undo").status_code == 403
    host.do("eliminate", player="Cy")
    assert (mia.command("undo").status_code, mia.get("/log")["undo"]) == (403, None)
    host.do("undo")
    assert mia.do("undo")["counters"]["players_left"] == 5


def test_a_file_keeps_the_setting_and_who_did_what_but_no_pass(host, client):
    mia = host.helper()
    mia.do("eliminate", player="Bo")
    host.do("set_phones", phones="trust")
    host.do("undo")
    file = SimpleUploadedFile("game.json", host.send("GET", "/file").content)
    made = ok(client.post("/api/saved-games", {"file": file, "admin_code": ADMIN_CODE}))
    copy = Phone(made["code"], made["token"])
    assert (copy.get()["phones"], copy.get("/passes")["passes"]) == ("ask", [])
    assert copy.get("/log")["undo"]["by"] == "Mia"
    # On another server, a new helper's pass can have the id that is in the file.
    Pass.objects.filter(pk=mia.id).update(game=Pass.objects.get(pk=mia.id).game_id + 1)
    assert Phone(copy.code, mia.token).command("undo").status_code == 403
