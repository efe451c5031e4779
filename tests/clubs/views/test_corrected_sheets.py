"""Totals that differ, nights without dates, and a sheet that comes again."""

import json
import re

import pytest

from clubs import members
from clubs.changes import changing
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.importing import storing
from clubs.models import Member, Night
from tests.clubs.secretary import fields_of
from tests.clubs.views.test_importing import answer, stored
from tests.support.club_importing import SEASON, Secretary, as_xlsx

pytestmark = pytest.mark.django_db

WEEKS = "League 2024\nName,Week 1,Week 2,Bonus,Total\nAnn,10,5,2,17\nBo,7,10,,17\nCy,5,7,1,13"
CORRECTED = "League 2024\nName,Week 1,Week 2,Week 3,Bonus\nAnn,10,7,5,3\nBo,7,10,7,\nCy,5,5,10,1"
KITTY = "Name,4 Jan 2024,18 Jan 2024,Pot,Total\nAnn,10,7,3,20\nBo,7,10,,17"


@pytest.fixture
def secretary(client):
    return Secretary(client)


def seasons(secretary, club=None):
    club = club or secretary.club
    address = f"/api/clubs/{club.code}/seasons"
    return {
        one.name: secretary.client.get(f"{address}/{one.pk}").json() for one in club.seasons.all()
    }


def table(secretary, club=None):
    [season] = seasons(secretary, club).values()
    return {row["name"]: row["points"] for row in season["standings"]}


def test_totals_that_differ_hold_an_import_back(secretary):
    held = secretary.bring(KITTY, grid="points")
    assert held["differences"] == [{"name": "Ann", "sheet": 20, "ours": 17}]
    assert (held["id"], held["nights"], held["labels"]["file-1"]["D1"]) == (None, 0, "unused")
    assert not any(stored())
    assert secretary.bring(KITTY, grid="points", accept_differences="true")["nights"] == 2
    assert table(secretary) == {"Ann": 17, "Bo": 17}


def test_a_script_labels_a_column(secretary):
    labels = json.dumps({"file-1": {"D": "bonus"}})
    assert secretary.bring(KITTY, grid="points", labels=labels)["differences"] == []
    assert table(secretary) == {"Ann": 20, "Bo": 17}
    for wrong in ("[", "[]", '{"file-1": {"D": "lunch"}}', '{"other": {"D": "bonus"}}'):
        assert "labels" in secretary.send(KITTY, labels=wrong).json()["errors"]


def test_the_page_stores_differing_totals_only_with_the_tick(secretary, client):
    page = client.post(f"{secretary.page}/import", {"text": KITTY})
    page = answer(secretary, page, **{"answer-0": "points"})
    page = answer(secretary, page, confirm=True, **{"answer-0": "points"})
    assert "or tick this" in page.text
    assert not any(stored())
    answer(secretary, page, confirm=True, accept_differences="on", **{"answer-0": "points"})
    assert Night.objects.count() == 2


def test_a_season_of_best_nights_agrees_with_such_a_total(secretary):
    season = secretary.club.seasons.create(name="Ours", best=1)
    sheet = "Name,Week 1,Week 2,Total\nAnn,10,7,10\nBo,7,9,9"
    assert len(secretary.bring(sheet, grid="points", preview="true")["differences"]) == 2
    assert secretary.bring(sheet, grid="points", season=season.pk)["differences"] == []


def test_a_corrected_sheet_updates_its_nights_and_can_be_taken_back(secretary):
    secretary.bring(WEEKS, grid="points")
    before, ids = table(secretary), list(Night.objects.values_list("pk", flat=True))
    again = secretary.bring(CORRECTED, grid="points")
    [updated] = again["updated"]
    assert (again["nights"], updated["id"]) == (1, ids[1])
    assert {"name": "Ann", "field": "points", "before": 5, "after": 7} in updated["changes"]
    assert table(secretary) == {"Ann": 25, "Bo": 24, "Cy": 21}
    assert secretary.bring(CORRECTED, grid="points")["id"] is None
    assert "Week 2" not in secretary.client.get(f"{secretary.page}/settings").text

    loaded, _key = load_club(write_club(secretary.club.pk))
    for club in (secretary.club, loaded):
        storing.take_back(club, club.imports.latest("pk").pk)
        assert table(secretary, club) == before == {"Ann": 17, "Bo": 17, "Cy": 13}
        assert club.nights.count() == 2


def test_corrections_are_taken_back_in_any_order_and_follow_a_merge(secretary):
    sheets = [SEASON.replace("60.00", prize) for prize in ("60", "61", "62")]
    first, second, third = (secretary.bring(sheet)["id"] for sheet in sheets)
    with changing(secretary.club):
        members.merge(Member.objects.get(name="Ann"), secretary.club.members.create(name="Nan"))

    def won():
        return Night.objects.kept().first().results.get(member__name="Nan").prize

    storing.take_back(secretary.club, second)
    assert won() == 62
    storing.take_back(secretary.club, third)
    assert won() == 60
    secretary.bring(sheets[1])
    storing.take_back(secretary.club, first)
    assert not Night.objects.exists()


def test_a_night_that_the_secretary_has_edited_is_not_corrected(secretary):
    secretary.bring(WEEKS, grid="points")
    Night.objects.update(edited=True)
    again = secretary.bring(CORRECTED, grid="points")
    assert (again["nights"], again["updated"]) == (1, [])
    assert "Those stay as they are" in str(again["skipped"])


def test_a_date_that_is_put_right_moves_its_night(secretary):
    secretary.bring(SEASON)
    assert secretary.bring(SEASON.replace("01-18", "01-19"))["nights"] == 0
    assert [night.date.day for night in Night.objects.kept()] == [4, 19]


def test_next_years_week_and_a_second_game_are_other_nights(secretary):
    assert secretary.bring(WEEKS, grid="points")["nights"] == 2
    assert secretary.bring(WEEKS.replace("2024", "2025"), grid="points")["nights"] == 2
    assert list(seasons(secretary)) == ["League 2024", "League 2025"]
    game = "Date,Place,Player\n2024-01-04 {0},1,{1}\n2024-01-04 {0},2,{2}"
    for one in (("14:00", "Ann", "Bo"), ("20:00", "Bo", "Ann"), ("", "Cy", "Di")):
        assert secretary.bring(game.format(*one))["nights"] == 1


def test_with_no_year_a_sheet_is_known_by_its_results(secretary):
    def bring(text):
        return secretary.bring(text.removeprefix("League 2024\n"), grid="points")["nights"]

    assert (bring(WEEKS), bring(CORRECTED)) == (2, 1)
    assert bring("Name,Week 1,Week 2\nAnn,5,5\nBo,10,7\nCy,7,10") == 2
    assert list(seasons(secretary)) == ["file-1", "file-1 (2)"]


def test_a_workbooks_table_gives_its_results_their_points(secretary):
    results = [["Date", "Place", "Player"], ["4 Jan 2024", 1, "Ann"], [None, 2, "Bo"]]
    results += [["18 Jan 2024", 1, "Bo"], [None, 2, "Ann"]]
    grid = [["Name", "4 Jan 2024", "18 Jan 2024", "Total"], ["Ann", 10, 6, 16], ["Bo", 7, 10, 17]]
    assert secretary.bring(as_xlsx(Table=grid, Results=results), grid="points")["nights"] == 2
    assert table(secretary) == {"Ann": 16, "Bo": 17}


def test_september_to_june_is_one_season(secretary):
    sheet = "Date,Place,Player\n2023-09-14,1,Ann\n2024-06-13,1,Ann"
    secretary.bring(sheet)
    secretary.bring(sheet.replace("202", "201"), season_name="The first winter")
    assert list(seasons(secretary)) == ["2023/24", "The first winter"]


def test_a_night_without_a_date_keeps_its_place_and_shows_by_name(secretary, client):
    sheet = "Name,4 Dec 2024,Xmas special,{}18 Dec 2024\nAnn,1,2,{}1\nBo,2,1,{}2"
    secretary.bring(sheet.format("", "", ""), grid="places")
    secretary.bring(sheet.format("Xmas final,", "1,", "2,"), grid="places")
    assert [(one["date"], one["name"]) for one in seasons(secretary)["2024"]["nights"]] == [
        ("2024-12-04", ""),
        (None, "Xmas special"),
        (None, "Xmas final"),
        ("2024-12-18", ""),
    ]
    night = Night.objects.get(name="Xmas special")
    address, season = night.get_absolute_url(), night.season.get_absolute_url()
    member = f"{secretary.page}/members/{Member.objects.first().pk}"
    for page in (
        address,
        f"{secretary.page}/nights",
        member,
        f"{season}adjustments?night={night.pk}",
    ):
        assert "Xmas special" in client.get(page, follow=True).text
    form = fields_of(client.get(f"{address}edit"))
    assert "needs a name" in client.post(f"{address}edit", form | {"name": ""}).text
    assert client.post(f"{address}edit", form | {"weight": 2}).status_code == 302


def test_a_club_with_no_date_at_all_has_every_page(secretary, client):
    secretary.bring(WEEKS, grid="points")
    seen, waiting = set(), [f"{secretary.page}/"]
    while waiting:
        seen.add(address := waiting.pop())
        page = client.get(address, follow=True)
        assert page.status_code == 200, address
        if "html" in page["Content-Type"]:
            links = re.findall(rf'href="({secretary.page}/[^"#]*)', page.text)
            waiting = list({*waiting, *(link.replace("&amp;", "&") for link in links)} - seen)
    assert len(seen) > 15


def test_rebuys_cost_the_buy_in_unless_the_import_is_told_otherwise(secretary):
    sheet = "Date,Player,Place,Buy-in,Rebuys\n2024-01-04,Ann,1,20,2"
    for fields, cost in (({}, 40), ({"rebuy_cost": "0"}, 0), ({"rebuy_cost": "10"}, 20)):
        secretary.bring(sheet, **fields)
        assert Night.objects.kept().get().results.get().rebuy_cost == cost


def test_two_ticks_join_three_spellings(secretary, client):
    sheet = "Date,Player,Place\n2024-01-04,Ann Lee,1\n2024-01-11,Ann Lea,1\n2024-01-01,Ann,1"
    page = client.post(f"{secretary.page}/import", {"text": sheet})
    ticks = [tick for name, _other, tick, _is_ticked in page.context["alike"] if name == "Ann"]
    assert len(ticks) == 2
    answer(secretary, page, confirm=True, **dict.fromkeys(ticks, "on"))
    assert Member.objects.get().results.count() == 3
