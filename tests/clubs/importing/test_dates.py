from datetime import date

import pytest

from clubs.importing.readers.dates import readings


@pytest.mark.parametrize(
    "cell",
    [
        "2024-01-04",
        "20240104",
        "2024-01-04 23:30:00-08:00",
        "45295",
        "04.01.24",
        "4-Jan-24",
        "Jan 4, 2024",
        "Do., 4. Jan. 2024",
        "4 de enero de 2024",
        "Thursday poker 4 Jan 2024",
    ],
)
def test_a_date_with_one_reading(cell):
    assert set(readings(cell)) == {date(2024, 1, 4)}


@pytest.mark.parametrize("cell", ["19-Jan", "Jan 24", "11/12", "2024", "today", "10 days ago"])
def test_nothing_is_taken_from_today(cell):
    assert not any(readings(cell))


@pytest.mark.parametrize(
    "cell", ["Week 12 2024", "Q1 2024", "Game 3 - 4 Jan 2024", "1.2000", "2024-13-01", "18-01-24"]
)
def test_no_date_is_made_of_other_figures(cell):
    assert not any(readings(cell))
