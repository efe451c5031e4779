import pytest
from django.http import HttpResponse

from clock.access import admin_codes
from clock.models import Game
from clock.storage import writer


@pytest.fixture
def log_in(client, game):
    return lambda code: client.post(
        f"/api/games/{game.code}/login", {"admin_code": code}, content_type="application/json"
    )


def test_either_code_gives_a_token_in_any_letter_case(log_in, game):
    second = admin_codes.second_code(game)
    assert len(second) == 8
    for code in ("RIVER7", f"{second[:4]}-{second[4:]}".lower()):
        assert admin_codes.is_token(game, log_in(code).json()["token"])


def test_no_code_or_token_is_stored_or_shown_to_a_viewer(client, game):
    secrets = ["river7", admin_codes.second_code(game), admin_codes.token(game)]
    row = str(Game.objects.values().get())
    assert not [secret for secret in secrets if secret in row]
    shown = client.get(f"/api/games/{game.code}").text
    assert not [one for one in [*secrets, game.admin_code_hash, game.access_salt] if one in shown]


def test_five_wrong_codes_lock_entry_for_five_minutes(log_in, send, wait):
    assert [log_in("wrong").status_code for _ in range(5)] == [403] * 5
    wait(seconds=299)
    locked = log_in("river7")
    assert (locked.status_code, locked["Retry-After"]) == (429, "1")
    assert send("resume").status_code == 200
    wait(seconds=1)
    assert [log_in("wrong").status_code for _ in range(6)] == [403] * 5 + [429]


def test_a_success_clears_the_count(log_in):
    codes = (["wrong"] * 4 + ["river7"]) * 2
    assert [log_in(code).status_code for code in codes] == ([403] * 4 + [200]) * 2


def test_changing_the_code_ends_every_old_way_in(log_in, send, game):
    admin_codes.change_code(writer.find(game.code), "turn99")
    assert send("resume").status_code == 403
    codes = ("river7", admin_codes.second_code(game), "turn99")
    assert [log_in(code).status_code for code in codes] == [403, 403, 200]


def test_one_cookie_serves_the_admins_pages_and_commands(game):
    response = HttpResponse()
    admin_codes.sign_in(response, game)
    [cookie] = response.cookies.values()
    assert (cookie["path"], cookie["httponly"], cookie["max-age"]) == ("/", True, 86 * 86_400)
