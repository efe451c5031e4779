"""Set-ups and the chip case on the server."""

from datetime import timedelta

import pytest
import time_machine
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from blindup.hosting import owner
from structure.models import Shelf
from structure.shelves import KEPT_FOR, MOST_SETUPS

URL = "/structure/shelf"
TURBO = {"name": "Turbo", "query": "level_minutes=8"}

pytestmark = pytest.mark.django_db


def change(client, **body):
    return client.post(URL, body, "application/json")


def names(client):
    return sorted(setup["name"] for setup in client.get(URL).json()["setups"])


def test_a_browser_finds_its_own_by_a_cookie_that_no_script_can_touch(client):
    assert "shelf" not in client.get(URL).cookies
    assert not Shelf.objects.exists()
    change(client, put=TURBO, case="25x100")
    again = client.get(URL)
    assert (again.json()["setups"], again.json()["case"]) == ([TURBO], "25x100")
    cookie = again.cookies["shelf"]
    assert (cookie["httponly"], cookie["max-age"]) == (True, KEPT_FOR.total_seconds())
    assert names(Client()) == []


def test_a_change_touches_only_what_it_names(client):
    change(client, put=TURBO, spare_case="5x5")
    other = {**TURBO, "query": "level_minutes=9"}
    for _time in range(2):
        assert change(client, add=[TURBO, other], spare_case="1x1").json()["case"] == "5x5"
    assert names(client) == ["Turbo", "Turbo (2)"]
    kept = change(client, delete="Turbo", case="25x100").json()
    assert (kept["setups"], kept["case"]) == ([{**other, "name": "Turbo (2)"}], "25x100")


def test_the_owner_has_one_in_every_browser(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(owner, "exists", lambda: True)
    owner.sign_in(signed_in := HttpResponse())
    first, second, guest = Client(), Client(), Client()
    first.cookies.update(signed_in.cookies)
    second.cookies.update(signed_in.cookies)
    guest.cookies["shelf"] = Shelf.OWNER
    change(first, put=TURBO)
    assert (names(second), names(guest)) == (["Turbo"], [])


def test_one_goes_only_when_its_cookie_has_run_out():
    gone, regular, now = Client(), Client(), timezone.now()
    change(gone, put=TURBO)
    change(regular, put=TURBO)
    Shelf.objects.create(holder=Shelf.OWNER, seen_on=now.date())
    with time_machine.travel(now + timedelta(days=300)):
        regular.get(URL)
    with time_machine.travel(now + KEPT_FOR + timedelta(days=2)):
        change(Client(), case="25x100")
        assert (names(gone), names(regular)) == ([], ["Turbo"])
    assert Shelf.objects.filter(holder=Shelf.OWNER).exists()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"put": {"name": "", "query": ""}}, 400),
        ({"add": [{}]}, 400),
        ({"case": "\x00"}, 400),
        ({"add": [{"name": str(n), "query": ""} for n in range(MOST_SETUPS)]}, 413),
    ],
)
def test_what_cannot_be_kept_changes_nothing(client, body, status):
    change(client, put=TURBO)
    assert change(client, **body).status_code == status
    assert names(client) == ["Turbo"]


def test_a_change_needs_the_token():
    client = Client(enforce_csrf_checks=True)
    token = client.get(URL).json()["csrf_token"]
    assert change(client, put=TURBO).status_code == 403
    client.post(URL, {"put": TURBO}, "application/json", headers={"X-CSRFToken": token})
    assert names(client) == ["Turbo"]
