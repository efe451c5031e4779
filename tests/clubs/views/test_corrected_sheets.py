"""Totals that differ, nights without dates, and a sheet that comes again."""

import json
import re

import pytest
from django.utils import timezone

from clubs import members
from clubs.changes import changing
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.importing import storing
from clubs.models import Member, Night
from clubs.rules.points import UNIT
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


def game(names, day="2024-01-04"):
    return "".join(f"\n{day},{place},{name}" for place, name in enumerate(names, start=1))


HEADINGS = "Date,Place,Player"


@pytest.mark.parametrize(("same_day", "winners"), [("correction", "B"), ("another", "AB")])
def test_a_night_that_may_be_a_second_game_is_asked_about(secretary, client, same_day, winners):
    secretary.bring(HEADINGS + game("ABCD"))
    unanswered = secretary.bring(HEADINGS + game("BACD"))
    assert (unanswered["id"], unanswered["updated"]) == (None, [])
    assert "or is another game" in unanswered["skipped"][0]["reason"]
    page = client.post(f"{secretary.page}/import", {"text": HEADINGS + game("BACD")})
    assert "2024-01-04: the club has other results for that day" in page.text
    answer(secretary, answer(secretary, page, same_day=same_day), confirm=True, same_day=same_day)
    assert [night.results.get(place=1).member.name for night in Night.objects.kept()] == [*winners]
    assert secretary.bring(HEADINGS + game("BACD"))["id"] is None


def test_a_swap_among_many_is_plainly_a_correction(secretary):
    secretary.bring(HEADINGS + game("ABCDEFGH"))
    assert len(secretary.bring(HEADINGS + game("BACDEFGH"))["updated"]) == 1


def test_a_sheet_of_second_games_never_corrects_the_first_ones(secretary):
    secretary.bring(HEADINGS + game("ABCD") + game("ABCD", "2024-01-11"))
    secretary.bring(HEADINGS + game("DCBA"))
    both = HEADINGS + game("DCBA") + game("CDAB", "2024-01-11")
    assert secretary.bring(both)["id"] is None
    assert secretary.bring(both, same_day="another")["nights"] == 1
    assert Night.objects.count() == 4


def test_second_games_in_a_file_of_the_same_name_are_asked_about(secretary):
    secretary.bring(HEADINGS + game("ABCD") + game("ABCD", "2024-01-11"))
    assert secretary.bring(HEADINGS + game("BACD") + game("DCBA", "2024-01-11"))["id"] is None


def test_an_untitled_sheet_of_several_winters_has_a_season_for_each(secretary):
    days = ("2022-09-15", "2023-06-15", "2023-09-14", "2024-01-11", "2024-06-13", "2024-09-12")
    secretary.bring(HEADINGS + "".join(game("AB", day) for day in days))
    nights = {name: len(one["nights"]) for name, one in seasons(secretary).items()}
    assert nights == {"2022/23": 2, "2023/24": 3, "2024/25": 1}


@pytest.mark.parametrize("names", [("Week 1", "Week 2", "Week 3"), ("9-Jan", "16-Jan", "23-Jan")])
def test_nights_that_were_dated_on_the_day_of_their_import_are_not_doubled(secretary, names):
    today = timezone.localdate()
    secretary.bring(WEEKS, grid="points", date=str(today), season_name=str(today.year))
    for night, name in zip(Night.objects.all(), names, strict=False):
        Night.objects.filter(pk=night.pk).update(name=name)
    sheet = CORRECTED.replace("Week 1,Week 2,Week 3", ",".join(names))
    next_year = "League 2025\nName,{},{}\nAnn,5,10\nBo,10,5\nCy,7,7".format(*names)
    assert secretary.bring(next_year, grid="points", preview="true")["nights"] == 2
    assert secretary.bring(sheet, grid="points")["nights"] == 1
    assert table(secretary) == {"Ann": 25, "Bo": 24, "Cy": 21}


def test_a_correction_keeps_what_its_sheet_has_no_column_for(secretary):
    headings = "Date,Player,Place,Points,Prize,Buy-in,KOs"
    secretary.bring(f"{headings}\n2024-01-04,A,1,9,30,20,2\n2024-01-04,B,2,4,10,20,")
    secretary.bring(HEADINGS + game("BA"), same_day="correction")
    night = Night.objects.kept().get()
    rows = night.results.values_list("member__name", "prize", "buyin_cost", "knockouts")
    assert set(rows) == {("B", 30, 20, 0), ("A", 10, 20, 2 * UNIT)}
    assert (table(secretary), night.buy_in) == ({"B": 9, "A": 4}, 20)


def test_places_that_were_taken_for_points_are_put_right(secretary):
    sheet = "League 2024\nName,4 Jan\nAnn,1\nBo,2\nCy,3"
    secretary.bring(sheet, grid="points")
    secretary.bring(sheet, grid="places", same_day="correction")
    assert table(secretary) == {"Ann": 3, "Bo": 2, "Cy": 1}


def test_points_that_read_as_empty_take_none_away(secretary):
    sheet = "Date,Player,Place,Points\n2024-01-04,Ann,1,{}\n2024-01-04,Bo,2,{}"
    secretary.bring(sheet.format(9, 4))
    assert secretary.bring(sheet.format("", ""))["id"] is None


def test_a_bonus_that_is_rubbed_out_goes(secretary):
    sheet = "Date,Player,Place,Bonus\n2024-01-04,Ann,1,\n2024-01-04,Bo,2,"
    secretary.bring(f"{sheet}5")
    secretary.bring(sheet)
    assert table(secretary) == {"Ann": 2, "Bo": 1}


def test_a_bonus_that_the_secretary_has_removed_stays_away(secretary, client):
    sheet = "Date,Player,Place,Bonus\n2024-01-04,Ann,1,\n2024-01-04,Bo,2,5"
    secretary.bring(sheet)
    client.post(f"{secretary.page}/adjustments/{Night.objects.get().adjustments.get().pk}/remove")
    secretary.bring(sheet)
    assert table(secretary) == {"Ann": 2, "Bo": 1}


def test_a_bonus_does_not_bring_an_erased_member_back(secretary):
    secretary.bring(WEEKS, grid="points")
    with changing(secretary.club):
        ann = Member.objects.get(name="Ann")
        members.erase(ann, members.notes_without(ann))
    again = secretary.bring(WEEKS, grid="points")
    assert (again["id"], again["new_members"]) == (None, [])


@pytest.mark.parametrize("title", ["Clasificación", "Stand der Dinge"])
def test_a_table_below_the_nights_is_no_night_whatever_its_title(secretary, title):
    blocks = {"Jornada 1": "1,Ana,9\n2,Luis,4", "Jornada 2": "1,Ana,9\n2,Mar,4"}
    blocks[title] = "1,Ana,18\n2,Luis,4\n3,Mar,4"
    sheet = "\n".join(f"{name}\nPos.,Jugador,Puntos\n{rows}" for name, rows in blocks.items())
    assert secretary.bring(sheet.replace("18", "19"))["differences"][0]["ours"] == 18
    assert secretary.bring(sheet)["nights"] == 2
    assert table(secretary) == {"Ana": 18, "Luis": 4, "Mar": 4}


@pytest.mark.parametrize("heading", ["Spieleranzahl", "Nb joueurs", "Nº de jugadores", "Players"])
def test_how_many_played_is_the_field_and_no_member(secretary, heading):
    sheet = f"Datum;Uwe;Eva;{heading};Kasse\n13.01.2024;10;7;9;30\n10.02.2024;7;10;8;20"
    assert secretary.bring(sheet, grid="points")["new_members"] == ["Eva", "Uwe"]
    assert [night.players for night in Night.objects.all()] == [9, 8]


def test_points_in_brackets_are_not_guessed_at(secretary):
    refused = secretary.bring("Player,Wk1,Wk2\nAnn,10,(3)\nBo,7,10", grid="points")
    assert refused["id"] is None
    assert refused["skipped"][0]["reason"].startswith("Line 2: “(3)” may be a dropped score")


def test_a_worksheet_for_each_night_makes_one_season(secretary):
    def tab(*names):
        return [["Puesto", "Nombre"], *enumerate(names, start=1)]

    tabs = {"Enero": tab("Ana", "Luis"), "Febrero": tab("Luis", "Ana")}
    secretary.bring(as_xlsx(**tabs))
    assert secretary.bring(as_xlsx(**tabs, Marzo=tab("Ana", "Luis")))["nights"] == 1
    assert table(secretary) == {"Ana": 5, "Luis": 4}
