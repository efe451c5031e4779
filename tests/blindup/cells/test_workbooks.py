from pathlib import Path

import pytest

from blindup.cells.tables import Copy
from blindup.cells.workbooks import is_workbook, workbook_tables
from blindup.common.problems import Problem

# One workbook as LibreOffice saves it, with a hidden worksheet before the levels.
FILES = sorted((Path(__file__).parent / "files").iterdir())
pytestmark = pytest.mark.parametrize("path", FILES, ids=lambda path: path.suffix)


def test_visible_cells_are_read_with_their_lines_and_merges_filled_in(path):
    assert is_workbook(path.read_bytes())
    [table] = workbook_tables(path.read_bytes())
    assert table.name == "Levels"
    assert {row.line: row.cells for row in table.rows} == {
        2: ("", *["Łódź open"] * 4),
        5: ("", "SB", "BB", "Ante", "Length"),
        6: ("", "25", "50", "5", "00:20:00"),
        7: ("", "50", "100", "5", "00:20:00"),
        8: ("", "Break", "Break", "Break", "00:10:00"),
        9: ("", "2026-05-10", "1.1250", "#DIV/0!"),
    }
    assert [isinstance(cell, Copy) for cell in table.rows[3].cells] == [0, 0, 0, 1, 1]


def test_half_a_workbook_is_refused(path):
    with pytest.raises(Problem, match="damaged"):
        list(workbook_tables(path.read_bytes()[:2_000]))
