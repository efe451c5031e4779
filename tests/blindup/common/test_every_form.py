"""A form changes only what its sender changed, and sending it again does nothing."""

import re
from copy import deepcopy
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django import forms
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from blindup.common import once
from blindup.common.forms import EditForm
from blindup.common.models import Receipt
from clock.models import Game
from clubs import access
from clubs.models import Club, PotEntry
from tests.clubs.secretary import Secretary, fields_of

ROOT = Path(__file__).parents[3]
STORE_NOTHING = ("django.", "tests.", "blindup.common.", "structure.", "payouts.", "worksheets.")
# Any other form shows what is stored in order to write it back, and must be an EditForm.
WRITE_NOTHING_BACK = {
    # They make something new.
    *("AdjustmentForm", "ClubForm", "ClubJsonForm", "NewCodeForm", "NewMembersForm"),
    *("PotEntryForm", "SetUpForm", "StartForm", "TonightForm", "_LoadForm"),
    *("ChatForm", "ProposalForm", "ReplyForm", "clock.forms.cash_page"),
    # They ask a question.
    *("CutForm", "DeleteClubForm", "KeyForm", "MergeForm", "RestoreForm", "SignInForm"),
    *("_AboutAClub", "_SeasonForm", "CarryOverForm", "TvCodeForm", "clock.views.joining"),
    # Their page's script sends a command with the fields that changed: see admin/forms.js.
    *("clock.forms.game_settings", "clock.forms.player"),
    # They are for scripts, or for an upload that is not stored yet.
    *("clock.forms.new_game", "clock.forms.phones", "clubs.forms.importing"),
}


def kinds_of(form):
    return [kind for child in form.__subclasses__() for kind in (child, *kinds_of(child))]


def test_each_form_that_writes_back_what_is_stored_is_an_edit_form():
    assert get_resolver().url_patterns
    ours = [kind for kind in kinds_of(forms.Form) if not kind.__module__.startswith(STORE_NOTHING)]
    forgotten = [
        f"{kind.__module__}.{kind.__name__}"
        for kind in ours
        if not issubclass(kind, EditForm)
        and WRITE_NOTHING_BACK.isdisjoint({kind.__name__, kind.__module__})
    ]
    assert len(ours) > 20
    assert forgotten == []


def test_each_form_that_is_posted_has_the_token_by_which_a_second_sending_is_known():
    posted = [
        (template.name, form)
        for template in (ROOT / "templates").rglob("*.html")
        for form in re.findall(
            r"<form[^>]*method=\"post\".*?</form>", template.read_text("utf-8"), re.S
        )
    ]
    assert len(posted) > 40
    # Reading a photo stores nothing.
    without = {name for name, form in posted if "csrf_token" not in form}
    assert without == {"join.html"}


def everything_stored():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


class Sending:
    """A page's form, filled in, which can be sent as often as one likes."""

    def __init__(self, browser, page, typed=None, action=None, file=None):
        self.browser, self.action, self.file = browser, action or page, file
        self.fields = fields_of(browser.get(page)) | (typed or {})

    def send(self):
        file = {"file": SimpleUploadedFile("file", self.file)} if self.file else {}
        return self.browser.post(self.action, self.fields | file)


@pytest.fixture
def secretary(db):
    return Secretary()


@pytest.fixture
def sendings(secretary):
    url, browser, season = secretary.url, secretary.browser, secretary.season_id
    night = secretary.type_in("Ann", "Bo")
    secretary.post("new-members", names="Cy")
    ann, cy = secretary.member("Ann"), secretary.member("Cy")
    game = secretary.start(["Di", "Ed"])
    game.sign_in(browser)
    admin, code = f"/g/{game.code}/admin", {"admin_code": "river7"}
    return {
        "a new club": lambda: Sending(browser, "/clubs/", {"name": "Fridays"}),
        "a club's file": lambda: Sending(
            browser, "/clubs/load", file=secretary.get("file").content
        ),
        "settings": lambda: Sending(browser, url("settings"), {"name": "Fridays"}),
        "a new season": lambda: Sending(browser, url("new-season"), {"name": "Autumn"}),
        "scoring": lambda: Sending(browser, url("scoring", season), {"turning_up": "2"}),
        "an adjustment": lambda: Sending(
            browser, url("adjustments", season), {"member": ann, "points": 1, "reason": "Dealt"}
        ),
        "the pot": lambda: Sending(browser, url("pot", season), {"amount": "5"}),
        "a new night": lambda: Sending(browser, url("new-night"), {"row1-name": "Ann"}),
        "a night": lambda: Sending(browser, url("edit-night", night), {"row3-name": "Zoe"}),
        "deleting": lambda: Sending(
            browser, url("night", night), action=url("delete-night", night)
        ),
        "a member": lambda: Sending(browser, url("edit-member", ann), {"name": "Anne"}),
        "a merge": lambda: Sending(browser, url("merge", cy) + f"?into={ann}"),
        "a set-up": lambda: Sending(browser, url("setups"), {"name": "A", "address": "?players=5"}),
        "tonight": lambda: Sending(browser, url("tonight"), {"newcomers": "Fay\nGus"}),
        "a new game": lambda: Sending(browser, "/start/?players=5", code),
        "a game's file": lambda: Sending(
            browser, "/load/", code, file=browser.get(f"{admin}/file").content
        ),
        "the admin code": lambda: Sending(browser, f"{admin}/access", {"new_code": "turn88"}),
        "the TV": lambda: Sending(browser, f"{admin}/screen", {"message": "Pizza"}),
        "a payment": lambda: Sending(
            browser, f"{admin}/cash", {"player": 1, "amount": 5, "pay": 1}
        ),
        # Last, since it signs the game's host out.
        "a new key": lambda: Sending(browser, url("new-key")),
    }


def test_each_form_is_carried_out_once_and_leads_to_the_same_place_again(sendings):
    for name, open_page in sendings.items():
        sending, before = open_page(), everything_stored()
        first = sending.send()
        after = everything_stored()
        assert "Location" in first, (name, first.context["form"].errors)
        assert after | {Receipt: []} != before | {Receipt: []}, name
        with time_machine.travel(timezone.now() + timedelta(minutes=10)):
            assert sending.send()["Location"] == first["Location"], name
        assert everything_stored() == after, name


def test_a_form_that_is_sent_again_does_not_redo_what_has_been_taken_back(secretary):
    entry = Sending(secretary.browser, secretary.url("pot", secretary.season_id), {"amount": "5"})
    entry.send()
    secretary.post("remove-pot-entry", secretary.season_id, PotEntry.objects.get().pk)
    entry.send()
    assert not PotEntry.objects.exists()


def test_the_same_thing_from_a_fresh_page_is_a_second_thing(secretary):
    for _time in range(2):
        secretary.submit("pot", secretary.season_id, amount="5")
    assert PotEntry.objects.count() == 2


def test_reloading_a_new_key_keeps_it_and_does_not_show_it_again(secretary):
    sending = Sending(secretary.browser, secretary.url("new-key"))
    key = sending.send().context["key"]
    page = secretary.browser.get(sending.send()["Location"])
    assert "shown only once" in page.text
    assert key not in page.text + repr(everything_stored())
    assert access.is_key(Club.objects.get(), key)


def test_a_browser_that_never_had_the_answer_gets_all_of_it(secretary):
    sending = Sending(secretary.browser, secretary.url("new-key"))
    held = deepcopy(secretary.browser.cookies)
    first = sending.send()
    secretary.browser.cookies = held
    again = sending.send()
    assert (again.status_code, again.content) == (first.status_code, first.content)
    assert again.cookies.output() == first.cookies.output()
    assert secretary.get("settings").status_code == 200


def test_sending_again_signs_nobody_in_who_has_signed_out(db):
    browser = Client()
    sending = Sending(browser, "/clubs/", {"name": "Fridays"})
    key, code = sending.send().context["key"], Club.objects.get().code
    browser.post(f"/c/{code}/sign-out")
    del browser.cookies[f"secretary_{code}"]
    again = sending.send()
    assert (key in again.text, list(again.cookies)) == (False, [])


def test_a_form_that_was_turned_away_can_be_sent_again(secretary):
    entry = Sending(secretary.browser, secretary.url("pot", secretary.season_id), {"amount": "5"})
    secretary.post("sign-out")
    assert "sign-in" in entry.send()["Location"]
    secretary.post("sign-in", key=secretary.key)
    entry.send()
    assert PotEntry.objects.count() == 1


def test_a_second_press_waits_for_the_first_unless_its_server_has_died(db, monkeypatch):
    monkeypatch.setattr(once, "PATIENCE_SECONDS", 0)
    sending = Sending(Client(), "/start/?players=5", {"admin_code": "river7"})
    sending.send()
    Game.objects.all().delete()
    Receipt.objects.update(location="")
    assert (sending.send().status_code, Game.objects.count()) == (409, 0)
    with time_machine.travel(timezone.now() + once.ABANDONED_AFTER):
        assert (sending.send().status_code, Game.objects.count()) == (302, 1)


def test_old_receipts_go(secretary):
    secretary.submit("pot", secretary.season_id, amount="5")
    with time_machine.travel(timezone.now() + once.KEPT_FOR):
        secretary.submit("pot", secretary.season_id, amount="5")
    assert Receipt.objects.count() == 1
