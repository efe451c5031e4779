"""Who owns a laptop's server, and what that lets them do."""

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from blindup.hosting import owner
from clock.access import admin_codes
from clubs import access
from tests.clubs.secretary import Secretary, bearer, fields_of

pytestmark = pytest.mark.django_db

PAGES = ["/computer/", "/computer/backup", "/computer/restore", "/computer/key", "/computer/past/A"]
CALLS = [
    ("get", "/api/owner"),
    ("get", "/api/owner/backup"),
    ("post", "/api/owner/backup"),
    ("post", "/api/owner/key"),
    ("post", "/api/owner/clubs/A/key"),
    ("delete", "/api/owner/past/A"),
]


def test_the_link_signs_in_and_leaves_the_key_behind(client):
    answer = client.get("/owner/", {"key": owner.key()})
    assert answer.url == "/"
    assert owner.key() not in answer.cookies.output()
    assertContains(client.get("/"), "This computer")


def test_the_whole_link_may_be_pasted(client):
    client.post("/owner/", {"key": f" http://localhost:8000/owner/?key={owner.key()} "})
    assert client.get("/computer/").status_code == 200


@pytest.mark.parametrize("page", PAGES)
def test_loopback_and_a_wrong_key_prove_nothing(client, page):
    assert client.get("/owner/", {"key": "guess"}).status_code == 403
    assert client.get(page, REMOTE_ADDR="127.0.0.1").url == "/owner/"
    assertNotContains(client.get("/"), "This computer")


@pytest.mark.parametrize(("method", "path"), CALLS)
def test_a_script_needs_the_key_and_no_cookie_will_do(owners, method, path):
    call = getattr(owners, method)
    assert call(path).status_code == 401
    assert call(path, headers=bearer(Secretary().key)).status_code == 403


def test_a_hosted_site_has_no_owner(owners, script, settings, game):
    settings.PUBLIC_URL = "http://testserver"
    assert owners.get("/owner/", {"key": owner.key()}).status_code == 404
    assert owners.get("/computer/").status_code == 404
    assert script.get("/api/owner").status_code == 404
    assert owners.get(f"/g/{game.code}/admin").url == f"/g/{game.code}/login"
    assert script.get(f"/api/games/{game.code}/file").status_code == 403


def test_the_owner_hosts_every_game_and_keeps_every_club(owners, script, game):
    club = Secretary()
    assert owners.get(f"/g/{game.code}/admin").status_code == 200
    assert owners.get(club.url("settings")).status_code == 200
    listed = script.get("/api/owner").json()
    assert [(one["code"], one["name"]) for one in listed["games"] + listed["clubs"]] == [
        (game.code, "Friday"),
        (club.code, "Thursday Club"),
    ]


def test_no_page_for_the_room_carries_the_key(owners, game):
    for page in ("", "/tv", "/share", "/admin", "/results"):
        assertNotContains(owners.get(f"/g/{game.code}{page}"), owner.key())


def test_a_new_key_signs_every_other_browser_out_of_everything(owners, script, game):
    club, thief = Secretary(), Client()
    thief.get("/owner/", {"key": owner.key()})
    pages = ["/computer/", f"/g/{game.code}/admin", club.url("settings")]
    assert {thief.get(page).status_code for page in pages} == {200}
    thief.post(f"/g/{game.code}/login", {"admin_code": admin_codes.second_code(game)})
    assertContains(owners.post("/computer/key", follow=True), owner.key())
    assert {thief.get(page).status_code for page in pages} == {302}
    assert {owners.get(page).status_code for page in pages} == {200}
    assert script.get("/api/owner").status_code == 403


def test_sending_the_form_again_keeps_the_key_that_was_just_copied(owners):
    owners.handler.enforce_csrf_checks = True
    sent = fields_of(owners.get("/computer/key"))
    owners.post("/computer/key", sent)
    copied = owner.key()
    assert owners.post("/computer/key", sent).status_code == 302
    assert owner.key() == copied


def test_a_script_replaces_a_clubs_lost_key(script):
    club = Secretary()
    key = script.post(f"/api/owner/clubs/{club.code}/key").json()["token"]
    club.club.refresh_from_db()
    assert (access.is_key(club.club, key), access.is_key(club.club, club.key)) == (True, False)


def test_an_emptied_key_file_is_nobodys_key(client, settings):
    (settings.DATA_DIR / "owner-key").touch()
    assert client.get("/api/owner", headers=bearer("")).status_code == 403
    assert len(owner.key()) == 50
