"""A sheet as cells, and the rows that a host's labels make of them."""

import pytest

from blindup.common.problems import Problem
from structure.sheets.files import text_lines
from structure.sheets.grid import grid_of
from structure.sheets.labels import Labels, guessed_labels, read_labelled
from tests.structure.sheets.support import brief, read


def grid(text):
    return grid_of(text_lines(text))


def labelled(text, columns, lines=None, across=False):
    cut = grid(text)
    ticked = frozenset(lines) if lines else guessed_labels(cut, across=across).lines
    return read_labelled(cut, Labels(tuple(columns.split()), ticked, across))


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("15 30 10\n25 50 15", "small big minutes", "15/30 10, 25/50 15"),
        ("15 30 10\n25 50 15", "small big ante", "15/30/10, 25/50/15"),
        ("A;B;C\n100;5;900\n200;10;600", "big small minutes", "5/100 15, 10/200 10"),
        ('500,"1,000",20\nBreak,,5\n0,0,9', "small big minutes", "500/1000 20, break 5, break 9"),
        (
            "1,000/2,000 20\nBreak 10\n2k/4k 15",
            "skip both minutes",
            "1000/2000 20, break 10, 2000/4000 15",
        ),
        ("25x50\n50x100", "both", "25/50, 50/100"),
        ("25 50\t20\n50 100\t20", "both minutes", "25/50 20, 50/100 20"),
        ("25/50 20 min\n50/100 ante 10 15 min", "both skip ante minutes", "25/50 20, 50/100/10 15"),
        ("Levels of 12 minutes\n25 50\n50 100", "skip skip small big", "25/50 12, 50/100 12"),
        ("5/10 25/50\n10/20 50/100\n15/30", "both both", "5/10, 10/20, 15/30, 25/50, 50/100"),
        (
            "6:00pm 5/10 6:40pm Break\n6:20pm 10/20 6:50pm 25/50",
            "minutes both minutes skip both",
            "5/10 20, 10/20 20, break 10, 25/50 20",
        ),
    ],
)
def test_labels_decide_what_each_column_is(text, columns, expected):
    assert ", ".join(map(brief, labelled(text, columns).rows)) == expected


def test_levels_that_run_across_are_turned():
    sheet = labelled("Pieni 25 50 75\nIso 50 100 150", "small big", across=True)
    assert list(map(brief, sheet.rows)) == ["25/50", "50/100", "75/150"]


def test_what_is_left_out_is_still_listed_but_for_level_numbers():
    sheet = labelled("1 25 50 7\n2 50 100 9\n8 100 200 0", "skip small big", lines={1, 2})
    assert [(one.line.number, one.text) for one in sheet.unused] == [
        (1, "7"), (2, "9"), (3, "8 100 200 0"),
    ]  # fmt: skip
    assert [left.reason.code for left in sheet.skipped] == ["not_ticked"]


@pytest.mark.parametrize(
    ("columns", "lines", "message"),
    [
        ("small skip", {1}, "Choose a column"),
        ("small big both", {1}, "Choose a column"),
        ("small big", {9}, "Tick the lines"),
        ("small big", {1, 2}, "Line 2.*“5O”"),
    ],
)
def test_labels_that_cannot_be_followed_say_why(columns, lines, message):
    with pytest.raises(Problem, match=message):
        labelled("25 50 20\n5O 100 20", columns, lines)


@pytest.mark.parametrize(
    ("text", "columns", "lines"),
    [
        ("Ours\nLevel,BB,SB,Fee\n1,50,25,3\nBreak,,,", ("skip", "big", "small", "skip"), {3, 4}),
        ("Length,Blinds,At\n20,25/50,19:00", ("minutes", "both", "skip"), {2}),
        ("25/50 20 min\n50/100 20 min", ("both", "minutes"), {1, 2}),
        ("20 25 50\n20 50 100", ("minutes", "small", "big"), {1, 2}),
    ],
)
def test_the_labels_start_from_what_is_known(text, columns, lines):
    assert guessed_labels(grid(text), read(text)) == Labels(columns, frozenset(lines))


@pytest.mark.parametrize("text", ["No figures", "1 2\n" * 701, ("1," * 60 + "\n") * 200])
def test_there_is_no_grid_of_nothing_or_of_too_much(text):
    assert grid(text) is None


def test_a_heap_of_figures_is_not_cut_up_to_be_shown():
    assert grid(("25/50/75/100/150 " * 9 + "\n") * 500) is None


@pytest.mark.parametrize(
    ("text", "columns", "across", "expected"),
    [
        ("Level,BB,Min\n1,50,20\nBreak,,9\n2,150,20", "skip big minutes", False, None),
        ("50 20 min\nBreak 9 min\n150 20 min", "skip big minutes", False, None),
        ("BB\n25\n50\n1,000", "skip big", False, "10/25, 25/50, 500/1000"),
        ("50, 100, 200", "big", True, "25/50, 50/100, 100/200"),
    ],
)
def test_big_blinds_alone_are_halved(text, columns, across, expected):
    sheet = labelled(text, columns, across=across)
    assert ", ".join(map(brief, sheet.rows)) == (expected or "25/50 20, break 9, 75/150 20")
    assert "halved" in [remark.code for remark in sheet.remarks]
