"""Typed lines, and tables without headings."""

import pytest

from blindup.common.problems import Problem
from tests.structure.sheets.support import read, rows_of


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("25/50 20 min", "25/50 20"),
        ("1K/2K/2K", "1000/2000/2000"),
        ("1,5k / 3k", "1500/3000"),
        ("500k/1M 20 min", "500000/1000000 20"),
        ("1M/2M/2M", "1000000/2000000/2000000"),
        ("25/50/20m", "25/50 20"),
        ("$1,000 – $2,000 (15')", "1000/2000 15"),
        ("1 200 / 2 400", "1200/2400"),
        ("1 200 / 400", "200/400"),
        ("112,500 / 225,000", "112500/225000"),
        ("Level 3: 75/150 + 25 ante", "75/150/25"),
        ("Level 3 - 75/150, ante 25, 20 minutes", "75/150/25 20"),
        ("Level 3 (20 min): blinds 75/150 (Ante: 25)", "75/150/25 20"),
        ("Niveau 4 : 100 / 200 sans ante 20 mn", "100/200 20"),
        ("L4 100/200 BB ante 200", "100/200/200"),
        ("100/200 with a big blind ante", "100/200/200"),
        ("Round 2: SB 50 BB 100 Ante 10 Duration 15", "50/100/10 15"),
        ("Small blind: 1 200, big blind: 2 400", "1200/2400"),
        ("50 SB, 100 BB", "50/100"),
        ("3. 500 / 1000 (1000) over by here with 9 players", "500/1000/1000"),
        ("* **1st level** T25/T50", "25/50"),
        ("1️⃣ 25/50 ⏱ 20min", "25/50 20"),
        ("[25/12/2026, 19:04] Ann: 25/50", "25/50"),
        ("２５／５０", "25/50"),
        ("25/50 20:00", "25/50 20"),
        ("100/200 NLH 1 hour", "100/200 60"),
        ("100/200 20 min, then a 10 min break", "100/200 20, break 10"),
        ("25/50, 50/100, break 10, 100/200 ante 25", "25/50, 50/100, break 10, 100/200/25"),
        ("25/50 50/100 500/1,000", "25/50, 50/100, 500/1000"),
        ("SB 25 BB 50 Ante 10 Minutes 20", "25/50/10 20"),
        ("50/100 (+100%)", "50/100"),
        ("Level 1.......25/50.......20 min", "25/50 20"),
        (
            "Tonight they rise every 20 minutes: 25/50, 50/100 and 75/150",
            "25/50 20, 50/100 20, 75/150 20",
        ),
        ("25/50, 50/100 (15 min each)", "25/50 15, 50/100 15"),
    ],
)
def test_ways_to_type_a_level(line, expected):
    assert rows_of(line) == expected


@pytest.mark.parametrize(
    ("line", "minutes", "note"),
    [
        ("Break 10", 10, ""),
        ("Break 1", 0, ""),
        ("Break 1 - 15 min", 15, ""),
        ("--- 10 MINUTE BREAK ---", 10, ""),
        ("BREAK, last rebuys (12 min)", 12, "last rebuys"),
        ("Break (remove 25 chips)", 0, "remove 25 chips"),
        ("Dinner break 1 hour", 60, "Dinner break"),
        ("Pause 15'", 15, ""),
        ("Descanso: 5", 5, ""),
        ("Descanso de 10 minutos", 10, ""),
        ("Colour up, 5 min", 5, "Colour up"),
        ("Break,,,10", 10, ""),
        ("BREAK........10 min", 10, ""),
    ],
)
def test_ways_to_type_a_break(line, minutes, note):
    pause = read(f"25/50\n{line}\n50/100").rows[1]
    assert (pause.kind, pause.minutes, pause.note) == ("break", minutes, note)


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("50,100\n100,200\n500,1,000", "50/100, 100/200, 500/1000"),
        ("1,2\n2,4\n3,6", "1/2, 2/4, 3/6"),
        ("1,100,200\n2,200,400", "100/200, 200/400"),
        ("1;25;50;0;20\n2;500;1 000;100;20", "25/50 20, 500/1000/100 20"),
        ("20,25,50,0\n20,50,100,10\n15,100,200,25", "25/50 20, 50/100/10 20, 100/200/25 15"),
        ("25,50,,20\n50,100,,20\n100,200,25,20", "25/50 20, 50/100 20, 100/200/25 20"),
        ("25 50 15\n50 100 15\n100 200 15", "25/50 15, 50/100 15, 100/200 15"),
        ("25 50\n50 100\n100 200 25\n150 300 25", "25/50, 50/100, 100/200/25, 150/300/25"),
        ("100\t200\t200\n200\t400\t400", "100/200/200, 200/400/400"),
        ("25/100/200\n50/200/400", "100/200/25, 200/400/50"),
        ("25/50 (20)\n100/200 (20)\n500/1000 (20)", "25/50 20, 100/200 20, 500/1000 20"),
        ("1 25 50 20\n2 Break 10\n3 50 100 20", "25/50 20, break 10, 50/100 20"),
        ("25,50,0,20\n0,0,0,5\n50,100,0,20", "25/50 20, break 5, 50/100 20"),
        ("19:00 25/50\n19:20 Break\n19:30 50/100", "25/50 20, break 10, 50/100"),
        ("10/20 (0-15 min)\n20/40 (15-30 min)", "10/20 15, 20/40 15"),
        ("10/20 (15-20 min)\n20/40 (15-20 min)", "10/20, 20/40"),
        (
            "1 40 100 100\n2 40 100 200 200\n3 40 200 300 300",
            "100/100 40, 100/200/200 40, 200/300/300 40",
        ),
        ("1 100/200\n2 200/400\n1/2\n3 300/600\n2/2", "100/200, 200/400, 300/600"),
        ("Blinds: 25/50\nLevel 1: 25/50\nLevel 2: 50/100", "25/50, 50/100"),
        ("1\t20\t-\t10\t20\n2\t20\t-\t20\t40\n3\t20\t-\t25\t50", "10/20 20, 20/40 20, 25/50 20"),
        ("1 25 min - 5 10\n2 25 min - 10 20", "5/10 25, 10/20 25"),
        ("Level 1 - 10 20 10 min\nLevel 2 - 15 30 10 min", "10/20 10, 15/30 10"),
        ("Level 1 30 20/40\nLevel 2 30 40/80 10", "20/40 30, 40/80/10 30"),
        ("10/20 2 5 min\n15/30 3 5 min\n20/40 4 5 min", "10/20/2 5, 15/30/3 5, 20/40/4 5"),
        ("1 40 100/100 100\n2 40 100/200 200", "100/100/100 40, 100/200/200 40"),
        ("1 25-25 - 40\n2 25-50 - 40\n3 50-100 - 40", "25/25 40, 25/50 40, 50/100 40"),
        ("NLH 25/50\nPLO 50/100\nNLH 75/150", "25/50, 50/100, 75/150"),
        ("25/50\n50/100\nFinal: 100/200", "25/50, 50/100, 100/200"),
        (
            "Level Blinds Length Why\n1 100 / 200 20 min For a 10,000 stack.\n"
            "2 600 / 1,200 20 min Add"
            " a break after this one.",
            "100/200 20, 600/1200 20",
        ),
    ],
)
def test_bare_figures_are_told_apart_by_how_they_behave(sheet, expected):
    assert rows_of(sheet) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Levels of 18 minutes", "25/50 18, break, 50/100 18"),
        ("Blinds go up every 12 min", "25/50 12, break, 50/100 12"),
        ("10.000 Chips, 10-Minuten-Level:", "25/50 10, break, 50/100 10"),
        ("20 min levels, 5 min breaks", "25/50 20, break 5, 50/100 20"),
        ("Levels 1-1: 25 minutes. Levels 2+: 15 minutes.", "25/50 25, break, 50/100 15"),
        ("Rebuys for 60 minutes (3 levels)", "25/50, break, 50/100"),
        ("A 2 hour blind structure", "25/50, break, 50/100"),
        ("Levels last 15-20 minutes", "25/50, break, 50/100"),
    ],
)
def test_a_title_gives_the_length_only_when_it_clearly_does(title, expected):
    assert rows_of(f"{title}\n25/50\nBreak\n50/100") == expected


@pytest.mark.parametrize(
    "line",
    [
        "Poker night 12/24",
        "12/14 at my place",
        "25/12/2026",
        "Season 2025/2026",
        "Buy-in 20, rebuy 20",
        "Payouts 50/30/20",
        "Rebuys until the first break",
        "10 minute break every hour",
        "Starting stack 5000 10000",
        "Break after level 7",
        "8 players, 10 euros",
    ],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_talk_about_the_evening_is_listed_and_not_read(line, place):
    lines = ["25/50", "50/100"]
    lines.insert(place, line)
    sheet = read("\n".join(lines))
    assert [row.big for row in sheet.rows] == [50, 100]
    assert [skipped.line.text for skipped in sheet.skipped] == [line]


@pytest.mark.parametrize(
    "line",
    [
        "5O/100",
        "100/50",
        "0.25/0.50",
        "50/100 7000",
        "50/100 10 min break",
        "Level 2: 50",
        "50/",
        ",100",
        "#REF!,100",
        "50/100 20 min 30 min",
        "50/100 ante 10%",
        "50/100 x2",
        "Levels 2-3: 50/100",
        "50/100 25/50",
        "1/2",
    ],
)
def test_an_unclear_line_is_refused_by_its_number(line):
    with pytest.raises(Problem, match="Line 3"):
        read(f"25/50\n\n{line}\n100/200")


def test_a_figure_that_could_be_an_ante_or_a_length_is_not_guessed():
    with pytest.raises(Problem, match=r"Line 1.*what 10 stands for"):
        read("15 30 10\n25 50 15\n50 100 15")


def test_levels_out_of_order_are_refused():
    with pytest.raises(Problem, match=r"Line 2.*fall"):
        read("1. 25/50; 3. 100/200\n2. 50/100; 4. 150/300")


def test_the_next_level_is_not_left_out_for_standing_under_other_words():
    with pytest.raises(Problem, match="Line 4"):
        read("1 25/50\n2 50/100\nLate entry closes\n3 1OO/200")


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("1,25,50,0,20\n2,50,100,10,20", ["inferred_columns"]),
        ("1 25/50\n2 50/100", []),
        ("25/50/50 20 min\n50/100 ante 100, 20 min", []),
        ("Level 1: 25/50\nLevel 2: 50/100\nLevel 4: 100/200", ["skipped_numbers"]),
        ("Level 1: 25/50\nBreak 10 min\nLevel 3: 50/100", []),
        ("Level,Blinds,Minutes\n3,25/50,20\nBreak 1,,8\n4,50/100,20", []),
    ],
)
def test_what_may_have_been_misread_is_remarked_on(text, codes):
    assert [remark.code for remark in read(text).remarks] == codes


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("20-40, 40-80, 60-120", "20/40, 40/80, 60/120"),
        ("20 - 40; 40 - 80", "20/40, 40/80"),
        ("20-40 40-80-10 60-120-15", "20/40, 40/80/10, 60/120/15"),
        ("40-80,60-120,100-200", "40/80, 60/120, 100/200"),
        ("250-500, 500-1,000, 1k-2k", "250/500, 500/1000, 1000/2000"),
        ("10-20, 20-40, 40-80,\n60-120, 100-200", "10/20, 20/40, 40/80, 60/120, 100/200"),
        ("Blinds: 20-40, break 10 min, 40-80 (15 min each)", "20/40 15, break 10, 40/80 15"),
        ("0-20 min 25-50\n20-40 min 50-100\n40-60 min 75-150", "25/50 20, 50/100 20, 75/150 20"),
    ],
)
def test_levels_with_dashes_may_share_a_line(typed, expected):
    assert rows_of(typed) == expected


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("[a note]", "a note"),
        ("(a note)", "a note"),
        ("{a note}", "a note"),
        ("chips [green]", "chips [green]"),
        ("[tea] or [wine]", "[tea] or [wine]"),
    ],
)
def test_a_note_has_both_its_brackets_or_neither(typed, note):
    rows = read(f"25/50 20 min {typed}\nBreak 10 min {typed}\n50/100 20 min").rows
    assert [row.note for row in rows] == [note, note, ""]


@pytest.mark.parametrize(
    "title",
    [
        "Levels 1-4, 20-30 min",
        "Levels 1 to 4: 20 to 30 minutes",
        "Niveaux 1-4 (20-30 min)",
        "8-10 players, 20-30 min",
        "10-20 players",
    ],
)
def test_a_title_of_ranges_is_no_level(title):
    sheet = f"{title}\n25/50\n50/100"
    assert rows_of(sheet) == "25/50, 50/100"
    assert [left.line.text for left in read(sheet).skipped] == [title]
