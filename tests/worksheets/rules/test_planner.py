import pytest
from hypothesis import given

from structure.forms import PlanForm
from tests.worksheets.strategies import schedules
from worksheets.rules.blinds import Schedule, planner_query


def planner_form(schedule):
    fields = {name: str(value) for name, value in planner_query(schedule).items()}
    return PlanForm({**fields, "start": "21:00"})


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        (Schedule(), (9, 10_000, 15, 50)),
        (Schedule(chips=1_234), (9, 1_234, 15, 1)),
        (Schedule(chips=1, players=100_000, minutes=240), (2_000, 10, 120, 1)),
    ],
)
def test_the_planner_gets_the_nearest_evening_that_it_allows(schedule, expected):
    form = planner_form(schedule)
    assert not form.errors
    found = form.plan().settings
    assert (found.players, found.stack, found.level_minutes, found.smallest_chip) == expected


@given(schedules)
def test_the_planner_accepts_every_link(schedule):
    assert not planner_form(schedule).errors
