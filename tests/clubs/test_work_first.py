"""A club's work is done before or after it is held, and still fits what is then written."""

import pytest
from django.db import connection

from clubs import changes, scores
from clubs.models import Night, Result, Season
from tests.clubs.secretary import Secretary

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def secretary():
    secretary = Secretary()
    secretary.type_in("Ann", "Bo")
    return secretary


@pytest.fixture
def while_scoring(monkeypatch):
    """Calls the first of these errands before each night is scored, and notes any lock."""
    errands, held, score_night = [], [], scores.score_night

    def noting(*night):
        held.append(connection.in_atomic_block)
        if errands and not connection.in_atomic_block:
            errands.pop(0)()
        return score_night(*night)

    monkeypatch.setattr(scores, "score_night", noting)
    return errands, held


BY_PAGE_AND_BY_SCRIPT = pytest.mark.parametrize(
    "set_formula",
    [
        lambda one: one.submit("scoring", one.season_id, method="formula", formula="10 / r"),
        lambda one: one.change_season(formula="10 / r"),
    ],
    ids=["page", "script"],
)


@BY_PAGE_AND_BY_SCRIPT
def test_a_season_is_scored_with_no_lock(secretary, while_scoring, set_formula):
    set_formula(secretary)
    assert (while_scoring[1], secretary.points()) == ([False], {"Ann": 10, "Bo": 5})


@BY_PAGE_AND_BY_SCRIPT
def test_a_night_that_comes_meanwhile_is_scored_the_new_way(secretary, while_scoring, set_formula):
    while_scoring[0].append(lambda: secretary.type_in("Cy", "Di", date="2020-01-01"))
    set_formula(secretary)
    assert secretary.points() == {"Ann": 10, "Cy": 10, "Bo": 5, "Di": 5}


@BY_PAGE_AND_BY_SCRIPT
def test_it_gives_up_on_a_club_that_never_stands_still(secretary, while_scoring, set_formula):
    while_scoring[0].extend(
        [lambda: secretary.post("new-members", names="Cy")] * changes.MOST_TRIES
    )
    assert "kept changing" in set_formula(secretary).text
    assert (Season.objects.get().method, secretary.points()) == ("beaten", {"Ann": 2, "Bo": 1})


def test_a_game_ends_first_if_its_scoring_is_much_work(secretary, while_scoring, monkeypatch):
    monkeypatch.setattr(scores, "MOST_WORK_IN_A_CHANGE", 0)
    errands, held = while_scoring
    game, meanwhile = secretary.start(["Cy", "Di"]), []
    night = Night.objects.filter(pk=game.night_id)
    errands.append(lambda: meanwhile.append(scores.explain_fault(night.get())))
    game.knock_out("Di")
    assert "not been scored yet" in meanwhile[0]
    assert (any(held), night.get().fault, secretary.points()["Cy"]) == (False, None, 2)


def test_an_adjustment_that_a_merge_brings_to_its_result_counts(secretary):
    night, url = Night.objects.get(), secretary.url("adjustments", secretary.season_id)
    bo = secretary.member("Bo")
    secretary.browser.post(
        f"{url}?night={night.pk}", {"member": bo, "points": 5, "reason": "Dealt"}
    )
    secretary.submit("edit-night", night.pk, **{"row2-name": "Bob"})
    secretary.browser.post(secretary.url("merge", bo) + f"?into={secretary.member('Bob')}")
    assert secretary.points() == {"Bob": 6, "Ann": 2}


def test_deleting_a_club_loads_none_of_its_results(secretary, monkeypatch):
    monkeypatch.setattr(Result, "from_db", None)
    assert secretary.post("delete", name=secretary.club.name).status_code == 302
    assert not Result.objects.exists()


def test_new_members_are_stored_together(secretary, django_assert_max_num_queries):
    names = "\n".join(["ann", "Cy", "CY", *(f"Player {number}" for number in range(100))])
    with django_assert_max_num_queries(20):
        secretary.post("new-members", names=names)
    assert (secretary.names()[:3], len(secretary.names())) == (["Ann", "Bo", "Cy"], 103)
