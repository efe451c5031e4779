from hypothesis import given, settings
from hypothesis import strategies as st

from clubs.rules.standings import Ranking, race, standings

ANN, BO, CY = 1, 2, 3


def night(*members, points=(3, 2, 1)):
    return [(member, at + 1, points[at], 0) for at, member in enumerate(members)]


def table(nights, adjustments=None, **rules):
    rows = standings(nights, Ranking(**rules), adjustments)
    return [(row.member, row.rank, row.points) for row in rows]


def test_the_table_adds_up_the_nights():
    ann, bo = standings([[(ANN, 1, 5, 2), (BO, 2, 1, 0)], [(ANN, 2, 3, 1)]], Ranking())
    assert (ann.rank, ann.points, ann.total, ann.nights, ann.wins, ann.knockouts) == (
        1,
        8,
        8,
        2,
        1,
        3,
    )
    assert (bo.rank, bo.nights, bo.wins) == (2, 1, 0)


def test_best_drops_the_worst_nights():
    [ann] = standings([[(ANN, 1, points, 0)] for points in (5, 1, 9)], Ranking(best=2))
    assert (ann.points, ann.total) == (14, 15)
    assert [score.dropped for score in ann.scores(range(3)).values()] == [False, True, False]


def test_a_missed_night_is_a_zero_and_so_beats_a_negative_one():
    nights = [[(ANN, 1, 5, 0)], [(ANN, 1, -2, 0)], []]
    assert table(nights, best=2) == [(ANN, 1, 5)]
    assert table(nights[:2], best=2) == [(ANN, 1, 3)]


def test_equal_points_go_by_wins_then_seconds_and_otherwise_share_the_rank():
    flat = (1, 1, 1)
    nights = [night(CY, BO, ANN, points=flat), night(BO, ANN, CY, points=flat)]
    assert table(nights) == [(BO, 1, 2), (CY, 2, 2), (ANN, 3, 2)]
    assert table([night(ANN, BO, CY), night(BO, ANN, CY)]) == [(ANN, 1, 5), (BO, 1, 5), (CY, 3, 2)]


def test_someone_with_too_few_nights_comes_last_with_no_rank():
    nights = [night(ANN, BO, points=(9, 1)), night(BO)]
    assert table(nights, least_nights=2) == [(BO, 1, 4), (ANN, None, 9)]


def test_movement_is_since_the_last_night():
    rows = standings([night(ANN, BO), night(BO, CY, ANN, points=(9, 1, 0))], Ranking())
    assert [(row.member, row.movement) for row in rows] == [(BO, 1), (ANN, -1), (CY, None)]


def test_a_seasons_adjustments_come_after_best():
    assert table([night(ANN), night(ANN)], best=1, adjustments={ANN: -1, BO: 4}) == [
        (BO, 1, 4),
        (ANN, 2, 2),
    ]


def test_a_mean_is_of_the_nights_played_unless_a_missed_one_has_points():
    nights = [night(ANN, BO, points=(90, 60)), night(BO, points=(70,)), night(BO, points=(20,))]
    assert table(nights, rank_by="mean") == [(ANN, 1, 90), (BO, 2, 50)]
    assert table(nights, rank_by="mean", best=2) == [(ANN, 1, 90), (BO, 2, 65)]
    assert table(nights, rank_by="mean", missed=15) == [(BO, 1, 50), (ANN, 2, 40)]


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.dictionaries(st.integers(1, 4), st.integers(-5, 9)), max_size=6),
    st.none() | st.integers(1, 7),
    st.sampled_from(["total", "mean"]),
    st.integers(-2, 3),
)
def test_the_table_its_scores_and_the_race_agree_with_plain_sorting(season, best, rank_by, missed):
    # Each count of nights divides 60, so that no mean is rounded.
    nights = [[(member, 1, 60 * points, 0) for member, points in each.items()] for each in season]
    ranking = Ranking(best, rank_by=rank_by, missed=60 * missed)
    for row in standings(nights, ranking):
        scored = [each for each in season if row.member in each or missed or rank_by == "total"]
        every = sorted((60 * each.get(row.member, missed) for each in scored), reverse=True)
        counted = every[:best]
        plain = sum(counted) / (len(counted) if rank_by == "mean" else 1)
        assert row.points == plain == race(nights, [row.member], ranking)[row.member][-1]
        assert row.total == sum(every)
        scores = row.scores(range(len(season))).values()
        assert sum(score.points for score in scores if not score.dropped) == sum(counted)
