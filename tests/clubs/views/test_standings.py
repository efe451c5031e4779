import csv
from datetime import timedelta
from io import BytesIO, StringIO

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from tests.clubs.secretary import Secretary, errors_of, fields_of
from tests.clubs.test_access import ROUTES, address, furnish

MARKUP = "<img src=x>\"'"
FORMULA = '=HYPERLINK("x")'


def two_nights(secretary, first="Ann"):
    secretary.type_in(first, "Bo", "Cy", date="2030-01-03")
    secretary.type_in("Cy", "Bo", "Di", first, date="2030-01-10")


def download(secretary, kind):
    return secretary.get("download", secretary.season_id, format=kind)


def test_the_text_for_a_chat_has_ranks_and_movement(secretary):
    secretary.change_season(least_nights=1, best=2)
    two_nights(secretary)
    assert download(secretary, "").text.splitlines() == [
        "Thursday Club · Spring",
        "After 2 nights. The best 2 count.",
        "",
        "1. Cy: 5 ▲2",
        "2. Bo: 5",
        "3. Ann: 4 ▼2",
        "4. Di: 2",
    ]


def test_dropped_scores_are_struck_out(secretary):
    secretary.change_season(best=1)
    two_nights(secretary)
    for page in (secretary.get("club"), secretary.get("every-night", secretary.season_id)):
        assert (page.text.count("<s>1</s>"), page.text.count("<s>2</s>")) == (2, 1)


def test_points_have_as_few_decimals_as_the_season_needs_in_the_readers_language(secretary):
    secretary.change_season(formula="1001 / r")
    secretary.type_in("Ann", "Bo")
    assert ">1,001.0<" in secretary.get("club").text
    secretary.browser.cookies["django_language"] = "de"
    assert ">1.001,0<" in secretary.get("club").text


def test_names_stay_text_in_spreadsheets(secretary):
    two_nights(secretary, FORMULA)
    rows = list(csv.reader(StringIO(download(secretary, "csv").content.decode("utf-8-sig"))))
    assert rows[0][-3:] == ["knockouts", "2030-01-03", "2030-01-10"]
    assert rows[3] == ["3", f"'{FORMULA}", "4", "4", "2", "1", "0", "3", "1"]
    sheet = load_workbook(BytesIO(download(secretary, "xlsx").content)).active
    assert (sheet["B4"].value, sheet["B4"].data_type, sheet["C4"].value) == (FORMULA, "s", 4)


def test_names_stay_text_on_every_page_and_in_the_chart(db):
    secretary = Secretary(MARKUP)
    ids = furnish(secretary)
    secretary.change_season(name=MARKUP)
    secretary.submit("edit-member", ids["member_id"], name=MARKUP)
    secretary.submit("edit-night", ids["night_id"], name=f"{MARKUP}!")
    secretary.submit(
        "adjustments", ids["season_id"], member=ids["member_id"], points=1, reason=MARKUP
    )
    secretary.submit("pot", ids["season_id"], amount=1, note=MARKUP)
    secretary.post("setups", name=MARKUP, address="?stack=5000")
    secretary.submit("edit-date", ids["date_id"], place=MARKUP)
    secretary.post("reply", ids["date_id"], name=MARKUP, coming="yes")
    two_nights(secretary, MARKUP)
    for url in ["/clubs/", *(address(name, ids) for name in ROUTES)]:
        page = secretary.browser.get(url)
        assert page.status_code < 500
        assert "html" not in page["Content-Type"] or "<img src" not in page.text, url
    assert (
        "&lt;img src" in secretary.get("club").text.partition("<svg viewBox")[2].split("</svg>")[0]
    )


def test_the_standings_are_drawn_again_only_when_the_club_changes(secretary):
    two_nights(secretary)
    secretary.get("club")
    with CaptureQueriesContext(connection) as queries:
        secretary.get("club")
    assert len(queries) == 3  # The club, its series and its dates.
    secretary.submit("edit-member", secretary.member("Bo"), name="Robert")
    assert "Robert" in secretary.get("club").text


def test_the_clubs_page_shows_the_season_of_the_latest_night_or_a_newer_empty_one(secretary):
    secretary.type_in("Ann", "Bo", date="2030-01-03")
    older = secretary.new_season("Long ago")
    assert secretary.get("club").context["season"].name == "Long ago"
    secretary.type_in("Ann", "Bo", date="2020-01-03", season=older)
    assert secretary.get("club").context["season"].name == "Spring"


def test_the_scoring_form_previews_without_saving(secretary):
    page = secretary.submit(
        "scoring", secretary.season_id, method="table", table="10,7,5", preview="on"
    )
    assert page.context["preview"].places[:4] == [(n * 10_000,) * 4 for n in (10, 7, 5, 0)]
    assert secretary.season()["method"] == "beaten"
    page = secretary.submit("scoring", secretary.season_id, method="formula", formula="n +")
    assert "ine 1" in errors_of(page)["formula"][0]


def test_a_new_season_starts_from_the_present_scoring(secretary):
    secretary.change_season(table=[10, 7.125], rest=1, best=6)
    secretary.submit("new-season", name="Autumn")
    autumn = secretary.season(secretary.club.seasons.get(name="Autumn").pk)
    assert (autumn["table"], autumn["rest"], autumn["best"]) == ([10, 7.125], 1, 6)
    assert "name" in errors_of(secretary.submit("new-season", name="autumn"))


def test_the_pot_is_the_marked_cuts_with_what_is_paid_in_and_out(secretary):
    secretary.type_in("Ann", "Bo", cut="12.50")
    secretary.type_in("Ann", "Bo", cut=100, cut_is_for_pot="off")
    secretary.submit("pot", secretary.season_id, amount=20)
    paid_out = fields_of(secretary.get("pot", secretary.season_id)) | {"amount": 5, "direction": -1}
    for _tap in range(2):
        secretary.post("pot", secretary.season_id, **paid_out)
    assert secretary.season()["pot"] == "27.50"
    secretary.submit("pot", secretary.season_id, amount=5, direction=-1)
    assert "€22.50" in secretary.get("club").text


def test_the_front_page_says_who_won_last_night(secretary):
    secretary.type_in("Ann", "Bo", "Cy", "Di")
    assert "Ann won, of 4" in secretary.get("club").text


def test_a_season_has_its_champion_once_the_next_has_begun(secretary):
    def champions():
        return secretary.get("season", secretary.season_id).context["champions"]

    secretary.type_in("Ann", "Bo", date=timezone.localdate() - timedelta(days=100))
    autumn = secretary.new_season("Autumn")
    assert champions() == []
    secretary.type_in("Bo", "Ann", season=autumn)
    assert champions() == ["Ann"]
    # The two turn out to run side by side.
    secretary.type_in("Ann", "Bo")
    secretary.type_in("Bo", "Ann", season=autumn)
    assert champions() == []
