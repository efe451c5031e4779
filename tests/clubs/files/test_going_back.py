import pytest
from django.test import Client
from django.utils import timezone

from clubs.files.recovery import after_restore
from clubs.files.shelves import Copy, shelf_of
from clubs.files.writing import write_club
from tests.clubs.files.test_recovery import backup, put_back
from tests.clubs.games.test_receivers import ANN_WINS, play
from tests.clubs.secretary import Secretary, bearer, fields_of, post_json
from tests.clubs.test_access import furnish


def listed(secretary):
    return Client().get(f"{secretary.api}/copies", headers=bearer(secretary.key)).json()["copies"]


def present(secretary):
    return listed(secretary)[0]["id"]


def go_back(secretary, copy):
    assert secretary.submit("go-back", copy).status_code == 302


def told(secretary, copy):
    changes = secretary.get("go-back", copy).context["changes"]
    return {str(title): dict(parts) for title, parts in changes.items()}


def test_going_back_gives_the_same_club_in_place_and_can_be_taken_back(secretary):
    ids, other = furnish(secretary), Secretary("Another")
    other.type_in("Ann", "Zoe")
    secretary.change_season(knockout=1)
    copy, before = present(secretary), (write_club(secretary.club.pk), secretary.season())
    untouched = other.season()
    secretary.type_in("Eve", "Fay", season=secretary.new_season("Autumn"))
    secretary.post("erase", ids["member_id"])
    secretary.post("delete-night", ids["night_id"])
    secretary.post("delete-setup", ids["setup_id"])
    secretary.change_season(turning_up=5)
    secretary.submit("settings", name="Friday Club")
    secretary.key = secretary.post("new-key").context["key"]
    left, mistaken = present(secretary), write_club(secretary.club.pk)

    go_back(secretary, copy)
    assert (write_club(secretary.club.pk), secretary.season()) == before
    assert "Ann" in secretary.get("night", ids["night_id"]).text
    assert other.season() == untouched

    for number in range(12):
        secretary.post("new-members", names=f"Player {number}")
    assert post_json(f"{secretary.api}/copies/{left}", {}, secretary.key).status_code == 204
    assert write_club(secretary.club.pk) == mistaken


def test_the_page_says_what_goes_comes_back_and_changes(secretary):
    secretary.type_in("Ann", "Bo")
    copy = present(secretary)
    secretary.post("erase", secretary.member("Ann"))
    secretary.submit("edit-member", secretary.member("Bo"), name="Bob")
    secretary.type_in("Bob", "<Eve>", date="2020-03-05")
    for _twice in range(2):
        secretary.submit("pot", secretary.season_id, amount=5, date="2020-03-05")
    assert told(secretary, copy) == {
        "These go": {
            "Nights": ["Mar 5, 2020"],
            "Members": ["<Eve>"],
            "Season pot": ["Mar 5, 2020 · €5"] * 2,
        },
        "These come back": {"Members": ["Ann"]},
        "These change back": {"Members": ["Bo"]},
    }
    assert "<Eve>" not in secretary.get("go-back", copy).text
    assert secretary.url("go-back", copy) in secretary.get("copies").text


def test_a_page_left_open_gives_up_nothing_that_it_did_not_show(secretary):
    copy = present(secretary)
    secretary.type_in("Ann", "Bo")
    shown = fields_of(secretary.get("go-back", copy))
    secretary.type_in("Cy", "Di")
    answer = secretary.post("go-back", copy, **shown)
    assert (answer.status_code, "Cy" in answer.text, len(secretary.points())) == (409, True, 4)


def test_going_back_never_publishes_money(secretary):
    secretary.submit("settings", money_is_public="on")
    copy = present(secretary)
    secretary.submit("settings", money_is_public="")
    go_back(secretary, copy)
    secretary.club.refresh_from_db()
    assert not secretary.club.money_is_public


def test_a_game_in_play_keeps_its_night_and_its_season(secretary):
    copy = present(secretary)
    secretary.season_id = secretary.new_season("Autumn")
    game = secretary.start().knock_out("Di")
    assert told(secretary, copy) == {}
    go_back(secretary, copy)
    game.knock_out("Cy", "Bo")
    assert secretary.points() == ANN_WINS


def test_a_game_in_play_finds_the_member_whom_going_back_has_unmerged(secretary):
    secretary.type_in("Ann", "Bo")
    secretary.type_in("Anne", "Bo")
    game = secretary.start(["Ann", "Bo"])
    copy, merge = present(secretary), secretary.url("merge", secretary.member("Ann"))
    secretary.browser.post(f"{merge}?into={secretary.member('Anne')}")
    go_back(secretary, copy)
    game.knock_out("Bo")
    assert secretary.points() == {"Ann": 4, "Bo": 3, "Anne": 2}


def test_a_game_in_play_finds_the_member_whose_name_has_come_back(secretary):
    secretary.type_in("Ann", "Bo")
    copy = present(secretary)
    secretary.post("erase", secretary.member("Ann"))
    game = secretary.start(["Ann", "Bo"])
    go_back(secretary, copy)
    game.knock_out("Bo")
    assert (secretary.names(), secretary.points()) == (["Ann", "Bo"], {"Ann": 4, "Bo": 2})


@pytest.mark.parametrize("returns_to", ["in play", "over"])
def test_a_night_that_went_and_came_back_follows_its_game_again(secretary, returns_to):
    too_early, game = present(secretary), secretary.start()
    copies = {"in play": present(secretary)}
    play(game)
    copies["over"] = present(secretary)
    go_back(secretary, too_early)
    assert (secretary.points(), secretary.names()) == ({}, [])
    go_back(secretary, copies[returns_to])
    assert secretary.points() == ANN_WINS
    game.do("set_place", player="Di", place=3)
    assert secretary.points() == {"Ann": 4, "Bo": 3, "Di": 2, "Cy": 1}


def test_a_game_that_was_set_aside_does_not_outlast_the_key(secretary):
    too_early, game = present(secretary), play(secretary.start())
    latest = present(secretary)
    go_back(secretary, too_early)
    secretary.key = secretary.post("new-key").context["key"]
    go_back(secretary, latest)
    game.do("set_place", player="Di", place=1)
    assert secretary.points() == ANN_WINS


def test_a_night_that_was_in_play_then_has_the_end_of_its_game(secretary):
    game = secretary.start()
    copy = present(secretary)
    play(game)
    go_back(secretary, copy)
    assert secretary.points() == ANN_WINS


def test_a_game_does_not_bring_back_what_was_given_up(secretary):
    game = play(secretary.start())
    copy = present(secretary)
    game.do("set_place", player="Di", place=1)
    go_back(secretary, copy)
    game.do("rename", player="Cy", name="Cyril")
    assert secretary.points() == ANN_WINS
    assert "has changed since" in secretary.get("night", game.night_id).text


def test_a_night_follows_its_game_again_once_a_mistaken_edit_is_given_up(secretary):
    game = play(secretary.start())
    copy = present(secretary)
    secretary.submit("edit-night", game.night_id, **{"row1-name": "Bo", "row2-name": "Ann"})
    go_back(secretary, copy)
    game.do("set_place", player="Di", place=3)
    assert secretary.points() == {"Ann": 4, "Bo": 3, "Di": 2, "Cy": 1}


def test_what_came_after_a_restored_backup_waits_among_the_copies(secretary):
    earlier = backup()
    secretary.type_in("Ann", "Bo")
    copy = present(secretary)
    put_back(earlier)
    after_restore(newer_copies=False)
    secretary.type_in("Cy", "Di")
    go_back(secretary, copy)
    assert secretary.points() == {"Ann": 2, "Bo": 1}


@pytest.mark.parametrize("spoil", [lambda whole: b"", lambda whole: whole[:-30], bytes.upper])
def test_a_damaged_copy_is_refused(secretary, spoil):
    secretary.type_in("Ann", "Bo")
    spoilt = spoil(write_club(secretary.club.pk))
    shelf_of(secretary.code).add(Copy(99, timezone.now()), spoilt)
    assert secretary.get("go-back", 99).status_code == 409
    assert post_json(f"{secretary.api}/copies/99", {}, secretary.key).status_code == 400
    assert post_json(f"{secretary.api}/copies/98", {}, secretary.key).status_code == 404
    assert secretary.points() == {"Ann": 2, "Bo": 1}


def test_nothing_is_given_up_unless_a_copy_of_it_could_be_written(secretary, monkeypatch):
    copy = present(secretary)

    def full(*_given):
        raise OSError("No space left on device")

    monkeypatch.setattr(type(shelf_of(secretary.code)), "add", full)
    secretary.type_in("Ann", "Bo")
    assert post_json(f"{secretary.api}/copies/{copy}", {}, secretary.key).status_code == 400
    assert secretary.points() == {"Ann": 2, "Bo": 1}
