from urllib.parse import urlsplit

import pytest
from django.test import Client

from clock.models import Game
from clubs import limits
from tests.clubs.games.test_receivers import play
from tests.clubs.secretary import errors_of, fields_of


def start_page(browser, game):
    return f"/start/?{urlsplit(browser.get(f'/g/{game.code}/again').url).query}"


def play_again(browser, game, **changes):
    page = start_page(browser, game)
    return browser.post(page, fields_of(browser.get(page)) | {"admin_code": "river7"} | changes)


def seasons_of_the_newest_game():
    return [night.season_id for night in Game.objects.latest("pk").nights.all()]


@pytest.mark.parametrize("who", ["secretary", "host"])
def test_play_again_stays_in_the_season_and_keeps_the_table_size(secretary, who):
    game = play(secretary.start(table_size=6))
    secretary.new_season("Autumn")
    browser = secretary.browser if who == "secretary" else game.sign_in(Client())
    assert "Season in Thursday Club" in browser.get(start_page(browser, game)).text
    assert play_again(browser, game).status_code == 302
    assert seasons_of_the_newest_game() == [secretary.season_id]
    assert secretary.club.nights.count() == 2
    assert Game.objects.latest("pk").state.seating.table_size == 6


def test_another_season_or_none_can_be_chosen(secretary):
    game, autumn = play(secretary.start()), secretary.new_season("Autumn")
    for chosen, seasons in ((autumn, [autumn]), ("none", [])):
        assert play_again(secretary.browser, game, season=chosen).status_code == 302
        assert seasons_of_the_newest_game() == seasons


def test_a_guest_is_told_that_their_game_is_outside_the_club(secretary, client):
    game = play(secretary.start())
    page = client.get(start_page(client, game)).text
    assert ("will be outside the club" in page, "Spring" in page) == (True, False)
    assert errors_of(play_again(client, game, season=secretary.season_id))
    assert play_again(client, game).status_code == 302
    assert (Game.objects.count(), secretary.club.nights.count()) == (2, 1)


def test_a_full_club_or_a_season_that_has_gone_is_said_and_leaves_no_game(secretary, monkeypatch):
    game = play(secretary.start())
    assert "no longer" in str(errors_of(play_again(secretary.browser, game, season=999_999)))
    monkeypatch.setattr(limits, "MOST_NIGHTS", 1)
    assert "at most" in str(errors_of(play_again(secretary.browser, game)))
    assert Game.objects.count() == 1


def newest_players():
    results = Game.objects.latest("pk").nights.get().results.all()
    return sorted((one.member.name, one.is_guest) for one in results)


def test_a_guest_plays_again_as_that_guest_and_as_a_member_once_they_have_joined(secretary):
    secretary.type_in("Tom", "Ann")
    game = secretary.start(["Ann", "Bo"])
    game.do("enter", name="Tom", guest=True)
    game.knock_out("Bo", "Ann")
    play_again(secretary.browser, game)
    assert [one.name for one in Game.objects.latest("pk").state.roster if one.person.is_guest] == [
        "Tom"
    ]
    assert newest_players() == [("Ann", False), ("Bo", False), ("Tom (2)", True)]
    secretary.club.members.update(guest=False)
    play_again(secretary.browser, game)
    assert newest_players() == [("Ann", False), ("Bo", False), ("Tom (2)", False)]
