"""Sheets as different secretaries keep them."""

from datetime import date, timedelta
from random import Random

import pytest

from clubs.forms.labels import COLUMNS, ROWS
from clubs.rules.points import UNIT
from tests.clubs.importing.reading import Read, of, points
from tests.support.club_importing import as_ods, as_xlsx

FIRST, SECOND = {"Ann": 1, "Jan": 2, "Max": 3}, {"Max": 1, "Ann": 2}
AUTUMN, SPRING = date(2023, 11, 16), date(2024, 2, 15)


def cells(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


def pasted(text):
    return "\n".join(map("\t".join, cells(text)))


def table(text):
    rows = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in cells(text))
    return f"<table>{''.join(rows)}</table>"


KEPT = {
    "a tab for each night": as_xlsx(
        **{
            "Table": [["Player", "Played", "Points"], ["Ann", 2, 4]],
            "16 Nov 2023": [["Pos", "Name"], [1, "Ann"], [2, "Jan"], [3, "Max"], [4], [5]],
            "15 Feb 2024": [["Pos", "Name"], [1, "Max"], [2, "Ann"]],
        }
    ),
    "nights side by side": as_xlsx(
        Results=[
            ["Kitchen league"],
            [AUTUMN, None, None, SPRING],
            ["Place", "Player", None, "Place", "Player"],
            [1, "Ann", None, 1, "Max"],
            [2, "Jan", None, 2, "Ann"],
            [3, "Max"],
        ],
        merged=["A2:B2", "D2:E2"],
    ),
    "members across, with two columns each": as_xlsx(
        Liga=[
            [None, "Ann", None, "Jan", None, "Max"],
            ["Datum", "Platz", "Gewinn", "Platz", "Gewinn", "Platz", "Gewinn"],
            [AUTUMN, 1, 30, 2, None, 3],
            [SPRING, 2, None, "x", None, 1, 20],
            ["Summe", None, 30, None, 0, None, 20],
        ]
    ),
    "standings beside the results": as_xlsx(
        All=[
            ["Date", "Player", "Finish", None, "Player", "Points"],
            [AUTUMN, "Ann", "1st", None, "Ann", 4],
            [None, "Jan", "2nd", None, "Max", 3],
            [None, "Max", "3rd", None, "Jan", 2],
            [SPRING, "Max", "1st"],
            [None, "Ann", "2nd"],
        ]
    ),
    "French, with the year in the title": as_ods(
        cells("""Championnat 2023-2024
        Joueur|16 nov.|15 févr.|Parties|Moyenne
        Ann|1er|2e|2|1,5
        Jan|2e|abs|1|2
        Max|3e|1er|2|2
        Cagnotte|60|40""")
    ),
    "Spanish, with the winners in a row": as_ods(
        cells("""Fecha|Lugar|Ganador|Segundo|Tercero|Bote
        16/11/2023|Bar|Ann|Jan|Max|60
        15/02/2024|Casa|Max|Ann||40""")
    ),
    "a page with standings and a table for each night": "<h1>League 2023/24</h1><h2>Standings</h2>"
    + table("Rank|Player|Points\n1|Ann|4")
    + "<h2>Game 1 - 16 November</h2><p>At the Crown</p>"
    + table("#|Player\n1|Ann\n2|Jan\n3|Max")
    + "<h2>Game 2 - 15 February</h2>"
    + table("#|Player\n1|Max\n2|Ann"),
    "a page of places and their prizes": table(
        """Date|1st|1st prize|2nd|2nd prize|3rd
        Nov 16, 2023|Ann|$40|Jan|$20|Max
        Feb 15, 2024|Max|$30|Ann|$10|-"""
    ),
    "a form for each night": pasted(
        """Date:|16 Nov 2023
        Venue:|The Crown
        Place|Name
        1|Ann
        2|Jan
        3|Max
        Date:|15 Feb 2024
        Players:|2
        Place|Name
        1|Max
        2|Ann"""
    ),
    "weeks over dates": pasted(
        """Season 23/24
        |Week 1|Week 2|Week 3
        Name|16-Nov|15-Feb|14-Mar
        Ann|1|2|
        Jan|2|DNS|
        Max|3|1|
        Players|3|2|0"""
    ),
    "a row for places and one for points": pasted(
        """Date||Ann|Jan|Max
        2023-11-16|Place|1|2|3
        |Points|10|6|4
        2024-02-15|Place|2||1
        |Points|6||10"""
    ),
    "one line of headings for two columns a night": pasted(
        """Player|16 Nov 2023 place|16 Nov 2023 pts|15 Feb 2024 place|15 Feb 2024 pts|Total
        Ann|1|10|2|6|16
        Jan|2|6||0|6
        Max|3|4|1|10|14"""
    ),
    "newest first, in a language that is not known": pasted(
        """Liga 2023/24
        Gracz|15.02.|16.11.
        Ann|2|1
        Jan||2
        Max|1|3"""
    ),
}


@pytest.mark.parametrize("kind", KEPT)
def test_each_secretarys_sheet_gives_the_same_two_nights(kind):
    read = Read(KEPT[kind], grid="places")
    nights = {night.date: of(night, "place") for night in read.nights}
    assert nights == {AUTUMN: FIRST, SPRING: SECOND}, read.skipped


def test_a_sheet_that_is_not_understood_can_be_labelled():
    sheet = "Kiedy,Kto,Miejsce\n2023-11-16,Ann,1\n2023-11-16,Jan,2\n2023-11-16,Max,3"
    assert Read(sheet).nights == []
    assert Read(sheet, labels={"1": "headings", "C": "place"}).places == {str(AUTUMN): FIRST}


def standings(read):
    totals = {}
    for night in read.nights:
        for name, scored in points(night).items():
            totals[name] = totals.get(name, 0) + scored
    return totals


@pytest.mark.parametrize(
    ("sheet", "nights"),
    [
        ("Name|Week 1|Week 2|Memorial|Profit|Total\nAnn|10|7|10|45|27\nBo|7|10|5|-20|22", 3),
        ("Name|W1|W2|Jan|W3|W4|Feb\nAnn|10|7|17|4|6|10\nBo|7|10|17|2|3|5", 4),
        ("Night|Ann|Bo\nOpener|17|17\nXmas special|10|5\nTotal|27|22", 2),
        ("Week|Date|Ann|Bo\n1|4 Jan 2024|17|17\n2|18 Jan 2024|10|5\n|Total|27|22", 2),
        ("Night|Name|Points|Dealing|Total\nOpener|Ann|25|2|27\nOpener|Bo|22||22", 1),
    ],
)
def test_what_counts_is_what_the_sheet_adds_up(sheet, nights):
    read = Read(pasted(sheet), grid="points")
    assert (len(read.nights), standings(read)) == (nights, {"Ann": 27, "Bo": 22})


def test_a_missing_year_comes_from_the_files_name_or_a_question():
    sheet = "Player,16-Nov,15-Feb\nAnn,1,2"
    days = [str(AUTUMN), str(SPRING)]
    assert (Read(sheet, grid="places").nights, Read(sheet).asked) == ([], ["grid", "year"])
    assert list(Read(sheet, grid="places", year=2023).places) == days
    assert list(Read(sheet, "poker 2023-24.csv", grid="places").places) == days


@pytest.mark.parametrize(
    ("rows", "nights"),
    [
        ("1,Ann\n2,Bo\n2,Cy\n3,Di", [{"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4}]),
        ("1,Ann\n2,Bo\n3,Ann\nDNS,Cy", [{"Ann": 1, "Bo": 2}]),
        ("1,Ann\n2,Bo\n1,Bo\n2,Ann", [{"Ann": 1, "Bo": 2}, {"Bo": 1, "Ann": 2}]),
    ],
    ids=["tie", "re-entry", "second game"],
)
def test_places_that_repeat(rows, nights):
    assert [of(one, "place") for one in Read(f"4 Jan 2024\nPlace,Player\n{rows}").nights] == nights


def test_a_merged_place_is_a_tie_and_formulas_without_values_are_named():
    rows = [["Date", "Place", "Player", "Points"], [AUTUMN, 1, "Ann", "=9"], [None, None, "Bo"]]
    read = Read(as_xlsx(["B2:B3"], Results=rows))
    assert read.places == {str(AUTUMN): {"Ann": 1, "Bo": 1}}
    assert read.remarks[0].startswith("The column “Points” is empty.")


def test_thousands_are_known_beside_hundreds():
    sheet = pasted("Date|Player|Points\n2024-01-04|Ann|5,000\n2024-01-04|Bo|750")
    assert points(Read(sheet).nights[0]) == {"Ann": 5000, "Bo": 750}


def test_a_fault_in_a_turned_grid_names_its_own_line():
    read = Read("Date,Ann,Bo\n2024-01-04,1,2\n2024-01-11,2,1\n2024-01-18,1,lots", grid="places")
    assert read.skipped[0].startswith("Line 4: “lots”")


NAMES = ["Ann", "Bo Lee", "Jan", "Max", "Zoë", "April", "O'Neil", "Li, Wei", "kit77", "George Best"]
WORDS = [
    ("Date", "Player", "Place", "Points", "Total"),
    ("Date", "Joueur", "Classement", "Points", "Total"),
    ("Datum", "Spieler", "Platz", "Punkte", "Gesamt"),
    ("Fecha", "Jugador", "Puesto", "Puntos", "Total"),
]


def a_season(chance):
    """Each night's places, with ties and with members who stay away."""
    nights = {}
    for week in sorted(chance.sample(range(40), chance.randint(2, 6))):
        places, place = {}, 1
        for at, name in enumerate(chance.sample(NAMES, chance.randint(3, 9)), start=1):
            places[name] = place = place if chance.random() < 0.15 else at
        nights[date(2023, 9, 7) + timedelta(weeks=week)] = places
    return nights


def written(shape, season, chance):
    day, player, place, score, total = chance.choice(WORDS)
    form, blank = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%d-%b", "%b %d, %Y"]), chance.choice("-x")
    nights = {when.strftime(form): places for when, places in season.items()}
    names = sorted({name for places in nights.values() for name in places})
    scores = {when: {n: 20 - p for n, p in places.items()} for when, places in nights.items()}
    sums = {name: sum(night.get(name, 0) for night in scores.values()) for name in names}
    if shape == "results":
        rows = [[when, name, at] for when in nights for name, at in nights[when].items()]
        return [[day, player, place], *rows]
    if shape == "blocks":
        return [
            row
            for when, places in nights.items()
            for row in ([when], [place, player], *([at, n] for n, at in places.items()), [])
        ]
    if shape == "two columns a night":
        above = ["", *(cell for when in nights for cell in (when, ""))]
        rows = [
            [n, *(one[when].get(n, "") for when in nights for one in (nights, scores)), sums[n]]
            for n in names
        ]
        return [above, [player, *[place, score] * len(nights), total], *rows]
    is_turned = shape.endswith("turned")
    if shape.startswith("members"):
        rows = [[n, *(one.get(n, blank) for one in scores.values()), sums[n]] for n in names]
        rows = [[day if is_turned else player, *nights, total], *rows]
    else:
        rows = [[day if is_turned else place, *nights]] + [
            [at, *(" / ".join(n for n in one if one[n] == at) for one in nights.values())]
            for at in range(1, 10)
        ]
    return [list(row) for row in zip(*rows, strict=True)] if is_turned else rows


@pytest.mark.parametrize(
    "shape",
    [
        *("results", "blocks", "two columns a night"),
        *("members", "members turned", "places", "places turned"),
    ],
)
def test_a_random_season_is_read_back_from_each_shape(shape):
    for seed in range(25):
        chance = Random(seed)
        season = a_season(chance)
        rows = [["Thursday league 2023/24"], [], *written(shape, season, chance)]
        text = "\n".join(";".join(map(str, row)) for row in rows)
        read = Read(as_ods(rows) if seed % 5 == 0 else text, grid="points")
        assert {night.date: of(night, "place") for night in read.nights} == season, text
        assert {night.title for night in read.nights} == {"Thursday league 2023/24"}
        if shape.startswith(("members", "two")):
            assert read.totals == {name: n * UNIT for name, n in standings(read).items()}, text


def test_any_labels_give_nights_or_a_reason():
    sheets = [one for one in KEPT.values() if isinstance(one, str)]
    for seed in range(400):
        chance = Random(seed)
        labels = {letter: chance.choice([*COLUMNS]) for letter in chance.sample("ABCDEF", 2)}
        labels |= {str(chance.randint(1, 6)): chance.choice([*ROWS]) for _row in range(seed % 3)}
        read = Read(chance.choice(sheets), labels=labels, grid=chance.choice(["places", "points"]))
        assert read.nights or read.skipped, labels
        assert all(points(night) for night in read.nights), labels
