"""Every figure of a sheet is used or listed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blindup.common.problems import Problem
from tests.structure.sheets.support import read


def unused(text):
    return [(one.line.number, one.text) for one in read(text).unused]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Stack 5,000\n25/50", [(1, "Stack 5,000")]),
        ("10.000 chips, 10 minute levels\n25/50", [(1, "10.000")]),
        ("SB,BB,Forced\n25,50,5\n50,100,0", [(2, "5")]),
        ("SB,BB,Min,Note\n25,50,20,or 12 mins", [(2, "12 mins")]),
        ("Start,SB,BB,Min\n19:00,25,50,20\n19:30,50,100,20", [(2, "19:00")]),
        ("20 min levels\n25/50 15 min", [(1, "20 min levels")]),
        ('{"pace": 25, "blinds": [[20, 40], [30, 60]]}', [(0, "pace: 25")]),
        ("Ann's 40 euros: [[20, 40], [30, 60]]", [(0, "Ann's 40 euros:")]),
        ('[{"sb": 1, "bb": 2, "extra": {"fee": 7}}]', [(1, "7")]),
        ("SB 5 10 20\nBB 10 20 40\nFee 1 2 3", [(3, "Fee 1 2 3")]),
    ],
)
def test_a_figure_that_is_in_no_row_is_listed(sheet, expected):
    assert unused(sheet) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        "Level 1: 1.5k / 3,000 ante 300, 1 h 30 min\nBreak 1 - 10 min\nLevel 2: 2 000/4 000 0:20",
        "SB;BB;Duration\n1.000,00 €;2.000,00 €;1200\n5.00E+05;1E+06;900",
        "SB (k);BB (k);Duration (hours)\n1;2;1.5",
        "Levels 1-1: 25 minutes. Levels 2+: 15 minutes.\n25/50\n50/100",
        "Start,SB,BB,Min\n19:00,25,50,20\n19:20,50,100,20",
        "1 25 50 20\n2 Break 10\n3 50 100 20",
        "25/50 (down to 2 tables)",
    ],
)
def test_a_figure_that_was_used_is_not_listed_however_it_is_written(sheet):
    assert unused(sheet) == []


SHEETS = [
    "Levels of 20 minutes\n25/50\nBreak 10\n50/100 ante 10",
    "Level,SB,BB,Min\n1,25,50,20\nBreak,,,10\n2,50,100,20",
    "Level SB BB\n1 25 50\n2 50 100",
    "SB 25 50 75\nBB 50 100 150",
    "Level 1\n25/50\nLevel 2\n50/100",
    "7:00 5/10 7:30 25/50\n7:15 10/20 7:45 50/100",
]


@settings(max_examples=200)
@given(
    st.sampled_from(SHEETS),
    st.integers(0, 3),
    st.sampled_from([" 37", " (37 min)", ",37", "\t37", "\n37", "\nonly 37 minutes", " fee 37"]),
)
def test_a_figure_added_anywhere_is_read_listed_or_refused(sheet, at, addition):
    lines = sheet.split("\n")
    lines[at % len(lines)] += addition
    try:
        found = read("\n".join(lines))
    except Problem:
        return
    assert "37" in repr(found.rows) + " ".join(one.text for one in found.unused)
