from datetime import timedelta

import pytest
from django.test import Client

from clock.display.members import members_of
from clock.models import Game
from clubs import limits
from clubs.bulk import replace_results
from clubs.files import copies, going_back
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.importing.storing import take_back
from clubs.models import Reply
from tests.clubs.secretary import fields_of


def test_a_no_moves_the_queue_and_coming_back_joins_its_end(week):
    ann, *others = (week.reply(name) for name in ("ann lee", "Bo", "Cy", "Di"))
    assert [one["status"] for one in others] == ["coming", "waiting", "waiting"]
    week.reply("Ann Lee", token=ann["token"])
    assert week.lists() == [["Ann Lee", "Bo"], ["Cy", "Di"], []]
    week.reply("Ann Lee", False, token=ann["token"])
    assert week.lists() == [["Bo", "Cy"], ["Di"], ["Ann Lee"]]
    week.reply("Ann Lee", token=ann["token"])
    week.change(seats=3)
    assert week.lists() == [["Bo", "Cy", "Di"], ["Ann Lee"], []]


def test_a_change_without_the_token_waits_for_the_secretary(week):
    first, other = week.reply("Bo"), week.reply("Cy")
    assert week.reply("Bo", token=other["token"])["token"] is None
    assert week.reply("Bo", False, token=other["token"])["status"] == "pending"
    week.decide(accept=False)
    assert week.lists()[0] == ["Bo", "Cy"]
    second = week.reply("Bo", False)
    week.decide()
    assert week.lists() == [["Cy"], [], ["Bo"]]
    assert week.reply("Bo", token=first["token"])["status"] == "pending"
    assert week.reply("Bo", token=second["token"])["status"] == "coming"
    assert week.dates()[0]["pending"] == []


def test_a_stranger_is_unseen_until_accepted_and_then_takes_nobodys_seat(week):
    for name in ("Zed", "zed", "Bo", "Cy"):
        week.reply(name)
    for url in (week.api, week.secretary.url("date", week.id), week.secretary.url("club")):
        assert "Zed" not in Client().get(url).text
    assert len(week.dates()[0]["pending"]) == 1
    week.decide()
    assert week.lists() == [["Bo", "Cy"], ["Zed"], []]
    assert "Zed" in week.secretary.names()


def test_bad_and_late_replies_are_refused(week, time_machine):
    for name in (" ", "x" * 61, None):
        assert week.send(name).json()["errors"].keys() == {"name"}
    time_machine.shift(timedelta(days=4))
    assert week.reply("Bo") == {"errors": {"__all__": ["This night is over."]}}


def test_replies_are_limited_by_address_and_by_how_many_wait(week, settings):
    settings.RATE_LIMITS = True
    statuses = [week.send(f"Nobody {n}").status_code for n in range(limits.REPLIES.most + 1)]
    assert statuses == [201] * 100 + [400] * 20 + [429]
    url, sent = week.secretary.url("reply", week.id), {"name": "Bo", "coming": "yes"}
    assert Client().post(url, sent).status_code == 429
    assert Client().post(url, sent, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_browser_changes_its_own_reply_and_no_other(week):
    phone, other, url = Client(), Client(), week.secretary.url("reply", week.id)
    page = phone.post(url, {"name": "Zoë", "coming": "yes"}, follow=True)
    assert "You have a seat." in page.text
    page = other.post(url, {"name": "Zoë", "coming": "no"}, follow=True)
    assert "Your reply is waiting for the secretary." in page.text
    assert week.lists()[0] == ["Zoë"]
    phone.post(url, fields_of(phone.get(week.secretary.url("club"))) | {"coming": "no"})
    assert week.lists() == [[], [], ["Zoë"]]


def test_a_reply_neither_copies_the_club_nor_outdates_its_tables(
    week, django_capture_on_commit_callbacks
):
    before, revision = copies.present_copy(week.club), week.club.revision
    with django_capture_on_commit_callbacks() as afterwards:
        week.reply("Bo")
    assert afterwards == []
    assert copies.present_copy(week.club).number == before.number + 1
    assert week.club.revision == revision


def test_going_back_restores_a_date_and_keeps_later_replies(week, time_machine):
    token = week.reply("Bo")["token"]
    copy = copies.present_copy(week.club)
    time_machine.shift(60)
    week.reply("Bo", False, token=token)
    week.reply("Cy")
    week.change(date="2030-03-15")
    assert "Dates (1)" in week.secretary.get("go-back", copy.id).text
    going_back.go_back(week.club, copy)
    assert (week.dates()[0]["id"], week.dates()[0]["date"]) == (week.id, "2030-03-14")
    assert week.lists() == [["Cy"], [], ["Bo"]]
    assert week.club.dates.get(pk=week.id).sequence == 2


def test_the_queue_and_its_tokens_travel_in_the_file(week):
    token, *_others = (week.reply(name)["token"] for name in ("Di", "Cy", "Bo"))
    content = write_club(week.club.pk)
    assert token.encode() not in content
    club, _key = load_club(content)
    week.api = f"/api/clubs/{club.code}/dates"
    week.id = week.dates()[0]["id"]
    week.reply("Di", False, token=token)
    assert week.lists() == [["Cy", "Bo"], [], ["Di"]]


def test_replies_follow_merging_and_erasing(week):
    secretary = week.secretary
    for name in ("Bo", "Cy", "Ann Lee", "Di"):
        week.reply(name)
    merge = secretary.url("merge", secretary.member("Bo"))
    secretary.browser.post(f"{merge}?into={secretary.member('Di')}")
    assert week.lists() == [["Di", "Cy"], ["Ann Lee"], []]
    week.reply("Cy", False)
    week.change(place="At Cy’s", later=True)
    secretary.post("erase", secretary.member("Cy"))
    assert week.lists() == [["Di", "Ann Lee"], [], []]
    assert b"Cy" not in write_club(week.club.pk).replace(week.club.code.encode(), b"")


def test_tonight_ticks_those_with_a_seat_and_the_desk_offers_them_first(week, time_machine):
    time_machine.shift(timedelta(days=3))
    secretary, usual = week.secretary, week.club.setups.create(name="Usual")
    week.club.setups.create(name="Newer")
    week.club.members.filter(name="Zoë").update(retired=True)
    week.change(setup=usual.name)
    for name in ("Zoë", "Di", "Bo"):
        week.reply(name)
    form = secretary.get("tonight").context["form"]
    assert form["members"].value() == [secretary.member("Di"), secretary.member("Zoë")]
    assert form["setup"].value() == usual.pk
    assert secretary.submit("tonight", query="?door").status_code == 302
    assert [(one["name"], one["note"]) for one in members_of(Game.objects.get())][:3] == [
        ("Di", "is coming"),
        ("Zoë", "is coming"),
        ("Ann Lee", "member"),
    ]


def test_a_paste_changes_nothing_until_its_preview_is_saved(week):
    week.reply("Di")
    secretary = week.secretary
    preview = secretary.post("paste", week.id, chat="1. ann\n2. <i>Zed\n3. Bo ❌\n4. Cy?")
    assert "Not in this list" in preview.text
    assert "<i>" not in preview.text
    assert week.lists() == [["Di"], [], []]
    for _twice in range(2):
        secretary.post("paste", week.id, **fields_of(preview) | {"form-1-name": "Zed"}, confirm="")
        assert week.lists() == [["Di", "Ann Lee"], ["Zed"], ["Bo"]]
    assert "No names were found." in secretary.post("paste", week.id, chat="👍").text


def test_an_old_list_unsays_no_later_answer(week):
    secretary, old = week.secretary, "1. Bo\n2. Cy\nNot coming:\n- Di"

    def paste(chat):
        preview = secretary.post("paste", week.id, chat=chat)
        secretary.post("paste", week.id, **fields_of(preview), confirm="")

    week.reply("Di")
    for chat in (old, "Bo: no", old):
        paste(chat)
    assert week.lists() == [["Di", "Cy"], [], ["Bo"]]
    paste("Bo: yes")
    assert week.lists() == [["Di", "Cy"], ["Bo"], []]


def test_a_preview_left_open_keeps_what_a_member_has_said_since(week, time_machine):
    preview = week.secretary.post("paste", week.id, chat="1. Bo\n2. Cy")
    time_machine.shift(60)
    week.reply("Bo", False)
    time_machine.shift(60)
    week.secretary.post("paste", week.id, **fields_of(preview), confirm="")
    assert week.lists() == [["Cy"], [], ["Bo"]]


def test_asking_again_leaves_the_secretarys_open_page_valid(week):
    token = week.reply("Zed")["token"]
    shown = week.dates()[0]["pending"]
    assert week.reply("Zed", token=token)["token"] == token
    assert week.dates()[0]["pending"] == shown


def test_a_reply_in_the_wrong_name_is_removed_and_its_owner_can_answer(week):
    week.reply("Bo")
    remove = week.secretary.url("decide", week.id, Reply.objects.get().pk)
    assert remove in week.secretary.get("date", week.id).text
    assert remove not in Client().get(week.secretary.url("date", week.id)).text
    week.secretary.browser.post(remove)
    assert week.lists() == [[], [], []]
    assert week.reply("Bo", False)["status"] == "absent"


def merge(secretary, leaving, staying):
    url = secretary.url("merge", secretary.member(leaving))
    secretary.browser.post(f"{url}?into={secretary.member(staying)}")


@pytest.mark.parametrize("into", ["Di", "Ann Lee"])
def test_going_back_undoes_what_a_merge_did_to_the_queue(week, time_machine, into):
    for name in ("Bo", "Cy", "Ann Lee"):
        time_machine.shift(60)
        week.reply(name)
    copy = copies.present_copy(week.club)
    merge(week.secretary, "Bo", into)
    going_back.go_back(week.club, copy)
    assert week.lists() == [["Bo", "Cy"], ["Ann Lee"], []]


def test_going_back_loses_no_newcomers_reply_and_reopens_no_settled_one(week, time_machine):
    week.reply("Bo")
    week.reply("Bo", False)
    copy = copies.present_copy(week.club)
    time_machine.shift(60)
    week.decide()
    week.reply("Zed")
    week.decide()
    going_back.go_back(week.club, copy)
    assert week.lists() == [[], [], ["Bo"]]
    assert [one["name"] for one in week.dates()[0]["pending"]] == ["Zed"]


def test_the_card_follows_a_merge_and_forgets_an_erased_member(week):
    secretary = week.secretary
    secretary.post("reply", week.id, name="Bo", coming="yes")
    merge(secretary, "Bo", "Di")
    assert "You have a seat." in secretary.get("club").text
    secretary.post("erase", secretary.member("Di"))
    assert "name" not in fields_of(secretary.get("club"))


def test_a_member_who_has_answered_outlasts_the_night_or_the_import_that_brought_them(week):
    night = week.club.nights.get(pk=week.secretary.type_in("Zed", "Cy", date="2030-03-07"))
    imported = week.club.imports.create()
    week.club.members.filter(name="Bo").update(imported=imported)
    for name in ("Zed", "Bo"):
        week.reply(name)
    replace_results(night, [])
    take_back(week.club, imported.pk)
    assert week.lists()[0] == ["Zed", "Bo"]


@pytest.mark.parametrize(
    ("start", "hours_on", "note"),
    [
        ("19:30", 0, "is coming on Thu Mar 14, 19:30"),
        ("19:30", 58, "is coming on Thu Mar 14, 19:30"),
        ("19:30", 59, "is coming"),
        ("00:30", 58, "is coming"),
    ],
)
def test_a_game_before_the_dates_day_says_whose_list_it_has(
    week, time_machine, start, hours_on, note
):
    week.change(start=start)
    week.reply("Di")
    time_machine.shift(timedelta(hours=hours_on))
    is_warned = "The next night is not until Thu" in week.secretary.get("tonight").text
    week.secretary.submit("tonight", query="?door")
    assert (members_of(Game.objects.get())[0]["note"], is_warned) == (note, note != "is coming")


def test_a_browser_that_answers_for_someone_else_keeps_its_own_name(week):
    url, club = week.secretary.url("reply", week.id), week.secretary.url("club")
    for browser in (Client(), week.secretary.browser):
        browser.post(url, {"name": "Bo", "coming": "yes"})
        assert f'href="{url}?other"' in browser.get(club).text
        asked = browser.get(f"{url}?other").text
        assert 'href="?other=&amp;coming=no"' in asked
        assert 'href="?">I am not Bo<' in asked
        browser.post(f"{url}?other", {"name": "Cy", "coming": "no"})
        assert fields_of(browser.get(club))["name"] == "Bo"
    assert week.lists() == [["Bo"], [], ["Cy"]]
    page = Client().post(f"{url}?other", {"name": "Zed", "coming": "yes"}, follow=True)
    assert "The reply for someone else is waiting" in page.text
