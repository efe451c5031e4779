from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from structure.planning.chips import deal_stack, usual_colour, values_up_to
from structure.planning.plan import make_plan
from structure.planning.rows import Level
from tests.structure.planning.evenings import codes, evenings, levels_of


@given(evenings())
def test_blinds_are_payable_and_never_fall_or_more_than_double(settings):
    levels = [row for row in make_plan(settings).structure.rows if isinstance(row, Level)]
    for level in levels:
        assert level.big == 2 * level.small
        assert level.small % settings.smallest_chip == level.ante % settings.smallest_chip == 0
    assert all(low.big <= high.big <= 2 * low.big for low, high in pairwise(levels))


@given(evenings())
def test_the_plan_ends_in_time_on_a_level_near_the_target_or_warns(settings):
    plan = make_plan(settings)
    rows = plan.structure.rows
    last = rows[len(rows) - len(levels_of(plan.structure, overtime=True)) - 1]
    assert plan.ends_at <= settings.ends_at
    assert isinstance(last, Level)
    assert 3 * rows[-1].big >= plan.chips_in_play
    if not {"too_many_levels", "will_overrun", "shallow_start"} & set(codes(plan)):
        assert 0.74 <= last.big / plan.target_big_blind <= 1.34


@given(evenings())
def test_fixes_really_fix(settings):
    for warning in make_plan(settings).warnings:
        if warning.fix:
            assert warning.code not in codes(make_plan(warning.fix.applied_to(settings)))


@given(evenings())
def test_stacks_add_up_and_the_chips_cover_the_evening(settings):
    plan = make_plan(settings)
    assert sum(chip.value * chip.per_player for chip in plan.chips) == settings.stack
    gone = {colour_up.value for colour_up in plan.structure.colour_ups}
    staying = [chip for chip in plan.chips if chip.value not in gone]
    assert sum(chip.value * chip.total for chip in staying) >= plan.chips_in_play


@given(evenings())
def test_no_level_needs_a_chip_that_has_left(settings):
    plan = make_plan(settings)
    for colour_up in plan.structure.colour_ups:
        larger = min(chip.value for chip in plan.chips if chip.value > colour_up.value)
        for row in plan.structure.rows[colour_up.row :]:
            assert not isinstance(row, Level) or row.small % larger == row.ante % larger == 0


@given(st.sampled_from([1, 5, 10, 25, 100, 500]), st.integers(10, 10_000))
def test_a_stack_is_handy(chip, count):
    counts = deal_stack(chip * count, chip)
    assert 8 <= counts[0] <= 15
    assert all(counts)
    assert sum(counts) <= 45


@given(st.integers(1, 100_000))
def test_neighbouring_chips_differ_in_colour(chip):
    colours = [usual_colour(value) for value in values_up_to(chip, chip * 1_000)]
    assert len(set(colours)) == len(colours)
