from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from clubs.forms import nights as night_forms
from clubs.forms import results as result_forms
from clubs.models import Night, Result
from tests.clubs.secretary import errors_of, fields_of


def test_a_typed_night_with_a_tie_and_more_players_than_are_listed(secretary):
    secretary.type_in("Ann", "Bo", "Cy", players=10, **{"row3-place": 2})
    assert secretary.points() == {"Ann": 10, "Bo": 8.5, "Cy": 8.5}


def test_a_night_sent_twice_is_stored_once(secretary):
    fields = fields_of(secretary.get("new-night")) | {"row1-name": "Ann", "row2-name": "Bo"}
    assert len({secretary.post("new-night", **fields)["Location"] for _tap in range(2)}) == 1
    assert secretary.points() == {"Ann": 2, "Bo": 1}


def test_going_back_and_typing_over_a_night_neither_loses_nor_doubles_one(secretary):
    fields = fields_of(secretary.get("new-night")) | {"row1-name": "Ann", "row2-name": "Bo"}
    secretary.post("new-night", **fields)
    fields["row2-name"] = "Cy"
    assert "already stored" in str(errors_of(secretary.post("new-night", **fields)))
    secretary.post("new-night", **fields | {"date": "2020-01-02"})
    assert secretary.points() == {"Ann": 4, "Bo": 1, "Cy": 1}


def test_a_page_left_open_on_a_deleted_night_says_where_it_went(secretary):
    night = secretary.type_in("Ann", "Bo")
    fields = fields_of(secretary.get("edit-night", night))
    secretary.post("delete-night", night)
    page = secretary.post("edit-night", night, **fields)
    assert page.status_code == 404
    assert "can restore a night" in page.text


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "at least one result"),
        ({"row1-name": "Ann", "row2-name": "ANN"}, "listed twice"),
        ({"row1-name": "A", "row2-name": "B", "row2-place": 1, "row3-name": "C", "row3-place": 2},
         "the next place is 3"),
        ({"row1-name": "Ann", "row1-place": ""}, "Enter a place."),
        ({"row1-name": "Ann", "row2-prize": 5}, "Enter a name."),
        ({"row1-name": "Ann", "row1-prize": "lots"}, "Correct the results"),
        ({"row1-name": "Ann", "row2-name": "Bo", "players": 1}, "More players than this"),
        ({"row1-name": "Ann", "date": "3/4"}, "Enter a date"),
    ],
)  # fmt: skip
def test_a_bad_night_says_why_and_keeps_what_was_typed(secretary, typed, words):
    page = secretary.submit("new-night", **typed)
    assert (page.status_code, words in page.text) == (400, True)
    assert fields_of(page).items() >= {name: str(text) for name, text in typed.items()}.items()
    assert (Night.objects.count(), secretary.names()) == (0, [])


def test_more_rows_keeps_what_was_typed_and_stores_nothing(secretary):
    fields = fields_of(secretary.submit("new-night", more="on", **{"row1-name": "Ann"}))
    assert (fields["row1-name"], fields["row20-place"], secretary.names()) == ("Ann", "20", [])
    secretary.post("new-night", **fields | {"row20-name": "Bo", "players": 20})
    assert secretary.points() == {"Ann": 20, "Bo": 1}


@pytest.mark.parametrize("language", ["en", "de"])
def test_saving_an_untouched_night_changes_nothing(secretary, language):
    game = secretary.start(buy_in="1500.5", bounty=2, players=5)
    game.do("rebuy", player="Bo", by=["Ann"])
    game.knock_out(5, "Di", by=["Ann", "Bo", "Cy"]).knock_out("Cy", "Bo", by=["Ann"])
    secretary.post("erase", secretary.member("Cy"))
    secretary.browser.cookies["django_language"] = language

    def stored():
        results = Result.objects.order_by("place").values()
        return list(Night.objects.values()), [result | {"id": 0} for result in results]

    before = stored()
    assert secretary.submit("edit-night", game.night_id).status_code == 302
    assert stored() == before


def test_a_name_put_in_above_the_others_takes_nobodys_bounties(secretary):
    game = secretary.start(bounty=2).knock_out("Di", "Cy", "Bo", by=["Ann"])
    before = dict(Result.objects.values_list("member__name", "bounties"))
    names = enumerate(["Zed", "Ann", "Bo", "Cy", "Di"], start=1)
    secretary.submit("edit-night", game.night_id, **{f"row{n}-name": name for n, name in names})
    assert before["Ann"] > 0
    assert dict(Result.objects.values_list("member__name", "bounties")) == before | {"Zed": 0}


def test_taking_the_games_results_again_takes_back_a_name_that_was_typed_over(secretary):
    game = secretary.start(bounty=2).knock_out("Di", "Cy", "Bo", by=["Ann"])
    before = secretary.points()
    secretary.submit("edit-night", game.night_id, **{"row1-name": "Zed"})
    assert Result.objects.get(member__name="Zed").bounties > 0
    secretary.post("follow-night", game.night_id)
    assert secretary.points() == before


def test_taking_a_row_out_moves_those_below_up(secretary):
    night = secretary.type_in("Ann", "Slip", "Cy")
    secretary.submit("edit-night", night, **{"row2-name": ""})
    assert (secretary.points(), secretary.names()) == ({"Ann": 2, "Cy": 1}, ["Ann", "Cy"])


def test_a_long_night_is_edited_a_page_at_a_time(secretary, monkeypatch):
    night = secretary.type_in("Ann", "Bo", "Cy", "Di", "Eve")
    for module in (night_forms, result_forms):
        monkeypatch.setattr(module, "ROWS_ON_A_PAGE", 2)
    secretary.submit("edit-night", night, query="?page=1", **{"row3-name": "Zoe"})
    assert secretary.points() == {"Ann": 5, "Bo": 4, "Zoe": 3, "Di": 2, "Eve": 1}


def test_a_page_left_open_cannot_undo_a_later_correction(secretary):
    night = secretary.type_in("Ann", "Bo")
    left_open = fields_of(secretary.get("edit-night", night))
    secretary.submit("edit-night", night, **{"row3-name": "Cy"})
    left_open["row2-prize"] = "5"
    assert "has changed" in str(errors_of(secretary.post("edit-night", night, **left_open)))
    assert "Cy" in secretary.points()


def test_a_nights_adjustments_and_doubling_come_before_best_and_the_seasons_after(secretary):
    secretary.change_season(best=1)
    first, _second = secretary.type_in("Bo", "Ann", weight=2), secretary.type_in("Ann", "Bo", "Cy")
    line = {"member": secretary.member("Ann"), "reason": "Dealt all night"}
    secretary.submit("adjustments", secretary.season_id, query=f"?night={first}", points=2, **line)
    assert secretary.points()["Ann"] == 6
    secretary.submit("adjustments", secretary.season_id, points="−0,5", **line)
    assert secretary.points()["Ann"] == 5.5
    assert "Dealt all night" in secretary.get("night", first).text
    secretary.post("remove-adjustment", Night.objects.get(pk=first).adjustments.get().pk)
    assert secretary.points()["Ann"] == 2.5


def test_a_night_that_does_not_count(secretary):
    secretary.type_in("Ann", "Bo", weight=0)
    assert (secretary.points(), len(secretary.season()["nights"])) == ({}, 1)


def test_a_night_moves_to_another_season_and_is_scored_its_way(secretary):
    night, autumn = secretary.type_in("Ann", "Bo"), secretary.new_season("Autumn", formula="7")
    secretary.submit("edit-night", night, season=autumn)
    assert (secretary.points(), secretary.season(autumn)["standings"][0]["points"]) == ({}, 7)


def test_points_that_came_with_a_night_stand_until_it_is_scored_the_seasons_way(secretary):
    night = secretary.type_in("Ann", "Bo")
    Night.objects.update(formula="100 / r", keeps_points=True)
    secretary.change_season(turning_up=1)
    assert secretary.points() == {"Ann": 100, "Bo": 50}
    secretary.submit("edit-night", night, keeps_points="off")
    assert secretary.points() == {"Ann": 3, "Bo": 2}


@pytest.mark.parametrize("kind", ["night", "season"])
def test_what_is_deleted_can_be_restored_for_30_days(secretary, kind):
    night = secretary.type_in("Ann", "Bo")
    which, before = night if kind == "night" else secretary.season_id, secretary.season()
    secretary.post(f"delete-{kind}", which)
    assert "Ann" not in secretary.get("club").text + secretary.get("all-time").text
    with time_machine.travel(timezone.now() + timedelta(days=29)):
        assert secretary.url(f"restore-{kind}", which) in secretary.get("settings").text
        secretary.post(f"restore-{kind}", which)
    assert secretary.season() == before
    secretary.post(f"delete-{kind}", which)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert secretary.post(f"restore-{kind}", which).status_code == 404
        secretary.post("new-members", names="Cy")
    assert not Result.objects.exists()


def test_a_season_with_a_game_in_play_is_not_deleted(secretary):
    secretary.start()
    assert secretary.post("delete-season", secretary.season_id).status_code == 409
