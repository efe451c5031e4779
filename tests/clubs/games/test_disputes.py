"""One night, and several copies of its game."""

import pytest
from django.test import Client

from tests.clubs.games.test_receivers import ANN_WINS, file_of, load, play
from tests.clubs.secretary import post_json

BO_WINS = {"Bo": 4, "Ann": 3, "Cy": 2, "Di": 1}
QUESTION = "has other results than the club"


@pytest.fixture
def game(secretary):
    return play(secretary.start(buy_in=10, bounty=1))


def copy_of(game):
    return load(file_of(game), game.token)


def reopened(game):
    game.do("undo")
    game.do("undo")
    return game


def is_asked(secretary):
    is_asked = bool(secretary.season()["disputed"])
    assert (QUESTION in secretary.get("club").text) == is_asked
    assert QUESTION not in Client().get(secretary.url("club")).text
    return is_asked


def test_the_club_follows_a_copy_that_is_reopened_and_ended_with_another_winner(secretary, game):
    reopened(copy_of(game)).knock_out("Ann")
    assert (secretary.points(), is_asked(secretary)) == (BO_WINS, False)


def test_it_follows_one_that_is_ended_in_a_tie_too(secretary, game):
    reopened(copy_of(game)).do("finish")
    assert secretary.points() == {"Ann": 3.5, "Bo": 3.5, "Cy": 2, "Di": 1}
    assert not is_asked(secretary)


def test_a_payment_in_the_outdated_original_neither_undoes_the_correction_nor_asks(secretary, game):
    reopened(copy_of(game)).knock_out("Ann")
    game.do("pay", player="Di", amount=10)
    assert (secretary.points(), is_asked(secretary)) == (BO_WINS, False)
    assert "The club has other results" in game.sign_in(Client()).get(f"/g/{game.code}/admin").text


def test_the_night_opens_the_copy_whose_results_count(secretary, game):
    copy = copy_of(game)
    copy.do("set_place", player="Di", place=3)
    for name in ("Ann", "Bo", "Cy"):
        game.do("pay", player=name, amount=10)
    assert secretary.post("host-night", game.night_id).url == f"/g/{copy.code}/admin"


@pytest.mark.parametrize("take", [False, True])
def test_a_correction_in_the_outdated_original_is_asked_about(secretary, game, take):
    reopened(copy_of(game)).knock_out("Ann")
    game.do("set_place", player="Di", place=3)
    secretary.post("dispute", game.night_id, game="ZZZZZZ", take="yes")
    assert (secretary.points(), is_asked(secretary)) == (BO_WINS, True)
    secretary.post("dispute", game.night_id, game=game.code, **({"take": "yes"} if take else {}))
    wanted = {"Ann": 4, "Bo": 3, "Di": 2, "Cy": 1} if take else BO_WINS
    assert (secretary.points(), is_asked(secretary)) == (wanted, False)


def test_a_file_with_other_results_is_asked_about_and_a_script_can_answer(secretary, game):
    elsewhere = reopened(load(file_of(game))).knock_out("Ann")
    load(file_of(elsewhere), game.token)
    assert (secretary.points(), is_asked(secretary)) == (ANN_WINS, True)
    url = f"{secretary.api}/nights/{game.night_id}/dispute"
    assert post_json(url, {}, secretary.key).status_code == 400
    assert post_json(url, {"take": True}, secretary.key).status_code == 204
    assert (secretary.points(), is_asked(secretary)) == (BO_WINS, False)


def test_the_same_results_raise_no_question_whatever_became_of_the_members(secretary):
    game = secretary.start(buy_in=10, bounty=1).knock_out("Di", by=["Ann", "Bo", "Cy"])
    game.knock_out("Cy", "Bo")
    secretary.post("erase", secretary.member("Di"))
    secretary.submit("edit-member", secretary.member("Bo"), name="Bob")
    copy_of(game)
    assert not is_asked(secretary)


def test_ending_an_abandoned_copy_asks_until_that_is_undone(secretary):
    game = secretary.start().knock_out("Di")
    copy_of(game).knock_out("Cy", "Bo")
    game.do("finish")
    assert (secretary.points(), is_asked(secretary)) == (ANN_WINS, True)
    game.do("undo")
    assert not is_asked(secretary)
