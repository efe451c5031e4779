"""From the planner to the club, and back."""

from django.test import Client

from clubs.setups import fields_of


def save(secretary, query, name):
    address = secretary.browser.get(f"/club/setup?{query}").url
    return secretary.browser.post(address, {"name": name})


def test_only_a_browser_that_knows_a_club_is_offered_to_save_there(secretary):
    assert "Save to the club" not in Client().get("/").text
    assert "Save to the club" in secretary.browser.get("/").text


def test_an_edited_setup_keeps_its_identity_and_its_look_under_a_new_name(secretary):
    save(secretary, "stack=5000", "Turbo")
    secretary.club.setups.update(look={"theme": "felt"})
    before = secretary.club.setups.get()
    assert save(secretary, f"stack=8000&setup={before.pk}", "Deep").status_code == 302
    after = secretary.club.setups.get()
    assert (after.pk, after.name, after.look) == (before.pk, "Deep", before.look)
    assert fields_of(after.query) == {"stack": "8000"}


def test_a_taken_name_or_a_wrong_plan_changes_nothing(secretary):
    save(secretary, "stack=5000", "Turbo")
    save(secretary, "stack=8000", "Deep")
    before = list(secretary.club.setups.values())
    assert "Another set-up" in save(secretary, f"setup={before[0]['id']}&stack=5000", "Deep").text
    assert save(secretary, "stack=many", "Turbo").status_code == 400
    assert list(secretary.club.setups.values()) == before


def test_a_member_saves_nothing(secretary):
    answer = Client().post(secretary.url("save-setup") + "?stack=5000", {"name": "Turbo"})
    assert answer.url == secretary.url("sign-in")
    assert not secretary.club.setups.exists()
