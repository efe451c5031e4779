"""Sheets whose levels are not one to a line, or whose cells lean on others."""

from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.structure.sheets.support import read, rows_of


def workbook(rows, merged=()):
    book, content = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "lines",
    [
        "Level 1|25 / 50|20 min|Break|10 min|Level 2|50 / 100|Ante 10|15 min",
        "## Level 1|- Blinds: 25/50|Deep stacks|- Duration: 20 minutes|Break 10"
        "|## Level 2|- Small blind: 50|- Big blind: 100|- Ante: 10|- Duration: 15 minutes",
        "25/50|20 min|Break|10 min|50/100|ante 10|15 min",
        "Level|Blinds|Ante|Time|1|25/50|-|20 min|Break|10 min|2|50/100|10|15 min|Good luck|5 min",
    ],
)
def test_facts_on_lines_of_their_own_belong_to_the_row_above(lines):
    assert rows_of(lines.replace("|", "\n")) == "25/50 20, break 10, 50/100/10 15"


def test_a_length_above_each_level_belongs_to_the_level_below():
    assert rows_of("20 min\n25/50\n15 min\n50/100") == "25/50 20, 50/100 15"


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            "LEVEL ANTE BLINDS LEVEL ANTE BLINDS\n1 200 100-200 4 1,000 500-1,000\n"
            "2 400 200-400 15 Minute Break\n10 Minute Break 5 1,200 600-1,200\n3 600 300-600",
            "100/200/200, 200/400/400, break 10, 300/600/600, 500/1000/1000, break 15, "
            "600/1200/1200",
        ),
        (
            "Level 1 25/50 20 min Level 3 75/150 15 min\nBreak 10 min Break 5 min\n"
            "Level 2 50/100 20 min Level 4 100/200 15 min\nBreak 30 min Level 5 200/400 10 min",
            "25/50 20, break 10, 50/100 20, break 30, 75/150 15, break 5, 100/200 15, 200/400 10",
        ),
    ],
)
def test_a_page_in_two_columns_is_read_down_each(page, expected):
    assert rows_of(page) == expected


def test_a_cell_merged_downwards_holds_for_each_row_beside_it():
    rows = [["SB", "BB", "Ante", "Minutes"], [25, 50, None, 20], [50, 100, 10], [], [75, 150]]
    assert rows_of(workbook(rows, ["D2:D5", "C3:C5"])) == "25/50 20, 50/100/10 20, 75/150/10 20"


def test_merged_cells_of_a_web_page_keep_the_others_in_their_columns():
    page = """<p>Friday</p><table>
        <tr><th rowspan=2>Level<th colspan=2>Blinds<th rowspan=2>Minutes<th rowspan=2>Ante
        <tr><th>Small<th>Big
        <tr><td>1<td>25<td>50<td rowspan=2>20<td>5<tr><td>2<td>50<td>100<td>10
        <tr><td colspan=3>Break<td>15
        <tr><td>3<td>100<td>200<td>12<td rowspan=2>BBA<tr><td>4<td>200<td>400<td>12</table>"""
    assert rows_of(page) == "25/50/5 20, 50/100/10 20, break 15, 100/200/200 12, 200/400/400 12"


def test_a_level_or_a_break_that_is_two_rows_high_counts_once():
    page = """<table><tr><th>SB<th>BB<th>Minutes<th>Note
        <tr><td rowspan=2>25<td rowspan=2>50<td rowspan=2>20<td>Rebuys<tr><td>until level 4
        <tr><td rowspan=2 colspan=2>Break<td rowspan=2>10<td>Pizza<tr><td>Colour up
        <tr><td>50<td>100<td>20</table>"""
    assert rows_of(page) == "25/50 20, break 10, 50/100 20"


@pytest.mark.parametrize("above", ["", "<p>Friday</p>"])
def test_text_outside_a_paragraph_is_read(above):
    table = "<table><tr><th>SB<th>BB<tr><td>25<td>50</table>"
    assert rows_of(f"{above}<b>Levels are 15 minutes</b>{table}") == "25/50 15"


@pytest.mark.parametrize("stray", [[[None] * 1_500 + ["x"]], [[]] * 2_500 + [[None] * 1_700 + [1]]])
def test_a_stray_cell_far_from_the_levels_is_passed_over(stray):
    assert rows_of(workbook([["SB", "BB", "Minutes"], [25, 50, 20], *stray])) == "25/50 20"


def test_a_line_of_a_chat_is_not_taken_for_damaged_json():
    assert rows_of('[19:02] Bo: ["blinds"]\n25/50 20 min') == "25/50 20"


def test_a_ditto_mark_repeats_the_cell_above():
    sheet = 'SB\tBB\tAnte\tMinutes\n25\t50\t5\t20\n50\t100\t"\t"'
    assert rows_of(sheet) == "25/50/5 20, 50/100/5 20"


def test_starting_times_may_carry_their_date():
    rows = [[datetime(2030, 3, 1, 19, 20 * at), 25 << at, 50 << at] for at in range(2)]  # noqa: DTZ001
    assert rows_of(workbook([["Start", "SB", "BB"], *rows])) == "25/50 20, 50/100"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("SB (k);BB (k)\n1;2\n1,5;3", "1000/2000, 1500/3000"),
        ("SB;BB;Duration (hours)\n100;200;1\n200;400;1.5", "100/200 60, 200/400 90"),
        ("SB;BB;Day 1\n100;200;30 min\n200;400;30 min", "100/200 30, 200/400 30"),
        ("SB;BB;BB ante\n100;200;No\n200;400;Yes", "100/200, 200/400/400"),
        ("Level Minutes SB BB Ante\n1 50 100 100\n2 40 100 200 200", "100/100 50, 100/200/200 40"),
        ("Level Ante SB BB\n9. 1,200 600 1,200", "600/1200/1200"),
        (
            "Level Ante Blinds\n21 80,000 40,000/80,000\n22 100,000 50,000/100,000",
            "40000/80000/80000, 50000/100000/100000",
        ),
        ("Ante - SB - BB - Length\n30 - 15 - 30 - 40 min", "15/30/30 40"),
        ("Blinds   Ante   Length\n5/10     15\n10/20    2      15", "5/10 15, 10/20/2 15"),
        ("Ante | SB | BB\n | 25 | 50\n10 | 50 | 100", "25/50, 50/100/10"),
        ("Level Ante SB BB\n1 25 50\n2 25 50 100", "25/50, 50/100/25"),
    ],
)
def test_a_heading_settles_what_its_figures_mean(sheet, expected):
    assert rows_of(sheet) == expected


@pytest.mark.parametrize(
    ("sheet", "remark"),
    [
        ("SB,BB,Forced bet\n25,50,5\n50,100,10", "These columns were not read: Forced bet."),
        ("25/50 break\n50/100", "The note of level 1 speaks of a break, but none follows it."),
    ],
)
def test_what_was_passed_over_is_remarked_on(sheet, remark):
    assert list(map(str, read(sheet).remarks)) == [remark]
