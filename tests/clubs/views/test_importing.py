import re
from io import BytesIO

import pytest
from django.utils import timezone
from openpyxl import Workbook

from blindup.hosting import child_process
from clubs import limits, scores
from clubs.changes import changing
from clubs.files.writing import write_club
from clubs.importing import pending, storing
from clubs.importing.planning import Choices, make_plan
from clubs.models import Import, Member, Night, Result, Season
from clubs.rules.points import UNIT
from tests.clubs.secretary import fields_of
from tests.support.club_importing import (
    EXPORT,
    SEASON,
    START,
    Secretary,
    as_uploads,
    buyin,
    long_history,
    player,
    save,
    three_players,
    zipped,
)

pytestmark = pytest.mark.django_db
WEEK = 7 * 24 * 3_600_000


@pytest.fixture
def secretary(client):
    return Secretary(client)


def points(night):
    return {one.member.name: one.points / UNIT for one in night.results.all()}


def names():
    return sorted(Member.objects.values_list("name", flat=True))


def stored():
    return [model.objects.count() for model in (Import, Member, Season, Night, Result)]


def test_nights_go_to_the_season_that_they_name_or_their_years(secretary):
    answer = secretary.bring(zipped({"a.csv": SEASON, "b.tdt": save(formula="10 / r")}))
    assert (answer["nights"], answer["results"], answer["skipped"]) == (3, 10, [])
    assert [night.season.name for night in Night.objects.all()] == ["2024", "2024", "Winter"]
    assert points(Night.objects.first()) == {"Ann": 4, "Bo": 3, "Cy": 2, "Zoë": 1}
    assert points(Night.objects.last()) == {"Ann": 10, "Bo": 5, "Cy": 3.3333}


def test_ten_years_of_weekly_saves_go_in_at_once(secretary, client):
    saves = [save(UUID=f"night-{week}", StartTime=START - week * WEEK) for week in range(523)]
    page = client.post(f"{secretary.page}/import", {"file": as_uploads(saves)})
    answer(secretary, page, confirm=True)
    assert Night.objects.count() == 523


def test_a_chosen_season_scores_the_nights_that_bring_no_points(secretary):
    season = secretary.club.seasons.create(name="Ours", method="formula", formula="100 / r")
    secretary.bring(SEASON, EXPORT, season=season.pk, date="2024-03-01")
    assert [points(night)["Bo"] for night in season.nights.all()] == [50, 100, 7]
    assert "season" in secretary.send(SEASON, season=season.pk + 1).json()["errors"]


def test_the_stored_points_are_those_that_scoring_again_gives(secretary):
    players = [*three_players(), player("Di", buyin(out=1, Points=2), PointsAdjustment=-9)]
    secretary.bring(save(players, formula="tc / r + nh"))
    night = Night.objects.get()
    before = points(night)
    scores.rescore([night])
    assert before == points(night) == {"Ann": 22, "Bo": 10, "Cy": 6.6667, "Di": -2}


def test_a_preview_and_a_bad_file_store_nothing(secretary):
    assert secretary.bring(SEASON, preview="true")["nights"] == 2
    assert secretary.bring(SEASON + "2024-01-18,lost,Di,")["skipped"] == [
        {"file": "file-1", "reason": "Line 9: “lost” is not a place."}
    ]
    assert not any(stored())


def test_only_the_secretary_brings_anything_in(secretary, client):
    assert client.post(f"{secretary.api}/imports", {"text": SEASON}).status_code == 401
    client.cookies.clear()
    for path in ("import", "import/preview", "import/1"):
        assert "sign-in" in client.post(f"{secretary.page}/{path}", {"text": SEASON}).url
    assert not any(stored())


def test_a_club_with_no_room_takes_none_of_it(secretary, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 3)
    assert secretary.send(SEASON).json()["errors"] == {"__all__": ["A club has at most 3 members."]}
    assert not any(stored())


def test_the_same_night_is_stored_once_by_whatever_way_it_comes(secretary):
    assert secretary.bring(EXPORT, save(), save(), date="2024-02-01")["nights"] == 1
    assert Night.objects.get().identity == "td:night-1"
    secretary.bring(SEASON)
    again = secretary.bring(save(), SEASON.replace("Zoë", "Zoe", 1) + "2024-01-25,1,Cy,")
    assert (again["nights"], len(again["updated"])) == (1, 1)
    assert [one["reason"] for one in again["skipped"]] == [
        "Thursday (2024-02-01) is already in the club.",
        "2024-01-18 is already in the club.",
    ]


def test_a_deleted_night_is_not_brought_back_unasked(secretary):
    secretary.bring(save())
    Night.objects.update(deleted_at=timezone.now())
    assert "Restore it" in secretary.bring(save())["skipped"][0]["reason"]


def test_of_two_saves_of_a_night_the_later_is_taken(secretary):
    earlier = save([*three_players()[:2], player("Bo", buyin())])
    assert secretary.bring(earlier, save())["remarks"] == []
    assert Night.objects.get().results.get(member__name="Bo").place == 2


def test_different_nights_are_kept_though_they_share_a_day_or_an_id(secretary):
    replayed = save([player("Bo", buyin()), player("Ann", buyin(out=1))], StartTime=START + WEEK)
    assert secretary.bring(save(), save(UUID="night-2"), replayed)["nights"] == 3
    assert secretary.bring(replayed, save())["nights"] == 0


def test_members_are_matched_by_id_then_by_name(secretary):
    secretary.club.members.create(name="Robert", spellings=["BO"])
    secretary.bring(save())
    players = [player("Annie", buyin(), uuid="ann"), player("Cy", buyin(out=2), uuid="new")]
    players.append(player("Cy", buyin(out=1)))
    answer = secretary.bring(save(players, UUID="night-2"))
    assert names() == ["Ann", "Cy", "Cy (2)", "Robert"]
    assert Member.objects.get(name="Ann").spellings == ["Annie"]
    assert Night.objects.last().results.get(member__name="Cy").place == 3
    assert "Two players are called Cy" in answer["remarks"][0]


def test_names_that_are_only_alike_stay_apart(secretary):
    answer = secretary.bring(SEASON.replace("Zoë", "Zoe", 1))
    assert (len(names()), sorted(answer["alike"][0])) == (5, ["Zoe", "Zoë"])


def test_a_night_is_kept_though_its_formula_fails_or_it_never_ended(secretary):
    answer = secretary.bring(save([*three_players(), player("Di", buyin())], formula="1 / 0"))
    night = Night.objects.get()
    assert "2 players still in tie for first" in night.remark
    assert "divides by zero" in scores.explain_fault(night)
    assert len(answer["remarks"]) == 2


def test_a_plan_is_made_again_if_the_club_has_changed(secretary):
    found = pending.read([("a", SEASON.encode())], "UTC")
    plan = make_plan(secretary.club, found, Choices())
    secretary.bring(SEASON)
    assert storing.store(secretary.club, plan, found, Choices()).nights == []
    assert stored() == [1, 4, 1, 2, 7]


def test_games_wait_for_no_statement_per_night_or_result(secretary, django_assert_max_num_queries):
    found = pending.read([("a", long_history(nights=30, players=30))], "UTC")
    plan = make_plan(secretary.club, found, Choices())
    with django_assert_max_num_queries(20):
        storing.store(secretary.club, plan, found, Choices())
    assert Result.objects.count() == 900


def test_taking_back_leaves_what_something_else_uses(secretary, client):
    first = secretary.bring(SEASON)["id"]
    second = secretary.bring(EXPORT, date="2024-03-01")["id"]
    assert "Its 2 nights go for good" in client.get(f"{secretary.page}/import/{first}").text
    for _tap in range(2):
        assert client.post(f"{secretary.page}/import/{first}").status_code == 302
    assert (names(), stored()) == (["Ann", "Bo", "Cy"], [1, 3, 1, 1, 3])
    address = f"{secretary.api}/imports/{second}"
    assert client.delete(address, headers=secretary.headers).status_code == 204
    assert not Night.objects.exists()


def test_spellings_and_ids_go_with_the_last_import_that_used_them(secretary, client):
    ann = secretary.club.members.create(name="Ann", spellings=["Nan"])

    def bring(night, name):
        players = [player(name, buyin(), uuid="ann"), player("Bo", buyin(out=1))]
        return secretary.bring(save(players, UUID=night, StartTime=START + len(night) * WEEK))["id"]

    def left_after_taking_back(imported):
        client.post(f"{secretary.page}/import/{imported}")
        ann.refresh_from_db()
        return ann.spellings, ann.foreign_ids

    first, second, third = bring("a", "Nan"), bring("bb", "Annie"), bring("ccc", "ANNIE")
    assert "annie" not in str(list(Import.objects.values())).lower()
    assert left_after_taking_back(second) == (["Nan", "Annie"], ["ann"])
    assert left_after_taking_back(third) == (["Nan"], ["ann"])
    assert left_after_taking_back(first) == (["Nan"], [])


@pytest.mark.parametrize("work", ["edit", "adjustment"])
def test_a_night_that_was_worked_on_can_be_restored_after_taking_back(secretary, client, work):
    imported = secretary.bring(SEASON)["id"]
    night = Night.objects.earliest("date")
    if work == "edit":
        address, typed = f"{night.get_absolute_url()}edit", {"weight": 2}
    else:
        address = f"{night.season.get_absolute_url()}adjustments?night={night.pk}"
        typed = {"member": night.results.first().member_id, "points": 1, "reason": "Dealt"}
    assert client.post(address, fields_of(client.get(address)) | typed).status_code == 302
    before = list(night.results.values_list("member", "points"))
    client.post(f"{secretary.page}/import/{imported}")
    assert not Night.objects.kept()
    client.post(f"{night.get_absolute_url()}restore")
    assert list(Night.objects.kept().get().results.values_list("member", "points")) == before


def test_another_clubs_import_cannot_be_taken_back(secretary, client):
    imported = secretary.bring(SEASON)["id"]
    other = Secretary(client)
    assert (
        client.delete(f"{other.api}/imports/{imported}", headers=other.headers).status_code == 404
    )


def answer(secretary, page, *, confirm=False, **fields):
    fields["pending"] = page.context["packed"]
    if confirm:
        fields["confirm"] = page.context["fingerprint"]
    return secretary.client.post(f"{secretary.page}/import/preview", fields)


def test_the_preview_asks_and_stores_only_what_it_has_shown(secretary, client):
    page = client.post(f"{secretary.page}/import", {"file": as_uploads([EXPORT]), "text": SEASON})
    assert "file-1: when was it played?" in page.text
    page = answer(secretary, page, confirm=True, **{"answer-0": "2024-03-01"})
    assert "Bring in 3 nights" in page.text
    assert not any(stored())
    done = answer(secretary, page, confirm=True, **{"answer-0": "2024-03-01"})
    assert done.url == Season.objects.get().get_absolute_url()
    twice = answer(secretary, page, confirm=True, **{"answer-0": "2024-03-01"})
    assert "already in the club" in twice.text
    assert Night.objects.count() == 3


def test_a_tick_makes_two_names_one_member(secretary, client):
    with changing(secretary.club):
        secretary.club.members.create(name="Zoe")
    page = client.post(f"{secretary.page}/import", {"text": SEASON})
    [tick] = re.findall(r'name="(same-\w+)"', page.text)
    answer(secretary, page, confirm=True, **{tick: "on"})
    assert names() == ["Ann", "Bo", "Cy", "Zoe"]
    assert Member.objects.get(name="Zoe").spellings == ["Zoë"]
    client.post(f"{secretary.page}/import/{Import.objects.get().pk}")
    assert Member.objects.get().spellings == []


def test_only_a_guessed_encoding_is_offered_as_a_choice(secretary, client):
    def preview(content, **fields):
        fields |= {"file": as_uploads([content]), "zone": "Europe/Warsaw"}
        return client.post(f"{secretary.page}/import", fields)

    sheet = "Date,Player,Place\n2024-01-04,Łoś,1"
    assert 'name="encoding"' not in preview(sheet, encoding="cp1251").text
    wrong = preview(sheet.encode("cp1250"), encoding="cp1252")
    for shown in ("£oœ", 'value="cp1252" selected', 'value="Europe/Warsaw"'):
        assert shown in answer(secretary, wrong).text
    answer(secretary, preview(sheet.encode("cp1250"), encoding="cp1250"), confirm=True)
    assert names() == ["Łoś"]


def test_a_script_may_give_the_encoding(secretary):
    sheet = "Date,Player,Place\n2024-01-04,Tomás,1".encode("cp850")
    assert "encoding" in secretary.send(sheet, encoding="rot13").json()["errors"]
    brought = secretary.bring(sheet, encoding="cp850")
    assert (brought["new_members"], brought["encoding"]) == (["Tomás"], "cp850")
    assert "encoding" not in secretary.bring(SEASON)


def test_even_the_smallest_xls_is_read_apart_from_the_server(secretary):
    before = child_process.spent.answered_bytes
    [skipped] = secretary.bring(b"\xd0\xcf\x11\xe0")["skipped"]
    assert "damaged" in skipped["reason"]
    assert child_process.spent.answered_bytes > before


def test_a_small_workbook_of_a_vast_sheet_is_refused(secretary):
    book, content = Workbook(), BytesIO()
    book.active["A1"] = book.active["CU999999"] = 1
    book.save(content)
    response = secretary.send(content.getvalue())
    # Where memory is only promised, the reader lives to count the sheet's cells.
    assert re.search("more than the server can read|at most 250000 rows", response.text)
    assert not any(stored())


def test_a_preview_works_only_in_its_own_club(secretary, client):
    page = client.post(f"{secretary.page}/import", {"text": SEASON})
    assert answer(Secretary(client), page, confirm=True).status_code == 409


def test_contact_details_reach_neither_the_preview_nor_the_club(secretary, client):
    sheet = "Date,Player,E-mail,Place\n2024-01-04,<i>Di di@example.org,di@example.org,1"
    page = client.post(f"{secretary.page}/import", {"file": as_uploads([save(), sheet])})
    held = repr(pending.unpack(page.context["packed"], secretary.club))
    answer(secretary, page, confirm=True)
    assert Night.objects.count() == 2
    assert "<i>" not in page.text
    for text in (held, page.text, write_club(secretary.club.pk).decode()):
        assert not re.search("example.org|555 0100", text)


def test_a_failure_at_the_last_step_stores_nothing(secretary, monkeypatch):
    monkeypatch.setattr(storing, "Adjustment", None)
    with pytest.raises(AttributeError):
        secretary.send(SEASON)
    assert not any(stored())
