"""Without the key, nobody changes anything or reads a member's money."""

from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import URLResolver, reverse

from clubs import urls
from clubs.files.copies import present_copy
from clubs.models import Adjustment, Club, PotEntry
from tests.clubs.secretary import Secretary, bearer, errors_of, post_json

PRIZE = "731"
# Every other route of a club needs the key even to be read.
READ_BY_ANYONE = {
    "club", "season", "every-night", "download", "all-time", "nights", "night", "members", "member",
    "sign-in", "get_club", "get_season", "share-night", "site",
    "dates", "date", "calendar", "list_dates",
}  # fmt: skip
# These are for anyone too, and tests/clubs/dates says what a stranger can do there.
FOR_REPLIES = {"reply", "send_reply"}
# These name no club in their address. tests/clubs/games and test_api.py try those that reach one.
OF_NO_CLUB = {
    "mine", "index", "open", "load", "add-game", "keep-plan",
    "find_club", "create_club", "load_club", "create_game",
}  # fmt: skip


def routes(patterns=urls.urlpatterns, outer=()):
    for entry in patterns:
        names = (*outer, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, names)
        else:
            yield entry.name, names


ROUTES = {name: parts for name, parts in routes() if "club_code" in parts}


def furnish(secretary):
    """One of everything, by the names that routes give to ids."""
    night = secretary.type_in("Ann", "Bo", **{"row1-prize": PRIZE})
    club, season = secretary.club, secretary.season_id
    secretary.submit("adjustments", season, member=secretary.member("Bo"), points=1, reason="Dealt")
    secretary.submit("pot", season, amount=5, note=f"Ann {PRIZE}")
    secretary.post("setups", name="Turbo", address="?stack=5000")
    date = club.dates.create(date="2100-01-01", start="19:30", tz="UTC")
    return {
        "date_id": date.pk,
        "reply_id": date.replies.create(name="Zed", coming=True, pending=True).pk,
        "club_code": secretary.code,
        "season_id": season,
        "night_id": night,
        "member_id": secretary.member("Ann"),
        "adjustment_id": Adjustment.objects.get(season=season).pk,
        "entry_id": PotEntry.objects.get(season=season).pk,
        "setup_id": club.setups.get().pk,
        "import_id": club.imports.create().pk,
        "copy_id": present_copy(club).id,
    }


def address(name, ids):
    return reverse(f"clubs:{name}", kwargs={part: ids[part] for part in ROUTES[name]})


def everything():
    models = [*apps.get_app_config("clubs").get_models(), apps.get_model("clock.Game")]
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_no_route_is_left_out():
    assert {name for name, _parts in routes()} - set(ROUTES) == OF_NO_CLUB
    assert set(ROUTES) > READ_BY_ANYONE


def test_a_stranger_changes_nothing_and_sees_no_money(secretary):
    ids, other = furnish(secretary), Secretary("Another")
    other.browser.cookies[f"secretary_{secretary.code}"] = other.browser.cookies[
        f"secretary_{other.code}"
    ].value
    before = everything()
    for name in ROUTES.keys() - FOR_REPLIES:
        url = address(name, ids)
        for browser, headers in ((Client(), {}), (other.browser, bearer(other.key))):
            for method in ("GET", "POST", "PATCH", "PUT", "DELETE"):
                answer = browser.generic(method, url, "{}", "application/json", headers=headers)
                is_open = name in READ_BY_ANYONE and (method == "GET" or name == "sign-in")
                turned_away = answer.status_code in (401, 403, 405) or (
                    answer.status_code == 302 and answer.url.startswith(secretary.url("sign-in"))
                )
                assert turned_away != is_open, (name, method, answer.status_code)
                for money in (f"€{PRIZE}", f"{PRIZE}.00", f"Ann {PRIZE}"):
                    assert money not in answer.text, name
    assert everything() == before


def test_one_clubs_key_reaches_nothing_of_another_through_its_own_address(secretary):
    theirs, other = furnish(secretary), Secretary("Another")
    before = everything()[1:]
    for name in (name for name, parts in ROUTES.items() if len(parts) > 1):
        url = address(name, theirs | {"club_code": other.code})
        for method in ("GET", "POST", "PATCH"):
            answer = other.browser.generic(
                method, url, "{}", "application/json", headers=bearer(other.key)
            )
            assert answer.status_code in (302, 404, 405), (name, method)
    assert everything()[1:] == before


def test_a_signed_in_browser_changes_nothing_for_another_site(secretary):
    ids, browser = furnish(secretary), Client(enforce_csrf_checks=True)
    browser.cookies = secretary.browser.cookies
    for name in ROUTES.keys() - {"send_reply"}:  # That one reads no cookie.
        assert browser.post(address(name, ids)).status_code in (401, 403, 405), name


def test_money_is_the_secretarys_until_it_is_published(secretary):
    ids = furnish(secretary)
    pages = [address(name, ids) for name in ("night", "member", "all-time")]
    assert all(f"€{PRIZE}" in secretary.browser.get(page).text for page in pages)
    secretary.submit("settings", money_is_public="on")
    assert all(f"€{PRIZE}" in Client().get(page).text for page in pages)
    assert secretary.season()["nights"][0]["results"][0]["won"] == f"{PRIZE}.00"


def test_the_key_is_shown_once_and_only_its_hash_is_kept(db, client):
    page = client.post("/clubs/", {"name": "Anchor", "currency": "€"})
    key, club = page.context["key"], Club.objects.get()
    assert (key in page.text, "no-store" in page["Cache-Control"]) == (True, True)
    assert key not in str(vars(club)) + str(client.cookies)
    assert client.get(reverse("clubs:settings", args=[club.code])).status_code == 200


def test_the_key_may_be_typed_without_dashes_or_capitals_and_leads_back(secretary, client):
    asked = client.get(secretary.url("tonight")).url
    assert "key" in errors_of(client.post(asked, {"key": secretary.key[:-1]}))
    typed = f" {secretary.key.lower().replace('-', ' ')} "
    assert client.post(asked, {"key": typed}).url == secretary.url("tonight")
    elsewhere = secretary.url("sign-in") + "?next=//example.org/"
    assert client.post(elsewhere, {"key": typed}).url == secretary.url("club")


def test_a_new_key_signs_the_other_devices_out(secretary, client):
    client.post(secretary.url("sign-in"), {"key": secretary.key})
    key = secretary.post("new-key").context["key"]
    assert secretary.get("settings").status_code == 200
    assert client.get(secretary.url("settings")).status_code == 302
    url = f"{secretary.api}/seasons"
    assert post_json(url, {"name": "A"}, secretary.key).status_code == 403
    assert post_json(url, {"name": "A"}, key).status_code == 201


def test_signing_out(secretary):
    secretary.post("sign-out")
    assert secretary.get("settings").status_code == 302


def test_whoever_has_the_machine_lists_the_clubs_and_makes_a_key(secretary):
    listed = call_command("clubs", stdout=StringIO())
    assert listed == f"{secretary.code}  /c/{secretary.code}/  Thursday Club"
    key = call_command("club_key", secretary.code.lower(), stdout=StringIO()).split()[-1]
    assert post_json(f"{secretary.api}/seasons", {"name": "A"}, key).status_code == 201
    with pytest.raises(CommandError, match="no club"):
        call_command("club_key", "NONE")


def test_the_header_leads_to_the_clubs_that_this_browser_knows(secretary, client):
    assert client.get("/club/").url == "/clubs/"
    assert secretary.code not in client.get("/clubs/").text
    client.get(secretary.url("club"))
    assert client.get("/club/").url == secretary.url("club")
    client.get(Secretary("Another").url("club"))
    assert [club.name for club in client.get("/club/", follow=True).context["clubs"]] == [
        "Another",
        "Thursday Club",
    ]


def test_deleting_asks_for_the_name_and_offers_the_file(secretary):
    furnish(secretary)
    assert secretary.url("file") in secretary.get("delete").text
    assert "name" in errors_of(secretary.post("delete", name="Thursday"))
    secretary.post("delete", name="Thursday Club")
    assert not any(everything())
    assert secretary.get("club").status_code == 404
