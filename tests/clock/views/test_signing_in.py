import pytest
from django.template.loader import render_to_string
from django.test import Client
from pytest_django.asserts import assertContains

from clock.access import admin_codes
from clock.models import Game
from clock.storage import writer
from tests.clock.night import plan_of


@pytest.fixture
def admin(game):
    device = Client()
    sign_in(device, game, "river7")
    return device


def sign_in(device, game, code):
    return device.post(f"/g/{game.code}/login", {"admin_code": code})


def is_signed_in(device, game):
    return device.get(f"/g/{game.code}/admin/access").status_code == 200


def test_either_code_signs_a_device_in(game):
    for code in (" RIVER7 ", admin_codes.second_code(game)):
        device = Client()
        assert sign_in(device, game, code).url == f"/g/{game.code}/admin"
        assert is_signed_in(device, game)


@pytest.mark.parametrize("code", ["river8", "\0", "é" * 5_000], ids=len)
def test_a_wrong_code_says_how_many_tries_are_left(client, game, code):
    assertContains(sign_in(client, game, code), "4 tries are left", status_code=403)
    assert not is_signed_in(client, game)


def test_an_empty_code_costs_no_try(client, game):
    assertContains(sign_in(client, game, " "), "Enter the admin code.", status_code=400)
    assertContains(sign_in(client, game, "wrong"), "4 tries are left", status_code=403)


def test_the_lock_shows_its_wait_and_holds_for_the_right_code(client, admin, game, wait):
    refusals = [sign_in(client, game, "wrong") for _ in range(5)]
    assertContains(refusals[3], "1 try is left", status_code=403)
    assertContains(refusals[4], ">5:00<", status_code=403)

    wait(seconds=235)
    assertContains(Client().get(f"/g/{game.code}/login"), ">1:05<")
    locked = sign_in(client, game, "river7")
    assert (locked.status_code, locked["Retry-After"]) == (429, "65")
    assert is_signed_in(admin, game)

    wait(seconds=65)
    sign_in(client, game, "river7")
    assert is_signed_in(client, game)


def test_settings_show_the_second_code_and_the_expiry_and_are_never_cached(client, db, wait):
    game = writer.create(plan_of(tz="Asia/Tokyo"), admin_code="river7")
    sign_in(client, game, "river7")
    response = client.get(f"/g/{game.code}/admin/access")
    assertContains(response, admin_codes.second_code(game))
    assertContains(response, "14 March 2026 at 06:00 JST")
    assert "no-store" in response["Cache-Control"]


def test_the_settings_are_empty_on_a_page_for_viewers(rf, game):
    assert not render_to_string("clock/parts/access.html", {"game": game}, rf.get("/")).strip()


def test_a_new_code_signs_the_other_devices_out(client, admin, game):
    sign_in(client, game, "river7")
    response = admin.post(f"/g/{game.code}/admin/access", {"new_code": "Turn99"}, follow=True)
    assertContains(response, "The admin code is changed.")
    assert not is_signed_in(client, game)
    assert sign_in(client, game, "river7").status_code == 403
    assert sign_in(client, game, "turn99").status_code == 302


def test_a_first_code_is_chosen_later_and_signs_nobody_out(client, db):
    made = client.post("/api/games", {}, "application/json").json()
    game, host, tablet = Game.objects.get(), Client(), Client()
    assert admin_codes.is_token(game, made["token"])
    for device in (host, tablet):
        assert sign_in(device, game, admin_codes.second_code(game)).status_code == 302
    page = f"/g/{game.code}/admin/access"
    for part in ("Set the admin code", 'name="is_first"'):
        assertContains(host.get(page), part)
    assertContains(host.post(page, {"new_code": "Turn99"}, follow=True), "Your admin code is set.")
    assert is_signed_in(tablet, game)
    assert sign_in(client, game, "turn99").status_code == 302

    stale = host.post(page, {"new_code": "river8", "is_first": "yes"})
    assertContains(stale, "has been chosen since", status_code=400)
    assertContains(stale, "Every other device is signed out.", status_code=400)
    assert b"is_first" not in stale.content
    assert is_signed_in(tablet, game)
    host.post(page, {"new_code": "river8"})
    assert not is_signed_in(tablet, game)


def test_a_signed_out_device_is_told_and_its_script_is_never_sent_a_login_page(admin, game):
    old_cookie = admin.cookies.output(attrs=[], header="", sep=";")
    admin.post(f"/g/{game.code}/admin/access", {"new_code": "turn88"})
    other = Client(headers={"Cookie": old_cookie, "X-Requested-With": "fetch"})
    assert other.get(f"/api/games/{game.code}").json()["side_version"] == 1
    assert other.get(f"/g/{game.code}/admin/file").status_code == 401


def test_a_bad_new_code_changes_nothing(admin, game):
    response = admin.post(f"/g/{game.code}/admin/access", {"new_code": "ab"})
    assertContains(response, "Use 4 to 12 letters or digits.", status_code=400)
    assertContains(response, 'value="ab"', status_code=400)
    assert Game.objects.get().admin_code_hash == game.admin_code_hash


def test_deleting_asks_first(admin, game):
    assertContains(admin.get(f"/g/{game.code}/admin/delete"), "Delete this game?")
    assert Game.objects.exists()
    assertContains(admin.post(f"/g/{game.code}/admin/delete"), "The game is deleted")
    assertContains(admin.get(f"/g/{game.code}"), "no game with that code", status_code=404)


@pytest.mark.parametrize("page", ["access", "delete"])
def test_neither_a_viewer_nor_another_site_can_change_or_delete(client, admin, game, page):
    url, body = f"/g/{game.code}/admin/{page}", {"new_code": "turn99"}
    assert client.post(url, body).url == f"/g/{game.code}/login"
    without_token = Client(enforce_csrf_checks=True)
    without_token.cookies = admin.cookies
    assert without_token.post(url, body).status_code == 403
    assert Game.objects.get().admin_code_hash == game.admin_code_hash
