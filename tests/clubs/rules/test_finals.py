from clubs.rules.finals import Final, stacks
from clubs.rules.points import to_units
from clubs.rules.standings import Ranking, standings


def table(*nights, **ranking):
    """Each night is {member: (place, points)}."""
    lines = [[(m, place, to_units(p), 0) for m, (place, p) in one.items()] for one in nights]
    return standings(lines, Ranking(**ranking))


NIGHT = {1: (1, 42), 2: (2, 30), 3: (3, 20), 4: (3, 20), 5: (5, -5)}


def test_a_stack_is_earned_by_points_and_wins():
    final = Final(base=10_000, per_point=100, per_win=2_000)
    assert stacks(final, table(NIGHT), ()) == {
        1: 16_200,
        2: 13_000,
        3: 12_000,
        4: 12_000,
        5: 10_000,
    }


def test_those_who_tie_at_the_line_all_play_and_ranks_count_from_there():
    final = Final(top=3, base=1_000, per_rank=500)
    assert stacks(final, table(NIGHT), ()) == {1: 2_000, 2: 1_500, 3: 1_000, 4: 1_000}
    assert list(stacks(final, table(NIGHT), (), absent={1})) == [2, 3, 4]


def test_the_next_in_line_changes_no_other_stack():
    final = Final(top=3, base=1_000, per_rank=500)
    assert stacks(final, table(NIGHT), (), absent={2, 3}) == {1: 2_000, 4: 1_000, 5: 1_000}


def test_the_gone_and_those_with_too_few_nights_are_passed_over():
    nights = NIGHT, {2: (1, 1), 3: (2, 1), 4: (3, 0), 5: (4, 0)}
    assert list(stacks(Final(top=2, least_nights=2, base=10), table(*nights), {3})) == [2, 4]
    assert list(stacks(Final(top=2, base=10), table(*nights, least_nights=2), ())) == [2, 3]
