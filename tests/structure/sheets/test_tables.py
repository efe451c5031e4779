"""Sheets with headings."""

import pytest

from blindup.common.problems import Problem
from tests.structure.sheets.support import read, rows_of

EVENING = "100/200 20, 600/1200/200 20, break 10, 1500/3000/3000 15"
CELLS = [
    ["1", "100", "200", "", "20"],
    ["2", "600", "1200", "200", "20"],
    ["Break", "", "", "", "10"],
    ["3", "1500", "3000", "3000", "15"],
]


def table(headings, separator=",", order=range(5), mark=""):
    rows = [[f"{c[0]}{mark}{c[1:]}" if len(c) == 4 else c for c in row] for row in CELLS]
    return "\n".join(separator.join(row[at] for at in order) for row in [headings, *rows])


ENGLISH = ["Level", "Small blind", "Big blind", "Ante", "Minutes"]


@pytest.mark.parametrize(
    "headings",
    [
        ENGLISH,
        ["LEVEL", "SB", "BB", "ANTE", "TIME"],
        ["level", "small_blind", "bigBlind", "ante", "duration_minutes"],
        ["#", "S.B.", "B.B.", "Antes", "Length (min)"],
        ["Niveau", "Petite blinde", "Grosse blinde", "Ante", "Durée"],
        ["Runde", "Kleiner Blind", "Großer Blind", "Ante", "Zeit"],
        ["Nivel", "Ciega pequeña", "Ciega grande", "Ante", "Duración"],
        ["Уровень", "Малый блайнд", "Большой блайнд", "Анте", "Время"],
        ["Taso", "Pieni", "Iso", "Ante", "Kesto"],
    ],
)
@pytest.mark.parametrize("separator", [",", ";", "\t", " | ", ", ", "   ", " "])
def test_any_language_and_separator_give_the_same_rows(headings, separator):
    assert rows_of(table(headings, separator)) == EVENING


@pytest.mark.parametrize("order", [(4, 3, 2, 1, 0), (0, 3, 1, 2, 4), (0, 4, 1, 2, 3)])
def test_columns_come_in_any_order(order):
    assert rows_of(table(ENGLISH, order=order)) == EVENING


@pytest.mark.parametrize("mark", [",", ".", " ", "\xa0", "\u202f", "'"])
@pytest.mark.parametrize("separator", [";", ",", "   ", " "])
def test_any_thousands_mark_gives_the_same_rows(mark, separator):
    assert rows_of(table(ENGLISH, separator, mark=mark)) == EVENING


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (
            "| Step | Blinds | Length | Ante |\n|---|---|--:|--:|\n| **Level 1** | 5 / 15 | 9 min |"
            " None |\n| Break 1 | Break | 7 min | — |\n| Level 2 | 700 / 1,400 | To the end | BBA"
            " 1,400 |",
            "5/15 9, break 7, 700/1400/1400",
        ),
        (
            "Level,Duration,Game Name,Small Blind,Big Blind,Limit 1,Ante,Start Time,Chip Up\n"
            'Round 1,25m,Omaha,$700,"$1,400",$700,$0,0:00,no\nBreak 1,6m,,,,,,0:25,yes',
            "700/1400 25, break 6",
        ),
        (
            "  OUR BLINDS\n  LEVEL     SMALL    BIG   ANTE   MIN\n  Level 1      50    100        "
            "  20\n  Level 2     500  1,000    100    15",
            "50/100 20, 500/1000/100 15",
        ),
        ("Blinds\tAnte\n25-50\t-\n1-2k\t100", "25/50, 1000/2000/100"),
        ("Level;SB/BB/Ante\n1;25/50\n2;50/100/10\n3;75/150 (25)", "25/50, 50/100/10, 75/150/25"),
        ("Level,Blinds,,Time\n1,25,50,20:00\n2,50,100,20:00", "25/50 20, 50/100 20"),
        ("Level,Blinds,,Minutes\n,Small,Big,\n1,25,50,20", "25/50 20"),
        (
            "SB,BB,Minutes,Type\n25,50,20,Play\n0,0,5,Break\n50,100,20,Play",
            "25/50 20, break 5, 50/100 20",
        ),
        (
            "SB,BB,Min,Is Break\n25,50,20,false\n25,50,5,true\n50,100,9,false",
            "25/50 20, break 5, 50/100 9",
        ),
        (
            "Level,SB,BB,Time\n1,25,50,20\nB,,,5\n2,50,100,20\n3,,,20",
            "25/50 20, break 5, 50/100 20",
        ),
        ("SB,BB,Min\n25,50,20\n0,0,5\n50,100,20", "25/50 20, break 5, 50/100 20"),
        ("SB,BB,Min\n25,50,20\n15 minute break\n50,100,20", "25/50 20, break 15, 50/100 20"),
        ("SB,BB,Min\n25,50,20\nBreak,10,\n50,100,20", "25/50 20, break 10, 50/100 20"),
        ("SB,BB,Min,Break\n25,50,20,10\n50,100,20,", "25/50 20, break 10, 50/100 20"),
        ("Level,SB,BB\n1,25,50\nBreak 1,,\n2,50,100", "25/50, break, 50/100"),
        (
            "Stufe\tAnte\tSB\tBB\tDauer\n1\t0\t5\t10\t9\nPause\t\tTausch\t5 => 25\t8 Min",
            "5/10 9, break 8",
        ),
        ("SB,BB,Duration\n25,50,1200\n50,100,900", "25/50 20, 50/100 15"),
        (
            "SB,BB,Duration\n25,50,0:20\n50,100,1:00\n75,150,00:15:00",
            "25/50 20, 50/100 60, 75/150 15",
        ),
        ("SB,BB,Duration\n25,50,24 hands", "25/50"),
        (
            "Time,SB,BB\n23:30,25,50\n23:50,50,100\n00:20,75,150\n00:40,100,200",
            "25/50 20, 50/100 30, 75/150 20, 100/200",
        ),
        ("Time,SB,BB\n0:00-0:20,25,50\n0:20-0:35,50,100", "25/50 20, 50/100 15"),
        ("Level,Blinds,Stack in BB\n1,25/50,200\n2,50/100,100", "25/50, 50/100"),
        (
            "Level,Blinds,,Level,Blinds\n1,5/10,,3,20/40\n2,10/20,,4,30/60",
            "5/10, 10/20, 20/40, 30/60",
        ),
        ("Small,25,50,100\nBig,50,100,200\nMinutes,20,20,15", "25/50 20, 50/100 20, 100/200 15"),
        ("SB,BB\n25,50\n50,100\nSB,BB\n75,150", "25/50, 50/100, 75/150"),
        ("<table><tr><th>SB</th><th>BB</th></tr><tr><td>25</td><td>50</td></tr></table>", "25/50"),
        ("SB,BB,Min\n25,50,20\nTauko,,5\n50,100,20", "25/50 20, break 5, 50/100 20"),
        ("SB,BB,Min\n5,10,10\n6,12,15\n7,14,20\n8,16,25", "5/10 10, 6/12 15, 7/14 20, 8/16 25"),
        ("Level,SB,BB\n1,25,50\nFinal,50,100\nChip,Value,Count\nRed,100,200", "25/50, 50/100"),
        ("Level;Blinds\n1;50/100 + 10 ante\n2;100/200 BBA", "50/100/10, 100/200/200"),
        ("SB,BB\n5.00E+05,1E+06", "500000/1000000"),
        ("Level length;15\nSB;BB\n25;50\n50;100", "25/50 15, 50/100 15"),
        ("Small;Big\n1.000,00 €;2.000,00 €\n1.5k;3K", "1000/2000, 1500/3000"),
    ],
)
def test_shapes_of_table(sheet, expected):
    assert rows_of(sheet) == expected


def test_a_heading_or_a_cell_can_say_that_the_big_blind_pays_the_ante():
    for sheet in ("SB,BB,BB Ante\n100,200,50", "SB,BB,Ante\n100,200,50 (big blind)"):
        assert read(sheet).rows[0].ante_kind == "big_blind"
    assert read("SB,BB,Ante\n100,200,50").rows[0].ante_kind == "everyone"


def test_notes_are_kept():
    sheet = read('SB,BB,Remark\n25,50,"two\ntables"\nDinner break,,\n50,100,')
    assert [row.note for row in sheet.rows] == ["two tables", "Dinner break", ""]


@pytest.mark.parametrize(
    "sheet",
    [
        "Level SB BB Minutes M\n1 25 50 20 133.3\n2 50 100 20 66.7\n3 75 150 20 44",
        "Level SB BB M Minutes\n1 25 50 133.3 20\n2 50 100 66.7 20\n3 75 150 44 20",
        "Level,SB,BB,Minutes\n1,25,50,20,133.3\n2,50,100,20,66.7\n3,75,150,20,44",
        "Level,BB change,SB,BB,Minutes\n1,1.5,25,50,20\n2,2,50,100,20\n3,1.5,75,150,20",
        "SB;BB;Time;Duration (h)\n25;50;20;0,33\n50;100;20;0,33\n75;150;20;0,33",
        "1,25,50,20,133.3\n2,50,100,20,66.7\n3,75,150,20,44",
        "1;25;50;20;133,3\n2;50;100;20;66,7\n3;75;150;20;44",
        "25/50 20 min 0.33\n50/100 20 min 0.67\n75/150 20 min 1",
    ],
)
def test_a_further_column_of_decimals_is_marked_as_not_used(sheet):
    assert rows_of(sheet) == "25/50 20, 50/100 20, 75/150 20"
    assert len(read(sheet).unused) == 3


@pytest.mark.parametrize(
    "sheet", ["1 12.5 25 20\n2 37.5 75 20", "25 50 7.5\n50 100 7.5", "1 25 50 20\n2 50 100 2.5"]
)
def test_a_decimal_among_the_blinds_and_lengths_is_refused(sheet):
    with pytest.raises(Problem, match=r"^Line"):
        read(sheet)


def test_every_line_left_out_is_listed():
    sheet = read(
        "Friday game\n\nLevel,SB,BB,Min\n1,25,50,20\nPizza comes at the break\n2,50,100,20\n"
        "Total,75,150,40\nPlace,Share,Prize\n1,50,20\n2,30,12"
    )
    assert len(sheet.rows) == 2
    assert [skipped.line.number for skipped in sheet.skipped] == [1, 5, 7, 8, 9, 10]


def test_only_the_first_of_two_structures_is_read():
    sheet = read("Level,SB,BB\n1,25,50\n2,50,100\nTurbo\nLevel,SB,BB\n1,25,50\n2,100,200")
    assert [row.big for row in sheet.rows] == [50, 100]
    assert sheet.skipped[-1].reason.code == "second_structure"


@pytest.mark.parametrize(
    "line",
    [
        "2,5O,100,0,20",
        "2,,100,0,20",
        "2,0.5,1,0,20",
        "2,50,100,1O,20",
        "2,50,100,0,7.5",
        "2,50,100,0,2:00",
        "2,#REF!,#REF!,0,20",
        "2,-50,100,0,20",
        "2,50,100,0,20,5",
        "2,50,100,lots,20",
    ],
)
def test_a_level_that_cannot_be_read_is_refused_by_its_line(line):
    with pytest.raises(Problem, match="Line 3"):
        read(f"Level,SB,BB,Ante,Minutes\n1,25,50,0,20\n{line}\n3,75,150,0,20")


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Level,Blinds\n1,10-May\n2,15/30", "into a date"),
        ("Level,Big blind,Minutes\n1,50,25\n2,100,25", "only one"),
    ],
)
def test_a_refusal_names_the_cause(sheet, cause):
    with pytest.raises(Problem, match=cause):
        read(sheet)
