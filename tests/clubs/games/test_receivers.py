from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from clock.models import Game
from clock.storage import expiry, writer
from clock.templatetags.game_pages import suggested_names
from clubs import limits, scores
from clubs.models import Result
from tests.clubs.secretary import PLAYERS, Host, Secretary, bearer, post_json

ANN_WINS = {"Ann": 4, "Bo": 3, "Cy": 2, "Di": 1}


def play(game):
    return game.knock_out("Di", "Cy", "Bo")


def purge():
    with time_machine.travel(timezone.now() + timedelta(days=20)):
        assert expiry.purge()


def file_of(game):
    return Client().get(f"/api/games/{game.code}/file", headers=bearer(game.token)).content


def load(content, token=None):
    data = {"file": SimpleUploadedFile("game.json", content), "admin_code": "river7"}
    return Host(Client().post("/api/saved-games", data, headers=bearer(token) if token else {}))


def loose_game(**plan):
    return Host(post_json("/api/games", {"admin_code": "river7", "names": PLAYERS, **plan}))


def test_results_are_in_the_season_when_the_game_ends_and_not_before(secretary):
    game = secretary.start().knock_out("Di", "Cy")
    assert secretary.points() == {}
    game.knock_out("Bo")
    assert secretary.points() == ANN_WINS


def test_knockouts_money_and_the_cut_are_copied(secretary):
    game = secretary.start(buy_in=20, bounty=5, cut_per_entry=2, places=1)
    game.knock_out("Di", by=["Ann", "Bo"]).knock_out("Cy", "Bo", by=["Ann"])
    url = f"{secretary.api}/seasons/{secretary.season_id}"
    season = Client().get(url, headers=bearer(secretary.key)).json()
    winner = season["nights"][0]["results"][0]
    assert (winner["knockouts"], winner["spent"], winner["won"]) == (2.5, "20.00", "69.50")
    assert season["pot"] == "8.00"


def test_a_correction_follows_through_and_undoing_the_end_unfinishes_the_night(secretary):
    game = play(secretary.start())
    game.do("undo")
    assert (secretary.points(), len(secretary.season()["unfinished"])) == ({}, 1)
    game.do("undo")
    game.knock_out("Ann").do("set_place", player="Di", place=3)
    assert secretary.points() == {"Bo": 4, "Ann": 3, "Di": 2, "Cy": 1}


def test_a_reinstated_player_unfinishes_the_night(secretary):
    play(secretary.start()).do("reinstate", player="Bo")
    assert secretary.points() == {}


def test_an_edit_ends_the_following_until_the_secretary_asks_for_it_again(secretary):
    game = play(secretary.start())
    secretary.submit("edit-night", game.night_id, **{"row1-name": "Bo", "row2-name": "Ann"})
    game.do("set_place", player="Di", place=3)
    assert secretary.points() == {"Bo": 4, "Ann": 3, "Cy": 2, "Di": 1}
    secretary.post("follow-night", game.night_id)
    assert secretary.points() == {"Ann": 4, "Bo": 3, "Di": 2, "Cy": 1}


def test_doubling_a_night_in_play_does_not_cut_it_off_from_its_game(secretary):
    game = secretary.start().knock_out("Di")
    assert secretary.submit("edit-night", game.night_id, weight=2).status_code == 302
    assert secretary.points() == {}
    game.knock_out("Cy", "Bo")
    assert secretary.points()["Ann"] == 8


def test_a_deleted_night_is_not_brought_back_or_changed_by_its_game(secretary):
    game = play(secretary.start())
    secretary.post("delete-night", game.night_id)
    game.do("set_place", player="Di", place=1)
    assert secretary.points() == {}
    secretary.post("restore-night", game.night_id)
    assert secretary.points() == ANN_WINS


@pytest.mark.parametrize("leave", [purge, lambda: writer.delete(Game.objects.get())])
def test_the_night_outlives_its_game(secretary, leave):
    play(secretary.start())
    before = secretary.season()
    leave()
    assert not Game.objects.exists()
    assert secretary.season() == before


def test_an_unfinished_night_keeps_its_results_through_the_purge_and_is_asked_about(secretary):
    game = secretary.start().knock_out("Di", "Cy")
    purge()
    assert "is not finished" in secretary.get("club").text
    assert secretary.post("host-night", game.night_id).status_code == 409
    secretary.post("count-night", game.night_id)
    assert secretary.points() == {"Ann": 3.5, "Bo": 3.5, "Cy": 2, "Di": 1}
    assert "is not finished" not in secretary.get("club").text


def test_the_winner_of_a_game_that_nobody_ended_has_the_prize(secretary):
    game = secretary.start(["Ann", "Bo"], buy_in=10, places=1)
    game.do("eliminate", player="Bo")
    purge()
    secretary.post("count-night", game.night_id)
    assert secretary.club.members.get(name="Ann").results.get().prize == 20


def test_a_night_counted_early_still_takes_the_real_end(secretary):
    game = secretary.start().knock_out("Di", "Cy")
    secretary.post("count-night", game.night_id)
    assert secretary.points()["Cy"] == 2
    game.knock_out("Bo")
    assert secretary.points() == ANN_WINS


def test_a_night_counted_early_keeps_what_was_played_on_though_nobody_ended_it(secretary):
    game = secretary.start().knock_out("Di")
    secretary.post("count-night", game.night_id)
    game.knock_out("Cy").do("eliminate", player="Bo")
    purge()
    assert secretary.points() == ANN_WINS


def test_a_game_that_goes_on_after_an_edit_says_so_on_both_sides(secretary):
    game = secretary.start().knock_out("Di")
    admin, warning = f"/g/{game.code}/admin", "do not reach the club"
    assert warning not in game.sign_in(Client()).get(admin).text
    secretary.submit("edit-night", game.night_id, **{"row4-knockouts": "1"})
    assert "has changed since" not in secretary.get("night", game.night_id).text
    game.knock_out("Cy", "Bo")
    assert warning in game.sign_in(Client()).get(admin).text
    assert "has changed since" in secretary.get("night", game.night_id).text


def test_ending_an_abandoned_original_leaves_the_night_that_its_copy_played_out(secretary):
    game = secretary.start().knock_out("Di")
    load(file_of(game), game.token).knock_out("Cy", "Bo")
    game.do("finish")
    assert secretary.points() == ANN_WINS
    game.do("undo")
    purge()
    assert secretary.points() == ANN_WINS


def test_a_correction_in_a_copy_of_the_finished_game_follows_through(secretary):
    game = play(secretary.start())
    load(file_of(game), game.token).do("set_place", player="Di", place=3)
    assert secretary.points() == {"Ann": 4, "Bo": 3, "Di": 2, "Cy": 1}


def test_a_member_merged_during_a_game_has_its_result_once(secretary):
    secretary.type_in("Annie", "Eve")
    game = secretary.start().knock_out("Di")
    into = f"?into={secretary.member('Annie')}"
    secretary.browser.post(secretary.url("merge", secretary.member("Ann")) + into)
    game.knock_out("Cy", "Bo")
    assert secretary.points() == {"Annie": 6, "Bo": 3, "Cy": 2, "Eve": 1, "Di": 1}


def test_a_count_or_a_deal_gives_the_places_and_prizes_of_those_still_in(secretary):
    counted, dealt = (secretary.start(buy_in=10, places=1).knock_out("Di") for _game in range(2))
    stacks = [
        {"player": name, "chips": chips} for name, chips in (("Ann", 1), ("Bo", 5), ("Cy", 5))
    ]
    counted.do("finish", stacks=stacks)
    dealt.do("deal", players=["Ann", "Bo", "Cy"], amounts=[20, 5, 15])
    dealt.do("finish")
    results = Result.objects.filter(night__finished=True).order_by("member__name")
    first, second = (
        list(results.filter(night=game.night_id).values_list("place", "prize"))
        for game in (counted, dealt)
    )
    assert first == [(3, 0), (1, 20), (1, 20), (4, 0)]
    assert second == [(1, 20), (3, 5), (2, 15), (4, 0)]
    dealt.do("deal", players=["Ann", "Bo", "Cy"], amounts=[5, 25, 10])
    after_the_end = results.filter(night=dealt.night_id).values_list("place", "prize")
    assert list(after_the_end) == [(3, 5), (1, 25), (2, 10), (4, 0)]


def test_the_end_and_its_results_are_stored_together_or_not_at_all(secretary, monkeypatch):
    game = secretary.start().knock_out("Di", "Cy")
    with monkeypatch.context() as broken:
        broken.setattr(scores, "rescore", lambda nights: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            game.knock_out("Bo")
    assert (Game.objects.get().version, secretary.points()) == (3, {})


def test_a_slip_in_a_name_leaves_no_member_behind(secretary):
    game = secretary.start(["Ann", "Boo"])
    game.do("rename", player="Boo", name="Bo")
    game.knock_out("Bo").do("rename", player="Ann", name="Anna")
    assert (secretary.points(), secretary.names()) == ({"Anna": 2, "Bo": 1}, ["Anna", "Bo"])


def test_a_rename_in_the_game_never_renames_a_member_with_a_history(secretary):
    secretary.type_in("Ann", "Bo")
    secretary.start(["Ann", "Bo"]).knock_out("Bo").do("rename", player="Ann", name="Zoe")
    assert secretary.points() == {"Ann": 2, "Zoe": 2, "Bo": 2}


def test_a_member_renamed_in_the_club_keeps_the_result_though_another_takes_the_name(secretary):
    game = secretary.start(["Ann", "Bo"])
    ann = secretary.member("Ann")
    secretary.submit("edit-member", ann, name="Anna")
    secretary.submit("edit-member", ann, spellings="")
    secretary.post("new-members", names="Ann")
    game.knock_out("Bo")
    assert secretary.points() == {"Anna": 2, "Bo": 1}


def test_a_game_does_not_bring_an_erased_name_back(secretary):
    secretary.type_in("Eve", "Ann")
    game = secretary.start(["Ann", "Bo"])
    game.do("enter", name="Eve")
    secretary.post("erase", secretary.member("Eve"))
    game.knock_out("Bo", "Ann")
    assert secretary.names() == ["Ann", "Bo", "Former member"]
    assert secretary.points()["Former member"] == 5


def test_unnamed_entries_take_their_places_and_namesakes_stay_apart(secretary):
    game = secretary.start(["Ann", "ann"], players=3, force=True)
    game.knock_out(2, 3)
    assert secretary.points() == {"Ann": 3, "ann (2)": 1}


def test_a_full_club_cannot_keep_a_game_from_ending(secretary, monkeypatch):
    game = secretary.start(["Ann", "Bo"])
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    game.do("enter", name="Eve")
    game.knock_out("Bo", "Eve")
    assert secretary.points() == {"Ann": 3, "Bo": 1}
    assert "Eve" in secretary.get("night", game.night_id).text


def test_deleting_the_club_leaves_its_game_playable(secretary):
    game = secretary.start()
    assert secretary.post("delete", name="thursday club").status_code == 302
    assert play(game).do("undo")["status"] != "finished"


@pytest.mark.parametrize("proof", ["key", "token"])
def test_a_game_saved_and_loaded_is_the_same_night(secretary, proof):
    game = secretary.start().knock_out("Di")
    copy = load(file_of(game), secretary.key if proof == "key" else game.token)
    copy.knock_out("Cy", "Bo")
    purge()
    assert (secretary.points(), secretary.club.nights.count()) == (ANN_WINS, 1)


def test_the_secretarys_browser_is_proof_enough_on_the_page_only(secretary):
    content = file_of(secretary.start().knock_out("Di"))

    def send(path):
        data = {"file": SimpleUploadedFile("game.json", content), "admin_code": "river7"}
        secretary.browser.post(path, data)
        return Game.objects.latest("pk").nights.count()

    assert (send("/api/saved-games"), send("/load/")) == (0, 1)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_strangers_copy_changes_nothing(secretary, is_over):
    game = secretary.start().knock_out("Di")
    copy = load(file_of(game), Secretary("Another").key)
    if is_over:
        game.knock_out("Cy", "Bo")
    before = list(secretary.club.nights.values()), secretary.season()
    copy.knock_out("Ann", "Bo")
    stranger = copy.sign_in(Client())
    admin = stranger.get(f"/g/{copy.code}/admin").text
    assert "a copy of a club’s night" in admin
    assert secretary.code not in admin + stranger.get(f"/g/{copy.code}/admin/club").text
    stranger.post(f"/g/{copy.code}/admin/club", {"club": secretary.code})
    writer.delete(Game.objects.get(code=copy.code))
    assert (list(secretary.club.nights.values()), secretary.season()) == before


def test_the_secretary_can_adopt_a_copy_after_the_original_has_gone(secretary):
    content = file_of(secretary.start().knock_out("Di"))
    purge()
    copy = load(content).knock_out("Cy", "Bo")
    browser, url = copy.sign_in(secretary.browser), f"/g/{copy.code}/admin/club"
    assert "has this night already" in browser.get(url).text
    browser.post(url, {"club": secretary.code})
    assert (secretary.points(), secretary.club.nights.count()) == (ANN_WINS, 1)


def test_an_older_copy_takes_nothing_from_the_night(secretary):
    game = secretary.start()
    older = load(file_of(game), secretary.key)
    game.knock_out("Di", "Cy")
    for one in (game, older):
        writer.delete(Game.objects.get(code=one.code))
    secretary.post("count-night", game.night_id)
    assert secretary.points()["Di"] == 1


def test_reopening_a_copy_leaves_the_night_that_the_original_finished(secretary):
    game = play(secretary.start())
    load(file_of(game), secretary.key).do("undo")
    assert secretary.points() == ANN_WINS


def test_a_finished_game_joins_a_club_once_and_gives_it_a_first_setup(secretary):
    game = play(loose_game(stack=5000, name="Anchor"))
    browser = game.sign_in(secretary.browser)
    for _tap in range(2):
        browser.post(f"/g/{game.code}/admin/club", {"club": secretary.code})
    assert (secretary.points(), secretary.club.nights.count()) == (ANN_WINS, 1)
    assert "stack=5000" in secretary.club.setups.get(name="Anchor").query


def test_a_game_in_the_wrong_club_moves_once_its_night_is_deleted_there(secretary):
    game, other = play(secretary.start()), Secretary("Another")
    browser, url = game.sign_in(other.browser), f"/g/{game.code}/admin/club"
    browser.post(url, {"club": other.code})
    assert other.points() == {}
    secretary.post("delete-night", game.night_id)
    browser.post(url, {"club": other.code})
    assert other.points() == ANN_WINS


def test_a_finished_game_starts_a_club(db):
    game = play(loose_game())
    browser = game.sign_in(Client())
    page = browser.post(f"/g/{game.code}/admin/club", {"name": "Anchor", "currency": "GBP"})
    assert page.context["key"] in page.text
    assert "Ann" in browser.get("/club/", follow=True).text


def test_the_key_alone_cannot_take_somebody_elses_game(secretary):
    game = play(loose_game())
    answer = secretary.browser.post(f"/g/{game.code}/admin/club", {"club": secretary.code})
    assert (answer.url, secretary.points()) == (f"/g/{game.code}/login", {})


def test_a_guest_of_the_game_is_not_given_the_clubs_address(secretary):
    game = play(secretary.start())
    for page in ("", "/tv", "/results"):
        assert secretary.code not in Client().get(f"/g/{game.code}{page}").text
    assert secretary.code in game.sign_in(Client()).get(f"/g/{game.code}/results").text


def test_a_command_during_play_asks_nothing_of_the_clubs_tables(secretary):
    games = secretary.start(), loose_game()
    with CaptureQueriesContext(connection) as queries:
        for game in games:
            game.knock_out("Di").do("undo")
    assert not [query for query in queries if "clubs_" in query["sql"]]


def test_late_entry_offers_the_members_who_are_not_playing(secretary):
    secretary.post("new-members", names="Abe\nZoe\nOld")
    secretary.submit("edit-member", secretary.member("Old"), retired="on")
    secretary.type_in("Zoe", "Ann")
    assert suggested_names(Game.objects.get(code=secretary.start().code)) == ["Zoe", "Abe"]


def test_a_night_follows_terms_and_prizes_that_change_after_the_end(secretary):
    game = secretary.start(["Ann", "Bo"], buy_in=10).knock_out("Bo")
    game.do("set_terms", buy_in=50)
    game.do("set_prizes", shares=[70, 30])
    prizes = [secretary.club.members.get(name=name).results.get().prize for name in ("Ann", "Bo")]
    assert prizes == [70, 30]
