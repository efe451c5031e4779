import json
import re
from datetime import date, time
from decimal import Decimal

import pytest
from django.apps import apps
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clubs import models, scores
from clubs.dates import schedule
from clubs.files import loading, records
from clubs.forms.seasons import METHOD_NAMES
from clubs.rules.points import UNIT
from tests.support.club_importing import EXPORT, SEASON, Secretary, as_uploads, save

pytestmark = pytest.mark.django_db

# Secrets, what is worked out again, and what belongs to one server.
NOT_IN_THE_FILE = {
    "Club": {"code", "key_hash", "key_number", "created_at", "revision"}
    | {"copy_number", "copied_revision", "left_copy"},
    "Member": {"came_with"},
    "Night": {"fault", "game_code", "game_version", "reopened_in", "disputed_by"},
    "Result": {"night", "points"},
}


@pytest.fixture
def secretary(client):
    """Of a club that has something of every kind."""
    secretary = Secretary(client)
    club = secretary.club
    season = club.seasons.create(name="=Winter", method="table", table=[9 * UNIT], best=2)
    secretary.bring(
        SEASON, EXPORT, save(formula="1 / (r - 1)"), season=season.pk, date="2024-03-01"
    )
    night, ann = club.nights.first(), club.members.get(name="Ann")
    night.results.create(member=None, place=5, prize=Decimal("0.10"))
    club.nights.filter(pk=night.pk).update(weight=2, cut=Decimal("12.34"))
    club.members.filter(name="Cy").update(name="", foreign_ids=[])
    season.adjustments.create(night=night, member=ann, points=-UNIT, reason="Late")
    season.adjustments.create(member=ann, points=UNIT, reason="Hosted")
    season.pot_entries.create(date=date(2024, 5, 1), amount=-20)
    club.seasons.create(name="Gone", deleted_at=timezone.now())
    club.setups.create(name="Usual", query="players=9", look={"a": [1]}, used_at=timezone.now())
    arranged = {"start": time(19, 30), "tz": "Europe/Paris", "setup": club.setups.get(), "seats": 9}
    first = schedule.add(club, timezone.localdate(), "month", place="At Ann’s", **arranged)
    first.replies.create(member=ann, coming=True, turn=1, token_hash="a" * 64)
    first.replies.create(name="Zed", coming=True, pending=True)
    scores.rescore(club.nights.all())
    return secretary


def file_of(secretary):
    return secretary.client.get(f"{secretary.api}/file", headers=secretary.headers).content


def load(client, content):
    return client.post("/api/saved-clubs", {"file": as_uploads([content])})


def without_ids(content):
    return re.sub(rb'"(id|member|season|night|imported|series|to)":\d+', b"", content)


def scores_of(code):
    results = models.Result.objects.filter(night__club__code=code).order_by("night", "pk")
    return list(results.values_list("night__identity", "member__name", "points", "night__fault"))


@pytest.mark.parametrize("large_bytes", [0, 10**9], ids=["apart", "at once"])
def test_a_clubs_file_loads_whole(secretary, client, monkeypatch, large_bytes):
    monkeypatch.setattr(loading, "LARGE_BYTES", large_bytes)
    content = file_of(secretary)
    response = load(client, content)
    assert response.status_code == 201
    code, key = response.json()["code"], response.json()["token"]
    again = client.get(f"/api/clubs/{code}/file", headers={"Authorization": f"Bearer {key}"})
    assert without_ids(again.content) == without_ids(content)
    assert scores_of(code) == scores_of(secretary.club.code)


def test_the_file_has_every_field_that_a_club_keeps():
    for model in set(apps.get_app_config("clubs").get_models()) - {models.ShelvedFile}:
        kept = {field.name for field in model._meta.fields} - {"id", "club"}
        held = getattr(records, model.__name__).model_fields
        assert kept - set(held) == NOT_IN_THE_FILE.get(model.__name__, set())
    assert records.Season.model_fields["method"].annotation.__args__ == tuple(METHOD_NAMES)


def test_the_file_needs_the_key_and_holds_neither_it_nor_the_address(secretary, client):
    text = client.get(f"{secretary.page}/file").text
    key = secretary.headers["Authorization"].split()[1]
    assert json.loads(text)["format_version"] == 2
    assert not re.search(f"{key}|{secretary.club.key_hash}|{secretary.club.code}", text)
    client.cookies.clear()
    assert client.get(f"{secretary.api}/file").status_code == 401
    assert client.get(f"{secretary.page}/file").status_code == 302


def test_the_page_shows_the_new_key_or_what_is_wrong(secretary, client):
    page = client.post("/clubs/load", {"file": as_uploads([file_of(secretary)])})
    assert page.context["key"] in page.text
    page = client.post("/clubs/load", {"file": as_uploads([SEASON])})
    assert (page.status_code, "not the file of a Blind Up club" in page.text) == (400, True)


@pytest.mark.parametrize(
    ("pattern", "replacement", "reason"),
    [
        ('"format_version":2', '"format_version":3', "from a newer Blind Up"),
        (r"\]\}\n$", "", "at line"),
        ('"currency"', '"key_hash":"0","currency"', "damaged: key_hash"),
        ('"place":1', '"place":1,"points":99', "damaged: nights.0.results.0.points"),
        (r'"member":\d+,"place"', '"member":0,"place"', "damaged: nights.0.results.0.member"),
        (r'"identity":"(?![-0-9a-f]{36})[^"]+"', '"identity":"one"', "damaged: nights.identity"),
        ('"Ann"', r'"A\\u0000"', ".name"),
        ('"weight":2', '"weight":999', "damaged: nights.0.weight"),
    ],
)
def test_a_bad_file_says_what_is_wrong(secretary, client, pattern, replacement, reason):
    response = load(client, re.sub(pattern, replacement, file_of(secretary).decode()))
    assert reason in response.json()["errors"]["file"][0]
    assert models.Club.objects.count() == 1


VALUES = ["null", "-1", "0", "1", "1e400", "9" * 30, '""', '"NaN"', "[]", "{}", "true", '"\\ud800"']
VALUES += ['"0001-01-01"', '"9999-12-31T23:59:59-23:00"', '"1e12"', str(2**31 - 1), "NaN"]


@settings(max_examples=50, suppress_health_check=list(HealthCheck))
@given(at=st.integers(0, 9_999), value=st.sampled_from(VALUES))
def test_a_file_with_any_value_is_refused_or_loads_a_club_that_opens(secretary, client, at, value):
    parts = re.split(r'(?<=":)("[^"]*"|[\w.-]+)', file_of(secretary).decode())
    parts[1 + 2 * (at % (len(parts) // 2))] = value
    response = load(client, "".join(parts))
    assert response.status_code in (201, 400)
    if response.status_code == 201:
        assert client.get(f"/c/{response.json()['code']}/", follow=True).status_code == 200
