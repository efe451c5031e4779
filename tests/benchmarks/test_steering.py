import pytest

from benchmarks.forecast_data import read_knockouts
from benchmarks.steering import Case, outcome
from tests.benchmarks.invented_nights import write_nights


@pytest.fixture
def nights(tmp_path):
    return read_knockouts(write_nights(tmp_path))


def test_each_knock_out_comes_at_the_progress_that_it_had(nights):
    assert [round(progress, 1) for progress in nights[0]] == [2.1, 5.1, 8.6, 16.7, 26.7]


def test_steering_makes_up_for_a_pause_on_the_invented_nights(nights):
    case = Case(hours=4, level_minutes=15, pause_minutes=30)
    outcomes = [outcome(nights, case, keep_time) for keep_time in (False, True)]
    assert [(round(share * len(nights)), round(late)) for share, late in outcomes] == [
        (2, 10),
        (4, -5),
    ]
