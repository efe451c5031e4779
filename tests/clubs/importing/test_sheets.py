from datetime import date
from decimal import Decimal

import pytest

from blindup.common.spreadsheets import workbook_bytes
from clubs.rules.points import UNIT
from tests.clubs.importing.reading import TODAY, Read, of, points
from tests.support.club_importing import EXPORT, SEASON

PLACES = {"2024-01-04": {"Ann": 1, "Zoë": 2}, "2024-01-18": {"Zoë": 1}}
ROWS = [
    ["Date", "Player", "Place"],
    [date(2024, 1, 4), "Ann", 1.0],
    [None, "Zoë", 2],
    [date(2024, 1, 18), "Zoë", 1],
]


@pytest.mark.parametrize(
    "content",
    [
        "Date,Player,Place\n2024-01-04,Ann,1\n2024-01-18,Zoë,1\n2024-01-04,Zoë,2",
        "Our league, 2024\r\n\r\nDATE\tPlayer name\tFinish\r\n1/4/24\tAnn\t1st\r\n\tZoë\t2nd\r\n"
        "1/18/24\tZoë\t1st\r\nTotal\t\t3",
        "sep=;\nDatum;Spieler;Platz\n4.1.2024;Ann;1.\n4.1.2024;Zoë;2.\n18.1.2024;Zoë;1.".encode(
            "cp1252"
        ),
        "Joueur;Classement;Date\nAnn;1er;jeudi 4 janvier 2024\nZoë;2e;4 janv. 2024\n"
        "Joueur;Classement;Date\nZoë;1;18/01/2024 20:00".encode("utf-16"),
        'Date, Name, Pos\n"Jan 4, 2024", "Ann", 1\n45295, Zoë, 2\n18-Jan-24, Zoë, 1',
        "4 Jan 2024\nPlace,Player\n1,Ann\n2,Zoë\n\n18 Jan 2024\nPlace,Player\n1,Zoë",
        "| Game | Player | Rank |\n|---|---|---|\n| 2024-01-04 | Ann | 1 |\n"
        "| 2024-01-04 | Zoë | 2 |\n| 2024-01-18 | Zoë | 1 |",
        pytest.param(workbook_bytes(ROWS), id="xlsx"),
    ],
)
def test_results_are_the_same_however_they_were_saved(content):
    assert Read(content).places == PLACES


def test_a_row_may_bring_its_prize_rebuys_and_knock_outs():
    read = Read(
        "Date;First name;Last name;Place;Prize (€);Re-buys;KOs;Entrants;Season;Mood\n"
        "2024-01-04;Ann;Lee;1;1.250,50 €;2;1,5;9;Spring;fine"
    )
    [found] = read.nights
    [result] = found.night.results
    assert (found.people[0].name, found.season, found.night.players) == ("Ann Lee", "Spring", 9)
    assert (result.prize, result.rebuys, result.knockouts) == (Decimal("1250.50"), 2, 1.5 * UNIT)
    assert read.remarks == ["These columns are not used: Mood."]


def test_points_are_kept_and_give_the_places_where_there_are_none():
    read = Read("Date,Player,Points\n2024-01-04,Ann,2.236\n2024-01-04,Bo,-1\n2024-01-04,Cy,2.236")
    assert points(read.nights[0]) == {"Ann": 2.236, "Bo": -1, "Cy": 2.236}
    assert of(read.nights[0], "place") == {"Ann": 1, "Bo": 3, "Cy": 1}
    assert read.remarks == ["It has no places, so they follow from the points."]


def test_the_sheets_decimal_mark_settles_three_digits():
    sheet = "Date;Player;Points\n2024-01-04;Ann;1.250\n2024-01-04;Bo;"
    assert points(Read(sheet + "7,5").nights[0])["Ann"] == 1250
    assert points(Read(sheet + "7.5").nights[0])["Ann"] == 1.25
    assert "could mean 1.25 or 1250" in Read(sheet + "7").skipped[0]


def test_a_date_that_reads_two_ways_is_asked_about():
    sheet = "Date,Player,Place\n01/02/2024,Ann,1\n03/03/2024,Ann,1"
    assert (Read(sheet).asked, Read(sheet).nights) == (["dates"], [])
    assert list(Read(sheet, dates="day_first").places) == ["2024-02-01", "2024-03-03"]
    assert list(Read(sheet, dates="month_first").places) == ["2024-01-02", "2024-03-03"]


def test_nights_with_only_names_get_no_date_unless_one_is_given():
    sheet = "Night,Player,Place\nOpener,Ann,1\n,Bo,2\nFinal,Bo,1"
    undated, dated = Read(sheet), Read(sheet, date=date(2020, 1, 1))
    assert undated.places == {"Opener": {"Ann": 1, "Bo": 2}, "Final": {"Bo": 1}}
    assert (undated.nights[0].date, dated.nights[0].date.year) == (None, 2020)
    assert undated.nights[0].identity == dated.nights[0].identity


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2024-01-18,fourth,Di,", "Line 9: “fourth” is not a place."),
        ("2024-01-18,4,,", "Line 9: A player has no name."),
        ("2024-01-18,4,di@example.org,", "Line 9: A player has no name."),
        ("2024-01-18,4,Di,lots", "Line 9: “lots” cannot be read. Enter a number."),
        ("2024-01-18,4,Di,1,200", "Line 9: This row has more cells than there are headings."),
        ("2024-02-30,4,Di,", "Line 9: “2024-02-30” is not a date. Write it like 2024-12-31."),
        ("24-01-18,4,Di,", "Line 9: “24-01-18” is not a date. Write it like 2024-12-31."),
        ('2024-01-18,4,"Di,\n2024-01-18,5,Ed,', "Line 9: A quotation mark is not closed"),
        ("2024-01-18,1,ANN,", "Line 9: Ann has two results in one night."),
        ("13/1/2024,1,Di,\n1/14/2024,1,Di,", "Line 10: “1/14/2024” has its day and month in"),
    ],
)
def test_a_bad_row_names_its_line_and_no_night_of_the_sheet_is_taken(row, reason):
    read = Read(SEASON + row)
    assert read.nights == []
    assert read.skipped[0].startswith(reason)


def test_an_empty_cell_in_a_full_column_is_remarked_on():
    read = Read(SEASON.replace("2024-01-18,3", ",3"))
    assert read.places == Read(SEASON).places
    assert read.remarks == ["Line 8: It has no date, so it takes that of the row above."]


def test_rows_that_are_no_results_are_listed():
    read = Read(SEASON + "2024-01-18,-,Di,\n2024-01-18,3,Ann,\nTotal,,,$125.50")
    assert len(read.nights) == 2
    assert sorted(read.skipped) == [
        "Line 10: This row repeats an earlier one.",
        "Line 11: This row is not used.",
        "Line 9: This row has neither a place nor points.",
    ]


@pytest.mark.parametrize(
    "grid",
    [
        "Rank,Name,Phone,4 Jan 2024,18 Jan 2024,Points\n1,Zoë,5550100200,2,1,3\n2,Ann,,1,,2",
        ",2024-01-04,2024-01-18\nAnn,1st,-\nZoë,2nd,1st\nTotal,3,1",
        "Date,Ann,Zoë\n2024-01-04,1,2\n2024-01-18,0,1",
    ],
)
def test_a_grid_asks_whether_it_holds_places_or_points(grid):
    assert Read(grid).skipped[-1] == "Say whether its figures are places or points."
    assert Read(grid, grid="places").places == PLACES
    assert [points(n) for n in Read(grid, grid="points").nights] == [
        {"Ann": 1, "Zoë": 2},
        {"Zoë": 1},
    ]


def test_a_grids_nights_may_have_names():
    grid = "Player,Week 1,Xmas,Week 3,Best 2,Total\nAnn,1,2,1,2,4\nBo,2,1,,3,3"
    assert list(Read(grid, grid="places").places) == ["Week 1", "Xmas", "Week 3"]
    assert Read(grid.replace("2,1,,", "2.5,1,,"), grid="places").skipped == [
        "Bo has 2.5, which is not a place."
    ]


def as_html(text):
    rows = (
        "".join(f'<td align="left">{cell}</td>\n' for cell in line.split(","))
        for line in text.splitlines()
    )
    return "<!DOCTYPE html><![x]><style>td {}</style><table>" + "".join(
        f"<tr>{row}</tr>" for row in rows
    )


def test_a_merged_cell_holds_for_each_of_its_rows_and_is_said_once_in_a_row():
    page = """<table><tr><th colspan=3>4 Jan 2024
        <tr><th>Place<th colspan=2>Player
        <tr><td rowspan=2>1<td colspan=2>Ann
        <tr><td>Bo
        <tr><td colspan=3>18 Jan 2024</table>
        <table><tr><th>Place<th colspan=2>Player<tr><td>1<td>Bo</table>"""
    assert Read(page).places == {"2024-01-04": {"Ann": 1, "Bo": 1}, "2024-01-18": {"Bo": 1}}


def test_a_prize_merged_over_two_players_is_not_paid_twice():
    page = """<table><tr><th>Place<th>Player<th>Prize
        <tr><td>1<td>Ann<td rowspan=2>{}<tr><td>2<td>Bo</table>"""
    assert Read(page.format(300), date=TODAY).nights == []
    assert len(Read(page.format(0), date=TODAY).nights) == 1


def test_a_total_and_a_date_are_known_beside_a_merged_cell():
    page = """<table><tr><th>Season<th>Place<th>Player
        <tr><td><td colspan=2>4 Jan 2024<tr><td rowspan=4>Spring<td>1<td>Ann
        <tr><td colspan=2>Total<tr><td colspan=2>18 Jan 2024<tr><td>1<td>Bo</table>"""
    assert Read(page).places == {"2024-01-04": {"Ann": 1}, "2024-01-18": {"Bo": 1}}


def test_a_night_may_have_several_columns():
    page = """<table><tr><th rowspan=2>Player<th colspan=2>4 Jan 2024<th colspan=2>18 Jan 2024
        <tr><th>Place<th>Points<th>Place<th>Points
        <tr><td>Ann<td>1<td>10<td>2<td>5</table>"""
    assert Read(page).places == {"2024-01-04": {"Ann": 1}, "2024-01-18": {"Ann": 2}}
    assert [points(night) for night in Read(page).nights] == [{"Ann": 10}, {"Ann": 5}]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wałęga", "Żaneta Król", "Jiří Dvořáček"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp1252", ["Zoë Müller", "François Peña"]),
    ],
)
def test_names_keep_their_letters_as_windows_saves_them(encoding, names):
    rows = (f"2024-01-04;{name};{place}" for place, name in enumerate(names, start=1))
    sheet = "\r\n".join(["Date;Player;Place", *rows]).encode(encoding)
    assert list(Read(sheet).places["2024-01-04"]) == names


@pytest.mark.parametrize("export", [EXPORT, as_html(EXPORT)], ids=["csv", "html"])
def test_an_export_of_one_night_needs_its_date(export):
    assert Read(export).skipped == ["It has no date. Say when the night was played."]
    [night] = Read(export, date=TODAY).nights
    assert of(night, "place") == {"Ann": 1, "Bo": 2, "Cy": 3}
    assert points(night) == {"Ann": 10, "Bo": 7, "Cy": 1}
    assert (of(night, "prize")["Bo"], of(night, "bounties")["Bo"]) == (30, 5)


def test_players_who_share_an_award_tie():
    [night] = Read(EXPORT + '6,4th Place,,$5.00,1.00,"Di, Ed"', date=TODAY).nights
    assert [of(night, "place")[name] for name in ("Di", "Ed")] == [4, 4]
    assert of(night, "prize")["Ed"] == Decimal("2.50")
